//! Waveforms, built from only the harmonics that fit under the sample rate so that high notes stay in tune.

use std::{
    f32::consts::{FRAC_PI_2, PI, TAU},
    sync::{LazyLock, OnceLock},
};

/// Points in one cycle, as a power of two.
const BITS: u32 = 10;
const POINTS: usize = 1 << BITS;
/// Each wave has a table for every half octave, from 1 harmonic to 256.
const LEVELS: usize = 17;
const HIGHEST_HARMONIC_HERTZ: f32 = 18_000.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Timbre {
    Sine,
    Triangle,
    Square,
    Pulse,
    Saw,
    Noise,
}

impl From<multicart_sdk::Wave> for Timbre {
    fn from(wave: multicart_sdk::Wave) -> Self {
        match wave {
            multicart_sdk::Wave::Sine => Self::Sine,
            multicart_sdk::Wave::Square => Self::Square,
            multicart_sdk::Wave::Saw => Self::Saw,
            multicart_sdk::Wave::Noise => Self::Noise,
            _ => Self::Triangle,
        }
    }
}

impl Timbre {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "sine" => Self::Sine,
            "triangle" => Self::Triangle,
            "square" => Self::Square,
            "pulse" => Self::Pulse,
            "saw" => Self::Saw,
            "noise" => Self::Noise,
            _ => return None,
        })
    }

    /// One cycle, fit to be played at `hertz`.
    pub fn table(self, hertz: f32) -> &'static Cycle {
        static TABLES: [[OnceLock<Cycle>; LEVELS]; 5] = [const { [const { OnceLock::new() }; LEVELS] }; 5];
        let (wave, level) = match self {
            Self::Sine | Self::Noise => (Self::Sine, 0),
            _ => (self, ((2.0 * (HIGHEST_HARMONIC_HERTZ / hertz).log2()) as usize).min(LEVELS - 1)),
        };
        TABLES[wave as usize][level].get_or_init(|| Cycle::new(wave, (level as f32 / 2.0).exp2() as usize))
    }

    /// The strength of a harmonic, and its phase in points.
    fn harmonic(self, number: usize) -> (f32, usize) {
        let n = number as f32;
        match self {
            Self::Sine | Self::Noise | Self::Saw => (1.0 / n, 0),
            Self::Triangle => ((n * FRAC_PI_2).sin() / (n * n), 0),
            Self::Square => ((number % 2) as f32 / n, 0),
            Self::Pulse => ((n * PI / 4.0).sin() / n, POINTS / 4),
        }
    }
}

/// One cycle that peaks at 1, with its first point again at the end.
pub(super) struct Cycle(Box<[f32]>);

impl Cycle {
    fn new(wave: Timbre, harmonics: usize) -> Self {
        static SINE: LazyLock<Vec<f32>> =
            LazyLock::new(|| (0..POINTS).map(|point| (point as f32 * TAU / POINTS as f32).sin()).collect());
        let sine = SINE.as_slice();
        let mut points = vec![0.0; POINTS + 1];
        for number in 1..=harmonics {
            let (strength, phase) = wave.harmonic(number);
            // Fading the top harmonics out, in place of cutting them off, takes the buzz off the edges.
            let strength = strength * (FRAC_PI_2 * (number - 1) as f32 / harmonics as f32).cos().powi(2);
            for (at, point) in points.iter_mut().enumerate() {
                *point += strength * sine[(at * number + phase) % POINTS];
            }
        }
        let peak = points.iter().fold(0.0, |peak: f32, point| peak.max(point.abs()));
        Self(points.iter().map(|point| point / peak).collect())
    }

    /// A whole cycle is the whole range of `phase`.
    pub fn at(&self, phase: u32) -> f32 {
        let point = (phase >> (32 - BITS)) as usize;
        let between = (phase << BITS) as f32 / u32::MAX as f32;
        self.0[point] + (self.0[point + 1] - self.0[point]) * between
    }
}
