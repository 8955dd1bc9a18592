//! Points, spins and attacks.

use multicart_sdk::{Json, Outcome, Player, json};

use crate::{Game, SPARE, WELL, bar, board, marathon, score, square, start};

/// Plays these actions and a hard drop in Versus, and gives the points and the rows sent.
fn worth(position: Json, actions: &[&str]) -> (i64, i64) {
    let mut game = start("versus", position);
    actions.iter().for_each(|action| _ = game.tap(action));
    let sent = game.tap("hard-drop").inspect()["opponent"]["garbage"][0].as_i64().unwrap_or(0);
    (score(&game), sent)
}

fn with(mut position: Json, key: &str, value: impl Into<Json>) -> Json {
    position[key] = value.into();
    position
}

fn clearing(rows: usize) -> Json {
    json!({"board": ([vec![SPARE], vec![WELL; rows]].concat()), "piece": bar(9, 0)})
}

/// A T that turns clockwise into a slot.
fn slot(board: &[&str]) -> Json {
    json!({"board": board, "piece": {"kind": "T", "rotation": 1, "cells": [[4, 0], [4, 1], [4, 2], [5, 1]]}})
}

const DOUBLE: [&str; 3] = ["####......", "###...####", "####.#####"];

#[test]
fn plain_clears_score_and_send_by_their_rows() {
    let worths = [0, 1, 2, 3, 4].map(|rows| worth(clearing(rows), &[]));
    assert_eq!(worths, [(0, 0), (100, 0), (300, 1), (500, 2), (800, 4)]);
}

#[test]
fn points_use_the_level_before_the_clear() {
    let mut game = marathon(with(with(clearing(2), "level", 3), "lines", 9));
    assert_eq!((score(game.tap("hard-drop")), &game.inspect()["level"]), (900, &json!(4)));
}

#[test]
fn a_t_turned_into_a_slot_is_a_spin() {
    assert_eq!(worth(slot(&DOUBLE), &["rotate-cw"]), (1200, 4));
    assert_eq!(worth(slot(&["####......", "###...###.", "####.#####"]), &["rotate-cw"]), (800, 2));
    assert_eq!(worth(slot(&["####......", "###...###.", "####.####."]), &["rotate-cw"]), (400, 0));
    assert_eq!(worth(slot(&DOUBLE), &[]), (100, 0), "it was not turned");
}

#[test]
fn a_spin_with_an_open_front_corner_is_a_mini() {
    assert_eq!(worth(slot(&DOUBLE), &["rotate-ccw"]), (200, 0));
}

#[test]
fn the_last_kick_takes_a_t_into_a_triple() {
    let board = ["##........", "#.........", "#.########", "#..#######", "#.########"];
    let t = json!({"kind": "T", "cells": [[1, 3], [2, 3], [3, 3], [2, 4]]});
    assert_eq!(worth(json!({"board": board, "piece": t}), &["rotate-cw"]), (1600, 6));
}

#[test]
fn a_fall_after_the_turn_ends_a_spin() {
    let board = ["...#.#....", "..........", "...#......", "..........", ".........."];
    let t = json!({"kind": "T", "rotation": 1, "cells": [[4, 2], [4, 3], [4, 4], [5, 3]]});
    let mut game = marathon(json!({"board": board, "piece": t}));
    game.tap("rotate-cw").tap("rotate-ccw");
    assert!(game.sounds().contains(&"spin.tune".to_owned()));
    assert_eq!(game.tap("hard-drop").inspect()["last_lock"], json!({"lines": 0, "spin": "none"}));
}

#[test]
fn back_to_back_adds_half_and_only_an_easy_clear_breaks_it() {
    assert_eq!(worth(with(clearing(4), "back_to_back", true), &[]), (1200, 5));
    assert_eq!(worth(with(slot(&DOUBLE), "back_to_back", true), &["rotate-cw"]), (1800, 5));
    let kept = |rows| marathon(with(clearing(rows), "back_to_back", true)).tap("hard-drop").inspect();
    assert_eq!([0, 1].map(|rows| kept(rows)["back_to_back"].clone()), [true, false]);
}

#[test]
fn combos_add_points_and_rows_until_a_piece_clears_nothing() {
    let worths = [0, 1, 7, 10, 40].map(|combo| worth(with(clearing(1), "combo", combo), &[]));
    assert_eq!(worths, [(150, 0), (200, 1), (500, 4), (650, 5), (2150, 5)]);
    assert_eq!(marathon(with(clearing(0), "combo", 5)).tap("hard-drop").inspect()["combo"], -1);
}

#[test]
fn an_empty_board_adds_points_and_sends_ten() {
    let four = json!({"board": vec![WELL; 4], "piece": bar(9, 0)});
    assert_eq!(worth(four.clone(), &[]), (2800, 10));
    assert_eq!(worth(with(four, "back_to_back", true), &[]), (1200 + 3200, 10));
    assert_eq!(worth(json!({"board": vec!["..########"; 2], "piece": square(0, 0)}), &[]), (1500, 10));
}

#[test]
fn feats_are_called_out() {
    let position = with(with(slot(&DOUBLE), "back_to_back", true), "combo", 1);
    let texts = marathon(position).tap("rotate-cw").tap("hard-drop").texts();
    for words in ["Back-to-back", "T-spin", "Double", "Combo 2", "+1,900"] {
        assert!(texts.contains(&words.to_owned()), "{words} is not in {texts:?}");
    }
}

#[test]
fn an_attack_first_cancels_waiting_garbage() {
    let after = |waiting: Json| {
        let state = start("versus", with(clearing(4), "garbage", waiting)).tap("hard-drop").inspect();
        (state["garbage"].clone(), state["opponent"]["garbage"].clone())
    };
    assert_eq!(after(json!([1, 2])), (json!([]), json!([1])));
    assert_eq!(after(json!([3, 5])), (json!([4]), json!([])));
}

#[test]
fn garbage_rises_ten_rows_at_most_with_one_gap_an_attack() {
    let state = start("versus", json!({"queue": "I", "garbage": [4, 8]})).tap("hard-drop").inspect();
    let rows = board(&state);
    assert_eq!((rows.len(), &state["garbage"]), (11, &json!([2])));
    for attack in [&rows[1..5], &rows[5..]] {
        assert!(attack.iter().all(|row| *row == attack[0] && row.matches('.').count() == 1), "{rows:?}");
    }
}

fn both_drop(position: Json) -> Game {
    let mut game = start("versus", with(position.clone(), "opponent", position));
    game.queue(Player::TWO, |keys| keys.tap("hard-drop")).tap("hard-drop");
    game
}

#[test]
fn neither_seat_has_an_edge() {
    let state = both_drop(clearing(4)).inspect();
    assert_eq!((&state["garbage"], &state["opponent"]["garbage"]), (&json!([4]), &json!([4])));
    assert_eq!(state["queue"], state["opponent"]["queue"]);
    assert_eq!(both_drop(json!({"board": vec!["....#....."; 20]})).status().outcome, Outcome::Draw);
}
