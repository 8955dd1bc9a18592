//! The console for Windows, under Wine, beside the one for Linux. `scripts/windows` builds it and runs these.

use std::{fs, process::Command};

use multicart_sdk::Rng;
use serde_json::Value;

use crate::{
    export::stand_in_player,
    net::Side,
    support::{
        Answer, Console,
        chance::{every_mode, random_script},
        checkout, eventually,
    },
    window::desktop::Desktop,
};

fn exe() -> String {
    std::env::var("MULTICART_EXE").expect("scripts/windows sets this")
}

fn on_windows() -> Console {
    Console::started_by(&["wine", &exe()])
}

/// Plays on the first console, and verifies the replay on the second.
fn carry_replay([from, to]: [&Console; 2], setup: &str, script: &str) {
    let played = from.play(&format!("{setup} --record r"), script);
    fs::copy(from.path("r"), to.path("r")).unwrap();
    assert_eq!(to.call("replay r --verify", "").states(), played, "{setup}");
}

#[test]
#[ignore = "needs Wine"]
fn a_replay_of_every_mode_of_every_bundled_game_verifies_on_the_other_system() {
    let (linux, windows) = (Console::new(), on_windows());
    for (seed, (game, mode)) in every_mode(&linux).into_iter().enumerate() {
        let script = random_script(&linux, &game, &mode, &mut Rng::new(seed as u64), 1000);
        let setup = format!("{game} --mode {mode} --seed {seed}");
        carry_replay([&linux, &windows], &setup, &script);
        carry_replay([&windows, &linux], &setup, &script);
    }
}

#[test]
#[ignore = "needs Wine"]
fn lua_gives_the_results_of_linux() {
    let (linux, windows) = (Console::new(), on_windows());
    let game = checkout("tests/fixtures/portable").display().to_string();
    let played = windows.play(&game, "wait 200");
    assert!(played[0]["over"] == true && played == linux.play(&game, "wait 200"), "{played:?}");
}

#[test]
#[ignore = "needs Wine"]
fn a_minute_of_each_games_bot_verifies_on_windows() {
    let (linux, windows) = (Console::new(), on_windows());
    for game in linux.list().iter().map(|game| game["id"].as_str().unwrap()) {
        if let Some(bot) = linux.bundle(game).manifest().bots.first() {
            carry_replay([&linux, &windows], &format!("{game} --seed 7 --bot 1={bot}"), "wait 3600");
        }
    }
}

#[test]
#[ignore = "needs Wine"]
fn linux_and_windows_play_a_match_with_either_as_the_host() {
    let (linux, windows) = (Console::new(), on_windows());
    for (hosting, joining, game) in [(&linux, &windows, "tetris"), (&windows, &linux, "afterglow")] {
        let bot = linux.bundle(game).manifest().bots[0].clone();
        let (mut host, address) = Side::host(hosting, &format!("{game} --seed 3 --bot 1={bot}"));
        let mut guest = Side::join(joining, &format!("{game} --bot 2={bot}"), address);
        host.say("wait 400;state");
        guest.say("wait 400;state");
        let state = host.state();
        assert_eq!((&state["tick"], &guest.state()), (&400.into(), &state), "{game}");
    }
}

#[test]
#[ignore = "needs Wine"]
fn keys_lead_from_the_shelf_to_a_game_over_with_a_score_that_linux_proves() {
    let desktop = Desktop::for_console(on_windows());
    desktop.console.write("home/settings.toml", "[display]\nrenderer = 'software'\n");
    let window = desktop.open("");
    window.keys(&format!("{} Return Return", "Right ".repeat(desktop.place_of("tetris"))));
    eventually("a score", || {
        window.keys("space");
        desktop.console.path("home/scores/tetris.csv").exists().then_some(())
    });
    window.keys("alt+F4");
    window.wait_for_end().success();
    let linux = Console::new();
    let mut scores = linux.command("scores tetris --json");
    scores.env("MULTICART_HOME", desktop.console.path("home"));
    let rows: Value = serde_json::from_str(&Answer::of(scores, "").success()).unwrap();
    assert!(rows[0]["verified"] == true && rows[0]["score"].as_i64() > Some(100), "{rows}");
}

#[test]
#[ignore = "needs Wine"]
fn the_package_has_its_notices_and_one_program_that_needs_only_windows() {
    let console = Console::new();
    let mut package = Command::new(checkout("scripts/package"));
    package.arg("windows").arg(console.path("out")).env("MULTICART_BINARY", exe());
    package.env("MULTICART_WEB", stand_in_player(&console));
    let file = fs::File::open(Answer::of(package, "").success().trim()).unwrap();
    zip::ZipArchive::new(file).unwrap().extract(console.path("unzipped")).unwrap();
    let folder = fs::read_dir(console.path("unzipped")).unwrap().next().unwrap().unwrap().path();
    let notices = fs::read_to_string(folder.join("LICENSES.txt")).unwrap();
    for words in ["Open Font License", "Sam Lantinga", "windows-sys", "MinGW-w64"] {
        assert!(notices.contains(words), "{words}");
    }

    let program = folder.join("multicart.exe");
    let mut objdump = Command::new("x86_64-w64-mingw32-objdump");
    objdump.arg("-p").arg(&program);
    let headers = Answer::of(objdump, "").success().to_lowercase();
    let needed: Vec<_> = headers.lines().filter_map(|line| line.trim().strip_prefix("dll name: ")).collect();
    let is_ours = |name: &&str| name.starts_with("lib") || name.starts_with("sdl");
    assert!(needed.contains(&"kernel32.dll") && !needed.iter().any(is_ours), "{needed:?}");
    let unzipped = Console::started_by(&["wine", program.to_str().unwrap()]);
    assert_eq!(unzipped.play("wick", "wait 30"), console.play("wick", "wait 30"));
    unzipped.call("export snake --out site", "").success();
}
