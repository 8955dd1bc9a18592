//! All of a running game as plain data, and the reading and setting of its globals and tables.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wasmi::{F32, F64, Func, Global, Instance, Nullable, Ref, Store, Table, Val, ValType};

use crate::{expose::Exposed, imports::Peripherals};

#[derive(Serialize, Deserialize)]
pub struct Dump {
    #[serde(with = "serde_bytes")]
    pub memory: Vec<u8>,
    pub values: VariableValues,
    pub peripherals: Peripherals,
}

/// A number is its bits. A reference is 0 if it is null, and otherwise one more than its function's index.
#[derive(Serialize, Deserialize)]
pub struct VariableValues {
    globals: Vec<u64>,
    tables: Vec<Vec<u64>>,
}

/// What can change in an instance, besides its memory.
pub struct Variables {
    globals: Vec<Global>,
    tables: Vec<Table>,
    functions: Vec<Func>,
    /// What stands for each function in [`VariableValues`], by its [`identity`].
    numbers: BTreeMap<String, u64>,
}

impl Variables {
    pub fn of<T>(store: &Store<T>, instance: Instance, exposed: &Exposed) -> Self {
        let functions: Vec<_> =
            exposed.functions.iter().filter_map(|name| instance.get_func(store, name)).collect();
        Self {
            globals: exposed.globals.iter().filter_map(|name| instance.get_global(store, name)).collect(),
            tables: exposed.tables.iter().filter_map(|name| instance.get_table(store, name)).collect(),
            numbers: functions.iter().map(identity).zip(1..).collect(),
            functions,
        }
    }

    pub fn get<T>(&self, store: &Store<T>) -> VariableValues {
        // Nothing gives a game a reference to anything but its functions, so any other is null.
        let global = |global: &Global| match global.get(store) {
            Val::I32(number) => u64::from(number as u32),
            Val::I64(number) => number as u64,
            Val::F32(number) => u64::from(number.to_bits()),
            Val::F64(number) => number.to_bits(),
            Val::FuncRef(function) => self.number_of(function),
            _ => 0,
        };
        let table = |table: &Table| {
            let entry = |index| match table.get(store, index) {
                Some(Ref::Func(function)) => self.number_of(function),
                _ => 0,
            };
            (0..table.size(store)).map(entry).collect()
        };
        VariableValues {
            globals: self.globals.iter().map(global).collect(),
            tables: self.tables.iter().map(table).collect(),
        }
    }

    /// Sets those of an instance that has not run, whose tables are still at their smallest. Gives `None` if the
    /// values do not fit the module.
    pub fn set<T>(&self, store: &mut Store<T>, values: &VariableValues) -> Option<()> {
        if (values.globals.len(), values.tables.len()) != (self.globals.len(), self.tables.len()) {
            return None;
        }
        for (global, &bits) in self.globals.iter().zip(&values.globals) {
            let value = match global.ty(&*store).content() {
                ValType::I32 => Val::I32(bits as i32),
                ValType::I64 => Val::I64(bits as i64),
                ValType::F32 => Val::F32(F32::from_bits(bits as u32)),
                ValType::F64 => Val::F64(F64::from_bits(bits)),
                ValType::FuncRef => Val::FuncRef(self.function_of(bits)?),
                other => Val::default_for_ty(other),
            };
            global.set(&mut *store, value).ok()?;
        }
        for (table, entries) in self.tables.iter().zip(&values.tables) {
            let null = Ref::null(table.ty(&*store).element());
            let growth = (entries.len() as u64).checked_sub(table.size(&*store))?;
            table.grow(&mut *store, growth, null).ok()?;
            for (index, &number) in (0..).zip(entries).filter(|_| null.is_func()) {
                table.set(&mut *store, index, Ref::Func(self.function_of(number)?)).ok()?;
            }
        }
        Some(())
    }

    fn number_of(&self, function: Nullable<Func>) -> u64 {
        function.val().and_then(|function| self.numbers.get(&identity(function))).copied().unwrap_or(0)
    }

    fn function_of(&self, number: u64) -> Option<Nullable<Func>> {
        let Some(index) = number.checked_sub(1) else { return Some(Nullable::Null) };
        self.functions.get(usize::try_from(index).ok()?).copied().map(Nullable::Val)
    }
}

/// wasmi cannot compare functions, but it prints each one's place in the store.
fn identity(function: &Func) -> String {
    format!("{function:?}")
}
