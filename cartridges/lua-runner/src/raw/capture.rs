//! Reading a live Lua state into a [`Heap`].
//!
//! A table is read again only if it has been written since the last time, so data that stays the same costs one test
//! of a bit for each of its tables.

use std::rc::Rc;

use multicart_sdk::{Error, Result};

use super::{
    interpreter::Interpreter,
    live::{Function, Live, Name, Table, Thread, Value},
    order::Key,
    paused::{Paused, Pinned},
};
use crate::heap::{self, Cell, Float, Heap, Id, Item, Object};

const FOREIGN: &str = "the game holds an error of the console's between ticks, which cannot be saved or rewound: \
    keep tostring(err)";

impl Interpreter {
    /// Reads all that a list of tables can reach, as the start that every later capture is compared with.
    pub fn capture_start(&self, roots: &mlua::Table) -> Result<Rc<Heap>> {
        let (paused, nothing) = (self.pause(), Pinned::default());
        let mut reader = Reader::new(&paused, &nothing);
        reader.unread.extend(paused.table(roots).map_err(Error::new)?.entries(0).map(|(.., root)| root));
        let Capture { heap, objects } = reader.finish()?;
        for (_, object) in &objects {
            if let Live::Table(table) = object.live() {
                table.set_unwritten(None);
            }
        }
        let heap = Rc::new(heap);
        paused.pin(heap.clone(), objects);
        Ok(heap)
    }

    /// The objects of the start that now differ, and the younger ones that can be reached.
    pub fn capture(&self) -> Result<Heap> {
        Ok(self.pause().capture()?.heap)
    }

    /// The same, with one more table that the game need not hold. Also gives its id.
    pub fn capture_with(&self, table: &mlua::Table) -> Result<(Heap, Id)> {
        let paused = self.pause();
        let mut reader = Reader::new(&paused, paused.pinned()?);
        let id = reader.item(paused.table(table).map_err(Error::new)?.into()).id().ok_or(FOREIGN)?;
        Ok((reader.finish()?.heap, id))
    }
}

pub struct Capture<'a> {
    pub heap: Heap,
    /// The live object behind each of the heap's.
    pub objects: Vec<(Id, Value<'a>)>,
}

impl Paused<'_> {
    pub fn pinned(&self) -> Result<&Pinned> {
        Ok(self.shared.pinned.get().ok_or("the game has not started")?)
    }

    pub fn capture(&self) -> Result<Capture<'_>> {
        Reader::new(self, self.pinned()?).finish()
    }
}

struct Reader<'a> {
    paused: &'a Paused<'a>,
    start: &'a Pinned,
    capture: Capture<'a>,
    /// Young objects that have been met.
    unread: Vec<Value<'a>>,
    /// Room to sort a table's fields in.
    fields: Vec<(Key<'a>, Value<'a>, Value<'a>)>,
    met_foreign: bool,
}

impl<'a> Reader<'a> {
    fn new(paused: &'a Paused, start: &'a Pinned) -> Self {
        let capture = Capture { heap: Heap::default(), objects: Vec::new() };
        Self { paused, start, capture, unread: Vec::new(), fields: Vec::new(), met_foreign: false }
    }

