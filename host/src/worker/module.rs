//! Runs a cartridge's WebAssembly module under wasmi, within the limits.

use std::{
    io::{self, Write},
    mem,
};

use multicart_engine::{
    limits::{MIB, WORKER_MEMORY},
    with_module_imports,
    worker::{
        Fault,
        module::{
            Call, Function, IMPORT_MODULE, ModuleError, Portable, Runtime, Services, Surroundings, Trap,
            unknown_import,
        },
    },
};
use multicart_media::font;
use multicart_sdk::Files;
use wasmi::{
    Caller, Config, Engine, Error, ExternType, Instance, Linker, Memory, Module, ResourceLimiter, Store,
    TrapCode,
    errors::{ErrorKind, HostError, LimiterError, LinkerError, MemoryError},
};

/// What a module's worker may reserve. The module itself has [`WORKER_MEMORY`], but wasmi doubles a memory's
/// reservation as it grows, without touching the spare half.
pub const ADDRESS_SPACE: usize = 3 * WORKER_MEMORY;

/// About what a library's thread has.
const STACK: usize = 8 * MIB;
const CALL_DEPTH: usize = 100_000;
const TABLE_ENTRIES: usize = 1 << 20;

const SERVICES: Services = Services {
    measure: font::measure,
    measure_lettering: font::measure_lettering,
    // A log that cannot be written must not stop the game.
    log: |line| drop(writeln!(io::stdout(), "{line}")),
};

/// Runs the module's code, so only a confined worker calls it.
pub fn load(bytes: &[u8], files: Files) -> Result<Portable<Wasmi>, Fault> {
    let mut config = Config::default();
    config.set_max_stack_height(STACK).set_max_recursion_depth(CALL_DEPTH);
    config.wasm_multi_memory(false).ignore_custom_sections(true);
    let module = Module::new(&Engine::new(&config), bytes).map_err(|error| refusal(bytes, &error))?;
    Portable::load(Wasmi { module, files, live: None })
}

pub struct Wasmi {
    module: Module,
    files: Files,
    live: Option<(Store<Host>, Instance)>,
}

/// What an instance's imports and its limiter share.
struct Host {
    surroundings: Surroundings,
    /// `None` until the module has been started.
    memory: Option<Memory>,
    /// Memory was refused during this call.
    starved: bool,
}

impl Runtime for Wasmi {
    fn exports(&self, name: &str) -> bool {
        self.module.get_export(name).is_some()
    }

    fn instantiate(&mut self) -> Result<(), Fault> {
        self.live = None;
        let host = Host {
            surroundings: Surroundings::new(self.files.clone(), SERVICES),
            memory: None,
            starved: false,
        };
        let mut store = Store::new(self.module.engine(), host);
        store.limiter(|host| host);
        let instance = link(&self.module)?.instantiate_and_start(&mut store, &self.module).map_err(
            |error| match error.kind() {
                ErrorKind::Linker(_) | ErrorKind::Instantiation(_) if !store.data().starved => {
                    ModuleError::Invalid(error.to_string()).into()
                }
                _ => fault_of(&error, store.data().starved),
            },
        )?;
        store.data_mut().memory = instance.get_memory(&store, "memory");
        self.live = Some((store, instance));
        Ok(())
    }

    fn call(
        &mut self,
        Function { name, argument, has_result }: Function,
        call: &mut Call,
    ) -> Result<u32, Fault> {
        let (store, instance) = self.live.as_mut().ok_or_else(Fault::nonsense)?;
        let function = instance.get_func(&*store, name).ok_or_else(|| ModuleError::NoExport(name.into()))?;
        (store.data_mut().surroundings.call, store.data_mut().starved) = (mem::take(call), false);
        macro_rules! call {
            ($argument:expr, $result:ty) => {
                function
                    .typed::<_, $result>(&*store)
                    .map_err(|_| ModuleError::WrongType(name.into()))?
                    .call(&mut *store, $argument)
            };
        }
        let result = match (argument, has_result) {
            (Some(argument), true) => call!(argument, u32),
            (None, true) => call!((), u32),
            (Some(argument), false) => call!(argument, ()).map(|()| 0),
            (None, false) => call!((), ()).map(|()| 0),
        };
        *call = mem::take(&mut store.data_mut().surroundings.call);
        result.map_err(|error| fault_of(&error, store.data().starved))
    }
}

