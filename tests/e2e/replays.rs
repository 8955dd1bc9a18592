//! Recording, proving, seeking and rewinding, for every bundled game.

use std::fs;

use multicart_engine::play::{
    Occupant, Replay,
    journal::{Journal, format},
};
use multicart_sdk::Rng;
use serde_json::Value;

use crate::{
    cartridges::SCRIPT,
    support::{
        Console,
        chance::{every_mode, random_script},
        checkout,
    },
};

#[test]
fn a_recording_replays_to_the_same_state_on_a_machine_with_other_handling() {
    let (console, viewer) = (Console::new(), Console::new());
    viewer.write("home/settings.toml", "[games.tetris.options]\ndas = 300\narr = 100\nsoft-drop = 5\n");
    for (seed, (game, mode)) in every_mode(&console).into_iter().enumerate() {
        let script = random_script(&console, &game, &mode, &mut Rng::new(seed as u64), 1000);
        let handling = if game == "tetris" { "--option das=50 --option arr=0" } else { "" };
        let file = viewer.path("game.replay");
        let played = console.play(
            &format!("{game} --mode {mode} --seed {seed} {handling} --record {}", file.display()),
            &script,
        );
        assert_eq!(viewer.call("replay game.replay --verify", "").states(), played, "{game} {mode}");
        assert!(
            !String::from_utf8_lossy(&fs::read(file).unwrap()).contains(console.path("").to_str().unwrap())
        );
    }
}

#[test]
fn rewinding_equals_never_having_played() {
    let console = Console::new();
    for (seed, (game, mode)) in every_mode(&console).into_iter().enumerate() {
        let (mut rng, setup) = (Rng::new(seed as u64), format!("{game} --mode {mode} --seed {seed}"));
        for longest in [40, 400] {
            let lengths = [rng.range(1..=longest), rng.range(1..=longest), 100];
            let [before, undone, after] =
                lengths.map(|ticks| random_script(&console, &game, &mode, &mut rng, ticks));
            // The game may end early, so the ticks to undo are counted.
            let ticks = console.play(&setup, &format!("{before}state;{undone}"));
            let back = ticks[1]["tick"].as_u64().unwrap() - ticks[0]["tick"].as_u64().unwrap();
            let rewound = console.play(
                &format!("{setup} --record r"),
                &format!("{before}{undone}rewind {back};state;{after}"),
            );
            assert_eq!(rewound, console.play(&setup, &format!("{before}state;{after}")), "{setup}");
            assert_eq!(console.call("replay r --verify", "").states(), rewound[1..]);
        }
    }
}

#[test]
fn a_bots_game_is_the_same_each_time_and_replays_without_the_bot() {
    let console = Console::new();
    let setup = "tetris --mode versus --seed 3 --bot 1=easy --bot 2=normal";
    let played = console.play(&format!("{setup} --record r"), "wait 700;rewind 250;wait 300");
    assert_eq!(console.play(setup, "wait 1;wait 699;rewind 250;wait 300"), played);
    assert_eq!(console.call("replay r --verify", "").states(), played);
}

#[test]
fn seeking_anywhere_gives_the_game_as_it_was_and_play_goes_on_as_practice() {
    let console = Console::new();
    let states = console.play("tetris --bot 1=normal --record r", &"wait 77;state;".repeat(20));
    let journal = Journal::read(&console.home(), &console.path("r")).unwrap().journal;
    for (index, state) in [(13, &states[13]), (2, &states[2])] {
        let mut replay =
            Replay::open(&console.system(), Some(console.bundle("tetris")), journal.clone(), &mut |_| true)
                .unwrap();
        for tick in [u32::MAX, 500, 77 * (index + 1) - 5] {
            replay.seek(tick).unwrap();
        }
        replay.advance(5).unwrap();
        let mut session = replay.play_on(&console.system()).unwrap();
        assert_eq!(session.machine().hash().unwrap().to_string(), state["hash"]);
        assert_eq!((&session.plan().seats[..], session.plan().ranked), (&[Occupant::Person][..], false));
    }
}

#[test]
fn a_replay_plays_on_its_own_build_after_the_rules_change_and_elsewhere_says_why_not() {
    let (console, other) = (Console::new(), Console::new());
    console.write("home/cartridges/g.lua", SCRIPT);
    let played = console.play("g --record r", "wait 400;tap a;wait 400");
    fs::copy(console.path("r"), other.path("r")).unwrap();
    other.call("replay r --verify", "").fails(1, "needs the cartridge g 1.0.0");
    for machine in [&console, &other] {
        machine.write("home/cartridges/g.lua", SCRIPT.replace("n + 1", "n + 2"));
        machine.prune_builds();
    }
    assert_eq!(console.call("replay r --verify", "").states(), played);
    other.call("replay r --verify", "").fails(1, "between ticks 300 and 600");
}

#[test]
fn a_doctored_replay_names_the_span_where_it_first_differs() {
    let console = Console::new();
    console.play("2048 --record r", &"tap left;wait 99;tap down;wait 99;tap right;wait 99;".repeat(4));
    let honest = Journal::read(&console.home(), &console.path("r")).unwrap().journal;
    let mut doctored = honest.clone();
    doctored.strokes.retain(|stroke| !(600..900).contains(&stroke.tick));
    console.write("r", format::seal(&doctored));
    console.call("replay r --verify", "").fails(1, "between ticks 600 and 900");
}

#[test]
fn a_replay_cut_or_changed_at_any_byte_is_refused() {
    let console = Console::new();
    console.play("2048 --record r", "tap left;wait 400;tap down");
    let whole = fs::read(console.path("r")).unwrap();
    for at in 0..whole.len() {
        let mut changed = whole.clone();
        changed[at] ^= 0x10;
        assert!(format::decode(&whole[..at]).is_err() && format::decode(&changed).is_err(), "at {at}");
    }
    for (bytes, cause) in [
        (&whole[..whole.len() - 9], "cut short or damaged"),
        (b"hello there, console", "not a Multicart replay"),
    ] {
        console.write("r", bytes);
        console.call("replay r --verify", "").fails(1, cause);
    }
}

#[test]
fn ten_minutes_of_fast_tetris_take_under_30_kb() {
    let console = Console::new();
    let state = &console.play("tetris --mode zen --bot 1=hard --record r", "wait 36000")[0];
    assert!(state["tick"] == 36000 && state["game"]["lines"].as_u64() > Some(300), "{state}");
    assert!(fs::metadata(console.path("r")).unwrap().len() < 30_000);
}

/// These files are a promise to players. Never record them again: a build that fails here has changed the rules.
#[test]
fn the_replays_and_the_saved_game_of_format_1_still_play() {
    let console = Console::new();
    console.add_fixture("frozen");
    let expected = fs::read_to_string(checkout("tests/formats/1/journals.json")).unwrap();
    let expected: serde_json::Map<String, Value> = serde_json::from_str(&expected).unwrap();
    assert_eq!(expected.len(), 8);
    for (file, state) in expected {
        let path = checkout("tests/formats/1").join(&file);
        let played = console.call(&format!("replay {} --verify", path.display()), "").states().remove(0);
        for key in ["tick", "scores", "over", "winner", "hash"] {
            assert_eq!(played[key], state[key], "{file}: {key}");
        }
    }
}
