//! Full disks, locks that are not let go, and workers that are killed.

use std::io::ErrorKind::StorageFull;

use multicart_engine::{
    play::journal::Journal,
    store::{builds, saves},
    system::Storage,
    worker::Fault,
};

use crate::room::Room;

const UNSAVED: &str = "Not saved yet";

#[test]
fn a_score_outlasts_a_disk_that_fills_in_the_game_and_is_freed_on_the_results() {
    let mut room = Room::playing(2);
    room.disk.fail_writes("/", StorageFull);
    room.count(3);
    room.wait(3000);
    room.expect("Not saved yet: Counter score and replay (no storage space)");
    room.expect("The score is not saved yet");
    assert_eq!(room.scores(), [0; 0]);

    room.disk.mend();
    room.wait(1100);
    room.expect("A new best!");
    room.expect("Watch the replay");
    room.expect_no(UNSAVED);
    assert_eq!((room.journals(), room.scores()), ((0, 1), vec![5]));
}

#[test]
fn each_write_of_a_finished_game_is_made_once_whichever_failed_and_wherever_the_player_has_gone() {
    for (folder, what) in [("scores", "score"), ("replays", "replay"), ("builds", "cartridge copy")] {
        let mut room = Room::new();
        room.disk.fail_writes(room.home().data().join(folder), StorageFull);
        room.tap("P");
        room.count(5);
        room.wait(3000);
        room.tap("Escape");
        room.expect(&format!("Not saved yet: Counter {what} ("));
        room.expect_no("Continue");

        room.disk.mend();
        room.wait(1100);
        room.expect_no(UNSAVED);
        assert_eq!((room.journals(), room.scores()), ((0, 1), vec![5]), "{folder}");
        let replay =
            Journal::read_header(room.home(), &saves::replays_of(room.home(), "counter")[0]).unwrap();
        assert!(builds::kept(room.home(), &replay.build).is_some(), "{folder}");
    }
}

#[test]
fn the_pause_says_that_the_game_is_unsaved_until_it_is_saved() {
    let mut room = Room::playing(1);
    room.disk.fail_writes("/", StorageFull);
    room.count(2);
    room.tap("Escape");
    room.wait(1000);
    room.expect("Not saved yet: Counter game (");

    room.disk.mend();
    room.wait(1100);
    room.expect_no(UNSAVED);
    room.kill();
    room.tap("P");
    room.expect("counted 3");
}

#[test]
fn a_game_that_was_left_before_any_of_it_could_be_written_is_saved_as_the_console_closes() {
    let mut room = Room::new();
    room.disk.fail_writes("/", StorageFull);
    room.tap("P");
    room.count(3);
    room.console.handle(&multicart_media::input::Event::Quit, Default::default());
    assert_eq!(room.console.retry_writes().as_deref(), Some("Counter game (no storage space)"));

    room.disk.mend();
    assert_eq!(room.console.retry_writes(), None);
    room.kill();
    room.tap("P");
    room.expect("counted 3");
}

#[test]
fn a_score_that_no_console_could_write_is_filed_by_the_next() {
    let mut room = Room::playing(4);
    room.disk.fail_writes(room.home().scores(), StorageFull);
    room.count(1);
    room.reopen();
    room.wait(1000);
    room.expect("Not saved yet: Counter score (");
    room.disk.mend();
    room.wait(1100);
    assert_eq!((room.journals(), room.scores()), ((0, 1), vec![5]));
}

#[test]
fn a_failed_rewrite_after_a_rewind_leaves_one_saved_game() {
    let mut room = Room::new();
    room.console.cx.settings.change(|settings| settings.seen.rewind_warning = true);
    room.tap("P");
    room.count(2);
    room.hold("Backspace", 3000);
    room.count(3);
    room.disk.fail_writes("/", StorageFull);
    room.hold("Backspace", 3000);
    room.count(1);
    room.disk.mend();
    room.reopen();
    assert_eq!(room.journals(), (1, 1));
    room.tap("P");
    room.expect("counted 1");
}

