//! The global `console`: the game's status, and the SDK's constants and small helpers.

use mlua::{Error, FromLua, Lua, Result, Table, Value};
use multicart_sdk::{self as sdk, Color, Outcome, Player, Unit};

use super::{
    Functions, State,
    arguments::{Millis, Paint, Text, Who, one_of, words},
};

words!(UnitName(Unit): "count" => Unit::Count, "millis" => Unit::Millis, "hundredths" => Unit::Hundredths);

/// The results screen has room for far fewer, and the status crosses to the console after every tick.
const MOST_STATS: usize = 64;

pub fn table(lua: &Lua) -> Result<Table> {
    let console = Functions::new(lua)?;
    console.add("set_score", |lua, (score, Who(player))| {
        let scores = &mut State::to_change(lua, "console.set_score")?.kept.status.scores;
        *scores.get_mut(player.index()).ok_or_else(|| absent(player))? = score;
        Ok(())
    })?;
    console.add("score", |lua, Who(player)| {
        State::of(lua).kept.status.scores.get(player.index()).copied().ok_or_else(|| absent(player))
    })?;
    console.add("finish", finish)?;
    console.add("set_music", |lua, music: Option<Text>| {
        State::to_change(lua, "console.set_music")?.kept.status.music = music.map(|name| name.0.into());
        Ok(())
    })?;
    console.add("set_stat", set_stat)?;

    console.add("alpha", |_, (Paint(color), alpha)| Ok(hex(color.alpha(alpha))))?;
    console.add("mix", |_, (Paint(color), Paint(other), amount)| Ok(hex(color.mix(other, amount))))?;
    console.add("ease_out", |_, progress| Ok(sdk::ease_out(progress)))?;
    console.add("format_time", |_, Millis(millis)| Ok(sdk::format_time(millis)))?;
    console.add("millis_to_ticks", |_, Millis(millis)| Ok(sdk::millis_to_ticks(millis)))?;
    console.add("ticks_to_millis", |_, ticks| Ok(sdk::ticks_to_millis(ticks)))?;
    console.1.raw_set("WIDTH", sdk::WIDTH as i64)?;
    console.1.raw_set("HEIGHT", sdk::HEIGHT as i64)?;
    console.1.raw_set("TICKS_PER_SECOND", sdk::TICKS_PER_SECOND)?;
    Ok(console.1)
}

fn absent(player: Player) -> Error {
    Error::runtime(format!(
        "this mode has no player {}: give it `players = 2` in the manifest",
        player.number()
    ))
}

fn finish(lua: &Lua, how: Value) -> Result<()> {
    let words = [("completed", Outcome::Completed), ("failed", Outcome::Failed), ("draw", Outcome::Draw)];
    let outcome = match how {
        Value::Nil => Outcome::Completed,
        Value::String(word) => one_of(&word.to_string_lossy(), &words)?,
        winner => Outcome::Winner(Who::from_lua(winner, lua)?.0),
    };
    let status = &mut State::to_change(lua, "console.finish")?.kept.status;
    match outcome {
        Outcome::Winner(player) if player.index() >= status.scores.len() => return Err(absent(player)),
        outcome => status.outcome = outcome,
    }
    Ok(())
}

fn set_stat(lua: &Lua, (Text(label), value, unit): (Text, i64, Option<UnitName>)) -> Result<()> {
    let unit = unit.map_or(Unit::Count, |name| name.0);
    let status = &mut State::to_change(lua, "console.set_stat")?.kept.status;
    if let Some(stat) = status.stats.iter_mut().find(|stat| stat.label == label) {
        (stat.value, stat.unit) = (value, unit);
    } else if status.stats.len() < MOST_STATS {
        *status = std::mem::take(status).stat(label, value, unit);
    } else {
        return Err(Error::runtime(format!("a game can have at most {MOST_STATS} statistics")));
    }
    Ok(())
}

fn hex(Color { r, g, b, a }: Color) -> String {
    format!("#{:08x}", u32::from_be_bytes([r, g, b, a]))
}
