//! A game's tone, which is one note with no tune around it.

use multicart_sdk::console::ShapedTone;

use super::{
    Note, Sounding, Voice,
    sounding::{BLOCK, Chip},
    wave::Timbre,
};
use crate::audio::{Frame, SoundError, Sounder, SourceState, millis_to_frames, tame};

const LOUDNESS: f32 = 0.4;
/// Of its length, and of each stage of its envelope.
const MOST_MILLIS: u32 = 60_000;
/// A thinner pulse than this is too quiet to hear.
const LEAST_DUTY: f32 = 0.01;

impl Sounding {
    pub fn of_tone(shaped: &ShapedTone) -> Self {
        let ShapedTone { tone, envelope, .. } = shaped;
        let [hertz, to_hertz] = [tone.hertz, tone.to_hertz].map(|hertz| tame(hertz, 8.0, 20_000.0, 440.0));
        let millis = tone.millis.clamp(u32::from(!shaped.has_envelope), MOST_MILLIS) as f32;
        let volume = tame(tone.volume, 0.0, 1.0, 0.0);
        let plain = Voice::new(tone.wave.into());
        let mut voice = Voice {
            volume: LOUDNESS,
            decay: millis - plain.attack,
            sustain: 0.0,
            slide: 12.0 * (to_hertz / hertz).log2(),
            pan: tame(shaped.pan, -1.0, 1.0, 0.0),
            ..plain
        };
        if shaped.has_envelope {
            [voice.attack, voice.decay, voice.release] = [envelope.attack, envelope.decay, envelope.release]
                .map(|millis| millis.min(MOST_MILLIS) as f32);
            // However high the sustain, the tone is no louder than at a volume of 1.
            voice.sustain = tame(envelope.sustain, 0.0, 1.0 / volume.max(1e-3), 1.0);
        }
        let duty = tame(shaped.duty, LEAST_DUTY, 1.0 - LEAST_DUTY, 0.5);
        let chip = Chip {
            straight: shaped.has_envelope,
            sweeps: shaped.sweeps,
            duty: (voice.wave == Timbre::Square && duty != 0.5).then_some(duty),
        };
        let note = Note { start: 0, length: millis_to_frames(millis) as u32, hertz, volume, voice: 0 };
        Self::new(&note, voice, 1.0).with_chip(chip)
    }
}

impl Sounder for Sounding {
    fn render(&mut self, out: &mut [Frame]) -> Result<SourceState, SoundError> {
        for block in out.chunks_mut(BLOCK) {
            self.add_to(block, &mut [0.0; BLOCK]);
            if self.is_over() {
                return Ok(SourceState::Finished);
            }
        }
        Ok(SourceState::Sounding)
    }

    fn as_tone(&mut self) -> Option<&mut Sounding> {
        Some(self)
    }
}
