//! Channels, shaped tones, loops and the music's intro and speed.

use multicart_sdk::{Effects, Game as _, Input, Loop, Player, Status, runner::Runner};

use super::*;

#[test]
fn loops_and_the_speed_of_the_music_are_status_and_survive_a_resume() {
    let script = "function init()
          console.set_music('a.ogg') console.set_music_intro(1500.5) console.set_music_speed(1.5)
          console.set_loop('engine', 'hum.wav', { volume = 0.5, pitch = 2, pan = -1 })
          console.set_loop(2, 'rain.wav')
        end
        function update(input)
          console.set_music(input.pressed('a') and 'b.ogg' or 'a.ogg')
          console.set_loop(2)
        end";
    let engine = Loop::new("hum.wav").volume(0.5).pitch(2.0).pan(-1.0);
    let lasting = Status::new(0).music_speed(1.5).looping("engine", engine);
    let status = |game: &Game| {
        let mut status = resumed(game).status();
        status.new_call = None;
        status
    };
    let mut game = start(script);
    let first = lasting.clone().music("a.ogg").music_intro(1500.5);
    assert_eq!(status(&game), first.clone().looping(2, Loop::new("rain.wav")));
    assert_eq!(status(game.wait(1)), first);
    assert_eq!(status(game.tap("a")), lasting.music("b.ogg"));

    let edited = game.reloaded(setup(&script.replace("speed(1.5)", "speed(3)"))).unwrap().status();
    assert_eq!((edited.music_speed, edited.loops.len()), (Some(3.0), 1));
}

#[test]
fn a_script_asks_for_the_effects_that_the_sdk_would() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Twin;
    impl multicart_sdk::Game for Twin {
        fn new(_: &Setup) -> multicart_sdk::Result<Self> {
            Ok(Self)
        }
        fn update(&mut self, _: &Input, effects: &mut Effects) {
            effects.sound("a.wav").pitch(2.0).channel("voice");
            effects.tone(440.0, 90).sweep(220.0).envelope(1, 2, 0.5, 4).duty(0.25).pan(1.0).channel(3);
            effects.tone(440.0, 90).envelope(0, 0, 1.0, 30);
            effects.stop(3);
            effects.tone(440.0, 90).slide(880.0);
        }
        fn status(&self) -> Status {
            Status::new(0)
        }
        fn draw(&self, _: &mut multicart_sdk::Canvas) {}
    }
    let script = "function update(_, effects)
          effects.sound('a.wav', { channel = 'voice', pitch = 2 })
          local envelope = { attack = 1, decay = 2, sustain = 0.5, release = 4 }
          effects.tone(440, 90, { sweep = 220, envelope = envelope, duty = 0.25, pan = 1, channel = 3 })
          effects.tone(440, 90, { envelope = { release = 30 } })
          effects.stop(3)
          effects.tone(440, 90, { slide = 880 })
        end";
    let nothing = || Player::ALL.map(|_| std::iter::empty());
    let effects = Runner::<Script>::start(setup(script)).unwrap().update(nothing());
    assert_eq!(effects, Runner::<Twin>::start(setup(script)).unwrap().update(nothing()));
    assert_eq!(Vec::from_iter(effects.iter().map(|it| it.is_new())), [true, true, true, true, false]);
    assert!(!Twin.status().has_new_sound());
}

#[test]
fn mistakes_are_named() {
    for (call, words) in [
        ("effects.tone(1, 1, { envelope = { atack = 1 } })", "no style 'atack' here, only attack"),
        ("console.set_loop('a', 'a.wav', { channel = 1 })", "no style 'channel'"),
        ("for name = 1, 17 do console.set_loop(name, 'a.wav') end", "at most 16 looping sounds"),
    ] {
        assert_has(&error_of(&format!("function update(_, effects) {call} end")), &[words]);
    }
    assert_has(&error_of("function draw() console.set_loop(1) end"), &["console.set_loop changes the game"]);
}
