//! The CPU players.

use multicart_sdk::Outcome;

use super::*;

/// Plays until the stock is down to `left` or the game ends, and checks that each turn takes 0.9 to 3 seconds.
fn watch(mut game: Game, levels: &[&str], left: u16) -> Game {
    for (player, level) in Player::BOTH.into_iter().zip(levels) {
        game.seat_bot(player, level).unwrap();
    }
    let stock = |game: &Game| game.game().table.stock.total();
    while stock(&game) > left && !game.status().outcome.is_over() {
        let (before, began) = (stock(&game), game.tick());
        while stock(&game) == before {
            assert!(game.tick() - began < 180 && !game.status().outcome.is_over(), "{}", game.inspect());
            game.wait(1);
        }
        assert!(game.tick() - began >= 54);
    }
    game
}

#[test]
fn classic_alone_tops_out_after_105_moves_with_33_points() {
    let status = watch(start(1, json!({})), &["classic"], 0).status();
    assert_eq!((status.outcome, status.scores[0], status.stats[0].value), (Outcome::Failed, 33, 105));
}

#[test]
fn expert_alone_plays_the_perfect_game_though_made_anew_halfway() {
    let half = watch(start(1, json!({})), &["expert"], 70).resumed().unwrap();
    let game = watch(half, &["expert"], 0);
    assert_eq!((game.status().outcome, game.status().scores[0]), (Outcome::Completed, 168));
    assert!(shows(&game, "A perfect game!"));
}

#[test]
fn expert_beats_classic_from_either_seat() {
    let position = json!({ "boards": [["##..#.####"], ["##..#.####"]] });
    for (seat, levels) in Player::BOTH.into_iter().zip([["expert", "classic"], ["classic", "expert"]]) {
        assert_eq!(watch(start(2, position.clone()), &levels, 0).status().outcome, Outcome::Winner(seat));
    }
}

#[test]
fn expert_inverts_first_when_the_opponent_is_about_to() {
    let game = start(2, json!({ "boards": [vec![WELL; 4], vec![WELL; 4]] }));
    assert_eq!(watch(game, &["expert"], 279).status().scores, [12, 0]);
}

#[test]
fn expert_copes_with_the_largest_stock() {
    let stock = json!({ "I": 999, "J": 999, "L": 999, "O": 999, "S": 999, "T": 999, "Z": 999 });
    assert_eq!(
        watch(start(1, json!({ "stock": stock })), &["expert"], 6992).status().outcome,
        Outcome::Playing
    );
}
