//! The rules of the Lua games that come with the console.

use std::{fs, path::Path};

use multicart_sdk::{Outcome, Player, json};

use super::*;

pub const SNAKE: &str = include_str!("../../../snake/main.lua");
const DUEL: &str = include_str!("../../../../tests/fixtures/duel.lua");

/// Lets bots play every seat for a while, drawing now and then.
pub fn watch(setup: Setup, level: &str, ticks: u32) -> Game {
    let players = setup.players();
    let mut game = start_with(setup);
    players.for_each(|player| game.seat_bot(player, level).unwrap());
    while game.tick() < ticks && !game.status().outcome.is_over() {
        game.wait(97.min(ticks - game.tick())).texts();
    }
    game
}

fn head(game: &Game) -> Json {
    game.inspect()["snake"][0].clone()
}

#[test]
fn the_snake_waits_for_a_direction_and_never_turns_back() {
    let mut game = start(SNAKE);
    assert_eq!(head(game.wait(100).tap("left").wait(100)), json!({"x": 6, "y": 7}));
    assert_eq!(head(game.tap("right").tap("left").wait(8)), json!({"x": 8, "y": 7}));
}

#[test]
fn two_quick_turns_of_the_snake_both_count() {
    let mut game = start(SNAKE);
    game.tap("right").press("up").press("left").wait(18);
    assert_eq!(head(&game), json!({"x": 6, "y": 6}));
}

#[test]
fn the_snake_grows_on_fruit_and_dies_at_the_wall() {
    let mut game = start(SNAKE);
    game.tap("right").wait(11 * 9);
    assert_eq!((game.status().scores[0], game.inspect()["snake"].as_array().unwrap().len()), (10, 4));
    assert_eq!(game.wait(1000).status().outcome, Outcome::Failed);
    assert_eq!(head(&game)["x"], 27);
}

#[test]
fn the_snakes_bot_eats_well() {
    assert!(watch(setup(SNAKE), "greedy", 3000).status().scores[0] >= 150);
}

#[test]
fn a_duel_of_bots_ends_within_fifteen_seconds() {
    for (seed, level) in [(1, "easy"), (2, "hard")] {
        let status = watch(setup(DUEL).with_players(2).with_seed(seed), level, 900).status();
        assert!(status.outcome.is_over() && status.scores.iter().sum::<i64>() >= 5, "{status:?}");
    }
}

fn bricks(level: i64) -> Setup {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../bricks");
    let paths =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let files = paths.map(|path| {
        let name = path.file_name().unwrap().to_string_lossy().into_owned();
        (&*name.leak(), &*fs::read(path).unwrap().leak())
    });
    let setup = Setup::new("play", &["left", "right", "launch"]).with_script("main.lua");
    setup.with_files(files.collect()).with_option("level", level)
}

#[test]
fn every_wall_of_bricks_can_be_cleared() {
    for level in 1..=8 {
        let mut game = watch(bricks(level).with_position(json!({"lives": 50})), "expert", 0);
        while game.inspect()["level"] == level && !game.status().outcome.is_over() {
            assert!(game.wait(97).tick() < 5 * 60 * 60, "wall {level} still stands: {}", game.inspect());
            game.texts();
        }
        assert_eq!(game.status().outcome, if level == 8 { Outcome::Completed } else { Outcome::Playing });
    }
}

#[test]
fn the_paddle_follows_keys_and_the_pointer_inside_the_frame() {
    let mut game = start_with(bricks(1));
    assert_eq!(game.press("left").wait(60).inspect()["paddle"], 312.0);
    game.release("left").queue(Player::ONE, |controls| controls.point(700, 0));
    assert_eq!(game.wait(10).inspect()["paddle"], 700.0);
    assert_eq!(game.inspect()["balls"][0]["y"], 656);
    assert!(game.tap("pointer").wait(5).inspect()["balls"][0]["y"].as_f64().unwrap() < 656.0);
}

#[test]
fn bombs_set_each_other_off_and_spare_steel() {
    let wall = json!(["1...........", "############", "TTTTTTTTTTTT", "************"]);
    let mut game = start_with(bricks(1).with_position(json!({"wall": wall})));
    let left = json!(["1...........", "############", "............", "............"]);
    assert_eq!(game.tap("launch").wait(140).inspect()["wall"], left);
}

#[test]
fn missing_the_last_ball_ends_bricks() {
    let mut game = start_with(bricks(1).with_position(json!({"lives": 1})));
    game.tap("launch").press("left").wait(2000);
    assert_eq!(game.status().outcome, Outcome::Failed);
}
