//! Games in progress: whatever happens to the console, the file or the cartridge, they come back.

use std::{
    fs,
    path::{Path, PathBuf},
};

use multicart_engine::{
    play::{self, PlayError, Session, journal::format},
    store::saves,
};
use multicart_sdk::{Player, console::Signal};
use multicart_shell::settings::Settings;
use serde_json::{Value, json};

use crate::{
    cartridges::SCRIPT,
    support::{
        Console,
        chance::{start, tap},
    },
};

fn resume(console: &Console, game: &str) -> Result<Session, PlayError> {
    let waiting = play::waiting(&console.home(), game);
    Session::resume(&console.system(), Some(console.bundle(game)), &waiting[0].path, &mut |_| true)
}

fn slide(session: &mut Session, moves: usize, ticks: u32) {
    ["left", "down", "right", "up"].iter().cycle().take(moves).for_each(|way| tap(session, way, ticks));
}

fn scores(console: &Console, game: &str) -> Vec<Value> {
    serde_json::from_str(&console.call(&format!("scores {game} --all --json"), "").success()).unwrap()
}

/// A saved game of 2048 with one bit changed, and its bytes.
fn damaged_in_the_middle(console: &Console) -> (PathBuf, Vec<u8>) {
    let mut session = start(console, "2048", None, 1);
    slide(&mut session, 60, 1);
    let path = session.path().unwrap().to_owned();
    drop(session);
    let mut bytes = fs::read(&path).unwrap();
    *bytes.iter_mut().nth_back(300).unwrap() ^= 1;
    fs::write(&path, &bytes).unwrap();
    (path, bytes)
}

fn hello_to(console: &Console, points: usize, seed: u64) -> Session {
    let mut session = start(console, "hello", None, seed);
    (0..points).for_each(|_| tap(&mut session, "a", 1));
    session
}

#[test]
fn a_game_dropped_without_warning_resumes_at_its_last_input_with_or_without_snapshots() {
    let console = Console::new();
    let mut session = start(&console, "2048", None, 1);
    slide(&mut session, 40, 50);
    tap(&mut session, "left", 1);
    let (path, there) =
        (session.path().unwrap().to_owned(), (session.ticks(), session.machine().hash().unwrap()));
    drop(session);
    assert_eq!(console.listed("2048")["suspended"], json!([path]));

    let snapshots = saves::snapshots_path(&path);
    let mut spoiled = fs::read(&snapshots).unwrap();
    spoiled[50] ^= 1;
    for bytes in [fs::read(&snapshots).unwrap(), spoiled, Vec::new()] {
        fs::write(&snapshots, bytes).unwrap();
        let mut session = resume(&console, "2048").unwrap();
        assert_eq!((session.ticks(), session.machine().hash().unwrap()), there);
    }
}

#[test]
fn what_was_held_at_a_kill_is_released_and_the_release_is_journalled() {
    let console = Console::new();
    let mut session = start(&console, "tetris", None, 1);
    session.push(Player::ONE, Signal::Press(session.plan().action("left").unwrap()));
    session.tick(1).unwrap();
    drop(session);
    let mut session = resume(&console, "tetris").unwrap();
    session.tick(60).unwrap();
    session.suspend().unwrap();
    let verified =
        console.call(&format!("replay {} --verify", session.path().unwrap().display()), "").states();
    assert_eq!(verified, console.play("tetris --seed 1", "press left;wait 1;release left;wait 60"));
}

