//! Adding, ranking and clearing, and losing nothing on the way.

use std::{
    thread,
    time::{Duration, Instant},
};

use multicart::system::Threads;
use multicart_shell::tasks::Tasks;

use super::*;
use crate::mutation::mutants;

const HEADER: &str = "name;score;mode;options;date;replay;seat;multicart format 1\n";

#[test]
fn a_new_file_is_semicolon_csv_with_a_header() {
    let console = Console::new();
    console.file.add(&classic(4), &Row { replay: Some("one.replay".into()), ..row("Ada", 12) }).unwrap();
    assert_eq!(console.text(), format!("{HEADER}Ada;12;classic;size=4;2026-03-04;one.replay;1;\n"));
}

#[test]
fn points_rank_highest_first_times_lowest_first_and_ties_by_age() {
    let console = Console::new();
    let ranks = |table: &Table| {
        [("a", 20), ("b", 30), ("c", 20)]
            .map(|(name, score)| console.file.add(table, &row(name, score)).unwrap())
    };
    assert_eq!((ranks(&classic(4)), ranks(&sprint())), ([1, 1, 3], [1, 2, 2]));
    assert_eq!(console.ranking(&classic(4)), ["b 30", "a 20", "c 20"]);
    assert_eq!(console.ranking(&sprint()), ["a 20", "c 20", "b 30"]);
    assert_eq!(console.file.read().unwrap().rank(&sprint(), &row("b", 30)), Some(3));
    assert!(console.ranking(&classic(5)).is_empty());
}

#[test]
fn each_seat_of_a_replay_is_saved_once() {
    let console = Console::new();
    let first = Row { replay: Some("game".into()), ..row("Ada", 5) };
    let second = Row { seat: Player::TWO, ..first.clone() };
    let ranks = [&first, &second, &first, &second].map(|row| console.file.add(&classic(4), row).unwrap());
    assert_eq!((ranks, console.ranking(&classic(4)).len()), ([1, 2, 1, 2], 2));
}

#[test]
fn a_repeated_import_adds_nothing_and_true_duplicates_all_come_in() {
    let console = Console::new();
    let counts = |text: &str| console.import(text, &classic(4)).map(|done| (done.added, done.known)).unwrap();
    assert_eq!(counts("Ada;5\nAda;5\n"), (2, 0));
    assert_eq!(counts("Ada;5\nAda;5\n"), (0, 2));
    assert_eq!(counts("Ada;5\nAda;5\nAda;5\n"), (1, 2));
    assert_eq!(counts(&console.text()), (0, 3));
}

#[test]
fn two_consoles_that_each_add_fifty_scores_leave_a_hundred() {
    let console = Console::new();
    thread::scope(|scope| {
        for name in ["Ada", "Bo"] {
            let file = console.file.clone();
            scope.spawn(move || {
                (0..50).for_each(|score| assert!(file.add(&classic(4), &row(name, score)).is_ok()))
            });
        }
    });
    assert_eq!(console.ranking(&classic(4)).len(), 100);
}

#[test]
fn one_damaged_row_among_ten_is_named_and_its_text_stays() {
    for damaged in ["Eve;lots;classic", "\"Eve;5x;classic", "\0\0\0Eve;5;classic", "Eve"] {
        let good = "Ada;5;classic;size=4;2026-03-04;;1;\n";
        let before = format!("{HEADER}{}{damaged}\n{}", good.repeat(4), good.repeat(5));
        let console = Console::with(&before);
        let sheet = console.file.read().unwrap();
        assert_eq!((sheet.rows(&classic(4)).len(), lines(&sheet.notices)), (9, vec![6]), "{damaged}");
        console.file.add(&classic(4), &row("Bo", 1)).unwrap();
        assert!(console.text().starts_with(&before));
    }
}

