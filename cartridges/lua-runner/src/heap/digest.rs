//! Hashes of a script's data. They depend on no code and on no object's number, so they outlast an edit.
//!
//! Stored replays hold these hashes: changing how one is made breaks them all.

use rustc_hash::FxHashMap;

use super::{GLOBALS, Heap, Item, MODULES, Object};

/// The hash of each variable as it was when `init` returned.
///
/// The default digest is the variables that have changed since. A palette or a helper that only `draw` uses
/// never changes, so it can be edited freely; an edited rule shows in the variables that it moves.
pub struct Variables {
    objects: u32,
    cells: u32,
    values: FxHashMap<Place, (u64, Item)>,
}

#[derive(PartialEq, Eq, Hash)]
enum Place {
    Cell(u32),
    /// A global or a module, by the hash of its name.
    Field(u32, u64),
}

impl Variables {
    pub fn at_start(heap: &Heap) -> Self {
        let (objects, cells) = (heap.objects.len() as u32, heap.cells.len() as u32);
        let hasher = Hasher::new(heap, objects, cells);
        let values = hasher.variables().map(|(place, _, value)| (place, value));
        Self { objects, cells, values: values.collect() }
    }

    /// The hashes of the name and value of each variable that differs in a later heap of the same game.
    pub fn changes(&self, heap: &Heap) -> Vec<(u64, u64)> {
        let hasher = Hasher::new(heap, self.objects, self.cells);
        let mut changes: Vec<_> =
            self.changed(&hasher).map(|(name, hash)| (hasher.shallow(name), hash)).collect();
        changes.sort_unstable();
        changes
    }

    /// The names of the first few of those.
    pub fn changed_names(&self, heap: &Heap) -> Vec<String> {
        let hasher = Hasher::new(heap, self.objects, self.cells);
        let names = self.changed(&hasher).filter_map(|(name, _)| match name {
            Item::Text(name) => Some(String::from_utf8_lossy(heap.text(name)).into_owned()),
            _ => None,
        });
        names.take(5).collect()
    }

    fn changed(&self, hasher: &Hasher) -> impl Iterator<Item = (Item, u64)> {
        let changed = hasher.variables().filter(|(place, _, value)| self.values.get(place) != Some(value));
        changed.map(|(_, name, (hash, _))| (name, hash))
    }
}

/// The hash of all the data in one object.
pub fn hash_of(heap: &Heap, object: u32) -> u64 {
    Hasher::new(heap, 0, heap.cells.len() as u32).deep(Item::Object(object))
}

fn mix(hash: u64, word: u64) -> u64 {
    let product = (hash ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ (product >> 29)
}

struct Hasher<'a> {
    heap: &'a Heap,
    texts: Vec<u64>,
    /// Objects and cells below these numbers are as old as the game.
    old_objects: u32,
    old_cells: u32,
}

impl<'a> Hasher<'a> {
    fn new(heap: &'a Heap, old_objects: u32, old_cells: u32) -> Self {
        let texts = heap.texts.iter().map(|text| text.iter().fold(0, |hash, byte| mix(hash, (*byte).into())));
        Self { heap, texts: texts.collect(), old_objects, old_cells }
    }

    /// Each variable's place, name and value. The item tells one function from another, which no hash does.
    fn variables(&self) -> impl Iterator<Item = (Place, Item, (u64, Item))> {
        let heap = self.heap;
        let cells =
            (0..self.old_cells).map(|cell| (None, Item::Text(heap.cell(cell).name), heap.cell(cell).value));
        let fields = [GLOBALS, MODULES]
            .into_iter()
            .flat_map(|table| heap.entries(table).map(move |(key, value)| (Some(table), key, value)));
        (0..).zip(cells.chain(fields)).map(move |(cell, (table, name, value))| {
            let place = table.map_or(Place::Cell(cell), |table| Place::Field(table, self.shallow(name)));
            (place, name, (self.deep(value), if self.is_code(value) { value } else { Item::Nil }))
        })
    }

    fn is_old(&self, item: Item) -> bool {
        matches!(item, Item::Object(number) if number < self.old_objects)
    }

    fn is_code(&self, item: Item) -> bool {
        match item {
            Item::Object(number) => matches!(self.heap.object(number), Object::Function { .. }),
            item => matches!(item, Item::Builtin(_)),
        }
    }

    fn shallow(&self, item: Item) -> u64 {
        match item {
            Item::Nil => 0,
            Item::Truth(truth) => mix(1 << 56, truth.into()),
            Item::Whole(whole) => mix(2 << 56, whole as u64),
            // Processors disagree on the bits of a NaN.
            Item::Fraction(bits) if f64::from_bits(bits).is_nan() => 3,
            Item::Fraction(bits) => mix(4 << 56, bits),
            Item::Text(number) => mix(5 << 56, self.texts[number as usize]),
            Item::Builtin(_) | Item::Object(_) => 6,
        }
    }

    /// Follows tables and young closures, but not into the globals, nor to classes and their methods.
    fn deep(&self, item: Item) -> u64 {
        let mut met = Met::default();
        let mut hash = self.meet(item, &mut met);
        let mut next = 0;
        while let Some(&number) = met.queue.get(next) {
            next += 1;
            hash = mix(hash, 7);
            let old = self.is_old(Item::Object(number));
            let mut unordered = 0u64;
            for (key, value) in self.heap.entries(number).filter(|(_, value)| !(old && self.is_code(*value)))
            {
                match key {
                    Item::Object(_) | Item::Builtin(_) => {
                        unordered = unordered.wrapping_add(self.shallow(value))
                    }
                    key => hash = mix(mix(hash, self.shallow(key)), self.meet(value, &mut met)),
                }
            }
            hash = mix(hash, unordered);
            let mut cells: Vec<_> =
                self.heap.cells_of(number).iter().filter(|cell| **cell >= self.old_cells).collect();
            cells.sort_by_key(|cell| self.heap.cell_name(**cell));
            hash = cells
                .iter()
                .fold(hash, |hash, cell| mix(hash, self.meet(self.heap.cell(**cell).value, &mut met)));
        }
        hash
    }

    /// An object stands for the order in which it was first met, which keeps cycles and sharing.
    fn meet(&self, item: Item, met: &mut Met) -> u64 {
        match item {
            Item::Object(number) if number != GLOBALS => {
                let order = met.order.entry(number).or_insert_with(|| {
                    met.queue.push(number);
                    met.queue.len() as u64
                });
                mix(8 << 56, *order)
            }
            item => self.shallow(item),
        }
    }
}

#[derive(Default)]
struct Met {
    order: FxHashMap<u32, u64>,
    queue: Vec<u32>,
}
