//! The `setup` that `init` gets, and the `seat` that `bot` gets.

use mlua::{Error, IntoLua, Lua, Result, Table, Value};
use multicart_sdk::{self as sdk, Json, OptionValue, Options, Seat, Setup};

use super::{
    Api, Functions, State,
    arguments::{Text, Who},
    progress,
};
use crate::json;

/// The part of a setup that is the same in every game.
pub fn functions(lua: &Lua) -> Result<Table> {
    let files = Functions::new(lua)?;
    files.add("get", |lua, Text(name)| {
        State::of(lua).setup.files().get(&name).map(|bytes| lua.create_string(bytes)).transpose()
    })?;
    files.add("text", |lua, Text(name)| State::of(lua).setup.files().text(&name).map_err(Error::runtime))?;
    files.add("names", |lua, ()| Ok(State::of(lua).setup.files().names().collect::<Vec<_>>()))?;

    let setup = Functions::new(lua)?;
    setup
        .add("options_of", |lua, Who(player)| options_table(lua, State::of(lua).setup.options_of(player)))?;
    setup.1.raw_set("files", files.1)?;
    Ok(setup.1)
}

/// Completes the setup for this game, and takes a start position's scores as the game's own.
pub fn setup_table(lua: &Lua, api: &Api, setup: &Setup) -> sdk::Result<Table> {
    let position = setup.position::<Json>()?.unwrap_or_default();
    if let Some(given) = position.get("scores") {
        let scores = &mut State::of(lua).kept.status.scores;
        let given =
            given.as_array().and_then(|given| given.iter().map(Json::as_i64).collect::<Option<Vec<_>>>());
        *scores = given
            .filter(|given| given.len() == scores.len())
            .ok_or("bad position: scores must be a list with a whole number for each player")?;
    }
    let kept = setup.progress::<Json>()?.unwrap_or_default();
    let fill = |table: &Table| {
        table.raw_set("mode", setup.mode())?;
        table.raw_set("seed", setup.seed() as i64)?;
        table.raw_set("players", setup.players().len())?;
        table.raw_set("options", options_table(lua, setup.options())?)?;
        table.raw_set("progress", progress::to_lua(lua, &kept)?)?;
        table.raw_set("position", json::to_lua(lua, &position)?)
    };
    fill(&api.setup).map_err(sdk::Error::new)?;
    Ok(api.setup.clone())
}

fn options_table(lua: &Lua, options: &Options) -> Result<Table> {
    let table = lua.create_table()?;
    for (id, value) in options.iter() {
        let value = match value {
            OptionValue::Switch(on) => Value::Boolean(*on),
            OptionValue::Number(number) => Value::Integer(*number),
            choice => choice.to_string().into_lua(lua)?,
        };
        table.raw_set(id, value)?;
    }
    Ok(table)
}

pub fn seat_table(lua: &Lua, seat: &Seat) -> Result<Table> {
    let table =
        lua.create_table_from([("player", seat.player.number() as i64), ("seed", seat.seed as i64)])?;
    table.raw_set("level", seat.level.as_str())?;
    Ok(table)
}
