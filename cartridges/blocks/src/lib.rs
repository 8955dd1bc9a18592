//! What the two block games share: the seven pieces, a field ten cells wide, its text form, and block drawing.
//!
//! x runs from the left and y from the floor, both from 0.
#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod field;
mod grid;
mod piece;
mod skin;

pub use field::{Field, Tile};
pub use grid::{FULL_ROW, Grid, Rows};
pub use piece::{Kind, Piece, Shape};
pub use skin::{Frame, Skin};

/// The cells in a row.
pub const COLUMNS: i32 = 10;