#[test]
fn a_journal_cut_at_any_byte_opens_as_an_earlier_moment_of_the_same_game() {
    let console = Console::new();
    let mut session = start(&console, "2048", None, 2);
    let mut moments = vec![session.machine().hash().unwrap()];
    for way in ["left", "down", "right", "up"].iter().cycle().take(12) {
        for wait in 0..30 {
            if wait == 0 {
                tap(&mut session, way, 1)
            } else {
                drop(session.tick(1).unwrap())
            }
            moments.push(session.machine().hash().unwrap());
        }
    }
    let (path, header) =
        (session.path().unwrap().to_owned(), format::Encoder::start(&session.journal().header).len());
    drop(session);

    let (whole, mut reached) = (fs::read(&path).unwrap(), 0);
    assert!((0..header).all(|length| format::decode(&whole[..length]).is_err()));
    for length in header..=whole.len() {
        fs::write(&path, &whole[..length]).unwrap();
        let mut session = resume(&console, "2048").unwrap();
        assert!(session.ticks() >= reached);
        reached = session.ticks();
        assert_eq!(session.machine().hash().unwrap(), moments[reached as usize], "cut at {length}");
        // What is played next must follow the sound part, not the torn one.
        tap(&mut session, "left", 1);
        assert_eq!(format::decode(&fs::read(&path).unwrap()).unwrap().journal.ticks(), reached + 1);
    }
    assert_eq!(reached, 331);
}

#[test]
fn damage_in_the_middle_keeps_a_copy_of_the_whole_file() {
    let console = Console::new();
    let (_, bytes) = damaged_in_the_middle(&console);
    let notice = resume(&console, "2048").unwrap().take_notices().remove(0);
    assert_eq!(fs::read(notice.rsplit(' ').next().unwrap()).unwrap(), bytes);
}

#[test]
fn two_consoles_cannot_play_one_saved_game_and_a_new_game_overwrites_none() {
    let console = Console::new();
    let first = start(&console, "2048", None, 1);
    assert!(resume(&console, "2048").err().unwrap().to_string().contains("another console"));
    let second = start(&console, "2048", None, 1);
    assert_ne!(first.path(), second.path());
    assert_eq!(play::waiting(&console.home(), "2048").len(), 2);
}

#[test]
fn a_saved_game_from_a_newer_console_is_left_untouched() {
    let console = Console::new();
    let path = console.write("home/saves/2048/new.journal", "multicart journal 99\nwho knows");
    assert!(resume(&console, "2048").err().unwrap().to_string().contains("newer console"));
    assert!(
        console.outbox().abandon(console.bundle("2048").manifest(), &path, &Settings::default()).is_err()
    );
    assert_eq!(fs::read_to_string(path).unwrap(), "multicart journal 99\nwho knows");
}

#[test]
fn after_a_crash_in_update_the_game_waits_at_its_last_good_input() {
    let console = Console::new();
    console.add_fixture("faulty");
    let mut session = start(&console, "faulty", None, 1);
    tap(&mut session, "b", 1);
    session.push(Player::ONE, Signal::Press(session.plan().action("a").unwrap()));
    assert!(session.tick(1).is_err());
    drop(session);
    assert_eq!(resume(&console, "faulty").unwrap().status().scores, [1]);
}

#[test]
fn a_saved_game_that_crashes_its_cartridge_is_set_aside_whole() {
    let console = Console::new();
    console.write("home/cartridges/g.lua", SCRIPT.replace("canvas.rect", "assert(n < 2) canvas.rect"));
    let mut session = start(&console, "g", None, 1);
    (0..2).for_each(|_| tap(&mut session, "a", 1));
    let bytes = fs::read(session.path().unwrap()).unwrap();
    drop(session);
    assert!(resume(&console, "g").err().unwrap().is_for_good());
    let path = saves::set_aside(&console.home(), &play::waiting(&console.home(), "g")[0].path).unwrap();
    assert_eq!((fs::read(path).unwrap(), play::waiting(&console.home(), "g")), (bytes, Vec::new()));
}

