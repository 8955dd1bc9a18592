use std::cell::Cell;

use multicart_sdk::{
    Wave,
    console::{Sound, Tone},
};

use super::*;

fn sound(name: &str, volume: f32, pitch: f32, pan: f32) -> Effect {
    Effect::Sound(Sound { name: name.into(), volume, pitch, pan })
}

fn plain(name: &str) -> Effect {
    sound(name, 1.0, 1.0, 0.0)
}

#[test]
fn an_effect_has_volume_pitch_and_pan() {
    let heard = |effect| {
        let (mut audio, mut mixer) = Audio::new();
        assert_eq!(audio.play(&effect, &|_| Some(OGG.into())), None);
        hear(&mut mixer, 0.25)
    };
    assert!((peak(&heard(sound(LOW, 0.5, 1.0, 0.0))) - 0.4).abs() < 0.01);
    assert_pitch(&heard(sound(LOW, 1.0, 2.0, -1.0)), 220.0);
    assert!(strength(&heard(sound("a.ogg", 1.0, 2.0, 0.0)), 880.0) > 0.4);
    assert!(peak(&heard(sound(LOW, 1.0, 1.0, 1.0))) < 1e-6);
}

#[test]
fn a_tone_slides_and_fades_over_its_length() {
    let (mut audio, mut mixer) = Audio::new();
    let tone = Tone { hertz: 400.0, to_hertz: 800.0, millis: 1000, wave: Wave::Sine, volume: 1.0 };
    audio.play(&Effect::Tone(tone), NO_FILES);
    let samples = hear(&mut mixer, 1.1);
    assert_pitch(&samples[frames(0.45)..frames(0.55)], 566.0);
    assert!(peak(&samples[frames(0.9)..]) < peak(&samples) / 20.0);
    assert!(audio.is_silent());
}

#[test]
fn no_number_from_a_cartridge_spoils_the_mix() {
    let (mut audio, mut mixer) = Audio::new();
    for wild in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, 0.0, 1e30] {
        for name in [LOW, "a.ogg"] {
            audio.play(&sound(name, wild, wild, wild), &|_| Some(OGG.into()));
            audio.play(&sound(name, 1.0, wild, 0.0), NO_FILES);
        }
        let tone =
            Tone { hertz: wild, to_hertz: -wild, millis: wild as u32, wave: Wave::Noise, volume: wild };
        audio.play(&Effect::Tone(tone), NO_FILES);
        assert!((0.01..=1.0).contains(&peak(&hear(&mut mixer, 0.03))), "{wild}");
    }
}

#[test]
fn a_flood_of_sounds_is_limited_and_keeps_its_shape() {
    let (mut audio, mut mixer) = Audio::new();
    for _ in 0..100_000 {
        audio.play(&plain(LOW), NO_FILES);
    }
    assert!(peak(&hear(&mut mixer, 0.1)) <= 1.0);
    let samples = hear(&mut mixer, 0.2);
    assert!(strength(&samples, 110.0) > 0.7);
    assert!(strength(&samples, 330.0) < 0.02, "clipping would add this harmonic");
}

#[test]
fn music_changes_without_a_click() {
    let (mut audio, mut mixer) = Audio::new();
    let mut samples = Vec::new();
    for (music, hertz) in [(LOW, 110.0), ("voice sine volume=1; sine: a3:64", 220.0)] {
        for _ in 0..4 {
            audio.set_music(Some(music), None, NO_FILES);
            samples.extend(hear(&mut mixer, 0.101));
        }
        assert_pitch(&samples[samples.len() - frames(0.2)..], hertz);
    }
    audio.set_music(None, None, NO_FILES);
    samples.extend(hear(&mut mixer, 0.2));
    assert!(steepest(&samples) < 0.03);
    assert!(audio.is_silent());
}

#[test]
fn paused_music_is_silent_and_goes_on_from_where_it_stood() {
    let (mut audio, mut mixer) = Audio::new();
    audio.set_music(Some("sine: a3:2 a4:6 a5:64"), None, NO_FILES);
    hear(&mut mixer, 0.3);
    audio.set_paused(true);
    assert_eq!(peak(&hear(&mut mixer, 2.0)[frames(0.2)..]), 0.0);
    assert!(audio.is_silent());
    audio.set_paused(false);
    assert!(!audio.is_silent());
    assert_pitch(&hear(&mut mixer, 0.2), 440.0);
}

#[test]
fn music_and_effects_have_a_volume_each() {
    for (music, effects, hertz) in [(1.0, 0.0, 110.0), (0.0, 1.0, 440.0)] {
        let (mut audio, mut mixer) = Audio::new();
        audio.set_volumes(music, effects);
        audio.set_music(Some(LOW), None, NO_FILES);
        audio.play(&plain("sine: a4:8"), NO_FILES);
        assert_pitch(&hear(&mut mixer, 0.3), hertz);
        audio.set_volumes(0.0, 0.0);
        hear(&mut mixer, 0.2);
        assert!(audio.is_silent(), "what is muted needs no device");
    }
}

#[test]
fn a_cue_sounds_and_then_the_mixer_rests() {
    let (mut audio, mut mixer) = Audio::new();
    assert!(audio.is_silent());
    audio.cue(Cue::Confirm);
    assert!(peak(&hear(&mut mixer, 0.05)) > 0.1);
    assert!(!audio.is_silent());
    hear(&mut mixer, 0.5);
    assert!(audio.is_silent());
}

#[test]
fn a_file_is_read_once_and_a_problem_told_once_even_with_no_device() {
    let (mut audio, _) = Audio::new();
    let reads = Cell::new(0);
    let load = |name: &str| {
        reads.set(reads.get() + 1);
        (name == "good.tune").then(|| LOW.into())
    };
    let problems: Vec<_> = ["good.tune", "1f:gone.wav", "sine: x"]
        .repeat(100)
        .iter()
        .filter_map(|n| audio.play(&plain(n), &load))
        .collect();
    assert_eq!(problems.len(), 2);
    assert_eq!(problems[0], "Cannot play gone.wav: the cartridge has no such file");
    assert!(problems[1].contains("line 1: `x` is not a note"));
    assert_eq!(reads.get(), 2);
    assert!(audio.is_silent());
}

#[test]
fn music_that_breaks_off_is_told_once() {
    let (mut audio, mut mixer) = Audio::new();
    let whole = fixture!("440.ogg");
    let load: Load = &|_| Some(whole[..whole.len() - 10].into());
    assert_eq!(audio.set_music(Some("a.ogg"), None, load), None);
    hear(&mut mixer, 2.1);
    assert_eq!(
        audio.set_music(Some("a.ogg"), None, load).unwrap(),
        "Cannot play a.ogg: the file is cut short"
    );
    assert_eq!(audio.set_music(Some("a.ogg"), None, load), None);
}
