//! Reads the text of a tune, and lays its parts end to end.

use super::{
    Mistake, Note, Tune, Voice,
    wave::Timbre,
    words::{Beat, number},
};
use crate::audio::{RATE, SoundError};

pub(super) const MOST_BYTES: usize = 256 * 1024;
pub(super) const MOST_VOICES: usize = 32;
pub(super) const MOST_PARTS: usize = 256;
pub(super) const MOST_NOTES: usize = 50_000;
pub(super) const MOST_MINUTES: f64 = 60.0;
/// In steps. Sums of fractions such as 0.1 miss the end of a part by less than this.
const SLACK: f64 = 1e-6;

impl Tune {
    pub fn parse(text: &str) -> Result<Self, SoundError> {
        if text.len() > MOST_BYTES {
            return Err(Mistake::TooLarge.into());
        }
        let mut score = Score { parts: vec![Part::default()], ..Score::default() };
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        for (line, text) in (1..).zip(lines) {
            for statement in without_comment(text).split(';') {
                score
                    .read(statement.trim(), line)
                    .map_err(|mistake| SoundError::TuneLine { line, mistake })?;
            }
        }
        score.arrange()
    }
}

fn without_comment(line: &str) -> &str {
    let starts_a_word =
        |&at: &usize| line[..at].chars().next_back().is_none_or(|c| c.is_whitespace() || c == ';');
    &line[..line.match_indices('#').map(|(at, _)| at).find(starts_a_word).unwrap_or(line.len())]
}

/// A tune as it is written. Times are in steps.
#[derive(Default)]
struct Score<'a> {
    tempo: Option<f64>,
    voices: Vec<(&'a str, Voice)>,
    /// The first has no name.
    parts: Vec<Part<'a>>,
    /// The words of `play` and `loop` lines, each with its line.
    order: Vec<(&'a str, usize)>,
    /// How many of those come before the `loop`.
    intro_parts: Option<usize>,
}

#[derive(Default)]
struct Part<'a> {
    name: &'a str,
    /// One for each voice.
    staves: Vec<Stave>,
}

#[derive(Default)]
struct Stave {
    notes: Vec<Written>,
    length: f64,
}

struct Written {
    start: f64,
    length: f64,
    pitch: i32,
    volume: f32,
}

