//! Making a live Lua state match a [`Heap`], by changing only what differs.

use std::{collections::hash_map::Entry, rc::Rc};

use multicart_sdk::Result;
use rustc_hash::FxHashMap;

use super::{
    capture::Capture,
    interpreter::Interpreter,
    live::{Function, Live, Table, Thread, Upvalue, Value},
    paused::{Paused, Pinned},
};
use crate::heap::{self, Coroutine, Heap, Id, IdMap, IdSet, Item, Object, Text, in_order};

const MISFIT: &str = "the snapshot is of another game";

impl Interpreter {
    /// Puts the game in the state of some changes to its start, which `changes` makes, given the present ones.
    ///
    /// They must come from a capture of the same script with the same setup: Lua checks neither bytecode nor stacks.
    pub fn rebuild(&self, next_id: Id, changes: impl FnOnce(&Heap) -> Result<Heap>) -> Result<()> {
        let paused = self.pause();
        let (start, Capture { heap: present, objects }) = (paused.pinned()?, paused.capture()?);
        let mut wanted = changes(&present)?;
        for (id, object) in present.keys().filter_map(|id| start.heap.get_key_value(id)) {
            wanted.entry(*id).or_insert_with(|| object.clone());
        }
        let mut builder = Builder::new(&paused, start, &present, objects);
        let wanted = in_order(&wanted);
        builder.create(&wanted)?;
        builder.fill(&wanted)?;

        let shared = paused.shared;
        shared.next_id.set(next_id.0);
        shared.next_spare_id.update(|next| wanted.last().map_or(next, |(id, _)| next.max(id.0 + 1)));
        Ok(())
    }

    /// Takes out entries, each given as a table that has changed and a young object that is a key in it.
    pub fn remove_entries(&self, entries: &[(Id, Id)]) -> Result<()> {
        let paused = self.pause();
        let objects = IdMap::from_iter(paused.capture()?.objects);
        for (table, key) in entries {
            if let (Some(Live::Table(table)), Some(key)) =
                (objects.get(table).map(|it| it.live()), objects.get(key))
            {
                paused.set(table, *key, Value::NIL);
            }
        }
        Ok(())
    }
}

struct Builder<'a> {
    paused: &'a Paused<'a>,
    start: &'a Pinned,
    present: &'a Heap,
    /// The live young objects. At first they are those of `present`.
    objects: IdMap<Value<'a>>,
    /// Those of them that were made just now.
    made: IdSet,
    texts: FxHashMap<Text, Value<'a>>,
    /// A closure of each code, whose prototype the others share.
    codes: FxHashMap<Text, Function<'a>>,
}

