//! The CPU players. How well they play over many seeds is for the benchmark.

use multicart_sdk::{Json, Outcome, json};

use crate::{
    Game, blocks, board, setup,
    support::{LEVELS, with_bots},
};

fn until_first_lock(game: &mut Game) -> Json {
    let before = game.inspect()["board"].clone();
    for _ in 0..600 {
        if game.wait(1).inspect()["board"] != before {
            return game.inspect();
        }
    }
    panic!("the bot placed nothing");
}

#[test]
fn pieces_past_the_previews_do_not_change_a_move() {
    for level in LEVELS {
        for seen in ["SZOJLT", "ZSSZOO", "TIJLOS"] {
            let play = |hidden| {
                let position =
                    json!({"board": ["##...##.#.", "###.#####."], "queue": format!("{seen}{hidden}")});
                let mut game = with_bots(setup("marathon").with_position(position), &[level]);
                (board(&until_first_lock(&mut game)), game.tick())
            };
            assert_eq!(play("IIII"), play("TTTT"), "{level}");
            assert_eq!(play("IIII"), play("SZSZ"), "{level}");
        }
    }
}

#[test]
fn the_seed_and_the_gaps_of_waiting_garbage_do_not_change_a_move() {
    let play = |seed| {
        let position = json!({"board": ["##...##.#."], "queue": "LSZOJT", "garbage": [6]});
        let mut game = with_bots(setup("versus").with_seed(seed).with_position(position), &["expert"]);
        let mut stack = board(&until_first_lock(&mut game));
        let garbage = stack.split_off(stack.len() - 6);
        (stack, garbage)
    };
    let games: Vec<_> = (0..5).map(play).collect();
    assert!(games.iter().any(|(_, garbage)| *garbage != games[0].1), "the seeds hid nothing");
    assert!(games.iter().all(|(stack, _)| *stack == games[0].0));
}

#[test]
fn expert_finishes_races_with_any_handling_and_gravity() {
    for (mode, das, arr, soft_drop, level) in
        [("sprint", 0, 0, 1200, 1), ("sprint", 500, 200, 1, 20), ("dig", 167, 33, 20, 11)]
    {
        let setup = setup(mode).with_option("das", das).with_option("arr", arr).with_option("level", level);
        let mut game = with_bots(setup.with_option("soft-drop", soft_drop), &["expert"]);
        assert_eq!(game.wait(6000).status().outcome, Outcome::Completed, "{mode} at level {level}");
    }
}

#[test]
fn expert_spins_a_t_into_a_slot() {
    let position = json!({"board": ["####......", "###...####", "####.#####"], "queue": "TOSZJL"});
    let mut game = with_bots(setup("marathon").with_position(position), &["expert"]);
    assert!((0..200).any(|_| game.wait(1).inspect()["last_lock"] == json!({"lines": 2, "spin": "full"})));
}

#[test]
fn in_versus_a_bot_waits_for_the_countdown() {
    let mut game = with_bots(setup("versus"), &["expert"]);
    assert_eq!(game.wait(180).inspect(), Game::new(setup("versus")).unwrap().inspect());
    assert!(blocks(game.wait(30)) > 0);
}
