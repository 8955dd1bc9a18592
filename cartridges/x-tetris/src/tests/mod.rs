//! The game as a player meets it.

mod bots;
mod controls;
mod rules;

use multicart_sdk::{Json, Player, Setup, json, testing::Rig};

use crate::XTetris;

type Game = Rig<XTetris>;

const ACTIONS: [&str; 7] = ["left", "right", "rotate", "next-piece", "previous-piece", "drop", "rotate-back"];
/// A row that lacks only its last cell.
const WELL: &str = "#########.";

fn setup(players: usize) -> Setup {
    Setup::new(["solo", "versus"][players - 1], &ACTIONS).with_players(players)
}

fn start(players: usize, position: Json) -> Game {
    Rig::new(setup(players).with_position(position)).unwrap()
}

/// A game whose choice is an upright I in the last column.
fn with_bar(players: usize, mut position: Json) -> Game {
    position["piece"] = json!({ "kind": "I", "rotation": 1, "column": 9 });
    start(players, position)
}

/// A stock of just this piece.
fn only(kind: &str, count: u32) -> Json {
    let mut stock = json!({ "I": 0, "J": 0, "L": 0, "O": 0, "S": 0, "T": 0, "Z": 0 });
    stock[kind] = count.into();
    stock
}

/// The choice, as in `J1@3`.
fn choice(game: &Game) -> String {
    let piece = game.game().table.side().choice;
    format!("{}{}@{}", piece.kind, piece.rotation, piece.left())
}

fn tap_as<'a>(game: &'a mut Game, player: Player, action: &str) -> &'a mut Game {
    game.queue(player, |keys| keys.tap(action)).wait(1)
}

fn shows(game: &Game, text: &str) -> bool {
    game.texts().iter().any(|shown| shown == text)
}
