//! One note as it sounds: oscillators, filter and envelope.

use std::f32::consts::{PI, SQRT_2, TAU};

use super::{Note, Voice, wave::Timbre};
use crate::audio::{Frame, RATE, millis_to_frames, pan_gains};

/// The most frames between two looks at envelope and pitch. Loudness glides in between.
pub(super) const BLOCK: usize = 48;
/// However short a voice asks for, anything quicker is a click.
const SHORTEST_ATTACK_MILLIS: f32 = 1.0;
const SHORTEST_FALL_MILLIS: f32 = 6.0;
const VIBRATO_HERTZ: f32 = 5.5;
/// Vibrato grows in, as a singer's does.
const VIBRATO_ONSET_SECONDS: f32 = 0.15;
const HIGHEST_HERTZ: f32 = 20_000.0;
/// Leaves room for echoes and tails on top of volumes that add up to 1.
const HEADROOM: f32 = 0.8;
/// The release of a straight envelope is crisper, as a sound chip's is.
const SHORTEST_STRAIGHT_RELEASE_MILLIS: f32 = 2.0;

/// What a tone can do that a tune's voice cannot.
#[derive(Clone, Copy, Default)]
pub(super) struct Chip {
    /// The envelope is made of straight lines, and the slide lasts to the end of it.
    pub straight: bool,
    /// The slide is even in hertz.
    pub sweeps: bool,
    /// Of a square wave, unless it is a half.
    pub duty: Option<f32>,
}

/// Times are in frames.
pub(in crate::audio) struct Sounding {
    voice: Voice,
    chip: Chip,
    hertz: f32,
    /// A factor of `hertz`, which may change as it sounds.
    pub(super) pitch: f32,
    gains: Frame,
    attack: f32,
    decay: f32,
    held: u32,
    release: f32,
    age: u32,
    level: f32,
    phases: [u32; 2],
    noise: u32,
    /// What is under the band of a noise.
    rumble: f32,
    filter: LowPass,
}

impl Sounding {
    pub(super) fn new(note: &Note, voice: Voice, pitch: f32) -> Self {
        Self {
            voice,
            chip: Chip::default(),
            hertz: note.hertz,
            pitch,
            gains: pan_gains(voice.pan).map(|gain| gain * voice.volume * note.volume * HEADROOM),
            attack: millis_to_frames(voice.attack.max(SHORTEST_ATTACK_MILLIS)),
            decay: millis_to_frames(voice.decay.max(SHORTEST_FALL_MILLIS)),
            held: note.length,
            release: millis_to_frames(voice.release.max(SHORTEST_FALL_MILLIS)),
            age: 0,
            level: 0.0,
            phases: [0; 2],
            noise: note.start.wrapping_mul(0x9e37_79b9) ^ note.hertz.to_bits(),
            rumble: 0.0,
            filter: LowPass::default(),
        }
    }

    pub(super) fn with_chip(mut self, chip: Chip) -> Self {
        if chip.straight {
            let Voice { attack, decay, release, .. } = self.voice;
            [self.attack, self.decay, self.release] =
                [attack, decay, release.max(SHORTEST_STRAIGHT_RELEASE_MILLIS)].map(millis_to_frames);
        }
        Self { chip, ..self }
    }

    /// Goes on from the phase and loudness of the tone that it replaces. Says false if the two are too unlike for that.
    pub fn join(&mut self, old: &Self) -> bool {
        let loudness = |tone: &Self| tone.gains[0].max(tone.gains[1]);
        let kind = |tone: &Self| (tone.voice.wave, tone.voice.pan, tone.chip.duty.is_some());
        let is_alike = kind(self) == kind(old) && loudness(self) > 1e-4;
        if is_alike {
            self.level = old.level * loudness(old) / loudness(self);
            (self.phases, self.noise, self.rumble, self.filter) =
                (old.phases, old.noise, old.rumble, old.filter);
        }
        is_alike
    }

    /// Fades it out at once, to make room for another.
    pub fn cut_short(&mut self) {
        let sustained = self.sustained(self.age.min(self.held) as f32);
        let scale = if sustained > 0.0 { self.level / sustained } else { 0.0 };
        // It starts a quick release from where it stands, even if it was in a slow one.
        self.gains = self.gains.map(|gain| gain * scale);
        self.age = self.age.min(self.held);
        self.held = self.age;
        self.level = sustained;
        self.release = millis_to_frames(SHORTEST_FALL_MILLIS);
    }

    pub fn is_over(&self) -> bool {
        self.age > 0 && self.level == 0.0
    }

    /// The envelope of a note that is still held.
    fn sustained(&self, age: f32) -> f32 {
        if age < self.attack {
            return age / self.attack;
        }
        self.voice.sustain + (1.0 - self.voice.sustain) * self.fall(age - self.attack, self.decay)
    }

    /// From 1 to exactly 0 over `length`. Unless it is straight, it falls quickly at first like a plucked string.
    fn fall(&self, elapsed: f32, length: f32) -> f32 {
        let left = if elapsed < length { 1.0 - elapsed / length } else { 0.0 };
        if self.chip.straight { left } else { left * left }
    }

