//! The game as play scripts read and write it.

use multicart_sdk::{Json, Result, Setup, json};
use serde::Deserialize;

use crate::{
    board::{Board, Rank, number},
    rules::Table,
};

/// A whole board of these merges into a number that JSON still holds exactly.
const LARGEST_TILE: i64 = 1 << 40;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Position {
    board: Option<Vec<Vec<i64>>>,
    won: bool,
    moves: u32,
    scores: Option<Vec<i64>>,
}

/// The table that a game starts from. A position's board has a size of its own, whatever the option says.
pub fn start(setup: &Setup) -> Result<Table> {
    let Position { board, won, moves, scores } = setup.position()?.unwrap_or_default();
    let table = match board {
        Some(rows) => Table::with(read(&rows).map_err(|why| format!("bad position: {why}"))?, setup.rng()),
        None => Table::deal(Board::empty(setup.options().number("size")?)?, setup.rng()),
    };
    let score = match scores.as_deref() {
        None => 0,
        Some(&[score]) if score >= 0 => score,
        Some(_) => return Err("bad position: scores must hold one score, of 0 or more".into()),
    };
    Ok(Table { score, moves, won, ..table })
}

fn read(rows: &[Vec<i64>]) -> Result<Board> {
    let size = rows.len();
    let mut board = Board::empty(size)?;
    if let Some(index) = rows.iter().position(|row| row.len() != size) {
        let (row, cells) = (index + 1, rows[index].len());
        return Err(format!("the board must be square, but row {row} of {size} has {cells} cells").into());
    }
    for (cell, &tile) in rows.iter().flatten().enumerate().filter(|&(_, &tile)| tile != 0) {
        if !(2..=LARGEST_TILE).contains(&tile) || tile.count_ones() != 1 {
            return Err(format!("{tile} is not a tile: use 0, or a power of two from 2 to 2^40").into());
        }
        board.set(cell, tile.ilog2() as Rank);
    }
    Ok(board)
}

pub fn describe(table: &Table) -> Json {
    let tiles: Vec<i64> = table.board.cells().iter().copied().map(number).collect();
    let rows: Vec<&[i64]> = tiles.chunks(table.board.size()).collect();
    json!({ "board": rows, "won": table.won, "moves": table.moves })
}
