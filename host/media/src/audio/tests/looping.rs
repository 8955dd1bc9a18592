//! Intros, loop points, the speed of music, and sounds that repeat.

use super::{
    recordings::{chunk, spliced, wav},
    *,
};

/// Each part lasts half a second.
const SONG: &str =
    "voice sine sustain=1 release=5; part a; sine: a3:4; part b; sine: a4:4; part c; sine: a5:4";

/// Checks the pitch in the middle of each stretch of this length.
#[track_caller]
fn assert_melody(mixer: &mut Mixer, seconds: f32, melody: &[f32]) {
    for &hertz in melody {
        assert_pitch(&hear(mixer, seconds)[frames(seconds * 0.3)..frames(seconds * 0.9)], hertz);
    }
}

/// The chunk of a WAV file that marks a loop.
fn sampler(first: u32, last: u32) -> Vec<u8> {
    let mut numbers = [0; 15];
    [numbers[7], numbers[11], numbers[12]] = [1, first, last];
    chunk(b"smpl", numbers.map(u32::to_le_bytes).as_flattened())
}

/// A WAV file in which each sample tells its own place.
fn counting(length: u32, more: &[u8]) -> Clip {
    let samples = Vec::from_iter((0..length).flat_map(|at| (at as f32 / 1_048_576.0).to_le_bytes()));
    let file = [&wav(RATE, 1, 32, 3)[..36], more, &chunk(b"data", &samples)].concat();
    Clip::open("a.wav", spliced(&file, 4..8, &(file.len() as u32 - 8).to_le_bytes())).unwrap()
}

#[track_caller]
fn assert_places(clip: &Clip, repeat: Looping, places: impl Iterator<Item = u32>) {
    let places = Vec::from_iter(places);
    let played = render(clip, repeat, places.len());
    let wrong = played.iter().zip(places).position(|(frame, place)| frame[0] * 1_048_576.0 != place as f32);
    assert_eq!(wrong, None);
}

#[test]
fn a_tune_plays_its_intro_once() {
    let marked = format!("{SONG}; play a; loop b c");
    assert!(is_new_sound(&marked, marked.as_bytes()) && !is_new_sound(SONG, SONG.as_bytes()));
    for (name, intro) in [(&*marked, None), (SONG, Some(500.0))] {
        let (mut audio, mut mixer) = Audio::new();
        assert_eq!(audio.set_music(Some(name), intro, NO_FILES), None);
        assert_melody(&mut mixer, 0.5, &[220.0, 440.0, 880.0, 440.0, 880.0, 440.0]);
    }
}

#[test]
fn a_loop_that_makes_no_sense_is_a_mistake() {
    for (end, words) in [("loop a; loop b", "only one `loop`"), ("part d; play a; loop d", "are empty")] {
        let tune = format!("{SONG}; {end}");
        assert!(check_sound(&tune, tune.as_bytes()).unwrap_err().to_string().contains(words));
    }
}

#[test]
fn a_tune_changes_speed_where_it_is_and_keeps_its_pitch() {
    let (mut audio, mut mixer) = Audio::new();
    audio.set_music(Some(SONG), None, NO_FILES);
    assert_melody(&mut mixer, 0.5, &[220.0]);
    audio.set_music_speed(2.0);
    hear(&mut mixer, 0.25);
    assert_melody(&mut mixer, 0.25, &[880.0, 220.0, 440.0, 880.0]);
}

#[test]
fn a_recording_rises_with_its_speed_even_from_its_start() {
    let (mut audio, mut mixer) = Audio::new();
    audio.set_music_speed(1.5);
    audio.set_music(Some("a.ogg"), None, &|_| Some(OGG.into()));
    assert!(strength(&hear(&mut mixer, 0.4)[frames(0.15)..], 660.0) > 0.3);
}

#[test]
fn a_recording_loops_on_the_samples_that_it_marks() {
    let clip = counting(1000, &sampler(300, 699));
    assert_places(&clip, Looping::Forever, (0..700).chain(300..700).chain(300..700));
    assert_places(&clip, Looping::After { millis: 10.0 }, (0..700).chain(480..700).chain(480..700));
    assert_places(&clip, Looping::Once, 0..1000);
}

