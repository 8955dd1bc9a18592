//! The keys and buttons of the console's own screens, with auto-repeat.

use std::time::Duration;

use multicart_media::input::{Button, Event};

use super::Pressable;

const REPEAT_DELAY: Duration = Duration::from_millis(350);
const REPEAT: Duration = Duration::from_millis(90);
/// The pace once a direction has been held for [`HURRY_AFTER`] repeats, to get along a long shelf.
const HURRY: Duration = Duration::from_millis(35);
const HURRY_AFTER: u32 = 12;

/// A button of the menus, whatever the device.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
    /// Play at once, or pause.
    Start,
    /// A second thing to do with what has the focus, such as deleting it.
    Extra,
    PreviousTab,
    NextTab,
    PageUp,
    PageDown,
    Search,
}

/// The first key of each is the one that hints show.
const LAYOUT: [(Nav, &[&str], Button); 13] = [
    (Nav::Up, &["Up", "W"], Button::DpadUp),
    (Nav::Down, &["Down", "S"], Button::DpadDown),
    (Nav::Left, &["Left", "A"], Button::DpadLeft),
    (Nav::Right, &["Right", "D"], Button::DpadRight),
    (Nav::Confirm, &["Return", "Keypad Enter", "Space"], Button::South),
    (Nav::Back, &["Escape"], Button::East),
    (Nav::Start, &["P"], Button::Start),
    (Nav::Extra, &["Delete"], Button::West),
    (Nav::PreviousTab, &["Q"], Button::LeftShoulder),
    (Nav::NextTab, &["Tab", "E"], Button::RightShoulder),
    (Nav::PageUp, &["PageUp"], Button::LeftTrigger),
    (Nav::PageDown, &["PageDown"], Button::RightTrigger),
    (Nav::Search, &["/"], Button::North),
];

impl Nav {
    pub fn key(self) -> &'static str {
        LAYOUT[self as usize].1[0]
    }

    /// Whether this key means anything in a menu.
    pub fn has_key(key: &str) -> bool {
        LAYOUT.iter().any(|(_, keys, _)| keys.contains(&key))
    }

    /// `swapped` is the setting that makes east confirm and south go back.
    pub fn button(self, swapped: bool) -> Button {
        match (self, swapped) {
            (Self::Confirm, true) => Button::East,
            (Self::Back, true) => Button::South,
            _ => LAYOUT[self as usize].2,
        }
    }

    fn repeats(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Left | Self::Right | Self::PageUp | Self::PageDown)
    }
}

#[derive(Debug, Clone, Copy)]
struct Repeating {
    pressable: Pressable,
    nav: Nav,
    due: Duration,
    repeats: u32,
}

/// Turns presses into [`Nav`]s, and repeats the direction that was pressed last.
#[derive(Debug, Default)]
pub struct Navigator(Option<Repeating>);

impl Navigator {
    pub fn translate(&mut self, event: &Event, now: Duration, swapped: bool) -> Option<Nav> {
        let (pressable, pressed) = match *event {
            Event::Key { key, pressed } => (Pressable::Key(key), pressed),
            Event::PadButton { pad, button, pressed } => (Pressable::Button(pad, button), pressed),
            _ => return None,
        };
        if !pressed {
            self.0.take_if(|held| held.pressable == pressable);
            return None;
        }
        let (nav, ..) = *LAYOUT.iter().find(|(nav, keys, _)| match pressable {
            Pressable::Key(key) => keys.contains(&key),
            Pressable::Button(_, button) => nav.button(swapped) == button,
            Pressable::Pointer(_) => false,
        })?;
        self.0 = nav.repeats().then_some(Repeating { pressable, nav, due: now + REPEAT_DELAY, repeats: 0 });
        Some(nav)
    }

    /// A repeat, if one is due. A stall gives one, not all that were missed.
    pub fn repeat(&mut self, now: Duration) -> Option<Nav> {
        let held = self.0.as_mut().filter(|held| held.due <= now)?;
        held.repeats += 1;
        held.due = now + if held.repeats < HURRY_AFTER { REPEAT } else { HURRY };
        Some(held.nav)
    }

    pub fn due(&self) -> Option<Duration> {
        self.0.map(|held| held.due)
    }

    /// Forgets what is held, so that a new screen needs a fresh press.
    pub fn forget(&mut self) {
        self.0 = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use multicart_media::input::PadId;

    fn repeats_in_a_second(events: &[(&'static str, bool)]) -> Vec<Nav> {
        let mut navigator = Navigator::default();
        for &(key, pressed) in events {
            navigator.translate(&Event::Key { key, pressed }, Duration::ZERO, false);
        }
        (0..1000).filter_map(|millis| navigator.repeat(Duration::from_millis(millis))).collect()
    }

    #[test]
    fn only_a_direction_that_is_still_held_repeats() {
        assert_eq!(repeats_in_a_second(&[("Down", true)]), [Nav::Down; 8]);
        assert_eq!(repeats_in_a_second(&[("Down", true), ("Up", true), ("Down", false)]), [Nav::Up; 8]);
        assert_eq!(repeats_in_a_second(&[("Down", true), ("Down", false)]), []);
        assert_eq!(repeats_in_a_second(&[("Return", true)]), []);
    }

    #[test]
    fn south_confirms_unless_the_setting_swaps_it() {
        let press = |button, swapped| {
            let event = Event::PadButton { pad: PadId(0), button, pressed: true };
            Navigator::default().translate(&event, Duration::ZERO, swapped)
        };
        assert_eq!(
            [press(Button::South, false), press(Button::East, false)],
            [Some(Nav::Confirm), Some(Nav::Back)]
        );
        assert_eq!(
            [press(Button::South, true), press(Button::East, true)],
            [Some(Nav::Back), Some(Nav::Confirm)]
        );
    }

    #[test]
    fn the_layout_is_in_the_order_of_the_buttons_and_names_real_keys() {
        for (index, (nav, keys, _)) in LAYOUT.into_iter().enumerate() {
            assert_eq!(nav as usize, index);
            assert!(keys.iter().all(|key| multicart_media::input::key_name(key) == Some(key)), "{keys:?}");
        }
    }
}
