//! Trying failed writes again, and telling the player what is not saved meanwhile.

use std::time::Duration;

use multicart_sdk::{WIDTH, Weight};

use super::{
    Context, Go, Screen, Ui,
    dialog::Dialog,
    theme::{AMBER, BACK, MARGIN, SMALL},
};

/// A failure is shown once it has lasted this long. Most are another console's lock, and are over sooner.
const GRACE: Duration = Duration::from_millis(750);
/// The time between tries, before a failure is shown and after.
const RETRY_SOON: Duration = Duration::from_millis(250);
const RETRY_LATER: Duration = Duration::from_secs(1);
const HEIGHT: f32 = 24.0;

#[derive(Default)]
pub struct UnsavedWrites {
    /// When something was first found unsaved, and when to try next.
    failing: Option<(Duration, Duration)>,
    shown: Option<String>,
}

impl UnsavedWrites {
    pub fn update(&mut self, stack: &mut [Box<dyn Screen>], cx: &mut Context) {
        let now = cx.now();
        let is_due = self.failing.is_some_and(|(_, due)| due <= now);
        if is_due {
            retry(stack, cx);
            // The top screen may show a score that has just been saved.
            cx.wake_at(now);
        }
        let Some(unsaved) = describe(stack, cx) else {
            self.failing = None;
            if self.shown.take().is_some() {
                cx.tell("Everything is saved now.");
                cx.redraw();
            }
            return;
        };
        let (since, due) = self.failing.get_or_insert((now, now + RETRY_SOON));
        let has_lasted = now >= *since + GRACE;
        if is_due {
            *due = now + if has_lasted { RETRY_LATER } else { RETRY_SOON };
        }
        cx.wake_at(*due);
        if has_lasted && self.shown.as_ref() != Some(&unsaved) {
            self.shown = Some(unsaved);
            cx.redraw();
        }
    }

    /// Draws a strip along the top of the screen.
    pub fn draw(&self, ui: &mut Ui) {
        if let Some(unsaved) = &self.shown {
            ui.rect(0.0, 0.0, WIDTH, HEIGHT, AMBER);
            let text = format!("Not saved yet: {unsaved}. The console keeps trying.");
            ui.label(&text, (MARGIN, HEIGHT / 2.0), WIDTH - 2.0 * MARGIN, SMALL, Weight::Medium, BACK);
        }
    }
}

/// Closes the console from the shelf, after asking if that would lose something.
pub fn exit(cx: &mut Context) -> Go {
    retry(&mut [], cx);
    let Some(unsaved) = describe(&[], cx) else { return Go::Quit };
    let text = format!("Still to be saved: {unsaved}. If you exit now, that may be lost.");
    Go::push(
        Dialog::new("Not everything is saved", text)
            .cancel("Keep trying")
            .danger("Exit anyway", |_| Go::Quit),
    )
}

pub fn retry(stack: &mut [Box<dyn Screen>], cx: &mut Context) {
    stack.iter_mut().for_each(|screen| screen.retry_writes());
    cx.outbox.retry();
    cx.settings.save();
    cx.shelf.save();
}

/// All that is unsaved, such as "Tetris score and replay, settings (disk full)".
pub fn describe(stack: &[Box<dyn Screen>], cx: &Context) -> Option<String> {
    let of_screens = stack.iter().flat_map(|screen| screen.unsaved()).map(|(title, it)| (Some(title), it));
    let of_files = cx.settings.unsaved().into_iter().chain(cx.shelf.unsaved()).map(|it| (None, it));
    let all: Vec<_> = of_screens.chain(cx.outbox.unsaved()).chain(of_files).collect();
    let cause = &all.first()?.1.cause;
    let mut groups: Vec<(Option<&str>, Vec<&str>)> = Vec::new();
    for (title, unsaved) in &all {
        match groups.iter_mut().find(|(owner, _)| owner == title) {
            Some((_, parts)) if parts.contains(&unsaved.what) => {}
            Some((_, parts)) => parts.push(unsaved.what),
            None => groups.push((*title, vec![unsaved.what])),
        }
    }
    let words = |(title, parts): (Option<&str>, Vec<&str>)| {
        title.map(|title| format!("{title} ")).unwrap_or_default() + &parts.join(" and ")
    };
    // The system's number for an error means nothing to a player.
    let cause = cause.split(" (os error").next().unwrap_or(cause);
    Some(format!("{} ({cause})", groups.into_iter().map(words).collect::<Vec<_>>().join(", ")))
}
