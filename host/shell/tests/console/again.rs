//! Starting again, the pause menu, rewinding from the end, matches, and what the results say.

use multicart_engine::store::saves;
use multicart_media::input::{Button::*, Event};

use crate::{devices::*, party, room::Room};

const COUNTDOWN: u64 = 1600;

fn playing(mode: &str, more: &str, points: usize) -> Room {
    let mut room = Room::on_page(mode, more, "", 1);
    room.tap("Return");
    room.count(points);
    room
}

fn finish(room: &mut Room) {
    room.tap("X");
    room.wait(TO_RESULTS);
}

/// A duel between Ann on pad 1 and Bob on pad 2.
fn duel(settings: &str) -> Room {
    let mut room = Room::on_page(DUEL, "pace = 'turns'", &format!("{HOUSEHOLD}{settings}"), 2);
    room.push(1, &[South]);
    room.push(2, &[South, Start]);
    room
}

#[test]
fn one_press_starts_again_from_play_the_pause_and_the_results() {
    let presses: [fn(&mut Room); 2] = [|room| room.tap("F4"), |room| room.chord(1, &[Start, Select])];
    let places: [fn(&mut Room); 4] = [|_| {}, |room| room.tap("Escape"), |room| room.tap("X"), finish];
    for (press, go_to) in presses.into_iter().flat_map(|press| places.map(|place| (press, place))) {
        let mut room = playing(SOLO, "", 2);
        go_to(&mut room);
        press(&mut room);
        room.tap("Z");
        room.expect("Player 1 has 1");
        assert_eq!(saves::saves_of(room.home(), "party").len(), 1);
    }
}

#[test]
fn a_long_game_is_given_up_only_by_a_second_press() {
    let mut room = playing(SOLO, "pace = 'turns'", 2);
    room.wait(61_000);
    room.taps(&["F4", "Return", "Return"]);
    room.expect("Player 1 has 2");
    room.chord(1, &[Start, Select]);
    room.expect("Start again?");
    room.chord(1, &[Start, Select]);
    room.expect("Player 1 has 0");
}

#[test]
fn the_key_and_the_chord_are_rebound_and_a_game_keeps_a_key_that_it_uses() {
    let mut room = Room::with(party::manifest(SOLO, ""), "");
    room.plug_in([1]);
    ["Options", "Controls", "Start again, on the keyboard"].into_iter().for_each(|words| room.click(words));
    room.tap("Return");
    room.expect("The console uses that key");
    room.tap("R");
    room.push(1, &[DpadDown, South]);
    room.chord(1, &[LeftTrigger, RightTrigger]);
    room.reopen();
    room.plug_in([1]);
    room.taps(&["P", "Z", "F4"]);
    room.push(1, &[LeftTrigger]);
    room.expect("has 1");
    room.taps(&["R", "Z", "Z"]);
    room.expect("has 2");
    room.chord(1, &[RightTrigger, LeftTrigger]);
    room.expect("has 0");

    room.console.cx.settings.change(|settings| settings.again.key = "Z".into());
    room.taps(&["Z", "Z"]);
    room.expect("has 2");
}

#[test]
fn the_pause_changes_the_volume_at_once_and_the_handling_from_the_next_game() {
    let mut room = playing(SOLO, "pace = 'turns'", 1);
    room.tap("Escape");
    room.click("Volume and handling");
    room.push(1, &[DpadLeft, DpadDown, DpadDown]);
    room.expect("A change counts from the next");
    room.taps(&["Right", "P"]);
    room.expect("has 1; Player 1 at 1");
    room.tap("F4");
    room.expect("has 0; Player 1 at 2");
    room.kill();
    assert_eq!(room.console.cx.settings.get().sound.music_volume, 55);
}

#[test]
fn a_game_that_is_ended_from_the_pause_keeps_a_proven_score() {
    let ways: [fn(&mut Room); 3] = [
        |room| room.taps(&["Escape", "Down", "Down", "Return"]),
        |room| room.push(1, &[Start, DpadDown, DpadDown, South]),
        |room| {
            room.expect_no("Pause");
            room.send(Event::PointerMoved { x: 600.0, y: 300.0 });
            ["Pause", "End and keep my score"].into_iter().for_each(|words| room.click(words));
        },
    ];
    for end in ways {
        let mut room = playing(SOLO, "", 3);
        end(&mut room);
        room.expect("A new best!");
        room.expect("Proven by its replay");
        assert_eq!(room.rows(), ["Player 1 3 in seat 1"]);
        assert!(saves::saves_of(room.home(), "party").is_empty());
    }
    let mut room = playing("id = 'race', rank = 'time'", "", 3);
    room.tap("Escape");
    room.expect_no("keep my score");
}

