//! The options and figures that a player trains with.

use multicart_sdk::{Json, Outcome, Player, Setup, json};

use crate::{
    Game, SPARE, WELL, bar, corner, score, setup, square, start,
    support::{stat, with_bots},
};

fn with_queue(setup: Setup, queue: &str) -> Game {
    Game::new(setup.with_position(json!({"queue": queue}))).unwrap()
}

/// The text that is drawn after a label.
fn shown(game: &Game, label: &str) -> String {
    game.texts().into_iter().skip_while(|text| text != label).nth(1).unwrap()
}

/// The faults of one piece. A key in capitals is held until the piece is at the wall.
fn faults(position: Json, keys: &[&str]) -> String {
    let mut game = start("zen", position);
    for key in keys {
        let action = key.to_lowercase();
        game.press(&action).wait(if action == *key { 1 } else { 70 }).release(&action).wait(4);
    }
    shown(game.tap("hard-drop"), "Finesse faults")
}

#[test]
fn a_fault_is_a_press_beyond_the_fewest() {
    let cases: [(&str, &[&str], &str); 11] = [
        ("T", &[], "0"),
        ("T", &["LEFT"], "0"),
        ("T", &["left", "left", "left"], "2"),
        ("T", &["left", "right"], "2"),
        ("T", &["rotate-cw", "rotate-cw", "rotate-cw"], "2"),
        ("T", &["rotate-cw", "rotate-cw"], "0"),
        ("T", &["rotate-180"], "0"),
        ("O", &["rotate-cw"], "1"),
        ("O", &["RIGHT", "left"], "0"),
        ("S", &["rotate-ccw", "right"], "1"),
        ("TO", &["left", "right", "hold"], "0"),
    ];
    for (queue, keys, expected) in cases {
        assert_eq!(faults(json!({"queue": queue}), keys), expected, "{queue}: {keys:?}");
    }
}

#[test]
fn a_piece_tucked_under_the_stack_is_not_judged() {
    let keys = ["left"; 4];
    let on = |board| faults(json!({"board": board, "piece": square(4, 2)}), &keys);
    assert_eq!(on(json!([".........."])), "3");
    assert_eq!(
        on(json!(["#.........", "..........", "..........", "..........", "..........", ".........."])),
        "0"
    );
}

#[test]
fn clears_are_counted_by_kind_with_their_attack() {
    let board = [SPARE, WELL, WELL, WELL, WELL];
    let mut game = start("sprint", json!({"board": board, "piece": bar(9, 12), "lines": 36}));
    game.tap("soft-drop").wait(598).tap("hard-drop");
    let stats = ["Attack a minute", "Tetrises", "Singles", "T-spins"].map(|label| stat(&game, label));
    assert_eq!(stats, [2400, 1, 0, 0]);
    assert_eq!((shown(&game, "Attack/min"), shown(&game, "Tetrises")), ("24.0".into(), "1".into()));
    assert!(game.status().stats.len() <= 12);
}

#[test]
fn live_pieces_a_second_uses_the_exact_time() {
    let mut game = with_queue(setup("sprint"), "OOOO");
    game.tap("hard-drop").wait(9).tap("hard-drop").wait(9).tap("hard-drop").wait(54);
    assert_eq!((score(&game), shown(&game, "Pieces/s")), (1250, "2.40".into()));
}

#[test]
fn a_sprint_can_be_of_twenty_or_a_hundred_rows() {
    for (rows, lines, outcome) in
        [("20", 19, Outcome::Completed), ("100", 39, Outcome::Playing), ("100", 99, Outcome::Completed)]
    {
        let position = json!({"board": [SPARE, WELL], "piece": bar(9, 12), "lines": lines});
        let mut game = Game::new(setup("sprint").with_option("rows", rows).with_position(position)).unwrap();
        assert_eq!(game.tap("hard-drop").status().outcome, outcome);
    }
}

#[test]
fn with_constant_gravity_the_level_stays() {
    let level = |constant: bool| {
        let position = json!({"board": [SPARE, WELL], "piece": bar(9, 12), "lines": 9});
        let setup = setup("sprint").with_option("constant-gravity", constant).with_position(position);
        Game::new(setup).unwrap().tap("hard-drop").inspect()["level"].clone()
    };
    assert_eq!([false, true].map(level), [2, 1]);
}

