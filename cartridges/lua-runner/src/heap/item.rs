//! The values that objects hold.

use std::{
    cmp::Ordering,
    hash::{Hash, Hasher},
    ops::Deref,
    rc::Rc,
};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::digest::mix;

/// Names an object for as long as it lives. Ids count up as objects are made, alike in every process.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id(pub u64);

/// A Lua value. Keys are visited in this order.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
// Two whole words. With a tag of one byte, an item is written in pieces, and the processor stalls on each copy of it.
#[repr(u64)]
pub enum Item {
    #[default]
    Nil,
    Whole(i64),
    Fraction(Float),
    Text(Text),
    Truth(bool),
    /// One of the runner's own functions, by its place in their list.
    Builtin(u32),
    Object(Id),
}

impl Item {
    pub fn id(&self) -> Option<Id> {
        if let Self::Object(id) = self { Some(*id) } else { None }
    }

    /// Whether it is a number, a string, a boolean or nil.
    pub(super) fn is_plain(&self) -> bool {
        !matches!(self, Self::Builtin(_) | Self::Object(_))
    }
}

/// A float that equals only one with the same bits.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Float(pub f64);

impl PartialEq for Float {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

impl Eq for Float {}

impl PartialOrd for Float {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Float {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl Hash for Float {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.to_bits());
    }
}

/// Shared bytes, which are hashed once.
#[derive(Debug, Clone)]
pub struct Text(Rc<(u64, SmallVec<[u8; 16]>)>);

impl Text {
    pub fn new(bytes: &[u8]) -> Self {
        let digest = bytes.iter().fold(0, |hash, byte| mix(hash, (*byte).into()));
        Self(Rc::new((digest, SmallVec::from_slice(bytes))))
    }

    pub fn digest(&self) -> u64 {
        self.0.0
    }
}

impl Deref for Text {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0.1
    }
}

impl PartialEq for Text {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl Eq for Text {}

impl PartialOrd for Text {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Text {
    fn cmp(&self, other: &Self) -> Ordering {
        if Rc::ptr_eq(&self.0, &other.0) { Ordering::Equal } else { self[..].cmp(other) }
    }
}

impl Hash for Text {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.digest());
    }
}
