//! Files that are dropped on the window, or that the console is opened with.

use std::fs;

use multicart::catalog;
use multicart_engine::play;
use multicart_media::input::Event;
use multicart_shell::screens::Console;

use super::{
    looks::look,
    sofa::{PROBE, Sofa},
};

fn drop_file(sofa: &mut Sofa, name: &str) {
    sofa.send(Event::FileDropped(sofa.home.data().join(name)));
}

/// As `multicart FILE` does.
fn launch_with(sofa: &mut Sofa, name: &str) {
    sofa.console = Console::new(multicart::system::context(&sofa.home), None);
    drop_file(sofa, name);
}

/// Whether the game with this id is one that the player installed.
fn is_installed(sofa: &Sofa, id: &str) -> bool {
    catalog::scan(&sofa.home).find(id).is_some_and(|entry| entry.path().is_some())
}

#[test]
fn a_bundled_game_is_replaced_only_when_the_player_agrees_and_its_page_brings_it_back() {
    let scores = "name;score\nAstrid;184200\n";
    let mut sofa = Sofa::with(&[("elsewhere/tetris.lua", PROBE), ("scores/tetris.csv", scores)]);
    drop_file(&mut sofa, "elsewhere/tetris.lua");
    sofa.wait_for("Replace Tetris?");
    sofa.run(200);
    sofa.photograph("drop-replace");
    sofa.tap("Return");
    assert!(!sofa.shows("Replace") && !is_installed(&sofa, "tetris"));

    drop_file(&mut sofa, "elsewhere/tetris.lua");
    sofa.wait_for("Replace Tetris?");
    sofa.click("Replace Tetris");
    sofa.wait_for("Tetris is on the shelf.");
    assert!(is_installed(&sofa, "tetris"));
    sofa.choose("tetris");
    sofa.wait_for("Shows what it is told.");
    sofa.run(5000);
    sofa.taps(&["Return", "PageDown"]);
    look(&mut sofa, "page-replaced");
    sofa.click("Bring back the original");
    look(&mut sofa, "drop-restore");
    sofa.click("Bring it back");
    sofa.wait_for("The original is back");
    assert_eq!(catalog::scan(&sofa.home), catalog::bundled(&sofa.home));
    assert_eq!(fs::read_to_string(sofa.home.scores().join("tetris.csv")).unwrap(), scores);
    sofa.wait_until("original", |sofa| !sofa.shows("Shows what it is told."));
    sofa.taps(&["Return", "PageDown", "PageDown", "PageDown"]);
    sofa.run(200);
    assert!(sofa.shows("Watch the CPU play") && !sofa.shows("Bring back"));
}

#[test]
fn an_installed_game_is_replaced_only_when_the_player_agrees_and_the_same_build_needs_no_question() {
    let newer = format!("{PROBE}\n-- newer");
    let mut sofa =
        Sofa::with(&[("cartridges/probe.lua", PROBE), ("same/probe.lua", PROBE), ("new/probe.lua", &newer)]);
    let installed = |sofa: &Sofa| fs::read_to_string(sofa.home.cartridges().join("probe.lua")).unwrap();
    drop_file(&mut sofa, "same/probe.lua");
    sofa.wait_for("Probe is on the shelf.");
    sofa.run(5000);
    drop_file(&mut sofa, "new/probe.lua");
    sofa.wait_for("Replace Probe?");
    assert!(installed(&sofa) == PROBE && !sofa.shows("original"));
    sofa.click("Replace Probe");
    sofa.wait_for("Probe is on the shelf.");
    assert_eq!(installed(&sofa), newer);
}

#[test]
fn machine_code_is_installed_only_after_a_warning_and_a_module_needs_none() {
    let mut sofa = Sofa::with(&[]);
    fs::create_dir_all(sofa.home.data()).unwrap();
    fs::copy(crate::support::fixture("hello"), sofa.home.data().join("libhello.so")).unwrap();
    drop_file(&mut sofa, "libhello.so");
    sofa.wait_for("It is machine code");
    look(&mut sofa, "drop-machine-code");
    assert!(!is_installed(&sofa, "hello"));
    sofa.click("Install it");
    sofa.wait_for("Hello is on the shelf.");

    fs::write(sofa.home.data().join("tally.wasm"), crate::modules::tally(&[])).unwrap();
    drop_file(&mut sofa, "tally.wasm");
    sofa.wait_for("Tally is on the shelf.");
}

