//! Why a sound cannot be played.

use super::tune::Mistake;
use crate::limits::{MIB, RECORDING_HEADER, RECORDING_TAGS, SAMPLE_RATE, VORBIS_VALUES};

/// Why a sound cannot be played, as a clause.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum SoundError {
    #[error("the cartridge has no such file")]
    Missing,
    #[error("line {line}: {mistake}")]
    TuneLine { line: usize, mistake: Mistake },
    #[error(transparent)]
    Tune(#[from] Mistake),
    #[error("its format is not supported: it is not a WAV, Ogg Vorbis, FLAC or MP3 file")]
    UnknownFormat,
    /// The words name what the file holds, such as "Opus sound".
    #[error("{0} is not supported: save it as a 16-bit WAV, Ogg Vorbis, FLAC or MP3 file")]
    Unsupported(String),
    #[error("the file is cut short")]
    CutShort,
    /// With the decoder's own words.
    #[error("the file is damaged ({0})")]
    Damaged(&'static str),
    #[error("it holds no sound")]
    Empty,
    #[error("its sample rate, {0}, is not from 1 to {SAMPLE_RATE}")]
    SampleRate(u32),
    #[error("it has more than the limit of {} MiB of tags or other data that is not sound", RECORDING_HEADER / MIB)]
    LargeHeader,
    #[error("it has more than the limit of {RECORDING_TAGS} tags")]
    ManyTags,
    #[error("its codebooks are too large: the limit is {VORBIS_VALUES} values")]
    LargeCodebooks,
}
