//! A cartridge that is a WebAssembly module. `docs/modules.md` specifies the interface.
//!
//! All that the interface means is here. What runs the module's code is a [`Runtime`]: wasmi on the desktop, and the
//! browser's own in a page.

mod call;
mod failure;
mod imports;
mod memory;

use std::{cell::RefCell, rc::Rc};

pub use call::Call;
use call::Question;
pub use failure::{ModuleError, Trap};
pub use imports::{IMPORT_MODULE, Services, Surroundings, unknown_import};
pub use memory::ModuleMemory;
use multicart_sdk::{
    Json, Player, Status, View,
    console::{Picture, Signal},
    json,
};

use super::{Cartridge, Fault, Running, Start, Ticked};
use crate::limits::DRAW_COMMANDS;

/// It stays 1 for as long as the interface is only appended to.
const VERSION: u32 = 1;
const REQUIRED: [&str; 7] = [
    "memory",
    "multicart_start",
    "multicart_restore",
    "multicart_update",
    "multicart_status",
    "multicart_draw",
    "multicart_snapshot",
];

/// An exported function to call. None has more than one argument or result.
#[derive(Debug, Clone, Copy)]
pub struct Function {
    pub name: &'static str,
    pub argument: Option<u32>,
    pub has_result: bool,
}

impl Function {
    fn named(name: &'static str) -> Self {
        Self { name, argument: None, has_result: false }
    }

    fn of(self, argument: u32) -> Self {
        Self { argument: Some(argument), ..self }
    }

    fn with_result(self) -> Self {
        Self { has_result: true, ..self }
    }
}

/// A compiled module, and at most one instance of it.
pub trait Runtime {
    fn exports(&self, name: &str) -> bool;

    /// Makes a new instance in place of the last.
    fn instantiate(&mut self) -> Result<(), Fault>;

    /// Calls the instance, whose imports work on `call`. It gives the function's result, or 0 if there is none.
    fn call(&mut self, function: Function, call: &mut Call) -> Result<u32, Fault>;
}

struct Program<R> {
    runtime: R,
    /// A trap leaves an instance's stack and heap in any state, so its fault takes its place.
    failure: Option<Fault>,
}

impl<R: Runtime> Program<R> {
    /// Gives the function's result, with all that it gave through the imports.
    fn call(&mut self, function: Function, mut call: Call) -> Result<(u32, Call), Fault> {
        if let Some(fault) = &self.failure {
            return Err(fault.clone());
        }
        if !self.runtime.exports(function.name) {
            return Err(ModuleError::NoExport(function.name.into()).into());
        }
        let result = self.runtime.call(function, &mut call);
        self.failure = result.clone().err();
        Ok((result?, call))
    }

    /// For a function that a module may leave out.
    fn call_if_there(&mut self, function: Function) -> Result<Call, Fault> {
        if !self.runtime.exports(function.name) {
            return Ok(Call::default());
        }
        self.call(function, Call::default()).map(|(_, call)| call)
    }
}

pub struct Portable<R>(Rc<RefCell<Program<R>>>);

impl<R: Runtime> Portable<R> {
    /// Runs the module's code, so only a worker calls it.
    pub fn load(mut runtime: R) -> Result<Self, Fault> {
        let version = Function::named("multicart_version").with_result();
        if !runtime.exports(version.name) {
            return Err(ModuleError::Foreign.into());
        }
        runtime.instantiate()?;
        let theirs = runtime.call(version, &mut Call::default())?;
        if theirs != VERSION {
            return Err(ModuleError::OtherVersion { theirs, ours: VERSION }.into());
        }
        match REQUIRED.into_iter().find(|name| !runtime.exports(name)) {
            Some(name) => Err(ModuleError::NoExport(name.into()).into()),
            None => Ok(Self(Rc::new(Program { runtime, failure: None }.into()))),
        }
    }
}

impl<R: Runtime> Cartridge for Portable<R> {
    type Game = PortableGame<R>;

    fn embedded_files(&self) -> Result<Vec<(String, Vec<u8>)>, Fault> {
        Ok(self.0.borrow_mut().call_if_there(Function::named("multicart_files"))?.files)
    }