#[test]
fn settings_and_screenshots_are_written_once_they_can_be() {
    let mut room = Room::new();
    room.disk.fail_writes("/", StorageFull);
    ["F11", "F12", "F12"].into_iter().for_each(|key| room.tap(key));
    room.wait(1000);
    room.expect("Not saved yet: screenshot and settings (");

    room.disk.mend();
    room.wait(1100);
    room.kill();
    assert!(room.console.cx.settings.get().display.full_screen);
    assert_eq!(room.disk.list(&room.home().captures()).unwrap().len(), 2);
}

#[test]
fn a_lock_that_another_console_keeps_delays_only_the_score() {
    let mut room = Room::playing(4);
    let lock = room.disk.lock(&room.home().scores()).unwrap();
    room.count(1);
    room.wait(3000);
    room.expect("Not saved yet: Counter score (another console is using it)");
    drop(lock);
    room.wait(1100);
    assert_eq!(room.scores(), [5]);
}

#[test]
fn a_worker_that_is_killed_or_stalls_once_during_continue_is_tried_again() {
    for fault in [Fault::Killed, Fault::Hung, Fault::Crashed("it aborted".into())] {
        let mut room = Room::playing(3);
        room.kill();
        room.workers.fail(1, fault);
        room.tap("P");
        room.expect("counted 3");
    }
}

#[test]
fn a_worker_that_is_killed_every_time_does_not_count_against_the_saved_game() {
    let mut room = Room::playing(3);
    room.kill();
    room.workers.fail(9, Fault::Killed);
    room.tap("P");
    room.expect("its process was killed");
    room.expect_no("Set it aside");
    assert_eq!(room.journals(), (1, 0));
}

#[test]
fn a_fault_that_repeats_sets_the_saved_game_aside_only_when_the_player_says_so() {
    let asked = || {
        let mut room = Room::playing(3);
        room.kill();
        room.workers.fail(2, Fault::Hung);
        room.tap("P");
        room.expect("The saved game does not load");
        room.expect("It hung");
        assert_eq!(room.journals(), (1, 0));
        room
    };
    let mut room = asked();
    room.tap("Return");
    room.expect("counted 3");

    let mut room = asked();
    let save = saves::saves_of(room.home(), "counter").remove(0);
    let bytes = room.disk.read(&save, usize::MAX).unwrap();
    ["Down", "Down", "Return"].into_iter().for_each(|key| room.tap(key));
    room.expect("counted 0");
    let aside = room.disk.list(&save.with_file_name("set-aside")).unwrap();
    assert_eq!((room.disk.read(&aside[0], usize::MAX).unwrap(), room.disk.info(&save)), (bytes, None));
}

#[test]
fn a_failed_write_never_lands_on_top_of_a_later_one() {
    let mut room = Room::new();
    let path = room.home().data().join("pads.txt");
    room.disk.fail_writes("/", StorageFull);
    room.console.cx.outbox.write("pad", path.clone(), b"old".into());
    room.disk.mend();
    room.console.cx.outbox.write("pad", path.clone(), b"new".into());
    room.wait(2000);
    assert_eq!(room.disk.read(&path, 9).unwrap(), b"new");
}

/// Leaves a game by the last row of the pause menu.
fn leave(room: &mut Room) {
    ["Escape", "PageDown", "Return"].into_iter().for_each(|key| room.tap(key));
}

#[test]
fn a_game_that_is_saved_continues_though_its_build_is_not_kept_yet() {
    let mut room = Room::new();
    room.disk.fail_writes(room.home().builds(), StorageFull);
    room.tap("P");
    room.count(2);
    leave(&mut room);
    room.wait(1000);
    room.expect("Not saved yet: Counter cartridge copy");
    room.tap("P");
    room.expect("counted 2");
}

#[test]
fn exit_asks_before_it_loses_what_is_unsaved() {
    let mut room = Room::playing(1);
    room.disk.fail_writes("/", StorageFull);
    room.count(1);
    leave(&mut room);
    ["Escape", "Return"].into_iter().for_each(|key| room.tap(key));
    room.expect("Not everything is saved");
    assert!(!room.console.is_closed());
    ["Down", "Return"].into_iter().for_each(|key| room.tap(key));
    assert!(room.console.is_closed());
}
