//! Heaps as bytes.

use std::{borrow::Cow, cell::RefCell, rc::Rc};

use multicart_sdk::{Error, Result};
use rustc_hash::FxHashMap;
use scoped_tls_hkt::scoped_thread_local;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_bytes::{ByteBuf, Bytes};

use super::{Graph, Heap, Id, Object, Text, in_order, table::Patch};

/// How a game differs from its start. Equal states give equal bytes.
#[derive(Serialize, Deserialize)]
pub struct Changes {
    small: ByteBuf,
    /// Each large table is encoded on its own, and only once for as long as it stays the same.
    large: Vec<(Id, ByteBuf)>,
}

#[derive(Serialize, Deserialize)]
enum Change<'a> {
    Whole(Cow<'a, Object>),
    /// Of a table of the start, unless it has lost most of its entries.
    Patch(Patch),
}

impl Changes {
    pub fn encode(Graph { start, changes }: Graph) -> Result<Self> {
        let (mut small, mut large) = (Vec::with_capacity(changes.len()), Vec::new());
        for (id, object) in in_order(changes) {
            match encode_large(start, id, object)? {
                Some(bytes) => large.push((id, bytes.clone())),
                None => small.push((id, object)),
            }
        }
        Ok(Self { small: encode(&Small(start, &small))?, large })
    }

    /// A large table that is just as in `known`, some other changes to the same start, is shared and not decoded.
    pub fn decode(&self, start: &Heap, known: &Heap) -> Result<Heap> {
        let small: Vec<(Id, Change)> = decode(&self.small)?;
        let mut changes = Heap::with_capacity_and_hasher(small.len(), Default::default());
        for (id, change) in small {
            changes.insert(id, change.applied(start, id)?);
        }
        for (id, bytes) in &self.large {
            let object = match known.get(id) {
                Some(known) if encode_large(start, *id, known)? == Some(bytes) => known.clone(),
                _ => decode::<Change>(bytes)?.applied(start, *id)?,
            };
            changes.insert(*id, object);
        }
        Ok(changes)
    }
}

/// Written as a list of ids and changes. Each change is made only as it is written, while its object is in the cache.
struct Small<'a>(&'a Heap, &'a [(Id, &'a Object)]);

impl Serialize for Small<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.iter().map(|&(id, object)| (id, Change::of(self.0, id, object))))
    }
}

/// `None` for all but a large table.
fn encode_large<'a>(start: &Heap, id: Id, object: &'a Object) -> Result<Option<&'a ByteBuf>> {
    let Some(derived) = object.table().and_then(|table| table.derived()) else { return Ok(None) };
    if derived.encoded.get().is_none() {
        let _ = derived.encoded.set(encode(&Change::of(start, id, object))?);
    }
    Ok(derived.encoded.get())
}

impl<'a> Change<'a> {
    fn of(start: &Heap, id: Id, object: &'a Object) -> Self {
        match (start.get(&id).and_then(|old| old.table()), object) {
            (Some(old), Object::Table(new)) if new.len() >= old.len() / 2 => Self::Patch(old.patch_to(new)),
            _ => Self::Whole(Cow::Borrowed(object)),
        }
    }

    fn applied(self, start: &Heap, id: Id) -> Result<Rc<Object>> {
        Ok(Rc::new(match self {
            Self::Whole(object) => object.into_owned(),
            Self::Patch(patch) => {
                let old =
                    start.get(&id).and_then(|old| old.table()).ok_or("the snapshot is of another game")?;
                Object::Table(old.patched(patch))
            }
        }))
    }
}

pub fn encode_whole(heap: &Heap) -> Result<ByteBuf> {
    encode(&in_order(heap))
}

pub fn decode_whole(bytes: &[u8]) -> Result<Heap> {
    Ok(decode::<Vec<(Id, Object)>>(bytes)?.into_iter().map(|(id, object)| (id, Rc::new(object))).collect())
}

scoped_thread_local!(static WRITTEN: RefCell<FxHashMap<Text, u32>>);
scoped_thread_local!(static READ: RefCell<Vec<Text>>);

fn encode(value: &impl Serialize) -> Result<ByteBuf> {
    WRITTEN.set(&RefCell::default(), || postcard::to_stdvec(value)).map(ByteBuf::from).map_err(Error::new)
}

fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    let decoded = READ.set(&RefCell::default(), || postcard::from_bytes(bytes));
    decoded.map_err(|error| format!("the snapshot is damaged: {error}").into())
}

/// Within one encoding a text is spelt out once, and then named by its place among those that were.
#[derive(Serialize, Deserialize)]
enum Mention<'a> {
    First(#[serde(borrow)] &'a Bytes),
    Again(u32),
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mention = WRITTEN.with(|written| {
            let mut written = written.borrow_mut();
            written.get(self).copied().map(Mention::Again).unwrap_or_else(|| {
                let place = written.len() as u32;
                written.insert(self.clone(), place);
                Mention::First(Bytes::new(self))
            })
        });
        mention.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mention = Mention::deserialize(deserializer)?;
        let text = READ.with(|read| match mention {
            Mention::First(bytes) => Some(read.borrow_mut().push_mut(Self::new(bytes)).clone()),
            Mention::Again(place) => read.borrow().get(place as usize).cloned(),
        });
        text.ok_or_else(|| de::Error::custom("a text is named before it is given"))
    }
}
