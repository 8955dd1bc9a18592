//! An instrument: what a `voice` line sets.

use super::{Mistake, wave::Timbre, words::number};

/// Times are in milliseconds, and pitches in semitones.
#[derive(Debug, Clone, Copy)]
pub(super) struct Voice {
    pub wave: Timbre,
    pub volume: f32,
    pub attack: f32,
    pub decay: f32,
    pub sustain: f32,
    pub release: f32,
    pub pan: f32,
    pub vibrato: f32,
    pub slide: f32,
    /// In hertz.
    pub cutoff: Option<f32>,
    /// In cents.
    pub detune: f32,
    pub echo: f32,
}

impl Voice {
    pub fn new(wave: Timbre) -> Self {
        Self {
            wave,
            volume: 0.3,
            attack: 3.0,
            decay: 150.0,
            sustain: 0.6,
            release: 60.0,
            pan: 0.0,
            vibrato: 0.0,
            slide: 0.0,
            cutoff: None,
            detune: 0.0,
            echo: 0.0,
        }
    }

    /// Applies one `key=value`.
    pub fn set(&mut self, setting: &str) -> Result<(), Mistake> {
        let Some((key, value)) = setting.split_once('=') else {
            return Err(Mistake::NotASetting(setting.into()));
        };
        let (field, range) = match key {
            "wave" => {
                let unknown = || Mistake::UnknownWave(value.into());
                self.wave = Timbre::named(value).ok_or_else(unknown)?;
                return Ok(());
            }
            "volume" => (&mut self.volume, 0.0..=1.0),
            "attack" => (&mut self.attack, 0.0..=10_000.0),
            "decay" => (&mut self.decay, 0.0..=10_000.0),
            "sustain" => (&mut self.sustain, 0.0..=1.0),
            "release" => (&mut self.release, 0.0..=10_000.0),
            "pan" => (&mut self.pan, -1.0..=1.0),
            "vibrato" => (&mut self.vibrato, 0.0..=12.0),
            "slide" => (&mut self.slide, -96.0..=96.0),
            "cutoff" => (self.cutoff.insert(0.0), 20.0..=20_000.0),
            "detune" => (&mut self.detune, -2400.0..=2400.0),
            "echo" => (&mut self.echo, 0.0..=1.0),
            _ => return Err(Mistake::UnknownSetting(key.into())),
        };
        *field = number(key, value, range)? as f32;
        Ok(())
    }
}
