//! The chosen cartridge plays itself for a moment, in silence, on a thread of its own. Nothing of it is saved.

use std::{
    sync::{Arc, mpsc},
    thread,
    time::{Duration, Instant},
};

use multicart_sdk::{
    TICKS_PER_SECOND, View,
    console::{Area, Picture},
};

use crate::{
    catalog::{Bundle, Entry},
    play::{Choices, Machine, Plan, Seat, Step},
    screens::{Alarm, Context, Ui},
    store::Log,
};

/// How long a cartridge stays chosen before it starts, so that passing over it starts no process.
const DELAY: Duration = Duration::from_millis(500);
const LENGTH: Duration = Duration::from_secs(8);
/// The ticks that are skipped, since a game's opening is seldom its best part.
const OPENING: u32 = 4 * TICKS_PER_SECOND;
/// A small picture needs only every other frame.
const TICKS_A_FRAME: u32 = 2;

type Frame = (Arc<Bundle>, Picture);

#[derive(Default)]
pub struct Attract {
    entry: Option<Entry>,
    starts: Option<Duration>,
    /// Dropping this stops the thread.
    frames: Option<mpsc::Receiver<Frame>>,
    /// The last one stays once the game has stopped.
    picture: Option<Picture>,
}

impl Attract {
    pub fn update(&mut self, chosen: Option<&Entry>, cx: &mut Context) {
        let has_bot = |entry: &&Entry| entry.playable().is_some_and(|manifest| !manifest.bots.is_empty());
        let wanted = chosen.filter(has_bot).filter(|_| !cx.settings.get().display.reduced_motion);
        if wanted != self.entry.as_ref() {
            *self =
                Self { entry: wanted.cloned(), starts: wanted.map(|_| cx.now() + DELAY), ..Self::default() };
            cx.redraw();
        }
        if let (Some(_), Some(entry)) = (self.starts.take_if(|start| *start <= cx.now()), self.entry.clone())
        {
            // With room for one frame, the thread also stops when another screen covers the shelf.
            let ((sender, frames), view, alarm) = (mpsc::sync_channel(1), cx.view(), cx.alarm.clone());
            thread::spawn(move || perform(&entry, view, &sender, &alarm));
            self.frames = Some(frames);
        }
        if let Some(start) = self.starts {
            cx.wake_at(start);
        }
        if let Some((bundle, picture)) = self.frames.as_ref().and_then(|frames| frames.try_recv().ok()) {
            cx.assets.add(&bundle);
            self.picture = Some(Picture { moving: false, ..picture });
            cx.redraw();
        }
    }

    pub fn draw(&self, ui: &mut Ui, place: Area) {
        if let Some(picture) = self.picture.clone() {
            ui.thumbnail(picture, place);
        }
    }
}

/// A cartridge that fails here just shows no more. Whoever plays it will be told why.
fn perform(entry: &Entry, mut view: View, frames: &mpsc::SyncSender<Frame>, alarm: &Alarm) -> Option<()> {
    let bundle = entry.open().ok()?;
    let mut plan = Plan::new(bundle.manifest(), &Choices::default()).ok()?;
    plan.seats.fill(Seat::Bot(bundle.manifest().bots.last()?.clone()));
    view.names = vec!["CPU".into(); plan.seats.len()];
    let mut machine = Machine::start(bundle.clone(), plan, Log::Nowhere).ok()?;
    machine.seat_bots().ok()?;
    machine.step(Step { ticks: OPENING, bots: true, ..Step::default() }).ok()?;
    let (start, mut missed) = (Instant::now(), 0);
    while start.elapsed() < LENGTH && !machine.is_over() && missed < TICKS_PER_SECOND / TICKS_A_FRAME {
        machine.step(Step { ticks: TICKS_A_FRAME, bots: true, ..Step::default() }).ok()?;
        view.clock = machine.tick().into();
        missed = match frames.try_send((bundle.clone(), machine.draw(&view).ok()?)) {
            Ok(()) => 0,
            Err(mpsc::TrySendError::Full(_)) => missed + 1,
            Err(mpsc::TrySendError::Disconnected(_)) => return None,
        };
        alarm.ring();
        thread::sleep(
            (Duration::from_secs(machine.tick().saturating_sub(OPENING).into()) / TICKS_PER_SECOND)
                .saturating_sub(start.elapsed()),
        );
    }
    Some(())
}
