//! What the player should be told about one of their files.

use std::{
    fmt,
    path::{Path, PathBuf},
};

/// A fault in a file, or a failure to write it. `Display` gives the whole path, for a terminal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Notice {
    /// The file that it is about.
    pub file: PathBuf,
    /// The line, counted from 1, if one is to blame.
    pub line: Option<usize>,
    /// The cause, and what follows from it.
    pub message: String,
}

impl Notice {
    /// About a file as a whole.
    pub fn new(file: &Path, message: impl fmt::Display) -> Self {
        Self { file: file.into(), line: None, message: message.to_string() }
    }

    /// About one line.
    pub fn at(file: &Path, line: usize, message: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(file, message) }
    }

    /// With the file's name in place of its path, to fit on a screen.
    pub fn brief(&self) -> String {
        Self { file: self.file.file_name().unwrap_or_default().into(), ..self.clone() }.to_string()
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "{}, line {line}: {}", self.file.display(), self.message),
            None => write!(formatter, "{}: {}", self.file.display(), self.message),
        }
    }
}

impl std::error::Error for Notice {}
