//! Which cells are filled, as a bit each: all that rules and searches need.

use crate::{COLUMNS, Piece};

/// A row with no gap.
pub const FULL_ROW: u16 = (1 << COLUMNS) - 1;

/// A set of rows, with row y as bit y.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Rows(pub u64);

impl Rows {
    /// How many there are.
    #[inline]
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether this row is one of them.
    #[inline]
    pub fn contains(self, y: i32) -> bool {
        (0..64).contains(&y) && self.0 >> y & 1 == 1
    }

    /// Each of them, from the floor up.
    pub fn iter(self) -> impl Iterator<Item = i32> {
        (0..64 - self.0.leading_zeros() as i32).filter(move |y| self.contains(*y))
    }

    /// Takes these rows out of a stack, lets the rest fall, and tops it up with `empty`.
    #[inline]
    pub(crate) fn remove_from<T: Copy>(self, stack: &mut [T], empty: T) {
        let mut left = self.0;
        while let Some(y) = left.checked_ilog2() {
            stack.copy_within(y as usize + 1.., y as usize);
            stack[stack.len() - 1] = empty;
            left ^= 1 << y;
        }
    }
}

/// `HEIGHT` rows (at most 64) from the floor up, each with column x as bit x. Above them is open air.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Grid<const HEIGHT: usize>(pub [u16; HEIGHT]);

impl<const HEIGHT: usize> Default for Grid<HEIGHT> {
    fn default() -> Self {
        Self([0; HEIGHT])
    }
}

impl<const HEIGHT: usize> Grid<HEIGHT> {
    /// Whether a cell is filled, a wall or the floor.
    #[inline]
    pub fn is_solid(&self, x: i32, y: i32) -> bool {
        !(0..COLUMNS).contains(&x) || y < 0 || self.0.get(y as usize).is_some_and(|row| row >> x & 1 == 1)
    }

    /// Whether none of a piece's cells is solid.
    #[inline]
    pub fn fits(&self, piece: Piece) -> bool {
        let (shape, left, bottom) = (piece.shape(), piece.left(), piece.bottom());
        if left < 0 || left > COLUMNS - shape.width || bottom < 0 {
            return false;
        }
        let rows = self.0.get(bottom as usize..).unwrap_or_default();
        rows.iter().zip(shape.rows).all(|(row, cells)| row & cells << left == 0)
    }

    /// Where a piece comes to rest if it falls straight down.
    #[inline]
    pub fn dropped(&self, mut piece: Piece) -> Piece {
        while self.fits(piece.moved(0, -1)) {
            piece.y -= 1;
        }
        piece
    }

    /// Fills the cells of a piece that [`fits`](Self::fits). Those above the top row are lost.
    #[inline]
    pub fn place(&mut self, piece: Piece) {
        let rows = self.0.get_mut(piece.bottom() as usize..).unwrap_or_default();
        for (row, cells) in rows.iter_mut().zip(piece.shape().rows) {
            *row |= cells << piece.left();
        }
    }

    /// The rows with no gap.
    #[inline]
    pub fn full_rows(&self) -> Rows {
        Rows(self.0.iter().rev().fold(0, |full, row| full << 1 | u64::from(*row == FULL_ROW)))
    }

    /// Removes the full rows, adjacent or not, and says where they were.
    #[inline]
    pub fn clear_rows(&mut self) -> Rows {
        let full = self.full_rows();
        full.remove_from(&mut self.0, 0);
        full
    }

    /// The rows from the floor up to and including the highest block.
    #[inline]
    pub fn height(&self) -> i32 {
        self.0.iter().rposition(|row| *row != 0).map_or(0, |top| top as i32 + 1)
    }
}
