//! What can be wrong with the text of a tune.

use super::parse::{MOST_BYTES, MOST_MINUTES, MOST_NOTES, MOST_PARTS, MOST_VOICES};

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Mistake {
    #[error("expected `tempo N`, `voice NAME`, `part NAME`, `play PARTS`, `loop PARTS` or `VOICE: NOTES`")]
    UnknownStatement,
    #[error("{what} must be a number from {least} to {most}, not `{text}`")]
    Number { what: String, least: f64, most: f64, text: String },
    #[error("`{0}` is not a note; write it like c4, f#5:2, bb3+d4:0.5@0.6, or - for a rest")]
    NotANote(String),
    #[error("`{0}` is not a setting; write it like volume=0.4")]
    NotASetting(String),
    #[error("`{0}` is not a wave; use sine, triangle, square, pulse, saw or noise")]
    UnknownWave(String),
    #[error(
        "a voice has no `{0}`; it has wave, volume, attack, decay, sustain, release, pan, vibrato, slide, cutoff, \
         detune and echo"
    )]
    UnknownSetting(String),
    #[error("there is no voice `{0}`; put `voice {0}` above this line")]
    UnknownVoice(String),
    #[error("there is no part `{0}`")]
    UnknownPart(String),
    #[error("a tune has only one tempo")]
    SecondTempo,
    #[error("a tune has only one `loop`; add to it with `play`")]
    SecondLoop,
    #[error("the parts that loop are empty")]
    EmptyLoop,
    #[error("there is a voice `{0}` already")]
    SecondVoice(String),
    #[error("there is a part `{0}` already")]
    SecondPart(String),
    #[error("the tune has no notes")]
    NoNotes,
    #[error("a tune is at most {} KiB", MOST_BYTES / 1024)]
    TooLarge,
    #[error("a tune has at most {MOST_VOICES} voices")]
    ManyVoices,
    #[error("a tune has at most {MOST_PARTS} parts")]
    ManyParts,
    #[error("a tune plays at most {MOST_NOTES} notes")]
    ManyNotes,
    #[error("a tune lasts at most {MOST_MINUTES} minutes")]
    TooLong,
}
