//! The history and the daily challenge, by each device alone.

use std::fs;

use multicart_engine::{play, store::saves};
use multicart_sdk::console::Shape;
use multicart_shell::screens::{Nav, theme::AMBER};

use super::{
    grip::{Grip, click_at},
    looks::look,
    sofa::Sofa,
};
use crate::{history::TALLY, support::checkout};

const SCORES: &str = "name;score;mode;options;date\n\
                      Ada;300;classic;size=4;2025-01-01\n\
                      Kim;900;classic;size=4;2025-01-02\n\
                      Sam;50;classic;size=5;2025-01-03\n\
                      Bo;600;classic;size=4;2025-01-04\n";

/// Plays a game that is starting to its results.
fn play_tally(sofa: &mut Sofa, points: usize) {
    sofa.wait_for("tally 0");
    for key in [vec!["Z"; points], vec!["X"]].concat() {
        sofa.tap(key);
        sofa.run(50);
    }
    sofa.run(4000);
}

/// The scores in the list.
fn listed(sofa: &Sofa) -> Vec<&str> {
    let is_result = |x: f32, y: f32| (560.0..640.0).contains(&x) && (152.0..656.0).contains(&y);
    sofa.texts()
        .filter(|text| is_result(text.at.x, text.at.y) && text.size == 22.0)
        .map(|it| it.text.as_str())
        .collect()
}

#[track_caller]
fn wait_for_list(sofa: &mut Sofa, scores: &[&str]) {
    sofa.wait_until("the list", |sofa| listed(sofa) == scores && !sofa.shows("Keep it"));
}

fn ask_to_delete(grip: Grip, sofa: &mut Sofa, score: &str) {
    grip.point(sofa, score);
    if grip == Grip::Mouse {
        let y = super::grip::place_of(sofa, score).1;
        click_at(sofa, 608.0, y);
    } else {
        grip.press(sofa, Nav::Extra, "");
    }
}

#[test]
fn a_finished_game_is_listed_with_its_figures_and_its_replay_plays() {
    for grip in Grip::ALL {
        let mut sofa = grip.sofa(&[("cartridges/tally.lua", TALLY)]);
        grip.press(&mut sofa, Nav::NextTab, "History");
        sofa.wait_for("No finished games yet");
        look(&mut sofa, "history-empty");
        grip.press(&mut sofa, Nav::Back, "Back");
        sofa.choose("tally");
        sofa.tap("P");
        play_tally(&mut sofa, 3);
        grip.restart(&mut sofa);
        grip.press(&mut sofa, Nav::NextTab, "History");
        wait_for_list(&mut sofa, &["3"]);
        sofa.expect("Presses 4");
        look(&mut sofa, "history-one");
        grip.pick(&mut sofa, "Tally");
        sofa.wait_for("Play on from here");
        sofa.run(2000);
        sofa.expect("tally 3");
    }
}

#[test]
fn a_table_has_a_graph_with_its_best_marked() {
    for grip in Grip::ALL {
        let mut sofa = grip.sofa(&[("scores/2048.csv", SCORES), ("scores/tetris.csv", "Ada;7\n")]);
        grip.press(&mut sofa, Nav::NextTab, "History");
        wait_for_list(&mut sofa, &["600", "50", "900", "300", "7"]);
        ["Every game", "2048", "All results"].iter().for_each(|words| grip.pick(&mut sofa, words));
        sofa.expect("Classic · Board size 5");
        grip.pick(&mut sofa, "Classic");
        assert_eq!(listed(&sofa), ["600", "900", "300"], "{grip:?}");
        sofa.expect("Best 900 300 900 1 Jan 2025 3 results 4 Jan 2025");

        // The dots from left to right, and the heart of the star.
        let dots = sofa.picture.commands.iter().filter_map(|command| match &command.shape {
            Shape::Rect(dot)
                if dot.area.x > 700.0 && dot.area.y > 190.0 && dot.area.width == dot.radius * 2.0 =>
            {
                (dot.outline == 0.0)
                    .then_some((dot.area.y + dot.radius, dot.color == AMBER && dot.radius == 5.0))
            }
            _ => None,
        });
        let [(low, false), (high, false), (middle, false), (star, true)] = Vec::from_iter(dots)[..] else {
            panic!("not three dots and a star")
        };
        assert!(high < low && (middle - (low + high) / 2.0).abs() < 1.0 && (star - high).abs() < 1.0);
        grip.press(&mut sofa, Nav::Start, "Go to the best");
        sofa.expect("2 of 3");
    }
}

