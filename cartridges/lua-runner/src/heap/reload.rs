//! Carrying a game in progress over to an edited script.
//!
//! It is a merge of three heaps: the old script at its start (`before`), the same as played since (`played`),
//! and the edited script at its start (`edited`). What the edit changed wins, and all else stays as played.

use std::{hash::Hash, mem::discriminant};

use rustc_hash::{FxHashMap, FxHashSet};
use serde_bytes::ByteBuf;

use super::{Cell, Heap, Item, Object, bytecode::Prototype};

/// The merged heap, and the number in it of each object of `edited`. `known` has those of the first few already.
pub fn merge(before: &Heap, mut played: Heap, edited: &Heap, known: &[u32]) -> (Heap, Vec<u32>) {
    let twins = Twins::find(before, edited, known);
    let merger = Merger {
        before,
        edited,
        objects: numbering(edited.objects.len(), &twins.objects, played.objects.len()),
        cells: numbering(edited.cells.len(), &twins.cells, played.cells.len()),
        texts: played.texts.len() as u32,
        codes: played.codes.len() as u32,
    };
    played.texts.extend_from_slice(&edited.texts);
    played.codes.extend_from_slice(&edited.codes);
    merger.merge_cells(&mut played);
    merger.renew_young_closures(&mut played, &twins.objects.taken);
    merger.merge_objects(&mut played);
    (played, merger.objects)
}

/// Like [`merge`], for a `before` that the game did not grow from, and whose numbers are therefore its own.
pub fn merge_late(before: &Heap, mut played: Heap, edited: &Heap, known: &[u32]) -> Heap {
    // Undoing all the play gives `before` in the game's numbers.
    let (before, _) = merge(&played, played.clone(), before, known);
    played.objects.extend_from_slice(&before.objects[played.objects.len()..]);
    played.cells.extend_from_slice(&before.cells[played.cells.len()..]);
    (played.texts, played.codes) = (before.texts.clone(), before.codes.clone());
    merge(&before, played, edited, known).0
}

/// A twin keeps its old number, and the rest follow the `taken` ones.
fn numbering(count: usize, twins: &Pairing, taken: usize) -> Vec<u32> {
    let mut fresh = taken as u32..;
    (0..count as u32).filter_map(|new| twins.old_of.get(&new).copied().or_else(|| fresh.next())).collect()
}

/// An item that can be compared between heaps.
#[derive(PartialEq, Eq, Hash)]
enum Plain<'a> {
    Text(&'a [u8]),
    Other(Item),
}

fn plain(texts: &[ByteBuf], item: Item) -> Plain<'_> {
    match item {
        Item::Text(number) => Plain::Text(&texts[number as usize]),
        other => Plain::Other(other),
    }
}

/// The entries of a table that are no objects themselves.
fn contents(heap: &Heap, item: Item) -> Vec<[Plain<'_>; 2]> {
    let Item::Object(number) = item else { return Vec::new() };
    let entries = heap.entries(number).map(<[Item; 2]>::from);
    let simple = entries.filter(|entry| !entry.iter().any(|item| matches!(item, Item::Object(_))));
    simple.map(|entry| entry.map(|item| plain(&heap.texts, item))).collect()
}

fn counts<T: Eq + Hash>(things: impl Iterator<Item = T>) -> FxHashMap<T, usize> {
    let mut counts = FxHashMap::default();
    things.for_each(|thing| *counts.entry(thing).or_default() += 1);
    counts
}

/// The cells that are the only ones of their name in their file, as file-level locals are.
fn lone_cells(heap: &Heap) -> Vec<([&[u8]; 2], u32)> {
    let names = heap.cells.iter().map(|cell| [heap.text(cell.file), heap.text(cell.name)]);
    let counts = counts(names.clone());
    names.zip(0..).filter(|(name, _)| counts[name] == 1).collect()
}

/// Pairs numbers one to one.
#[derive(Default)]
struct Pairing {
    old_of: FxHashMap<u32, u32>,
    taken: FxHashSet<u32>,
}

impl Pairing {
    fn pair(&mut self, old: u32, new: u32) -> bool {
        let free = !self.old_of.contains_key(&new) && self.taken.insert(old);
        if free {
            self.old_of.insert(new, old);
        }
        free
    }
}

/// What in `edited` goes by the same name as something in `before`.
#[derive(Default)]
struct Twins {
    objects: Pairing,
    cells: Pairing,
}

impl Twins {
    fn find(before: &Heap, edited: &Heap, known: &[u32]) -> Self {
        let mut twins = Self::default();
        let mut wave = Vec::new();
        let old_cells: FxHashMap<_, _> = lone_cells(before).into_iter().collect();
        for (name, new) in lone_cells(edited) {
            if let Some(&old) = old_cells.get(&name) {
                twins.cells.pair(old, new);
                wave.push((before.cell(old).value, edited.cell(new).value));
            }
        }
        let mut paired: Vec<_> = known.iter().copied().zip(0..).collect();
        paired.retain(|&(old, new)| twins.objects.pair(old, new));
        while !paired.is_empty() {
            for (old, new) in paired {
                twins.children(before, old, edited, new, &mut wave);
            }
            paired = twins.pair_objects(before, edited, std::mem::take(&mut wave));
        }
        twins
    }

