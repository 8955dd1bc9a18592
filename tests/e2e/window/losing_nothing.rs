//! Kills, what a worker holds on to, and a player's folder that is of no use.

use std::{
    fs,
    io::{Read, Write},
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use multicart_shell::screens::theme::AMBER;
use rand::{Rng, SeedableRng, rngs::StdRng};

use super::{
    desktop::{A, B, BEACON, BEACON_ACCENT, Desktop, Window},
    xvfb::signal,
};
use crate::support::{Console, PROGRAM, eventually};

#[test]
fn a_console_killed_at_any_moment_keeps_every_input_that_it_has_shown() {
    let (desktop, mut rng, mut kept) = (Desktop::with_beacon(), StdRng::seed_from_u64(3), 0);
    for kill in 1..=20 {
        // The game that the last kill left comes back paused, and the first press resumes it.
        let window = desktop.start("play beacon");
        eventually("play to go on", || {
            window.buttons("south");
            window.beacon().filter(|shown| u64::from(*shown) > kept)
        });
        let end = Instant::now() + Duration::from_micros(rng.random_range(0..150_000));
        while Instant::now() < end {
            window.buttons("south");
            thread::sleep(Duration::from_millis(2));
        }
        // A window goes with its process, so the screen is read with the process halted just before the kill.
        window.freeze();
        let shown = u64::from(window.beacon().unwrap());
        drop(window);

        let saves = desktop.console.listed("beacon")["suspended"].clone();
        assert_eq!(saves.as_array().unwrap().len(), 1, "kill {kill}: {saves}");
        let state =
            desktop.console.call(&format!("replay {} --verify", saves[0].as_str().unwrap()), "").states();
        kept = state[0]["scores"][0].as_u64().unwrap();
        assert!(kept >= shown, "kill {kill}: {shown} presses had shown, and {kept} were kept");
    }
}

/// What Linux says of a process that has not ended.
struct Process {
    id: u32,
    parent: u32,
    /// In hundredths of a second.
    busy: u32,
}

impl Process {
    fn with_id(id: u32) -> Option<Self> {
        let stat = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
        let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
        (fields[0] != "Z").then_some(Self {
            id,
            parent: fields[1].parse().ok()?,
            busy: fields[11].parse().ok()?,
        })
    }

    fn children_of(parent: u32) -> impl Iterator<Item = Self> {
        let ids =
            fs::read_dir("/proc").unwrap().flatten().filter_map(|it| it.file_name().to_str()?.parse().ok());
        ids.filter_map(Self::with_id).filter(move |process| process.parent == parent)
    }
}

/// A failing test must not leave a worker spinning.
struct Spinner(u32);

impl Drop for Spinner {
    fn drop(&mut self) {
        if thread::panicking() {
            signal("KILL", self.0);
        }
    }
}

#[test]
fn not_even_a_worker_in_an_endless_loop_outlives_a_killed_console() {
    let desktop = Desktop::new();
    desktop.console.add_fixture("faulty");
    let window = desktop.start("play faulty --option fault=hang --option call=new");
    let worker =
        eventually("a busy worker", || Process::children_of(window.id()).find(|child| child.busy >= 5));
    let worker = Spinner(worker.id);
    drop(window);
    eventually("the worker to end", || Process::with_id(worker.0).is_none().then_some(()));
}

#[test]
fn a_worker_holds_nothing_open_that_the_console_had() {
    let console = Console::new();
    let inherited = console.write("inherited", "").canonicalize().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"exec "$0" run 2048 7<"$1""#, PROGRAM]).arg(&inherited);
    shell.env("MULTICART_HOME", console.path("home")).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut run = shell.spawn().unwrap();
    writeln!(run.stdin.as_mut().unwrap(), "state").unwrap();
    run.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let holds_it = |process: u32| {
        let mut open = fs::read_dir(format!("/proc/{process}/fd")).unwrap().flatten();
        open.any(|link| fs::read_link(link.path()).is_ok_and(|file| file == inherited))
    };
    let worker = Process::children_of(run.id()).next().unwrap();
    assert_eq!([run.id(), worker.id].map(holds_it), [true, false]);
    assert!(run.wait().unwrap().success());
}

/// Scores a point, ends the game, and waits for the results.
fn play_through(window: &Window) {
    window.wait_for_beacon(0);
    window.keys(A);
    window.wait_for_beacon(1);
    window.keys(B);
    eventually("the results", || (window.beacon().is_none() && window.shows(BEACON_ACCENT)).then_some(()));
}

#[test]
fn a_game_plays_with_a_notice_if_the_players_folder_cannot_be_written() {
    let desktop = Desktop::new();
    // Permissions would not stop root. A file in the folder's place stops anyone.
    let in_the_way = desktop.console.write("home", "not a folder");
    desktop.console.write("beacon.lua", BEACON);
    let window = desktop.open("play beacon.lua");
    window.wait_for("a warning", AMBER);
    play_through(&window);
    window.close();
    assert_eq!(fs::read_to_string(in_the_way).unwrap(), "not a folder");
}

#[test]
fn a_game_plays_and_its_score_is_saved_if_settings_and_scores_are_empty_or_all_nuls() {
    for length in [0, 4096] {
        let desktop = Desktop::with_beacon();
        for file in ["home/settings.toml", "home/scores/beacon.csv"] {
            desktop.console.write(file, vec![0; length]);
        }
        let window = desktop.open("");
        eventually("the beacon on the shelf", || {
            window.keys("Next");
            window.shows(BEACON_ACCENT).then_some(())
        });
        window.keys("Next p");
        play_through(&window);
        window.close();
        let rows = desktop.console.call("scores beacon --json", "").success();
        assert_eq!(serde_json::from_str::<serde_json::Value>(&rows).unwrap()[0]["score"], 1, "{length} NULs");
    }
}
