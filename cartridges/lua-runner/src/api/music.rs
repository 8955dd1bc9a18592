//! The calls of `console` for what goes on sounding: the music and the loops.

use mlua::{Error, Lua, Result};
use multicart_sdk::{Loop, Status, console::MOST_LOOPS};

use super::{
    Functions, State,
    arguments::{Style, Text},
};

pub fn add(console: &Functions) -> Result<()> {
    console.add("set_music", |lua, music: Option<Text>| {
        let status = &mut State::to_change(lua, "console.set_music")?.kept.status;
        let music = music.map(|name| name.0.into());
        if status.music != music {
            (status.music, status.music_intro) = (music, None);
        }
        Ok(())
    })?;
    console.add("set_music_intro", |lua, millis: Option<f64>| {
        change(lua, "console.set_music_intro", |status| status.music_intro = millis.filter(|it| !it.is_nan()))
    })?;
    console.add("set_music_speed", |lua, factor: f32| {
        change(lua, "console.set_music_speed", |status| *status = std::mem::take(status).music_speed(factor))
    })?;
    console.add("set_loop", set_loop)
}

/// For a call that came after 1.0.
fn change<R>(lua: &Lua, call: &'static str, change: impl FnOnce(&mut Status) -> R) -> Result<R> {
    State::uses_new(lua, call);
    Ok(change(&mut State::to_change(lua, call)?.kept.status))
}

fn set_loop(lua: &Lua, (Text(name), sound, style): (Text, Option<Text>, Style)) -> Result<()> {
    let Some(Text(sound)) = sound else {
        return change(lua, "console.set_loop", |status| drop(status.loops.remove(&name)));
    };
    let sound = style
        .on(lua, Loop::new(sound))
        .with("volume", Loop::volume)?
        .with("pitch", Loop::pitch)?
        .with("pan", Loop::pan)?
        .finish()?;
    change(lua, "console.set_loop", |status| {
        if status.loops.len() == MOST_LOOPS && !status.loops.contains_key(&name) {
            return Err(Error::runtime(format!("a game can have at most {MOST_LOOPS} looping sounds")));
        }
        status.loops.insert(name, sound);
        Ok(())
    })?
}
