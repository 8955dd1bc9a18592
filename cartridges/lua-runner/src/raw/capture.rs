//! Reading a live Lua state into a [`Heap`].
//!
//! What was read of a table that stays the same is kept for next time, and the tables of the start that were never
//! written are not even looked at.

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
    /// The fields of the table that is being read.
    fields: Vec<(Value<'a>, Value<'a>)>,
    /// The keys of the last table's fields, as they lay and then in order, each with where it lay. Objects of one
    /// kind tend to follow each other, and then share one sort.
    layout: Vec<Value<'a>>,
    order: Vec<(Key<'a>, usize)>,
    met_foreign: bool,
}

impl<'a> Reader<'a> {
    fn new(paused: &'a Paused, start: &'a Pinned) -> Self {
        let capture = Capture { heap: Heap::default(), objects: Vec::new() };
        Self {
            paused,
            start,
            capture,
            unread: Vec::new(),
            fields: Vec::new(),
            layout: Vec::new(),
            order: Vec::new(),
            met_foreign: false,
        }
    }

    fn finish(mut self) -> Result<Capture<'a>> {
        let (start, mut written) = (self.start, self.paused.shared.written.take());
        written.sort();
        written.dedup();
        self.capture.heap.reserve(written.len());
        self.capture.objects.reserve(written.len());
        written.retain(|id| self.add_if_changed(*id));
        self.paused.shared.written.replace(written);
        for id in &start.unwatched {
            self.add_if_changed(*id);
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

    /// Says whether this is an object of the start that differs.
    fn add_if_changed(&mut self, id: Id) -> bool {
        let Some((value, was)) = self.start.get(id) else { return false };
        self.changed(value, was).map(|now| self.add(id, value, now)).is_some()
    }

    /// An object of the start, unless it is as it `was` then.
    fn changed(&mut self, value: Value<'a>, was: &Object) -> Option<Rc<Object>> {
        match (value.live(), was) {
            (Live::Table(table), _) => table.recall(&mut self.unread).or_else(|| {
                let object = self.table(table);
                if *object == *was {
                    table.set_unwritten(None);
                    return None;
                }
                Some(object)
            }),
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
        let continues = |list: &Vec<Item>, key: Value| matches!(key.live(), Live::Whole(index) if index == list.len() as i64 + 1);
        self.fields.clear();
        for (_, key, value) in table.entries(0) {
            if continues(&list, key) {
                list.push(self.item(value));
            } else {
                self.fields.push((key, value));
            }
        }
        self.sort_fields();
        let mut items = Vec::with_capacity(self.fields.len());
        for place in 0..self.fields.len() {
            let (key, value) = self.fields[self.order[place].1];
            // Lua keeps the end of some lists among the other keys.
            if continues(&list, key) {
                list.push(self.item(value));
            } else {
                items.push((self.item(key), self.item(value)));
            }
        }
        let meta = self.item(table.meta());
        let contents = heap::Table::new(list, items, meta, table.walked());
        // A small table that was written since the last capture is likely to be written before the next.
        let worth_keeping = (table.is_unwritten() || contents.is_large()) && !self.met_foreign;
        let object = Rc::new(Object::Table(contents));
        table.set_unwritten(worth_keeping.then(|| (object.clone(), &self.unread[met_before..])));
        object
    }

    fn sort_fields(&mut self) {
        let keys = self.fields.iter().map(|(key, _)| *key);
        if keys.len() == self.layout.len()
            && keys.clone().zip(&self.layout).all(|(key, last)| key.is_same_object(*last))
        {
            return;
        }
        self.layout.clear();
        self.layout.extend(keys.clone());
        self.order.clear();
        self.order.extend(keys.map(|key| Key::of(key, self.paused.shared)).zip(0..));
        self.order.sort_unstable();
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