    /// Adds what two twins hold under the same names to `wave`.
    fn children(&mut self, before: &Heap, old: u32, edited: &Heap, new: u32, wave: &mut Vec<(Item, Item)>) {
        let values: FxHashMap<_, _> =
            before.entries(old).map(|(key, value)| (plain(&before.texts, key), value)).collect();
        let (old_list, new_list) = (before.list_of(old), edited.list_of(new));
        // In a list that has grown or shrunk, an entry is known by what it holds and no longer by its place.
        let resized = old_list.len() != new_list.len();
        if resized {
            let mut olds = FxHashMap::<_, Vec<_>>::default();
            old_list
                .iter()
                .rev()
                .for_each(|&item| olds.entry(contents(before, item)).or_default().push(item));
            wave.extend(
                new_list
                    .iter()
                    .filter_map(|&item| Some((olds.get_mut(&contents(edited, item))?.pop()?, item))),
            );
        }
        let entries = edited.entries(new).skip(if resized { new_list.len() } else { 0 });
        let named = entries.filter(|(key, _)| !matches!(key, Item::Object(_)));
        wave.extend(named.filter_map(|(key, value)| Some((*values.get(&plain(&edited.texts, key))?, value))));
        wave.push((before.meta_of(old), edited.meta_of(new)));
        for &new_cell in edited.cells_of(new) {
            let old_cell = before
                .cells_of(old)
                .iter()
                .find(|cell| before.cell_name(**cell) == edited.cell_name(new_cell));
            if let Some(&old_cell) = old_cell.filter(|old_cell| self.cells.pair(**old_cell, new_cell)) {
                wave.push((before.cell(old_cell).value, edited.cell(new_cell).value));
            }
        }
    }

    fn pair_objects(&mut self, before: &Heap, edited: &Heap, wave: Vec<(Item, Item)>) -> Vec<(u32, u32)> {
        let alike = |old, new| discriminant(before.object(old)) == discriminant(edited.object(new));
        let mut pairs: Vec<_> = wave
            .into_iter()
            .filter_map(|items| match items {
                (Item::Object(old), Item::Object(new)) if alike(old, new) => Some((old, new)),
                _ => None,
            })
            .collect();
        // When `scene = menu` becomes `scene = level`, the names `menu` and `level` must pair first.
        let (olds, news) = (counts(pairs.iter().map(|pair| pair.0)), counts(pairs.iter().map(|pair| pair.1)));
        let votes = counts(pairs.iter().copied());
        pairs.sort_by_key(|pair| olds[&pair.0].min(news[&pair.1]) - votes[pair]);
        pairs.retain(|&(old, new)| self.objects.pair(old, new));
        pairs
    }
}

/// For the body of an old nested function: the new code, and each of its upvalues by name, with the cell if it
/// comes from outside the function that encloses it.
type Successors<'a> = FxHashMap<&'a [u8], (u32, Vec<(&'a [u8], Option<u32>)>)>;

fn add_successors<'a>(
    olds: Vec<Prototype<'a>>,
    news: Vec<Prototype<'a>>,
    outer: &[Option<u32>],
    codes: &mut Vec<ByteBuf>,
    successors: &mut Successors<'a>,
) {
    // With one added or removed there is no telling which is which.
    if olds.len() != news.len() {
        return;
    }
    for (old, new) in olds.into_iter().zip(news) {
        let cells: Vec<_> = new.upvalues.iter().map(|upvalue| *outer.get(upvalue.outer?)?).collect();
        successors.entry(old.body).or_insert_with(|| {
            codes.push(new.code().into());
            let names = new.upvalues.iter().map(|upvalue| upvalue.name);
            (codes.len() as u32 - 1, names.zip(cells.iter().copied()).collect())
        });
        add_successors(old.nested, new.nested, &cells, codes, successors);
    }
}

struct Merger<'a> {
    before: &'a Heap,
    edited: &'a Heap,
    /// The merged number of each object and cell of `edited`.
    objects: Vec<u32>,
    cells: Vec<u32>,
    /// Where the texts and codes of `edited` start.
    texts: u32,
    codes: u32,
}

