//! Analog sticks, and typing with a keyboard, a pad or the mouse.

use multicart_engine::{play::journal::Journal, store::saves};
use multicart_media::input::{Button::*, Event, PadId, StickSide};
use multicart_sdk::console::Signal;

use crate::{devices::*, party, room::Room};

fn playing(more: &str) -> Room {
    let mut room = Room::on_page(SOLO, more, "", 1);
    room.tap("Return");
    room
}

#[test]
fn a_stick_is_sent_as_changes_and_keys_stand_in() {
    let mut room = playing("");
    for place in [(0.5, -0.25), (0.501, -0.25), (0.5, -0.251)] {
        room.lean(1, StickSide::Right, place);
        room.lean(1, StickSide::Left, place);
    }
    room.wait(500);
    room.expect("aims (0.5, -0.25)");
    room.lean(1, StickSide::Right, (0.0, 0.0));
    room.key("L", true);
    room.expect("aims (1.0, 0.0)");
    room.key("K", true);
    room.expect("aims (0.703125, 0.703125)");
    let save = Journal::read(room.home(), &saves::saves_of(room.home(), "party")[0]).unwrap().journal;
    let sent = [(32, -16), (0, 0), (64, 0), (45, 45)].map(|(x, y)| Signal::Axis(0, x, y));
    assert_eq!(Vec::from_iter(save.strokes.iter().map(|stroke| stroke.signal)), sent);
}

#[test]
fn the_quickest_tap_of_a_key_tilts_its_axis_for_one_tick() {
    for pace in ["", "pace = 'turns'"] {
        let mut room = playing(pace);
        room.wait(5100);
        room.console.handle(&Event::Key { key: "L", pressed: true }, room.now);
        room.key("L", false);
        room.wait(500);
        let save = Journal::read(room.home(), &saves::saves_of(room.home(), "party")[0]).unwrap().journal;
        let [tilt, back] = save.strokes[..] else { panic!("{:?}", save.strokes) };
        assert_eq!((tilt.signal, back.signal), (Signal::Axis(0, 64, 0), Signal::Axis(0, 0, 0)));
        assert_eq!(back.tick, tilt.tick + 1);
    }
}

#[test]
fn a_stick_counts_as_it_stands_when_a_pause_ends_or_a_game_begins() {
    let mut room = playing("pace = 'turns'");
    room.lean(1, StickSide::Right, (1.0, 0.0));
    room.tap("Escape");
    room.lean(1, StickSide::Right, (0.0, 1.0));
    room.tap("Escape");
    room.expect("aims (0.0, 1.0)");
    room.tap("F4");
    room.expect("aims (0.0, 1.0)");
}

#[test]
fn an_axis_moves_to_the_other_stick_and_gets_other_keys() {
    let mut room = Room::on_page(SOLO, "", "", 1);
    ["Controls", "Right stick", "J"].into_iter().for_each(|words| room.click(words));
    room.taps(&["H", "Escape"]);
    room.reopen();
    room.plug_in([1]);
    room.tap("P");
    assert!(room.console.takes_left_stick());
    room.lean(1, StickSide::Right, (1.0, 0.0));
    room.lean(1, StickSide::Left, (0.0, -1.0));
    room.expect("aims (0.0, -1.0)");
    room.key("H", true);
    room.expect("aims (-1.0, 0.0)");
    room.tap("Escape");
    assert!(!room.console.takes_left_stick(), "it steers the pause menu");
}

#[test]
fn the_dpad_stands_in_for_a_left_stick_that_no_action_shares_it_with() {
    let manifest = party::manifest(SOLO, "action = [{ id = 'a', buttons = ['south'] }]");
    let mut room = Room::with(manifest.replace("'right'", "'left'"), "");
    room.plug_in([1]);
    room.tap("P");
    room.send(Event::PadButton { pad: PadId(1), button: DpadUp, pressed: true });
    room.expect("aims (0.0, -1.0)");
}

#[test]
fn apple_gives_apple_and_the_keys_act_again_afterwards() {
    let mut room = playing("");
    assert!(!room.console.takes_text());
    room.tap("Down");
    room.type_in("apple zzz");
    room.taps(&["Backspace", "Backspace"]);
    room.expect("typed [apple z]");
    room.expect("has 0");
    room.hold("Backspace", 530);
    room.wait(500);
    room.expect("typed [app]");
    room.taps(&["Return", "Z"]);
    room.expect("has 1");
    room.type_in("p");
    room.expect("Paused");
}

#[test]
fn escape_pauses_the_typing_and_the_pause_menu_has_its_letters_back() {
    let mut room = playing("pace = 'turns'");
    room.taps(&["Down", "Escape"]);
    assert!(!room.console.takes_text());
    room.tap("P");
    room.type_in("p");
    room.expect("typed [p]");
}

#[test]
fn a_pad_or_the_mouse_types_on_the_consoles_keyboard() {
    let mut room = playing("");
    room.push(1, &[DpadDown]);
    room.expect("X Erase");
    room.push(1, &[LeftShoulder, South, LeftShoulder, DpadDown, DpadRight, South, South, South, West]);
    ["l", "e"].into_iter().for_each(|key| room.click(key));
    room.expect("typed [Apple]");
    room.expect("has 0");
    room.push(1, &[RightTrigger, South]);
    room.expect_no("Erase");
    room.expect("has 1");
}
