//! `multicart scores`, and the score files under the real binary.

use serde_json::{Value, json};

use crate::support::Console;

fn table(console: &Console, arguments: &str) -> Vec<Value> {
    serde_json::from_str(&console.call(&format!("scores {arguments} --json"), "").success()).unwrap()
}

fn with_twelve_scores() -> Console {
    let console = Console::new();
    console.write("old.txt", (1..=12).map(|day| format!("Ada;{day}00;{day}-8-2022\n")).collect::<String>());
    assert_eq!(console.call("scores import 2048 old.txt", "").success(), "Added 12 scores to 2048.\n");
    console
}

#[test]
fn imported_scores_show_best_first_unverified_and_only_once() {
    let console = with_twelve_scores();
    assert!(console.call("scores import 2048 old.txt", "").success().starts_with("Added 0 scores"));
    let best = json!({"game": "2048", "name": "Ada", "score": 1200, "mode": "classic", "options": {"size": 4},
        "date": "2022-08-12", "replay": null, "verified": false});
    assert_eq!(table(&console, "2048")[0], best);
    let lengths =
        ["2048", "2048 --all", "2048 --option size=5", "tetris", ""].map(|it| table(&console, it).len());
    assert_eq!(lengths, [10, 12, 0, 0, 10]);
}

#[test]
fn times_rank_lowest_first_and_show_as_times() {
    let console = Console::new();
    console.write("times.csv", "Slow;1:02.35\nQuick;59.1\n");
    console.call("scores import tetris times.csv --mode sprint", "").success();
    assert_eq!(table(&console, "tetris --mode sprint")[0]["score"], 59_100);
    assert!(console.call("scores tetris --mode sprint", "").success().ends_with("2  Slow   1:02.35\n"));
}

#[test]
fn an_import_names_each_line_that_it_leaves_out_and_can_be_finished_later() {
    let console = Console::new();
    console.write("typed.csv", "Ada;5\nBo;lots\n");
    console.call("scores import 2048 typed.csv", "").fails(1, "typed.csv, line 2");
    console.write("typed.csv", "Ada;5\nBo;7\n");
    assert_eq!(
        console.call("scores import 2048 typed.csv", "").success(),
        "Added 1 score to 2048 (1 there already).\n"
    );
}

#[test]
fn a_wrong_call_exits_2_and_changes_nothing() {
    let console = with_twelve_scores();
    for (call, words) in [
        ("scores chess", "no game"),
        ("scores 2048 --mode blitz", "no mode"),
        ("scores 2048 --option size=99", "size"),
        ("scores import 2048 old.txt --mode relaxed", "keeps no scores"),
        ("scores clear 2048", "--yes"),
        ("scores clear", "--yes"),
    ] {
        console.call(call, "").fails(2, words);
    }
    assert_eq!(table(&console, "--all").len(), 12);
}

#[test]
fn clearing_one_game_leaves_the_others_even_those_no_longer_installed() {
    let console = with_twelve_scores();
    console.write("home/scores/gone.csv", "Ada;5\n");
    assert_eq!(console.call("scores clear 2048 --yes", "").success(), "Deleted 12 scores.\n");
    assert_eq!((table(&console, "2048").len(), table(&console, "gone").len()), (0, 1));
    assert_eq!(console.call("scores clear --yes", "").success(), "Deleted 1 score.\n");
}

#[test]
#[cfg(unix)]
fn a_write_that_runs_out_of_room_leaves_the_file_wholly_old() {
    use std::{fs, process::Command};

    use crate::support::{Answer, PROGRAM};

    let console = with_twelve_scores();
    let file = console.path("home/scores/2048.csv");
    let before = fs::read(&file).unwrap();
    console.write("many.csv", "Bo;1\n".repeat(10_000));
    // A limit on the size of files fails a write half-way, as a full disk does.
    let mut cramped = Command::new("sh");
    cramped.args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$0\" scores import 2048 many.csv", PROGRAM]);
    cramped.current_dir(console.path("")).env("MULTICART_HOME", console.path("home"));
    Answer::of(cramped, "").fails(1, "not saved");
    assert_eq!(fs::read(&file).unwrap(), before);
    assert_eq!(fs::read_dir(file.parent().unwrap()).unwrap().count(), 2, "only the scores and their lock");
}
