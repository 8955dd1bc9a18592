//! Carrying a game in progress over to an edited script.
//!
//! It is a merge of three heaps: the old script at its start (`before`), the same as played since (`played`),
//! and the edited script at its start (`edited`). What the edit changed wins, and all else stays as played.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Heap, Id, Item, Object, Table, Text,
    bytecode::Prototype,
    in_order,
    twins::{Twins, cells_of, take},
};

/// The merged heap, with the ids of `edited`. Other objects take theirs from `next` on.
pub fn merge(before: &Heap, played: &Heap, edited: &Heap, roots: &[Id], next: &mut Id) -> Heap {
    let mut twins = Twins::find(before, edited, roots);
    let played = twins.rename(played, next);
    apply_edit(&twins.rename(before, next), played, edited, next)
}

/// Like [`merge`], for a `before` that the game did not grow from, and with the ids of `played`. All three heaps have
/// the objects of `start` in common.
pub fn merge_late(before: &Heap, mut played: Heap, edited: &Heap, start: &Heap, next: &mut Id) -> Heap {
    let known: Vec<_> = in_order(start).into_iter().map(|(id, _)| id).collect();
    let before = Twins::find(before, &played, &known).rename(before, next);
    let edited = Twins::find(edited, &before, &known).rename(edited, next);
    for (id, object) in &before {
        played.entry(*id).or_insert_with(|| object.clone());
    }
    apply_edit(&before, played, &edited, next)
}

/// Merges heaps in which twins have the same id.
fn apply_edit(before: &Heap, played: Heap, edited: &Heap, next: &mut Id) -> Heap {
    let mut merged = played.clone();
    renew_young_closures(&played, edited, &mut merged);
    for (id, new) in edited {
        let twins = before.get(id).zip(played.get(id));
        let object = match (twins.map(|(old, played)| (&**old, &**played)), &**new) {
            (Some((Object::Table(old), Object::Table(played))), Object::Table(new)) if old != played => {
                Rc::new(Object::Table(merge_table(old, played, new)))
            }
            (Some((Object::Cell(old), _)), Object::Cell(new)) if old.value == new.value => continue,
            (Some((old, played)), Object::Coroutine(_) | Object::Matcher(_)) if old != played => continue,
            _ => new.clone(),
        };
        merged.insert(*id, object);
    }
    keep_running_code(&played, &mut merged, next);
    merged
}

fn merge_table(old: &Table, played: &Table, new: &Table) -> Table {
    let same_length = old.list().len() == new.list().len() && old.list().len() == played.list().len();
    let list: Vec<_> = if same_length {
        let places = old.list().iter().zip(played.list()).zip(new.list());
        places.map(|((old, played), new)| if old == new { played } else { new }).collect()
    } else {
        // Once a list has grown or shrunk, its places no longer mean what they did.
        if old.list() == new.list() { played.list() } else { new.list() }.iter().collect()
    };
    let edited: FxHashSet<_> = old.new_in_fields(new).map(|(key, _)| key).collect();
    let kept = played.fields().filter(|(key, _)| !edited.contains(key));
    let taken = new.fields().filter(|(key, _)| edited.contains(key));
    let fields = kept.chain(taken).map(|(key, value)| (key.clone(), value.clone()));
    let entries = (1..).map(Item::Whole).zip(list.into_iter().cloned()).chain(fields);
    let meta = if old.meta() == new.meta() { played.meta() } else { new.meta() };
    Table::collect(entries, meta.clone(), played.walked() || new.walked())
}

/// A call that a coroutine is in the middle of cannot change its code, so it gets a copy of its function as it was.
fn keep_running_code(played: &Heap, merged: &mut Heap, next: &mut Id) {
    for (id, object) in in_order(played) {
        let Object::Coroutine(coroutine) = object else { continue };
        if !Rc::ptr_eq(&played[&id], &merged[&id]) {
            continue;
        }
        let mut kept = coroutine.clone();
        for call in &coroutine.calls {
            let function = coroutine.function_of(call).and_then(|id| played.get(&id).zip(merged.get(&id)));
            if let Some((old, _)) = function.filter(|(old, new)| old != new) {
                let copy = take(next);
                merged.insert(copy, old.clone());
                kept.stack[call.function as usize] = Item::Object(copy);
            }
        }
        merged.insert(id, Rc::new(Object::Coroutine(kept)));
    }
}

/// For the body of an old nested function: the new code, and each of its upvalues by name, with the cell if it
/// comes from outside the function that encloses it.
type Successors<'a> = FxHashMap<&'a [u8], (Text, Vec<(&'a [u8], Option<Id>)>)>;

/// A closure made during play has no twin, but the function that made it has. It takes the code written at
/// the same place in there, unless that needs a local of its maker which the closure never captured.
fn renew_young_closures(played: &Heap, edited: &Heap, merged: &mut Heap) {
    let mut successors = Successors::default();
    for (id, new) in in_order(edited) {
        if let (Some(old), Some(written)) = (played.get(&id).and_then(|old| prototype(old)), prototype(new)) {
            let cells: Vec<_> = new.cells().iter().copied().map(Some).collect();
            add_successors(old.nested, written.nested, &cells, &mut successors);
        }
    }
    for (id, closure) in played.iter().filter(|(id, _)| !edited.contains_key(id)) {
        let Some((code, wanted)) = prototype(closure).and_then(|old| successors.get(old.body)) else {
            continue;
        };
        let own = |name: &[u8]| {
            cells_of(played, closure.cells()).find(|(_, cell)| *cell.name == *name).map(|(id, _)| id)
        };
        if let Some(cells) = wanted.iter().map(|(name, inherited)| own(name).or(*inherited)).collect() {
            merged.insert(*id, Rc::new(Object::Function { code: code.clone(), cells }));
        }
    }
}

fn prototype(object: &Object) -> Option<Prototype<'_>> {
    if let Object::Function { code, .. } = object { Prototype::read(code) } else { None }
}

fn add_successors<'a>(
    olds: Vec<Prototype<'a>>,
    news: Vec<Prototype<'a>>,
    outer: &[Option<Id>],
    successors: &mut Successors<'a>,
) {
    // With one added or removed there is no telling which is which.
    if olds.len() != news.len() {
        return;
    }
    for (old, new) in olds.into_iter().zip(news) {
        let cells: Vec<_> = new.upvalues.iter().map(|upvalue| *outer.get(upvalue.outer?)?).collect();
        successors.entry(old.body).or_insert_with(|| {
            let names = new.upvalues.iter().map(|upvalue| upvalue.name);
            (Text::new(&new.code()), names.zip(cells.iter().copied()).collect())
        });
        add_successors(old.nested, new.nested, &cells, successors);
    }
}
