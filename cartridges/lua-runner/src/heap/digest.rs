//! Hashes of a script's data. They depend on no object's id and on no code but where a coroutine waits, so they
//! outlast an edit.
//!
//! Stored replays hold these hashes: changing how one is made breaks them all.

use std::{
    cell::{OnceCell, RefCell},
    rc::Rc,
};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{GLOBALS, Graph, Heap, Id, IdMap, IdSet, Item, MODULES, Object, Table, in_order, reach::reach};

/// A game's variables as they were at its start.
///
/// The default digest is the variables that have changed since. A palette or a helper that only `draw` uses
/// never changes, so it can be edited freely; an edited rule shows in the variables that it moves.
pub struct Baseline {
    heap: Rc<Heap>,
    /// The objects that count as being as old as the game.
    old: IdSet,
    /// The cells among them.
    cells: Vec<Id>,
    values: FxHashMap<Place, Item>,
    /// For each object, those whose hashes take it in. A variable that leads to no change is not hashed at all.
    holders: IdMap<SmallVec<[Id; 2]>>,
    hashes: Hashes,
    tails: Tails,
}

#[derive(PartialEq, Eq, Hash)]
enum Place {
    Cell(Id),
    /// A global or a module, by the hash of its name.
    Field(Id, u64),
}

/// The hashes that have been worked out, by object.
type Hashes = RefCell<IdMap<u64>>;

/// A hash cannot be put together from those of its parts, so a variable that holds both a counter and the maps has to
/// go through the maps. But once only unchanged objects are left to read, the same words follow as the last time.
struct Tail {
    /// The objects that had been met, and how many of them had been read.
    met: Vec<Id>,
    read: usize,
    words: Vec<u64>,
}

/// By the object that is hashed.
type Tails = RefCell<IdMap<Tail>>;

/// A tail of fewer objects is not kept.
const LONG_TAIL: usize = 256;

impl Baseline {
    pub fn new(heap: Rc<Heap>, roots: &[Id]) -> Self {
        let graph = Graph { start: &heap, changes: &Heap::default() };
        let old = reach(graph, roots.iter().copied(), |_| false, is_loose);
        let is_old_cell =
            |id| old.contains(&id) && heap.get(&id).is_some_and(|object| object.cell().is_some());
        let (mut cells, mut holders) = (Vec::new(), IdMap::<SmallVec<_>>::default());
        for (id, object) in in_order(&heap) {
            if is_old_cell(id) {
                cells.push(id);
            } else if id != GLOBALS {
                object.each_held(|held| holders.entry(held).or_default().push(id));
            }
        }
        holders.retain(|id, _| *id != GLOBALS && !is_old_cell(*id));
        let hashes = Hashes::default();
        let variables = Hasher::new(graph, Scope::Since(&old), &hashes).variables(&cells);
        let values = variables.into_iter().map(|(place, _, value)| (place, value.clone())).collect();
        Self { heap, old, cells, values, holders, hashes, tails: Tails::default() }
    }

    /// The hashes of the name and value of each variable that these changes have changed.
    pub fn changes(&self, changes: &Heap) -> Vec<(u64, u64)> {
        let mut hashes: Vec<_> =
            self.changed(changes).iter().map(|(name, hash)| (shallow(name), *hash)).collect();
        hashes.sort_unstable();
        hashes
    }

    /// The names of the first few of those.
    pub fn changed_names(&self, changes: &Heap) -> Vec<String> {
        let names = self.changed(changes).into_iter().filter_map(|(name, _)| match name {
            Item::Text(name) => Some(String::from_utf8_lossy(&name).into_owned()),
            _ => None,
        });
        names.take(5).collect()
    }

    fn changed(&self, changes: &Heap) -> Vec<(Item, u64)> {
        let (scope, unchanged, hashes) = (Scope::Since(&self.old), Heap::default(), Hashes::default());
        let then = Hasher::new(Graph { start: &self.heap, changes: &unchanged }, scope, &self.hashes);
        let touched = self.leading_to(changes);
        let mut now = Hasher::new(Graph { start: &self.heap, changes }, scope, &hashes);
        now.shortcut = Some((&touched, &self.tails));
        let changed = now.variables(&self.cells).into_iter().filter_map(|(place, name, value)| {
            let was = self.values.get(&place);
            if was == Some(value) && value.id().is_none_or(|id| !touched.contains(&id)) {
                return None;
            }
            let hash = now.deep(value);
            // No hash tells one function from another.
            let same_code = |was| was == value || !(then.is_code(was) || now.is_code(value));
            was.is_none_or(|was| !same_code(was) || then.deep(was) != hash).then_some((name, hash))
        });
        changed.collect()
    }