    fn envelope(&self) -> f32 {
        let since_release = self.age.saturating_sub(self.held) as f32;
        self.sustained(self.age.min(self.held) as f32) * self.fall(since_release, self.release)
    }

    fn hertz_now(&self) -> f32 {
        let (age, seconds) = (self.age as f32, self.age as f32 / RATE as f32);
        let slide_frames =
            if self.chip.straight { self.held as f32 + self.release } else { self.attack + self.decay };
        let slid = (age / slide_frames).min(1.0);
        let mut semitones = if self.chip.sweeps {
            12.0 * (1.0 + ((self.voice.slide / 12.0).exp2() - 1.0) * slid).log2()
        } else {
            self.voice.slide * slid
        };
        if self.voice.vibrato > 0.0 {
            let depth = self.voice.vibrato * (seconds / VIBRATO_ONSET_SECONDS).min(1.0);
            semitones += depth * (TAU * VIBRATO_HERTZ * seconds).sin();
        }
        (self.hertz * self.pitch * (semitones / 12.0).exp2()).clamp(1.0, HIGHEST_HERTZ)
    }

    /// Adds at most a [`BLOCK`] of frames to `out`, and its share to what the echo hears.
    pub(super) fn add_to(&mut self, out: &mut [Frame], echo: &mut [f32]) {
        let samples = &mut [0.0; BLOCK][..out.len()];
        match self.voice.wave {
            Timbre::Noise => self.hiss(samples),
            _ => match self.chip.duty {
                Some(duty) => self.pulse(duty, samples),
                None => self.oscillate(samples),
            },
        }
        self.age += out.len() as u32;
        let target = self.envelope();
        let mut level = std::mem::replace(&mut self.level, target);
        let step = (target - level) / out.len() as f32;
        let [left, right] = self.gains;
        let send = self.voice.echo * left.max(right);
        for ((out, echo), sample) in out.iter_mut().zip(echo).zip(samples) {
            level += step;
            let sample = *sample * level;
            out[0] += sample * left;
            out[1] += sample * right;
            *echo += sample * send;
        }
    }

    fn oscillate(&mut self, samples: &mut [f32]) {
        let hertz = self.hertz_now();
        let pair = [hertz, (hertz * (self.voice.detune / 1200.0).exp2()).min(HIGHEST_HERTZ)];
        let (count, share) = if self.voice.detune == 0.0 { (1, 1.0) } else { (2, 0.5) };
        for (phase, hertz) in self.phases.iter_mut().zip(pair).take(count) {
            let table = self.voice.wave.table(hertz);
            let step = (hertz / RATE as f32 * u32::MAX as f32) as u32;
            for sample in &mut *samples {
                *sample += table.at(*phase) * share;
                *phase = phase.wrapping_add(step);
            }
        }
        if let Some(cutoff) = self.voice.cutoff {
            self.filter.apply(cutoff, samples);
        }
    }

    /// Two saws that are `duty` of a cycle apart differ by a pulse of that width.
    fn pulse(&mut self, duty: f32, samples: &mut [f32]) {
        let hertz = self.hertz_now();
        let (table, phase) = (Timbre::Saw.table(hertz), &mut self.phases[0]);
        let [step, lag] = [hertz / RATE as f32, duty].map(|share| (share * u32::MAX as f32) as u32);
        for sample in samples {
            *sample = table.at(*phase) - table.at(phase.wrapping_sub(lag));
            *phase = phase.wrapping_add(step);
        }
    }

    /// Noise in the three octaves above the note, about as loud wherever that is.
    fn hiss(&mut self, samples: &mut [f32]) {
        let hertz = self.hertz_now();
        let top = (hertz * 8.0).min(self.voice.cutoff.unwrap_or(16_000.0));
        let follow = 1.0 - (-TAU * hertz.min(top / 2.0) / RATE as f32).exp();
        let gain = (0.6 * (RATE as f32 / 2.0 / top).sqrt()).min(6.0);
        for sample in &mut *samples {
            self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let white = self.noise as i32 as f32 / i32::MAX as f32;
            let above = white - self.rumble;
            self.rumble += above * follow;
            *sample = above * gain * (1.0 - follow / 2.0);
        }
        self.filter.apply(top, samples);
    }
}

/// A two-pole state-variable filter with no resonance, which stays stable as its cutoff moves.
#[derive(Clone, Copy, Default)]
struct LowPass {
    band: f32,
    low: f32,
}

impl LowPass {
    fn apply(&mut self, cutoff: f32, samples: &mut [f32]) {
        let warped = (PI * cutoff / RATE as f32).tan();
        let scale = 1.0 / (1.0 + warped * (warped + SQRT_2));
        for sample in samples {
            let band = scale * (self.band + warped * (*sample - self.low));
            *sample = self.low + warped * band;
            self.band = 2.0 * band - self.band;
            self.low = 2.0 * *sample - self.low;
        }
    }
}
