//! Plays a recording at the mixer's rate and any pitch.

use std::sync::Arc;

use super::{Cursor, LoopPoints, Recording, circuit::Circuit};
use crate::audio::{Frame, Looping, RATE, SoundError, Sounder, SourceState};

/// Bounds the decoding that one frame of output can cost.
const MOST_STEP: f64 = 16.0;

pub(in crate::audio) struct Playback {
    frames: Frames,
    rate: f64,
    /// Two factors, which to a recording are the same thing.
    pitch: f64,
    speed: f64,
    /// The play head is this far past the second frame of `window`.
    offset: f64,
    window: [Frame; 4],
    frames_past_end: usize,
}

enum Frames {
    Once(Box<Cursor>),
    Forever(Box<Circuit>),
}

impl Playback {
    pub fn new(recording: Arc<Recording>, repeat: Looping) -> Self {
        let (rate, own) = (f64::from(recording.rate), recording.loop_points);
        let frames = match repeat {
            Looping::Once => Frames::Once(Cursor::new(recording).into()),
            Looping::Forever => Frames::Forever(Circuit::new(recording, own).into()),
            Looping::After { millis } => {
                let points = LoopPoints::new((millis * rate / 1000.0).round() as u64, own.end);
                Frames::Forever(Circuit::new(recording, points).into())
            }
        };
        Self { frames, rate, pitch: 1.0, speed: 1.0, offset: 3.0, window: [[0.0; 2]; 4], frames_past_end: 0 }
    }

    fn next_frame(&mut self) -> Result<Frame, SoundError> {
        let frame = match &mut self.frames {
            Frames::Once(cursor) => cursor.next()?,
            Frames::Forever(circuit) => Some(circuit.next()?),
        };
        self.frames_past_end += usize::from(frame.is_none());
        Ok(frame.unwrap_or_default())
    }
}

impl Sounder for Playback {
    fn render(&mut self, out: &mut [Frame]) -> Result<SourceState, SoundError> {
        // Frames of the recording for each frame played.
        let step = (self.rate * self.pitch * self.speed / f64::from(RATE)).min(MOST_STEP);
        for out in out {
            while self.offset >= 1.0 {
                self.window = [self.window[1], self.window[2], self.window[3], self.next_frame()?];
                self.offset -= 1.0;
            }
            *out = [0, 1].map(|side| catmull_rom(self.window.map(|frame| frame[side]), self.offset as f32));
            self.offset += step;
        }
        Ok(if self.frames_past_end >= self.window.len() {
            SourceState::Finished
        } else {
            SourceState::Sounding
        })
    }

    fn set_pitch(&mut self, factor: f32) {
        self.pitch = factor.into();
    }

    fn set_speed(&mut self, factor: f32) {
        self.speed = factor.into();
    }
}

/// A smooth curve through four samples, at `t` of the way from the second to the third.
fn catmull_rom([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}
