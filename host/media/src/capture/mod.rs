//! Turning pictures into GIFs, and keeping the last few seconds that were on screen.

mod change;
mod gif;
mod palette;
mod recent;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use self::gif::Gif;
pub use recent::Recent;

/// A GIF counts in hundredths of a second, and browsers slow down what is under two, so 60 is out of reach.
pub const FRAMES_PER_SECOND: u32 = 30;

/// The size of a GIF unless another is asked for.
pub const GIF_SIZE: (u32, u32) = (960, 540);

/// When a frame is due.
pub fn time_of(frame: u64) -> Duration {
    Duration::from_secs(frame) / FRAMES_PER_SECOND
}