    /// The objects of the start whose hashes take in one that has changed.
    fn leading_to(&self, changes: &Heap) -> IdSet {
        let mut unread: Vec<_> = changes.keys().copied().filter(|id| self.heap.contains_key(id)).collect();
        let mut found = IdSet::from_iter(unread.iter().copied());
        while let Some(id) = unread.pop() {
            unread
                .extend(self.holders.get(&id).into_iter().flatten().filter(|holder| found.insert(**holder)));
        }
        found
    }
}

/// The hash of all the data in one table.
pub fn hash_of(graph: Graph, table: Id) -> u64 {
    Hasher::new(graph, Scope::Within(table), &Hashes::default()).deep(&Item::Object(table))
}

pub(super) fn mix(hash: u64, word: u64) -> u64 {
    let product = (hash ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ (product >> 29)
}

#[inline(always)]
fn shallow(item: &Item) -> u64 {
    match item {
        Item::Nil => 0,
        Item::Truth(truth) => mix(1 << 56, (*truth).into()),
        Item::Whole(whole) => mix(2 << 56, *whole as u64),
        // Processors disagree on the bits of a NaN.
        Item::Fraction(float) if float.0.is_nan() => 3,
        Item::Fraction(float) => mix(4 << 56, float.0.to_bits()),
        Item::Text(text) => mix(5 << 56, text.digest()),
        Item::Builtin(_) | Item::Object(_) => 6,
    }
}

/// The keys of a table that was never walked are no part of the game, unless something else holds them too.
fn is_loose(table: &Table) -> bool {
    !table.walked()
}

#[derive(Clone, Copy)]
enum Scope<'a> {
    /// The default digest. It leaves out the methods of these old objects, whose cells are variables of their own.
    Since(&'a IdSet),
    /// A table of what the script's own `digest` returned. It leaves out all cells.
    Within(Id),
}

struct Hasher<'a> {
    graph: Graph<'a>,
    scope: Scope<'a>,
    hashes: &'a Hashes,
    /// What the game can reach, apart from old objects. Only an object that is a key of a loose table calls for it.
    reached: OnceCell<IdSet>,
    /// The objects of the start that lead to a change, and the tails made of the others.
    shortcut: Option<(&'a IdSet, &'a Tails)>,
}

impl<'a> Hasher<'a> {
    fn new(graph: Graph<'a>, scope: Scope<'a>, hashes: &'a Hashes) -> Self {
        Self { graph, scope, hashes, reached: OnceCell::new(), shortcut: None }
    }

    /// Each variable's place, name and value.
    fn variables(&self, cells: &[Id]) -> Vec<(Place, Item, &'a Item)> {
        let cells = cells.iter().filter_map(|&id| {
            let cell = self.graph.get(id)?.cell()?;
            Some((Place::Cell(id), Item::Text(cell.name.clone()), &cell.value))
        });
        let tables = [GLOBALS, MODULES].into_iter().filter_map(|id| Some((id, self.graph.table(id)?)));
        let fields = tables.flat_map(|(id, table)| {
            let entries = table.entries().filter(|(key, _)| self.can_reach(key));
            entries.map(move |(key, value)| (Place::Field(id, shallow(&key)), key, value))
        });
        cells.chain(fields).collect()
    }

    fn is_old(&self, id: Id) -> bool {
        matches!(self.scope, Scope::Since(old) if old.contains(&id))
    }

    fn is_code(&self, item: &Item) -> bool {
        match item {
            Item::Object(id) => matches!(self.graph.get(*id), Some(Object::Function { .. })),
            item => matches!(item, Item::Builtin(_)),
        }
    }

    fn can_reach(&self, key: &Item) -> bool {
        let search = || {
            let roots = match self.scope {
                Scope::Since(_) => self.graph.changes.keys().copied().filter(|id| self.is_old(*id)).collect(),
                Scope::Within(table) => vec![GLOBALS, table],
            };
            reach(self.graph, roots, |id| self.is_old(id), is_loose)
        };
        key.id().is_none_or(|id| self.is_old(id) || self.reached.get_or_init(search).contains(&id))
    }

    /// Follows tables, coroutines and young closures, but not into the globals, nor to classes and their methods.
    fn deep(&self, item: &Item) -> u64 {
        let Some(id) = item.id() else { return shallow(item) };
        *self.hashes.borrow_mut().entry(id).or_insert_with(|| {
            let mut met = Met::default();
            let mut hash = met.meet(item);
            let is_still = |id: &Id| {
                self.shortcut
                    .is_some_and(|(touched, _)| !touched.contains(id) && self.graph.start.contains_key(id))
            };
            // No object in the queue from `met.read` up to this place leads to a change.
            let mut still = 0;
            loop {
                still = still.max(met.read);
                still += met.queue[still..].iter().take_while(|id| is_still(id)).count();
                if still == met.queue.len() {
                    return self.add_tail(hash, id, met);
                }
                while met.read <= still {
                    self.read_next(&mut met, &mut |word| hash = mix(hash, word));
                }
            }
        })
    }

