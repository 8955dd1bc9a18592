//! Timing a game as a player would feel it: each tick with its picture, and with the snapshots and hashes that the
//! console takes in play, as often as it takes them.

use std::{
    fmt,
    time::{Duration, Instant},
};

use multicart_engine::play::{
    Fault, KEYFRAME_EVERY, Machine, Snapshot, Step, Stroke, TICK, journal::CHECKPOINT_EVERY,
};
use multicart_sdk::View;

/// A slow frame is timed this many times more, so that a busy machine fails nobody.
const RETIMINGS: usize = 10;

#[derive(Clone, Copy)]
pub struct TimedFrame {
    time: Duration,
    with_snapshot: bool,
}

impl TimedFrame {
    /// What to tell the author, if it took too long.
    pub fn overrun(self) -> Option<String> {
        let work = if self.with_snapshot {
            "this tick, its picture and its snapshot"
        } else {
            "this tick and its picture"
        };
        (self.time > TICK)
            .then(|| format!("{work} took {:.1?} at best, and a frame lasts {TICK:.1?}", self.time))
    }
}

#[derive(Default)]
pub struct Times(Vec<TimedFrame>);

impl Times {
    pub fn add(&mut self, frame: TimedFrame) {
        self.0.push(frame);
    }

    fn mean_millis(&self, counts: impl Fn(&TimedFrame) -> bool) -> Option<f64> {
        let times: Vec<_> = self.0.iter().filter(|frame| counts(frame)).map(|frame| frame.time).collect();
        Some(times.iter().sum::<Duration>().checked_div(times.len() as u32)?.as_secs_f64() * 1000.0)
    }
}

impl fmt::Display for Times {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:.2} ms a frame", self.mean_millis(|_| true).unwrap_or_default())?;
        match self.mean_millis(|frame| frame.with_snapshot) {
            Some(millis) => write!(formatter, ", {millis:.2} ms with a snapshot"),
            None => Ok(()),
        }
    }
}

pub struct Stopwatch {
    machine: Machine,
    /// The latest snapshot, if any, and the input since.
    keyframe: Option<Snapshot>,
    strokes: Vec<Stroke>,
}

impl Stopwatch {
    pub fn new(machine: Machine) -> Self {
        Self { machine, keyframe: None, strokes: Vec::new() }
    }

    /// Plays and draws the next tick.
    pub fn frame(&mut self, strokes: &[Stroke], view: &View) -> Result<TimedFrame, Fault> {
        let from = self.machine.tick();
        let (snapshot, hash) =
            ((from + 1).is_multiple_of(KEYFRAME_EVERY), (from + 1).is_multiple_of(CHECKPOINT_EVERY));
        let step =
            Step { ticks: 1, strokes, effects: true, snapshot, hash, draw: Some(view), ..Step::default() };
        let (mut best, mut taken) = (Duration::MAX, None);
        for attempt in 0..=RETIMINGS {
            if attempt > 0 {
                self.go_back(from)?;
            }
            let start = Instant::now();
            taken = self.machine.step(step)?.snapshot;
            best = best.min(start.elapsed());
            if best <= TICK {
                break;
            }
        }
        match taken {
            Some(_) => (self.keyframe, self.strokes) = (taken, Vec::new()),
            None => self.strokes.extend(strokes),
        }
        Ok(TimedFrame { time: best, with_snapshot: snapshot })
    }

    /// A snapshot can cost more the more has changed since the one before, so that one is taken again too.
    fn go_back(&mut self, tick: u32) -> Result<(), Fault> {
        match &self.keyframe {
            Some(keyframe) => {
                self.machine.restore(keyframe).and_then(|()| self.machine.snapshot()).map(drop)?
            }
            None => self.machine.restart(self.machine.plan().clone())?,
        }
        let ticks = tick.saturating_sub(self.machine.tick());
        self.machine.step(Step { ticks, strokes: &self.strokes, ..Step::default() }).map(drop)
    }
}
