//! What the rules report, for the picture and the sound to follow.

use multicart_blocks::{Piece, Rows};
use multicart_sdk::{Outcome, Player};
use serde::{Deserialize, Serialize};

use super::{Action, Clear};

#[derive(Debug, Clone, Copy)]
pub enum News {
    /// A second of a countdown began.
    Second,
    /// The clock started.
    Go,
    Deed(Player, Deed),
    Over(Outcome),
}

/// Something that happened in one well.
#[derive(Debug, Clone, Copy)]
pub enum Deed {
    /// A key went down, whether or not it did anything.
    Pressed(Action),
    Shifted,
    Turned,
    /// A T turned into a slot.
    Spun,
    Held,
    Locked(Lock),
    LevelledUp,
    /// Garbage began to wait.
    Attacked,
    /// This many rows of garbage rose.
    Rose(u32),
    /// The stack came close to the top.
    Endangered,
    /// The stack reached the top in Zen, and was swept away.
    Swept,
}

/// A piece that joined the stack.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Lock {
    pub piece: Piece,
    /// How many rows a hard drop took it, if it had one.
    pub dropped: Option<i32>,
    /// It could not have dropped straight to its place.
    pub tucked: bool,
    /// Where the rows that it filled were.
    pub rows: Rows,
    pub clear: Clear,
    /// What the clear scored at this level.
    pub points: i64,
}
