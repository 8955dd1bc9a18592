//! What a game keeps from one game to the next.

use std::io::ErrorKind::StorageFull;

use multicart_engine::store::progress;
use multicart_media::input::Button::*;

use crate::{devices::*, room::Room};

fn kept(room: &Room, player: &str) -> Option<u64> {
    progress::read(room.home(), "party", player).unwrap().and_then(|json| json.as_u64())
}

/// In a game that has unlocked two levels.
fn at_level_two(settings: &str) -> Room {
    let mut room = Room::on_page(SOLO, "", settings, 1);
    room.taps(&["Return", "Up", "Up"]);
    room
}

#[test]
fn a_kill_loses_none_and_each_player_has_their_own() {
    let mut room = at_level_two(HOUSEHOLD);
    room.kill();
    room.taps(&["Return", "Down", "Return", "Return"]);
    room.expect("level 2");
    room.taps(&["X"]);
    room.wait(TO_RESULTS);
    room.taps(&["Escape", "E", "P", "Return", "Up"]);
    room.expect("level 1");
    assert_eq!([kept(&room, "player1"), kept(&room, "player2")], [Some(2), Some(1)]);
}

#[test]
fn a_write_that_fails_is_made_after_the_game_has_ended_or_been_left_or_the_console_killed() {
    let ways: [(&[&str], bool); 3] =
        [(&["X"], false), (&["Escape", "PageDown", "Return"], false), (&["X"], true)];
    for (keys, is_killed) in ways {
        let mut room = at_level_two("");
        room.disk.fail_writes(room.home().progress(), StorageFull);
        room.tap("Up");
        room.taps(keys);
        room.wait(3000);
        room.expect("Not saved yet: Party progress");
        assert_eq!(kept(&room, "player1"), Some(2));
        room.disk.mend();
        if is_killed {
            room.kill()
        } else {
            room.wait(1100)
        }
        assert_eq!(kept(&room, "player1"), Some(3), "{keys:?}");
        room.expect_no("Not saved yet");
    }
}

#[test]
fn a_preview_a_watched_game_and_a_replay_write_none() {
    let mut room = Room::with(crate::party::manifest(SOLO, ""), "");
    room.wait(1000);
    room.expect("level 1");
    room.tap("Return");
    ["Watch the CPU play", "Hard"].into_iter().for_each(|words| room.click(words));
    room.wait(500);
    room.expect("level 1");
    assert_eq!(kept(&room, "player1"), None);

    let mut room = at_level_two("");
    room.tap("X");
    room.wait(TO_RESULTS);
    progress::reset(&room.system, "party", "player1").unwrap();
    room.click("Watch the replay");
    room.wait(2000);
    room.expect("level 2");
    assert_eq!(kept(&room, "player1"), None);
}

#[test]
fn an_older_waiting_game_says_that_it_cannot_replace_newer_progress() {
    let mut room = at_level_two("");
    room.reopen();
    room.taps(&["Return", "Down", "Return", "Return", "Up", "Up", "X"]);
    room.wait(TO_RESULTS);
    room.taps(&["Escape", "Up"]);
    room.expect("it can add nothing to that");
    room.tap("Return");
    room.expect("this game adds nothing to it");
    room.tap("Return");
    room.wait(1600);
    room.tap("Up");
    room.expect("level 3");
    assert_eq!(kept(&room, "player1"), Some(4));
}

#[test]
fn the_page_resets_it_after_asking() {
    let ways: [fn(&mut Room); 3] = [
        |room| room.taps(&["PageDown", "PageDown", "Up", "Return", "Down", "Return"]),
        |room| room.push(1, &[RightTrigger, RightTrigger, DpadUp, South, DpadDown, South]),
        |room| ["Reset progress", "Reset it"].into_iter().for_each(|words| room.click(words)),
    ];
    for reset in ways {
        let mut room = at_level_two("");
        room.tap("X");
        room.wait(TO_RESULTS);
        room.tap("Escape");
        reset(&mut room);
        assert_eq!(kept(&room, "player1"), None);
        room.expect_no("Reset progress");
    }
}

#[test]
fn a_damaged_file_is_named_and_can_be_reset() {
    let mut room = Room::with(crate::party::manifest(SOLO, ""), "");
    room.write("progress/party/player1.json", "{");
    room.tap("P");
    room.expect("player1.json is damaged");
    room.wait(500);
    room.taps(&["Return", "Return"]);
    ["Reset progress", "Reset it", "Play"].into_iter().for_each(|words| room.click(words));
    room.expect("level 0");
}