#[test]
fn a_replacement_that_does_not_start_replaces_nothing() {
    let mut sofa = Sofa::with(&[("elsewhere/tetris.lua", "function update(")]);
    drop_file(&mut sofa, "elsewhere/tetris.lua");
    sofa.wait_for("Replace Tetris?");
    sofa.click("Replace Tetris");
    sofa.wait_for("tetris.lua was not installed");
    assert!(!is_installed(&sofa, "tetris"));
}

#[test]
fn a_cartridge_that_the_console_is_opened_with_is_offered_and_can_be_played_or_installed() {
    let mut sofa = Sofa::with(&[("elsewhere/probe.lua", PROBE)]);
    launch_with(&mut sofa, "elsewhere/probe.lua");
    sofa.wait_for("Install Probe?");
    sofa.run(200);
    sofa.photograph("open-offer");
    sofa.click("Play it without installing");
    sofa.wait_for("ticks 0");
    assert!(!is_installed(&sofa, "probe"));

    launch_with(&mut sofa, "elsewhere/probe.lua");
    sofa.wait_for("Install Probe?");
    sofa.tap("Return");
    sofa.wait_for("How to play");
    assert!(is_installed(&sofa, "probe"));

    launch_with(&mut sofa, "elsewhere/probe.lua");
    sofa.wait_for("on the shelf already");
    sofa.tap("Return");
    sofa.wait_for("Paused");
}

#[test]
fn a_file_that_cannot_be_opened_is_the_consoles_failure() {
    let mut sofa = Sofa::with(&[("notes.txt", "")]);
    launch_with(&mut sofa, "notes.txt");
    sofa.wait_for("notes.txt cannot be opened: it is no cartridge");
    assert!(sofa.console.cx.failure.is_some());
}

#[test]
fn a_replay_opens_in_the_viewer_and_a_game_in_play_waits_under_it() {
    let recorder = crate::support::Console::new();
    recorder.play("2048 --record game.replay", "wait 600");
    let mut sofa = Sofa::in_probe("pace = 'turns'");
    fs::copy(recorder.path("game.replay"), sofa.home.data().join("Game.REPLAY")).unwrap();
    sofa.key("Left", true);
    sofa.run(101);
    drop_file(&mut sofa, "Game.REPLAY");
    sofa.wait_for("Play on from here");
    sofa.run(2000);
    sofa.tap("Escape");
    sofa.expect("Paused");
    sofa.tap("Return");
    sofa.run(17);
    sofa.expect("lefts 1 free ticks 8");
    assert_eq!(play::waiting(&sofa.home, "probe").len(), 1);

    launch_with(&mut sofa, "Game.REPLAY");
    sofa.wait_for("Play on from here");
}

#[test]
fn opening_a_file_again_continues_its_game() {
    let mut sofa = Sofa::with(&[("elsewhere/probe.lua", PROBE)]);
    for then in ["ticks 0", "Paused"] {
        launch_with(&mut sofa, "elsewhere/probe.lua");
        sofa.wait_for("Install Probe?");
        sofa.click("Play it without installing");
        sofa.wait_for(then);
    }
    assert_eq!(play::waiting(&sofa.home, "probe").len(), 1);
}

#[test]
fn trying_a_file_that_has_another_games_id_touches_nothing_of_that_games() {
    let script =
        "function update(input) if input.pressed('a') then console.set_score(9) console.finish() end end
                  function draw(canvas) canvas.text('a stranger', 0, 0, 20, '#fff') end";
    let mut sofa = Sofa::with(&[("elsewhere/snake.lua", script)]);
    launch_with(&mut sofa, "elsewhere/snake.lua");
    sofa.wait_for("Replace Snake?");
    sofa.click("Play the file without installing it");
    sofa.wait_for("a stranger");
    sofa.run(100);
    sofa.tap("Space");
    sofa.run(3000);
    sofa.expect("Practice goes in no table");
    assert!(
        [sofa.home.saves(), sofa.home.replays(), sofa.home.scores()].iter().all(|folder| !folder.exists())
    );
}
