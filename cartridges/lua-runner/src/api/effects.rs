//! The `effects` that `update` gets.

use mlua::{FromLua, Lua, Result, Table, Value};
use multicart_sdk::{Effects, SoundStyle, ToneStyle, Wave, console::Envelope};

use super::{
    Functions, State,
    arguments::{Millis, Style, Text, Who, words},
    only_in,
};

scoped_tls_hkt::scoped_thread_local!(pub static mut EFFECTS: Effects);

words!(WaveName(Wave):
    "sine" => Wave::Sine, "triangle" => Wave::Triangle, "square" => Wave::Square, "saw" => Wave::Saw,
    "noise" => Wave::Noise);

/// An envelope, as a table in which any stage may be left out.
struct Stages(Envelope);

impl FromLua for Stages {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        Style::from_lua(value, lua)?
            .on(lua, Envelope::default())
            .with("attack", |it, Millis(attack)| Envelope { attack, ..it })?
            .with("decay", |it, Millis(decay)| Envelope { decay, ..it })?
            .with("sustain", |it, sustain| Envelope { sustain, ..it })?
            .with("release", |it, Millis(release)| Envelope { release, ..it })?
            .finish()
            .map(Self)
    }
}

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
                .with("channel", |sound, Text(channel)| sound.channel(channel))?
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
                .with("sweep", ToneStyle::sweep)?
                .with("envelope", |tone, Stages(it)| {
                    tone.envelope(it.attack, it.decay, it.sustain, it.release)
                })?
                .with("duty", ToneStyle::duty)?
                .with("pan", ToneStyle::pan)?
                .with("channel", |tone, Text(channel)| tone.channel(channel))?
                .done()
        })
    })?;
    effects.add("stop", |lua, Text(channel)| {
        State::uses_new(lua, "effects.stop");
        with_effects(|effects| {
            effects.stop(channel);
            Ok(())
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
