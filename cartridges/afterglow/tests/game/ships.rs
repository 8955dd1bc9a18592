//! Flying, firing, dashing, bombs and gifts.

use super::*;

#[test]
fn a_ship_flies_as_far_as_its_stick_leans_and_no_faster_on_a_diagonal() {
    let flown = |x, y| {
        let (to_x, to_y) = place(&ship(lean(&mut facing(&[]), "move", x, y).wait(30)));
        (to_x - 300.0).hypot(to_y - 400.0)
    };
    assert!(flown(1.0, 0.0) > 120.0);
    assert!((flown(0.5, 0.0) * 2.0 - flown(1.0, 0.0)).abs() < 0.1);
    assert!((flown(1.0, 1.0) - flown(1.0, 0.0)).abs() < 0.1);
}

#[test]
fn the_walls_hold_a_ship_even_in_a_dash() {
    let mut game = facing(&[]);
    lean(&mut game, "move", -1.0, 1.0).wait(90).tap("dash").wait(10);
    assert_eq!(place(&ship(&game)), (35.0, 685.0));
}

#[test]
fn the_stick_or_the_mouse_fires_and_a_slight_lean_does_not() {
    let score = |game: &mut Game| game.wait(30).status().scores[0];
    let chaser = || facing(&[("chaser", 600)]);
    assert_eq!(score(lean(&mut chaser(), "aim", 1.0, 0.0)), 20);
    assert_eq!(score(lean(&mut chaser(), "aim", 0.2, 0.0)), 0);
    assert_eq!(score(chaser().queue(Player::ONE, |it| it.point(900, 400))), 0);
    assert_eq!(score(chaser().queue(Player::ONE, |it| it.point(900, 400)).press("pointer")), 20);
}

#[test]
fn a_shot_bends_towards_a_foe_that_is_nearly_in_line() {
    for (y, score) in [(0.14, 20), (0.3, 0)] {
        assert_eq!(lean(&mut facing(&[("chaser", 700)]), "aim", 1.0, y).wait(40).status().scores, [score]);
    }
}

#[test]
fn a_dash_cuts_through_a_small_foe_and_must_recharge() {
    let mut game = facing(&[("chaser", 380)]);
    lean(&mut game, "move", 1.0, 0.0).tap("dash").wait(12);
    assert_eq!((game.status().scores[0], &ship(&game)["lives"]), (20, &json!(3)));
    let (before, _) = place(&ship(lean(&mut game, "move", 0.0, 0.0).wait(40)));
    assert_eq!(place(&ship(game.tap("dash").wait(30))).0, before);
    assert!(place(&ship(game.tap("dash").wait(10))).0 > before + 100.0);
}

#[test]
fn a_bomb_clears_what_is_near_and_runs_out() {
    let mut game = facing(&[("chaser", 400), ("warden", 600), ("chaser", 1200)]);
    game.tap("bomb").wait(40);
    assert_eq!((count(&game, "foes", "chaser"), count(&game, "foes", "warden")), (1, 0));
    assert_eq!(game.tap("bomb").sounds(), ["bomb.tune"]);
    assert!(game.tap("bomb").sounds().is_empty());
}

#[test]
fn twelve_sparks_raise_the_multiplier_up_to_ten_and_a_wreck_costs_half_of_them() {
    for (sparks, multiplier) in [(11, 1), (12, 2), (130, 10)] {
        let mut game = facing_with(&vec!["spark"; sparks], &[("chaser", 600)]);
        assert_eq!(lean(&mut game, "aim", 1.0, 0.0).wait(30).status().scores, [20 * multiplier]);
    }
    let mut game = facing_with(&["spark"; 48], &[("chaser", 340)]);
    assert_eq!(ship(game.wait(1))["multiplier"], 5);
    assert_eq!(ship(game.wait(40))["multiplier"], 3);
}

#[test]
fn a_shield_takes_one_hit() {
    let mut game = facing_with(&["shield"], &[("chaser", 360), ("chaser", 800)]);
    assert_eq!(ship(game.wait(1))["shield"], true);
    wait_until(&mut game, 60, |game| ship(game)["shield"] == false);
    assert_eq!(ship(&game)["lives"], 3);
    wait_until(&mut game, 300, |game| ship(game)["lives"] == 2);
}

#[test]
fn each_gun_fires_its_own_way_for_twelve_seconds() {
    for (gun, shots) in [("shield", 3), ("spread", 6), ("rapid", 6), ("lance", 2)] {
        let mut game = facing_with(&[gun], &[]);
        lean(game.wait(1), "aim", 1.0, 0.0).wait(18);
        assert_eq!(game.inspect()["shots"].as_array().unwrap().len(), shots, "{gun}");
    }
    let mut game = facing_with(&["rapid"], &[]);
    assert_eq!(ship(game.wait(720))["gun"], "rapid");
    assert_eq!(ship(game.wait(1))["gun"], "plain");
}

#[test]
fn a_wrecked_ship_returns_with_room_around_it_until_its_lives_are_gone() {
    let mut game = facing(&[("chaser", 330)]);
    wait_until(&mut game, 60, |game| ship(game)["flying"] == false);
    assert_eq!(ship(game.wait(90))["flying"], true);
    assert_eq!((&ship(game.wait(100))["lives"], game.status().outcome), (&json!(2), Outcome::Playing));
    assert_eq!(game.wait(20_000).status().outcome, Outcome::Failed);
}

#[test]
fn ships_on_the_same_spot_drift_apart() {
    let mut game = arranged("survival", json!({ "ships": [{ "at": [300, 400] }, { "at": [300, 400] }] }));
    assert!(place(&game.wait(20).inspect()["ships"][1]).0 - place(&ship(&game)).0 > 25.0);
}
