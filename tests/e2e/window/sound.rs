//! What the sound device is really given.

use std::{f32::consts::TAU, fs};

use multicart_media::audio::RATE;

use super::desktop::Desktop;
use crate::support::eventually;

/// The music is 440 Hz after its intro, a loop from a file 880 Hz, and a tone on a channel 1320 Hz.
const ORGAN: &str = "function init()
      console.set_music('part a; sine: a3:2; part b; sine: a4:32; play a; loop b')
      console.set_loop('hum', 'hum.tune', { pitch = 2 })
    end
    function update(input, effects)
      if input.tick() == 0 then effects.tone(1320, 60000, { wave = 'sine', envelope = {}, channel = 1 }) end
      if input.pressed('left') then console.set_loop('hum') effects.stop(1) end
    end
    function draw() end";

/// Which of the three are in the last tenth of a second.
fn sounding(desktop: &Desktop) -> Option<[bool; 3]> {
    let bytes = fs::read(desktop.console.path("sound")).ok()?;
    let frames = bytes.as_chunks::<8>().0.last_chunk::<4800>()?;
    Some([440.0, 880.0, 1320.0].map(|hertz| {
        let (mut real, mut imaginary) = (0.0_f32, 0.0_f32);
        for (at, frame) in frames.iter().enumerate() {
            let left = f32::from_ne_bytes(frame.as_chunks().0[0]);
            let (sin, cos) = (TAU * hertz * at as f32 / RATE as f32).sin_cos();
            (real, imaginary) = (real + left * cos, imaginary + left * sin);
        }
        real.hypot(imaginary) / 2400.0 > 0.02
    }))
}

#[test]
fn music_loops_and_channels_are_heard_wait_in_a_pause_and_stop() {
    let desktop = Desktop::new();
    desktop
        .console
        .write("organ/cartridge.toml", "id = 'organ'\ntitle = 'Organ'\nscript = 'main.lua'\npace = 'turns'");
    desktop.console.write("organ/main.lua", ORGAN);
    desktop.console.write("organ/hum.tune", "sine: a4:32");
    let window = desktop.open("play ./organ");
    let wait_for = |what, wanted| eventually(what, || sounding(&desktop).filter(|it| *it == wanted));
    wait_for("all three", [true; 3]);
    window.keys("Escape");
    wait_for("silence", [false; 3]);
    window.keys("Return");
    wait_for("all three again", [true; 3]);
    window.keys("Left");
    wait_for("the music alone", [true, false, false]);
}
