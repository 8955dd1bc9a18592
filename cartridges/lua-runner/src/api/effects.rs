//! The `effects` that `update` gets.

use mlua::{Lua, Result, Table};
use multicart_sdk::{Effects, SoundStyle, ToneStyle, Wave};

use super::{
    Functions,
    arguments::{Millis, Style, Text, Who, words},
    only_in,
};

scoped_tls_hkt::scoped_thread_local!(pub static mut EFFECTS: Effects);

words!(WaveName(Wave):
    "sine" => Wave::Sine, "triangle" => Wave::Triangle, "square" => Wave::Square, "saw" => Wave::Saw,
    "noise" => Wave::Noise);

fn with_effects(ask: impl FnOnce(&mut Effects) -> Result<()>) -> Result<()> {
    if EFFECTS.is_set() { EFFECTS.with(ask) } else { Err(only_in("effects", "update")) }
}

pub fn table(lua: &Lua) -> Result<Table> {
    let effects = Functions::new(lua)?;
    effects.add("sound", |lua, (Text(sound), style): (_, Style)| {
        with_effects(|effects| {
            style
                .on(lua, effects.sound(&sound))
                .with("volume", SoundStyle::volume)?
                .with("pitch", SoundStyle::pitch)?
                .with("pan", SoundStyle::pan)?
                .done()
        })
    })?;
    effects.add("tone", |lua, (hertz, Millis(millis), style): (_, _, Style)| {
        with_effects(|effects| {
            style
                .on(lua, effects.tone(hertz, millis))
                .with("volume", ToneStyle::volume)?
                .with("wave", |tone, WaveName(wave)| tone.wave(wave))?
                .with("slide", ToneStyle::slide)?
                .done()
        })
    })?;
    effects.add("rumble", |_, (Who(player), strength, Millis(millis))| {
        with_effects(|effects| {
            effects.rumble(player, strength, millis);
            Ok(())
        })
    })?;
    Ok(effects.1)
}
