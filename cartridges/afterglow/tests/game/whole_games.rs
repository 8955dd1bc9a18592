//! Games that the CPU plays from start to end.

use std::path::Path;

use super::*;

fn with_bots(setup: Setup, levels: &[&str]) -> Game {
    let mut game = Rig::new(setup.with_players(levels.len())).unwrap();
    Player::ALL.into_iter().zip(levels).for_each(|(player, level)| game.seat_bot(player, level).unwrap());
    game
}

#[test]
fn each_level_beats_the_one_below() {
    for levels in [["easy", "normal"], ["normal", "hard"]] {
        let outcome =
            |seed| with_bots(setup("versus", 2).with_seed(seed), &levels).wait(20_000).status().outcome;
        assert!(
            (0..5).filter(|&seed| outcome(seed) == Outcome::Winner(Player::TWO)).count() >= 4,
            "{levels:?}"
        );
    }
}

#[test]
fn the_hard_cpu_gets_past_the_first_hive() {
    wait_until(&mut with_bots(setup("survival", 1), &["hard"]), 15_000, |game| {
        game.status().music_speed > Some(1.045)
    });
}

#[test]
fn a_busy_game_draws_names_real_files_and_plays_on_alike_from_any_snapshot() {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    for (mode, wave) in [("survival", 10), ("survival", 999), ("versus", 1)] {
        let setup = setup(mode, 4).with_position(json!({ "wave": wave }));
        let mut game = with_bots(setup, &["easy", "normal", "hard", "hard"]);
        for _ in 0..25 {
            let status = game.wait(60).status();
            assert!(
                game.sounds()
                    .iter()
                    .map(String::as_str)
                    .chain(status.sounds())
                    .all(|it| assets.join(it).exists())
            );
            assert!(game.texts().contains(&"Player 4".to_owned()));
            let [mut once, mut twice] = [(); 2].map(|()| game.resumed().unwrap());
            assert_eq!(once.digest(), game.digest());
            assert_eq!(once.wait(20).digest(), twice.wait(10).resumed().unwrap().wait(10).digest());
        }
    }
}

#[test]
fn the_cpu_gets_past_wardens_that_face_it() {
    let mut game = facing(&[("warden", 700), ("warden", 740)]);
    game.seat_bot(Player::ONE, "hard").unwrap();
    wait_until(&mut game, 900, |game| game.inspect()["wave"] == 2);
}
