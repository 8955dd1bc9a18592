//! How fast pieces fall.

use multicart_sdk::TICKS_PER_SECOND;

const FASTEST_LEVEL: usize = 20;

/// Time is counted in billionths of a tick, so that no level's speed is rounded noticeably.
const TICK: u64 = 1_000_000_000;

/// The time that a row takes at each level L: (0.8 - 0.007 (L-1))^(L-1) seconds.
const ROW_TIMES: [u64; FASTEST_LEVEL] = {
    let mut times = [TICK * TICKS_PER_SECOND as u64; FASTEST_LEVEL];
    let mut index = 0;
    while index < FASTEST_LEVEL {
        let mut power = 0;
        while power < index {
            times[index] = times[index] * (800 - 7 * index as u64) / 1000;
            power += 1;
        }
        index += 1;
    }
    times
};

/// The speed of one level.
#[derive(Debug, Clone, Copy)]
pub struct Gravity {
    row_time: u64,
}

impl Gravity {
    pub fn at(level: u32) -> Self {
        Self { row_time: ROW_TIMES[(level as usize).clamp(1, FASTEST_LEVEL) - 1] }
    }

    /// The rows that fall in this many ticks. `carry` keeps the part of a row that is left over.
    pub fn pull(self, ticks: u32, carry: &mut u64) -> u32 {
        *carry += u64::from(ticks) * TICK;
        if *carry < self.row_time {
            return 0;
        }
        let rows = *carry / self.row_time;
        *carry %= self.row_time;
        rows as u32
    }

    /// The whole ticks that a row takes.
    pub fn ticks_a_row(self) -> u32 {
        (self.row_time / TICK) as u32
    }
}
