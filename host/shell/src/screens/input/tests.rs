use std::time::Duration;

use multicart_engine::{
    cartridge::Manifest,
    play::{self, Choices, Plan},
};
use multicart_media::input::{
    Button::{DpadLeft, DpadRight, DpadUp},
    Event, PointerButton,
};
use multicart_sdk::{
    Player,
    console::Signal::{self, Point, Press, Release},
};

use super::*;
use crate::settings::{GameSettings, KeySet, ProfileId};

const LEFT: u8 = 0;
const RIGHT: u8 = 1;
const DROP: u8 = 2;
const ACTIONS: &str = r#"
action = [
    { id = "left", keys = ["Left", "A"], seat_keys = [["A"], ["Left"]], buttons = ["dpad-left"] },
    { id = "right", keys = ["Right"], seat_keys = [["D"], ["Right"]], buttons = ["dpad-right"] },
    { id = "drop", keys = ["Space"], seat_keys = [["W"], ["Up"]], buttons = ["dpad-up"] },
]"#;

fn pad(id: u32) -> Pad {
    Pad { id: PadId(id), kind: PadKind::Xbox }
}

fn map_with(line: &str, settings: &GameSettings, people: &[Player]) -> InputMap {
    let text = format!("id = 'a'\ntitle = 'A'\nscript = 'a.lua'\n{line}\n{ACTIONS}");
    let manifest = Manifest::parse(text.as_bytes()).unwrap();
    let mut plan = Plan::new(&manifest, &Choices::default(), 0).unwrap();
    plan.seats = Player::BOTH
        .map(|it| if people.contains(&it) { play::Occupant::Person } else { play::Occupant::Remote })
        .into();
    let sitter = |(player, profile)| Sitter { player, profile, gear: Gear::Any };
    let sitters: Vec<_> = plan.people().zip([ProfileId::FIRST, ProfileId::SECOND]).map(sitter).collect();
    let mut map = InputMap::new(&manifest, &plan, settings, &sitters, Device::Keyboard);
    map.set_pads(&[pad(0)]);
    map
}

fn map(line: &str, people: &[Player]) -> InputMap {
    map_with(line, &GameSettings::default(), people)
}

