//! What holds whatever the players press.

use std::path::Path;

use multicart_sdk::{Player, Setup, json};
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use crate::{Game, WELL, blocks, board, score, setup, support::ACTIONS};

/// A player, an action, how long it is held, and the wait after it.
type Stroke = (usize, &'static str, u32, u32);

fn strokes() -> impl Strategy<Value = Vec<Stroke>> {
    prop::collection::vec((0..2_usize, select(&ACTIONS[..]), 0..16_u32, 0..6_u32), 0..120)
}

/// Half of them start on rows that are easy to clear.
fn setups(modes: &'static [&'static str]) -> impl Strategy<Value = Setup> {
    let handling = (0..200_i64, 0..50_i64, 1..=1200_i64, any::<bool>());
    (select(modes), any::<u64>(), 1..=20_i64, handling, any::<bool>()).prop_map(
        |(mode, seed, level, (das, arr, soft_drop, assisted), filled)| {
            let setup = setup(mode).with_seed(seed).with_option("level", level).with_option("das", das);
            let setup = setup.with_option("arr", arr).with_option("soft-drop", soft_drop);
            let assists = ["initial-rotate", "initial-hold", "wait-for-go", "fair-start"];
            let setup = assists.into_iter().fold(setup, |setup, id| setup.with_option(id, assisted));
            let setup = setup.with_option("das-cut", if assisted { 50 } else { 0 });
            let rows = ["###....###", "###....###", "####..####", WELL];
            if filled { setup.with_position(json!({"board": rows})) } else { setup }
        },
    )
}

const MODES: [&str; 6] = ["marathon", "sprint", "ultra", "dig", "zen", "versus"];

fn hold_down(game: &mut Game, (seat, action, ticks, _): Stroke) {
    game.queue(Player::BOTH[seat], |keys| keys.press(action)).wait(ticks.max(1));
}

fn let_go(game: &mut Game, (seat, action, _, ticks): Stroke) {
    game.queue(Player::BOTH[seat], |keys| keys.release(action)).wait(ticks);
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_snapshot_and_restore_change_nothing(setup in setups(&MODES), strokes in strokes()) {
        let (mut straight, mut resumed) = (Game::new(setup.clone()).unwrap(), Game::new(setup).unwrap());
        for stroke in strokes {
            hold_down(&mut straight, stroke);
            hold_down(&mut resumed, stroke);
            resumed = resumed.resumed().unwrap();
            prop_assert_eq!(straight.digest(), resumed.digest());
            prop_assert_eq!((straight.status(), straight.texts()), (resumed.status(), resumed.texts()));
            let_go(&mut straight, stroke);
            let_go(&mut resumed, stroke);
        }
    }

    #[test]
    fn what_inspect_shows_is_a_position_that_shows_the_same(setup in setups(&MODES), strokes in strokes()) {
        let mut game = Game::new(setup.clone()).unwrap();
        for stroke in strokes {
            hold_down(&mut game, stroke);
            let state = game.inspect();
            prop_assert_eq!(Game::new(setup.clone().with_position(&state)).unwrap().inspect(), state);
            let_go(&mut game, stroke);
        }
    }

    #[test]
    fn blocks_are_conserved_and_points_never_fall(setup in setups(&["marathon"]), strokes in strokes()) {
        let mut game = Game::new(setup).unwrap();
        let plain = |game: &Game| board(&game.inspect()).concat().matches('#').count();
        let at_first = plain(&game);
        for stroke in strokes {
            let before = score(&game);
            hold_down(&mut game, stroke);
            let cleared = game.inspect()["lines"].as_u64().unwrap() as usize * 10;
            prop_assert_eq!((blocks(&game) + plain(&game) + cleared - at_first) % 4, 0);
            prop_assert!(board(&game.inspect()).iter().all(|row| row.contains('.')));
            prop_assert!(score(&game) >= before);
            let_go(&mut game, stroke);
        }
    }

    #[test]
    fn every_sound_is_a_file_of_the_cartridge(setup in setups(&MODES), strokes in strokes()) {
        let mut game = Game::new(setup).unwrap();
        let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
        for stroke in strokes {
            hold_down(&mut game, stroke);
            for name in game.sounds().iter().map(String::as_str).chain(game.status().music.as_deref()) {
                prop_assert!(assets.join(name).is_file(), "{} is missing", name);
            }
            let_go(&mut game, stroke);
        }
    }
}