impl<'a> Score<'a> {
    fn read(&mut self, statement: &'a str, line: usize) -> Result<(), Mistake> {
        if let Some((voice, beats)) = statement.split_once(':')
            && !voice.trim_end().contains(char::is_whitespace)
        {
            return self.read_beats(voice.trim_end(), beats);
        }
        match statement.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["tempo", _] if self.tempo.is_some() => return Err(Mistake::SecondTempo),
            ["tempo", tempo] => self.tempo = Some(number("tempo", tempo, 10.0..=4000.0)?),
            ["voice", name, ref settings @ ..] if !name.contains('=') => {
                let mut voice = Voice::new(Timbre::named(name).unwrap_or(Timbre::Triangle));
                settings.iter().try_for_each(|setting| voice.set(setting))?;
                self.add_voice(name, voice)?;
            }
            ["part", name] if self.part(name).is_some() => {
                return Err(Mistake::SecondPart(name.into()));
            }
            ["part", _] if self.parts.len() > MOST_PARTS => {
                return Err(Mistake::ManyParts);
            }
            ["part", name] => self.parts.push(Part { name, staves: Vec::new() }),
            ["loop", _, ..] if self.intro_parts.is_some() => return Err(Mistake::SecondLoop),
            [word @ ("play" | "loop"), ref parts @ ..] if !parts.is_empty() => {
                if word == "loop" {
                    self.intro_parts = Some(self.order.len());
                }
                self.order.extend(parts.iter().filter(|&&part| part != "|").map(|&part| (part, line)));
            }
            _ => {
                return Err(Mistake::UnknownStatement);
            }
        }
        Ok(())
    }

    fn voice(&self, name: &str) -> Option<usize> {
        self.voices.iter().position(|&(known, _)| known == name)
    }

    fn part(&self, name: &str) -> Option<&Part<'a>> {
        self.parts[1..].iter().find(|part| part.name == name)
    }

    fn add_voice(&mut self, name: &'a str, voice: Voice) -> Result<usize, Mistake> {
        if self.voice(name).is_some() {
            return Err(Mistake::SecondVoice(name.into()));
        }
        if self.voices.len() == MOST_VOICES {
            return Err(Mistake::ManyVoices);
        }
        self.voices.push((name, voice));
        Ok(self.voices.len() - 1)
    }

    fn read_beats(&mut self, name: &'a str, beats: &str) -> Result<(), Mistake> {
        let voice = match (self.voice(name), Timbre::named(name)) {
            (Some(voice), _) => voice,
            (None, Some(wave)) => self.add_voice(name, Voice::new(wave))?,
            (None, None) => {
                return Err(Mistake::UnknownVoice(name.into()));
            }
        };
        let staves = &mut self.parts.last_mut().expect("there is always an unnamed part").staves;
        staves.resize_with(self.voices.len(), Stave::default);
        let stave = &mut staves[voice];
        let mut length = 1.0;
        for word in beats.split(|c: char| c.is_whitespace() || c == '|').filter(|word| !word.is_empty()) {
            let Beat { pitches, length: own_length, volume } = Beat::parse(word)?;
            length = own_length.unwrap_or(length);
            let start = stave.length;
            stave.notes.extend(pitches.into_iter().map(|pitch| Written { start, length, pitch, volume }));
            stave.length += length;
        }
        Ok(())
    }

    /// Each part in the order of play, with its transposition. The unnamed part leads.
    fn sequence(&self) -> Result<Vec<(&Part<'a>, i32)>, SoundError> {
        if self.order.is_empty() {
            return Ok(self.parts.iter().map(|part| (part, 0)).collect());
        }
        let find = |word: &str| {
            if let Some(part) = self.part(word) {
                return Ok((part, 0));
            }
            let unknown = || Mistake::UnknownPart(word.into());
            let (name, shift) = word.split_at(word.rfind(['+', '-']).ok_or_else(unknown)?);
            let part = self.part(name).ok_or_else(unknown)?;
            Ok((part, number("a transposition", shift, -48.0..=48.0)?.round() as i32))
        };
        let named = self
            .order
            .iter()
            .map(|&(word, line)| find(word).map_err(|mistake| SoundError::TuneLine { line, mistake }));
        std::iter::once(Ok((&self.parts[0], 0))).chain(named).collect()
    }

    fn arrange(&self) -> Result<Tune, SoundError> {
        let steps_per_minute = self.tempo.unwrap_or(120.0) * 4.0;
        let frames_per_step = f64::from(RATE) * 60.0 / steps_per_minute;
        let frames = |steps: f64| (steps * frames_per_step).round() as u32;
        let mut notes = Vec::new();
        let mut part_start = 0.0;
        let mut intro = None;
        for (place, (part, shift)) in self.sequence()?.into_iter().enumerate() {
            let part_length = part.staves.iter().map(|stave| stave.length).fold(0.0, f64::max);
            if part_start + part_length > steps_per_minute * MOST_MINUTES {
                return Err(Mistake::TooLong.into());
            }
            for (voice, stave) in part.staves.iter().enumerate() {
                for (start, written) in stave.repeated(part_length) {
                    if notes.len() == MOST_NOTES {
                        return Err(Mistake::ManyNotes.into());
                    }
                    notes.push(Note {
                        start: frames(part_start + start),
                        length: frames(written.length.min(part_length - start)),
                        hertz: 440.0 * ((written.pitch + shift) as f32 / 12.0).exp2(),
                        volume: written.volume,
                        voice,
                    });
                }
            }
            part_start += part_length;
            if self.intro_parts == Some(place) {
                intro = Some(frames(part_start));
            }
        }
        notes.sort_by_key(|note| note.start);
        let last = notes.last().ok_or(Mistake::NoNotes)?;
        if intro.is_some_and(|intro| intro >= frames(part_start)) {
            return Err(Mistake::EmptyLoop.into());
        }
        Ok(Tune {
            intro,
            voices: self.voices.iter().map(|&(_, voice)| voice).collect(),
            length: frames(part_start).max(last.start + 1),
            notes,
            frames_per_step: frames_per_step as f32,
        })
    }
}

impl Stave {
    /// Its notes over and over until `end`, each with its start.
    fn repeated(&self, end: f64) -> impl Iterator<Item = (f64, &Written)> {
        let rounds = if self.notes.is_empty() { 0 } else { u32::MAX };
        (0..rounds)
            .flat_map(move |round| {
                self.notes.iter().map(move |note| (f64::from(round) * self.length + note.start, note))
            })
            .take_while(move |&(start, _)| start < end - SLACK)
    }
}
