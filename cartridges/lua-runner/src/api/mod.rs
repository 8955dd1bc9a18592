//! All that a script can call.

mod arguments;
mod canvas;
mod color;
mod console;
mod effects;
mod input;
mod music;
mod progress;
mod setup;
mod standard;
mod tile_map;

pub use canvas::{CANVAS, fill_maps};
pub use effects::EFFECTS;
pub use input::{INPUT, with_controls};
use mlua::{AppDataRefMut, Error, FromLuaMulti, Function, IntoLuaMulti, Lua, Result, Table};
use multicart_sdk::{Json, Rng, Setup, Status, fail};
use serde::{Deserialize, Serialize};
pub use setup::{seat_table, setup_table};

use crate::{
    heap::Id,
    raw::Interpreter,
    report::{self, LIBRARY},
    source::Module,
};

/// The runner's own Lua, in the order that it runs.
const LIBRARIES: [&str; 4] = [
    include_str!("classes.lua"),
    include_str!("standard.lua"),
    include_str!("surroundings.lua"),
    include_str!("inventory.lua"),
];

/// The part of a game's state that lives outside Lua.
#[derive(Clone, Serialize, Deserialize)]
pub struct Kept {
    pub status: Status,
    /// Behind `math.random` in the rules.
    pub rng: Rng,
    /// The tick that is being played or was played last, if any.
    pub tick: Option<u32>,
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
    /// Silences `print`, while a start that the log has seen is run again.
    pub quiet: bool,
    /// Modules that `require` takes in place of the cartridge's, for a reload that needs them as they were.
    pub given_modules: Vec<Module>,
    /// What `console.set_progress` was last given, until the SDK takes it.
    pub progress: Option<Json>,
    /// The first call that a 1.0 console does not have. It is no part of the game, since `draw` may make it.
    pub new_call: Option<&'static str>,
    /// The changes of each map that this `draw` has drawn, in order.
    maps_drawn: Vec<Table>,
    setup: Setup,
}

impl State {
    pub fn of(lua: &Lua) -> AppDataRefMut<'_, Self> {
        lua.app_data_mut().unwrap_or_else(|| fail("the Lua state has no game"))
    }

    /// Notes the use of something that a 1.0 console does not have, for `check` to tell.
    pub fn uses_new(lua: &Lua, name: &'static str) {
        Self::of(lua).new_call.get_or_insert(name);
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
    /// The tables that the runner itself holds on to, starting with the globals and the modules.
    pub roots: Table,
    pub input: Table,
    pub effects: Table,
    pub canvas: Table,
    pub controls: Table,
    /// Calls a function as `pcall` would, and leaves a report of any error for [`report::take`].
    pub attempt: Function,
    pub require: Function,
    /// The functions of a setup.
    setup: Table,
}

impl Api {
    pub fn install(lua: &Interpreter, setup: &Setup) -> Result<Self> {
        let status = Status::with_scores(setup.players().map(|_| 0));
        let kept = Kept { status, rng: setup.rng(), tick: None, named: 0, late_modules: Vec::new() };
        let (phase, spare_rng, given_modules) = (Phase::Rules, setup.rng(), Vec::new());
        let (quiet, progress, new_call) = (false, None, None);
        lua.set_app_data(State {
            kept,
            phase,
            spare_rng,
            quiet,
            given_modules,
            progress,
            new_call,
            maps_drawn: Vec::new(),
            setup: setup.clone(),
        });

        let native = standard::install(lua)?;
        lua.globals().raw_set("console", console::table(lua)?)?;
        let ([input, second, third, fourth], effects, canvas) =
            (input::tables(lua)?, effects::table(lua)?, canvas::table(lua)?);
        let (controls, setup, view) =
            (input::controls(lua)?, setup::functions(lua)?, canvas::view_functions(lua)?);

        let [classes, standard, surroundings, inventory] =
            LIBRARIES.map(|text| lua.load(text).set_name(format!("@{LIBRARY}")));
        let (pcall, describe) =
            (lua.globals().raw_get::<Function>("pcall")?, lua.create_function(report::describe)?);
        classes.call::<()>((&setup, &canvas))?;
        let (check, names): (Function, Table) = standard.call(&native)?;
        let loader: Table = surroundings.call((&native, check))?;
        let held = (loader, names, &input, second, third, fourth, &effects, &canvas, &controls, &setup, view);
        let (roots, tables, builtins, attempt) = inventory.call((native, pcall, describe, held))?;
        lua.take_inventory(&tables, &builtins)?;

        let require = lua.globals().raw_get("require")?;
        Ok(Self { roots, input, effects, canvas, controls, attempt, require, setup })
    }

    pub fn root_ids(&self) -> Vec<Id> {
        (1..=self.roots.raw_len() as u64).map(Id).collect()
    }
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
