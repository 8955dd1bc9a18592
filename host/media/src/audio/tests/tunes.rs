use std::path::{Path, PathBuf};

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

const STEP: u32 = RATE / 8;

fn clip(text: &str) -> Clip {
    Clip::open(text, text.into()).unwrap()
}

fn listen(text: &str, seconds: f32) -> Vec<f32> {
    side(&render(&clip(text), Looping::Once, frames(seconds)), 0)
}

/// The start and length in steps, and the frequency, of each note at the default tempo.
fn notes(text: &str) -> Vec<(f32, f32, u32)> {
    let steps = |frames| frames as f32 / STEP as f32;
    let notes = Tune::parse(text).unwrap().notes;
    notes.iter().map(|note| (steps(note.start), steps(note.length), note.hertz.round() as u32)).collect()
}

#[test]
fn a_length_holds_to_the_end_of_its_line_and_lines_follow_one_another() {
    assert_eq!(
        notes("sine: a4:2 a#4 | -:0.5 bb3+B4\nsine: a5"),
        [(0.0, 2.0, 440), (2.0, 2.0, 466), (4.5, 0.5, 233), (4.5, 0.5, 494), (5.0, 1.0, 880)]
    );
}

#[test]
fn a_notes_volume_is_its_own() {
    let volumes: Vec<_> =
        Tune::parse("saw: c4:2@0.5 c4 c4@0.25").unwrap().notes.iter().map(|n| n.volume).collect();
    assert_eq!(volumes, [0.5, 1.0, 0.25]);
}

#[test]
fn a_short_voice_repeats_to_fill_its_part() {
    assert_eq!(
        notes("sine: -:5; saw: a4:2"),
        [(0.0, 2.0, 440), (2.0, 2.0, 440), (4.0, 1.0, 440)],
        "the last is cut off with the part"
    );
    assert_eq!(notes("sine: -:1; saw: a4:0.1").len(), 10);
}

#[test]
fn parts_play_in_the_order_given_and_transposed() {
    let parts = "sine: a2; part a; sine: a4; part b-1; sine: a5";
    let pitches = |text: &str| notes(text).iter().map(|note| note.2).collect::<Vec<_>>();
    assert_eq!(pitches(parts), [110, 440, 880]);
    assert_eq!(pitches(&format!("{parts}; play b-1 a+12 a-12 b-1-12")), [110, 880, 880, 220, 440]);
}

