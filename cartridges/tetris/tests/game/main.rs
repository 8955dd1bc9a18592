//! Tetris as a player meets it: through input, positions and `inspect`.

mod bots;
mod handling;
mod modes;
mod positions;
mod practice;
mod properties;
mod scoring;
mod support;

use multicart_sdk::{Json, json};
use support::{Game, board, setup};

/// A row that an upright I against the right wall fills.
const WELL: &str = "#########.";
/// A row that keeps a clear from being perfect.
const SPARE: &str = "#.........";

fn start(mode: &str, position: Json) -> Game {
    Game::new(setup(mode).with_position(position)).unwrap()
}

fn marathon(position: Json) -> Game {
    start("marathon", position)
}

/// An upright I with its lowest cell here.
fn bar(x: i32, y: i32) -> Json {
    json!({"kind": "I", "rotation": 1, "cells": [[x, y], [x, y + 1], [x, y + 2], [x, y + 3]]})
}

/// An O with its bottom left cell here.
fn square(x: i32, y: i32) -> Json {
    json!({"kind": "O", "cells": [[x, y], [x, y + 1], [x + 1, y], [x + 1, y + 1]]})
}

/// The column of the piece's leftmost cell, and the row of its lowest.
fn corner(game: &Game) -> (i64, i64) {
    let cells = game.inspect()["piece"]["cells"].as_array().unwrap().clone();
    let least = |axis: usize| cells.iter().map(|cell| cell[axis].as_i64().unwrap()).min().unwrap();
    (least(0), least(1))
}

/// How many blocks of the stack came from pieces.
fn blocks(game: &Game) -> usize {
    board(&game.inspect()).concat().chars().filter(char::is_ascii_alphabetic).count()
}

fn score(game: &Game) -> i64 {
    game.status().scores[0]
}
