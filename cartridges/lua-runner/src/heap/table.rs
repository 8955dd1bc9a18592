//! A table's contents, and the difference between two versions of one.

use std::{cell::OnceCell, cmp::Ordering, collections::BTreeMap, iter, rc::Rc};

use serde::{Deserialize, Serialize, Serializer};
use serde_bytes::ByteBuf;
use smallvec::SmallVec;

use super::Item;

/// From this many entries on, what is worked out from a table is worth keeping.
const LARGE: usize = 512;

/// It is never changed once it is made, which keeps `derived` true.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(from = "Stored")]
pub struct Table {
    /// Those of the fields, in order. Tables of one kind share them.
    keys: Rc<[Item]>,
    /// The list, and then the value of each key.
    values: Box<[Item]>,
    meta: Item,
    walked: bool,
    derived: OnceCell<Box<Derived>>,
}

/// A table as a snapshot has it.
#[derive(Serialize, Deserialize)]
struct Stored<L = Vec<Item>, F = Vec<(Item, Item)>, M = Item> {
    list: L,
    fields: F,
    meta: M,
    walked: bool,
}

impl From<Stored> for Table {
    fn from(Stored { list, fields, meta, walked }: Stored) -> Self {
        Self::new(list, fields, meta, walked)
    }
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Fields<'a>(&'a Table);
        impl Serialize for Fields<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.0.fields())
            }
        }
        Stored { list: self.list(), fields: Fields(self), meta: &self.meta, walked: self.walked }
            .serialize(serializer)
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Derived {
    plain: OnceCell<bool>,
    /// What the table adds to a digest, if it is plain.
    pub words: OnceCell<Vec<u64>>,
    /// Its part of a snapshot.
    pub encoded: OnceCell<ByteBuf>,
}

/// What turns one table into another. It borrows its items, unless it was decoded.
#[derive(Serialize, Deserialize)]
pub struct Patch<I> {
    length: usize,
    /// By place, from 0.
    list: SmallVec<[(usize, I); 4]>,
    /// A nil removes its key.
    fields: SmallVec<[(I, I); 4]>,
    meta: I,
    walked: bool,
}

impl<'a> Patch<&'a Item> {
    /// One to [`fill`](Self::fill).
    pub(super) fn blank() -> Self {
        Self { length: 0, list: SmallVec::new(), fields: SmallVec::new(), meta: &Item::Nil, walked: false }
    }

    /// Makes this the patch from `old` to `new`, in the memory that it already has.
    pub(super) fn fill(&mut self, old: &'a Table, new: &'a Table) {
        (self.length, self.meta, self.walked) = (new.list().len(), &new.meta, new.walked);
        self.list.clear();
        old.new_in_list(new).for_each(|change| self.list.push(change));
        self.fields.clear();
        if old.keys == new.keys {
            let changed = new.fields().zip(old.field_values()).filter(|((_, value), was)| value != was);
            changed.for_each(|(field, _)| self.fields.push(field));
        } else {
            old.new_in_fields(new)
                .for_each(|(key, value)| self.fields.push((key, value.unwrap_or(&Item::Nil))));
        }
    }
}

impl Table {
    /// `list` has the values of the keys from 1 up to the first gap, and `fields` the rest, in order of key.
    pub(super) fn new(mut list: Vec<Item>, fields: Vec<(Item, Item)>, meta: Item, walked: bool) -> Self {
        list.reserve_exact(fields.len());
        let keys = fields.into_iter().map(|(key, value)| {
            list.push(value);
            key
        });
        Self::with_keys(keys.collect(), list, meta, walked)
    }

    /// `keys` are those of the fields, in order. `values` has the list, and then a value for each of them.
    #[inline]
    pub fn with_keys(keys: Rc<[Item]>, values: Vec<Item>, meta: Item, walked: bool) -> Self {
        Self { keys, values: values.into(), meta, walked, derived: OnceCell::new() }
    }

    /// Takes entries in any order. A later one overrides an earlier one of the same key.
    pub(super) fn collect(entries: impl Iterator<Item = (Item, Item)>, meta: Item, walked: bool) -> Self {
        let mut fields = BTreeMap::new();
        fields.extend(entries);
        let list = (1..).map_while(|index| fields.remove(&Item::Whole(index))).collect();
        Self::new(list, fields.into_iter().collect(), meta, walked)
    }

    pub fn list(&self) -> &[Item] {
        &self.values[..self.values.len() - self.keys.len()]
    }

    pub fn fields(&self) -> impl ExactSizeIterator<Item = (&Item, &Item)> {
        self.keys.iter().zip(self.field_values())
    }

    fn field_values(&self) -> &[Item] {
        &self.values[self.values.len() - self.keys.len()..]
    }

