//! Notices that show for a while and take no input.

use std::{collections::VecDeque, time::Duration};

use multicart_sdk::WIDTH;

use super::{
    Ui, icons,
    theme::{AMBER, FOOT, LINE, RAISED, SMALL, TEXT, area},
};

/// Later ones are dropped, or a file with a fault on every line would take an hour to report.
const MOST_WAITING: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    News,
    Warning,
}

/// One shows at a time, for long enough to be read.
#[derive(Debug, Default)]
pub struct Toasts {
    queue: VecDeque<(Severity, String)>,
    shown_at: Option<Duration>,
}

impl Toasts {
    pub fn push(&mut self, severity: Severity, text: String) {
        // Fresh news is about what the player just did, so it does not wait behind old news.
        if severity == Severity::News && matches!(self.queue.front(), Some((Severity::News, _))) {
            self.queue.pop_front();
            self.shown_at = None;
        }
        if self.queue.len() < MOST_WAITING && !self.queue.iter().any(|(_, waiting)| *waiting == text) {
            self.queue.push_back((severity, text));
        }
    }

    /// Whether a notice is waiting and none is on screen.
    pub fn has_news(&self) -> bool {
        self.shown_at.is_none() && !self.queue.is_empty()
    }

    /// When the one that shows goes away.
    pub fn due(&self) -> Option<Duration> {
        let letters = self.queue.front()?.1.len().min(200) as u64;
        Some(self.shown_at? + Duration::from_millis(2000 + 40 * letters))
    }

    /// Moves on to the next if it is time, and says whether that changes the picture.
    pub fn update(&mut self, now: Duration) -> bool {
        let before = self.shown_at;
        if self.due().is_some_and(|due| due <= now) {
            self.queue.pop_front();
            self.shown_at = None;
        }
        if !self.queue.is_empty() {
            self.shown_at.get_or_insert(now);
        }
        self.shown_at != before
    }

    /// Draws it just above the bar of hints, or else at the top edge, where it covers less of a game in play and none
    /// of the viewer's controls.
    pub fn draw(&self, ui: &mut Ui, is_low: bool) {
        let (Some((severity, text)), Some(shown_at)) = (self.queue.front(), self.shown_at) else { return };
        let width = ui.measure(text, SMALL, multicart_sdk::Weight::Regular, Some(880.0)).0.ceil() + 2.0;
        let mut words = area((WIDTH - width) / 2.0 + 16.0, 0.0, width, 80.0);
        let height = ui.paragraph_height(text, words, SMALL).round();
        words.y = if is_low { FOOT - 28.0 - height } else { 20.0 };
        let card = area(words.x - 56.0, words.y - 14.0, width + 80.0, height + 26.0);
        let (mark, accent) = (ui.mark(), ui.accent);
        ui.fill(card, RAISED);
        ui.fill(card, if *severity == Severity::Warning { AMBER } else { LINE }).outline(1.5);
        let (x, y) = (card.x + 30.0, card.y + card.height / 2.0);
        match severity {
            Severity::News => _ = ui.circle(x, y, 6.0, accent),
            Severity::Warning => icons::warning(ui, x, y, AMBER),
        }
        ui.paragraph(text, words, SMALL, TEXT);
        let risen = ui.progress(shown_at);
        let slide = if is_low { 12.0 } else { -12.0 };
        ui.since(mark).alpha(risen).offset(0.0, slide * (1.0 - risen));
    }
}
