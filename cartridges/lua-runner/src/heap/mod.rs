//! A script's state as plain data: a graph of tables, functions and the variables that functions share.
//!
//! Object 0 is the table of globals. The objects and cells that existed when `init` returned keep their numbers
//! in every later heap of that game.

mod bytecode;
mod digest;
mod reload;
mod unkeepable;

pub use digest::{Variables, hash_of};
use multicart_sdk::{Error, Result};
pub use reload::{merge, merge_late};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
pub use unkeepable::Unkeepable;

const GLOBALS: u32 = 0;
/// What `require` has loaded, by name.
const MODULES: u32 = 1;

/// A Lua value. The numbers in the last three are places in the heap's texts, the runner's functions, and the
/// heap's objects.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Item {
    Nil,
    Truth(bool),
    Whole(i64),
    /// The bits of a float.
    Fraction(u64),
    Text(u32),
    Builtin(u32),
    Object(u32),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Object {
    /// `list` has the keys from 1 up to the first gap. A later field overrides an earlier one of the same key.
    Table {
        list: Vec<Item>,
        fields: Vec<(Item, Item)>,
        meta: Item,
    },
    Function {
        code: u32,
        cells: Vec<u32>,
    },
    DeadCoroutine,
    #[serde(skip)]
    Unkeepable(Unkeepable),
}

/// A local variable that functions have captured. `file` and `name` are texts.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Cell {
    pub file: u32,
    pub name: u32,
    pub value: Item,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Heap {
    pub texts: Vec<ByteBuf>,
    /// Bytecode.
    pub codes: Vec<ByteBuf>,
    pub objects: Vec<Object>,
    pub cells: Vec<Cell>,
}

impl Heap {
    pub fn encode(&self) -> Result<ByteBuf> {
        postcard::to_stdvec(self).map(ByteBuf::from).map_err(Error::new)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        postcard::from_bytes(bytes).map_err(|error| format!("the snapshot is damaged: {error}").into())
    }

    /// A copy that can be compared but not run.
    pub fn without_code(&self) -> Self {
        Self {
            texts: self.texts.clone(),
            codes: Vec::new(),
            objects: self.objects.clone(),
            cells: self.cells.clone(),
        }
    }

    fn text(&self, number: u32) -> &[u8] {
        &self.texts[number as usize]
    }

    fn object(&self, number: u32) -> &Object {
        &self.objects[number as usize]
    }

    fn cell(&self, number: u32) -> Cell {
        self.cells[number as usize]
    }

    fn cell_name(&self, number: u32) -> &[u8] {
        self.text(self.cell(number).name)
    }

    /// The keys and values of a table. Any other object has none.
    fn entries(&self, number: u32) -> impl Iterator<Item = (Item, Item)> {
        let (list, fields): (&[_], &[_]) = match self.object(number) {
            Object::Table { list, fields, .. } => (list, fields),
            _ => (&[], &[]),
        };
        (1..).map(Item::Whole).zip(list.iter().copied()).chain(fields.iter().copied())
    }

    fn list_of(&self, number: u32) -> &[Item] {
        match self.object(number) {
            Object::Table { list, .. } => list,
            _ => &[],
        }
    }

    /// The cells of a function. Any other object has none.
    fn cells_of(&self, number: u32) -> &[u32] {
        match self.object(number) {
            Object::Function { cells, .. } => cells,
            _ => &[],
        }
    }

    fn meta_of(&self, number: u32) -> Item {
        match self.object(number) {
            Object::Table { meta, .. } => *meta,
            _ => Item::Nil,
        }
    }
}
