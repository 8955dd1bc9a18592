//! A table's contents, and the difference between two versions of one.

use std::{cell::OnceCell, cmp::Ordering, collections::BTreeMap, iter};

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::Item;

/// From this many entries on, what is worked out from a table is worth keeping.
const LARGE: usize = 512;

/// It is never changed once it is made, which keeps `derived` true.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Table {
    list: Vec<Item>,
    fields: Vec<(Item, Item)>,
    meta: Item,
    walked: bool,
    #[serde(skip)]
    derived: OnceCell<Box<Derived>>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Derived {
    plain: OnceCell<bool>,
    /// What the table adds to a digest, if it is plain.
    pub words: OnceCell<Vec<u64>>,
    /// Its part of a snapshot.
    pub encoded: OnceCell<ByteBuf>,
}

/// What turns one table into another.
#[derive(Serialize, Deserialize)]
pub struct Patch {
    length: usize,
    /// By place, from 0.
    list: Vec<(usize, Item)>,
    /// A nil removes its key.
    fields: Vec<(Item, Item)>,
    meta: Item,
    walked: bool,
}

impl Table {
    /// `list` has the values of the keys from 1 up to the first gap, and `fields` the rest, in order of key.
    pub fn new(list: Vec<Item>, fields: Vec<(Item, Item)>, meta: Item, walked: bool) -> Self {
        Self { list, fields, meta, walked, derived: OnceCell::new() }
    }

    /// Takes entries in any order. A later one overrides an earlier one of the same key.
    pub(super) fn collect(entries: impl Iterator<Item = (Item, Item)>, meta: Item, walked: bool) -> Self {
        let mut fields = BTreeMap::new();
        fields.extend(entries);
        let list = (1..).map_while(|index| fields.remove(&Item::Whole(index))).collect();
        Self::new(list, fields.into_iter().collect(), meta, walked)
    }

    pub fn list(&self) -> &[Item] {
        &self.list
    }

    pub fn fields(&self) -> &[(Item, Item)] {
        &self.fields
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
        self.list.len() + self.fields.len()
    }

    /// The list, and then the fields.
    pub(super) fn entries(&self) -> impl Iterator<Item = (Item, &Item)> {
        (1..)
            .map(Item::Whole)
            .zip(&self.list)
            .chain(self.fields.iter().map(|(key, value)| (key.clone(), value)))
    }

    /// Every value, and the keys of the fields.
    pub(super) fn items(&self) -> impl Iterator<Item = &Item> {
        self.list.iter().chain(self.fields.iter().flat_map(|(key, value)| [key, value]))
    }

    pub(super) fn field(&self, key: &Item) -> Option<&Item> {
        self.fields.binary_search_by(|(other, _)| other.cmp(key)).ok().map(|place| &self.fields[place].1)
    }

    /// The fields whose keys are objects, which come last.
    pub(super) fn keyed_by_objects(&self) -> &[(Item, Item)] {
        &self.fields[self.fields.partition_point(|(key, _)| key.id().is_none())..]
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

    pub(super) fn patch_to(&self, new: &Self) -> Patch {
        let list = self.new_in_list(new).map(|(place, item)| (place, item.clone()));
        let fields =
            self.new_in_fields(new).map(|(key, value)| (key.clone(), value.cloned().unwrap_or_default()));
        let (list, fields) = (list.collect(), fields.collect());
        Patch { length: new.list.len(), list, fields, meta: new.meta.clone(), walked: new.walked }
    }

    pub(super) fn patched(&self, patch: Patch) -> Self {
        let mut list = self.list.clone();
        list.truncate(patch.length);
        for (place, item) in patch.list {
            match list.get_mut(place) {
                Some(old) => *old = item,
                None => list.push(item),
            }
        }
        let fields = side_by_side(&self.fields, &patch.fields).filter_map(|(key, old, new)| {
            new.or(old).filter(|value| **value != Item::Nil).map(|value| (key.clone(), value.clone()))
        });
        Self::new(list, fields.collect(), patch.meta, patch.walked)
    }

    /// The assignments that give a table with these entries those of `new`.
    pub fn writes_to(&self, new: &Self) -> impl Iterator<Item = (Item, Item)> {
        let Patch { length, list, fields, .. } = self.patch_to(new);
        let index = |place: usize| Item::Whole(place as i64 + 1);
        // A key can move between the list and the fields, so the list is cut first and filled last.
        let cut = (length..self.list.len()).map(move |place| (index(place), Item::Nil));
        cut.chain(fields).chain(list.into_iter().map(move |(place, item)| (index(place), item)))
    }

    fn new_in_list<'a>(&'a self, new: &'a Self) -> impl Iterator<Item = (usize, &'a Item)> {
        new.list.iter().enumerate().filter(|(place, item)| self.list.get(*place) != Some(item))
    }

    /// The fields that differ in `new`, with their values there.
    pub(super) fn new_in_fields<'a>(
        &'a self,
        new: &'a Self,
    ) -> impl Iterator<Item = (&'a Item, Option<&'a Item>)> {
        side_by_side(&self.fields, &new.fields)
            .filter(|(_, old, new)| old != new)
            .map(|(key, _, new)| (key, new))
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        (&self.meta, self.walked, &self.list, &self.fields)
            == (&other.meta, other.walked, &other.list, &other.fields)
    }
}

/// Each key of two sorted lists of fields, with its value in either.
fn side_by_side<'a>(
    mut one: &'a [(Item, Item)],
    mut other: &'a [(Item, Item)],
) -> impl Iterator<Item = (&'a Item, Option<&'a Item>, Option<&'a Item>)> {
    iter::from_fn(move || {
        let order = match (one.first(), other.first()) {
            (Some(one), Some(other)) if one.0 == other.0 => Ordering::Equal,
            (Some(one), Some(other)) => one.0.cmp(&other.0),
            (Some(_), None) => Ordering::Less,
            (None, _) => Ordering::Greater,
        };
        let left = if order.is_le() { one.split_off_first() } else { None };
        let right = if order.is_ge() { other.split_off_first() } else { None };
        Some((&left.or(right)?.0, left.map(|field| &field.1), right.map(|field| &field.1)))
    })
}
