//! The rules, the controls and the bot, as a player meets them.

use multicart_sdk::{Json, Outcome, Player, Rng, Setup, json, testing::Rig};
use proptest::{prelude::*, test_runner::RngSeed};
use serde::Deserialize;

use crate::{Twenty48, board::Direction};

type Game = Rig<Twenty48>;

fn setup(mode: &str) -> Setup {
    Setup::new(mode, &["up", "down", "left", "right", "undo"]).with_option("size", 4)
}

fn seeded(mode: &str, size: i64, seed: u64) -> Game {
    Rig::new(setup(mode).with_option("size", size).with_seed(seed)).unwrap()
}

fn with_board(mode: &str, board: Json) -> Game {
    Rig::new(setup(mode).with_position(json!({ "board": board }))).unwrap()
}

fn with_top_row(mode: &str, row: [i64; 4]) -> Game {
    with_board(mode, json!([row, [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]))
}

fn rows(game: &Game) -> Vec<Vec<i64>> {
    Vec::<Vec<i64>>::deserialize(&game.inspect()["board"]).unwrap()
}

fn total(game: &Game) -> i64 {
    rows(game).iter().flatten().sum()
}

fn circle(index: usize) -> &'static str {
    ["left", "down", "right", "up"][index % 4]
}

#[test]
fn equal_neighbours_merge_once_and_nearest_the_wall_first() {
    for (row, action, after, points) in [
        ([8, 8, 16, 0], "left", [16, 16, 0, 0], 16),
        ([0, 4, 4, 4], "right", [0, 0, 4, 8], 8),
        ([8, 8, 8, 8], "left", [16, 16, 0, 0], 32),
        ([8, 0, 0, 8], "right", [0, 0, 0, 16], 16),
        ([8, 16, 0, 8], "left", [8, 16, 8, 0], 0),
        ([65536, 65536, 0, 0], "left", [131072, 0, 0, 0], 131072),
    ] {
        let mut game = with_top_row("classic", row);
        game.tap(action);
        for (got, want) in rows(&game)[0].iter().zip(after) {
            assert!(*got == want || (want == 0 && *got <= 4), "{action} on {row:?} gave {:?}", rows(&game));
        }
        assert_eq!(game.status().scores, [points]);
    }
}

#[test]
fn a_move_that_changes_nothing_is_no_move() {
    let mut game = with_top_row("classic", [2, 4, 0, 0]);
    let before = game.digest();
    assert_eq!(game.tap("left").tap("up").sounds(), ["bump.tune"]);
    assert_eq!(game.digest(), before);
}

#[test]
fn a_seed_always_deals_the_same_tiles() {
    let boards = [0, 1, 7].map(|seed| {
        let mut game = seeded("classic", 4, seed);
        (0..20).for_each(|index| _ = game.tap(circle(index)));
        game.inspect()["board"].to_string()
    });
    assert_eq!(
        boards,
        [
            "[[0,4,16,4],[0,0,16,4],[0,0,2,2],[0,0,0,0]]",
            "[[0,4,4,2],[0,0,16,16],[0,0,0,4],[0,0,2,0]]",
            "[[0,2,2,2],[0,8,8,4],[0,2,16,2],[0,0,4,2]]"
        ]
    );
}

#[test]
fn new_tiles_fall_evenly_and_one_in_ten_is_a_four() {
    let (mut fours, mut cells) = (0, [0; 16]);
    for seed in 0..4000 {
        for (cell, tile) in rows(&seeded("classic", 4, seed)).concat().into_iter().enumerate() {
            fours += u32::from(tile == 4);
            cells[cell] += u32::from(tile != 0);
        }
    }
    assert_eq!(cells.iter().sum::<u32>(), 8000);
    assert!((700..900).contains(&fours), "{fours} fours");
    assert!(cells.iter().all(|count| (420..580).contains(count)), "{cells:?}");
}

