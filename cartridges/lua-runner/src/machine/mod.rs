//! One Lua state with a game in it, and the calls that the console makes on it.

mod reload;
mod snapshot;

use std::{
    cell::{Cell, OnceCell, RefCell},
    rc::Rc,
};

use mlua::{FromLuaMulti, Function, IntoLuaMulti, MultiValue, Value};
use multicart_sdk::{
    Canvas, Controls, Digest, Effects, Error, Input, Json, Result, Rng, Seat, Setup, Status, json,
};
pub use snapshot::Saved;
use snapshot::Start;

use crate::{
    api::{self, Api, Phase, State},
    heap::{self, Baseline, Graph, Heap},
    json,
    raw::Interpreter,
    report::{self, Report},
    source,
};

/// How often weak tables are looked over for entries that are of no more use, in ticks.
const SWEEP_EVERY: u32 = 60;

/// A script's bot: a function that the game cannot reach, so that what it remembers is in no snapshot.
pub struct ScriptBot {
    think: Function,
    rng: Rng,
}

pub struct Machine {
    api: Api,
    start: Rc<Start>,
    baseline: OnceCell<Baseline>,
    /// How the game differs from its start, if that has been read since a script last ran.
    changes: RefCell<Option<Rc<Heap>>>,
    /// Whether every call so far has returned.
    sound: Cell<bool>,
    setup: Setup,
    lua: Interpreter,
}

/// For the failures of Lua itself, which a script does not cause.
fn internal(error: mlua::Error) -> Error {
    Error::new(report::message_of(&error, None))
}

impl Machine {
    /// Runs the script and its `init`.
    pub fn start(setup: &Setup) -> Result<Self> {
        snapshot::drop_retired();
        Self::run_start(setup, false)
    }

