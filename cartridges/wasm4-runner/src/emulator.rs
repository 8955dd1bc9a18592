//! One running copy of a game.

use wasmi::{
    Caller, Extern, Func, FuncType, Instance, Memory, MemoryType, Store, StoreLimits, StoreLimitsBuilder,
    Val,
    errors::{ErrorKind, InstantiationError},
};

use crate::{
    dump::{Dump, VariableValues, Variables},
    error::{Crash, Wasm4Error},
    expose::START_SECTION,
    imports::{CallArguments, Import, Peripherals},
    memory::{self, InputRegisters, MEMORY_SIZE},
    program::Program,
};

/// The most entries in a table of functions.
pub const TABLE_SIZE: usize = 16_384;

/// What is called before the first tick, in order, if the game has it. The middle two are WASI's, and run constructors.
const STARTS: [&str; 4] = [START_SECTION, "_start", "_initialize", "start"];

struct StoreData {
    peripherals: Peripherals,
    limits: StoreLimits,
}

pub struct Emulator {
    store: Store<StoreData>,
    instance: Instance,
    memory: Memory,
    variables: Variables,
}

impl Emulator {
    pub fn start(program: &Program, disk: Vec<u8>) -> Result<Self, Wasm4Error> {
        let mut emulator = Self::instantiate(program, Peripherals { disk, ..Peripherals::default() })?;
        STARTS.into_iter().try_for_each(|callback| emulator.call(callback))?;
        Ok(emulator)
    }

    /// Runs none of the game's code.
    pub fn restore(program: &Program, dump: &Dump) -> Result<Self, Wasm4Error> {
        let mut emulator = Self::instantiate(program, dump.peripherals.clone())?;
        if dump.memory.len() != MEMORY_SIZE {
            return Err(Wasm4Error::OtherSnapshot);
        }
        emulator.memory.data_mut(&mut emulator.store).copy_from_slice(&dump.memory);
        emulator.variables.set(&mut emulator.store, &dump.values).ok_or(Wasm4Error::OtherSnapshot)?;
        Ok(emulator)
    }

    fn instantiate(program: &Program, peripherals: Peripherals) -> Result<Self, Wasm4Error> {
        let limits = StoreLimitsBuilder::new().table_elements(TABLE_SIZE).build();
        let mut store = Store::new(program.module.engine(), StoreData { peripherals, limits });
        store.limiter(|data| &mut data.limits);
        let memory = Memory::new(&mut store, MemoryType::new(1, Some(1))).map_err(Wasm4Error::unreadable)?;
        memory::power_on(memory.data_mut(&mut store));
        let link = |import| match import {
            Some((import, signature)) => Extern::Func(host_function(&mut store, memory, import, signature)),
            None => Extern::Memory(memory),
        };
        let imports: Vec<_> = program.imports().map(link).collect();
        let instance =
            Instance::new(&mut store, &program.module, &imports).map_err(|error| match error.kind() {
                ErrorKind::Instantiation(InstantiationError::FailedToInstantiateTable(_)) => {
                    Wasm4Error::LargeTable
                }
                _ => Wasm4Error::unreadable(error),
            })?;
        let variables = Variables::of(&store, instance, &program.exposed);
        Ok(Self { store, instance, memory, variables })
    }

    pub fn update(&mut self, input: &InputRegisters) -> Result<(), Wasm4Error> {
        memory::begin_frame(self.memory.data_mut(&mut self.store), input);
        self.call("update")
    }

    /// Calls an export if there is one, with zeros for any parameters.
    fn call(&mut self, callback: &'static str) -> Result<(), Wasm4Error> {
        let Some(function) = self.instance.get_func(&self.store, callback) else { return Ok(()) };
        let signature = function.ty(&self.store);
        let [arguments, mut results] = [signature.params(), signature.results()]
            .map(|types| types.iter().copied().map(Val::default_for_ty).collect::<Vec<_>>());
        function.call(&mut self.store, &arguments, &mut results).map_err(|error| Wasm4Error::Crashed {
            callback: if callback == START_SECTION { "its start section" } else { callback },
            crash: Crash::from(error),
        })
    }

    pub fn dump(&self) -> Dump {
        Dump {
            memory: self.memory().to_vec(),
            values: self.values(),
            peripherals: self.peripherals().clone(),
        }
    }

    pub fn values(&self) -> VariableValues {
        self.variables.get(&self.store)
    }

    pub fn memory(&self) -> &[u8] {
        self.memory.data(&self.store)
    }

    pub fn peripherals(&self) -> &Peripherals {
        &self.store.data().peripherals
    }

    pub fn peripherals_mut(&mut self) -> &mut Peripherals {
        &mut self.store.data_mut().peripherals
    }
}

/// A browser links a function whatever type the module declares for it, and games rely on that. So does this.
fn host_function(store: &mut Store<StoreData>, memory: Memory, import: Import, signature: FuncType) -> Func {
    Func::new(store, signature, move |mut caller: Caller<StoreData>, given: &[Val], results: &mut [Val]| {
        let mut arguments = CallArguments::default();
        for (argument, value) in arguments.iter_mut().zip(given) {
            *argument = match *value {
                Val::I32(number) => number,
                Val::I64(number) => number as i32,
                Val::F32(number) => number.to_float() as i32,
                Val::F64(number) => number.to_float() as i32,
                _ => 0,
            };
        }
        let (bytes, data) = memory.data_and_store_mut(&mut caller);
        let answer = import(bytes, &mut data.peripherals, &arguments).map_err(wasmi::Error::host)?;
        if let [Val::I32(result)] = results {
            *result = answer;
        }
        Ok(())
    })
}