#[test]
fn a_game_that_was_ended_so_just_before_a_kill_is_filed_by_the_next_console() {
    let mut room = playing(SOLO, "", 3);
    room.disk.fail_writes(room.home().scores(), std::io::ErrorKind::StorageFull);
    room.taps(&["Escape", "Down", "Down", "Return"]);
    room.disk.mend();
    room.kill();
    assert_eq!(room.rows(), ["Player 1 3 in seat 1"]);
    room.expect_no("Continue");
}

#[test]
fn the_last_move_is_undone_from_the_results_as_practice() {
    let ways: [fn(&mut Room); 3] =
        [|room| room.tap("Delete"), |room| room.push(1, &[West]), |room| room.click("Undo, as practice")];
    for undo in ways {
        let mut room = playing(SOLO, "pace = 'turns'", 2);
        finish(&mut room);
        undo(&mut room);
        room.count(1);
        room.expect("has 3");
        finish(&mut room);
        room.expect("Practice goes in no table");
        assert_eq!(room.rows(), ["Player 1 2 in seat 1"]);
    }
}

#[test]
fn a_held_rewind_works_from_the_last_look_and_the_results_and_a_brush_does_nothing() {
    for wait in [100, TO_RESULTS] {
        let mut room = playing(SOLO, "", 2);
        room.tap("X");
        room.wait(wait);
        room.hold("Backspace", 1000);
        room.count(1);
        room.expect("has 1");
        assert_eq!(room.rows(), ["Player 1 2 in seat 1"]);
    }
    let mut room = playing(SOLO, "", 2);
    finish(&mut room);
    room.tap("Backspace");
    room.wait(1000);
    room.expect("A new best!");
}

#[test]
fn a_real_time_game_goes_back_three_seconds_and_counts_down() {
    let mut room = playing(SOLO, "", 1);
    room.wait(4000);
    room.count(1);
    finish(&mut room);
    room.taps(&["Delete", "Z"]);
    room.wait(COUNTDOWN);
    room.count(1);
    room.expect("has 2");
}

#[test]
fn a_match_keeps_its_tally_until_someone_has_won_enough() {
    let mut room = duel("[games.party]\nfirst_to = 2");
    for (pad, words) in [
        (2, "Bob wins Party 1 Bob 7 sent 1 win 2 Ann  0 wins First to 2"),
        (1, "Ann wins Party 1 Ann  1 win 2 Bob 7 sent 1 win"),
        (2, "Bob takes the match Party 1 Bob 7 sent 2 wins"),
        (1, "Ann wins Party 1 Ann  1 win 2 Bob 7 sent 0 wins"),
    ] {
        room.push(pad, &[East]);
        room.wait(TO_RESULTS);
        room.expect(words);
        room.push(1, &[South]);
    }
}

#[test]
fn a_match_is_rewound_only_when_everyone_agrees() {
    let mut room = duel("");
    room.push(1, &[South, South]);
    room.push(2, &[Select, South]);
    room.wait(500);
    room.push(2, &[South]);
    room.expect("Rewind the match?");
    room.push(1, &[East, Start]);
    room.expect("Ann has 2");

    room.push(2, &[Select]);
    room.wait(500);
    room.push(1, &[South]);
    room.expect("Ann has 1");
    room.expect_no("Rewind the match?");
}

#[test]
fn two_at_one_keyboard_agree_with_their_own_keys_or_the_mouse_and_a_rewound_win_is_not_counted() {
    let mut room = Room::on_page(DUEL, "pace = 'turns'", HOUSEHOLD, 0);
    room.taps(&["Return", "Return", "Left Shift"]);
    room.wait(TO_RESULTS);
    room.tap("Delete");
    room.wait(500);
    room.taps(&["Space", "W"]);
    room.expect("Ann Agrees Bob Press one of your keys");
    room.click("Bob");
    room.tap("Right Shift");
    room.wait(TO_RESULTS);
    room.expect("1 Bob 7 sent 1 win 2 Ann  0 wins");
}

#[test]
fn no_points_are_no_best() {
    let mut room = playing(SOLO, "", 0);
    finish(&mut room);
    room.expect("No points this time");
    room.expect_no("best!");
}

#[test]
fn a_race_shows_its_time_once_and_the_gap_to_the_best() {
    let mut room = playing("id = 'race', rank = 'time'", "", 3);
    for (points, words) in
        [(5, "A new best!"), (2, "0:02.00 behind the best"), (0, "0:01.00 quicker than the best before")]
    {
        finish(&mut room);
        room.expect(words);
        room.expect_no("Clock");
        room.tap("F4");
        room.count(points);
    }
}

#[test]
fn the_page_has_controls_before_handling() {
    let mut room = Room::on_page(SOLO, "", "", 0);
    room.taps(&["PageDown", "PageDown"]);
    room.wait(200);
    let words = room.words();
    assert!(words.find("Controls").unwrap() < words.find("Speed").unwrap(), "{words}");
}