#[test]
fn the_win_shows_once_and_play_goes_on() {
    let mut game = with_top_row("classic", [1024, 1024, 0, 0]);
    assert!(game.tap("left").sounds().contains(&"win.tune".into()));
    assert_eq!((&game.inspect()["won"], game.status().outcome), (&json!(true), Outcome::Playing));
    let banner = "You made 2048!".to_owned();
    assert!(game.wait(30).texts().contains(&banner));
    assert!(!game.wait(300).texts().contains(&banner));
    game.game_mut().table.board = with_top_row("classic", [1024, 1024, 0, 0]).game().table.board;
    assert!(!game.tap("left").wait(30).texts().contains(&banner));
}

#[test]
fn the_game_is_over_when_no_move_is_left_whether_won_or_not() {
    for (pair, outcome) in [(512, Outcome::Failed), (1024, Outcome::Completed)] {
        let mut game = with_board("classic", json!([[pair, pair, 8], [16, 32, 64], [8, 16, 32]]));
        assert_eq!(game.status().outcome, Outcome::Playing);
        assert!(game.press("left").tap("down").sounds().contains(&"game-over.tune".into()));
        assert_eq!(game.status().outcome, outcome);
        assert_eq!(game.status().stats[0].value, pair * 2);
    }
    assert!(with_board("classic", json!([[2, 4, 2], [4, 2, 4], [2, 4, 2]])).status().outcome.is_over());
}

#[test]
fn moves_at_one_a_tick_give_the_same_board_as_at_one_a_second() {
    let (mut quick, mut slow) = (seeded("classic", 5, 3), seeded("classic", 5, 3));
    for index in 0..200 {
        quick.tap(circle(index));
        slow.tap(circle(index)).wait(59);
    }
    assert_eq!(quick.inspect()["moves"], 200);
    assert_eq!(quick.digest(), slow.digest());
}

#[test]
fn classic_has_no_undo() {
    let mut game = seeded("classic", 4, 1);
    let after = game.tap("left").tap("down").inspect();
    assert_eq!(game.tap("undo").inspect(), after);
}

#[test]
fn undo_walks_all_the_way_back_and_restores_the_generator() {
    let mut game = seeded("relaxed", 8, 5);
    let mut past = Vec::new();
    for index in 0..1100 {
        past.push(game.digest());
        game.tap(circle(index));
    }
    past.dedup();
    assert!(past.len() > 1030 && game.inspect()["moves"] == past.len());
    let mut game = game.resumed().unwrap();
    for digest in past.iter().rev() {
        assert_eq!(game.tap("undo").digest(), *digest);
    }
    assert_eq!(game.tap("undo").digest(), past[0]);
}

#[test]
fn a_long_history_takes_little_room() {
    let mut game = seeded("relaxed", 8, 5);
    (0..20_000).for_each(|index| _ = game.tap(circle(index)));
    assert!(game.inspect()["moves"].as_u64().unwrap() > 19_000);
    // Even as JSON, which is twice as long as a snapshot.
    assert!(json!(game.game()).to_string().len() < 25_000);
}

#[test]
fn a_drag_slides_once_and_a_click_does_not() {
    for (x, y, action) in [(-90, 9, "left"), (90, -9, "right"), (9, -90, "up"), (-9, 90, "down")] {
        let (mut dragged, mut keyed) = (seeded("classic", 4, 2), seeded("classic", 4, 2));
        dragged.queue(Player::ONE, |mouse| mouse.point(640, 360)).tap("pointer").press("pointer").wait(1);
        for reach in [0, 1, 2, 3] {
            dragged.queue(Player::ONE, |mouse| mouse.point(645 + x * reach, 360 + y * reach)).wait(1);
        }
        assert_eq!(dragged.inspect(), keyed.tap(action).inspect());
        assert_eq!(keyed.inspect()["moves"], 1);
    }
}

#[test]
fn the_undo_button_can_be_clicked() {
    let mut game = with_top_row("relaxed", [2, 2, 0, 0]);
    game.tap("left").queue(Player::ONE, |mouse| mouse.point(1100, 650)).tap("pointer");
    assert_eq!((&rows(&game)[0], game.status().scores), (&vec![2, 2, 0, 0], vec![0]));
}

