//! One Lua state with a game in it, and the calls that the console makes on it.

mod reload;

use std::cell::OnceCell;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, LuaOptions, MultiValue, StdLib, Table, Value};
use multicart_sdk::{
    Canvas, Controls, Digest, Effects, Error, Input, Json, Result, Rng, Seat, Setup, Status,
};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::{
    api::{self, Api, Kept, Phase, State},
    heap::{self, Heap, Variables},
    json, raw,
    report::{self, Report},
    source,
};

/// A snapshot.
#[derive(Serialize, Deserialize)]
pub struct Saved {
    kept: Kept,
    heap: ByteBuf,
    start: Start,
}

/// The game as it was when `init` returned. The digest and a reload both ask what has changed since.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Start {
    heap: ByteBuf,
    objects: usize,
    status: Status,
}

/// A script's bot: a function that the game cannot reach, so that what it remembers is in no snapshot.
pub struct ScriptBot {
    think: Function,
    rng: Rng,
}

pub struct Machine {
    api: Api,
    /// The objects of `start`, in its order. Every capture begins with them, so each keeps its number for good.
    pinned: Table,
    start: Start,
    start_variables: OnceCell<Variables>,
    describe_error: Function,
    setup: Setup,
    lua: Lua,
}

/// For the failures of Lua itself, which a script does not cause.
fn internal(error: mlua::Error) -> Error {
    Error::new(report::message_of(&error, None))
}

impl Machine {
    fn empty(setup: &Setup) -> mlua::Result<Self> {
        let libraries = StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::MATH;
        let lua = Lua::new_with(libraries, LuaOptions::new().catch_rust_panics(false))?;
        let api = Api::install(&lua, setup)?;
        Ok(Self {
            pinned: api.roots.clone(),
            api,
            start: Start::default(),
            start_variables: OnceCell::new(),
            describe_error: lua.create_function(report::describe)?,
            setup: setup.clone(),
            lua,
        })
    }

    /// Runs the script and its `init`.
    pub fn start(setup: &Setup) -> Result<Self> {
        Self::start_with_heap(setup).map(|(machine, _)| machine)
    }

    fn start_with_heap(setup: &Setup) -> Result<(Self, Heap)> {
        let name = setup.script().ok_or("the manifest names no script")?;
        let text = setup.files().get(name).ok_or_else(|| format!("the cartridge has no file {name}"))?;
        let mut machine = Self::empty(setup).map_err(internal)?;
        let given = api::setup_table(&machine.lua, &machine.api, setup)?;
        let chunk = source::compile(&machine.lua, &format!("@{name}"), text).map_err(|error| {
            Report::new(report::message_of(&error, None), Vec::new()).explain(setup.files())
        })?;
        machine.call::<()>(Phase::Rules, &chunk, ())?;
        if let Some(init) = machine.callback("init")? {
            machine.call::<()>(Phase::Rules, &init, given)?;
        }
        if machine.callback("update")?.is_none() && machine.callback("draw")?.is_none() {
            let advice = "a game needs `function update(input)` or `function draw(canvas)`, without `local`";
            return Err(format!("{name}: {advice}").into());
        }
        let (heap, objects) = machine.capture(&machine.pinned)?;
        machine.pinned = objects;
        machine.start = Start {
            heap: heap.without_code().encode()?,
            objects: heap.objects.len(),
            status: machine.status(),
        };
        State::of(&machine.lua).kept.late_modules.clear();
        Ok((machine, heap))
    }

    /// Carries on from a snapshot of this very script, none of which is run again.
    pub fn resume(setup: &Setup, saved: &Saved) -> Result<Self> {
        let mut machine = Self::empty(setup).map_err(internal)?;
        machine.start = saved.start.clone();
        machine.adopt(&Heap::decode(&saved.heap)?, 0..saved.start.objects as u32, &saved.kept)?;
        Ok(machine)
    }

    fn adopt(&mut self, heap: &Heap, pinned: impl IntoIterator<Item = u32>, kept: &Kept) -> Result<()> {
        let pinned: Vec<_> = pinned.into_iter().collect();
        self.pinned = raw::rebuild(&self.lua, heap, &self.api.roots, &self.api.builtins, &pinned)
            .map_err(|error| format!("the snapshot is damaged: {}", internal(error)))?;
        State::of(&self.lua).kept = kept.clone();
        Ok(())
    }

    pub fn save(&self) -> Result<Saved> {
        let heap = self.capture(&self.pinned)?.0.encode()?;
        Ok(Saved { kept: State::of(&self.lua).kept.clone(), heap, start: self.start.clone() })
    }

    fn capture(&self, roots: &Table) -> Result<(Heap, Table)> {
        let (heap, objects) = raw::capture(&self.lua, roots, &self.api.builtin_numbers).map_err(internal)?;
        match heap.unkeepable() {
            Some(report) => Err(report.explain(self.setup.files())),
            None => Ok((heap, objects)),
        }
    }

    pub fn status(&self) -> Status {
        State::of(&self.lua).kept.status.clone()
    }

