//! Music as notes: the `.tune` format and its synthesiser.

mod echo;
mod mistake;
mod parse;
mod sounding;
mod synth;
mod voice;
mod wave;
mod words;

pub use mistake::Mistake;
use multicart_sdk::console::Tone;
pub(super) use synth::Synth;
use voice::Voice;

use super::{millis_to_frames, tame};

/// Every note of a tune, in the order that they start. Times are in frames.
#[derive(Debug)]
pub(super) struct Tune {
    voices: Vec<Voice>,
    pub notes: Vec<Note>,
    /// Where a loop begins again: never 0, and after the start of every note.
    pub length: u32,
    frames_per_step: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Note {
    pub start: u32,
    /// Until its release begins.
    pub length: u32,
    pub hertz: f32,
    pub volume: f32,
    voice: usize,
}

impl Tune {
    /// A tone is a tune of one note, which fades and slides over its length.
    pub fn of_tone(tone: &Tone) -> Self {
        const LOUDNESS: f32 = 0.4;
        const MOST_MILLIS: u32 = 60_000;
        let [hertz, to_hertz] = [tone.hertz, tone.to_hertz].map(|hertz| tame(hertz, 8.0, 20_000.0, 440.0));
        let millis = tone.millis.clamp(1, MOST_MILLIS) as f32;
        let plain = Voice::new(tone.wave.into());
        let voice = Voice {
            volume: LOUDNESS,
            decay: millis - plain.attack,
            sustain: 0.0,
            slide: 12.0 * (to_hertz / hertz).log2(),
            ..plain
        };
        let length = millis_to_frames(millis) as u32;
        let note = Note { start: 0, length, hertz, volume: tame(tone.volume, 0.0, 1.0, 0.0), voice: 0 };
        Self { voices: vec![voice], notes: vec![note], length, frames_per_step: length as f32 }
    }
}
