//! Unlimited undo in under half a byte a move.
//!
//! A table follows from an earlier one and the moves between them, so only the moves are kept, two bits each,
//! with a whole table now and then to bound the work of an undo.

use multicart_sdk::Digest;
use serde::{Deserialize, Serialize};

use crate::{board::Direction, rules::Table};

const MOVES_IN_A_WORD: usize = 32;
const MOVES_IN_A_CHAPTER: usize = 1024;

/// Every move that can still be taken back.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct History {
    chapters: Vec<Chapter>,
}

/// A table and the moves, at least one, that were made from it.
#[derive(Debug, Serialize, Deserialize)]
struct Chapter {
    start: Table,
    count: usize,
    words: Vec<u64>,
}

impl Chapter {
    fn push(&mut self, direction: Direction) {
        let (word, shift) = place(self.count);
        self.words.resize(word + 1, 0);
        self.words[word] |= (direction as u64) << shift;
        self.count += 1;
    }

    fn get(&self, index: usize) -> Direction {
        let (word, shift) = place(index);
        Direction::ALL[(self.words[word] >> shift & 3) as usize]
    }

    fn pop(&mut self) -> Direction {
        self.count -= 1;
        let direction = self.get(self.count);
        let (word, shift) = place(self.count);
        self.words[word] &= !(3 << shift);
        self.words.truncate(self.count.div_ceil(MOVES_IN_A_WORD));
        direction
    }
}

fn place(index: usize) -> (usize, usize) {
    (index / MOVES_IN_A_WORD, index % MOVES_IN_A_WORD * 2)
}

impl History {
    pub fn is_empty(&self) -> bool {
        self.chapters.is_empty()
    }

    /// Notes a move that was made from the table `before`.
    pub fn push(&mut self, before: &Table, direction: Direction) {
        match self.chapters.last_mut() {
            Some(chapter) if chapter.count < MOVES_IN_A_CHAPTER => chapter.push(direction),
            _ => self
                .chapters
                .push_mut(Chapter { start: before.clone(), count: 0, words: Vec::new() })
                .push(direction),
        }
    }

    /// Forgets the last move, and gives it with the table that it was made from.
    pub fn pop(&mut self) -> Option<(Table, Direction)> {
        let chapter = self.chapters.last_mut()?;
        let direction = chapter.pop();
        let mut table = chapter.start.clone();
        for index in 0..chapter.count {
            table.play(chapter.get(index));
        }
        self.chapters.pop_if(|chapter| chapter.count == 0);
        Some((table, direction))
    }

    /// The last chapter stands for the others, which led to its start and never change.
    pub fn digest(&self, digest: &mut Digest) {
        digest.add(&self.chapters.len()).add(&self.chapters.last());
    }
}
