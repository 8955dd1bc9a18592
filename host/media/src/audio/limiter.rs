//! Keeps the mix within what a device can play, without the crackle of clipping.

use super::{Frame, RATE};

/// A mix that stays under this passes untouched.
const KNEE: f32 = 0.8;
/// The share of the way that the level moves each frame: up in about 1 ms, down in about 150.
const ATTACK: f32 = 1000.0 / RATE as f32;
const RELEASE: f32 = 1.0 / (0.15 * RATE as f32);

#[derive(Default)]
pub(super) struct Limiter {
    level: f32,
}

impl Limiter {
    pub fn apply(&mut self, frames: &mut [Frame]) {
        for [left, right] in frames {
            let peak = left.abs().max(right.abs()).max(KNEE);
            self.level += (peak - self.level) * if peak > self.level { ATTACK } else { RELEASE };
            let gain = KNEE / self.level.max(KNEE);
            (*left, *right) = (round_off(*left * gain), round_off(*right * gain));
        }
    }
}

/// Bends what gets past the gain in its first millisecond.
fn round_off(sample: f32) -> f32 {
    let excess = sample.abs() - KNEE;
    if excess <= 0.0 {
        sample
    } else {
        (KNEE + (1.0 - KNEE) * excess / (excess + 1.0 - KNEE)).copysign(sample)
    }
}
