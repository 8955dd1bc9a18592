//! Starting from JSON, good and bad.

use multicart_sdk::json;

use crate::{Game, bar, marathon, score, setup, start};

#[test]
fn fresh_bags_follow_a_given_queue() {
    let mut game = marathon(json!({"queue": "OO"}));
    let state = game.tap("hard-drop").wait(3).tap("hard-drop").wait(3).inspect();
    let last = game.tap("hard-drop").inspect()["queue"].as_str().unwrap().chars().last();
    let dealt = [&state["piece"]["kind"], &state["queue"]].map(|letters| letters.as_str().unwrap()).concat();
    let mut bag: Vec<_> = dealt.chars().chain(last).collect();
    bag.sort_unstable();
    assert_eq!(String::from_iter(bag), "IJLOSTZ");
}

#[test]
fn scores_are_points_or_the_time_of_a_race() {
    assert_eq!(start("versus", json!({"scores": [5, 7]})).status().scores, [5, 7]);
    assert_eq!(score(&start("sprint", json!({"scores": [61_500]}))), 61_500);
}

#[test]
fn the_largest_numbers_and_a_board_of_full_rows_still_play() {
    let position = json!({
        "board": vec!["##########"; 12], "level": 100_000, "lines": 1_000_000, "combo": 10_000,
        "scores": [1_000_000_000_000_000_i64],
    });
    let mut game = marathon(position);
    assert_eq!(game.tap("hard-drop").inspect()["lines"], 1_000_012);
    assert!(game.texts().contains(&"Tetris".to_owned()));
}

#[test]
fn a_bad_position_is_refused_with_its_cause() {
    let cells = |cells| json!({"piece": {"kind": "T", "cells": cells}});
    for (position, cause) in [
        (json!({"board": ["###"]}), "has 3 cells"),
        (json!({"board": vec!["#........."; 41]}), "41 rows high"),
        (json!({"queue": "IX"}), "'X' is not a piece"),
        (json!({"hold": "Q"}), "unknown variant `Q`"),
        (json!({"level": 0}), "level must be from 1"),
        (json!({"lines": -1}), "lines must be from 0"),
        (json!({"combo": i64::MAX}), "combo must be from -1"),
        (json!({"scores": [i64::MAX]}), "a score must be from 0"),
        (json!({"scores": [1, 2]}), "one number a player"),
        (json!({"levle": 3}), "unknown field `levle`"),
        (json!({"opponent": {}}), "only Versus has an opponent"),
        (json!({"garbage": [1]}), "only Versus has garbage"),
        (json!({"piece": {"kind": "T", "rotation": 4}}), "rotation must be from 0 to 3"),
        (json!({"piece": bar(0, 0), "board": ["#........."]}), "overlaps the board"),
        (json!({"piece": bar(0, 37)}), "[0, 40] is outside"),
        (cells(json!([[i32::MIN, i32::MAX]])), "is outside"),
        (cells(json!([])), "not the shape of T"),
        (cells(json!([[0, 0], [1, 0], [2, 0], [3, 0]])), "not the shape of T"),
    ] {
        let error = Game::new(setup("marathon").with_position(&position)).err().unwrap().to_string();
        assert!(error.starts_with("bad position: ") && error.contains(cause), "{position}: {error}");
    }
    let error =
        Game::new(setup("versus").with_position(json!({"opponent": {"garbage": [0]}}))).err().unwrap();
    assert_eq!(error.to_string(), "bad position: an attack must be from 1 to 100, not 0 (in the opponent)");
}
