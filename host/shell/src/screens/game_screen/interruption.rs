//! The events that interrupt a game: the keys that the console keeps for itself, and losing the window or a pad.

use multicart_media::input::{Button, Event, PointerButton};

use crate::screens::input::{REWIND_BUTTON, REWIND_KEY};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Interruption {
    Pause,
    /// The players can no longer see the game, or no longer control it.
    Away,
    /// Whether the button is now held.
    Rewind(bool),
}

impl Interruption {
    /// `people` is how many play at this console. A game that is only watched needs no focus and no pad.
    pub(super) fn of(event: &Event, people: usize) -> Option<Self> {
        match *event {
            Event::Key { key: "Escape" | "P", pressed: true }
            | Event::PadButton { button: Button::Start, pressed: true, .. }
            | Event::PointerButton { button: PointerButton::Right, pressed: true, .. } => Some(Self::Pause),
            Event::Minimized => Some(Self::Away),
            Event::FocusLost | Event::PadRemoved(_) if people > 0 => Some(Self::Away),
            Event::Key { key: REWIND_KEY, pressed }
            | Event::PadButton { button: REWIND_BUTTON, pressed, .. } => Some(Self::Rewind(pressed)),
            _ => None,
        }
    }
}
