//! `multicart history`, the files behind it, and the daily challenge's seed and table.

use std::fs;

use jiff::civil::date;
use multicart_engine::play::{Choices, Plan, Session, daily};
use multicart_shell::history::{History, delete_rows, score_file};
use serde_json::{Value, json};

use crate::support::{Console, chance::tap, checkout};

/// A scores a point, and B ends the game.
pub const TALLY: &str = "
function update(input)
  if input.pressed('a') then console.set_score(console.score() + 1) end
  if input.pressed('b') then console.set_stat('Presses', console.score() + 1) console.finish() end
end
function draw(canvas) canvas.text('tally ' .. console.score(), 64, 64, 32, '#ffffff') end";

fn with_tally() -> Console {
    let console = Console::new();
    console.write("home/cartridges/tally.lua", TALLY);
    console
}

fn begin(console: &Console, choices: &Choices) -> Session {
    let bundle = console.bundle("tally");
    let plan = Plan::new(bundle.manifest(), choices, console.system().fresh_seed()).unwrap();
    Session::start(&console.system(), bundle, plan).unwrap()
}

fn finish(console: &Console, mut session: Session, points: usize) {
    (0..points).for_each(|_| tap(&mut session, "a", 1));
    tap(&mut session, "b", 1);
    console.finish(&mut session);
}

fn history(console: &Console, game: &str) -> Vec<Value> {
    serde_json::from_str(&console.call(&format!("history {game} --json"), "").success()).unwrap()
}

fn column(games: &[Value], key: &str) -> Value {
    games.iter().map(|game| game[key].clone()).collect()
}

#[test]
fn every_finished_game_is_printed_the_latest_first_ranked_or_not() {
    let console = with_tally();
    assert_eq!(console.call("history", "").success(), "No finished games yet.\n");
    finish(&console, begin(&console, &Choices::default()), 3);
    finish(&console, begin(&console, &Choices { seed: Some(1), ..Choices::default() }), 7);
    let mut abandoned = begin(&console, &Choices::default());
    tap(&mut abandoned, "a", 1);
    console.outbox().file(abandoned.abandon(), abandoned.bundle().manifest(), &[]);
    finish(&console, begin(&console, &Choices::default()), 2);

    let games = history(&console, "");
    assert_eq!(column(&games, "scores"), json!([[2], [7], [3]]));
    assert_eq!(column(&games, "ranked"), json!([true, false, true]));
    let today = console.system().now().date().to_string();
    let keys = ["game", "mode", "date", "players", "stats"].map(|key| games[1][key].clone());
    assert_eq!(json!(keys), json!(["tally", "play", today, ["Kim"], {"Presses": 8}]));
    let proof =
        console.call(&format!("replay {} --verify", games[1]["replay"].as_str().unwrap()), "").states();
    assert_eq!(proof[0]["scores"], json!([7]));

    let text = console.call("history tally", "").success();
    let ends: Vec<_> = text.lines().map(|line| line.split_once("play  ").unwrap().1).collect();
    assert_eq!(ends, ["Kim 2", "Kim 7  unranked", "Kim 3  best"]);
    assert_eq!(history(&console, "2048"), Vec::<Value>::new());
    console.call("history nonesuch", "").fails(2, "no game called");

    console.call("remove tally", "").success();
    assert_eq!(history(&console, "tally"), games);
    console.call("scores clear tally --yes", "").success();
    assert_eq!(column(&history(&console, ""), "scores"), json!([[7]]));
}

#[test]
fn a_name_that_is_put_right_is_right_in_an_unranked_game_too() {
    let console = with_tally();
    let (mut session, mut outbox) =
        (begin(&console, &Choices { seed: Some(1), ..Choices::default() }), console.outbox());
    tap(&mut session, "b", 1);
    let receipt = outbox.file(session.close(), session.bundle().manifest(), &["Kim".into()]);
    outbox.rename(&receipt, session.bundle().manifest(), &["Bob".into()]);
    assert_eq!(column(&history(&console, ""), "players"), json!([["Bob"]]));
}

#[test]
fn the_scores_and_the_replays_of_1_0_are_in_it_and_stay_as_they_are() {
    let (console, old) =
        (Console::new(), |name: &str| fs::read(checkout("tests/formats/1").join(name)).unwrap());
    let scores = "name;score;mode;options;date;replay;seat;multicart format 1\n\
                  Kim;910;marathon;level=1;2026-01-02;pruned.replay;1;\n\
                  Åse!;59633;sprint;;2026-03-04;sprint.replay;1;\n";
    let file = console.write("home/scores/tetris.csv", scores);
    console.write("home/replays/tetris/sprint.replay", old("tetris-sprint.replay"));
    console.write("home/replays/tetris/versus.replay", old("tetris.replay"));
    console.write("home/replays/2048/unfinished.replay", old("2048.replay"));
    let games = history(&console, "");
    assert_eq!(column(&games, "mode"), json!(["versus", "sprint", "marathon"]));
    assert_eq!(column(&games, "scores"), json!([[910, 10091], [59633], [910]]));
    assert_eq!((&games[1]["players"], &games[1]["date"]), (&json!(["Åse!"]), &json!("2026-03-04")));
    assert!(games[1]["stats"]["Pieces"].as_i64() >= Some(100), "{}", games[1]);
    assert_eq!((&games[2]["replay"], &games[2]["stats"]), (&Value::Null, &json!({})));
    assert_eq!((history(&console, ""), fs::read_to_string(file).unwrap()), (games, scores.into()));

    console.write("home/scores/2048.csv", old("scores.csv"));
    let mut all: Vec<_> = history(&console, "2048").iter().map(|game| game["scores"].to_string()).collect();
    all.sort();
    assert_eq!(all, ["[16]", "[2048,4096]", "[62350]"]);
}