#[test]
fn comments_byte_order_marks_and_crlf_change_nothing() {
    assert_eq!(notes("\u{feff}# a; b\r\nsine: f#4 #g4; saw: c4\r\n"), notes("sine: f#4"));
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let many_voices: String = (0..40).map(|n| format!("voice v{n}\n")).collect();
    for (text, expected) in [
        ("\n\nsine: h4", "line 3: `h4` is not a note"),
        ("sine: c4+", "line 1: `c4+` is not a note"),
        ("lead: c4", "line 1: there is no voice `lead`"),
        ("tempo 0", "line 1: tempo must be a number from 10"),
        ("tempo 90\ntempo 91", "line 2: a tune has only one tempo"),
        ("voice a volume=NaN", "line 1: volume must be a number from 0 to 1, not `NaN`"),
        ("voice a loud=1", "line 1: a voice has no `loud`"),
        ("voice a wave=organ", "line 1: `organ` is not a wave"),
        ("sine: c4:0", "line 1: a note's length must be"),
        ("part a\nsine: c4\nplay a b", "line 3: there is no part `b`"),
        ("jump.mp3", "line 1: expected `tempo N`"),
        ("sine: - -", "the tune has no notes"),
        ("tempo 10; sine: c4:4096", "a tune lasts at most 60 minutes"),
        ("sine: c4:4096; saw: c4:0.01", "a tune plays at most 50000 notes"),
        (&many_voices, "line 33: a tune has at most 32 voices"),
        (&" ".repeat(300_000), "a tune is at most 256 KiB"),
    ] {
        let error = check_sound("a.tune", text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn every_wave_is_in_tune() {
    for wave in ["sine", "triangle", "square", "pulse", "saw"] {
        let samples = listen(&format!("{wave}: a4:4"), 0.5);
        assert!(strength(&samples, 440.0) > 0.05, "{wave}");
        assert!(strength(&samples, 415.0) < 0.002, "{wave}");
    }
}

#[test]
fn a_high_saw_has_harmonics_and_no_aliases() {
    let samples = &listen("saw: a7:8", 0.5)[frames(0.25)..];
    let fundamental = strength(samples, 3520.0);
    assert!(strength(samples, 7040.0) > fundamental / 4.0);
    for harmonic in 7..14 {
        let alias = f64::from(RATE) - 3520.0 * f64::from(harmonic);
        assert!(strength(samples, alias) < fundamental / 10_000.0, "harmonic {harmonic} folds back");
    }
}

#[test]
fn even_the_sharpest_envelope_makes_no_click() {
    let samples = listen("voice a wave=sine volume=1 attack=0 decay=0 release=0; a: a2:0.37 - c3:0.41", 0.3);
    assert!(peak(&samples) > 0.4);
    assert!(steepest(&samples) < 0.03);
}

#[test]
fn a_note_that_makes_room_for_another_makes_no_click() {
    let crowd = format!("voice a wave=sine release=9000; a: a1:0.3@3 {}", "c1:0.02@0.001 ".repeat(40));
    let crowded = listen(&crowd, 0.3);
    assert!(peak(&crowded[frames(0.25)..]) < 0.02, "the loud note is gone");
    assert!(steepest(&crowded) < 0.015);
}

#[test]
fn slide_cutoff_detune_pan_and_echo_do_what_they_say() {
    assert_pitch(&listen("voice a wave=sine slide=-12; a: a4:8", 0.9)[frames(0.2)..], 220.0);
    let fifth_harmonic = |cutoff| strength(&listen(&format!("voice saw {cutoff}; saw: a4:4"), 0.3), 2200.0);
    assert!(fifth_harmonic("cutoff=500") < fifth_harmonic("") / 10.0);
    assert!(strength(&listen("voice sine detune=1200; sine: a4:4", 0.3), 880.0) > 0.05);
    assert!(peak(&listen("voice sine pan=1; sine: a4", 0.1)) < 1e-6);
    let echoed = listen("voice sine echo=0.5; sine: a4", 0.5);
    assert!(peak(&echoed[frames(0.2)..frames(0.37)]) < 1e-6);
    assert!(peak(&echoed[frames(0.375)..]) > 0.05);
}

#[test]
fn noise_is_brighter_at_higher_notes() {
    let brightness = |text| {
        let samples = listen(text, 0.2);
        steepest(&samples) / peak(&samples)
    };
    assert!(brightness("noise: c8:2") > 4.0 * brightness("noise: c3:2"));
}

#[test]
fn a_loop_sounds_as_if_it_were_written_out_twice() {
    let text = "voice a release=400 echo=0.5; part p; a: c4 e4 g4:2";
    let looped = render(&clip(text), Looping::Forever, 8 * STEP as usize);
    assert_eq!(looped, render(&clip(&format!("{text}; play p p")), Looping::Once, looped.len()));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_refused_or_plays_finite_samples(
        text in "(tempo [1-9]0{1,3};)?(voice saw (slide=-?96|cutoff=20(000)?|detune=2400|attack=0|echo=1|wave=noise);)?\
                 saw: ([a-g][#b]?[09](:0\\.01|@[04])? |- ){1,9}([ -~é\n]{1,6})?"
    ) {
        if let Ok(clip) = Clip::open("a.tune", text.into()) {
            prop_assert!(peak(render(&clip, Looping::Forever, 1000).as_flattened()) < 200.0);
        }
    }
}

fn tune_files(folder: &Path, found: &mut Vec<PathBuf>) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            tune_files(&path, found);
        } else if path.extension().is_some_and(|extension| extension == "tune") {
            found.push(path);
        }
    }
}

fn flaw(path: &Path) -> Option<String> {
    let tune = match Tune::parse(&std::fs::read_to_string(path).unwrap()) {
        Ok(tune) => tune,
        Err(error) => return Some(error.to_string()),
    };
    let (length, margin) = (tune.length as usize, frames(0.1));
    let is_music = length > frames(4.0);
    let repeat = if is_music { Looping::Forever } else { Looping::Once };
    let played = render(&Clip::Tune(Arc::new(tune)), repeat, length + margin);
    let loudest = peak(played.as_flattened());
    if !(0.02..=1.0).contains(&loudest) {
        return Some(format!("it peaks at {loudest}"));
    }
    let clicks = is_music && {
        let around = side(&played[length - margin..], 0);
        let elsewhere = steepest(&around[..margin]).max(steepest(&around[margin..]));
        steepest(&around[margin - 1..=margin]) > elsewhere
    };
    clicks.then(|| "it clicks where it loops".into())
}

#[test]
fn every_bundled_tune_is_heard_and_neither_clips_nor_clicks() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut files = Vec::new();
    for folder in ["assets", "cartridges"] {
        tune_files(&root.join(folder), &mut files);
    }
    assert!(files.len() >= 9);
    let flaws: Vec<_> = files.iter().filter_map(|path| Some((path, flaw(path)?))).collect();
    assert!(flaws.is_empty(), "{flaws:#?}");
}

#[test]
fn the_manuals_tunes_parse() {
    let examples: Vec<_> = include_str!("../../../../../docs/sound.md").split("```tune\n").skip(1).collect();
    assert!(!examples.is_empty());
    for example in examples {
        assert!(peak(&listen(example.split("```").next().unwrap(), 0.2)) > 0.05);
    }
}
