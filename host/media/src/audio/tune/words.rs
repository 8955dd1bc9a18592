//! The smallest pieces of a tune's text: numbers, pitches and beats.

use std::ops::RangeInclusive;

use super::Mistake;

pub(super) fn number(what: &str, text: &str, range: RangeInclusive<f64>) -> Result<f64, Mistake> {
    let (least, most) = (*range.start(), *range.end());
    let value = text.parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| Mistake::Number { what: what.into(), least, most, text: text.into() })
}

/// A note, chord or rest, such as `c4+e4:2@0.5`.
pub(super) struct Beat {
    /// In semitones from a4. A rest has none.
    pub pitches: Vec<i32>,
    /// In steps.
    pub length: Option<f64>,
    pub volume: f32,
}

impl Beat {
    pub fn parse(word: &str) -> Result<Self, Mistake> {
        let (rest, volume) = split_number(word, '@', "a note's volume", 0.0..=4.0)?;
        let (chord, length) = split_number(rest, ':', "a note's length", 0.01..=4096.0)?;
        let unknown = || Mistake::NotANote(word.into());
        let pitches = if chord == "-" { Some(Vec::new()) } else { chord.split('+').map(pitch).collect() };
        Ok(Self { pitches: pitches.ok_or_else(unknown)?, length, volume: volume.unwrap_or(1.0) as f32 })
    }
}

fn split_number<'a>(
    word: &'a str,
    mark: char,
    what: &str,
    range: RangeInclusive<f64>,
) -> Result<(&'a str, Option<f64>), Mistake> {
    match word.split_once(mark) {
        Some((rest, text)) => Ok((rest, Some(number(what, text, range)?))),
        None => Ok((word, None)),
    }
}

fn pitch(name: &str) -> Option<i32> {
    let (letter, accidental, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let letter = Some(letter.to_ascii_lowercase()).filter(u8::is_ascii_lowercase)?;
    let above_c = "c d ef g a b".find(char::from(letter))? as i32;
    let octave = char::from(octave).to_digit(10)? as i32;
    Some((octave - 4) * 12 + above_c - 9 + accidental)
}
