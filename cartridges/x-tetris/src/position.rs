//! The game as play scripts read and write it.

use std::collections::BTreeMap;

use multicart_blocks::{Kind, Piece};
use multicart_sdk::{Json, Outcome, Player, Result, Setup, json};
use serde::{Deserialize, Serialize};

use crate::{
    rules::{Field, Side, Table, waiting},
    stock::Stock,
};

const MOST_OF_A_PIECE: u16 = 999;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Position {
    boards: Vec<Vec<String>>,
    turn: Player,
    piece: Choice,
    stock: BTreeMap<Kind, u16>,
    scores: Option<Vec<i64>>,
}

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Choice {
    kind: Kind,
    rotation: u8,
    column: i32,
}

impl From<Piece> for Choice {
    fn from(piece: Piece) -> Self {
        Self { kind: piece.kind, rotation: piece.rotation, column: piece.left() }
    }
}

impl Default for Choice {
    fn default() -> Self {
        Side::default().choice.into()
    }
}

/// The table that a game starts from.
pub fn start(setup: &Setup) -> Result<Table> {
    let position: Position = setup.position()?.unwrap_or_default();
    let mut table = position.read(setup.players().len()).map_err(|why| format!("bad position: {why}"))?;
    table.begin_turn();
    Ok(table)
}

impl Position {
    fn read(self, players: usize) -> Result<Table> {
        let scores = self.scores.unwrap_or_else(|| vec![0; players]);
        if scores.len() != players || scores.iter().any(|&score| score < 0) {
            return Err(format!("scores must hold one score of 0 or more a player, {players} in all").into());
        }
        if self.boards.len() > players {
            return Err(format!("{} boards are too many: this mode has {players}", self.boards.len()).into());
        }
        let mut sides: Vec<Side> =
            scores.into_iter().map(|score| Side { score, ..Side::default() }).collect();
        for (side, rows) in sides.iter_mut().zip(&self.boards) {
            side.field = Field::parse(rows)?;
            if let Some(y) = side.field.grid().full_rows().iter().next() {
                return Err(format!("the row at y = {y} is full, and a full row cannot stay").into());
            }
        }
        let (turn, how_many) = (self.turn.number(), if sides.len() == 1 { "one" } else { "two" });
        let absent = || format!("it cannot be player {turn}'s turn in a game for {how_many}");
        let side = sides.get_mut(self.turn.index()).ok_or_else(absent)?;
        let Choice { kind, rotation, column } = self.piece;
        if rotation > 3 {
            return Err(format!("a rotation is 0, 1, 2 or 3, not {rotation}").into());
        }
        side.choice = waiting(kind, rotation, column);
        if side.choice.left() != column {
            return Err(format!("in column {column} the {kind} would be outside the walls").into());
        }
        let stock = Stock(Kind::ALL.map(|kind| *self.stock.get(&kind).unwrap_or(&Stock::each(players))));
        if stock.0.iter().any(|&count| count > MOST_OF_A_PIECE) {
            return Err(format!("the stock holds at most {MOST_OF_A_PIECE} of a piece").into());
        }
        Ok(Table { sides, stock, turn: self.turn, warned: false, outcome: Outcome::Playing })
    }
}

pub fn describe(table: &Table) -> Json {
    json!({
        "boards": table.sides.iter().map(|side| &side.field).collect::<Vec<_>>(),
        "turn": table.turn,
        "piece": Choice::from(table.side().choice),
        "stock": BTreeMap::from(Kind::ALL.map(|kind| (kind, table.stock.count(kind)))),
    })
}
