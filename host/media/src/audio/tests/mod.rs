//! Tests that listen to the samples, and what they listen with.

macro_rules! fixture {
    ($name:literal) => {
        include_bytes!(concat!("../../../../../tests/fixtures/sounds/", $name)).as_slice()
    };
}

mod channels;
mod looping;
mod mixing;
mod recordings;
#[expect(clippy::disallowed_methods, reason = "it reads every tune in the checkout")]
mod tunes;

use super::*;

fn frames(seconds: f32) -> usize {
    (seconds * RATE as f32) as usize
}

fn render(clip: &Clip, repeat: Looping, count: usize) -> Vec<Frame> {
    let mut out = vec![[0.0; 2]; count];
    clip.start(1.0, repeat).render(&mut out).unwrap();
    out
}

fn side(frames: &[Frame], side: usize) -> Vec<f32> {
    frames.iter().map(|frame| frame[side]).collect()
}

fn peak(samples: &[f32]) -> f32 {
    assert!(samples.iter().all(|sample| sample.is_finite()));
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The largest change from one sample to the next, which is what a click is.
fn steepest(samples: &[f32]) -> f32 {
    samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
}

/// The amplitude of one frequency.
fn strength(samples: &[f32], hertz: f64) -> f64 {
    use std::f64::consts::TAU;
    let count = samples.len() as f64;
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (at, &sample) in samples.iter().enumerate() {
        let windowed = f64::from(sample) * (1.0 - (TAU * at as f64 / count).cos());
        let (sin, cos) = (TAU * hertz * at as f64 / f64::from(RATE)).sin_cos();
        real += windowed * cos;
        imaginary += windowed * sin;
    }
    2.0 * real.hypot(imaginary) / count
}

#[track_caller]
fn assert_pitch(samples: &[f32], hertz: f32) {
    let rises = samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    let cycles = hertz * samples.len() as f32 / RATE as f32;
    assert!((rises as f32 - cycles).abs() <= 1.5, "{rises} cycles, where {hertz} Hz has {cycles}");
}

const OGG: &[u8] = fixture!("440-left-660-right.ogg");
const LOW: &str = "voice sine volume=1 sustain=1; sine: a2:64";
const NO_FILES: Load = &|_| None;

/// The left ear.
fn hear(mixer: &mut Mixer, seconds: f32) -> Vec<f32> {
    let mut out = vec![[9.0; 2]; frames(seconds)];
    out.chunks_mut(480).for_each(|buffer| mixer.fill(buffer));
    side(&out, 0)
}
