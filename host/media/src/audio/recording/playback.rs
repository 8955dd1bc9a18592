//! Plays a recording at the mixer's rate and any pitch.

use std::sync::Arc;

use super::{Cursor, Recording};
use crate::audio::{Frame, RATE, Repeat, SoundError, Source, SourceState};

/// Bounds the decoding that one frame of output can cost.
const MOST_SPEED: f64 = 16.0;

pub(in crate::audio) struct Playback {
    cursor: Cursor,
    repeat: Repeat,
    /// Frames of the recording for each frame played.
    speed: f64,
    /// The play head is this far past the second frame of `window`.
    offset: f64,
    window: [Frame; 4],
    frames_past_end: usize,
}

impl Playback {
    pub fn new(recording: Arc<Recording>, pitch: f32, repeat: Repeat) -> Self {
        let speed = (f64::from(recording.rate) * f64::from(pitch) / f64::from(RATE)).min(MOST_SPEED);
        let cursor = Cursor::new(recording);
        Self { cursor, repeat, speed, offset: 3.0, window: [[0.0; 2]; 4], frames_past_end: 0 }
    }

    fn next_frame(&mut self) -> Result<Frame, SoundError> {
        while self.frames_past_end == 0 {
            match self.cursor.next()? {
                Some(frame) => return Ok(frame),
                None if self.repeat == Repeat::Once => break,
                None => {}
            }
        }
        self.frames_past_end += 1;
        Ok([0.0; 2])
    }
}

impl Source for Playback {
    fn render(&mut self, out: &mut [Frame]) -> Result<SourceState, SoundError> {
        for out in out {
            while self.offset >= 1.0 {
                self.window = [self.window[1], self.window[2], self.window[3], self.next_frame()?];
                self.offset -= 1.0;
            }
            *out = [0, 1].map(|side| catmull_rom(self.window.map(|frame| frame[side]), self.offset as f32));
            self.offset += self.speed;
        }
        Ok(if self.frames_past_end >= self.window.len() {
            SourceState::Finished
        } else {
            SourceState::Sounding
        })
    }
}

/// A smooth curve through four samples, at `t` of the way from the second to the third.
fn catmull_rom([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}