    fn run_start(setup: &Setup, quiet: bool) -> Result<Self> {
        let name = setup.script().ok_or("the manifest names no script")?;
        let text = setup.files().get(name).ok_or_else(|| format!("the cartridge has no file {name}"))?;
        let lua = Interpreter::new().map_err(internal)?;
        let api = Api::install(&lua, setup).map_err(internal)?;
        let unstarted =
            Start { heap: Rc::default(), kept: State::of(&lua).kept.clone(), next_id: lua.next_id() };
        let mut machine = Self {
            api,
            start: Rc::new(unstarted),
            baseline: OnceCell::new(),
            changes: RefCell::default(),
            sound: Cell::new(true),
            setup: setup.clone(),
            lua,
        };
        State::of(&machine.lua).quiet = quiet;
        let given = machine.lua.ruling(|| api::setup_table(&machine.lua, &machine.api, setup))?;
        let chunk = machine.lua.ruling(|| source::compile(&machine.lua, &format!("@{name}"), text));
        let chunk = chunk.map_err(|error| {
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
        let heap = machine.lua.capture_start(&machine.api.roots)?;
        let mut state = State::of(&machine.lua);
        state.kept.late_modules.clear();
        state.quiet = false;
        machine.start = Rc::new(Start { heap, kept: state.kept.clone(), next_id: machine.lua.next_id() });
        drop(state);
        Ok(machine)
    }

    fn changes(&self) -> Result<Rc<Heap>> {
        let changes = self.changes.take().map_or_else(|| self.lua.capture().map(Rc::new), Ok)?;
        self.changes.replace(Some(changes.clone()));
        Ok(changes)
    }

    fn graph<'a>(&'a self, changes: &'a Heap) -> Graph<'a> {
        Graph { start: &self.start.heap, changes }
    }

    fn whole_heap(&self) -> Result<Heap> {
        Ok(self.graph(&*self.changes()?).to_heap())
    }

    pub fn status(&self) -> Status {
        let state = State::of(&self.lua);
        let mut status = state.kept.status.clone();
        status.new_call = state.new_call.map(Into::into);
        status
    }

    /// What the script has given to `console.set_progress` since this was last asked.
    pub fn take_progress(&self) -> Option<Json> {
        State::of(&self.lua).progress.take()
    }

    pub fn update(&self, input: &Input, effects: &mut Effects) -> Result<()> {
        State::of(&self.lua).kept.tick = Some(input.tick());
        // A restore runs `init` again, and what that kept is long out of date.
        self.take_progress();
        let Some(update) = self.callback("update")? else { return Ok(()) };
        let arguments = (&self.api.input, &self.api.effects);
        api::INPUT.set(*input, || {
            api::EFFECTS.set(effects, || self.call::<()>(Phase::Rules, &update, arguments))
        })?;
        if let Some(progress) = self.take_progress() {
            effects.set_progress(&progress);
        }
        // The console mostly takes a snapshot after this very tick, and the two then share one capture.
        if input.tick() % SWEEP_EVERY == SWEEP_EVERY - 1 {
            let spent = heap::spent_weak_entries(self.graph(&*self.changes()?));
            if !spent.is_empty() {
                self.changes.take();
                self.lua.remove_entries(&spent)?;
            }
        }
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let Some(draw) = self.callback("draw")? else { return Ok(()) };
        // The same moment gives the same picture, so a paused game stands still.
        let mut rng = Rng::new(!self.setup.seed() ^ canvas.view().clock.to_bits());
        let before = canvas.view().audit.then(|| self.whole_heap()).transpose()?;
        let drawn = api::CANVAS.set(canvas, || self.look::<()>("draw", &mut rng, &draw, &self.api.canvas));
        api::fill_maps(&self.lua, canvas);
        drawn?;
        let Some(before) = before else { return Ok(()) };
        match Baseline::new(before.into(), &self.api.root_ids()).changed_names(&self.whole_heap()?).as_slice()
        {
            [] => Ok(()),
            names => Err(format!("It changed `{}`", names.join("`, `")).into()),
        }
    }

    pub fn digest(&self, digest: &mut Digest) -> Result<()> {
        if let Some(own) = self.optional_callback("digest") {
            let values: MultiValue = self.look("digest", &mut Rng::new(0), &own, ())?;
            let (changes, values) =
                self.lua.capture_with(&self.lua.create_sequence_from(values).map_err(internal)?)?;
            digest.add(&heap::hash_of(self.graph(&changes), values));
            return Ok(());
        }
        let baseline =
            self.baseline.get_or_init(|| Baseline::new(self.start.heap.clone(), &self.api.root_ids()));
        let changes = baseline.changes(&*self.changes()?);
        digest.add(&changes).add(&State::of(&self.lua).kept.rng).add(&self.setup.position::<Json>()?);
        Ok(())
    }

    pub fn inspect(&self) -> Result<Json> {
        let Some(inspect) = self.optional_callback("inspect") else { return Ok(json!({})) };
        if inspect.info().num_params == 0 {
            return self.inspect_with(&inspect);
        }
        // The console passes nothing, so this is likely the game's own function, as in `inspect(item)`. It counts as
        // the callback only if it behaves as one.
        let (before, next_id) = (self.changes()?, self.lua.next_id());
        let seen = self.inspect_with(&inspect);
        if self.changes()? == before {
            return Ok(seen.unwrap_or_else(|_| json!({})));
        }
        self.rebuild(next_id, |_| Ok(Heap::clone(&before)))?;
        Ok(json!({}))
    }

    fn inspect_with(&self, inspect: &Function) -> Result<Json> {
        let value = self.look("inspect", &mut Rng::new(0), inspect, ())?;
        match json::from_lua(&value).map_err(|error| format!("inspect returned {}", internal(error)))? {
            Json::Array(items) if items.is_empty() => Ok(json!({})),
            json => Ok(json),
        }
    }

    pub fn bot(&self, seat: &Seat) -> Result<Option<ScriptBot>> {
        let Some(make) = self.optional_callback("bot") else { return Ok(None) };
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

    /// A game is free to keep anything else under such a name.
    fn optional_callback(&self, name: &str) -> Option<Function> {
        self.callback(name).ok().flatten()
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
        self.changes.take();
        let was_sound = self.sound.replace(false);
        let call =
            || self.lua.within_limits(|| self.api.attempt.call::<(bool, MultiValue)>((function, arguments)));
        let report = match if phase == Phase::Rules { self.lua.ruling(call) } else { call() } {
            Ok(Ok((true, values))) => {
                self.sound.set(was_sound);
                return R::from_lua_multi(values, &self.lua).map_err(internal);
            }
            Ok(Ok((false, values))) => report::take(&self.lua, values.front()),
            Ok(Err(error)) => return Err(internal(error)),
            Err(stopped) => stopped,
        };
        Err(report.explain(self.setup.files()))
    }
}