fn link(module: &Module) -> Result<Linker<Host>, ModuleError> {
    let mut linker = Linker::new(module.engine());
    define(&mut linker).map_err(|error| ModuleError::Invalid(error.to_string()))?;
    for import in module.imports() {
        let (from, name) = (import.module(), import.name());
        let (IMPORT_MODULE, ExternType::Func(signature)) = (from, import.ty()) else {
            return Err(ModuleError::Import(format!("{}.{}", from.escape_debug(), name.escape_debug())));
        };
        let fault = unknown_import(name);
        // This is refused for the functions that are defined already.
        let _ = linker.func_new(from, name, signature.clone(), move |_, _, _| Err(stop(fault.clone())));
    }
    Ok(linker)
}

fn define(linker: &mut Linker<Host>) -> Result<(), LinkerError> {
    macro_rules! define {
        ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
            linker.func_wrap(IMPORT_MODULE, stringify!($name), |mut caller: Caller<'_, Host>, $($argument: $type),*| {
                let too_soon = || stop(Fault::Broke("it called the console before it was started".into()));
                let (mut memory, host) = caller.data().memory.ok_or_else(too_soon)?.data_and_store_mut(&mut caller);
                host.surroundings.$name(&mut memory, $($argument),*).map_err(stop)
            })?;
        )*};
    }
    with_module_imports!(define);
    Ok(())
}

/// Says why wasmi refused these bytes.
fn refusal(bytes: &[u8], error: &Error) -> ModuleError {
    let words = error.to_string();
    match bytes {
        [] => ModuleError::Empty,
        _ if !b"\0asm".starts_with(&bytes[..bytes.len().min(4)]) => ModuleError::NoModule,
        _ if words.contains("unexpected end") => ModuleError::CutShort,
        _ => ModuleError::Invalid(words.lines().next().unwrap_or_default().into()),
    }
}

/// A fault on its way from an import, through the module, to the caller.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Unwinding(Fault);

impl HostError for Unwinding {}

/// Ends the call in progress.
fn stop(fault: Fault) -> Error {
    Error::host(Unwinding(fault))
}

/// Why a call ended early. An allocator that is refused memory traps like any other abort, so `starved` tells.
fn fault_of(error: &Error, starved: bool) -> Fault {
    if let Some(Unwinding(fault)) = error.downcast_ref() {
        return fault.clone();
    }
    Fault::from(match error.as_trap_code() {
        _ if starved => Trap::OutOfMemory,
        Some(TrapCode::OutOfSystemMemory) => Trap::OutOfMemory,
        Some(TrapCode::UnreachableCodeReached) => Trap::Unreachable,
        Some(TrapCode::StackOverflow) => Trap::StackOverflow,
        Some(TrapCode::MemoryOutOfBounds) => Trap::OutOfBounds,
        _ => Trap::Other(error.to_string()),
    })
}

impl ResourceLimiter for Host {
    fn memory_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> Result<bool, LimiterError> {
        self.starved |= desired > WORKER_MEMORY;
        Ok(desired <= WORKER_MEMORY)
    }

    fn memory_grow_failed(&mut self, _: &MemoryError) -> Result<(), LimiterError> {
        self.starved = true;
        Ok(())
    }

    fn table_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> Result<bool, LimiterError> {
        Ok(desired <= TABLE_ENTRIES)
    }

    fn instances(&self) -> usize {
        1
    }

    fn tables(&self) -> usize {
        8
    }

    fn memories(&self) -> usize {
        1
    }
}
