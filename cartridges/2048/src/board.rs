//! The square of tiles, and how they slide.

use multicart_sdk::Result;
use serde::{Deserialize, Serialize};

/// A tile as its power of two: 1 is the 2 and 11 is the 2048. An empty cell is 0.
pub type Rank = u8;

/// The longest side of a board.
pub const MAX_SIZE: usize = 8;
const MIN_SIZE: usize = 3;

/// The number printed on a tile.
pub fn number(rank: Rank) -> i64 {
    if rank == 0 { 0 } else { 1 << rank }
}

/// The way that a move slides the tiles.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// Its action in the manifest.
    pub fn action(self) -> &'static str {
        ["left", "right", "up", "down"][self as usize]
    }

    /// One step on the screen.
    pub fn step(self) -> (f32, f32) {
        [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)][self as usize]
    }
}

/// Where one tile goes in a slide. Of two that merge, the second to arrive has `merges` set.
#[derive(Debug, Clone, Copy)]
pub struct Trip {
    pub from: usize,
    pub to: usize,
    pub rank: Rank,
    pub merges: bool,
}

impl Trip {
    /// What stands on the last cell once this tile has arrived.
    pub fn result(self) -> Rank {
        self.rank + Rank::from(self.merges)
    }
}

/// Slides one line towards its start, and reports each tile's trip.
#[inline]
pub fn slide_line(line: impl Iterator<Item = Rank>, mut report: impl FnMut(Trip)) {
    let (mut filled, mut unmerged) = (0, 0);
    for (from, rank) in line.enumerate().filter(|&(_, rank)| rank != 0) {
        let merges = rank == unmerged;
        filled += usize::from(!merges);
        unmerged = if merges { 0 } else { rank };
        report(Trip { from, to: filled - 1, rank, merges });
    }
}

/// Cells are counted in reading order, from the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<Rank>", into = "Vec<Rank>")]
pub struct Board {
    size: u8,
    cells: [Rank; MAX_SIZE * MAX_SIZE],
}

impl Board {
    pub fn empty(size: usize) -> Result<Self> {
        if !(MIN_SIZE..=MAX_SIZE).contains(&size) {
            return Err(format!("a board has {MIN_SIZE} to {MAX_SIZE} rows, not {size}").into());
        }
        Ok(Self { size: size as u8, cells: [0; _] })
    }

    pub fn size(&self) -> usize {
        self.size.into()
    }

    pub fn cells(&self) -> &[Rank] {
        &self.cells[..self.size() * self.size()]
    }

    pub fn set(&mut self, cell: usize, rank: Rank) {
        self.cells[cell] = rank;
    }

    /// A bit for each empty cell.
    pub fn gaps(&self) -> u64 {
        self.cells().iter().rev().fold(0, |gaps, &rank| gaps << 1 | u64::from(rank == 0))
    }

    pub fn highest(&self) -> Rank {
        self.cells().iter().copied().max().unwrap_or(0)
    }

    /// The board after a slide, before any new tile. Trips are reported in cells of the board.
    pub fn slide(&self, direction: Direction, mut report: impl FnMut(Trip)) -> Self {
        let size = self.size();
        let mut after = Self { size: self.size, cells: [0; _] };
        for line in 0..size {
            let (wall, stride) = match direction {
                Direction::Left => (line * size, 1),
                Direction::Right => (line * size + size - 1, -1),
                Direction::Up => (line, size as isize),
                Direction::Down => (line + size * (size - 1), -(size as isize)),
            };
            let cell = |step: usize| wall.wrapping_add_signed(stride * step as isize);
            slide_line((0..size).map(|step| self.cells[cell(step)]), |trip| {
                after.cells[cell(trip.to)] = trip.result();
                report(Trip { from: cell(trip.from), to: cell(trip.to), ..trip });
            });
        }
        after
    }

    pub fn can_move(&self) -> bool {
        Direction::ALL.into_iter().any(|direction| self.slide(direction, |_| ()) != *self)
    }
}

impl From<Board> for Vec<Rank> {
    fn from(board: Board) -> Self {
        board.cells().to_vec()
    }
}

impl TryFrom<Vec<Rank>> for Board {
    type Error = multicart_sdk::Error;

    fn try_from(cells: Vec<Rank>) -> Result<Self> {
        let mut board = Self::empty(cells.len().isqrt())?;
        if cells.len() != board.cells().len() {
            return Err(format!("{} cells do not make a square", cells.len()).into());
        }
        board.cells[..cells.len()].copy_from_slice(&cells);
        Ok(board)
    }
}