#[test]
fn a_score_or_a_table_is_deleted_only_when_the_player_agrees_and_nothing_else_goes() {
    for grip in Grip::ALL {
        let mut sofa = grip.sofa(&[("scores/2048.csv", SCORES)]);
        let file = |sofa: &Sofa| fs::read_to_string(sofa.home.scores().join("2048.csv")).unwrap();
        grip.press(&mut sofa, Nav::NextTab, "History");
        wait_for_list(&mut sofa, &["600", "50", "900", "300"]);
        ask_to_delete(grip, &mut sofa, "900");
        look(&mut sofa, "history-delete");
        grip.pick(&mut sofa, "Delete the whole table…");
        sofa.expect("All 3 of its scores");
        look(&mut sofa, "history-delete-table");
        grip.pick(&mut sofa, "Keep it");
        assert_eq!(file(&sofa), SCORES);

        ask_to_delete(grip, &mut sofa, "900");
        grip.pick(&mut sofa, "Delete this score");
        wait_for_list(&mut sofa, &["600", "50", "300"]);
        assert_eq!(file(&sofa), SCORES.replace("Kim;900;classic;size=4;2025-01-02\n", ""));

        ask_to_delete(grip, &mut sofa, "600");
        ["Delete the whole table…", "Delete the table"].iter().for_each(|words| grip.pick(&mut sofa, words));
        wait_for_list(&mut sofa, &["50"]);
        assert_eq!(file(&sofa), "name;score;mode;options;date\nSam;50;classic;size=5;2025-01-03\n");
    }
}

#[test]
fn a_replay_goes_with_the_last_score_that_names_it_or_with_its_unranked_game() {
    let scores = "name;score;mode;options;date;replay;seat\nAda;33;;;2025-01-01;a.replay;1\nBo;33;;;2025-01-01;a.replay;2\n";
    let mut sofa = Grip::Mouse.sofa(&[
        ("scores/x-tetris.csv", scores),
        ("replays/x-tetris/a.replay", ""),
        ("replays/tetris/b.replay", ""),
    ]);
    let replays = [("x-tetris.replay", "x-tetris/a.replay"), ("tetris.replay", "tetris/b.replay")].map(
        |(old, name)| {
            fs::copy(checkout("tests/formats/1").join(old), sofa.home.replays().join(name)).unwrap();
            sofa.home.replays().join(name)
        },
    );
    sofa.click("History");
    sofa.wait_for("rows sent");
    look(&mut sofa, "history-versus");
    for (answer, done, left) in [
        ("Delete this game", "1 of 1", [true, false]),
        ("Delete Bo’s score", "Its only result", [true, false]),
        ("Delete this score", "No finished games yet", [false, false]),
    ] {
        sofa.click("Delete…");
        sofa.click(answer);
        sofa.wait_until(done, |sofa| sofa.shows(done) && !sofa.shows("Keep it"));
        assert_eq!(replays.each_ref().map(|replay| replay.exists()), left, "{answer}");
    }
}

#[test]
fn the_daily_challenge_is_reached_from_a_games_page_and_keeps_to_its_own_table() {
    let mut seeds = Vec::new();
    for grip in Grip::ALL {
        let mut sofa = grip.sofa(&[("cartridges/tally.lua", TALLY), ("scores/tally.csv", "Ada;50\n")]);
        sofa.choose("tally");
        grip.pick(&mut sofa, "Tally");
        grip.pick(&mut sofa, "Daily challenge");
        sofa.expect("No scores yet");
        grip.pick(&mut sofa, "Play today’s challenge");
        for points in [2, 3] {
            sofa.wait_for("tally 0");
            seeds.push(play::waiting(&sofa.home, "tally").remove(0).plan.unwrap().seed);
            play_tally(&mut sofa, points);
            assert!(
                sofa.shows("Daily") && sofa.shows("A new best!") && !sofa.shows("Ada"),
                "{:?}",
                sofa.words()
            );
            grip.pick(&mut sofa, if points == 2 { "Play again" } else { "Menu" });
        }
        look(&mut sofa, "daily");
        grip.pick(&mut sofa, "Earlier days");
        wait_for_list(&mut sofa, &["3", "2", "50"]);
        assert_eq!(saves::replays_of(&sofa.home, "tally").len(), 2);
    }
    seeds.dedup();
    assert_eq!(seeds.len(), 1);
}

#[test]
fn a_long_history_is_legible_and_draws_no_more_than_a_shorter_one() {
    let shapes = |count: i32| {
        let row = |index: i32| {
            let day = jiff::civil::date(2025, 1, 1) + jiff::Span::new().days(index * 600 / count);
            let time = 95_000 - index * 40_000 / count + (index * 7919) % 9000;
            format!("{};{time};sprint;{day}\n", ["Astrid", "Kim", "Blåbærsyltetøy_kl-18"][index as usize % 3])
        };
        let scores = "name;score;mode;date\n".to_owned() + &(0..count).map(row).collect::<String>();
        let mut sofa = Grip::Pad.sofa(&[("scores/tetris.csv", &scores), ("replays/tetris/new.replay", "")]);
        fs::copy(
            checkout("tests/formats/1/tetris-sprint.replay"),
            sofa.home.replays().join("tetris/new.replay"),
        )
        .unwrap();
        Grip::Pad.point(&mut sofa, "Tetris");
        sofa.tap("Delete");
        look(&mut sofa, "library-more");
        sofa.click("Daily challenge");
        look(&mut sofa, "daily-empty");
        sofa.click("Earlier days");
        sofa.wait_for("Pieces");
        look(&mut sofa, "history-unranked");
        sofa.tap("Down");
        look(&mut sofa, &format!("history-{count}"));
        sofa.picture.commands.len()
    };
    assert!(shapes(3000) <= shapes(200) + 12);
}