    fn add_tail(&self, hash: u64, root: Id, mut met: Met) -> u64 {
        let Some((_, tails)) = self.shortcut.filter(|_| met.read < met.queue.len()) else { return hash };
        if let Some(tail) =
            tails.borrow().get(&root).filter(|tail| (tail.read, &tail.met) == (met.read, &met.queue))
        {
            return tail.words.iter().copied().fold(hash, mix);
        }
        let (count, read, mut words) = (met.queue.len(), met.read, Vec::new());
        met.has_loose_key = false;
        while met.read < met.queue.len() {
            self.read_next(&mut met, &mut |word| words.push(word));
        }
        let hash = words.iter().copied().fold(hash, mix);
        // Whether a loose key counts depends on the rest of the game.
        if met.read - read >= LONG_TAIL && !met.has_loose_key && self.graph.start.contains_key(&root) {
            tails.borrow_mut().insert(root, Tail { met: met.queue[..count].to_vec(), read, words });
        }
        hash
    }

    /// Gives the words of the next object in the queue.
    fn read_next(&self, met: &mut Met, add: &mut impl FnMut(u64)) {
        let id = met.queue[met.read];
        met.read += 1;
        add(7);
        match self.graph.get(id) {
            Some(Object::Table(table)) => self.read_table(id, table, met, add),
            Some(other) => self.read_other(other, met, add),
            None => {}
        }
    }

    fn read_table(&self, id: Id, table: &Table, met: &mut Met, add: &mut impl FnMut(u64)) {
        if let Some(derived) = table.derived().filter(|_| table.is_large_and_plain()) {
            let words = || table.entries().flat_map(|(key, value)| [shallow(&key), shallow(value)]).collect();
            derived.words.get_or_init(words).iter().for_each(|word| add(*word));
            return add(0);
        }
        let mut unordered = 0u64;
        let mut entry = |key: &Item, value: &Item| {
            if !value.is_plain() && self.is_old(id) && self.is_code(value) {
                return;
            }
            if key.is_plain() || !is_loose(table) {
                add(met.meet(key));
                add(met.meet(value));
            } else {
                met.has_loose_key |= key.id().is_some_and(|key| !self.is_old(key));
                unordered = unordered.wrapping_add(if self.can_reach(key) { shallow(value) } else { 0 });
            }
        };
        (1..).zip(table.list()).for_each(|(index, value)| entry(&Item::Whole(index), value));
        table.fields().for_each(|(key, value)| entry(key, value));
        add(unordered);
    }

    fn read_other(&self, object: &Object, met: &mut Met, add: &mut impl FnMut(u64)) {
        add(0);
        match object {
            Object::Function { cells, .. } if matches!(self.scope, Scope::Since(_)) => {
                let young = cells.iter().filter(|id| !self.is_old(**id));
                let mut young: Vec<_> = young.filter_map(|id| self.graph.get(*id)?.cell()).collect();
                young.sort_by_key(|cell| &cell.name);
                young.iter().for_each(|cell| add(met.meet(&cell.value)));
            }
            Object::Coroutine(coroutine) if coroutine.calls.is_empty() => {
                coroutine.body().into_iter().for_each(|body| add(met.meet(body)));
            }
            Object::Coroutine(coroutine) => {
                for (pc, values) in coroutine.progress() {
                    add(pc as u64);
                    values.iter().for_each(|value| add(met.meet(value)));
                }
            }
            Object::Matcher(matcher) => {
                [
                    matcher.text.digest(),
                    matcher.pattern.digest(),
                    matcher.place as u64,
                    matcher.matched.into(),
                ]
                .into_iter()
                .for_each(add);
            }
            _ => {}
        }
    }
}

#[derive(Default)]
struct Met {
    order: IdMap<u64>,
    queue: Vec<Id>,
    /// How many of the queue have been read.
    read: usize,
    has_loose_key: bool,
}

impl Met {
    /// An object stands for the order in which it was first met, which keeps cycles and sharing.
    #[inline(always)]
    fn meet(&mut self, item: &Item) -> u64 {
        match item {
            Item::Object(id) if *id != GLOBALS => self.meet_object(*id),
            _ => shallow(item),
        }
    }

    fn meet_object(&mut self, id: Id) -> u64 {
        let order = self.order.entry(id).or_insert_with(|| {
            self.queue.push(id);
            self.queue.len() as u64
        });
        mix(8 << 56, *order)
    }
}