#[test]
fn a_bad_position_is_refused_with_its_reason() {
    let board = |tile: i64| json!({ "board": [[tile, 0, 0], [0, 0, 0], [0, 0, 0]] });
    for (position, reason) in [
        (board(3), "3 is not a tile"),
        (board(1), "1 is not a tile"),
        (board(i64::MIN), "is not a tile"),
        (board(1 << 62), "is not a tile"),
        (json!({ "board": [] }), "3 to 8 rows, not 0"),
        (json!({ "board": [[2, 0, 0], [0, 0], [0, 0, 0]] }), "row 2 of 3 has 2 cells"),
        (json!({ "scores": [1, 2] }), "one score"),
        (json!({ "bored": [] }), "unknown field `bored`"),
    ] {
        let error = Game::new(setup("classic").with_position(position)).err().unwrap().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn the_largest_position_plays_on() {
    let position = json!({ "board": vec![[1_i64 << 40; 8]; 8], "scores": [i64::MAX], "moves": u32::MAX });
    let mut game = Game::new(setup("classic").with_position(position)).unwrap();
    game.seat_bot(Player::ONE, "expert").unwrap();
    assert!(game.wait(200).texts().iter().any(|text| text.starts_with("2^4")));
    assert_eq!(game.status().scores, [i64::MAX]);
}

/// Lets the bot play until it has made this many moves.
fn watch(mut game: Game, moves: u32) -> Game {
    game.seat_bot(Player::ONE, "expert").unwrap();
    while game.game().table.moves < moves {
        assert!(!game.status().outcome.is_over() && game.tick() < moves * 60, "{}", game.inspect());
        game.wait(1);
    }
    game
}

#[test]
fn the_bot_plays_on_every_size() {
    for size in 3..=8 {
        let game = watch(seeded("classic", size, 1), 80);
        assert!(game.game().table.board.highest() >= 6, "{}", game.inspect());
    }
}

#[test]
fn the_bot_merges_tiles_too_large_for_four_bits() {
    let game = watch(with_top_row("classic", [32768, 32768, 0, 0]), 1);
    assert_eq!(game.status().scores, [65536]);
}

#[test]
fn the_bot_cannot_see_the_next_tile() {
    let mut game = watch(seeded("classic", 4, 9), 100);
    for seed in 0..10 {
        let moves = game.game().table.moves + 1;
        let mut reseeded = game.resumed().unwrap();
        reseeded.game_mut().table.rng = Rng::new(seed);
        game = watch(game, moves);
        let chosen = |game: &Game| game.game().show.motion.as_ref().unwrap().direction;
        assert_eq!(chosen(&watch(reseeded, moves)), chosen(&game));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64, rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_move_adds_one_small_tile_and_scores_what_it_merged(
        size in 3..=8_i64, seed: u64, moves in prop::collection::vec(0..4_usize, 1..150),
    ) {
        // Each tile has scored for every merge that went into it, counting from twos.
        let worth = |game: &Game| -> i64 {
            rows(game).concat().iter().filter(|&&tile| tile > 0).map(|tile| tile * i64::from(tile.ilog2() - 1)).sum()
        };
        let mut game = seeded("classic", size, seed);
        for index in moves {
            let (before, sum, made, score) = (rows(&game), total(&game), worth(&game), game.status().scores[0]);
            game.tap(Direction::ALL[index].action());
            let added = total(&game) - sum;
            let expected = if rows(&game) == before { added == 0 } else { added == 2 || added == 4 };
            prop_assert!(expected, "{:?} gained {}", before, added);
            prop_assert_eq!(game.status().scores[0] - score, worth(&game) - made - if added == 4 { 4 } else { 0 });
        }
    }

    #[test]
    fn a_resumed_game_plays_on_as_if_never_stopped(
        size in 3..=8_i64, seed: u64, actions in prop::collection::vec(0..5_usize, 2..80),
    ) {
        let (mut straight, mut resumed) = (seeded("relaxed", size, seed), seeded("relaxed", size, seed));
        for index in actions {
            let action = if index == 4 { "undo" } else { circle(index) };
            resumed = resumed.tap(action).resumed().unwrap();
            prop_assert_eq!(straight.tap(action).digest(), resumed.digest());
            prop_assert_eq!(straight.texts(), resumed.texts());
        }
    }
}
