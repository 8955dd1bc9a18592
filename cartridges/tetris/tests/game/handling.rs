//! Moving, turning, falling and locking.

use multicart_sdk::{Outcome, json};

use crate::{Game, bar, blocks, board, corner, marathon, score, setup, square};

fn squares() -> Game {
    marathon(json!({"queue": "OOOOOOOOOOOOOO"}))
}

#[test]
fn seeds_keep_their_pieces() {
    let deal = |seed| {
        let mut game = Game::new(setup("zen").with_seed(seed)).unwrap();
        let mut next = || {
            let kind = game.inspect()["piece"]["kind"].as_str().unwrap().to_owned();
            game.tap("hard-drop").wait(3);
            kind
        };
        (0..21).map(|_| next()).collect::<String>()
    };
    assert_eq!(
        [0, 7, u64::MAX].map(deal),
        ["LIOJTZSOZTJISLLOSTIJZ", "ILSZJOTILJSZTOTOZSJIL", "LJIZTSOLZSOJTITZLISOJ"]
    );
}

#[test]
fn pieces_spawn_in_the_middle_and_fall_a_row_if_they_can() {
    let spawn = |queue| corner(&marathon(json!({"queue": queue})));
    assert_eq!(["I", "O", "T"].map(spawn), [(3, 19), (4, 19), (3, 19)]);
    assert_eq!(corner(&marathon(json!({"queue": "T", "board": vec!["....#....."; 20]}))), (3, 20));
}

#[test]
fn every_tap_in_a_tick_counts_in_order() {
    assert_eq!(corner(squares().tap("left")).0, 3);
    assert_eq!(corner(squares().press("left").release("left").tap("left")).0, 2);
    assert_eq!(board(&squares().press("hard-drop").tap("left").inspect())[0], "....OO....");
    assert_eq!(board(&squares().press("left").tap("hard-drop").inspect())[0], "...OO.....");
}

#[test]
fn a_held_direction_repeats_after_ten_ticks_and_then_every_two() {
    let mut game = squares();
    game.press("left");
    assert_eq!([10, 1, 1, 1].map(|ticks| corner(game.wait(ticks)).0), [3, 2, 2, 1]);
}

#[test]
fn a_repeat_rate_of_zero_goes_straight_to_the_wall() {
    let setup = setup("zen").with_option("das", 50).with_option("arr", 0);
    let mut game = Game::new(setup.with_position(json!({"queue": "O"}))).unwrap();
    game.press("right");
    assert_eq!([3, 1].map(|ticks| corner(game.wait(ticks)).0), [5, 8]);
}

#[test]
fn a_tap_against_a_held_direction_steps_once_and_goes_back() {
    let mut game = squares();
    assert_eq!(corner(game.press("right").wait(30).tap("left")).0, 7);
    assert_eq!(corner(game.wait(11)).0, 8);
}

#[test]
fn the_repeat_stays_charged_for_the_next_piece() {
    assert_eq!(corner(squares().press("left").wait(30).tap("hard-drop").wait(7)).0, 0);
}

#[test]
fn gravity_waits_three_seconds_or_for_the_first_lock() {
    let mut game = squares();
    assert_eq!([239, 1, 60].map(|ticks| corner(game.wait(ticks)).1), [19, 18, 17]);
    assert_eq!(corner(squares().tap("hard-drop").wait(59)).1, 18);
}

#[test]
fn gravity_follows_the_level_up_to_twenty() {
    let fallen = |level, ticks: u32| 19 - corner(marathon(json!({"level": level})).wait(180 + ticks)).1;
    assert_eq!([fallen(5, 120), fallen(10, 60), fallen(15, 5)], [5, 15, 11]);
    assert_eq!([fallen(20, 1), fallen(999, 1)], [19, 19]);
}

#[test]
fn soft_drop_scores_a_row_and_hard_drop_two_at_any_level() {
    let mut game = squares();
    game.press("soft-drop").wait(30);
    assert_eq!((corner(&game).1, score(&game)), (8, 11));
    assert_eq!(score(marathon(json!({"level": 9})).tap("soft-drop").tap("hard-drop")), 1 + 2 * 18);
}

#[test]
fn a_resting_piece_locks_after_thirty_ticks() {
    let mut game = marathon(json!({"piece": square(4, 0)}));
    assert_eq!([29, 1].map(|ticks| blocks(game.wait(ticks))), [0, 4]);
}

