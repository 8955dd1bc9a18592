//! A sound that is ready to play, whatever its format.

use std::{fmt::Display, sync::Arc};

use multicart_sdk::console::is_sound_file;

use super::{
    Repeat, Source,
    recording::{Playback, Recording},
    tune::{Synth, Tune},
};

/// Why a sound cannot be played.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SoundError {
    #[error("the cartridge has no such file")]
    Missing,
    #[error("line {line}: {reason}")]
    Tune { line: usize, reason: String },
    #[error("{0}")]
    Unplayable(String),
}

impl SoundError {
    pub(super) fn unplayable(reason: impl Display) -> Self {
        Self::Unplayable(reason.to_string())
    }
}

#[derive(Clone)]
pub(super) enum Clip {
    Tune(Arc<Tune>),
    Recording(Arc<Recording>),
}

impl Clip {
    /// Reads all of a tune, or just the headers of a recording. A name that is no file's stands for a tune.
    pub fn open(name: &str, bytes: Vec<u8>) -> Result<Self, SoundError> {
        if is_sound_file(name) && !name.to_ascii_lowercase().ends_with(".tune") {
            return Ok(Self::Recording(Arc::new(Recording::open(bytes)?)));
        }
        Ok(Self::Tune(Arc::new(Tune::parse(&String::from_utf8_lossy(&bytes))?)))
    }

    /// `pitch` is a factor. It speeds a recording up, and transposes a tune.
    pub fn start(&self, pitch: f32, repeat: Repeat) -> Box<dyn Source> {
        match self {
            Self::Tune(tune) => Box::new(Synth::new(Arc::clone(tune), pitch, repeat)),
            Self::Recording(recording) => Box::new(Playback::new(Arc::clone(recording), pitch, repeat)),
        }
    }

    /// About how many bytes it holds.
    pub fn weight(&self) -> usize {
        match self {
            Self::Tune(tune) => size_of_val(tune.notes.as_slice()),
            Self::Recording(recording) => recording.weight(),
        }
    }
}

/// Says whether a `.wav`, `.ogg` or `.tune` file plays to its end. For notes given in place of a file name, pass
/// them as both.
pub fn check_sound(name: &str, bytes: &[u8]) -> Result<(), SoundError> {
    match Clip::open(name, bytes.to_vec())? {
        Clip::Tune(_) => Ok(()),
        Clip::Recording(recording) => recording.verify(),
    }
}