#[test]
fn a_saved_game_takes_a_fix_but_keeps_its_own_build_when_the_rules_change() {
    let console = Console::new();
    let install = |script: String| console.write("home/cartridges/g.lua", script);
    install(SCRIPT.into());
    let mut session = start(&console, "g", None, 1);
    tap(&mut session, "a", 1);
    drop(session);

    install(SCRIPT.replace("9, 9", "8, 8"));
    let fixed = console.bundle("g");
    let mut session = resume(&console, "g").unwrap();
    assert_eq!((session.take_notices(), session.bundle().hash()), (Vec::new(), fixed.hash()));
    drop(session);

    install(SCRIPT.replace("n + 1", "n + 100"));
    console.prune_builds();
    let mut session = resume(&console, "g").unwrap();
    assert!(
        matches!(&session.take_notices()[..], [notice] if notice.contains("goes on in the G that it began in"))
    );
    tap(&mut session, "a", 1);
    assert_eq!((session.bundle().hash(), &session.status().scores[..]), (fixed.hash(), &[2][..]));
    assert_eq!(
        fs::read_dir(console.home().builds()).unwrap().flatten().filter(|it| it.path().is_dir()).count(),
        1
    );
}

fn as_kim() -> Settings {
    toml::from_str("names.player1 = 'Kim'").unwrap()
}

#[test]
fn a_game_that_ended_just_before_a_kill_is_filed_once_at_the_next_start() {
    let console = Console::new();
    console.add_fixture("hello");
    let session = hello_to(&console, 10, 1);
    let (path, home) = (session.path().unwrap().to_owned(), console.home());
    let bytes = fs::read(&path).unwrap();
    drop(session);
    for _ in 0..2 {
        fs::write(&path, &bytes).unwrap();
        console.outbox().file_leftovers(&multicart::catalog::scan(&home), &as_kim());
    }
    let rows = scores(&console, "hello");
    assert_eq!(
        (rows.len(), &rows[0]["name"], &rows[0]["verified"], path.exists()),
        (1, &json!("Kim"), &json!(true), false)
    );
}

#[test]
fn abandoning_a_game_whose_score_could_not_be_written_does_not_lose_the_score() {
    let console = Console::new();
    console.add_fixture("hello");
    let blocked = console.path("home/scores/hello.csv");
    fs::create_dir_all(&blocked).unwrap();
    assert_eq!(console.finish(&mut hello_to(&console, 10, 1)).scores, []);
    let (path, hello) = (play::waiting(&console.home(), "hello").remove(0).path, console.bundle("hello"));
    let abandon = || {
        let mut outbox = console.outbox();
        outbox.abandon(hello.manifest(), &path, &as_kim()).unwrap();
        outbox.unsaved().count()
    };
    assert!(abandon() == 1 && path.exists());
    fs::remove_dir(blocked).unwrap();
    assert_eq!(abandon(), 0);
    assert_eq!((&scores(&console, "hello")[0]["name"], path.exists()), (&json!("Kim"), false));
}

#[test]
fn a_row_is_proven_only_while_it_says_what_its_replay_does() {
    let console = Console::new();
    console.add_fixture("hello");
    console.finish(&mut hello_to(&console, 10, 1));
    let text = fs::read_to_string(console.path("home/scores/hello.csv")).unwrap();
    let row = text.lines().last().unwrap();
    console.write("home/scores/hello.csv", format!("{text}{row}\n{}\n", row.replace(";10;", ";11;")));
    let rows: Vec<_> =
        scores(&console, "hello").iter().map(|row| (row["score"].clone(), row["verified"].clone())).collect();
    assert_eq!(json!(rows), json!([[11, false], [10, true], [10, false]]));
}

#[test]
fn topping_out_of_sprint_puts_no_time_in_the_table() {
    let console = Console::new();
    let mut session = start(&console, "tetris", Some("sprint"), 1);
    (0..30).for_each(|_| tap(&mut session, "hard-drop", 20));
    assert!(session.is_over());
    let finished = console.finish(&mut session);
    assert!(finished.scores.is_empty() && finished.replay.unwrap().exists());
}

