//! Plays a tune as it goes. Notes and echoes ring on across the end of a loop, so it has no seam.

use std::sync::Arc;

use super::{
    Note, Tune,
    echo::Echo,
    sounding::{BLOCK, Sounding},
};
use crate::audio::{Frame, Looping, RATE, SoundError, Sounder, SourceState};

/// Notes that sound at once. One more cuts the oldest short.
const MOST_NOTES: usize = 32;
/// Notes that are being cut short. Beyond this, new notes are dropped.
const MOST_FADING: usize = 8;

pub(in crate::audio) struct Synth {
    tune: Arc<Tune>,
    pitch: f32,
    speed: f64,
    /// Where it goes back to from its end, if it repeats.
    intro: Option<u32>,
    /// The place in the tune, in frames at its own tempo.
    now: f64,
    next_note: usize,
    /// Oldest first.
    sounding: Vec<Sounding>,
    fading: Vec<Sounding>,
    echo: Option<Echo>,
}

impl Synth {
    pub fn new(tune: Arc<Tune>, repeat: Looping) -> Self {
        let echo = tune.voices.iter().any(|voice| voice.echo > 0.0).then(|| Echo::new(tune.frames_per_step));
        let intro = match repeat {
            Looping::Once => None,
            Looping::Forever => Some(tune.intro.unwrap_or(0)),
            Looping::After { millis } => {
                let frames = (millis * f64::from(RATE) / 1000.0).round() as u32;
                Some(if frames < tune.length { frames } else { 0 })
            }
        };
        let (sounding, fading) = (Vec::new(), Vec::new());
        Self { tune, pitch: 1.0, speed: 1.0, intro, now: 0.0, next_note: 0, sounding, fading, echo }
    }

    /// Starts the notes that are due, and says how many frames pass before more are.
    fn start_notes(&mut self) -> usize {
        loop {
            let (note, length) = (self.tune.notes.get(self.next_note).copied(), f64::from(self.tune.length));
            let due = note.map_or(length, |note| note.start.into());
            match (note, self.intro) {
                (None, None) => return usize::MAX,
                _ if due > self.now => return ((due - self.now) / self.speed).ceil() as usize,
                (Some(note), _) => self.start_note(note),
                (None, Some(intro)) => {
                    self.now = f64::from(intro) + (self.now - length) % (length - f64::from(intro));
                    self.next_note = self.tune.notes.partition_point(|note| note.start < intro);
                }
            }
        }
    }

    fn start_note(&mut self, note: Note) {
        self.next_note += 1;
        if self.sounding.len() == MOST_NOTES && self.fading.len() < MOST_FADING {
            self.fading.push_mut(self.sounding.remove(0)).cut_short();
        }
        if self.sounding.len() < MOST_NOTES {
            let note = Note { length: (f64::from(note.length) / self.speed) as u32, ..note };
            self.sounding.push(Sounding::new(&note, self.tune.voices[note.voice], self.pitch));
        }
    }
}

impl Sounder for Synth {
    fn render(&mut self, mut out: &mut [Frame]) -> Result<SourceState, SoundError> {
        while !out.is_empty() {
            let frames = self.start_notes().min(BLOCK).min(out.len());
            let block;
            (block, out) = out.split_at_mut(frames);
            let heard = &mut [0.0; BLOCK][..frames];
            for notes in [&mut self.sounding, &mut self.fading] {
                notes.retain_mut(|note| {
                    note.add_to(block, heard);
                    !note.is_over()
                });
            }
            if let Some(echo) = &mut self.echo {
                echo.render(heard, block);
            }
            self.now += frames as f64 * self.speed;
        }
        let finished = self.intro.is_none()
            && self.next_note == self.tune.notes.len()
            && self.sounding.is_empty()
            && self.fading.is_empty()
            && self.echo.as_ref().is_none_or(Echo::is_over);
        Ok(if finished { SourceState::Finished } else { SourceState::Sounding })
    }

    fn set_pitch(&mut self, factor: f32) {
        self.pitch = factor;
        self.sounding.iter_mut().for_each(|note| note.pitch = factor);
    }

    fn set_speed(&mut self, factor: f32) {
        self.speed = factor.into();
        if let Some(echo) = &mut self.echo {
            echo.retime(self.tune.frames_per_step / factor);
        }
    }
}
