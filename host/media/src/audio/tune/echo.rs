//! A delay in time with the tune, which bounces between the ears and dulls as it goes.

use crate::audio::{Frame, RATE};

/// A dotted eighth falls between the notes.
const DELAY_STEPS: f32 = 3.0;
const FEEDBACK: f32 = 0.4;
/// The share of a sudden change that gets through one bounce at once.
const BRIGHTNESS: f32 = 0.35;
/// Below this, 80 dB down, an echo is gone.
const INAUDIBLE: f32 = 1e-4;
/// How much of a bounce the far ear hears.
const FAR_EAR: f32 = 0.4;

pub(super) struct Echo {
    line: Vec<Frame>,
    at: usize,
    dulled: Frame,
    quiet_frames: usize,
}

impl Echo {
    pub fn new(frames_per_step: f32) -> Self {
        Self { line: vec![[0.0; 2]; delay(frames_per_step)], at: 0, dulled: [0.0; 2], quiet_frames: 0 }
    }

    /// Keeps in time with a tune whose speed has changed, by dropping its oldest frames or waiting before them.
    pub fn retime(&mut self, frames_per_step: f32) {
        let (old, new) = (self.line.len(), delay(frames_per_step));
        self.line.rotate_left(std::mem::take(&mut self.at));
        self.line.splice(..old.saturating_sub(new), std::iter::repeat_n([0.0; 2], new.saturating_sub(old)));
    }

    pub fn render(&mut self, heard: &[f32], out: &mut [Frame]) {
        for (heard, out) in heard.iter().zip(out) {
            let slot = &mut self.line[self.at];
            let [left, right] = &mut self.dulled;
            *left += (slot[0] - *left) * BRIGHTNESS;
            *right += (slot[1] - *right) * BRIGHTNESS;
            out[0] += *left + *right * FAR_EAR;
            out[1] += *right + *left * FAR_EAR;
            *slot = [heard + *right * FEEDBACK, *left * FEEDBACK];
            if slot[0].abs() + slot[1].abs() > INAUDIBLE {
                self.quiet_frames = 0;
            } else {
                // A trace is left, since numbers that dwindle for ever become slow to compute with.
                *slot = [1e-12; 2];
                self.quiet_frames += 1;
            }
            self.at = (self.at + 1) % self.line.len();
        }
    }

    pub fn is_over(&self) -> bool {
        self.quiet_frames >= self.line.len()
    }
}

/// In frames, and at most a second.
fn delay(frames_per_step: f32) -> usize {
    let mut delay = (frames_per_step * DELAY_STEPS) as usize;
    while delay > RATE as usize {
        delay /= 2;
    }
    delay
}
