//! Choosing, scoring, inversions, the end, and positions.

use multicart_sdk::Outcome;
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

#[test]
fn the_choice_steps_through_the_stock_and_keeps_its_rotation_and_column() {
    let mut game = start(1, json!({ "stock": { "Z": 0 } }));
    assert_eq!(choice(&game), "I0@3");
    game.tap("rotate");
    let seen = [(); 6].map(|()| choice(game.tap("next-piece")));
    assert_eq!(seen, ["J1@5", "L1@5", "S1@5", "T1@5", "O1@5", "I1@5"]);
    assert_eq!(choice(game.tap("previous-piece").tap("drop")), "O1@5");
}

#[test]
fn a_piece_at_a_wall_is_shifted_inside_whole() {
    assert_eq!(choice(with_bar(1, json!({})).tap("right").tap("rotate")), "I2@6");
    assert_eq!(choice(with_bar(1, json!({})).tap("next-piece")), "J1@8");
    let mut game = start(1, json!({ "piece": { "rotation": 1, "column": 0 } }));
    assert_eq!(choice(game.tap("left").tap("rotate")), "I2@0");
}

#[test]
fn a_choice_that_runs_out_moves_on_for_both_players() {
    let mut game = start(2, json!({ "stock": { "I": 1 } }));
    assert_eq!(choice(game.tap("drop")), "J0@3");
    assert_eq!(choice(tap_as(&mut game, Player::TWO, "drop")), "J0@3");
}

#[test]
fn rows_score_1_3_6_and_12_and_the_last_piece_scores_too() {
    for (rows, points) in [0, 1, 3, 6, 12].into_iter().enumerate() {
        let status =
            with_bar(1, json!({ "boards": [vec![WELL; rows]], "stock": only("I", 1) })).tap("drop").status();
        assert_eq!((status.scores, status.outcome), (vec![points], Outcome::Completed));
    }
}

#[test]
fn rows_apart_go_together() {
    let mut game = with_bar(1, json!({ "boards": [[WELL, "#.........", WELL]] }));
    assert_eq!(game.tap("drop").inspect()["boards"], json!([[".........I", "#........I"]]));
    assert_eq!(game.status().scores, [3]);
}

#[test]
fn a_piece_falls_straight_and_never_slips_under_a_ledge() {
    let mut game = with_bar(1, json!({ "boards": [[".........#", "..........", WELL]] }));
    assert_eq!(game.tap("drop").game().table.sides[0].field.grid().height(), 7);
}

#[test]
fn a_drop_that_does_not_fit_takes_two_presses_with_nothing_between() {
    let mut game = with_bar(1, json!({ "boards": [vec![".........#"; 12]] }));
    assert!(shows(&game, "Does not fit"));
    assert!(shows(game.tap("drop"), "Drop again to give up"));
    assert_eq!(game.tap("right").tap("drop").wait(600).status().outcome, Outcome::Playing);
    assert_eq!(game.tap("drop").status().outcome, Outcome::Failed);
}

#[test]
fn the_fit_is_judged_before_rows_clear() {
    let rows = [vec![WELL; 3], vec![".........#"; 12]].concat();
    assert_eq!(with_bar(1, json!({ "boards": [rows] })).status().outcome, Outcome::Failed);
}

#[test]
fn a_player_with_no_placement_loses_whatever_the_score() {
    let position =
        json!({ "boards": [[], vec!["#.#.#.#.#."; 15]], "stock": only("O", 5), "scores": [0, 50] });
    let mut game = start(2, position);
    assert_eq!(game.status().outcome, Outcome::Playing);
    assert_eq!(game.tap("drop").status().outcome, Outcome::Winner(Player::ONE));
}

#[test]
fn when_the_stock_runs_out_the_higher_score_wins() {
    let [one, two] = Player::BOTH.map(Outcome::Winner);
    for (scores, outcome) in [([5, 4], one), ([4, 5], two), ([4, 4], Outcome::Draw)] {
        let mut game = start(2, json!({ "stock": only("T", 1), "scores": scores }));
        assert_eq!(game.tap("drop").status().outcome, outcome);
    }
}

#[test]
fn three_or_four_rows_invert_as_many_of_the_opponents() {
    let stack = ["S.........", "##........", "###......."];
    for (rows, theirs, after) in [
        (2, &stack[..], &stack[..]),
        (3, &stack, &[".#########", "..########", "...#######"]),
        (4, &stack[2..], &["...#######"]),
        (
            3,
            &["T.........", "#.........", "..........", "##........"],
            &["T.........", ".#########", "..########"],
        ),
        (4, &[], &[]),
    ] {
        let mut game = with_bar(2, json!({ "boards": [vec![WELL; rows], theirs] }));
        assert_eq!(shows(&game, &format!("{rows} rows would invert")), rows > 2);
        assert_eq!(game.tap("drop").inspect()["boards"][1], json!(after));
        assert_eq!(game.status().scores[1], 0);
    }
}

#[test]
fn a_bad_position_is_refused_with_its_reason() {
    for (position, reason) in [
        (json!({ "boards": [["###"]] }), "has 3 cells"),
        (json!({ "boards": [vec![WELL; 16]] }), "16 rows high"),
        (json!({ "boards": [["##########"]] }), "is full"),
        (json!({ "boards": [[], []] }), "too many"),
        (json!({ "turn": 2 }), "player 2's turn"),
        (json!({ "turn": 3 }), "player 3's turn"),
        (json!({ "turn": 5 }), "no player 5"),
        (json!({ "piece": { "kind": "X" } }), "unknown variant `X`"),
        (json!({ "piece": { "rotation": 255 } }), "not 255"),
        (json!({ "piece": { "column": 7 } }), "outside the walls"),
        (json!({ "piece": { "column": i32::MIN } }), "outside the walls"),
        (json!({ "stock": { "I": 1000 } }), "at most 999"),
        (json!({ "scores": [1, 2] }), "one score"),
    ] {
        let error = Game::new(setup(1).with_position(position)).err().unwrap().to_string();
        assert!(error.starts_with("bad position: ") && error.contains(reason), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48, rng_seed: RngSeed::Fixed(168), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn every_cell_taken_from_the_stock_is_on_the_field_or_cleared(
        actions in prop::collection::vec(0..6_usize, 1..400),
    ) {
        let mut game = start(1, json!({ "boards": [vec!["###....###"; 4]] }));
        for action in actions {
            let XTetris { table, show, .. } = game.tap(ACTIONS[action]).game();
            let cells = table.side().field.blocks().count() as i64;
            prop_assert_eq!(cells + 10 * show.sides[0].rows(), 24 + 4 * i64::from(140 - table.stock.total()));
            prop_assert_eq!(table.side().field.grid().full_rows().count(), 0);
        }
    }

    #[test]
    fn a_snapshot_and_a_position_both_hold_the_game(
        actions in prop::collection::vec((0..2_usize, 0..6_usize), 1..150),
    ) {
        let mut game = with_bar(2, json!({ "boards": [vec![WELL; 8], vec![WELL; 3]] }));
        for (player, action) in actions {
            let mut resumed = game.resumed().unwrap();
            for game in [&mut game, &mut resumed] {
                tap_as(game, Player::BOTH[player], ACTIONS[action]).wait(3);
            }
            prop_assert_eq!((game.digest(), game.texts()), (resumed.digest(), resumed.texts()));
            prop_assert_eq!(start(2, game.inspect()).inspect(), game.inspect());
        }
    }
}
