//! Keeping a screen up while the buttons that ended a game are still being mashed.

use std::time::Duration;

use multicart_media::input::Event;

use super::{Context, Go};

/// Presses count again once there has been none for this long.
const QUIET: Duration = Duration::from_millis(400);

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Calm {
    #[default]
    NotShownYet,
    Until(Duration),
    Reached,
}

impl Calm {
    /// For a screen's `event`: it swallows each press that comes too soon after the last.
    pub fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        let pressed = matches!(
            event,
            Event::Key { pressed: true, .. }
                | Event::PadButton { pressed: true, .. }
                | Event::PointerButton { pressed: true, .. }
        );
        (pressed && *self != Self::Reached).then(|| {
            *self = Self::Until(cx.now() + QUIET);
            Go::Stay
        })
    }

    /// For a screen's `update`. The wait ends here and not in `event`, or presses that queued up during a slow frame
    /// would look like a pause in the mashing.
    pub fn update(&mut self, cx: &mut Context) {
        match *self {
            Self::NotShownYet => *self = Self::Until(cx.now() + QUIET),
            Self::Until(end) if end <= cx.now() => {
                *self = Self::Reached;
                cx.redraw();
            }
            Self::Until(_) | Self::Reached => {}
        }
        if let Self::Until(end) = *self {
            cx.wake_at(end);
        }
    }
}
