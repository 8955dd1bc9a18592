//! A script's state as plain data: a graph of tables, functions, coroutines and the variables that they share.
//!
//! The state when `init` returned is read once, as the *start*. Any later state is a [`Graph`]: that start, and the
//! objects that have changed or been made since. Nothing here touches Lua.

mod by_id;
mod bytecode;
mod coroutine;
mod digest;
mod encoding;
mod item;
mod reach;
mod reload;
mod table;
mod twins;

use std::rc::Rc;

pub use by_id::{IdMap, IdSet};
pub use coroutine::{Call, Coroutine};
pub use digest::{Baseline, hash_of};
pub use encoding::{Changes, decode_whole, encode_whole};
pub use item::{Float, Id, Item, Text};
pub use reach::spent_weak_entries;
pub use reload::{merge, merge_late};
use serde::{Deserialize, Serialize};
pub use table::Table;

/// The table of globals.
const GLOBALS: Id = Id(1);
/// What `require` has loaded, by name.
const MODULES: Id = Id(2);

pub type Heap = IdMap<Rc<Object>>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Object {
    Table(Table),
    /// `code` is bytecode.
    Function {
        code: Text,
        cells: Vec<Id>,
    },
    Cell(Cell),
    Coroutine(Box<Coroutine>),
    Matcher(Matcher),
}

/// A local variable that functions have captured.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub file: Text,
    pub name: Text,
    pub value: Item,
}

/// An iterator of `string.gmatch`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Matcher {
    pub text: Text,
    pub pattern: Text,
    /// Where the next search starts, from 0.
    pub place: usize,
    /// Whether a match ended there.
    pub matched: bool,
}

impl Object {
    pub fn table(&self) -> Option<&Table> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    fn cell(&self) -> Option<&Cell> {
        if let Self::Cell(cell) = self { Some(cell) } else { None }
    }

    /// The cells of a function. Any other object has none.
    fn cells(&self) -> &[Id] {
        if let Self::Function { cells, .. } = self { cells } else { &[] }
    }

    /// Calls `visit` with each object that this one holds, other than as its metatable.
    pub fn each_held(&self, mut visit: impl FnMut(Id)) {
        match self {
            Self::Table(table) if table.is_large_and_plain() => {}
            Self::Table(table) => table.items().filter_map(Item::id).for_each(visit),
            Self::Function { cells, .. } => cells.iter().copied().for_each(visit),
            Self::Cell(cell) => cell.value.id().into_iter().for_each(visit),
            Self::Coroutine(coroutine) => coroutine.in_use().filter_map(Item::id).for_each(&mut visit),
            Self::Matcher(_) => {}
        }
    }
}

/// A game at some tick.
#[derive(Clone, Copy)]
pub struct Graph<'a> {
    pub start: &'a Heap,
    /// The objects of the start that now differ, and all the younger ones that can be reached.
    pub changes: &'a Heap,
}

impl<'a> Graph<'a> {
    fn get(self, id: Id) -> Option<&'a Object> {
        self.changes.get(&id).or_else(|| self.start.get(&id)).map(Rc::as_ref)
    }

    fn table(self, id: Id) -> Option<&'a Table> {
        self.get(id)?.table()
    }

    pub fn to_heap(self) -> Heap {
        self.start.iter().chain(self.changes).map(|(id, object)| (*id, object.clone())).collect()
    }
}

/// A heap's objects, oldest first.
pub fn in_order(heap: &Heap) -> Vec<(Id, &Object)> {
    let mut objects: Vec<_> = heap.iter().map(|(id, object)| (*id, &**object)).collect();
    objects.sort_unstable_by_key(|(id, _)| *id);
    objects
}
