//! A real disk and real workers going wrong under the screens. The shell's own tests have the rest, in memory.

use std::{fs, thread, time::Duration};

use multicart_engine::{limits::GAME_TICKS, store::saves};

use super::sofa::Sofa;
use crate::support::{
    Console,
    chance::{start, tap},
};

const ONE_PRESS: &str = "
function update(input) if input.pressed('a') then console.set_score(7) console.finish() end end
function draw(canvas) canvas.text('ready', 64, 64, 32, '#ffffff') end";

#[test]
fn the_window_does_not_wait_for_a_console_that_is_stopped_with_the_scores_locked() {
    let mut sofa = Sofa::with(&[("cartridges/once.lua", ONE_PRESS)]);
    sofa.choose("once");
    sofa.tap("P");
    sofa.wait_for("ready");
    let lock = sofa.home.storage().lock(&sofa.home.scores()).unwrap();
    // A console that waited would get the lock in the end, and have no unsaved score to show.
    let release = thread::spawn(move || {
        thread::park_timeout(Duration::from_secs(8));
        drop(lock);
    });
    sofa.tap("Space");
    sofa.run(3000);
    sofa.expect("Not saved yet: Once score (another console is using it)");
    sofa.photograph("results-unsaved");
    release.thread().unpark();
    release.join().unwrap();
    sofa.run(1500);
    sofa.expect("A new best!");
}

#[test]
fn a_damaged_saved_game_stays_until_the_player_sets_it_aside() {
    let mut sofa = Sofa::with(&[("saves/2048/old.journal", "multicart journal 1\nnonsense")]);
    sofa.choose("2048");
    sofa.tap("P");
    sofa.wait_for("The saved game does not load");
    sofa.run(300);
    sofa.photograph("set-aside");
    assert_eq!(saves::saves_of(&sofa.home, "2048").len(), 1);
    sofa.click("Set it aside, and start anew");
    sofa.wait_for("set aside as");
    let aside = sofa.home.saves().join("2048/set-aside/old-1.journal");
    assert_eq!(fs::read_to_string(aside).unwrap(), "multicart journal 1\nnonsense");
}

#[test]
fn files_that_a_kill_left_half_written_are_cleared_at_the_next_start() {
    let mut sofa = Sofa::with(&[("scores/.new-x1y2z3", "half")]);
    let stray = sofa.home.scores().join(".new-x1y2z3");
    sofa.wait_until("clearing", |_| !stray.exists());
}

#[test]
fn a_game_that_reaches_24_hours_ends_and_its_score_counts() {
    let console = Console::new();
    let mut session = start(&console, "2048", None, 1);
    ["left", "down", "right", "up"].repeat(5).iter().for_each(|way| tap(&mut session, way, 9));
    session.tick(GAME_TICKS).unwrap();
    assert!(session.is_over() && session.ticks() == GAME_TICKS && session.status().scores[0] > 0);
    assert_eq!(console.finish(&mut session).scores[0].row.score, session.status().scores[0]);
    assert!(console.call("scores 2048 --json", "").success().contains(r#""verified": true"#));
}
