//! The CPU of the original game, which looks at one move only.

use std::cmp::Reverse;

use multicart_blocks::{COLUMNS, Piece};

use crate::rules::{Table, placements};

/// The move that puts the most cells into rows already begun, and then leaves the fewest empty cells up to its top.
pub fn choose(table: &Table) -> Option<Piece> {
    let grid = table.side().field.grid();
    placements(grid, table.stock).min_by_key(|piece| {
        let in_begun_rows = piece.cells().iter().filter(|&&(_, y)| grid.0[y as usize] != 0).count();
        let rows = &grid.0[..=piece.top() as usize];
        // Every piece fills four of these, so they need not be taken off.
        let empty: u32 = rows.iter().map(|row| COLUMNS as u32 - row.count_ones()).sum();
        (Reverse(in_begun_rows), empty)
    })
}
