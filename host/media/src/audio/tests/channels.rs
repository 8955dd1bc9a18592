//! Shaped tones, and sounds that stop or replace one another.

use multicart_sdk::{
    Wave,
    console::{Envelope, Sound, Stop, Tone},
};

use super::*;

/// The peak of a sine at a volume of 1.
const FULL: f32 = 0.32;

/// At an even volume for all of its length.
fn steady(wave: Wave, hertz: f32, millis: u32) -> ShapedTone {
    ShapedTone { has_envelope: true, ..Tone { hertz, to_hertz: hertz, millis, wave, volume: 1.0 }.into() }
}

fn tone_on(channel: &str, hertz: f32) -> Effect {
    Effect::ShapedTone(ShapedTone {
        has_channel: true,
        channel: channel.into(),
        ..steady(Wave::Sine, hertz, 9000)
    })
}

fn sound_on(channel: &str, name: &str) -> Effect {
    let sound = Sound { name: name.into(), volume: 0.3, pitch: 1.0, pan: 0.0 };
    Effect::ChannelSound(ChannelSound { sound, channel: channel.into() })
}

fn heard(tone: ShapedTone, seconds: f32) -> Vec<f32> {
    let (mut audio, mut mixer) = Audio::new();
    audio.play(&Effect::ShapedTone(tone), NO_FILES);
    hear(&mut mixer, seconds)
}

fn around(samples: &[f32], seconds: f32, within: f32) -> &[f32] {
    &samples[frames(seconds - within)..frames(seconds + within)]
}

#[test]
fn an_envelope_is_four_straight_lines() {
    let envelope = Envelope { attack: 100, decay: 100, sustain: 0.5, release: 200 };
    let samples = heard(ShapedTone { envelope, ..steady(Wave::Sine, 2000.0, 400) }, 0.7);
    for (seconds, level) in [(0.05, 0.5), (0.1, 1.0), (0.15, 0.75), (0.3, 0.5), (0.5, 0.25), (0.61, 0.0)] {
        let found = peak(around(&samples, seconds, 0.001)) / FULL;
        assert!((found - level).abs() < 0.02, "{found} at {seconds} s");
    }
}

#[test]
fn a_sustain_may_be_louder_than_the_peak() {
    let mut tone = steady(Wave::Sine, 2000.0, 300);
    (tone.tone.volume, tone.envelope.decay, tone.envelope.sustain) = (0.25, 100, 3.0);
    assert!((peak(around(&heard(tone, 0.3), 0.2, 0.01)) / FULL - 0.75).abs() < 0.02);
}

#[test]
fn a_pulse_is_high_for_its_duty() {
    for duty in [0.125, 0.25, 0.5, 0.75] {
        let samples = heard(ShapedTone { duty, ..steady(Wave::Square, 200.0, 500) }, 0.5);
        let high = samples.iter().filter(|&&sample| sample > 0.0).count() as f32 / samples.len() as f32;
        assert!((high - duty).abs() < 0.02, "{high} for {duty}");
        assert_pitch(&samples, 200.0);
    }
}

#[test]
fn a_sweep_is_even_in_hertz_to_the_end_of_the_release() {
    let mut tone = ShapedTone { sweeps: true, ..steady(Wave::Sine, 400.0, 500) };
    (tone.tone.to_hertz, tone.envelope.release) = (2400.0, 500);
    let samples = heard(tone, 1.0);
    assert_pitch(around(&samples, 0.25, 0.05), 900.0);
    assert_pitch(around(&samples, 0.75, 0.05), 1900.0);
}

#[test]
fn a_tone_pans() {
    let left = |pan| peak(&heard(ShapedTone { pan, ..steady(Wave::Sine, 440.0, 100) }, 0.1));
    assert!(left(1.0) < 1e-6 && (left(-1.0) - FULL).abs() < 0.01);
}

#[test]
fn a_sound_replaces_only_what_is_on_its_channel() {
    let (mut audio, mut mixer) = Audio::new();
    let mut after = |effect| {
        audio.play(&effect, NO_FILES);
        let samples = hear(&mut mixer, 0.25).split_off(frames(0.05));
        [110.0, 440.0, 660.0].map(|hertz| strength(&samples, hertz) > 0.01)
    };
    assert_eq!(after(tone_on("a", 440.0)), [false, true, false]);
    assert_eq!(after(tone_on("b", 660.0)), [false, true, true]);
    assert_eq!(after(sound_on("a", LOW)), [true, false, true]);
    assert_eq!(after(Effect::Stop(Stop { channel: "b".into() })), [true, false, false]);
    assert_eq!(after(sound_on("a", "missing.wav")), [false; 3]);
}

#[test]
fn a_tone_in_every_tick_is_one_unbroken_wave() {
    let (mut audio, mut mixer) = Audio::new();
    let ticks = (0..30).flat_map(|_| {
        audio.play(&tone_on("a", 100.0), NO_FILES);
        hear(&mut mixer, 1.0 / 60.0)
    });
    let samples = Vec::from_iter(ticks);
    assert!(steepest(&samples) < 0.01 && (strength(&samples, 100.0) - f64::from(FULL)).abs() < 0.005);
}

#[test]
fn a_channel_waits_in_a_pause_and_ends_at_a_jump() {
    let (mut audio, mut mixer) = Audio::new();
    audio.play(&sound_on("a", "sine: a3:2 a4:6 a5:64"), NO_FILES);
    hear(&mut mixer, 0.3);
    audio.set_paused(true);
    assert_eq!(peak(&hear(&mut mixer, 2.0)[frames(0.02)..]), 0.0);
    assert!(audio.is_silent());
    audio.set_paused(false);
    assert_pitch(&hear(&mut mixer, 0.2), 440.0);
    audio.stop_channels();
    assert_eq!(peak(&hear(&mut mixer, 0.1)[frames(0.02)..]), 0.0);
}

#[test]
fn a_crowd_of_sounds_spares_a_channel() {
    let (mut audio, mut mixer) = Audio::new();
    audio.play(&tone_on("a", 440.0), NO_FILES);
    for _ in 0..40 {
        audio.play(&Effect::ShapedTone(steady(Wave::Sine, 3000.0, 10)), NO_FILES);
    }
    assert_pitch(&hear(&mut mixer, 0.3)[frames(0.1)..], 440.0);
}

#[test]
fn no_number_in_a_shaped_tone_spoils_the_mix() {
    let (mut audio, mut mixer) = Audio::new();
    let wilds = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, 0.0, 1e-30, 1e30];
    for (wild, other) in wilds.into_iter().flat_map(|wild| wilds.map(|other| (wild, other))) {
        let (time, wave) = (other as u32, Wave::Square);
        let tone = ShapedTone {
            envelope: Envelope { attack: time, decay: wild as u32, sustain: wild, release: time },
            has_envelope: true,
            sweeps: true,
            has_channel: true,
            duty: wild,
            pan: 0.0,
            ..Tone { hertz: wild, to_hertz: other, millis: time, wave, volume: other }.into()
        };
        audio.play(&Effect::ShapedTone(tone), NO_FILES);
        assert!(peak(&hear(&mut mixer, 0.01)) <= 1.0, "{wild} {other}");
    }
}
