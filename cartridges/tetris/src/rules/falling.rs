//! The piece in play: how it moves, and when it locks.

use multicart_blocks::{COLUMNS, Kind, Piece};
use serde::{Deserialize, Serialize};

use super::{Gravity, Grid, Spin, Turn, VISIBLE_ROWS};

const LOCK_TICKS: u32 = 30;
const MOST_RESTARTS: u32 = 15;

/// Where a new piece stands: just above the well, and a row lower if it can. If that does not fit, the game is over.
pub fn spawn(grid: &Grid, kind: Kind) -> Piece {
    let piece = Piece::at(kind, 0, (COLUMNS - kind.shape(0).width) / 2, VISIBLE_ROWS);
    let lower = piece.moved(0, -1);
    if grid.fits(piece) && grid.fits(lower) { lower } else { piece }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Falling {
    pub piece: Piece,
    /// What it would score as if it locked now. Any movement but a turn ends a spin.
    pub spin: Spin,
    /// Gravity's progress towards the next row.
    carry: u64,
    lowest_row: i32,
    /// The ticks that it has spent resting since the lock delay last started.
    rested: u32,
    /// How often the lock delay has been restarted on the lowest row.
    restarts: u32,
}

impl Falling {
    pub fn new(piece: Piece) -> Self {
        Self { piece, spin: Spin::None, carry: 0, lowest_row: piece.bottom(), rested: 0, restarts: 0 }
    }

    pub fn is_resting(&self, grid: &Grid) -> bool {
        !grid.fits(self.piece.moved(0, -1))
    }

    /// How much of the lock delay has gone, in hundredths.
    pub fn lock_percent(&self) -> u32 {
        self.rested * 100 / LOCK_TICKS
    }

    /// Moves a column left (-1) or right (1), if it can.
    pub fn shift(&mut self, grid: &Grid, direction: i32) -> bool {
        let piece = self.piece.moved(direction, 0);
        let fits = grid.fits(piece);
        if fits {
            self.steer(grid, piece, Spin::None);
        }
        fits
    }

    pub fn turn(&mut self, grid: &Grid, turn: Turn) -> bool {
        turn.apply(grid, self.piece).map(|(piece, spin)| self.steer(grid, piece, spin)).is_some()
    }

    /// Falls at most this many rows, and says how many it did.
    pub fn fall(&mut self, grid: &Grid, rows: u32) -> i32 {
        let mut fallen = 0;
        while (fallen as u32) < rows && !self.is_resting(grid) {
            self.go(self.piece.moved(0, -1), Spin::None);
            fallen += 1;
        }
        fallen
    }

    /// Falls for a tick at `factor` times gravity, and says how many rows that was.
    pub fn sink(&mut self, grid: &Grid, gravity: Gravity, factor: u32) -> i32 {
        let rows = gravity.pull(factor, &mut self.carry);
        self.fall(grid, rows)
    }

    /// Runs the lock delay for a tick, and says whether it has run out.
    pub fn settle(&mut self, grid: &Grid) -> bool {
        if !self.is_resting(grid) {
            return false;
        }
        self.carry = 0;
        self.rested += 1;
        self.rested >= LOCK_TICKS
    }

    fn steer(&mut self, grid: &Grid, piece: Piece, spin: Spin) {
        let has_rested = self.rested > 0 || self.restarts > 0 || self.is_resting(grid);
        if has_rested && self.restarts < MOST_RESTARTS {
            (self.rested, self.restarts) = (0, self.restarts + 1);
        }
        self.go(piece, spin);
    }

    fn go(&mut self, piece: Piece, spin: Spin) {
        (self.piece, self.spin) = (piece, spin);
        if piece.bottom() < self.lowest_row {
            (self.lowest_row, self.rested, self.restarts) = (piece.bottom(), 0, 0);
        }
    }
}
