//! How each mode begins and ends.

use multicart_sdk::{Outcome, Player, json};

use crate::{
    Game, SPARE, WELL, bar, board, corner, score, setup, start,
    support::{stat, with_bots},
};

#[test]
fn sprint_ends_at_forty_rows_and_scores_its_time() {
    let mut game = start("sprint", json!({"board": [SPARE, WELL], "piece": bar(9, 12), "lines": 39}));
    game.tap("soft-drop").wait(118).tap("hard-drop");
    assert_eq!((game.status().outcome, score(&game)), (Outcome::Completed, 2000));
    let stats = ["Pieces", "Rows", "Pieces a second", "Keys a piece"].map(|label| stat(&game, label));
    assert_eq!(stats, [1, 40, 50, 200]);
    assert!(game.status().stats.iter().all(|stat| stat.label != "Time"), "the score is the time");
}

#[test]
fn the_clock_starts_after_the_countdown_or_at_the_first_press() {
    assert_eq!(score(start("sprint", json!({})).wait(240)), 1000);
    assert_eq!(score(start("sprint", json!({})).wait(30).tap("left").wait(59)), 1000);
}

#[test]
fn topping_out_of_sprint_is_no_finish() {
    let mut game = start("sprint", json!({}));
    (0..30).for_each(|_| _ = game.tap("hard-drop").wait(20));
    assert_eq!(game.status().outcome, Outcome::Failed);
}

#[test]
fn ultra_ends_after_two_minutes() {
    let mut game = with_bots(setup("ultra"), &["normal"]);
    game.wait(10_000);
    assert_eq!((game.status().outcome, game.tick()), (Outcome::Completed, 7200));
    assert_eq!(stat(&game, "Time"), 120_000);
}

#[test]
fn dig_starts_with_ten_rows_whose_gaps_never_line_up() {
    for seed in 0..20 {
        let rows = board(&Game::new(setup("dig").with_seed(seed)).unwrap().inspect());
        assert_eq!(rows.len(), 10);
        assert!(rows.iter().all(|row| row.matches('.').count() == 1));
        assert!(rows.windows(2).all(|pair| pair[0] != pair[1]));
    }
}

#[test]
fn dig_counts_only_the_rows_of_its_pile() {
    let outcome = |board| start("dig", json!({"board": board, "piece": bar(9, 4)})).tap("hard-drop").status();
    assert_eq!(outcome(["IIIIIIIII.", ".#########"]).outcome, Outcome::Playing);
    assert_eq!(outcome(["IIII......", WELL]).outcome, Outcome::Completed);
}

#[test]
fn zen_neither_speeds_up_nor_ends() {
    let mut game = start("zen", json!({"board": [SPARE, WELL], "piece": bar(9, 0), "lines": 9}));
    assert_eq!(game.tap("hard-drop").inspect()["level"], 1);
    (0..100).for_each(|_| _ = game.tap("hard-drop").wait(3));
    assert_eq!(game.status().outcome, Outcome::Playing);
}

#[test]
fn in_versus_the_one_who_tops_out_loses() {
    for loser in Player::BOTH {
        let mut game = start("versus", json!({}));
        (0..30).for_each(|_| _ = game.queue(loser, |keys| keys.tap("hard-drop")).wait(4));
        assert_eq!(game.status().outcome, Outcome::Winner(loser.other()));
    }
}

#[test]
fn each_player_has_their_own_handling() {
    let setup = setup("versus").with_option_of(Player::TWO, "das", 0).with_option_of(Player::TWO, "arr", 0);
    let mut game = Game::new(setup.with_position(json!({"queue": "O", "opponent": {"queue": "O"}}))).unwrap();
    game.queue(Player::TWO, |keys| keys.press("left")).press("left").wait(1);
    assert_eq!((corner(&game).0, &game.inspect()["opponent"]["piece"]["cells"][0]), (3, &json!([0, 19])));
}
