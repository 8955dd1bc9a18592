//! The keyboard while a game takes text.

use std::time::Duration;

use multicart_media::input::Event;
use multicart_sdk::console::{BACKSPACE, ENTER};

use crate::names::compose;

/// Letters repeat as the desktop says. Backspace is a plain key, so it is repeated here.
const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT: Duration = Duration::from_millis(50);

#[derive(Debug, Default)]
pub struct Typing {
    /// When a held Backspace erases again.
    erases_at: Option<Duration>,
}

impl Typing {
    /// What an event types, which may be nothing. With `None` it is no typing, and keeps its action, as an arrow does.
    pub fn translate(&mut self, event: &Event, now: Duration) -> Option<Vec<char>> {
        Some(match event {
            Event::Text(text) => compose(text).chars().filter(|it| !it.is_control()).collect(),
            Event::Key { key: "Backspace", pressed: true } => {
                self.erases_at = Some(now + REPEAT_DELAY);
                vec![BACKSPACE]
            }
            Event::Key { key: "Return" | "Keypad Enter", pressed: true } => vec![ENTER],
            // Its character follows as text.
            Event::Key { key, pressed: true }
                if key.len() == 1 || *key == "Space" || key.starts_with("Keypad ") =>
            {
                self.erases_at = None;
                Vec::new()
            }
            _ => return None,
        })
    }

    /// Another Backspace, if one is due.
    pub fn repeat(&mut self, now: Duration) -> Option<char> {
        *self.erases_at.as_mut().filter(|due| **due <= now)? = now + REPEAT;
        Some(BACKSPACE)
    }

    pub fn let_go(&mut self) {
        self.erases_at = None;
    }

    pub fn is_at_rest(&self) -> bool {
        self.erases_at.is_none()
    }
}
