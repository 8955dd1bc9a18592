//! Ships against each other.

use super::*;

/// Player 1 fires at player 2, along a line at this height.
fn shooting(mode: &str, y: u16, scores: [i64; 3]) -> Game {
    let ships = json!([{ "at": [500, y] }, { "at": [780, y] }, { "at": [60, 660] }]);
    let mut game = arranged(mode, json!({ "ships": ships, "scores": scores }));
    lean(&mut game, "aim", 1.0, 0.0);
    game
}

#[test]
fn four_hits_score_a_point_and_the_ship_returns_far_away() {
    let mut game = shooting("versus", 100, [0; 3]);
    for hull in [3, 2, 1] {
        wait_until(&mut game, 30, |game| game.inspect()["ships"][1]["hull"] == hull);
    }
    wait_until(&mut game, 30, |game| game.status().scores == [1, 0, 0]);
    let back = &game.wait(90).inspect()["ships"][1];
    assert_eq!((place(back), &back["hull"], &back["flying"]), ((1160.0, 616.0), &json!(4), &json!(true)));
}

#[test]
fn a_pillar_stops_shots_and_ships() {
    let mut game = shooting("versus", 388, [0; 3]);
    lean(&mut game, "move", 1.0, 0.0).wait(100);
    assert_eq!((place(&ship(&game)).0.round(), &game.inspect()["ships"][1]["hull"]), (569.0, &json!(4)));
}

#[test]
fn friends_cannot_hurt_each_other() {
    assert_eq!(shooting("survival", 100, [0; 3]).tap("bomb").wait(120).inspect()["ships"][1]["lives"], 3);
}

#[test]
fn the_first_to_the_goal_wins_and_fewer_wrecks_break_a_tie() {
    let mut game = shooting("versus", 100, [2, 1, 1]);
    assert_eq!(game.status().music_speed, Some(1.15));
    let status = game.wait(200).status();
    assert_eq!((status.outcome, status.places), (Outcome::Winner(Player::ONE), vec![1, 3, 2]));
}

#[test]
fn after_three_minutes_the_leader_wins() {
    for (scores, outcome) in [([0, 2], Outcome::Winner(Player::TWO)), ([1, 1], Outcome::Draw)] {
        let mut game = arranged("versus", json!({ "ships": [{}, {}], "scores": scores }));
        assert_eq!((game.wait(20_000).tick(), game.status().outcome), (10_800, outcome));
    }
}
