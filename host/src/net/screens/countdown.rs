//! The three beats before a round. They start once every console is ready, so all begin together.
//!
//! They show no numbers, since a game may go on to count down itself.

use std::time::Duration;

use multicart_media::audio::Cue;
use multicart_sdk::HEIGHT;
use multicart_shell::screens::{Context, Ui, theme::BACK};

use super::overlay::{self, DOTS};

const BEAT: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Countdown {
    /// The consoles have been finding each other since then.
    Gathering(Duration),
    /// This beat, from 0, began at `since`.
    Counting {
        beat: u32,
        since: Duration,
    },
    Done,
}

impl Countdown {
    /// Call it from each `update` once the consoles are ready. With `counts` off it is done at once.
    pub fn advance(&mut self, counts: bool, cx: &mut Context) {
        let beat = match *self {
            Self::Gathering(_) if counts => 0,
            Self::Gathering(_) => DOTS,
            Self::Counting { beat, since } if cx.now() >= since + BEAT => beat + 1,
            Self::Counting { .. } | Self::Done => return,
        };
        *self = if beat == DOTS { Self::Done } else { Self::Counting { beat, since: cx.now() } };
        cx.cue(if beat == DOTS { Cue::Confirm } else { Cue::Move });
        cx.redraw();
    }

    pub fn draw(self, ui: &mut Ui) {
        ui.clear(BACK.alpha(0.6));
        if let Self::Counting { beat, .. } = self {
            overlay::waiting(ui, "Get ready", HEIGHT / 2.0, beat);
        }
    }
}
