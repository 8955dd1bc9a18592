//! The runner, driven as the console drives it.

mod api;
mod coroutines;
mod data;
mod docs;
mod drawing;
mod errors;
mod games;
mod generated;
mod keys;
mod language;
mod portable;
mod reload;
mod sound;
mod sprites;
mod state;
mod surroundings;

use std::panic::{AssertUnwindSafe, catch_unwind};

use mlua::{Lua, LuaOptions, StdLib};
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

/// The string that some statements return, with Lua's own libraries in place of the runner's.
fn in_stock_lua(body: &str) -> String {
    let libraries = StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::MATH;
    let lua = Lua::new_with(libraries, LuaOptions::new()).unwrap();
    lua.load(body).set_name("@main.lua").eval().unwrap()
}

/// What `inspect` gives after some ticks. It must be the same, as must the digest at each tick, for a game that is
/// drawn and restored after every tick, both in a new Lua state and in one that had played on past that tick.
fn however_restored(setup: &Setup, ticks: u32) -> Json {
    let (mut straight, mut afresh, mut rewound) =
        (start_with(setup.clone()), start_with(setup.clone()), start_with(setup.clone()));
    for _ in 0..ticks {
        straight.wait(1);
        afresh.wait(1).texts();
        // Starting any game discards the state that was dropped last, which a restore would otherwise take over.
        let _other = start("function draw() end");
        afresh = resumed(&afresh);
        resumed(rewound.wait(1)).wait(2).texts();
        rewound = resumed(&rewound);
        for game in [&afresh, &rewound] {
            assert_eq!(game.inspect(), straight.inspect(), "at tick {}", game.tick());
            assert_eq!(game.digest(), straight.digest(), "at tick {}", game.tick());
        }
    }
    straight.inspect()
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