#[test]
fn a_loop_too_long_to_keep_is_exact_too() {
    let places = (0..600_000).chain(48_000..600_000).chain(48_000..49_000);
    assert_places(&counting(600_000, &[]), Looping::After { millis: 1000.0 }, places);
}

#[test]
fn an_intro_longer_than_the_music_is_none() {
    for millis in [1000.0, f64::INFINITY] {
        assert_places(&counting(100, &[]), Looping::After { millis }, (0..100).cycle().take(400));
    }
}

#[test]
fn tags_mark_a_loop() {
    // Both have 0.1 s of 440 Hz, 0.2 s of 880 Hz that their tags mark, and 0.1 s of 220 Hz.
    for file in [fixture!("loop-length.ogg"), fixture!("loop-times.flac")] {
        let played =
            side(&render(&Clip::open("a.ogg", file.into()).unwrap(), Looping::Forever, frames(0.9)), 0);
        assert_pitch(&played[..frames(0.1)], 440.0);
        assert_pitch(&played[frames(0.1)..], 880.0);
    }
}

#[test]
fn any_mutation_of_looping_music_plays_or_is_refused() {
    let tune = format!("{SONG}; play a; loop b c");
    let sampled = [&wav(800, 1, 16, 1), &sampler(30, 69)[..]].concat();
    let recordings = [&sampled[..], fixture!("loop-length.ogg"), fixture!("loop-times.flac")];
    for (name, samples) in [("a.tune", &[tune.as_bytes()][..]), ("a.wav", &recordings)] {
        let clips = crate::mutation::mutants(samples, 100).filter_map(|file| Clip::open(name, file).ok());
        let played = clips.filter(|clip| {
            let mut source = clip.start(1.0, Looping::Forever);
            source.set_speed(if name == "a.tune" { 400.0 } else { 96.0 });
            source.render(&mut [[0.0; 2]; 400]).is_ok()
        });
        assert!(played.count() > 0);
    }
}

#[test]
fn a_loop_repeats_changes_smoothly_waits_in_a_pause_and_ends() {
    let (mut audio, mut mixer) = Audio::new();
    let file = wav(RATE, 1, 16, 1);
    let load: Load = &|_| Some(file.clone());
    let only = |sound: Loop| BTreeMap::from([("engine".to_owned(), sound)]);
    audio.set_loops(&only(Loop::new("a.wav")), load);
    let mut samples = hear(&mut mixer, 0.801);
    assert_pitch(&samples, 440.0);

    audio.set_loops(&only(Loop::new("a.wav").pitch(0.5).volume(0.5)), load);
    samples.extend(hear(&mut mixer, 0.3));
    assert!((strength(&samples[frames(0.9)..], 220.0) - 0.25).abs() < 0.01);

    audio.set_paused(true);
    samples.extend(hear(&mut mixer, 0.1));
    assert!(audio.is_silent());
    audio.set_paused(false);
    samples.extend(hear(&mut mixer, 0.1));
    assert!(!audio.is_silent());

    audio.set_loops(&BTreeMap::new(), load);
    samples.extend(hear(&mut mixer, 0.1));
    assert!(audio.is_silent() && steepest(&samples) < 0.031);
}

#[test]
fn a_loop_may_change_its_sound_and_a_missing_one_is_told_once() {
    let (mut audio, mut mixer) = Audio::new();
    let mut set = |sound: Loop| audio.set_loops(&BTreeMap::from([(String::new(), sound)]), NO_FILES);
    for (sound, hertz) in [(LOW, 110.0), ("sine: a4:64", 440.0)] {
        assert!(set(Loop::new(sound)).is_empty());
        assert_melody(&mut mixer, 0.2, &[hertz]);
    }
    assert_eq!(set(Loop::new("a.wav")), ["Cannot play a.wav: the cartridge has no such file"]);
    assert!(set(Loop::new("a.wav").volume(f32::NAN)).is_empty());
}