#[test]
fn its_file_opens_however_it_was_saved_and_a_bad_line_costs_only_itself() {
    let (console, sample) =
        (Console::new(), fs::read_to_string(checkout("tests/formats/2/history.jsonl")).unwrap());
    let name = "home/history/tetris/2026-12.jsonl";
    console.write(name, &sample);
    let games = history(&console, "tetris");
    assert_eq!(column(&games, "players"), json!([["Åse!", "Hard CPU"], ["Åse!"]]));
    assert_eq!(games[1]["stats"], json!({"Pieces": 104, "Pieces a second": 1.67}));
    console.write(name, format!("\u{feff}{}\r\n{{\"replay\":", sample.replace('\n', "\r\n")));
    assert_eq!(history(&console, "tetris"), games);
    console.call("history", "").fails(0, "2026-12.jsonl, line 5");
    console.write(name, sample.replace("history\":1", "history\":2"));
    console.call("history", "").fails(1, "from a newer Multicart");
}

#[test]
fn deleting_a_row_leaves_the_rest_of_its_file_as_it_was_or_else_is_refused() {
    let console = Console::new();
    let delete = |text: &str, name: &str| {
        let (path, home) = (console.write("home/scores/gone.csv", text), console.home());
        let games = History::read(&console.system(), [("gone", None)].into_iter()).games;
        let game = games.iter().find(|game| game.facts.players == [name]).unwrap();
        let result = delete_rows(&score_file(&home, "gone", None), &game.rows);
        (result.is_ok(), fs::read_to_string(path).unwrap())
    };
    let text = "# ours\nScore,Name,Note\n5,Kim,\"two\nlines\"\nbad,Sam,\n7,Ada,x\n7,Ada,x";
    assert_eq!(delete(text, "Kim"), (true, text.replace("5,Kim,\"two\nlines\"\n", "")));
    assert_eq!(delete(text, "Ada"), (true, text.replacen("7,Ada,x\n", "", 1)));
    // Without Kim's row, the total would read as a score.
    let text = "name;score\nKim;5\nSam;6\nAda;7\nTotal;18\n";
    assert_eq!(delete(text, "Kim"), (false, text.into()));
}

#[test]
fn a_daily_challenge_has_its_dates_seed_on_every_console_and_a_table_of_its_own() {
    let (console, other) = (with_tally(), with_tally());
    let on = |day| Choices { daily: Some(date(2026, 12, day)), ..Choices::default() };
    let seeds =
        [(&console, 25), (&other, 25), (&console, 26)].map(|(it, day)| begin(it, &on(day)).plan().seed);
    assert!(seeds[0] == seeds[1] && seeds[0] != seeds[2]);
    assert_eq!(daily::seed("tetris", "sprint", date(2026, 12, 25)), 713_506_839_679_191);

    for (choices, points) in [(on(25), 4), (on(25), 6), (on(26), 1), (Choices::default(), 2)] {
        finish(&console, begin(&console, &choices), points);
    }
    let table = |flags: &str| {
        let rows: Vec<Value> =
            serde_json::from_str(&console.call(&format!("scores tally --json {flags}"), "").success())
                .unwrap();
        assert!(rows.iter().all(|row| row["verified"] == true), "{rows:?}");
        column(&rows, "score")
    };
    assert_eq!(
        ["", "--daily 2026-12-25", "--daily 2026-12-26"].map(table),
        [json!([2]), json!([6, 4]), json!([1])]
    );
    assert_eq!(
        column(&history(&console, ""), "daily"),
        json!([null, "2026-12-26", "2026-12-25", "2026-12-25"])
    );
}

#[test]
fn a_game_with_another_seed_or_mode_is_no_daily_challenge() {
    let console = with_tally();
    let bundle = console.bundle("tally");
    let plan =
        Plan::new(bundle.manifest(), &Choices { daily: Some(date(2026, 12, 25)), ..Choices::default() }, 0);
    let session = Session::start(&console.system(), bundle, Plan { seed: 7, ..plan.unwrap() }).unwrap();
    finish(&console, session, 9);
    assert_eq!(column(&history(&console, ""), "ranked"), json!([false]));
    console.call("play tetris --mode versus --daily", "").fails(2, "no daily challenge");
    console.call("play tetris --seed 1 --daily", "").fails(2, "cannot be used with");
}