impl Merger<'_> {
    /// An item of `edited` as the merged heap numbers it.
    fn moved(&self, item: Item) -> Item {
        match item {
            Item::Text(number) => Item::Text(self.texts + number),
            Item::Object(number) => Item::Object(self.objects[number as usize]),
            other => other,
        }
    }

    /// An item of `edited`, to compare with those of `before`.
    fn comparable(&self, item: Item) -> Plain<'_> {
        if let Item::Object(_) = item {
            Plain::Other(self.moved(item))
        } else {
            plain(&self.edited.texts, item)
        }
    }

    fn differs(&self, old: Item, new: Item) -> bool {
        plain(&self.before.texts, old) != self.comparable(new)
    }

    fn merge_cells(&self, played: &mut Heap) {
        for (cell, &number) in self.edited.cells.iter().zip(&self.cells) {
            let value = self.moved(cell.value);
            match self.before.cells.get(number as usize) {
                Some(old) if self.differs(old.value, cell.value) => {
                    played.cells[number as usize].value = value
                }
                Some(_) => {}
                None => played.cells.push(Cell {
                    file: self.texts + cell.file,
                    name: self.texts + cell.name,
                    value,
                }),
            }
        }
    }

    /// A closure made during play has no twin, but the function that made it has. It takes the code written at
    /// the same place in there, unless that needs a local of its maker which the closure never captured.
    fn renew_young_closures(&self, played: &mut Heap, twinned: &FxHashSet<u32>) {
        let codes = played.codes.clone();
        let read = |code: u32| Prototype::read(&codes[code as usize]);
        let mut successors = Successors::default();
        for (new, &number) in self.edited.objects.iter().zip(&self.objects) {
            if let (Some(Object::Function { code: old, .. }), Object::Function { code, cells }) =
                (played.objects.get(number as usize), new)
                && let (Some(old), Some(new)) = (read(*old), read(self.codes + code))
            {
                let cells: Vec<_> = cells.iter().map(|cell| Some(self.cells[*cell as usize])).collect();
                add_successors(old.nested, new.nested, &cells, &mut played.codes, &mut successors);
            }
        }
        for number in (0..played.objects.len()).filter(|number| !twinned.contains(&(*number as u32))) {
            let Object::Function { code, cells: own } = &played.objects[number] else { continue };
            let Some((code, wanted)) = read(*code).and_then(|old| successors.get(old.body)) else { continue };
            let own = |name| own.iter().copied().find(|cell| played.cell_name(*cell) == name);
            if let Some(cells) = wanted.iter().map(|(name, inherited)| own(*name).or(*inherited)).collect() {
                played.objects[number] = Object::Function { code: *code, cells };
            }
        }
    }

    fn merge_objects(&self, played: &mut Heap) {
        for (new, &number) in self.edited.objects.iter().zip(&self.objects) {
            match (self.before.objects.get(number as usize), played.objects.get_mut(number as usize)) {
                (Some(old @ Object::Table { .. }), Some(table)) => {
                    self.merge_table(old, table, new, &played.texts)
                }
                (_, Some(object)) => *object = self.moved_object(new),
                (_, None) => played.objects.push(self.moved_object(new)),
            }
        }
    }

    fn moved_object(&self, object: &Object) -> Object {
        match object {
            Object::Table { list, fields, meta } => Object::Table {
                list: list.iter().map(|item| self.moved(*item)).collect(),
                fields: fields.iter().map(|(key, value)| (self.moved(*key), self.moved(*value))).collect(),
                meta: self.moved(*meta),
            },
            Object::Function { code, cells } => Object::Function {
                code: self.codes + code,
                cells: cells.iter().map(|cell| self.cells[*cell as usize]).collect(),
            },
            other => other.clone(),
        }
    }

    fn merge_table(&self, old: &Object, played: &mut Object, new: &Object, texts: &[ByteBuf]) {
        let (
            Object::Table { list: old_list, fields: old_fields, meta: old_meta },
            Object::Table { list, fields, meta },
            Object::Table { list: new_list, fields: new_fields, meta: new_meta },
        ) = (old, played, new)
        else {
            return;
        };
        let edits =
            old_list.iter().zip(new_list).enumerate().filter(|(_, (old, new))| self.differs(**old, **new));
        // Once a list has grown or shrunk, its places no longer mean what they did.
        if old_list.len() == new_list.len() && old_list.len() == list.len() {
            edits.for_each(|(place, (_, new))| list[place] = self.moved(*new));
        } else if old_list.len() != new_list.len() || edits.count() > 0 {
            *list = new_list.iter().map(|item| self.moved(*item)).collect();
        }

        let mut removed: FxHashMap<_, _> =
            old_fields.iter().map(|(key, value)| (plain(&self.before.texts, *key), *value)).collect();
        let mut added = Vec::new();
        for &(key, value) in new_fields {
            if removed.remove(&self.comparable(key)).is_none_or(|old| self.differs(old, value)) {
                added.push((self.moved(key), self.moved(value)));
            }
        }
        fields.retain(|(key, _)| !removed.contains_key(&plain(texts, *key)));
        fields.append(&mut added);
        if self.differs(*old_meta, *new_meta) {
            *meta = self.moved(*new_meta);
        }
    }
}
