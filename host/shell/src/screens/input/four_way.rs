//! A d-pad that gives one direction at a time.
//!
//! A thumb that rocks from left to right brushes up or down on the way. So up and down count at once only
//! from rest. Just after a sideways press, they count only if they are held for a while.

use std::time::Duration;

use multicart_media::input::Button;

/// How long after a sideways press a fresh up or down is in doubt, and for how long.
const BRUSH: Duration = Duration::from_millis(50);
/// How long up or down must be held alone, if it began as a diagonal.
const ROLL: Duration = Duration::from_millis(120);

/// A direction, and whether it is now pressed.
pub type DirectionChange = (Button, bool);

#[derive(Debug, Default)]
pub struct FourWay {
    held: Vec<Button>,
    /// The direction that the game was given.
    given: Option<Button>,
    doubt_until: Duration,
    doubted: Option<Doubted>,
}

#[derive(Debug, Clone, Copy)]
struct Doubted {
    button: Button,
    due: Duration,
    began_as_diagonal: bool,
}

pub fn is_direction(button: Button) -> bool {
    is_sideways(button) || matches!(button, Button::DpadUp | Button::DpadDown)
}

fn is_sideways(button: Button) -> bool {
    matches!(button, Button::DpadLeft | Button::DpadRight)
}

impl FourWay {
    pub fn press(&mut self, button: Button, now: Duration) -> Vec<DirectionChange> {
        let mut edges = self.settle(now);
        self.held.push(button);
        self.doubted = None;
        match self.given {
            Some(given) if is_sideways(given) != is_sideways(button) => {}
            None if !is_sideways(button) && now < self.doubt_until => {
                self.doubted = Some(Doubted { button, due: now + BRUSH, began_as_diagonal: false });
            }
            _ => edges.extend(self.give(Some(button))),
        }
        edges
    }

    pub fn release(&mut self, button: Button, now: Duration) -> Vec<DirectionChange> {
        let mut edges = self.settle(now);
        self.held.retain(|held| *held != button);
        self.doubted.take_if(|doubted| doubted.button == button && doubted.began_as_diagonal);
        if self.given == Some(button) {
            let next = self.held.last().copied();
            edges.extend(self.give(next.filter(|next| is_sideways(*next))));
            let upright = next.filter(|next| !is_sideways(*next));
            self.doubted = upright.map(|button| Doubted { button, due: now + ROLL, began_as_diagonal: true });
            if is_sideways(button) {
                self.doubt_until = now + BRUSH;
            }
        }
        edges
    }

    /// Gives a doubted direction that has now waited long enough.
    pub fn settle(&mut self, now: Duration) -> Vec<DirectionChange> {
        let Some(Doubted { button, .. }) = self.doubted.take_if(|doubted| doubted.due <= now) else {
            return Vec::new();
        };
        let mut edges = self.give(Some(button));
        if !self.held.contains(&button) {
            edges.extend(self.give(None));
        }
        edges
    }

    pub fn is_at_rest(&self) -> bool {
        self.held.is_empty() && self.doubted.is_none()
    }

    fn give(&mut self, button: Option<Button>) -> Vec<DirectionChange> {
        let before = std::mem::replace(&mut self.given, button);
        before.map(|before| (before, false)).into_iter().chain(button.map(|button| (button, true))).collect()
    }
}
