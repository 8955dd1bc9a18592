//! Comparing the snapshots of Rust games, in which a `HashMap` or a `HashSet` is written in any order.
//!
//! A set and a `Vec` look the same in a snapshot. They are told apart by restoring it and having it written again:
//! a `Vec` keeps its order, and a set sooner or later does not.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
};

use multicart_engine::play::{Fault, Snapshot};
use rmpv::ValueRef;

/// A set of two comes out in the same order about every other time.
const REWRITES: usize = 40;

/// Stands for the field names on the way to a value. The items of a list share one.
type FieldPath = u64;

/// Whether they hold the same, whatever the order of any list or map.
pub fn same_in_any_order(one: &Snapshot, other: &Snapshot) -> bool {
    one == other || parse(one).zip(parse(other)).is_some_and(|(one, other)| blind(&one) == blind(&other))
}

/// The lists and maps of a game that have been seen to have no order.
#[derive(Default)]
pub struct Sets(HashSet<FieldPath>);

impl Sets {
    /// Whether the snapshots differ in nothing but the order of sets. `rewrite` restores one and takes another.
    pub fn explain(
        &mut self,
        one: &Snapshot,
        other: &Snapshot,
        mut rewrite: impl FnMut(&Snapshot) -> Result<Snapshot, Fault>,
    ) -> Result<bool, Fault> {
        if one == other {
            return Ok(true);
        }
        let (Some(first), Some(second)) = (parse(one), parse(other)) else { return Ok(false) };
        for (snapshot, value) in [(one, &first), (other, &second)].into_iter().cycle().take(REWRITES) {
            let is_set = |path| self.0.contains(&path);
            if fingerprint(&first, 0, &is_set) == fingerprint(&second, 0, &is_set) {
                return Ok(true);
            }
            if let Some(rewritten) = parse(&rewrite(snapshot)?) {
                self.learn(value, &rewritten, 0);
            }
        }
        Ok(false)
    }

    fn learn(&mut self, value: &ValueRef, rewritten: &ValueRef, path: FieldPath) {
        let [mut before, mut after] = [value, rewritten].map(|value| {
            let parts = parts(value, path).into_iter();
            Vec::from_iter(parts.map(|part| (hash((part.key.map(blind), blind(part.value))), part)))
        });
        if !before.iter().map(|(print, _)| print).eq(after.iter().map(|(print, _)| print)) {
            self.0.insert(path);
        }
        before.sort_by_key(|(print, _)| *print);
        after.sort_by_key(|(print, _)| *print);
        for ((_, before), (_, after)) in before.iter().zip(&after) {
            self.learn(before.value, after.value, before.path);
        }
    }
}

fn parse(snapshot: &Snapshot) -> Option<ValueRef<'_>> {
    rmpv::decode::read_value_ref(&mut snapshot.bytes.as_slice()).ok()
}

/// An item of a list, or an entry of a map.
struct Member<'a> {
    key: Option<&'a ValueRef<'a>>,
    value: &'a ValueRef<'a>,
    path: FieldPath,
}

fn parts<'a>(value: &'a ValueRef, path: FieldPath) -> Vec<Member<'a>> {
    let part = |key: Option<&'a ValueRef>, value| {
        let name = if let Some(ValueRef::String(name)) = key { name.as_bytes() } else { &[] };
        Member { key, value, path: hash((path, name)) }
    };
    match value {
        ValueRef::Array(items) => items.iter().map(|item| part(None, item)).collect(),
        ValueRef::Map(entries) => entries.iter().map(|(key, value)| part(Some(key), value)).collect(),
        _ => Vec::new(),
    }
}

/// A hash that goes by order only where the path is not that of a set.
fn fingerprint(value: &ValueRef, path: FieldPath, is_set: &dyn Fn(FieldPath) -> bool) -> u64 {
    if !matches!(value, ValueRef::Array(_) | ValueRef::Map(_)) {
        let mut bytes = Vec::new();
        return hash((rmpv::encode::write_value_ref(&mut bytes, value).is_ok(), bytes));
    }
    let of = |value, path| fingerprint(value, path, is_set);
    let parts = parts(value, path).into_iter();
    let mut prints: Vec<_> =
        parts.map(|part| (part.key.map(|key| of(key, part.path)), of(part.value, part.path))).collect();
    if is_set(path) {
        prints.sort_unstable();
    }
    hash(prints)
}

/// A hash that goes by no order.
fn blind(value: &ValueRef) -> u64 {
    fingerprint(value, 0, &|_| true)
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
