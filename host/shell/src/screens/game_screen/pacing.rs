//! When a game's ticks run: sixty times a second, or in batches while a game of turns is quiet.

use std::time::Duration;

use multicart_engine::play::Plan;

use crate::screens::clock::TickClock;

/// How many ticks a dozing game runs at a time.
pub const DOZING_TICKS: u32 = 30;
/// How long a game must be quiet before it dozes. A bot may be thinking, so a game with one waits longer.
const QUIET: Duration = Duration::from_millis(500);
const QUIET_WITH_BOT: Duration = Duration::from_secs(4);

pub struct Pacing {
    clock: TickClock,
    /// When the game last made a sound, changed its picture or was given input.
    stirred: Duration,
    /// How long after that it dozes.
    quiet: Duration,
    /// When the game first failed to play a tick that was due, if it has played none since.
    stalled: Option<Duration>,
}

impl Pacing {
    pub fn new(plan: &Plan, now: Duration) -> Self {
        let quiet = if plan.bots().next().is_some() { QUIET_WITH_BOT } else { QUIET };
        Self { clock: TickClock::start(now), stirred: now, quiet, stalled: None }
    }

    pub fn restart(&mut self, now: Duration) {
        (self.clock, self.stirred) = (TickClock::start(now), now);
    }

    /// How many ticks to run now.
    pub fn take(&mut self, now: Duration) -> u32 {
        self.clock.take(now)
    }

    /// When to wake to run so many ticks.
    pub fn plan(&mut self, ticks: u32) -> Duration {
        self.clock.plan(ticks)
    }

    /// How far the picture should be from the last tick to the next.
    pub fn fraction(&self, now: Duration) -> f64 {
        if self.is_stalled() { 0.0 } else { self.clock.fraction(now) }
    }

    /// Notes what came of the ticks that were due.
    pub fn played(&mut self, stalled: bool, has_effects: bool, now: Duration) {
        self.stalled = stalled.then_some(self.stalled.unwrap_or(now));
        if has_effects {
            // A game that sounds after this long a silence may do so again, and a batch would make the sound late.
            if self.is_quiet(now) {
                self.quiet = 2 * (now - self.stirred);
            }
            self.stir(now);
        }
    }

    pub fn stir(&mut self, now: Duration) {
        self.stirred = now;
    }

    pub fn is_quiet(&self, now: Duration) -> bool {
        now >= self.stirred + self.quiet
    }

    pub fn is_stalled(&self) -> bool {
        self.stalled.is_some()
    }

    pub fn stalled_for(&self, now: Duration) -> Duration {
        self.stalled.map_or(Duration::ZERO, |since| now - since)
    }
}
