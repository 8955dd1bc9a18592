//! The global `console`: the game's status, and the SDK's constants and small helpers.

use mlua::{Error, FromLua, Lua, Result, Table, Value};
use multicart_sdk::{self as sdk, Outcome, Player, Unit};

use super::{
    Functions, State,
    arguments::{Millis, Paint, Text, Who, one_of, words},
    color::{self, Written},
    music, progress, tile_map,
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
    music::add(&console)?;
    console.add("set_stat", set_stat)?;
    console.add("set_typing", |lua, on: bool| {
        State::uses_new(lua, "console.set_typing");
        State::to_change(lua, "console.set_typing")?.kept.status.typing = on;
        Ok(())
    })?;
    console.add("set_turn", |lua, player: Option<Who>| {
        let status = &mut State::to_change(lua, "console.set_turn")?.kept.status;
        match player.map(|who| who.0) {
            Some(player) if player.index() >= status.scores.len() => return Err(absent(player)),
            turn => status.turn = turn,
        }
        Ok(())
    })?;
    console.add("set_places", set_places)?;
    console.add("set_progress", set_progress)?;

    console.add("alpha", |_, (color, alpha): (Written, _)| Ok(color.map(|color| color.alpha(alpha))))?;
    console.add("mix", |_, (color, Paint(other), amount): (Written, _, _)| {
        Ok(color.map(|color| color.mix(other, amount)))
    })?;
    console.add("rgb", color::rgb)?;
    console.1.raw_set("TileMap", tile_map::class(lua)?)?;
    console.add("ease_out", |_, progress| Ok(sdk::ease_out(progress)))?;
    console.add("format_time", |_, Millis(millis)| Ok(sdk::format_time(millis)))?;
    console.add("millis_to_ticks", |_, Millis(millis)| Ok(sdk::millis_to_ticks(millis)))?;
    console.add("ticks_to_millis", |_, ticks| Ok(sdk::ticks_to_millis(ticks)))?;
    let (width, height) =
        State::of(lua).setup.resolution().unwrap_or((sdk::WIDTH as u32, sdk::HEIGHT as u32));
    console.1.raw_set("WIDTH", width)?;
    console.1.raw_set("HEIGHT", height)?;
    console.1.raw_set("TICKS_PER_SECOND", sdk::TICKS_PER_SECOND)?;
    Ok(console.1)
}

fn absent(player: Player) -> Error {
    Error::runtime(format!(
        "this mode has no player {0}: give it `players = {0}` in the manifest",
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

fn set_places(lua: &Lua, places: Vec<i64>) -> Result<()> {
    let status = &mut State::to_change(lua, "console.set_places")?.kept.status;
    let players = status.scores.len();
    if places.len() != players || places.iter().any(|place| !(1..=players as i64).contains(place)) {
        return Err(Error::runtime(format!(
            "places are a list with a number from 1 to {players} for each player"
        )));
    }
    status.places = places.into_iter().map(|place| place as u8).collect();
    Ok(())
}

fn set_progress(lua: &Lua, value: Value) -> Result<()> {
    State::uses_new(lua, "console.set_progress");
    let progress = progress::from_lua(&value)?;
    State::to_change(lua, "console.set_progress")?.progress = Some(progress);
    Ok(())
}