#[test]
fn a_rewind_forks_practice_and_the_ranked_game_stays_as_a_replay() {
    let console = Console::new();
    console.add_fixture("hello");
    let mut session = hello_to(&console, 8, 1);
    session.rewind(3).unwrap();
    session.end_rewind().unwrap();
    console.outbox().file(session.take_rewound().pop(), session.bundle().manifest(), &[]);
    tap(&mut session, "a", 1);
    drop(session);
    let kept = console
        .call(&format!("replay {} --verify", saves::replays_of(&console.home(), "hello")[0].display()), "");
    assert_eq!(kept.states()[0]["scores"], json!([8]));

    let mut session = resume(&console, "hello").unwrap();
    assert_eq!((session.plan().ranked, session.status().scores[0]), (false, 6));
    (0..4).for_each(|_| tap(&mut session, "a", 1));
    assert!(session.is_over() && console.finish(&mut session).scores.is_empty());
}

#[test]
fn in_a_game_of_turns_a_held_rewind_skips_the_waiting() {
    let console = Console::new();
    let mut session = start(&console, "2048", None, 1);
    slide(&mut session, 3, 5000);
    let frames = (1..).find(|_| session.rewind_frame(2).is_ok() && session.ticks() == 0).unwrap();
    assert!((6..40).contains(&frames), "{frames}");
}

#[test]
fn the_replays_of_all_finished_games_and_of_the_latest_fifty_abandoned_ones_are_kept() {
    let console = Console::new();
    console.add_fixture("hello");
    let file =
        |(seed, points): (u64, usize)| console.finish(&mut hello_to(&console, points, seed)).replay.unwrap();
    let mut replays: Vec<_> = (0..).zip([10, 10]).map(file).collect();
    // These two are known only by their replays, as the games of 1.0 are.
    fs::remove_dir_all(console.home().history()).unwrap();
    replays.extend((2..).zip([[10].as_slice(), &[1; 52], &[10]].concat()).map(file));
    let gone: Vec<_> = (0..replays.len()).filter(|index| !Path::exists(&replays[*index])).collect();
    assert_eq!(gone, [3, 4]);
}

#[test]
fn when_nothing_can_be_saved_play_goes_on_with_one_notice_and_saving_resumes() {
    let console = Console::new();
    let blocker = console.write("home/saves", "a file is in the way");
    let mut session = start(&console, "2048", None, 1);
    slide(&mut session, 20, 1);
    (0..300).for_each(|_| drop(session.tick(1)));
    assert!(matches!(&session.take_notices()[..], [notice] if notice.contains("not being saved")));
    fs::remove_file(blocker).unwrap();
    session.suspend().unwrap();
    let ticks = session.ticks();
    drop(session);
    assert_eq!(resume(&console, "2048").unwrap().ticks(), ticks);
}

#[test]
#[cfg(unix)]
fn no_build_is_pruned_while_a_folder_of_saved_games_is_out_of_reach() {
    let console = Console::new();
    console.write("home/cartridges/g.lua", SCRIPT);
    let build = console.home().builds().join(start(&console, "g", None, 1).bundle().hash());
    let (saves, away) = (console.path("home/saves/g"), console.path("away"));
    fs::rename(&saves, &away).unwrap();
    std::os::unix::fs::symlink(console.path("unmounted"), &saves).unwrap();
    console.prune_builds();
    assert!(build.exists());
    fs::remove_file(saves).unwrap();
    console.prune_builds();
    assert!(!build.exists());
}

#[test]
fn abandoning_a_game_that_is_damaged_in_the_middle_keeps_a_copy_of_the_whole_file() {
    let console = Console::new();
    let (path, bytes) = damaged_in_the_middle(&console);
    console.outbox().abandon(console.bundle("2048").manifest(), &path, &Settings::default()).unwrap();
    let aside = fs::read_dir(path.with_file_name("set-aside")).unwrap().next().unwrap().unwrap();
    assert_eq!((fs::read(aside.path()).unwrap(), path.exists()), (bytes, false));
}
