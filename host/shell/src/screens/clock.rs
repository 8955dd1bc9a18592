//! Sixty ticks a second, at any display rate and however late the console wakes.

use std::time::Duration;

use multicart_sdk::TICKS_PER_SECOND;

/// After a stall, the game runs at most this many ticks at once, and the rest of the time is forgotten.
const MOST_CATCHING_UP: u32 = 5;

const NANOS: u128 = 1_000_000_000;

#[derive(Debug, Clone, Copy)]
pub struct TickClock {
    start: Duration,
    /// The ticks since `start` that were run or forgotten.
    counted: u64,
    /// How many ticks the console meant to sleep through.
    planned: u32,
}

impl TickClock {
    /// The first tick is due one tick after `now`.
    pub fn start(now: Duration) -> Self {
        Self { start: now, counted: 0, planned: 1 }
    }

    /// How many ticks to run now.
    pub fn take(&mut self, now: Duration) -> u32 {
        let owed = (self.elapsed(now) / NANOS).saturating_sub(self.counted.into());
        self.counted += owed as u64;
        owed.min((self.planned - 1 + MOST_CATCHING_UP).into()) as u32
    }

    /// When to wake to run so many ticks in one batch. Those do not count as catching up.
    pub fn plan(&mut self, ticks: u32) -> Duration {
        self.planned = ticks.max(1);
        let nanos =
            (u128::from(self.counted + u64::from(self.planned)) * NANOS).div_ceil(TICKS_PER_SECOND.into());
        self.start + Duration::from_nanos(nanos as u64)
    }

    /// How far it is from the last tick to the next, from 0 to 1.
    pub fn fraction(&self, now: Duration) -> f64 {
        (self.elapsed(now) as f64 / NANOS as f64 - self.counted as f64).clamp(0.0, 1.0)
    }

    /// In billionths of a tick.
    fn elapsed(&self, now: Duration) -> u128 {
        now.saturating_sub(self.start).as_nanos() * u128::from(TICKS_PER_SECOND)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_display_gets_sixty_ticks_a_second() {
        for hertz in [24, 48, 60, 144, 240] {
            let mut clock = TickClock::start(Duration::ZERO);
            let frames = (1..=hertz * 100).map(|frame| Duration::from_secs(frame) / hertz as u32);
            assert_eq!(frames.map(|now| clock.take(now)).sum::<u32>(), 6000, "{hertz} Hz");
        }
    }

    #[test]
    fn a_stall_is_followed_by_five_ticks_and_no_more() {
        let mut clock = TickClock::start(Duration::ZERO);
        assert_eq!(clock.take(Duration::from_secs(60)), 5);
        assert_eq!(clock.take(Duration::from_secs(60)), 0);
    }

    #[test]
    fn waking_as_planned_gives_the_planned_ticks() {
        let mut clock = TickClock::start(Duration::from_millis(7));
        for ticks in [1, 1, 30, 1, 30, 30] {
            let due = clock.plan(ticks);
            assert_eq!(clock.take(due), ticks);
            assert!(clock.fraction(due) < 0.001);
        }
    }
}