#[test]
fn the_lock_delay_restarts_fifteen_times_on_a_floor_or_a_ledge() {
    for position in [json!({"piece": square(4, 0)}), json!({"piece": square(4, 1), "board": ["...###...."]})]
    {
        let mut game = marathon(position);
        for action in ["left", "right"].into_iter().cycle().take(15) {
            game.tap(action).wait(19);
        }
        assert_eq!(blocks(game.tap("right").wait(8)), 0);
        assert_eq!(blocks(game.wait(1)), 4);
    }
}

#[test]
fn a_new_lowest_row_renews_the_restarts() {
    let mut game = marathon(json!({"piece": square(0, 1), "board": ["##........"]}));
    for action in ["right", "left"].into_iter().cycle().take(16).chain(["right", "right", "soft-drop"]) {
        game.tap(action);
    }
    assert_eq!(blocks(game.wait(25).tap("right").wait(25)), 0);
}

#[test]
fn a_bounced_or_late_hard_drop_is_ignored() {
    let bounced = |ticks| blocks(squares().tap("hard-drop").wait(ticks).tap("hard-drop"));
    assert_eq!([2, 3].map(bounced), [4, 8]);
    let late =
        |ticks: u32| blocks(marathon(json!({"piece": square(0, 0)})).wait(30 + ticks).tap("hard-drop"));
    assert_eq!([5, 6].map(late), [4, 8]);
    assert_eq!(blocks(squares().press("hard-drop").wait(120)), 4);
}

#[test]
fn hold_works_once_a_piece_and_spawns_afresh() {
    let mut game = marathon(json!({"queue": "TSZ"}));
    let state = game.tap("left").tap("rotate-cw").tap("hold").tap("hold").inspect();
    assert_eq!((&state["piece"]["kind"], &state["hold"]), (&json!("S"), &json!("T")));
    let state = game.tap("hard-drop").tap("hold").inspect();
    assert_eq!(
        state["piece"],
        json!({"kind": "T", "rotation": 0, "cells": [[3, 19], [4, 19], [4, 20], [5, 19]]})
    );
    assert_eq!(state["hold"], "Z");
}

#[test]
fn an_upright_i_kicks_out_of_either_wall() {
    for (x, left) in [(0, 0), (9, 6)] {
        for action in ["rotate-cw", "rotate-ccw"] {
            let mut game = marathon(json!({"piece": bar(x, 5)}));
            assert_eq!(corner(game.tap(action)).0, left);
            assert_ne!(game.inspect()["piece"]["rotation"], 1);
        }
    }
}

#[test]
fn a_half_turn_kicks_one_row_up() {
    let mut game = marathon(json!({"piece": {"kind": "T", "cells": [[3, 0], [4, 0], [5, 0], [4, 1]]}}));
    assert_eq!(game.tap("rotate-180").inspect()["piece"]["cells"], json!([[3, 1], [4, 0], [4, 1], [5, 1]]));
}

#[test]
fn four_turns_after_spawning_change_nothing() {
    for kind in ["I", "J", "L", "O", "S", "T", "Z"] {
        let mut game = marathon(json!({"queue": kind}));
        let before = game.inspect();
        game.tap("rotate-cw").tap("rotate-cw").tap("rotate-cw").tap("rotate-cw");
        assert_eq!((game.inspect(), game.status().outcome), (before, Outcome::Playing));
    }
}

#[test]
fn a_blocked_spawn_or_a_lock_above_the_well_ends_the_game() {
    assert_eq!(marathon(json!({"board": vec!["....#....."; 21]})).status().outcome, Outcome::Failed);
    let locked_on = |rows| {
        let mut game = marathon(json!({"board": vec!["#........."; rows], "piece": square(0, 22)}));
        game.tap("hard-drop").status().outcome
    };
    assert_eq!([19, 20].map(locked_on), [Outcome::Playing, Outcome::Failed]);
}

#[test]
fn presses_in_the_tick_of_game_over_do_not_undo_it() {
    let mut game = marathon(json!({"board": vec!["....#....."; 19], "queue": "OOI"}));
    game.press("hard-drop").release("hard-drop").press("hold").tap("hard-drop");
    assert_eq!((game.status().outcome, blocks(&game)), (Outcome::Failed, 4));
    assert!(game.texts().contains(&"Game over".to_owned()));
    assert!(game.sounds().contains(&"game-over.tune".to_owned()));
}