    pub fn meta(&self) -> &Item {
        &self.meta
    }

    /// Whether `pairs` or `next` has ever handed the rules an object as one of its keys. Until then, an entry is of
    /// use only to a game that has its key from elsewhere.
    pub fn walked(&self) -> bool {
        self.walked
    }

    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    /// The list, and then the fields.
    pub(super) fn entries(&self) -> impl Iterator<Item = (Item, &Item)> {
        (1..).map(Item::Whole).zip(self.list()).chain(self.keys.iter().cloned().zip(self.field_values()))
    }

    /// Every value, and the keys of the fields.
    pub(super) fn items(&self) -> impl Iterator<Item = &Item> {
        self.values.iter().chain(&*self.keys)
    }

    pub(super) fn field(&self, key: &Item) -> Option<&Item> {
        self.keys.binary_search(key).ok().map(|place| &self.field_values()[place])
    }

    /// The keys that are objects, which come last.
    pub(super) fn object_keys(&self) -> &[Item] {
        &self.keys[self.keys.partition_point(|key| key.id().is_none())..]
    }

    pub fn is_large(&self) -> bool {
        self.len() >= LARGE
    }

    /// Only a large table has any.
    pub(super) fn derived(&self) -> Option<&Derived> {
        self.is_large().then(|| &**self.derived.get_or_init(Box::default))
    }

    pub(super) fn is_large_and_plain(&self) -> bool {
        self.derived().is_some_and(|derived| *derived.plain.get_or_init(|| self.items().all(Item::is_plain)))
    }

    pub(super) fn patched(&self, patch: Patch<Item>) -> Self {
        let mut list = self.list().to_vec();
        list.truncate(patch.length);
        for (place, item) in patch.list {
            match list.get_mut(place) {
                Some(old) => *old = item,
                None => list.push(item),
            }
        }
        let changed = patch.fields.iter().map(|(key, value)| (key, value));
        let fields = side_by_side(self.fields(), changed).filter_map(|(key, old, new)| {
            new.or(old).filter(|value| **value != Item::Nil).map(|value| (key.clone(), value.clone()))
        });
        Self::new(list, fields.collect(), patch.meta, patch.walked)
    }

    /// The assignments that give a table with these entries those of `new`.
    pub fn writes_to<'a>(&'a self, new: &'a Self) -> impl Iterator<Item = (Item, Item)> {
        let mut patch = Patch::blank();
        patch.fill(self, new);
        let Patch { length, list, fields, .. } = patch;
        let index = |place: usize| Item::Whole(place as i64 + 1);
        // A key can move between the list and the fields, so the list is cut first and filled last.
        let cut = (length..self.list().len()).map(move |place| (index(place), Item::Nil));
        let fields = fields.into_iter().map(|(key, value)| (key.clone(), value.clone()));
        cut.chain(fields).chain(list.into_iter().map(move |(place, item)| (index(place), item.clone())))
    }

    fn new_in_list<'a>(&'a self, new: &'a Self) -> impl Iterator<Item = (usize, &'a Item)> {
        let old = self.list();
        new.list().iter().enumerate().filter(|(place, item)| old.get(*place) != Some(item))
    }

    /// The fields that differ in `new`, with their values there.
    pub(super) fn new_in_fields<'a>(
        &'a self,
        new: &'a Self,
    ) -> impl Iterator<Item = (&'a Item, Option<&'a Item>)> {
        side_by_side(self.fields(), new.fields())
            .filter(|(_, old, new)| old != new)
            .map(|(key, _, new)| (key, new))
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        (&self.meta, self.walked, &self.values, &self.keys)
            == (&other.meta, other.walked, &other.values, &other.keys)
    }
}

/// Each key of two sorted lists of fields, with its value in either.
fn side_by_side<'a>(
    one: impl Iterator<Item = (&'a Item, &'a Item)>,
    other: impl Iterator<Item = (&'a Item, &'a Item)>,
) -> impl Iterator<Item = (&'a Item, Option<&'a Item>, Option<&'a Item>)> {
    let (mut one, mut other) = (one.peekable(), other.peekable());
    iter::from_fn(move || {
        let order = match (one.peek(), other.peek()) {
            (Some(one), Some(other)) if one.0 == other.0 => Ordering::Equal,
            (Some(one), Some(other)) => one.0.cmp(other.0),
            (Some(_), None) => Ordering::Less,
            (None, _) => Ordering::Greater,
        };
        let left = if order.is_le() { one.next() } else { None };
        let right = if order.is_ge() { other.next() } else { None };
        Some((left.or(right)?.0, left.map(|field| field.1), right.map(|field| field.1)))
    })
}