#[test]
fn an_empty_zeroed_or_torn_file_takes_new_scores_and_invents_none() {
    for before in [String::new(), "\0".repeat(4096), format!("{HEADER}Ada;15"), "name;sco".into()] {
        let console = Console::with(&before);
        assert!(console.ranking(&classic(4)).is_empty());
        console.file.add(&classic(4), &row("Bo", 1)).unwrap();
        assert_eq!(console.ranking(&classic(4)), ["Bo 1"]);
        assert!(console.text().contains(before.lines().last().unwrap_or_default().trim_matches('\0')));
    }
}

#[test]
fn a_file_that_a_spreadsheet_saved_keeps_its_dialect_and_its_own_columns() {
    let before = "Note,Score,Name,mode,options,date,replay,seat,multicart format 1\n\"wow, ok\",9,Ada,classic,size=4,3/24/2026,,1\n";
    let console = Console::with(before.replace('\n', "\r\n"));
    console.file.add(&classic(4), &row("Bo", 1)).unwrap();
    assert_eq!(console.text(), format!("{before},1,Bo,classic,size=4,2026-03-04,,1,\n"));
}

#[test]
fn a_name_is_text_to_a_spreadsheet_and_reads_back_unchanged() {
    for name in ["-x", "=1+1", "+4", "@a", "a;b", "a,=1", "'=x", "'tis", "007", "1-2", "say \"hi\"", "# a"] {
        let console = Console::new();
        console.file.add(&classic(4), &row(name, 1)).unwrap();
        assert_eq!(console.file.read().unwrap().rows(&classic(4)), [row(name, 1)]);
        let line = console.text().lines().nth(1).unwrap().trim_start_matches('"').to_owned();
        assert!(line.starts_with(|c: char| c == '\'' || c.is_alphabetic()), "{line}");
    }
}

#[test]
fn any_choice_of_a_ranked_option_reads_back() {
    let console = Console::new();
    let table = Table { options: [("map".into(), "50% = a, b; %20".into())].into(), ..sprint() };
    let file = ScoreFile::new(&console.home, ScoredGame { id: "maps".into(), modes: vec![table.clone()] });
    file.add(&table, &row("Ada", 1)).unwrap();
    assert_eq!(file.read().unwrap().best(&table), Some(1));
}

#[test]
fn a_file_from_a_newer_console_is_left_untouched() {
    let before = "who;what;multicart format 2\nAda;5\n";
    let console = Console::with(before);
    assert!(console.file.add(&classic(4), &row("Bo", 1)).unwrap_err().message.contains("newer"));
    assert!(console.file.read().is_err() && console.file.clear().is_err());
    assert_eq!(console.text(), before);
}

#[test]
fn where_nothing_can_be_written_a_notice_says_so() {
    let console = Console::new();
    fs::write(console.home.scores(), "in the way").unwrap();
    assert!(console.file.add(&classic(4), &row("Bo", 1)).unwrap_err().message.contains("not saved"));
    assert_eq!(console.file.read(), Ok(Sheet::default()));
}

#[test]
fn a_file_over_the_limit_is_refused_by_name() {
    let console = Console::with("");
    fs::File::create(console.file.path())
        .unwrap()
        .set_len(multicart_engine::limits::SCORE_FILE as u64 + 1)
        .unwrap();
    assert!(console.file.add(&classic(4), &row("Bo", 1)).unwrap_err().message.contains("64 MiB"));
}

#[test]
fn clearing_deletes_the_scores_and_their_replays_and_nothing_else() {
    let console = Console::with(format!("{HEADER}Ada;5;classic;;;mine;1;\nEve;1;classic;;;../outside;1;\n"));
    let replays = console.home.replays().join("demo");
    fs::create_dir_all(&replays).unwrap();
    let files = ["mine", "practice", "../outside"].map(|name| replays.join(name));
    files.iter().for_each(|file| fs::write(file, "").unwrap());
    assert_eq!(ScoreFile::clear_all(&console.home), (2, vec![]));
    assert_eq!(files.map(|file| file.exists()), [false, true, true]);
    assert!(ScoreFile::ids(&console.home).is_empty());
}

