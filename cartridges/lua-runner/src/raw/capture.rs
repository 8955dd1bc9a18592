//! Reading a live Lua state into a [`Heap`].
//!
//! What was read of a table that stays the same is kept for next time, and the tables of the start that were never
//! written are not even looked at.

use std::{mem, rc::Rc};

use multicart_sdk::{Error, Result};
use rustc_hash::FxHashMap;

use super::{
    inside::Address,
    interpreter::Interpreter,
    live::{Function, Live, Name, Table, Thread, Value},
    order::Key,
    paused::{Paused, Pinned},
};
use crate::heap::{self, Cell, Float, Heap, Id, Item, Object};

const FOREIGN: &str = "the game holds an error of the console's between ticks, which cannot be saved or rewound: \
    keep tostring(err)";

/// A table with more fields than this is taken to be the only one with its keys.
const MOST_SHARED_KEYS: usize = 64;

impl Interpreter {
    /// Reads all that a list of tables can reach, as the start that every later capture is compared with.
    pub fn capture_start(&self, roots: &mlua::Table) -> Result<Rc<Heap>> {
        let (paused, nothing) = (self.pause(), Pinned::default());
        let mut reader = Reader::new(&paused, &nothing).with_objects();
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
        let paused = self.pause();
        Ok(Reader::new(&paused, paused.pinned()?).finish()?.heap)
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
        Reader::new(self, self.pinned()?).with_objects().finish()
    }
}

/// How the entries that follow a table's [`list`](Table::list) are put in order.
struct Layout {
    /// Where each lay. Those that go on with the list come first, and then the fields.
    places: Vec<u32>,
    /// Those of the fields.
    keys: Rc<[Item]>,
}

struct Reader<'a> {
    paused: &'a Paused<'a>,
    start: &'a Pinned,
    capture: Capture<'a>,
    /// Whether the capture is to list its live objects.
    lists_objects: bool,
    /// Young objects that have been met.
    unread: Vec<Value<'a>>,
    /// Room for the entries of the table that is being read, and for the addresses of their keys.
    entries: Vec<[Value<'a>; 2]>,
    names: Vec<Address>,
    /// By the strings that are a table's keys, as they lie. So objects of one kind share one sort and one list of keys.
    layouts: FxHashMap<Vec<Address>, Rc<Layout>>,
    met_foreign: bool,
}

impl<'a> Reader<'a> {
    fn new(paused: &'a Paused, start: &'a Pinned) -> Self {
        let capture = Capture { heap: Heap::default(), objects: Vec::new() };
        Self {
            paused,
            start,
            capture,
            lists_objects: false,
            unread: Vec::new(),
            entries: Vec::new(),
            names: Vec::new(),
            layouts: FxHashMap::default(),
            met_foreign: false,
        }
    }

    fn with_objects(self) -> Self {
        Self { lists_objects: true, ..self }
    }

    fn finish(mut self) -> Result<Capture<'a>> {
        let (start, mut written) = (self.start, self.paused.shared.written.take());
        written.sort();
        written.dedup();
        self.capture.heap.reserve(written.len());
        written.retain(|id| self.add_if_changed(*id));
        self.paused.shared.written.replace(written);
        for id in &start.unwatched {
            self.add_if_changed(*id);
        }
        // Many of these may be one object.
        self.capture.heap.reserve(self.unread.len().min(1 << 16));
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
        if self.lists_objects {
            self.capture.objects.push((id, value));
        }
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
    #[inline(always)]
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
        let (met_before, list, mut entries) = (self.unread.len(), table.list(), mem::take(&mut self.entries));
        table.copy_entries(list.len() as u32, &mut entries);
        let layout = self.layout(list.len(), &entries);
        let mut values = Vec::with_capacity(list.len() + entries.len());
        values.extend(list.map(|value| self.item(value)));
        values.extend(layout.places.iter().map(|place| self.item(entries[*place as usize][1])));
        self.entries = entries;
        let contents =
            heap::Table::with_keys(layout.keys.clone(), values, self.item(table.meta()), table.walked());
        // A small table that was written since the last capture is likely to be written before the next.
        let worth_keeping = (table.is_unwritten() || contents.is_large()) && !self.met_foreign;
        let object = Rc::new(Object::Table(contents));
        table.set_unwritten(worth_keeping.then(|| (object.clone(), &self.unread[met_before..])));
        object
    }

    /// That of the entries which follow a list of this length.
    fn layout(&mut self, listed: usize, entries: &[[Value<'a>; 2]]) -> Rc<Layout> {
        let is_named = |[key, _]: &[Value; 2]| matches!(key.live(), Live::Text(_));
        if entries.len() > MOST_SHARED_KEYS || !entries.iter().all(is_named) {
            return self.new_layout(listed, entries);
        }
        self.names.clear();
        self.names.extend(entries.iter().map(|[key, _]| key.address()));
        self.layouts.get(&self.names).cloned().unwrap_or_else(|| {
            let layout = self.new_layout(listed, entries);
            self.layouts.insert(self.names.clone(), layout.clone());
            layout
        })
    }

    fn new_layout(&mut self, listed: usize, entries: &[[Value<'a>; 2]]) -> Rc<Layout> {
        let mut order =
            Vec::from_iter(entries.iter().map(|[key, _]| Key::of(*key, self.paused.shared)).zip(0..));
        order.sort_unstable();
        // Lua keeps the end of some lists among the other keys. It moves in front of any that are under 1.
        let next = listed as i64 + 1;
        let under = order.partition_point(|(key, _)| *key < Key::Whole(next));
        let more = order[under..]
            .iter()
            .zip(next..)
            .take_while(|((key, _), index)| *key == Key::Whole(*index))
            .count();
        order[..under + more].rotate_right(more);
        let places = Vec::from_iter(order.iter().map(|(_, place)| *place));
        let keys = places[more..].iter().map(|place| self.item(entries[*place as usize][0])).collect();
        Rc::new(Layout { places, keys })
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
