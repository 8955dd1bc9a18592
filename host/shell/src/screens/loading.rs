//! Waiting for slow work, without a flash of another screen when it is quick.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    time::Duration,
};

use multicart_engine::play::OnProgress;
use multicart_media::input::Event;
use multicart_sdk::{WIDTH, Weight};

use super::{
    Context, Go, Layer, MenuInput, Nav, Screen, Ui, logo,
    theme::{CONTENT, HEADING, LINE, TEXT},
    widgets::Hint,
};
use crate::tasks::Task;

/// Work that takes less than this shows no screen.
const PATIENCE: Duration = Duration::from_millis(400);
const BAR: f32 = 320.0;

type Then<T> = Box<dyn FnOnce(T, &mut Context) -> Go>;

/// Keys that are pressed before it shows are sent on to the screen that follows, so a quick player loses none.
pub struct Loading<T> {
    title: String,
    task: Task<T>,
    /// The share that is done, as the bits of an `f32`. The work stops when this screen drops its clone.
    done: Arc<AtomicU32>,
    then: Option<Then<T>>,
    shows_at: Option<Duration>,
    shown: bool,
    missed: Vec<Event>,
}

impl<T: Send + 'static> Loading<T> {
    /// Starts the work at once. `then` runs as this screen closes, and its [`Go`] applies to the screen under it.
    pub fn new(
        title: &str,
        cx: &Context,
        work: impl FnOnce(OnProgress) -> T + Send + 'static,
        then: impl FnOnce(T, &mut Context) -> Go + 'static,
    ) -> Self {
        let done = Arc::new(AtomicU32::new(0));
        let shared = done.clone();
        let task = cx.spawn(move || {
            work(&mut |share| {
                shared.store(share.to_bits(), Relaxed);
                Arc::strong_count(&shared) > 1
            })
        });
        let then: Then<T> = Box::new(then);
        Self {
            title: title.into(),
            task,
            done,
            then: Some(then),
            shows_at: None,
            shown: false,
            missed: Vec::new(),
        }
    }
}

impl<T: Send + 'static> Screen for Loading<T> {
    fn draw(&mut self, ui: &mut Ui, cx: &Context) {
        ui.backdrop();
        logo::mark(ui, WIDTH / 2.0, 272.0, 2.0);
        ui.label(&self.title, (WIDTH / 2.0, 368.0), CONTENT.width, HEADING, Weight::Bold, TEXT).center();
        let (left, accent) = ((WIDTH - BAR) / 2.0, ui.accent);
        let (start, width) = match f32::from_bits(self.done.load(Relaxed)) {
            0.0 => ((cx.now().as_secs_f32() * 3.0).sin().mul_add(0.375, 0.375), 0.25),
            share => (0.0, share.min(1.0)),
        };
        ui.rect(left, 408.0, BAR, 6.0, LINE).radius(3.0);
        ui.rect(left + start * BAR, 408.0, width * BAR, 6.0, accent).radius(3.0);
        ui.keep_moving();
    }

    fn event(&mut self, event: &Event, _: &mut Context) -> Option<Go> {
        match event {
            Event::Key { .. } | Event::PadButton { .. } if !self.shown => self.missed.push(event.clone()),
            Event::FocusLost | Event::Minimized => self.missed = vec![event.clone()],
            Event::FocusGained => self.missed.retain(|missed| *missed != Event::FocusLost),
            _ => return None,
        }
        Some(Go::Stay)
    }

    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        if input == MenuInput::Nav(Nav::Back) { Go::back(cx) } else { Go::Stay }
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if let Some(result) = self.task.take()
            && let Some(then) = self.then.take()
        {
            cx.resent.append(&mut self.missed);
            return then(result, cx).after_pop();
        }
        let shows_at = *self.shows_at.get_or_insert(cx.now() + PATIENCE);
        if cx.now() < shows_at {
            cx.wake_at(shows_at);
        } else if !self.shown {
            // Releases are not kept from now on, so a kept press would leave its key stuck.
            self.missed.retain(|missed| matches!(missed, Event::FocusLost | Event::Minimized));
            self.shown = true;
            cx.redraw();
        }
        Go::Stay
    }

    fn hints(&self, _: &Context) -> Vec<Hint> {
        vec![Hint::new(Nav::Back, "Cancel")]
    }

    fn make_way(&mut self, _: &mut Context) -> bool {
        false
    }

    fn layer(&self) -> Layer {
        if self.shown { Layer::Opaque } else { Layer::Unseen }
    }
}