impl<'a> Builder<'a> {
    fn new(paused: &'a Paused, start: &'a Pinned, present: &'a Heap, objects: Vec<(Id, Value<'a>)>) -> Self {
        let (objects, made, texts, codes) =
            (IdMap::from_iter(objects), Default::default(), Default::default(), Default::default());
        Self { paused, start, present, objects, made, texts, codes }
    }

    /// Gives each young object a live one: the table that has its id now, or else a new one, still empty.
    fn create(&mut self, wanted: &[(Id, &Object)]) -> Result<()> {
        let start = self.start;
        let young = || wanted.iter().filter(|(id, _)| !start.heap.contains_key(id));
        for &(id, object) in young() {
            let value = match object {
                Object::Table(_) if self.present_table(id).is_some() => continue,
                Object::Table(table) => {
                    self.paused.new_table(table.list().len(), table.fields().len()).into()
                }
                Object::Cell(_) => self.paused.new_cell().into(),
                Object::Coroutine(_) => self.paused.new_coroutine(),
                Object::Matcher(matcher) => self.paused.new_matcher(matcher),
                Object::Function { .. } => continue,
            };
            self.add(id, value);
        }
        // Functions come last, since each is made with its cells.
        for &(id, object) in young() {
            if let Object::Function { code, cells } = object {
                let cells =
                    cells.iter().map(|id| self.cell(*id).ok_or(MISFIT)).collect::<Result<Vec<_>, _>>()?;
                let like = match self.codes.entry(code.clone()) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => *new.insert(self.paused.load(code)?),
                };
                self.add(id, self.paused.new_closure(like, &cells)?);
            }
        }
        Ok(())
    }

    fn add(&mut self, id: Id, value: Value<'a>) {
        value.id().into_iter().for_each(|own| own.set(id.0));
        self.objects.insert(id, value);
        self.made.insert(id);
    }

    fn fill(&mut self, wanted: &[(Id, &Object)]) -> Result<()> {
        let mut coroutines = Vec::new();
        for &(id, object) in wanted {
            match (self.object(id).live(), object) {
                (Live::Table(live), Object::Table(table)) => self.fill_table(id, live, table),
                (Live::Cell(live), Object::Cell(cell)) => self.paused.set_cell(live, self.value(&cell.value)),
                (Live::Matcher(live), Object::Matcher(matcher)) => self.paused.set_matcher(live, matcher),
                (Live::Function(_), Object::Function { .. }) => {}
                (Live::Coroutine(live), Object::Coroutine(coroutine)) => coroutines.push((live, coroutine)),
                _ => return Err(MISFIT.into()),
            }
        }
        // Coroutines come last, since setting a cell takes it off their stacks.
        coroutines.into_iter().for_each(|(live, coroutine)| self.fill_coroutine(live, coroutine));
        Ok(())
    }

    fn fill_table(&mut self, id: Id, live: Table<'a>, table: &heap::Table) {
        let empty = heap::Table::default();
        let present = self.present_object(id).filter(|_| !self.made.contains(&id));
        // An entry that reads the same can still hold an object that has just been replaced.
        let mut stale = false;
        present.into_iter().for_each(|present| present.each_held(|held| stale |= self.made.contains(&held)));
        let from = match present.map(Rc::as_ref) {
            Some(Object::Table(present)) if !stale => present,
            _ => {
                live.entries(0).for_each(|(_, key, _)| self.paused.set(live, key, Value::NIL));
                &empty
            }
        };
        if !std::ptr::eq(from, table) {
            for (key, value) in from.writes_to(table) {
                self.paused.set(live, self.value(&key), self.value(&value));
            }
        }
        let meta = self.value(table.meta());
        if !meta.is_same_object(live.meta()) {
            self.paused.set_meta(live, meta);
        }
        self.paused.set_walked(live, table.walked());
    }

    fn fill_coroutine(&mut self, live: Thread<'a>, coroutine: &Coroutine) {
        let stack: Vec<_> = coroutine.stack.iter().map(|item| self.value(item)).collect();
        let open = coroutine.open.iter().map(|&(slot, id)| {
            // No function holds this one any more, but the next to capture its variable will.
            self.cell(id).unwrap_or_else(|| {
                let cell = self.paused.new_cell();
                self.paused.set_cell(cell, stack.get(slot as usize).copied().unwrap_or(Value::NIL));
                self.add(id, cell.into());
                cell
            })
        });
        let open: Vec<_> = open.collect();
        self.paused.set_coroutine(live, coroutine, &stack, &open);
    }

    fn present_object(&self, id: Id) -> Option<&'a Rc<Object>> {
        self.present.get(&id).or_else(|| self.start.heap.get(&id))
    }

    fn present_table(&self, id: Id) -> Option<&'a heap::Table> {
        self.present_object(id)?.table()
    }

    fn object(&self, id: Id) -> Value<'a> {
        self.objects.get(&id).copied().or_else(|| Some(self.start.get(id)?.0)).unwrap_or(Value::NIL)
    }

    /// A cell of the start or of the wanted changes.
    fn cell(&self, id: Id) -> Option<Upvalue<'a>> {
        let wanted = self.made.contains(&id) || self.start.heap.contains_key(&id);
        if let (true, Live::Cell(cell)) = (wanted, self.object(id).live()) { Some(cell) } else { None }
    }

    fn value(&mut self, item: &Item) -> Value<'a> {
        match item {
            Item::Nil => Value::NIL,
            Item::Truth(truth) => Value::truth(*truth),
            Item::Whole(whole) => Value::whole(*whole),
            Item::Fraction(float) => Value::fraction(float.0),
            Item::Text(text) => *self.texts.entry(text.clone()).or_insert_with(|| self.paused.new_text(text)),
            Item::Builtin(number) => {
                let builtins = self.paused.shared.builtins.get();
                builtins
                    .and_then(|builtins| builtins.values.get(*number as usize))
                    .copied()
                    .unwrap_or(Value::NIL)
            }
            Item::Object(id) => self.object(*id),
        }
    }
}
