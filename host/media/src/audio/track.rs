//! A source with its place in the mix.

use std::sync::mpsc::Sender;

use super::{Frame, SoundError, Sounder, SourceState, millis_to_frames};

/// The quickest change of loudness that makes no click.
const QUICK_FADE_MILLIS: f32 = 8.0;

/// The name of a sound that broke off, and why it did.
pub(super) type Breakdown = (String, SoundError);

pub(super) struct Track {
    sound: String,
    pub source: Box<dyn Sounder>,
    /// The game's name for it, which is its channel or the name of its loop.
    pub key: Option<String>,
    pub gains: Frame,
    /// These glide towards `gains`.
    gains_now: Frame,
    /// Glides towards the level that the mixer wants.
    pub level: f32,
    fade_frames: f32,
}

impl Track {
    pub fn new(sound: &str, source: Box<dyn Sounder>, gains: Frame) -> Self {
        let fade_frames = millis_to_frames(QUICK_FADE_MILLIS);
        Self { sound: sound.into(), source, key: None, gains, gains_now: gains, level: 0.0, fade_frames }
    }

    pub fn keyed(self, key: Option<&str>) -> Self {
        Self { key: key.map(str::to_owned), ..self }
    }

    pub fn with_fade(self, millis: f32) -> Self {
        Self { fade_frames: millis_to_frames(millis), ..self }
    }

    /// Whether it would add anything to the mix at this level.
    pub fn is_heard(&self, level: f32) -> bool {
        self.level > 0.0 || level > 0.0
    }

    pub fn mix(&mut self, level: f32, out: &mut [Frame], faults: &Sender<Breakdown>) -> SourceState {
        let mut scratch = [[0.0; 2]; 256];
        let step = 1.0 / self.fade_frames;
        for out in out.chunks_mut(scratch.len()) {
            // A track that has faded out stands still.
            if !self.is_heard(level) {
                break;
            }
            let scratch = &mut scratch[..out.len()];
            scratch.fill([0.0; 2]);
            let state = self.source.render(scratch).unwrap_or_else(|error| {
                faults.send((self.sound.clone(), error)).ok();
                SourceState::Finished
            });
            for (out, frame) in out.iter_mut().zip(scratch) {
                self.level = level.clamp(self.level - step, self.level + step);
                for side in 0..2 {
                    let gain = &mut self.gains_now[side];
                    *gain = self.gains[side].clamp(*gain - step, *gain + step);
                    out[side] += frame[side] * *gain * self.level;
                }
            }
            if state == SourceState::Finished {
                return state;
            }
        }
        SourceState::Sounding
    }
}
