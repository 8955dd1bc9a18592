//! Music as notes: the `.tune` format and its synthesiser.

mod echo;
mod mistake;
mod parse;
mod sounding;
mod synth;
mod tone;
mod voice;
mod wave;
mod words;

pub use mistake::Mistake;
pub(super) use sounding::Sounding;
pub(super) use synth::Synth;
use voice::Voice;

/// Every note of a tune, in the order that they start. Times are in frames.
#[derive(Debug)]
pub(super) struct Tune {
    voices: Vec<Voice>,
    pub notes: Vec<Note>,
    /// Never 0, and after the start of every note.
    pub length: u32,
    /// Where its `loop` begins, if it has one. It is less than the length.
    pub intro: Option<u32>,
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
