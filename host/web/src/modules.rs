//! Runs cartridges' modules in the browser's own WebAssembly engine, beside the player and with the page as watchdog.

use std::{
    cell::{Cell, RefCell},
    mem,
    sync::Arc,
};

use multicart_engine::{
    cartridge::Bundle,
    system::{InProcess, Launcher, Log},
    worker::{
        Fault, Reply, Request, Worker,
        module::{
            Call, Function, ModuleError, Portable, Runtime, Services, Surroundings, Trap, unknown_import,
        },
    },
};
use multicart_media::font;
use multicart_sdk::Files;
use serde::Deserialize;

use crate::{
    boundary::{self, send},
    library,
    messages::Outbound,
};

/// How often a long run tells the watchdog that its calls are still returning.
const HEARTBEAT_MILLIS: f64 = 50.0;

const SERVICES: Services = Services {
    measure: font::measure,
    measure_lettering: font::measure_lettering,
    log: |line| send(&Outbound::Print { line }),
};

thread_local! {
    /// Those of the module that is being called, and the fault of an import that has ended the call.
    static CALLED: RefCell<Option<Surroundings>> = const { RefCell::new(None) };
    static STOPPED: Cell<Option<Fault>> = const { Cell::new(None) };
}

/// Answers one of a module's imports.
pub fn serve<T: Default>(import: impl FnOnce(&mut Surroundings) -> Result<T, Fault>) -> T {
    let too_soon = || Fault::Broke("it called the console before it was started".into());
    let answer = CALLED.with_borrow_mut(|called| import(called.as_mut().ok_or_else(too_soon)?));
    answer.unwrap_or_else(|fault| {
        STOPPED.set(Some(fault));
        boundary::stop();
        T::default()
    })
}

/// Why the script could not do what it was asked.
#[derive(Deserialize)]
enum Failure {
    Invalid(String),
    UnknownImport(String),
    Trap(Trap),
    /// By an import.
    Stopped,
}

fn fault_of(json: Vec<u8>) -> Fault {
    match serde_json::from_slice(&json) {
        Ok(Failure::Invalid(words)) => ModuleError::Invalid(words).into(),
        Ok(Failure::UnknownImport(name)) => unknown_import(&name),
        Ok(Failure::Trap(trap)) => trap.into(),
        Ok(Failure::Stopped) | Err(_) => STOPPED.take().unwrap_or_else(Fault::nonsense),
    }
}

/// Tells the watchdog which cartridge is running.
#[derive(Clone)]
struct Watch {
    game: Arc<str>,
    is_preview: bool,
}

impl Watch {
    fn beat(&self) {
        send(&Outbound::Calling { game: &self.game, is_preview: self.is_preview });
    }

    fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        self.beat();
        let result = work();
        send(&Outbound::Returned {});
        result
    }
}

/// A module that the script holds.
struct Compiled {
    handle: u32,
    /// `None` while the imports have them.
    surroundings: Option<Surroundings>,
    watch: Watch,
    last_beat: f64,
}

impl Runtime for Compiled {
    fn exports(&self, name: &str) -> bool {
        boundary::module_exports(self.handle, name)
    }

    fn instantiate(&mut self) -> Result<(), Fault> {
        boundary::instantiate_module(self.handle).map_err(fault_of)
    }

    fn call(&mut self, function: Function, call: &mut Call) -> Result<u32, Fault> {
        self.surroundings.iter_mut().for_each(|it| it.call = mem::take(call));
        CALLED.set(self.surroundings.take());
        let result = boundary::call_module(self.handle, function.name, function.argument.unwrap_or(0));
        self.surroundings = CALLED.take();
        self.surroundings.iter_mut().for_each(|it| *call = mem::take(&mut it.call));
        let now = boundary::millis();
        if now > self.last_beat + HEARTBEAT_MILLIS {
            self.last_beat = now;
            self.watch.beat();
        }
        result.map_err(fault_of)
    }
}

impl Drop for Compiled {
    fn drop(&mut self) {
        boundary::discard(self.handle);
    }
}

#[derive(Default)]
pub struct Modules {
    /// The ids of the games that are not to play themselves on the shelf.
    pub no_previews: Vec<String>,
}

impl Launcher for Modules {
    fn launch(&self, bundle: &Bundle, log: &Log) -> Result<Box<dyn Worker>, Fault> {
        thread_local!(static HANDLES: Cell<u32> = const { Cell::new(0) });
        let id = &bundle.manifest().id;
        // A preview is the only game that has no log.
        let watch = Watch { game: id.as_str().into(), is_preview: matches!(log, Log::Nowhere) };
        if watch.is_preview && self.no_previews.contains(id) {
            return Err(Fault::Hung);
        }
        let (handle, files) =
            (HANDLES.replace(HANDLES.get().wrapping_add(1)), library::lasting_files(bundle));
        boundary::compile_module(handle, bundle.code_and_files().0).map_err(fault_of)?;
        let surroundings = Some(Surroundings::new(files.clone(), SERVICES));
        let compiled = Compiled { handle, surroundings, watch: watch.clone(), last_beat: 0.0 };
        let worker = InProcess::new(watch.during(|| Portable::load(compiled))?);
        Ok(Box::new(Watched { worker, files, watch }))
    }
}

struct Watched {
    worker: InProcess<Portable<Compiled>>,
    files: Files,
    watch: Watch,
}

impl Worker for Watched {
    fn call(&mut self, requests: &[Request]) -> Result<Vec<Reply>, Fault> {
        self.watch.during(|| {
            let replies = self.worker.call(requests)?;
            for picture in replies.iter().filter_map(Reply::picture) {
                font::rehearse(picture, |name| self.files.get(name))
                    .map_err(|it| Fault::Broke(it.to_string()))?;
            }
            Ok(replies)
        })
    }
}
