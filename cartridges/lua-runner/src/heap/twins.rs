//! Finding the objects that go by the same name in two heaps, and giving them the same ids.

use std::{hash::Hash, mem::discriminant, rc::Rc};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cell, Heap, Id, Item, Object, Table, Text, in_order};

/// For each object of one heap that has one, its twin in another.
#[derive(Default)]
pub struct Twins {
    of: FxHashMap<Id, Id>,
    taken: FxHashSet<Id>,
}

impl Twins {
    /// The `known` objects have the same ids in both heaps already.
    pub fn find(old: &Heap, new: &Heap, known: &[Id]) -> Self {
        let mut twins = Self::default();
        let new_cells: FxHashMap<_, _> = lone_cells(new).into_iter().collect();
        let cells = lone_cells(old).into_iter().filter_map(|(name, id)| Some((id, *new_cells.get(&name)?)));
        let mut paired: Vec<_> = known.iter().map(|id| (*id, *id)).chain(cells).collect();
        paired.retain(|&(old, new)| twins.pair(old, new));
        while !paired.is_empty() {
            let mut wave = Vec::new();
            for (one, other) in paired {
                if let (Some(one), Some(other)) = (old.get(&one), new.get(&other)) {
                    twins.children(old, one, new, other, &mut wave);
                }
            }
            paired = twins.pair_alike(old, new, wave);
        }
        twins
    }

    fn pair(&mut self, old: Id, new: Id) -> bool {
        let free = !self.of.contains_key(&old) && self.taken.insert(new);
        if free {
            self.of.insert(old, new);
        }
        free
    }

    /// Adds what two twins hold under the same names to `wave`.
    fn children(&mut self, old: &Heap, one: &Object, new: &Heap, other: &Object, wave: &mut Vec<(Id, Id)>) {
        let mut add = |one: &Item, other: &Item| wave.extend(one.id().zip(other.id()));
        match (one, other) {
            (Object::Table(one), Object::Table(other)) => {
                pair_lists(old, one.list(), new, other.list(), &mut add);
                for (key, value) in
                    other.fields().filter(|(key, value)| key.id().is_none() && value.id().is_some())
                {
                    one.field(key).into_iter().for_each(|was| add(was, value));
                }
                add(one.meta(), other.meta());
            }
            (Object::Function { cells: ones, .. }, Object::Function { cells: others, .. }) => {
                for (other, new_cell) in cells_of(new, others) {
                    let twin = cells_of(old, ones).find(|(_, cell)| cell.name == new_cell.name);
                    if let Some((_, old_cell)) = twin.filter(|(one, _)| self.pair(*one, other)) {
                        add(&old_cell.value, &new_cell.value);
                    }
                }
            }
            (Object::Cell(one), Object::Cell(other)) => add(&one.value, &other.value),
            (Object::Coroutine(one), Object::Coroutine(other)) => {
                one.body().zip(other.body()).into_iter().for_each(|(one, other)| add(one, other));
            }
            _ => {}
        }
    }

    fn pair_alike(&mut self, old: &Heap, new: &Heap, mut pairs: Vec<(Id, Id)>) -> Vec<(Id, Id)> {
        let kind = |heap: &Heap, id| heap.get(&id).map(|object| discriminant(&**object));
        pairs.retain(|&(one, other)| kind(old, one) == kind(new, other));
        // When `scene = menu` becomes `scene = level`, the names `menu` and `level` must pair first.
        let (olds, news) = (counts(pairs.iter().map(|pair| pair.0)), counts(pairs.iter().map(|pair| pair.1)));
        let votes = counts(pairs.iter().copied());
        pairs.sort_by_key(|pair| olds[&pair.0].min(news[&pair.1]) - votes[pair]);
        pairs.retain(|&(old, new)| self.pair(old, new));
        pairs
    }

