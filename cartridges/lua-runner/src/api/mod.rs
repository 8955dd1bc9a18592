//! All that a script can call.

mod arguments;
mod canvas;
mod console;
mod effects;
mod input;
mod setup;
mod standard;

use std::sync::OnceLock;

pub use canvas::CANVAS;
pub use effects::EFFECTS;
pub use input::{INPUT, with_controls};
use mlua::{
    AppDataRefMut, Error, FromLuaMulti, Function, IntoLuaMulti, Lua, Result, Table, chunk::ChunkMode,
};
use multicart_sdk::{Rng, Setup, Status, fail};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
pub use setup::{seat_table, setup_table};

use crate::{report::LIBRARY, source::Module};

/// The part of a game's state that lives outside Lua.
#[derive(Clone, Serialize, Deserialize)]
pub struct Kept {
    pub status: Status,
    /// Behind `math.random` in the rules.
    pub rng: Rng,
    pub tick: u32,
    /// How many objects `tostring` has numbered.
    named: u32,
    /// The modules first required after `init`, in order. A reload needs them as they were.
    pub late_modules: Vec<Module>,
}

/// Which of the script's functions the console is calling.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// The top level, `init` or `update`.
    Rules,
    /// One that must not change the game, by the name that errors give it.
    Looking(&'static str),
}

/// What the functions here share.
pub struct State {
    pub kept: Kept,
    pub phase: Phase,
    /// Behind `math.random` outside the rules.
    pub spare_rng: Rng,
    setup: Setup,
}

impl State {
    pub fn of(lua: &Lua) -> AppDataRefMut<'_, Self> {
        lua.app_data_mut().unwrap_or_else(|| fail("the Lua state has no game"))
    }

    /// The state, for something that only the rules may do.
    fn to_change<'a>(lua: &'a Lua, what: &str) -> Result<AppDataRefMut<'a, Self>> {
        let state = Self::of(lua);
        match state.phase {
            Phase::Rules => Ok(state),
            Phase::Looking(who) => Err(Error::runtime(format!(
                "{what} changes the game, which {who} must not do: move it to init or update"
            ))),
        }
    }
}

/// The runner's handles on what it installed.
pub struct Api {
    /// The tables that exist before any script, starting with the globals and the modules.
    pub roots: Table,
    /// Every function that exists before any script. A snapshot names one by its place here.
    pub builtins: Table,
    /// Those places, from 0, by address.
    pub builtin_numbers: FxHashMap<usize, u32>,
    pub input: Table,
    pub effects: Table,
    pub canvas: Table,
    pub controls: Table,
    pub xpcall: Function,
    pub require: Function,
    /// Says whether a coroutine made since it was last asked is suspended.
    pub left_waiting: Function,
    /// The functions of a setup.
    setup: Table,
}

impl Api {
    pub fn install(lua: &Lua, setup: &Setup) -> Result<Self> {
        let status = Status::with_scores(setup.players().map(|_| 0));
        let kept = Kept { status, rng: setup.rng(), tick: 0, named: 0, late_modules: Vec::new() };
        lua.set_app_data(State { kept, phase: Phase::Rules, spare_rng: setup.rng(), setup: setup.clone() });

        let (native, xpcall) = (standard::install(lua)?, lua.globals().raw_get("xpcall")?);
        lua.globals().raw_set("console", console::table(lua)?)?;
        let (inputs, effects, canvas) = (input::tables(lua)?, effects::table(lua)?, canvas::table(lua)?);
        let (controls, setup) = (input::controls(lua)?, setup::functions(lua)?);

        static CLASSES: OnceLock<Vec<u8>> = OnceLock::new();
        static STANDARD: OnceLock<Vec<u8>> = OnceLock::new();
        library(lua, &CLASSES, include_str!("classes.lua"))?.call::<()>((&setup, &canvas))?;
        let given = (
            native,
            &inputs[0],
            &inputs[1],
            &effects,
            &canvas,
            &controls,
            &setup,
            canvas::view_functions(lua)?,
        );
        let (roots, builtins, left_waiting): (Table, Table, _) =
            library(lua, &STANDARD, include_str!("standard.lua"))?.call(given)?;

        let addresses =
            builtins.sequence_values::<Function>().map(|function| Ok(function?.to_pointer().addr()));
        let builtin_numbers = addresses
            .zip(0..)
            .map(|(address, number)| address.map(|address| (address, number)))
            .collect::<Result<_>>()?;
        let ([input, _], require) = (inputs, lua.globals().raw_get("require")?);
        Ok(Self {
            roots,
            builtins,
            builtin_numbers,
            input,
            effects,
            canvas,
            controls,
            xpcall,
            require,
            left_waiting,
            setup,
        })
    }
}

/// Loads some of the runner's own Lua. Every restore needs it, so it is compiled once.
fn library(lua: &Lua, compiled: &OnceLock<Vec<u8>>, text: &str) -> Result<Function> {
    if let Some(code) = compiled.get() {
        return lua.load(code).set_mode(ChunkMode::Binary).into_function();
    }
    let function = lua.load(text).set_name(format!("@{LIBRARY}")).into_function()?;
    compiled.get_or_init(|| function.dump(false));
    Ok(function)
}

/// A table that is being filled with functions.
struct Functions<'a>(&'a Lua, Table);

impl<'a> Functions<'a> {
    fn new(lua: &'a Lua) -> Result<Self> {
        Ok(Self(lua, lua.create_table()?))
    }

    fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        function: impl Fn(&Lua, A) -> Result<R> + 'static,
    ) -> Result<()> {
        self.1.raw_set(name, self.0.create_function(function)?)
    }
}

/// For a function that was kept past the call that it was given to.
fn only_in(what: &str, call: &str) -> Error {
    Error::runtime(format!("{what} can be used only while {call} runs"))
}
