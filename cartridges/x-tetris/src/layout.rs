//! Where things stand on the canvas, for the view and the mouse alike.
//!
//! Replays hold the pointer's path, so to move a field or the stock is to change the rules.

use multicart_blocks::{COLUMNS, Kind};
use multicart_sdk::Player;

use crate::{rules::ROWS, stock::ORDER};

/// The side of a cell.
pub const CELL: i32 = 32;
/// The y of the fields' floor.
pub const FLOOR: i32 = 656;
/// The y of the top of the lane above each field, where the chosen piece waits.
pub const TOP: i32 = FLOOR - (ROWS + 4) * CELL;

#[derive(Debug, Clone, Copy)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn contains(self, (x, y): (i32, i32)) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }

    /// Left, top, width and height, to draw with.
    pub fn floats(self) -> [f32; 4] {
        [self.x, self.y, self.width, self.height].map(|length| length as f32)
    }
}

/// Alone, the field is in the middle. For two, the stock that they share is.
#[derive(Debug, Clone, Copy)]
pub enum Layout {
    Solo,
    Versus,
}

impl Layout {
    pub fn for_players(players: usize) -> Self {
        if players == 1 { Self::Solo } else { Self::Versus }
    }

    pub fn field(self, player: Player) -> Area {
        let x = match self {
            Self::Solo => 480,
            Self::Versus => [208, 752][player.index()],
        };
        Area { x, y: FLOOR - ROWS * CELL, width: COLUMNS * CELL, height: ROWS * CELL }
    }

    pub fn lane(self, player: Player) -> Area {
        Area { y: TOP, height: 4 * CELL, ..self.field(player) }
    }

    /// Where a player's name and figures go.
    pub fn panel(self, player: Player) -> Area {
        let (x, width) = match self {
            Self::Solo => (840, 224),
            Self::Versus => ([24, 1096][player.index()], 160),
        };
        Area { x, y: TOP, width, height: FLOOR - TOP }
    }

    /// Each piece with its card in the stock, from the top down.
    pub fn cards(self) -> impl Iterator<Item = (Kind, Area)> {
        let (x, width) = match self {
            Self::Solo => (216, 224),
            Self::Versus => (552, 176),
        };
        ORDER
            .into_iter()
            .zip(0..)
            .map(move |(kind, row)| (kind, Area { x, y: 104 + row * 80, width, height: 72 }))
    }
}
