//! The breeds and the waves.

use super::*;

#[test]
fn a_pod_bursts_into_three_mites() {
    let mut game = facing(&[("pod", 700)]);
    wait_until(lean(&mut game, "aim", 1.0, 0.0), 90, |game| game.status().scores[0] > 0);
    assert_eq!((count(&game, "foes", "mite"), count(&game, "pickups", "spark")), (3, 2));
}

#[test]
fn a_warden_stops_shots_in_front_but_not_a_lance_or_from_behind() {
    let score = |mut game: Game| lean(game.wait(1), "aim", 1.0, 0.0).wait(40).status().scores[0];
    // A foe starts facing the middle of the arena.
    assert_eq!(score(facing(&[("warden", 750)])), 0);
    assert_eq!(score(facing_with(&["lance"], &[("warden", 750)])), 80);
    assert_eq!(score(facing(&[("warden", 450)])), 80);
}

#[test]
fn a_dart_and_a_gunner_hit_a_ship_that_stands_still_and_miss_one_that_moves_in_time() {
    for (breed, x) in [("dart", 600), ("gunner", 700)] {
        let mut game = facing(&[(breed, x)]);
        wait_until(&mut game, 250, |game| ship(game)["lives"] == 2);
        let mut nimble = facing(&[(breed, x)]);
        lean(nimble.wait(game.tick() - 18), "move", 0.0, 1.0).wait(30);
        assert_eq!(ship(&nimble)["lives"], 3, "{breed}");
    }
}

#[test]
fn no_foe_is_sent_near_a_ship() {
    for seed in 0..60 {
        let mut game: Game =
            Rig::new(setup("survival", 4).with_seed(seed).with_position(json!({ "wave": 9 }))).unwrap();
        let state = game.wait(130).inspect();
        let [foes, ships] =
            ["foes", "ships"].map(|list| Vec::from_iter(state[list].as_array().unwrap().iter().map(place)));
        assert!(!foes.is_empty());
        assert!(
            foes.iter().all(|foe| ships.iter().all(|ship| (foe.0 - ship.0).hypot(foe.1 - ship.1) > 145.0))
        );
    }
}

#[test]
fn a_cleared_wave_brings_back_a_friend_and_a_hive_is_worth_a_life() {
    for (wave, lives) in [(4, [3, 1]), (5, [4, 1])] {
        let mut game =
            arranged("survival", json!({ "wave": wave, "ships": [{}, { "lives": 0 }], "foes": [] }));
        let state = game.wait(40).inspect();
        assert_eq!((&state["wave"], &state["ships"][1]["flying"]), (&json!(wave + 1), &json!(true)));
        assert_eq!([0, 1].map(|ship| state["ships"][ship]["lives"].clone()), lives);
    }
}

#[test]
fn a_hive_has_its_own_music_and_a_drone_that_rises_as_it_weakens() {
    let mut game = arranged("survival", json!({ "wave": 5, "ships": [{ "at": [640, 600] }] }));
    let status = game.status();
    assert!(
        status.music.as_deref() == Some("hive.tune")
            && status.music_speed > Some(1.0)
            && status.loops.is_empty()
    );
    assert_eq!(game.wait(190).status().loops["hive"].pitch, 1.0);
    lean(&mut game, "aim", 0.0, -1.0).wait(60);
    assert!(game.resumed().unwrap().status().loops["hive"].pitch > 1.0);
}

#[test]
fn a_position_that_cannot_be_is_refused() {
    for (position, words) in [
        (json!({ "wave": 0 }), "wave must be from 1"),
        (json!({ "ships": [{}, {}] }), "more ships or scores than players"),
        (json!({ "ships": [{ "at": [0, 0] }] }), "outside the arena"),
        (json!({ "ships": [{ "lives": 200 }] }), "at most 5 lives"),
        (json!({ "scores": [i64::MAX] }), "a score must be"),
        (json!({ "foes": [{ "kind": "dragon", "at": [99, 99] }] }), "dragon"),
    ] {
        let error = Game::new(setup("survival", 1).with_position(position)).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
}
