//! The Rust half of the standard library that scripts get. `standard.lua` and `surroundings.lua` are the other.

use mlua::{Error, Function, Lua, LuaString, Result, Table, Value};
use multicart_sdk::{Rng, TICKS_PER_SECOND, runner::log};

use super::{Functions, Phase, State, arguments::Text};
use crate::{
    float::{self, steady},
    raw,
    report::{message_from, message_of},
    source::{self, Module},
};

const FIRST_REQUIRE: &str = "the first require of a module";

/// Replaces what can be replaced from here, and gives the functions that the Lua half builds the rest on.
pub fn install(lua: &Lua) -> Result<Table> {
    install_math(lua)?;
    let native = Functions(lua, raw::primitives(lua)?);
    let booleans = lua.create_table_from([("__pow", native.1.raw_get::<Function>("length_operator")?)])?;
    booleans.raw_set("__metatable", false)?;
    lua.set_type_metatable::<bool>(Some(booleans));

    native.add("write", |lua, line: LuaString| {
        if !State::of(lua).quiet {
            log(&line.to_string_lossy());
        }
        Ok(())
    })?;
    // Above the function that failed are the handler and this.
    native.add("message", |lua, error: Error| Ok(message_from(lua, &error, 2)))?;
    native.add("metatable_of", |_, table: Table| Ok(table.metatable()))?;
    native.add("seconds", |lua, ()| {
        Ok(f64::from(State::of(lua).kept.tick.unwrap_or(0)) / f64::from(TICKS_PER_SECOND))
    })?;
    native.add("seed", |lua, ()| Ok(State::of(lua).setup.seed() as i64))?;
    native.add("new_name", |lua, ()| {
        let mut state = State::of(lua);
        Ok((state.phase == Phase::Rules).then(|| {
            state.kept.named = state.kept.named.wrapping_add(1);
            state.kept.named
        }))
    })?;
    native.add("compile", |lua, (text, Text(name), environment): (LuaString, _, Option<Table>)| {
        match source::compile(lua, &name, &text.as_bytes()) {
            Ok(chunk) => {
                environment.map(|environment| chunk.set_environment(environment)).transpose()?;
                Ok((Some(chunk), None))
            }
            Err(error) => Ok((None, Some(message_of(&error, None)))),
        }
    })?;
    native.add("find_module", find_module)?;
    native.add("may_load", |lua, ()| State::to_change(lua, FIRST_REQUIRE).map(drop))?;
    native.add("search", |lua, (Text(stem), Text(path))| {
        Ok(source::search(&State::of(lua).setup, &stem, &path))
    })?;
    Ok(native.1)
}

/// The text and file name of a module, or else why there is none.
fn find_module(lua: &Lua, (Text(name), Text(path)): (Text, Text)) -> Result<(Option<LuaString>, String)> {
    let module = {
        let state = &mut *State::to_change(lua, FIRST_REQUIRE)?;
        let given = state.given_modules.iter().find(|module| module.name == name).cloned();
        let module = match given.map_or_else(|| Module::find(&state.setup, &name, &path), Ok) {
            Ok(module) => module,
            Err(missing) => return Ok((None, missing.to_string())),
        };
        let late = &mut state.kept.late_modules;
        match late.iter_mut().find(|module| module.name == name) {
            Some(earlier) => earlier.clone_from(&module),
            None => late.push(module.clone()),
        }
        module
    };
    Ok((Some(lua.create_string(module.text)?), module.file))
}

/// Each system's C library rounds these in its own way, so they come from one that travels with the runner.
fn install_math(lua: &Lua) -> Result<()> {
    let math = Functions(lua, lua.globals().raw_get("math")?);
    let unary = [
        ("sin", libm::sin as fn(f64) -> f64),
        ("cos", libm::cos),
        ("tan", libm::tan),
        ("asin", libm::asin),
        ("acos", libm::acos),
        ("tanh", libm::tanh),
        ("exp", libm::exp),
        ("log10", libm::log10),
    ];
    for (name, function) in unary {
        math.add(name, move |_, x| Ok(steady(function(x), x, x)))?;
    }
    // These two drop the sign of a NaN.
    for (name, function) in [("sinh", libm::sinh as fn(f64) -> f64), ("cosh", libm::cosh)] {
        math.add(name, move |_, x: f64| Ok(steady(function(x), x.abs(), x)))?;
    }
    for name in ["atan", "atan2"] {
        math.add(name, |_, (y, x): (_, Option<f64>)| {
            let x = x.unwrap_or(1.0);
            Ok(steady(libm::atan2(y, x), y, x))
        })?;
    }
    math.add("pow", |_, (x, y)| Ok(float::pow(x, y)))?;
    math.add("log", |_, (x, base): (_, Option<f64>)| {
        let log = |function: fn(f64) -> f64, x| steady(function(x), x, x);
        Ok(match base {
            None => log(libm::log, x),
            Some(2.0) => log(libm::log2, x),
            Some(10.0) => log(libm::log10, x),
            Some(base) => {
                let (above, below) = (log(libm::log, x), log(libm::log, base));
                steady(above / below, above, below)
            }
        })
    })?;
    math.add("random", random)?;
    math.add("randomseed", |lua, seed: Option<f64>| {
        with_rng(lua, |rng| *rng = Rng::new(seed.map_or_else(|| rng.bits(), f64::to_bits)));
        Ok(())
    })
}

fn with_rng<T>(lua: &Lua, draw: impl FnOnce(&mut Rng) -> T) -> T {
    let state = &mut *State::of(lua);
    draw(if state.phase == Phase::Rules { &mut state.kept.rng } else { &mut state.spare_rng })
}

fn random(lua: &Lua, bounds: (Option<i64>, Option<i64>)) -> Result<Value> {
    with_rng(lua, |rng| match bounds {
        (None, None) => Ok(Value::Number((rng.bits() >> 11) as f64 / (1u64 << 53) as f64)),
        (Some(0), None) => Ok(Value::Integer(rng.bits() as i64)),
        (Some(high @ 1..), None) => Ok(Value::Integer(rng.range(1..=high))),
        (Some(low), Some(high)) if low <= high => Ok(Value::Integer(rng.range(low..=high))),
        _ => Err(Error::runtime("bad argument to 'random' (interval is empty)")),
    })
}
