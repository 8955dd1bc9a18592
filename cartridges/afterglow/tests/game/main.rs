//! The game, played through its input as the console would play it.

mod foes;
mod ships;
mod versus;
mod whole_games;

use afterglow::Afterglow;
use multicart_sdk::{Json, Outcome, Player, Setup, json, testing::Rig};

type Game = Rig<Afterglow>;

fn setup(mode: &str, players: usize) -> Setup {
    let setup = Setup::new(mode, &["dash", "bomb", "pointer"]).with_axes(&["move", "aim"]);
    setup.with_players(players).with_option("goal", 3)
}

fn arranged(mode: &str, position: Json) -> Game {
    let players = position["ships"].as_array().unwrap().len();
    Rig::new(setup(mode, players).with_position(position)).unwrap()
}

/// A ship at [300, 400], with these foes on its level, each at an x. One more, far off, keeps the wave going.
fn facing(foes: &[(&str, u16)]) -> Game {
    facing_with(&[], foes)
}

/// The same, with gifts under the ship.
fn facing_with(gifts: &[&str], foes: &[(&str, u16)]) -> Game {
    let mut foes = Vec::from_iter(foes.iter().map(|(kind, x)| json!({ "kind": kind, "at": [x, 400] })));
    foes.push(json!({ "kind": "pod", "at": [1230, 110] }));
    let pickups = Vec::from_iter(gifts.iter().map(|kind| json!({ "kind": kind, "at": [300, 400] })));
    arranged("survival", json!({ "ships": [{ "at": [300, 400] }], "foes": foes, "pickups": pickups }))
}

fn lean<'a>(game: &'a mut Game, stick: &str, x: f32, y: f32) -> &'a mut Game {
    game.queue(Player::ONE, |controls| controls.axis(stick, x, y))
}

fn ship(game: &Game) -> Json {
    game.inspect()["ships"][0].clone()
}

fn place(thing: &Json) -> (f64, f64) {
    (thing["at"][0].as_f64().unwrap(), thing["at"][1].as_f64().unwrap())
}

/// How many foes or pickups there are of a kind.
fn count(game: &Game, list: &str, kind: &str) -> usize {
    game.inspect()[list].as_array().unwrap().iter().filter(|it| it["kind"] == kind).count()
}

#[track_caller]
fn wait_until(game: &mut Game, most_ticks: u32, is_done: impl Fn(&Game) -> bool) {
    assert!((0..most_ticks).any(|_| is_done(game.wait(1))), "{}", game.inspect());
}
