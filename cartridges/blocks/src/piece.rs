//! The seven pieces and their four states.

use std::fmt;

use multicart_sdk::{Error, Result};
use serde::{Deserialize, Serialize};

/// One of the seven pieces, named for the letter that it looks like. It is saved as that letter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Kind {
    I,
    J,
    L,
    O,
    S,
    T,
    Z,
}

impl Kind {
    /// All seven, in the order of the alphabet and of `kind as usize`.
    pub const ALL: [Self; 7] = [Self::I, Self::J, Self::L, Self::O, Self::S, Self::T, Self::Z];

    /// Its name.
    pub const fn letter(self) -> char {
        b"IJLOSTZ"[self as usize] as char
    }

    /// The side of the square box in which it turns.
    pub const fn box_size(self) -> i32 {
        match self {
            Self::I => 4,
            Self::O => 2,
            _ => 3,
        }
    }

    /// How it looks after this many clockwise turns.
    #[inline]
    pub fn shape(self, rotation: u8) -> &'static Shape {
        &SHAPES[self as usize][usize::from(rotation % 4)]
    }

    const fn unturned(self) -> [(i32, i32); 4] {
        match self {
            Self::I => [(0, 2), (1, 2), (2, 2), (3, 2)],
            Self::J => [(0, 2), (0, 1), (1, 1), (2, 1)],
            Self::L => [(2, 2), (0, 1), (1, 1), (2, 1)],
            Self::O => [(0, 0), (0, 1), (1, 0), (1, 1)],
            Self::S => [(0, 1), (1, 1), (1, 2), (2, 2)],
            Self::T => [(1, 2), (0, 1), (1, 1), (2, 1)],
            Self::Z => [(0, 2), (1, 2), (1, 1), (2, 1)],
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(formatter)
    }
}

impl TryFrom<char> for Kind {
    type Error = Error;

    fn try_from(letter: char) -> Result<Self> {
        let kind = Self::ALL.into_iter().find(|kind| kind.letter() == letter);
        kind.ok_or_else(|| format!("{letter:?} is not a piece: use I, J, L, O, S, T or Z").into())
    }
}

/// One state of a piece, measured from the bottom left corner of its box.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    /// Its four cells.
    pub cells: [(i32, i32); 4],
    /// The x of its leftmost cell.
    pub left: i32,
    /// The y of its lowest cell.
    pub bottom: i32,
    /// The columns that it covers.
    pub width: i32,
    /// The rows that it covers.
    pub height: i32,
    /// Its rows from the lowest up, with its leftmost column as bit 0. States that look alike have equal rows.
    pub rows: [u16; 4],
}

impl Shape {
    const fn new(kind: Kind, rotation: usize) -> Self {
        let mut cells = kind.unturned();
        let (mut left, mut bottom, mut right, mut top) = (i32::MAX, i32::MAX, 0, 0);
        let mut index = 0;
        while index < cells.len() {
            let (mut x, mut y) = cells[index];
            let mut turns = 0;
            while turns < rotation {
                (x, y, turns) = (y, kind.box_size() - 1 - x, turns + 1);
            }
            cells[index] = (x, y);
            (left, right) = (if x < left { x } else { left }, if x > right { x } else { right });
            (bottom, top) = (if y < bottom { y } else { bottom }, if y > top { y } else { top });
            index += 1;
        }
        let mut rows = [0; 4];
        while index > 0 {
            index -= 1;
            rows[(cells[index].1 - bottom) as usize] |= 1 << (cells[index].0 - left);
        }
        Self { cells, left, bottom, width: right - left + 1, height: top - bottom + 1, rows }
    }
}

static SHAPES: [[Shape; 4]; 7] = {
    let mut shapes = [[Shape::new(Kind::I, 0); 4]; 7];
    let mut index = 0;
    while index < 7 * 4 {
        shapes[index / 4][index % 4] = Shape::new(Kind::ALL[index / 4], index % 4);
        index += 1;
    }
    shapes
};

/// A piece somewhere on a field.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Piece {
    /// Which of the seven it is.
    pub kind: Kind,
    /// Its clockwise turns, from 0 to 3.
    pub rotation: u8,
    /// The left side of its box, which may be outside the field.
    pub x: i32,
    /// The bottom of its box, which may be under the floor.
    pub y: i32,
}

impl Piece {
    /// The piece whose leftmost cell is in column `left` and whose lowest cell is in row `bottom`.
    #[inline]
    pub fn at(kind: Kind, rotation: u8, left: i32, bottom: i32) -> Self {
        let shape = kind.shape(rotation);
        Self { kind, rotation: rotation % 4, x: left - shape.left, y: bottom - shape.bottom }
    }

    /// Its state.
    #[inline]
    pub fn shape(self) -> &'static Shape {
        self.kind.shape(self.rotation)
    }

    /// Its four cells on the field.
    #[inline]
    pub fn cells(self) -> [(i32, i32); 4] {
        self.shape().cells.map(|(x, y)| (self.x + x, self.y + y))
    }

    /// The column of its leftmost cell.
    #[inline]
    pub fn left(self) -> i32 {
        self.x + self.shape().left
    }

    /// The row of its lowest cell.
    #[inline]
    pub fn bottom(self) -> i32 {
        self.y + self.shape().bottom
    }

    /// The row of its highest cell.
    #[inline]
    pub fn top(self) -> i32 {
        self.bottom() + self.shape().height - 1
    }

    /// The same piece, moved right and up.
    #[inline]
    #[must_use]
    pub fn moved(self, right: i32, up: i32) -> Self {
        Self { x: self.x + right, y: self.y + up, ..self }
    }

    /// The same piece, turned clockwise in its box this many times.
    #[inline]
    #[must_use]
    pub fn turned(self, turns: u8) -> Self {
        Self { rotation: self.rotation.wrapping_add(turns) % 4, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picture(kind: Kind, rotation: u8) -> String {
        let (size, cells) = (kind.box_size(), kind.shape(rotation).cells);
        let row = |y| (0..size).map(|x| if cells.contains(&(x, y)) { '#' } else { '.' }).collect::<String>();
        (0..size).rev().map(row).collect::<Vec<_>>().join("/")
    }

    #[test]
    fn pieces_turn_clockwise_in_their_box() {
        let states = [0, 1, 2, 3].map(|rotation| picture(Kind::J, rotation));
        assert_eq!(states, ["#../###/...", ".##/.#./.#.", ".../###/..#", ".#./.#./##."]);
        assert_eq!(picture(Kind::I, 1), "..#./..#./..#./..#.");
        assert_eq!(picture(Kind::O, 3), "##/##");
    }

    #[test]
    fn a_piece_is_placed_by_its_leftmost_and_lowest_cells() {
        for (kind, rotation) in Kind::ALL.into_iter().flat_map(|kind| (0..4).map(move |turns| (kind, turns)))
        {
            let piece = Piece::at(kind, rotation, 2, 5);
            assert_eq!(piece.cells().iter().map(|cell| cell.0).min(), Some(2));
            assert_eq!(piece.cells().iter().map(|cell| cell.1).min(), Some(5));
            assert_eq!(piece.cells().iter().map(|cell| cell.1).max(), Some(piece.top()));
        }
    }
}