    fn finish(mut self) -> Result<Capture<'a>> {
        for (id, value, was) in self.start.changeable() {
            if let Some(object) = self.changed(*value, was) {
                self.add(*id, *value, object);
            }
        }
        while let Some(value) = self.unread.pop() {
            if let Name::Object(id) = value.name(self.paused.shared)
                && !self.capture.heap.contains_key(&id)
                && let Some(object) = self.read(value)
            {
                self.add(id, value, object);
            }
        }
        if self.met_foreign { Err(FOREIGN.into()) } else { Ok(self.capture) }
    }

    fn add(&mut self, id: Id, value: Value<'a>, object: Rc<Object>) {
        self.capture.heap.insert(id, object);
        self.capture.objects.push((id, value));
    }

    /// An object of the start, unless it is as it `was` then.
    fn changed(&mut self, value: Value<'a>, was: &Object) -> Option<Rc<Object>> {
        match (value.live(), was) {
            (Live::Table(table), _) if table.is_unwritten() => table.recall(&mut self.unread),
            (Live::Table(table), _) => {
                let object = self.read(value).filter(|object| **object != *was);
                object.is_none().then(|| table.set_unwritten(None));
                object
            }
            (Live::Cell(cell), Object::Cell(was)) => {
                let value = self.item(cell.value());
                (value != was.value).then(|| Rc::new(Object::Cell(Cell { value, ..was.clone() })))
            }
            _ => self.read(value).filter(|object| **object != *was),
        }
    }

    fn read(&mut self, value: Value<'a>) -> Option<Rc<Object>> {
        Some(match value.live() {
            Live::Table(table) => table.recall(&mut self.unread).unwrap_or_else(|| self.table(table)),
            Live::Function(function) => Rc::new(self.function(function)),
            Live::Coroutine(thread) => Rc::new(self.coroutine(thread)),
            Live::Matcher(matcher) => Rc::new(Object::Matcher(matcher.read())),
            _ => return None,
        })
    }

    /// A young object is read in its turn.
    #[inline]
    fn item(&mut self, value: Value<'a>) -> Item {
        match value.live() {
            Live::Nil => Item::Nil,
            Live::Truth(truth) => Item::Truth(truth),
            Live::Whole(whole) => Item::Whole(whole),
            Live::Fraction(fraction) => Item::Fraction(Float(fraction)),
            Live::Text(text) => Item::Text(text.text()),
            _ => match value.name(self.paused.shared) {
                Name::Builtin(number) => Item::Builtin(number),
                Name::Object(id) => {
                    self.unread.extend((!self.start.heap.contains_key(&id)).then_some(value));
                    Item::Object(id)
                }
                Name::Foreign => {
                    self.met_foreign = true;
                    Item::Nil
                }
            },
        }
    }

    fn table(&mut self, table: Table<'a>) -> Rc<Object> {
        let (met_before, mut list) = (self.unread.len(), Vec::new());
        let mut fields = std::mem::take(&mut self.fields);
        for (_, key, value) in table.entries(0) {
            match Key::of(key, self.paused.shared) {
                Key::Whole(index) if index == list.len() as i64 + 1 => list.push(self.item(value)),
                order => fields.push((order, key, value)),
            }
        }
        fields.sort_unstable_by(|one, other| one.0.cmp(&other.0));
        let mut items = Vec::with_capacity(fields.len());
        for (order, key, value) in fields.drain(..) {
            match order {
                // Lua keeps the end of some lists among the other keys.
                Key::Whole(index) if index == list.len() as i64 + 1 => list.push(self.item(value)),
                _ => items.push((self.item(key), self.item(value))),
            }
        }
        self.fields = fields;
        let meta = self.item(table.meta());
        let object = Rc::new(Object::Table(heap::Table::new(list, items, meta, table.walked())));
        if self.paused.shared.pinned.get().is_some() && !self.met_foreign {
            table.set_unwritten(Some((object.clone(), &self.unread[met_before..])));
        }
        object
    }

    fn function(&mut self, function: Function<'a>) -> Object {
        for (place, cell) in function.cells().enumerate() {
            if !self.start.heap.contains_key(&cell.id()) && !self.capture.heap.contains_key(&cell.id()) {
                let (file, name, value) =
                    (function.source(), function.cell_name(place), self.item(cell.value()));
                self.add(cell.id(), cell.into(), Rc::new(Object::Cell(Cell { file, name, value })));
            }
        }
        let code = function.code(|| self.paused.dump(function));
        Object::Function { code, cells: function.cells().map(|cell| cell.id()).collect() }
    }

    fn coroutine(&mut self, thread: Thread<'a>) -> Object {
        // What mlua leaves behind in a register that is not in use does no harm as a nil.
        let met_foreign = self.met_foreign;
        let coroutine = thread.read(|value| self.item(value));
        self.met_foreign = met_foreign;
        Object::Coroutine(coroutine.into())
    }
}
