//! A sound that is ready to play, whatever its format.

use std::sync::Arc;

use multicart_sdk::console::is_sound_file;

use super::{
    Looping, SoundError, Sounder,
    recording::{Playback, Recording},
    tune::{Synth, Tune},
};

/// A name that ends in one of these was meant as a file, so it would not help to report a mistake in its notes.
const OTHER_FORMATS: [&str; 11] =
    ["aac", "aif", "aiff", "it", "m4a", "mid", "mod", "opus", "s3m", "wma", "xm"];

#[derive(Clone)]
pub(super) enum Clip {
    Tune(Arc<Tune>),
    Recording(Arc<Recording>),
}

impl Clip {
    /// Reads a sound file. If `name` is not that of a sound file, `bytes` are the notes of a tune.
    pub fn open(name: &str, bytes: Vec<u8>) -> Result<Self, SoundError> {
        if is_sound_file(name) && !name.to_ascii_lowercase().ends_with(".tune") {
            return Ok(Self::Recording(Arc::new(Recording::open(bytes)?)));
        }
        if let Some((_, extension)) = name.rsplit_once('.')
            && OTHER_FORMATS.iter().any(|format| format.eq_ignore_ascii_case(extension))
        {
            return Err(SoundError::Unsupported(format!("a .{extension} file")));
        }
        Ok(Self::Tune(Arc::new(Tune::parse(&String::from_utf8_lossy(&bytes))?)))
    }

    /// `pitch` is a factor. It speeds a recording up, and transposes a tune.
    pub fn start(&self, pitch: f32, repeat: Looping) -> Box<dyn Sounder> {
        let mut source: Box<dyn Sounder> = match self {
            Self::Tune(tune) => Box::new(Synth::new(Arc::clone(tune), repeat)),
            Self::Recording(recording) => Box::new(Playback::new(Arc::clone(recording), repeat)),
        };
        source.set_pitch(pitch);
        source
    }

    /// About how many bytes it holds.
    pub fn weight(&self) -> usize {
        match self {
            Self::Tune(tune) => size_of_val(tune.notes.as_slice()),
            Self::Recording(recording) => recording.weight(),
        }
    }
}

/// Says whether a sound file plays to its end. For notes given in place of a file name, pass
/// them as both.
pub fn check_sound(name: &str, bytes: &[u8]) -> Result<(), SoundError> {
    match Clip::open(name, bytes.to_vec())? {
        Clip::Tune(_) => Ok(()),
        Clip::Recording(recording) => recording.verify(),
    }
}

/// Whether it is a tune with a `loop`, which a 1.0 console refuses. It takes what [`check_sound`] takes.
pub fn is_new_sound(name: &str, bytes: &[u8]) -> bool {
    matches!(Clip::open(name, bytes.to_vec()), Ok(Clip::Tune(tune)) if tune.intro.is_some())
}