    /// The heap with each object under its twin's id. Those that have none take ids from `next` on, in their order.
    pub fn rename(&mut self, heap: &Heap, next: &mut Id) -> Heap {
        let mut rename = |id| *self.of.entry(id).or_insert_with(|| take(next));
        let objects: Vec<_> = in_order(heap).into_iter().map(|(id, object)| (rename(id), object)).collect();
        objects.into_iter().map(|(id, object)| (id, Rc::new(renamed(object, &mut rename)))).collect()
    }
}

pub fn take(next: &mut Id) -> Id {
    std::mem::replace(next, Id(next.0 + 1))
}

fn renamed(object: &Object, rename: &mut impl FnMut(Id) -> Id) -> Object {
    let mut item = |item: &Item| item.id().map_or_else(|| item.clone(), |id| Item::Object(rename(id)));
    match object {
        Object::Table(table) => {
            let list = table.list().iter().map(&mut item).collect();
            let mut fields: Vec<_> = table.fields().map(|(key, value)| (item(key), item(value))).collect();
            fields.sort_by(|one, other| one.0.cmp(&other.0));
            Object::Table(Table::new(list, fields, item(table.meta()), table.walked()))
        }
        Object::Function { code, cells } => {
            Object::Function { code: code.clone(), cells: cells.iter().copied().map(rename).collect() }
        }
        Object::Cell(cell) => Object::Cell(Cell { value: item(&cell.value), ..cell.clone() }),
        Object::Coroutine(coroutine) => {
            let mut coroutine = coroutine.clone();
            coroutine.stack.iter_mut().for_each(|slot| *slot = item(slot));
            coroutine.open.iter_mut().for_each(|(_, cell)| *cell = rename(*cell));
            Object::Coroutine(coroutine)
        }
        Object::Matcher(_) => object.clone(),
    }
}

fn pair_lists(old: &Heap, ones: &[Item], new: &Heap, others: &[Item], mut add: impl FnMut(&Item, &Item)) {
    if ones.len() == others.len() {
        return ones.iter().zip(others).for_each(|(one, other)| add(one, other));
    }
    // In a list that has grown or shrunk, an entry is known by what it holds and no longer by its place.
    let mut by_contents = FxHashMap::<_, Vec<_>>::default();
    for one in ones.iter().rev().filter(|item| item.id().is_some()) {
        by_contents.entry(contents(old, one)).or_default().push(one);
    }
    for other in others.iter().filter(|item| item.id().is_some()) {
        if let Some(one) = by_contents.get_mut(&contents(new, other)).and_then(Vec::pop) {
            add(one, other);
        }
    }
}

/// The entries of a table that are no objects themselves.
fn contents<'a>(heap: &'a Heap, item: &Item) -> Vec<(Item, &'a Item)> {
    let entries = item.id().and_then(|id| heap.get(&id)?.table()).into_iter().flat_map(Table::entries);
    entries.filter(|(key, value)| key.id().is_none() && value.id().is_none()).collect()
}

pub fn cells_of<'a>(heap: &'a Heap, ids: &'a [Id]) -> impl Iterator<Item = (Id, &'a Cell)> {
    ids.iter().filter_map(|id| Some((*id, heap.get(id)?.cell()?)))
}

/// The cells that are the only ones of their name in their file, as file-level locals are.
fn lone_cells(heap: &Heap) -> Vec<([&Text; 2], Id)> {
    let cells = in_order(heap).into_iter().filter_map(|(id, object)| Some((object.cell()?, id)));
    let mut cells: Vec<_> = cells.map(|(cell, id)| ([&cell.file, &cell.name], id)).collect();
    let counts = counts(cells.iter().map(|(name, _)| *name));
    cells.retain(|(name, _)| counts[name] == 1);
    cells
}

fn counts<T: Eq + Hash>(things: impl Iterator<Item = T>) -> FxHashMap<T, usize> {
    let mut counts = FxHashMap::default();
    things.for_each(|thing| *counts.entry(thing).or_default() += 1);
    counts
}
