//! What could not be drawn.

use std::{collections::HashSet, fmt, mem};

/// A game that makes up new faults on every frame is not heard after this many.
const MOST_REMEMBERED: usize = 1000;
/// A longer name is no real file's.
const LONGEST_NAME: usize = 512;

/// Something in a picture that could not be drawn as asked.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct DrawProblem {
    /// The sprite's file as the picture names it, if a sprite is at fault.
    pub file: Option<String>,
    /// Words that follow the file's name ("is missing"), or a whole clause if there is no file.
    pub why: String,
}

impl fmt::Display for DrawProblem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(formatter, "{file} {}", self.why),
            None => formatter.write_str(&self.why),
        }
    }
}

/// Collects problems, each only the first time.
#[derive(Default)]
pub struct Problems {
    seen: HashSet<DrawProblem>,
    new: Vec<DrawProblem>,
}

impl Problems {
    pub fn report(&mut self, file: Option<&str>, why: String) {
        let file = file.map(|file| file[..file.floor_char_boundary(LONGEST_NAME)].to_owned());
        let problem = DrawProblem { file, why };
        if self.seen.len() < MOST_REMEMBERED && self.seen.insert(problem.clone()) {
            self.new.push(problem);
        }
    }

    pub fn take(&mut self) -> Vec<DrawProblem> {
        mem::take(&mut self.new)
    }
}
