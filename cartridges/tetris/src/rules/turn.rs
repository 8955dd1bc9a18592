//! Turning, with the kicks of the Super Rotation System, and what counts as a T-spin.

use multicart_blocks::{Kind, Piece};
use serde::{Deserialize, Serialize};

use super::Grid;

type Kicks = [[(i32, i32); 5]; 4];

/// The shifts to try on a clockwise turn from each state. The reverse turn negates them.
const KICKS: Kicks = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const I_KICKS: Kicks = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];
const HALF_TURN_KICKS: [(i32, i32); 2] = [(0, 0), (0, 1)];
const LAST_KICK: usize = 4;

/// The corners of a T's box, clockwise, so that in state n it points between corners n and n + 1.
const CORNERS: [(i32, i32); 4] = [(0, 2), (2, 2), (2, 0), (0, 0)];

/// A turn, numbered in clockwise quarters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Turn {
    Clockwise = 1,
    Half = 2,
    Anticlockwise = 3,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

impl Turn {
    /// Where the piece ends up, if it can turn, and the spin that it would score by locking there.
    pub fn apply(self, grid: &Grid, piece: Piece) -> Option<(Piece, Spin)> {
        let turned = piece.turned(self as u8);
        let table = if piece.kind == Kind::I { &I_KICKS } else { &KICKS };
        let (kicks, sign) = match self {
            Self::Clockwise => (&table[usize::from(piece.rotation)][..], 1),
            Self::Anticlockwise => (&table[usize::from(turned.rotation)][..], -1),
            Self::Half => (&HALF_TURN_KICKS[..], 1),
        };
        let mut tries = kicks.iter().map(|(x, y)| turned.moved(x * sign, y * sign)).enumerate();
        tries.find(|(_, piece)| grid.fits(*piece)).map(|(kick, piece)| (piece, spin(grid, piece, kick)))
    }
}

fn spin(grid: &Grid, piece: Piece, kick: usize) -> Spin {
    if piece.kind != Kind::T {
        return Spin::None;
    }
    let filled = CORNERS.map(|(x, y)| grid.is_solid(piece.x + x, piece.y + y));
    let front = usize::from(piece.rotation);
    if filled.iter().filter(|filled| **filled).count() < 3 {
        Spin::None
    } else if filled[front] && filled[(front + 1) % 4] || kick == LAST_KICK {
        Spin::Full
    } else {
        Spin::Mini
    }
}
