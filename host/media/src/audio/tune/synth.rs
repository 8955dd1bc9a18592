//! Plays a tune as it goes. Notes and echoes ring on across the end of a loop, so it has no seam.

use std::sync::Arc;

use super::{
    Tune,
    echo::Echo,
    sounding::{BLOCK, Sounding},
};
use crate::audio::{Frame, Repeat, SoundError, Source, SourceState};

/// Notes that sound at once. One more cuts the oldest short.
const MOST_NOTES: usize = 32;
/// Notes that are being cut short. Beyond this, new notes are dropped.
const MOST_FADING: usize = 8;

pub(in crate::audio) struct Synth {
    tune: Arc<Tune>,
    pitch: f32,
    repeat: Repeat,
    /// In frames from the start of this time through.
    now: u32,
    next_note: usize,
    /// Oldest first.
    sounding: Vec<Sounding>,
    fading: Vec<Sounding>,
    echo: Option<Echo>,
}

impl Synth {
    pub fn new(tune: Arc<Tune>, pitch: f32, repeat: Repeat) -> Self {
        let echo = tune.voices.iter().any(|voice| voice.echo > 0.0).then(|| Echo::new(tune.frames_per_step));
        Self { tune, pitch, repeat, now: 0, next_note: 0, sounding: Vec::new(), fading: Vec::new(), echo }
    }

    /// Starts the notes that are due, and says how many frames pass before more are.
    fn start_notes(&mut self) -> usize {
        if self.repeat == Repeat::Forever && self.now == self.tune.length {
            (self.now, self.next_note) = (0, 0);
        }
        while let Some(note) = self.tune.notes.get(self.next_note) {
            if note.start > self.now {
                return (note.start - self.now) as usize;
            }
            self.next_note += 1;
            if self.sounding.len() == MOST_NOTES && self.fading.len() < MOST_FADING {
                self.fading.push_mut(self.sounding.remove(0)).cut_short();
            }
            if self.sounding.len() < MOST_NOTES {
                self.sounding.push(Sounding::new(note, self.tune.voices[note.voice], self.pitch));
            }
        }
        match self.repeat {
            Repeat::Once => usize::MAX,
            Repeat::Forever => (self.tune.length - self.now) as usize,
        }
    }
}

impl Source for Synth {
    fn render(&mut self, mut out: &mut [Frame]) -> Result<SourceState, SoundError> {
        while !out.is_empty() {
            let frames = self.start_notes().min(BLOCK).min(out.len());
            let block;
            (block, out) = out.split_at_mut(frames);
            let heard = &mut [0.0; BLOCK][..frames];
            for notes in [&mut self.sounding, &mut self.fading] {
                notes.retain_mut(|note| {
                    note.render(block, heard);
                    !note.is_over()
                });
            }
            if let Some(echo) = &mut self.echo {
                echo.render(heard, block);
            }
            self.now += frames as u32;
        }
        let finished = self.repeat == Repeat::Once
            && self.next_note == self.tune.notes.len()
            && self.sounding.is_empty()
            && self.fading.is_empty()
            && self.echo.as_ref().is_none_or(Echo::is_over);
        Ok(if finished { SourceState::Finished } else { SourceState::Sounding })
    }
}