    fn start(&self, start: Start<'_>) -> Result<Self::Game, Fault> {
        let setup: Json = rmp_serde::from_slice(start.setup).map_err(|_| Fault::nonsense())?;
        let snapshot = start.snapshot.map(<[u8]>::to_vec);
        let call = Call { question: Question::new(setup.to_string()), snapshot, ..Call::default() };
        let mut program = self.0.borrow_mut();
        if program.failure.is_some() {
            program.runtime.instantiate()?;
            program.failure = None;
        }
        let function = match start.snapshot {
            Some(_) => Function::named("multicart_restore").of(start.reload.into()),
            None => Function::named("multicart_start"),
        };
        program.call(function, call)?;
        Ok(PortableGame(self.0.clone()))
    }
}

/// The game that the module started last. Shapes, effects and signals that this console does not know are skipped.
pub struct PortableGame<R>(Rc<RefCell<Program<R>>>);

impl<R: Runtime> PortableGame<R> {
    /// What a function with no arguments answers. One that the module lacks answers nothing.
    fn answer(&self, function: &'static str) -> Result<Vec<u8>, Fault> {
        Ok(self.0.borrow_mut().call_if_there(Function::named(function))?.answer)
    }

    fn text(&self, function: &'static str) -> Result<Option<String>, Fault> {
        let text = String::from_utf8(self.answer(function)?)
            .map_err(|_| Fault::Broke(format!("its answer to {function} is not UTF-8")))?;
        Ok(Some(text).filter(|text| !text.is_empty()))
    }
}

impl<R: Runtime> Running for PortableGame<R> {
    fn update(&mut self, signals: &[Vec<Signal>; Player::MOST]) -> Result<Ticked, Fault> {
        let call = Call { signals: signals.clone(), ..Call::default() };
        let (over, call) =
            self.0.borrow_mut().call(Function::named("multicart_update").with_result(), call)?;
        Ok(Ticked { effects: call.effects, over: over != 0 })
    }

    fn status(&self) -> Result<Status, Fault> {
        read_status(&self.answer("multicart_status")?)
            .map_err(|error| Fault::Broke(format!("its status cannot be read: {error}")))
    }

    fn draw(&self, view: &View) -> Result<Picture, Fault> {
        let view = serde_json::to_string(view).map_err(|_| Fault::nonsense())?;
        let call = Call { question: Question::new(view), ..Call::default() };
        let draw = Function::named("multicart_draw").of(DRAW_COMMANDS as u32).with_result();
        let (moving, call) = self.0.borrow_mut().call(draw, call)?;
        Ok(Picture::from_shapes(call.shapes.into_iter(), moving != 0))
    }

    fn snapshot(&self) -> Result<Vec<u8>, Fault> {
        self.answer("multicart_snapshot")
    }

    fn digest(&self) -> Result<Vec<u8>, Fault> {
        self.answer("multicart_digest")
    }

    fn inspect(&self) -> Result<String, Fault> {
        Ok(self.text("multicart_inspect")?.unwrap_or_else(|| "{}".into()))
    }

    fn progress(&self) -> Result<Option<String>, Fault> {
        self.text("multicart_progress")
    }

    fn seat_bot(&mut self, player: Player, level: &str) -> Result<(), Fault> {
        let call = Call { question: Question::new(json!({ "level": level }).to_string()), ..Call::default() };
        self.0
            .borrow_mut()
            .call(Function::named("multicart_seat_bot").of(player.number() as u32), call)
            .map(drop)
    }

    fn think(&mut self, player: Player) -> Result<Vec<Signal>, Fault> {
        let think = Function::named("multicart_think").of(player.number() as u32);
        Ok(self.0.borrow_mut().call_if_there(think)?.bot_signals)
    }
}

/// JSON writes NaN and infinity as null. A loop with such a number is left out, since a library's would not stop its game.
fn read_status(json: &[u8]) -> serde_json::Result<Status> {
    serde_json::from_slice(json).or_else(|error| {
        let mut status: Json = serde_json::from_slice(json)?;
        let Some(loops) = status.get_mut("loops").and_then(Json::as_object_mut) else { return Err(error) };
        loops.retain(|_, sound| !sound.as_object().is_some_and(|fields| fields.values().any(Json::is_null)));
        serde_json::from_value(status)
    })
}
