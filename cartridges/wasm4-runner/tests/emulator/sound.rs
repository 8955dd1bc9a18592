//! What the calls of `tone` ask of the console.

use multicart_sdk::{
    Wave,
    console::{Effect, Envelope, ShapedTone},
    runner::Runner,
};

use crate::{Wasm4Game, calls, module, setup_of};

/// The effects of each of the first ticks, in a game whose `start` makes these calls.
fn effects(list: &str, ticks: usize) -> Vec<Vec<Effect>> {
    let fields = format!(r#"(func (export "start") {})"#, calls(list));
    let mut runner = Runner::<Wasm4Game>::start(setup_of(module(&fields))).unwrap();
    (0..ticks).map(|_| runner.update(std::array::from_fn(|_| std::iter::empty()))).collect()
}

#[track_caller]
fn tone(arguments: &str) -> ShapedTone {
    match &effects(&format!("tone {arguments}"), 1)[0][..] {
        [Effect::ShapedTone(tone)] => tone.clone(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_flags_choose_channel_wave_duty_and_side() {
    let chosen = [0, 1 | 3 << 2 | 1 << 4, 2 | 2 << 4, 3].map(|flags| tone(&format!("440 6 100 {flags}")));
    assert_eq!(chosen.each_ref().map(|it| it.channel.as_str()), ["0", "1", "2", "3"]);
    let waves = [Wave::Square, Wave::Square, Wave::Triangle, Wave::Noise];
    assert_eq!(chosen.each_ref().map(|it| it.tone.wave), waves);
    assert_eq!(chosen.each_ref().map(|it| it.pan), [0.0, -1.0, 1.0, 0.0]);
    assert_eq!([chosen[0].duty, chosen[1].duty], [0.125, 0.75]);
}

#[test]
fn the_envelope_rises_to_the_peak_and_falls_to_the_sustain_volume() {
    let (full, shaped) = (tone("440 6 100 0"), tone("440 0x03060c09 0x5014 0"));
    assert_eq!(shaped.envelope, Envelope { attack: 50, decay: 100, sustain: 0.25, release: 200 });
    assert_eq!((shaped.tone.millis, shaped.tone.volume), (300, full.tone.volume * 0.8));
    assert_eq!(tone("440 0x03000000 0 0").tone.volume, full.tone.volume, "a peak of 0 means 100");
    assert_eq!(tone("440 6 250 0").tone.volume, full.tone.volume);
}

#[test]
fn a_frequency_is_in_hertz_or_a_bent_note_and_may_sweep() {
    let sweep = tone("0x032000c8 0x0600 100 0");
    assert_eq!((sweep.tone.hertz, sweep.tone.to_hertz, sweep.sweeps), (200.0, 800.0, true));
    // It reaches 800 after its 6 ticks, though it is asked to last 8.
    assert_eq!(tone("0x032000c8 6 100 0").tone.to_hertz, 1000.0);
    let notes = tone("0x80510045 0x0600 100 64").tone;
    assert_eq!((notes.hertz, notes.to_hertz.round()), (440.0, 906.0));
}

#[test]
fn a_tone_with_no_release_is_stopped_in_the_tick_at_which_it_ends() {
    let ticks = effects("tone 440 3 100 1; tone 440 0x0101 100 2", 9);
    assert_eq!(ticks.iter().map(Vec::len).collect::<Vec<_>>(), [2, 0, 0, 1, 0, 0, 0, 0, 0]);
    assert!(matches!(&ticks[3][0], Effect::Stop(stop) if stop.channel == "1"));
}

#[test]
fn the_last_tone_on_a_channel_counts_and_a_silent_one_stops_it() {
    for silent in ["440 0 100 2", "440 9 0 2", "0 9 100 2"] {
        let ticks = effects(&format!("tone 220 9 100 2; tone {silent}"), 12);
        assert!(matches!(&ticks.concat()[..], [Effect::Stop(stop)] if stop.channel == "2"), "{silent}");
    }
}