#[test]
fn top_tens_follow_the_file_and_tell_of_a_fault_once() {
    let console = Console::with("Ada;5\nbroken\n");
    let mut top = TopTens::new(&console.home, &Tasks::new(Threads));
    assert_eq!(top.get(game()).best(&classic(4)), Some(5));
    assert!(!top.refresh());
    console.file.add(&classic(4), &row("Bo", 6)).unwrap();
    assert!(top.refresh());
    top.take_notices();
    console.file.add(&classic(4), &row("Bo", 7)).unwrap();
    assert_eq!(top.get(game()).best(&classic(4)), Some(7));
    assert_eq!(top.take_notices(), []);
}

#[test]
fn a_large_file_is_read_without_holding_up_the_caller() {
    let console = Console::with((0..20_000).map(|score| format!("Ada;{score}\n")).collect::<String>());
    let mut top = TopTens::new(&console.home, &Tasks::new(Threads));
    assert_eq!(top.get(game()).best(&classic(4)), None);
    let start = Instant::now();
    while !top.refresh() {
        assert!(top.is_loading() && start.elapsed() < Duration::from_secs(120));
        thread::sleep(Duration::from_millis(5));
    }
    let scores: Vec<_> = top.get(game()).rows(&classic(4)).iter().map(|row| row.score).collect();
    assert_eq!(scores, (19_990..20_000).rev().collect::<Vec<_>>());
}

const SAMPLE: &[u8] = include_bytes!("../../../formats/1/scores.csv");

#[test]
fn a_file_of_format_1_opens() {
    let console = Console::with(SAMPLE);
    assert_eq!(console.ranking(&classic(4)), ["-per- 4096", "Åse! 2048"]);
    assert_eq!(console.ranking(&classic(5)), ["a;b 16"]);
    assert_eq!(console.ranking(&sprint()), ["Åse! 62350"]);
    let sheet = console.file.read().unwrap();
    let (date, replay) = ("2026-12-25".parse().ok(), Some("first.replay".into()));
    assert_eq!(sheet.rows(&classic(4))[0], Row { date, replay, seat: Player::TWO, ..row("-per-", 4096) });
    assert_eq!(sheet.notices, []);
}

#[test]
fn whatever_is_done_to_the_file_a_new_score_is_saved_and_costs_no_old_one() {
    let foreign = "Cup\nName,Time,Date\nAda,\"1,240\",9/18/2022\nBo,1:02.35,9 Aug 22\nCy,1.5E+3,44782\n";
    let headless = "Ada;1 240;9-8-2022\nBo;70;19-8-2022\n\"Cy;5;1-1-2020\n";
    let samples = [SAMPLE, foreign.as_bytes(), headless.as_bytes()];
    for mutant in mutants(&samples, 180) {
        let console = Console::with(&mutant);
        let context = || format!("{:?}\n{}", String::from_utf8_lossy(&mutant), console.text());
        let Ok(before) = console.file.read() else { continue };
        console.file.add(&sprint(), &row("New", 1)).unwrap();
        let after = console.file.read().unwrap_or_else(|notice| panic!("{notice}: {}", context()));
        assert!(after.rank(&sprint(), &row("New", 1)).is_some(), "{}", context());
        for (table, rows) in before.tables() {
            let kept = |old: &Row| {
                after.rows(table).iter().any(|row| (&row.name, row.score) == (&old.name, old.score))
            };
            assert!(rows.iter().all(kept), "{}", context());
        }
        if console.import(&mutant, &sprint()).is_ok() {
            assert_eq!(console.import(&mutant, &sprint()).unwrap().added, 0, "{}", context());
        }
    }
}

#[test]
fn a_stray_quote_hides_no_row_whatever_names_are_added_after_it() {
    for name in ["\" Cy", ";Cy"] {
        let console = Console::with(b"name;score\n\"Ada;3\n");
        for (name, score) in [("Bo", 1), (name, 2)] {
            console.file.add(&sprint(), &row(name, score)).unwrap();
        }
        assert_eq!(console.file.read().unwrap().rows(&sprint())[..2], [row("Bo", 1), row(name, 2)]);
    }
}