fn keys(map: &mut InputMap, edges: &[(&'static str, bool)]) -> PlayerSignals {
    edges
        .iter()
        .flat_map(|&(key, pressed)| map.translate(&Event::Key { key, pressed }, Duration::ZERO))
        .collect()
}

fn signals(sent: PlayerSignals) -> Vec<Signal> {
    sent.into_iter().map(|(_, signal)| signal).collect()
}

/// What a four-way game is given for edges at these milliseconds, up to a second later.
fn dpad(edges: &[(u64, Button, bool)]) -> Vec<Signal> {
    let mut map = map("four_way = true", &[Player::ONE]);
    let mut sent = PlayerSignals::new();
    for &(millis, button, pressed) in edges {
        sent.extend(
            map.translate(
                &Event::PadButton { pad: PadId(0), button, pressed },
                Duration::from_millis(millis),
            ),
        );
    }
    sent.extend(map.settle(Duration::from_secs(2)));
    signals(sent)
}

#[test]
fn taps_keep_their_number_and_order() {
    let taps = [("Space", true), ("Left", true), ("Left", false), ("Left", true), ("Space", false)];
    let sent = keys(&mut map("", &[Player::ONE]), &taps);
    assert_eq!(signals(sent), [Press(DROP), Press(LEFT), Release(LEFT), Press(LEFT), Release(DROP)]);
}

#[test]
fn an_action_with_two_keys_is_held_until_both_are_up() {
    let mut map = map("", &[Player::ONE]);
    keys(&mut map, &[("Left", true), ("A", true)]);
    assert_eq!(keys(&mut map, &[("Left", false)]), []);
    assert_eq!(signals(keys(&mut map, &[("A", false)])), [Release(LEFT)]);
    assert!(map.is_at_rest());
}

#[test]
fn after_all_is_released_a_key_needs_a_fresh_press() {
    let mut map = map("", &[Player::ONE]);
    keys(&mut map, &[("Left", true)]);
    assert_eq!(signals(map.release_all()), [Release(LEFT)]);
    assert_eq!(keys(&mut map, &[("Left", false)]), []);
}

#[test]
fn a_rocked_dpad_that_brushes_up_drops_nothing() {
    let through_the_diagonals = [
        (0, DpadLeft, true),
        (200, DpadUp, true),
        (220, DpadLeft, false),
        (280, DpadRight, true),
        (300, DpadUp, false),
    ];
    let through_the_middle = [
        (0, DpadLeft, true),
        (200, DpadLeft, false),
        (210, DpadUp, true),
        (230, DpadUp, false),
        (240, DpadRight, true),
    ];
    for rocking in [through_the_diagonals, through_the_middle] {
        assert_eq!(dpad(&rocking), [Press(LEFT), Release(LEFT), Press(RIGHT)]);
    }
}

#[test]
fn an_up_that_is_meant_gets_through() {
    assert_eq!(dpad(&[(0, DpadUp, true), (1, DpadUp, false)]), [Press(DROP), Release(DROP)]);
    let quick_tap = [(0, DpadLeft, true), (50, DpadLeft, false), (60, DpadUp, true), (80, DpadUp, false)];
    assert_eq!(dpad(&quick_tap), [Press(LEFT), Release(LEFT), Press(DROP), Release(DROP)]);
    let rolled = [(0, DpadLeft, true), (50, DpadUp, true), (80, DpadLeft, false)];
    assert_eq!(dpad(&rolled), [Press(LEFT), Release(LEFT), Press(DROP)]);
}

#[test]
fn two_people_share_a_keyboard_and_one_alone_has_it_all() {
    let presses = [("A", true), ("Right", true)];
    let shared = keys(&mut map("", &Player::BOTH), &presses);
    assert_eq!(shared, [(Player::ONE, Press(LEFT)), (Player::TWO, Press(RIGHT))]);
    let alone = keys(&mut map("", &[Player::TWO]), &presses);
    assert_eq!(alone, [(Player::TWO, Press(LEFT)), (Player::TWO, Press(RIGHT))]);
}

#[test]
fn a_pad_plugged_in_again_takes_the_seat_that_was_left() {
    let mut map = map("", &Player::BOTH);
    let seats = |map: &InputMap| Player::BOTH.map(|player| map.pad_of(player).map(|pad| pad.0));
    assert_eq!(seats(&map), [None, Some(0)]);
    map.set_pads(&[pad(0), pad(1)]);
    map.set_pads(&[pad(1)]);
    assert_eq!(seats(&map), [Some(1), None]);
    map.set_pads(&[pad(1), pad(2)]);
    let press = Event::PadButton { pad: PadId(2), button: DpadLeft, pressed: true };
    assert_eq!(map.translate(&press, Duration::ZERO), [(Player::TWO, Press(LEFT))]);
}

#[test]
fn the_players_own_keys_replace_the_manifests_and_give_the_labels() {
    let mut settings = GameSettings::default();
    settings
        .keys
        .of_mut(KeySet::Own(ProfileId::FIRST))
        .insert("left".into(), ["Escape", "nonsense", "q"].map(String::from).into());
    let mut map = map_with("", &settings, &[Player::ONE]);
    assert_eq!(signals(keys(&mut map, &[("Left", true), ("Escape", true), ("Q", true)])), [Press(LEFT)]);
    let azerty = |key: &str| key.replace('Q', "A");
    assert_eq!(map.labels(azerty)[0]["left"], "A");
    map.translate(&Event::PadButton { pad: PadId(0), button: DpadUp, pressed: true }, Duration::ZERO);
    assert_eq!(map.labels(azerty)[0]["left"], "←");
}

#[test]
fn only_a_game_that_asks_for_the_pointer_gets_it() {
    let click = Event::PointerButton { button: PointerButton::Left, pressed: true, x: 10.4, y: 19.6 };
    assert_eq!(map("", &Player::BOTH).translate(&click, Duration::ZERO), []);
    let sent = map("pointer = true", &Player::BOTH).translate(&click, Duration::ZERO);
    assert_eq!(signals(sent), [Point(10, 20), Point(10, 20), Press(3), Press(3)]);
}
