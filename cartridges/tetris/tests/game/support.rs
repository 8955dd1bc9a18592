//! Setups and readings that the tests and the benchmark share.

use multicart_sdk::{Json, Player, Setup, testing::Rig};
use tetris::Tetris;

pub type Game = Rig<Tetris>;

pub const ACTIONS: [&str; 8] =
    ["left", "right", "soft-drop", "hard-drop", "rotate-cw", "rotate-ccw", "rotate-180", "hold"];
pub const LEVELS: [&str; 4] = ["easy", "normal", "hard", "expert"];

/// A mode with the manifest's default options.
pub fn setup(mode: &str) -> Setup {
    let setup = Setup::new(mode, &ACTIONS).with_players(if mode == "versus" { 2 } else { 1 });
    let switches = ["constant-gravity", "initial-rotate", "initial-hold", "wait-for-go", "fair-start"];
    let setup = switches.into_iter().fold(setup, |setup, switch| setup.with_option(switch, false));
    let setup = setup.with_option("rows", "40").with_option("das-cut", 0);
    setup.with_option("das", 167).with_option("arr", 33).with_option("soft-drop", 20).with_option("level", 1)
}

/// A game with a bot in each seat, in order.
pub fn with_bots(setup: Setup, levels: &[&str]) -> Game {
    let mut game = Game::new(setup).unwrap();
    for (player, level) in Player::BOTH.into_iter().zip(levels) {
        game.seat_bot(player, level).unwrap();
    }
    game
}

/// The rows of one well of `inspect`, top first.
pub fn board(well: &Json) -> Vec<String> {
    well["board"].as_array().unwrap().iter().map(|row| row.as_str().unwrap().to_owned()).collect()
}

/// A statistic of a game that is over.
pub fn stat(game: &Game, label: &str) -> i64 {
    game.status().stats.iter().find(|stat| stat.label == label).unwrap().value
}
