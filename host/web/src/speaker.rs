//! Mixes the sound a little ahead of the clock, for the page to play.

use std::time::Duration;

use multicart_media::audio::{Audio, Mixer, RATE};

use crate::{boundary::send_with, messages::Outbound};

/// How far ahead it mixes, and so the longest time between two steps while anything sounds.
const LEAD: Duration = Duration::from_millis(20);
/// After a stall longer than this, the sound goes on from where it stopped.
const LONGEST_MIX: Duration = Duration::from_millis(100);

pub struct Speaker {
    pub audio: Audio,
    mixer: Mixer,
    /// The frame of the clock that the sound has been mixed up to, unless there is silence.
    mixed: Option<u64>,
}

fn frames(time: Duration) -> u64 {
    (time.as_secs_f64() * f64::from(RATE)) as u64
}

impl Speaker {
    pub fn new() -> Self {
        let (audio, mixer) = Audio::new();
        Self { audio, mixer, mixed: None }
    }

    /// Gives the time by which it must be called again.
    pub fn mix(&mut self, now: Duration) -> Option<Duration> {
        // Asked for no samples, the mixer still takes in its commands.
        self.mixer.fill(&mut []);
        if self.audio.is_silent() {
            self.mixed = None;
            return None;
        }
        let (from, to) = (self.mixed.unwrap_or(frames(now)), frames(now + LEAD));
        // Steps can come close together, and each piece costs the page something.
        if to >= from + frames(LEAD) / 4 {
            let mut sound = vec![[0.0; 2]; (to - from).min(frames(LONGEST_MIX)) as usize];
            self.mixer.fill(&mut sound);
            let bytes: Vec<_> = sound.as_flattened().iter().map(|sample| sample.to_le_bytes()).collect();
            send_with(&Outbound::Sound {}, bytes.as_flattened());
            self.mixed = Some(to);
        }
        Some(now + LEAD)
    }
}
