//! Four players, sticks and typed text, through scripts, replays, rewinding and resuming.

use std::fs;

use multicart_engine::play::{self, Choices, Plan, Session};
use multicart_sdk::{Player, console::Signal};
use serde_json::{Value, json};

use crate::support::{Console, checkout};

/// A console that has the game `party`.
pub fn with_party() -> Console {
    let console = Console::new();
    console.write("home/cartridges/party.lua", include_str!("../formats/2/party.lua"));
    console
}

const MATCH: &str =
    r#"axis move 1 -0.5;axis move 0.26 0 4;type apple pie;text "Ø語\b\n" 3;wait 10;tap a;wait 400"#;

#[test]
fn each_player_has_a_stick_and_types_in_order() {
    let state = with_party().play("party --players 4 --bot 2=walker", MATCH).remove(0);
    let [one, two, three, four] = [0, 1, 2, 3].map(|index| &state["game"]["players"][index]);
    assert_eq!(*one, json!({ "x": 411.0, "y": -205.5, "line": "apple pie" }));
    assert_eq!((&two["x"], two["line"].as_str().unwrap().len()), (&json!(205.5), 411));
    assert_eq!(three["line"], "Ø語</");
    assert_eq!(four["x"], 411.0 * 17.0 / 64.0);
    assert_eq!(state["scores"], json!([411, 205, 0, 109]));
}

#[test]
fn a_restore_a_rewind_and_a_replay_change_nothing() {
    let console = with_party();
    let straight = console.play("party --players 4 --record r", &format!("{MATCH};tap b"));
    assert_eq!((&straight[0]["winner"], &straight[0]["places"]), (&json!(4), &json!([4, 3, 2, 1])));
    assert_eq!(console.call("replay r --verify", "").states(), straight);
    let detour = "restore;axis move -1 1 3;type no;tap a;wait 49;rewind 50;restore";
    assert_eq!(console.play("party --players 4", &format!("{MATCH};{detour};tap b")), straight);
}

#[test]
fn a_resumed_game_has_what_was_typed_and_its_sticks_go_back_to_rest() {
    let console = with_party();
    let bundle = console.bundle("party");
    let plan = Plan::new(bundle.manifest(), &Choices { players: Some(3), ..Choices::default() }, 1).unwrap();
    let mut session = Session::start(&console.system(), bundle.clone(), plan).unwrap();
    session.push(Player::THREE, Signal::axis(0, 1.0, 0.0));
    session.tick(5).unwrap();
    session.push(Player::THREE, Signal::typed('é'));
    session.tick(1).unwrap();
    drop(session);

    let path = play::waiting(&console.home(), "party").remove(0).path;
    let mut session = Session::resume(&console.system(), Some(bundle), &path, &mut |_| true).unwrap();
    session.tick(20).unwrap();
    assert_eq!(
        session.machine().inspect().unwrap()["players"][2],
        json!({ "x": 6.0, "y": 0.0, "line": "é" })
    );
}

#[test]
fn the_number_of_players_is_the_least_unless_given_and_must_suit_the_mode() {
    let console = with_party();
    assert_eq!(console.play("party", "")[0]["scores"], json!([0]));
    console.call("run party --players 5", "").fails(2, "is for 1 to 4 players, not 5");
    console.call("run 2048 --players 2", "").fails(2, "is for 1 player, not 2");
    console.call("run party --players 2 --bot 3=walker", "").fails(2, "has no player 3");
}

#[test]
fn a_bad_line_names_its_cause() {
    let console = with_party();
    for (line, cause) in [
        ("axis aim 0 0", "has no axis \"aim\": it has move"),
        ("axis move 1.5 0", "from -1 to 1"),
        ("axis move NaN 0", "from -1 to 1"),
        ("axis move 0", "`axis ID X Y [PLAYER]`"),
        ("type", "`type TEXT`"),
        ("text apple", "JSON STRING"),
        (r#"text "\u0007""#, "cannot be typed"),
        (r#"text "a" 2"#, "has no player 2"),
    ] {
        console.call("run party", line).fails(1, cause);
    }
}

#[test]
fn only_a_game_that_needs_it_is_written_as_format_2() {
    let console = with_party();
    for (game, script, opening) in
        [("party", "wait 1", "2\n"), ("2048", "tap left", "1\n"), ("2048", "type a;wait 1", "2\n")]
    {
        console.play(&format!("{game} --record r"), script);
        let opening = format!("multicart journal {opening}");
        assert!(fs::read(console.path("r")).unwrap().starts_with(opening.as_bytes()), "{game}: {script}");
    }
}

/// These files are a promise to players. Never record them again.
#[test]
fn the_replay_and_the_saved_game_of_format_2_still_play() {
    let console = with_party();
    let expected: serde_json::Map<String, Value> =
        serde_json::from_str(include_str!("../formats/2/journals.json")).unwrap();
    assert_eq!(expected.len(), 2);
    for (file, state) in expected {
        let path = checkout("tests/formats/2").join(&file);
        assert_eq!(
            console.call(&format!("replay {} --verify", path.display()), "").states(),
            [state],
            "{file}"
        );
    }
}

#[test]
fn the_typing_example_scores_a_word_that_was_corrected_and_keeps_its_record() {
    let console = Console::new();
    console.write("typing.lua", include_str!("../../docs/examples/typing.lua"));
    let word = console.play("typing.lua", "")[0]["game"]["word"].as_str().unwrap().to_owned();
    let end = console.play("typing.lua", &format!(r#"text "é\b";type {word};wait 999"#)).remove(0);
    assert_eq!((&end["scores"], &end["progress"]), (&json!([1]), &json!({ "record": 1 })));
    assert!(console.call("check typing.lua --ticks 200", "").success().ends_with("passed every check\n"));
}
