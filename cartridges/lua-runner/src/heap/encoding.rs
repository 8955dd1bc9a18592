//! Heaps as bytes.

use std::{cell::RefCell, rc::Rc};

use multicart_sdk::{Error, Result};
use postcard::ser_flavors::Flavor;
use rustc_hash::FxHashMap;
use scoped_tls_hkt::scoped_thread_local;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser::SerializeSeq};
use serde_bytes::{ByteBuf, Bytes};

use super::{Graph, Heap, Id, Item, Object, Table, Text, in_order, table::Patch};

/// More bytes than most objects take. Room that is never written takes no time, but moving to more room does.
const AMPLE: usize = 96;

/// How a game differs from its start. Equal states give equal bytes.
#[derive(Serialize, Deserialize)]
pub struct Changes {
    small: ByteBuf,
    /// Each large table is encoded on its own, and only once for as long as it stays the same.
    large: Vec<(Id, ByteBuf)>,
}

/// It is written from a borrowed object or patch, and read as its own.
#[derive(Serialize, Deserialize)]
enum Change<O = Object, P = Patch<Item>> {
    Whole(O),
    /// Of a table of the start, unless it has lost most of its entries.
    Patch(P),
}

impl Changes {
    pub fn encode(Graph { start, changes }: Graph) -> Result<Self> {
        let (mut small, mut large) = (in_order(changes), Vec::new());
        for (id, object) in small.extract_if(.., |(_, object)| object.table().is_some_and(Table::is_large)) {
            large.extend(encode_large(start, id, object)?.map(|bytes| (id, bytes.clone())));
        }
        Ok(Self { small: encode(&Small(start, &small), (AMPLE * small.len()).min(4 << 20))?, large })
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
        let (mut list, mut patch) = (serializer.serialize_seq(Some(self.1.len()))?, Patch::blank());
        for &(id, object) in self.1 {
            list.serialize_element(&(id, Change::of(self.0, id, object, &mut patch)))?;
        }
        list.end()
    }
}

/// `None` for all but a large table.
fn encode_large<'a>(start: &Heap, id: Id, object: &'a Object) -> Result<Option<&'a ByteBuf>> {
    let Some(derived) = object.table().and_then(|table| table.derived()) else { return Ok(None) };
    if derived.encoded.get().is_none() {
        let _ = derived.encoded.set(encode(&Change::of(start, id, object, &mut Patch::blank()), 0)?);
    }
    Ok(derived.encoded.get())
}

impl<'a, 'p> Change<&'a Object, &'p Patch<&'a Item>> {
    /// If the change is a patch, it is made in `patch`.
    fn of(start: &'a Heap, id: Id, object: &'a Object, patch: &'p mut Patch<&'a Item>) -> Self {
        match (start.get(&id).and_then(|old| old.table()), object) {
            (Some(old), Object::Table(new)) if new.len() >= old.len() / 2 => {
                patch.fill(old, new);
                Self::Patch(patch)
            }
            _ => Self::Whole(object),
        }
    }
}

impl Change {
    fn applied(self, start: &Heap, id: Id) -> Result<Rc<Object>> {
        Ok(Rc::new(match self {
            Self::Whole(object) => object,
            Self::Patch(patch) => {
                let old =
                    start.get(&id).and_then(|old| old.table()).ok_or("the snapshot is of another game")?;
                Object::Table(old.patched(patch))
            }
        }))
    }
}

pub fn encode_whole(heap: &Heap) -> Result<ByteBuf> {
    encode(&in_order(heap), 0)
}

pub fn decode_whole(bytes: &[u8]) -> Result<Heap> {
    Ok(decode::<Vec<(Id, Object)>>(bytes)?.into_iter().map(|(id, object)| (id, Rc::new(object))).collect())
}

scoped_thread_local!(static WRITTEN: RefCell<FxHashMap<Text, u32>>);
scoped_thread_local!(static READ: RefCell<Vec<Text>>);

fn encode(value: &impl Serialize, room: usize) -> Result<ByteBuf> {
    WRITTEN
        .set(&RefCell::default(), || postcard::serialize_with_flavor(value, Output(Vec::with_capacity(room))))
        .map_err(Error::new)
}

/// As postcard's own vector, which calls `memcpy` for each tag, length and id, although most are one or two bytes long.
struct Output(Vec<u8>);

impl Flavor for Output {
    type Output = ByteBuf;

    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        match bytes {
            [byte] => self.0.push(*byte),
            [low, high] => self.0.extend_from_slice(&[*low, *high]),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(())
    }

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn finalize(self) -> postcard::Result<ByteBuf> {
        Ok(self.0.into())
    }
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
    #[inline(always)]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match WRITTEN.with(|written| written.borrow().get(self).copied()) {
            Some(place) => Mention::Again(place).serialize(serializer),
            None => spell_out(self, serializer),
        }
    }
}

#[cold]
fn spell_out<S: Serializer>(text: &Text, serializer: S) -> Result<S::Ok, S::Error> {
    WRITTEN.with(|written| {
        let place = written.borrow().len() as u32;
        written.borrow_mut().insert(text.clone(), place);
    });
    Mention::First(Bytes::new(text)).serialize(serializer)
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