    pub fn update(&self, input: &Input, effects: &mut Effects) -> Result<()> {
        State::of(&self.lua).kept.tick = input.tick();
        let Some(update) = self.callback("update")? else { return Ok(()) };
        let arguments = (&self.api.input, &self.api.effects);
        api::INPUT.set(*input, || {
            api::EFFECTS.set(effects, || self.call::<()>(Phase::Rules, &update, arguments))
        })?;
        // The next snapshot would find it too, but at a tick that differs from run to run.
        if self.api.left_waiting.call(()).map_err(internal)? {
            self.capture(&self.pinned)?;
        }
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let Some(draw) = self.callback("draw")? else { return Ok(()) };
        // The same moment gives the same picture, so a paused game stands still.
        let mut rng = Rng::new(!self.setup.seed() ^ canvas.view().clock.to_bits());
        let before = canvas.view().audit.then(|| self.capture(&self.pinned)).transpose()?;
        api::CANVAS.set(canvas, || self.look::<()>("draw", &mut rng, &draw, &self.api.canvas))?;
        let Some((before, objects)) = before else { return Ok(()) };
        match Variables::at_start(&before).changed_names(&self.capture(&objects)?.0).as_slice() {
            [] => Ok(()),
            names => Err(format!("It changed `{}`", names.join("`, `")).into()),
        }
    }

    pub fn digest(&self, digest: &mut Digest) -> Result<()> {
        if let Some(own) = self.callback("digest")? {
            let values: MultiValue = self.look("digest", &mut Rng::new(0), &own, ())?;
            let values = self.lua.create_sequence_from(values).map_err(internal)?;
            let roots = self.lua.create_sequence_from([self.lua.globals(), values]).map_err(internal)?;
            digest.add(&heap::hash_of(&self.capture(&roots)?.0, 1));
            return Ok(());
        }
        let start = match self.start_variables.get() {
            Some(variables) => variables,
            None => {
                let variables = Variables::at_start(&Heap::decode(&self.start.heap)?);
                self.start_variables.get_or_init(|| variables)
            }
        };
        let changes = start.changes(&self.capture(&self.pinned)?.0);
        digest.add(&changes).add(&State::of(&self.lua).kept.rng).add(&self.setup.position::<Json>()?);
        Ok(())
    }

    pub fn inspect(&self) -> Result<Json> {
        let Some(inspect) = self.callback("inspect")? else { return Ok(multicart_sdk::json!({})) };
        let value = self.look("inspect", &mut Rng::new(0), &inspect, ())?;
        match json::from_lua(&value).map_err(|error| format!("inspect returned {}", internal(error)))? {
            Json::Array(items) if items.is_empty() => Ok(multicart_sdk::json!({})),
            json => Ok(json),
        }
    }

    pub fn bot(&self, seat: &Seat) -> Result<Option<ScriptBot>> {
        let Some(make) = self.callback("bot")? else { return Ok(None) };
        let mut rng = Rng::new(seat.seed);
        match self.look("a bot", &mut rng, &make, api::seat_table(&self.lua, seat).map_err(internal)?)? {
            Value::Function(think) => Ok(Some(ScriptBot { think, rng })),
            Value::Nil => Ok(None),
            other => Err(format!("bot(seat) must return a function, not a {}", other.type_name()).into()),
        }
    }

    pub fn think(&self, bot: &mut ScriptBot, controls: &mut Controls) -> Result<()> {
        api::with_controls(controls, || self.look("a bot", &mut bot.rng, &bot.think, &self.api.controls))
    }

    fn callback(&self, name: &str) -> Result<Option<Function>> {
        match self.lua.globals().raw_get(name).map_err(internal)? {
            Value::Function(function) => Ok(Some(function)),
            Value::Nil => Ok(None),
            other => Err(format!(
                "{}: the console calls the global `{name}`, so it must be a function and not a {}: \
                 rename your variable or make it local",
                self.setup.script().unwrap_or_default(),
                other.type_name()
            )
            .into()),
        }
    }

    /// Calls a function that may read the game but not change it, with `rng` behind `math.random`.
    fn look<R: FromLuaMulti>(
        &self,
        who: &'static str,
        rng: &mut Rng,
        function: &Function,
        arguments: impl IntoLuaMulti,
    ) -> Result<R> {
        std::mem::swap(rng, &mut State::of(&self.lua).spare_rng);
        let result = self.call(Phase::Looking(who), function, arguments);
        std::mem::swap(rng, &mut State::of(&self.lua).spare_rng);
        result
    }

    fn call<R: FromLuaMulti>(
        &self,
        phase: Phase,
        function: &Function,
        arguments: impl IntoLuaMulti,
    ) -> Result<R> {
        State::of(&self.lua).phase = phase;
        let call = || self.api.xpcall.call::<(bool, MultiValue)>((function, &self.describe_error, arguments));
        let report = match raw::within_limits(&self.lua, call) {
            Ok(Ok((true, values))) => return R::from_lua_multi(values, &self.lua).map_err(internal),
            Ok(Ok((false, values))) => report::take(&self.lua, values.front()),
            Ok(Err(error)) => return Err(internal(error)),
            Err(stopped) => stopped,
        };
        Err(report.explain(self.setup.files()))
    }
}
