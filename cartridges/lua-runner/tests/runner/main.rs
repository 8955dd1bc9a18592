//! The runner, driven as the console drives it.

mod api;
mod docs;
mod errors;
mod games;
mod language;
mod reload;
mod state;

use std::panic::{AssertUnwindSafe, catch_unwind};

use multicart_lua::Script;
use multicart_sdk::{Error, Json, Setup, testing::Rig};

type Game = Rig<Script>;

/// A setup with the default actions, whose script is the first file.
fn setup_of(files: &[(&str, &str)]) -> Setup {
    let leaked =
        files.iter().map(|(name, text)| (&*name.to_string().leak(), text.to_string().leak().as_bytes()));
    Setup::new("play", &["up", "down", "left", "right", "a", "b"])
        .with_files(leaked.collect())
        .with_script(files[0].0)
}

fn setup(script: &str) -> Setup {
    setup_of(&[("main.lua", script)])
}

fn start_with(setup: Setup) -> Game {
    Rig::new(setup).unwrap_or_else(|error| panic!("{error}"))
}

fn start(script: &str) -> Game {
    start_with(setup(script))
}

fn resumed(game: &Game) -> Game {
    game.resumed().unwrap_or_else(|error| panic!("{error}"))
}

fn snapshot(game: &Game) -> Vec<u8> {
    postcard::to_stdvec(game.game()).unwrap()
}

/// What some statements return, run at the top level.
fn value_of(body: &str) -> Json {
    let script = format!(
        "local value = (function() {body}\nend)() function draw() end function inspect() return {{ value = value }} end"
    );
    start(&script).inspect()["value"].clone()
}

/// The message with which a call ends the game.
fn failure<T>(call: impl FnOnce() -> T) -> String {
    let payload = catch_unwind(AssertUnwindSafe(call)).err().expect("it should have failed");
    payload.downcast_ref::<Error>().expect("it should be a script's error and not a panic").to_string()
}

/// The error of a script that starts, plays a tick and draws.
fn error_of(script: &str) -> String {
    match Game::new(setup(script)) {
        Ok(mut game) => failure(|| game.wait(1).texts()),
        Err(error) => error.to_string(),
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
