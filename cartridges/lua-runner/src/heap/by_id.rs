//! Maps and sets of ids, in which objects that were made together lie together.
//!
//! Snapshots and hashes go through objects mostly in the order in which they were made. With an ordinary hash each
//! look-up lands somewhere else in memory, and a crowd's snapshot spends most of its time waiting for that.

use std::{
    collections::{HashMap, HashSet},
    hash::{BuildHasherDefault, Hasher},
};

use super::{Id, digest::mix};

pub type IdMap<T> = HashMap<Id, T, BuildHasherDefault<IdHasher>>;
pub type IdSet = HashSet<Id, BuildHasherDefault<IdHasher>>;

/// This many ids in a row get places in a row. Longer runs get in each other's way.
const RUN: u64 = 32;

#[derive(Default)]
pub struct IdHasher(u64);

impl Hasher for IdHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("an id is hashed as one number")
    }

    fn write_u64(&mut self, id: u64) {
        // The map takes a place from the low bits, and tells neighbours apart by the top seven.
        const STEP: u64 = 1 | 1 << (usize::BITS - 7);
        self.0 = mix(0, id / RUN).wrapping_add(id % RUN * STEP);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
