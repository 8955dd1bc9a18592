//! `multicart run`: its flags, its lines and its state line.

use serde_json::{Value, json};

use crate::support::Console;

#[test]
fn the_state_line_has_its_six_keys_and_the_seed_defaults_to_0() {
    let console = Console::new();
    let states = console.play("2048", "# a comment;;tap left;wait 119");
    let keys: Vec<_> = states[0].as_object().unwrap().keys().collect();
    assert_eq!(keys, ["game", "hash", "over", "scores", "tick", "winner"]);
    assert_eq!((&states[0]["tick"], &states[0]["winner"]), (&json!(120), &Value::Null));
    assert_eq!(states, console.play("2048 --seed 0", "tap left;wait 119"));
    assert_ne!(states, console.play("2048 --seed 7", "tap left;wait 119"));
}

#[test]
fn a_bad_line_exits_1_and_is_named() {
    let console = Console::new();
    for (line, cause) in [
        ("jump", "is no command"),
        ("tap jump", "has no action \"jump\""),
        ("tap left 2", "has no player 2"),
        ("tap left 3", "has no player 3"),
        ("tap left 5", "give 1 to 4"),
        ("wait -1", "number of ticks"),
        ("wait", "`wait TICKS`"),
        ("point 1.5 2", "whole number"),
        ("position [1]", "JSON object"),
        ("position {", "not JSON"),
        ("position {\"board\": 3}", "position"),
        ("screenshot no/such/folder.png", "cannot be written"),
    ] {
        let answer =
            console.call("run 2048", &format!("state\n{line}\nstate\n")).fails(1, "line 2").fails(1, cause);
        assert_eq!(answer.out.lines().count(), 1);
    }
}

#[test]
fn a_wrong_call_exits_2_and_says_what_would_do() {
    let console = Console::new();
    for (arguments, advice) in [
        ("pong", "multicart list"),
        ("2048 --mode fast", "classic, relaxed"),
        ("2048 --option size=9", "from 3 to 8"),
        ("2048 --option colour=red", "it has size"),
        ("2048 --option size", "KEY=VALUE"),
        ("2048 --bot 1=genius", "it has expert"),
        ("2048 --bot 2=expert", "no player 2"),
        ("2048 --seed -1", "-1"),
    ] {
        console.call(&format!("run {arguments}"), "").fails(2, advice);
    }
}

#[test]
fn a_tick_takes_eight_events_and_the_rest_wait() {
    let console = Console::new();
    let taps = "press left;release left;press right;release right;".repeat(2) + "press left;release left";
    let states = console.play("tetris", &format!("state;{taps};wait 1;state;wait 1"));
    let column = |state: &Value| state["game"]["piece"]["cells"][0][0].as_i64().unwrap();
    assert_eq!([column(&states[1]), column(&states[2])], [column(&states[0]), column(&states[0]) - 1]);
}

#[test]
fn a_position_starts_anew_with_nothing_held_or_queued() {
    let console = Console::new();
    let fresh = console.play("tetris", r#"position {"queue":"OOOOO"};wait 30"#);
    assert_eq!(
        console.play("tetris", r#"press left;wait 5;press right;position {"queue":"OOOOO"};wait 30"#),
        fresh
    );
}

#[test]
fn once_the_game_is_over_no_tick_runs_until_a_rewind() {
    let console = Console::new();
    console.add_fixture("hello");
    let states = console.play("hello", &("tap a;".repeat(12) + "wait 9;state;rewind 1"));
    assert_eq!((&states[0]["tick"], &states[0]["over"]), (&json!(10), &json!(true)));
    assert_eq!((&states[1]["scores"], &states[1]["over"]), (&json!([9]), &json!(false)));
}

#[test]
fn each_player_may_have_options_of_their_own() {
    let script = "press left 1;press left 2;wait 3";
    let game =
        &Console::new().play("tetris --mode versus --option 2:das=0 --option arr=0", script)[0]["game"];
    let leftmost = |side: &Value| {
        side["piece"]["cells"].as_array().unwrap().iter().filter_map(|it| it[0].as_i64()).min()
    };
    assert!(leftmost(game) > Some(0) && leftmost(&game["opponent"]) == Some(0), "{game}");
}

#[test]
fn a_script_leaves_no_setting_score_or_saved_game() {
    let console = Console::new();
    assert_eq!(console.play("tetris", &"tap hard-drop;wait 5;".repeat(30))[0]["over"], true);
    assert!(
        ["settings.toml", "scores", "saves", "replays"]
            .iter()
            .all(|name| !console.path("home").join(name).exists())
    );
}