#[test]
fn waiting_for_go_charges_the_repeat_and_moves_nothing() {
    let mut game = with_queue(setup("sprint").with_option("wait-for-go", true).with_option("arr", 0), "OO");
    game.tap("hard-drop").press("left").wait(179);
    assert_eq!((corner(&game), score(&game)), ((4, 19), 0));
    assert_eq!((corner(game.wait(1)).0, score(&game)), (0, 17));
}

#[test]
fn with_a_fair_start_neither_player_moves_before_go() {
    let mut game = with_queue(setup("versus").with_option("fair-start", true), "O");
    let before = game.inspect();
    game.queue(Player::TWO, |keys| keys.tap("hard-drop")).tap("left").wait(178).tap("left");
    assert_eq!(game.inspect(), before);
    assert_eq!(corner(game.tap("left")).0, 3);
}

#[test]
fn a_das_cut_holds_the_repeat_back_after_a_new_piece_or_a_turn() {
    let charged = |cut: i64| {
        let mut game = with_queue(setup("zen").with_option("arr", 0).with_option("das-cut", cut), "TTT");
        game.press("left").wait(30);
        game
    };
    assert_eq!(corner(charged(0).tap("hard-drop")).0, 0);
    let mut game = charged(50);
    game.tap("hard-drop");
    assert_eq!([2, 1].map(|ticks| corner(game.wait(ticks)).0), [3, 0]);
    game.tap("rotate-cw");
    assert_eq!([2, 1].map(|ticks| corner(game.wait(ticks)).0), [1, 0]);
}

#[test]
fn a_held_turn_turns_the_next_piece_only_with_initial_rotate() {
    let rotation = |on: bool, released| {
        let mut game = with_queue(setup("zen").with_option("initial-rotate", on), "OT");
        game.press("rotate-ccw").wait(1);
        if released {
            game.release("rotate-ccw");
        }
        game.tap("hard-drop").inspect()["piece"]["rotation"].clone()
    };
    assert_eq!([rotation(true, false), rotation(true, true), rotation(false, false)], [3, 0, 0]);
}

#[test]
fn a_held_hold_swaps_the_next_piece_only_with_initial_hold() {
    let after = |on: bool| {
        let mut game = with_queue(setup("zen").with_option("initial-hold", on), "IOTS");
        let state = game.press("hold").tap("hard-drop").inspect();
        json!([state["piece"]["kind"], state["hold"], state["can_hold"]])
    };
    assert_eq!([true, false].map(after), [json!(["I", "T", false]), json!(["T", "I", true])]);
}

#[test]
fn initial_hold_and_rotate_act_on_the_first_piece_at_go() {
    let setup = setup("sprint").with_option("wait-for-go", true).with_option("initial-hold", true);
    let mut game = with_queue(setup.with_option("initial-rotate", true), "OT");
    let state = game.press("hold").press("rotate-cw").wait(180).inspect();
    assert_eq!(
        json!([state["piece"]["kind"], state["piece"]["rotation"], state["hold"]]),
        json!(["T", 1, "O"])
    );
}

fn short_sprint(level: &str, progress: Option<&Json>) -> Game {
    let setup = progress.into_iter().fold(setup("sprint").with_option("rows", "20"), Setup::with_progress);
    let mut game = with_bots(setup, &[level]);
    assert_eq!(game.wait(10_000).status().outcome, Outcome::Completed);
    game
}

#[test]
fn the_best_run_is_kept_row_by_row_and_sets_the_pace() {
    let first = short_sprint("normal", None);
    let kept = first.progress().unwrap();
    let times = kept["sprints"]["rows=20 level=1 constant-gravity=false"].as_array().unwrap();
    assert_eq!((times.len(), &times[19]), (20, &json!(score(&first))));

    let slower = short_sprint("easy", Some(&kept));
    let behind = (score(&slower) - score(&first)) / 10;
    assert_eq!(shown(&slower, "Pace"), format!("+{}.{:02}", behind / 100, behind % 100));
    assert!(slower.progress().is_none_or(|progress| progress == kept));

    let faster = short_sprint("hard", Some(&kept));
    assert!(shown(&faster, "Pace").starts_with('−'));
    assert!(faster.progress().is_some_and(|progress| progress != kept));
    assert_eq!(faster.digest(), short_sprint("hard", None).digest());
}

#[test]
fn a_sprint_from_a_position_is_not_kept() {
    let mut game = start("sprint", json!({"board": [SPARE, WELL], "piece": bar(9, 12), "lines": 39}));
    assert_eq!((game.tap("hard-drop").status().outcome, game.progress()), (Outcome::Completed, None));
}
