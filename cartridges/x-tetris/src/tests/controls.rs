//! Keys, turns and the mouse.

use super::*;

/// Sends the mouse to every seat, as the console does for two people at one machine.
fn point(game: &mut Game, x: i32, y: i32) -> &mut Game {
    for player in Player::BOTH {
        game.queue(player, |mouse| mouse.point(x, y));
    }
    game.wait(1)
}

fn click(game: &mut Game, x: i32, y: i32) -> &mut Game {
    point(game, x, y).queue(Player::TWO, |mouse| mouse.tap("pointer")).tap("pointer")
}

#[test]
fn events_in_one_tick_all_count_in_their_order() {
    let mut game = start(1, json!({}));
    game.press("left").release("left").press("drop").release("drop").tap("left");
    assert_eq!((choice(&game), &game.inspect()["boards"]), ("I0@1".into(), &json!([["..IIII...."]])));
}

#[test]
fn a_held_direction_repeats_to_the_wall_and_a_held_drop_does_not() {
    let mut game = start(1, json!({}));
    assert_eq!(choice(game.press("right").wait(10)), "I0@4");
    assert_eq!(choice(game.wait(30)), "I0@6");
    assert_eq!(game.press("drop").wait(120).inspect()["stock"]["I"], 19);
}

#[test]
fn input_out_of_turn_is_ignored_and_each_player_keeps_a_choice() {
    let mut game = start(2, json!({}));
    let before = game.digest();
    assert_eq!(tap_as(&mut game, Player::TWO, "drop").digest(), before);
    game.tap("next-piece").press("left").press("drop").tap("rotate").release("left").wait(60);
    assert_eq!(choice(&game), "I0@3");
    assert_eq!(choice(tap_as(&mut game, Player::TWO, "drop").wait(60)), "J0@2");
}

#[test]
fn one_press_for_both_seats_drops_one_piece() {
    let mut game = start(2, json!({}));
    game.queue(Player::TWO, |keys| keys.tap("drop")).tap("drop");
    assert_eq!(game.inspect()["stock"]["I"], 39);
}

#[test]
fn the_mouse_alone_chooses_turns_aims_and_drops() {
    let mut game = start(1, json!({}));
    assert_eq!(choice(click(&mut game, 300, 300)), "L0@3");
    assert_eq!(choice(click(&mut game, 300, 300)), "L1@4");
    assert_eq!(choice(click(&mut game, 560, 100)), "L2@1");
    assert_eq!(click(&mut game, 799, 600).inspect()["boards"], json!([[".......LLL", ".......L.."]]));
}

#[test]
fn a_mouse_at_rest_does_not_fight_the_keys() {
    let mut game = start(1, json!({}));
    assert_eq!(choice(point(&mut game, 485, 400).tap("right").wait(30)), "I0@1");
    assert_eq!(choice(point(&mut game, 487, 410)), "I0@1");
}

#[test]
fn a_double_click_on_a_shared_mouse_drops_for_one_player() {
    let mut game = start(2, json!({}));
    click(click(&mut game, 300, 400), 300, 400);
    assert_eq!((&game.inspect()["stock"]["I"], &game.inspect()["turn"]), (&json!(39), &json!(2)));
    assert_eq!(click(&mut game, 760, 400).inspect()["boards"], json!([[".IIII....."], ["IIII......"]]));
}

#[test]
fn turning_back_undoes_a_turn() {
    let mut game = start(1, json!({}));
    assert_eq!(choice(game.tap("next-piece").tap("rotate-back")), "J3@3");
    assert_eq!(choice(game.tap("rotate")), "J0@3");
}
