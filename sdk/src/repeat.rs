//! Auto-repeat for held directions.

use serde::{Deserialize, Serialize};

use crate::millis_to_ticks;

/// Repeats the newest of the held directions. Keep it in the game's state, so that replays carry it.
///
/// Take the first step yourself on the press, then call [`tick`](Self::tick) once a tick, after the events.
///
/// ```
/// # use multicart_sdk::Repeat;
/// let mut repeat = Repeat::new(50, 17); // wait three ticks, then step on every one
/// repeat.press(-1);
/// let steps: Vec<_> = (0..5).map(|_| repeat.tick()).collect();
/// assert_eq!(steps, [None, None, None, Some((-1, 1)), Some((-1, 1))]);
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Repeat<T> {
    delay: u32,
    interval: u32,
    held: Vec<T>,
    wait: u32,
}

impl<T: Copy + PartialEq> Repeat<T> {
    /// Repeats after `delay_millis`, every `interval_millis`, each to the nearest tick.
    pub fn new(delay_millis: u32, interval_millis: u32) -> Self {
        let delay = millis_to_ticks(delay_millis);
        Self { delay, interval: millis_to_ticks(interval_millis), held: Vec::new(), wait: delay }
    }

    /// This direction is now the newest, and its delay starts.
    pub fn press(&mut self, direction: T) {
        self.held.retain(|held| *held != direction);
        self.held.push(direction);
        self.wait = self.delay;
    }

    /// If this was the newest direction, the one held before it takes over after a fresh delay.
    pub fn release(&mut self, direction: T) {
        if self.direction() == Some(direction) {
            self.wait = self.delay;
        }
        self.held.retain(|held| *held != direction);
    }

    /// The newest direction that is still held.
    pub fn direction(&self) -> Option<T> {
        self.held.last().copied()
    }

    /// The direction and how many steps are due: 1, or `u32::MAX` ("as far as it goes") if the interval is 0.
    pub fn tick(&mut self) -> Option<(T, u32)> {
        let direction = self.direction()?;
        if self.wait > 0 {
            self.wait -= 1;
            return None;
        }
        self.wait = self.interval.saturating_sub(1);
        Some((direction, if self.interval == 0 { u32::MAX } else { 1 }))
    }
}
