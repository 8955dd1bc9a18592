//! Reading the objects of a Lua state where they lie.
//!
//! Each handle here stands for an object that is not collected during `'a`. That, and the type that [`Value::live`]
//! has checked, is all that the `unsafe` blocks rely on.

use std::{
    cell::{Cell, RefCell},
    ffi::c_int,
    iter,
    marker::PhantomData,
    ptr,
    rc::Rc,
};

use mlua::{ffi, lua_State};
use rustc_hash::FxHashMap;

use super::{
    inside::*,
    interpreter::{FIRST_SPARE_ID, Note, Shared},
    order::Order,
};
use crate::heap::{self, Call, Id, Object, Text};

/// Lua's type of an upvalue.
pub const CELL: c_int = 9;

/// The tags of `lobject.h`: a type, its variant in the next two bits, and a bit for what is collected.
const fn tag(kind: c_int, variant: u8, collected: bool) -> u8 {
    kind as u8 | variant << 4 | (collected as u8) << 6
}
const NIL: u8 = tag(ffi::LUA_TNIL, 0, false);
const FALSE: u8 = tag(ffi::LUA_TBOOLEAN, 0, false);
const TRUE: u8 = tag(ffi::LUA_TBOOLEAN, 1, false);
const WHOLE: u8 = tag(ffi::LUA_TNUMBER, 0, false);
const FRACTION: u8 = tag(ffi::LUA_TNUMBER, 1, false);
const SHORT_STRING: u8 = tag(ffi::LUA_TSTRING, 0, true);
const LONG_STRING: u8 = tag(ffi::LUA_TSTRING, 1, true);
const TABLE: u8 = tag(ffi::LUA_TTABLE, 0, true);
const LUA_CLOSURE: u8 = tag(ffi::LUA_TFUNCTION, 0, true);
const C_FUNCTION: u8 = tag(ffi::LUA_TFUNCTION, 1, false);
const C_CLOSURE: u8 = tag(ffi::LUA_TFUNCTION, 2, true);
const THREAD: u8 = tag(ffi::LUA_TTHREAD, 0, true);
const UPVALUE: u8 = tag(CELL, 0, true);

/// Lua's `TValue`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Value<'a> {
    payload: Payload,
    tag: u8,
    alive: PhantomData<&'a ()>,
}

#[repr(C)]
#[derive(Clone, Copy)]
union Payload {
    whole: i64,
    fraction: f64,
    address: Address,
}

/// A value, by its type.
pub enum Live<'a> {
    Nil,
    Truth(bool),
    Whole(i64),
    Fraction(f64),
    Text(Str<'a>),
    Table(Table<'a>),
    Function(Function<'a>),
    Cell(Upvalue<'a>),
    Coroutine(Thread<'a>),
    Matcher(Matcher<'a>),
    /// Any other C function, or a userdata.
    Opaque,
}

macro_rules! handles {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy)]
        pub struct $name<'a>(Value<'a>);

        impl<'a> From<$name<'a>> for Value<'a> {
            fn from(handle: $name<'a>) -> Self {
                handle.0
            }
        }
    )*};
}
handles!(Str, Table, Function, Upvalue, Thread, Matcher);

/// How a snapshot names a value that has an address.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    Builtin(u32),
    Object(Id),
    /// One of mlua's own, which a snapshot cannot hold.
    Foreign,
}

/// The functions that exist before any script, and the main thread. The state keeps them alive.
pub struct Builtins {
    pub values: Vec<Value<'static>>,
    pub numbers: FxHashMap<Address, u32>,
    /// The spare ids before this one were taken while the runner set itself up.
    pub installed: u64,
}

/// What the runner remembers of a table.
#[derive(Default)]
pub struct Memo {
    read: RefCell<Option<Read>>,
    pub order: RefCell<Order>,
    walked: Cell<bool>,
}

/// A table's contents and the young objects in them, when it was last read. They hold while it is unwritten.
type Read = (Rc<Object>, Box<[Value<'static>]>);

impl<'a> Value<'a> {
    pub const NIL: Self = Self::whole(0).tagged(NIL);

    pub const fn whole(whole: i64) -> Self {
        Self { payload: Payload { whole }, tag: WHOLE, alive: PhantomData }
    }

    pub const fn fraction(fraction: f64) -> Self {
        Self { payload: Payload { fraction }, tag: FRACTION, alive: PhantomData }
    }

    pub const fn truth(truth: bool) -> Self {
        Self::NIL.tagged(if truth { TRUE } else { FALSE })
    }

    const fn tagged(self, tag: u8) -> Self {
        Self { tag, ..self }
    }

    /// # Safety
    /// Something keeps the object alive for `'b`, or for as long as the result is used.
    pub unsafe fn kept_alive<'b>(self) -> Value<'b> {
        Value { payload: self.payload, tag: self.tag, alive: PhantomData }
    }

    #[inline(always)]
    pub fn live(self) -> Live<'a> {
        // SAFETY: the tag says which part of the payload is set, and what is at its address.
        unsafe {
            match self.tag {
                NIL => Live::Nil,
                FALSE | TRUE => Live::Truth(self.tag == TRUE),
                WHOLE => Live::Whole(self.payload.whole),
                FRACTION => Live::Fraction(self.payload.fraction),
                SHORT_STRING | LONG_STRING => Live::Text(Str(self)),
                TABLE => Live::Table(Table(self)),
                LUA_CLOSURE => Live::Function(Function(self)),
                UPVALUE => Live::Cell(Upvalue(self)),
                THREAD => Live::Coroutine(Thread(self)),
                C_CLOSURE if mc_is_matcher(self.address()) != 0 => Live::Matcher(Matcher(self)),
                _ => Live::Opaque,
            }
        }
    }

    /// It means nothing for nil, a boolean or a number.
    pub fn address(self) -> Address {
        // SAFETY: any bits are a pointer, and the caller decides whether to follow it.
        unsafe { self.payload.address }
    }

    /// Whether both are nil, or both are one string or object.
    pub fn is_same_object(self, other: Self) -> bool {
        let has_address = !matches!(self.tag, NIL | FALSE | TRUE | WHOLE | FRACTION);
        self.tag == other.tag && (self.tag == NIL || (has_address && self.address() == other.address()))
    }

    /// # Safety
    /// The value is collected, and `T` is what the note of its type keeps.
    unsafe fn note<T>(self) -> &'a Note<T> {
        // A thread's block starts with the extra space that Lua puts before it.
        let extra = if self.tag == THREAD { ffi::LUA_EXTRASPACE } else { 0 };
        // SAFETY: as the caller promises. The allocator has put the note just before the block.
        unsafe { &*self.address().byte_sub(extra).cast::<Note<T>>().sub(1) }
    }

    /// That of a table, a closure, a coroutine or a cell.
    pub fn id(self) -> Option<&'a Cell<u64>> {
        let has_id = matches!(self.tag, TABLE | LUA_CLOSURE | C_CLOSURE | THREAD | UPVALUE);
        // SAFETY: these are the types whose notes have an id and a memo.
        has_id.then(|| unsafe { &self.note::<Box<Memo>>().id })
    }

    pub fn name(self, shared: &Shared) -> Name {
        let Some(builtins) = shared.builtins.get() else { return Name::Foreign };
        match self.id().map(Cell::get) {
            Some(id) if !(FIRST_SPARE_ID..builtins.installed).contains(&id) || self.tag == UPVALUE => {
                Name::Object(Id(id))
            }
            None if self.tag != C_FUNCTION => Name::Foreign,
            _ => builtins.numbers.get(&self.address()).map_or(Name::Foreign, |number| Name::Builtin(*number)),
        }
    }

    /// The text of a string, and else an empty one.
    fn text(self) -> Text {
        if let Live::Text(text) = self.live() { text.text() } else { Text::new(b"") }
    }
}

impl<'a> Str<'a> {
    pub fn bytes(self) -> &'a [u8] {
        let mut length = 0;
        // SAFETY: Lua's strings never move or change.
        unsafe {
            let start = mc_bytes(self.0.address(), &mut length);
            std::slice::from_raw_parts(start, length)
        }
    }

    /// A string is copied once in its life.
    pub fn text(self) -> Text {
        self.text_or(|| Text::new(self.bytes())).clone()
    }

    /// `copy` must give the same bytes.
    pub fn text_or(self, copy: impl FnOnce() -> Text) -> &'a Text {
        // SAFETY: a string's note keeps a text.
        unsafe { self.0.note::<Text>() }.kept.get_or_init(copy)
    }
}

impl<'a> Table<'a> {
    pub fn slots(self) -> u32 {
        // SAFETY: it is a live table.
        unsafe { mc_slots(self.0.address()) }
    }

    /// The key in a slot, and its value unless the slot is empty. An empty slot has the key that it last had, or else
    /// one that is nil or opaque.
    #[inline]
    pub fn slot(self, slot: u32) -> (Value<'a>, Option<Value<'a>>) {
        let (mut key, mut value) = (Value::NIL, Value::NIL);
        // SAFETY: it is a live table. A slot past its end reads as empty, and the collector makes an empty slot's key
        // opaque before it frees it.
        let full = unsafe { mc_entry(self.0.address(), slot, &mut key, &mut value) } != 0;
        (key, full.then_some(value))
    }

    /// Each entry's slot, key and value, from a slot on.
    pub fn entries(self, from: u32) -> impl Iterator<Item = (u32, Value<'a>, Value<'a>)> {
        (from..self.slots()).filter_map(move |slot| {
            let (key, value) = self.slot(slot);
            Some((slot, key, value?))
        })
    }

    /// The values of the keys from 1 on, as far as they fill its first slots. The list may go on among the others.
    pub fn list(self) -> impl ExactSizeIterator<Item = Value<'a>> {
        let table = self.0.address();
        // SAFETY: it is a live table, and a slot that has gone since reads as nil.
        unsafe { (0..mc_listed(table)).map(move |slot| mc_in_list(table, slot)) }
    }

    /// Its values, if it is a list of just so many that lie as a constructor leaves them.
    pub fn exactly<const N: usize>(self) -> Option<[Value<'a>; N]> {
        let mut values = [Value::NIL; N];
        // SAFETY: it is a live table, and there is room for `N` values.
        (unsafe { mc_whole_list(self.0.address(), N as u32, values.as_mut_ptr()) } != 0).then_some(values)
    }

    /// Fills `entries` with each key and its value, from a slot on. It is much quicker than [`entries`](Self::entries).
    pub fn copy_entries(self, from: u32, entries: &mut Vec<[Value<'a>; 2]>) {
        entries.clear();
        entries.reserve(self.slots().saturating_sub(from) as usize);
        // SAFETY: it is a live table, there is room for each of those slots, and `count` entries have been written.
        unsafe {
            let count = mc_entries(self.0.address(), from, entries.as_mut_ptr());
            entries.set_len(count as usize);
        }
    }

    pub fn meta(self) -> Value<'a> {
        // SAFETY: it is a live table.
        unsafe { mc_metatable(self.0.address()) }
    }

    /// Says whether it has gained a key since this was last asked.
    pub fn take_grown(self) -> bool {
        // SAFETY: it is a live table.
        unsafe { mc_take_grown(self.0.address()) != 0 }
    }

    /// Whether nothing has been stored in it since [`set_unwritten`](Self::set_unwritten).
    pub fn is_unwritten(self) -> bool {
        // SAFETY: it is a live table.
        unsafe { mc_is_unwritten(self.0.address()) != 0 }
    }

    /// Marks it, and notes or forgets its contents and some of the objects that it holds.
    pub fn set_unwritten(self, read: Option<(Rc<Object>, &[Value<'a>])>) {
        if read.is_some() || self.memo_if_any().is_some() {
            // SAFETY: the table keeps them alive until it is written, and `recall` then no longer gives them.
            let kept = |held: &[Value]| held.iter().map(|value| unsafe { value.kept_alive() }).collect();
            self.memo().read.replace(read.map(|(object, held)| (object, kept(held))));
        }
        // SAFETY: it is a live table.
        unsafe { mc_set_unwritten(self.0.address()) }
    }

    /// Gives the contents that were noted, if they still hold, and adds the objects to `held`.
    pub fn recall(self, held: &mut Vec<Value<'a>>) -> Option<Rc<Object>> {
        let read = self.memo_if_any().filter(|_| self.is_unwritten())?.read.borrow();
        let (object, objects) = read.as_ref()?;
        held.extend(objects);
        Some(object.clone())
    }

    /// See [`heap::Table::walked`].
    pub fn walked(self) -> bool {
        self.memo_if_any().is_some_and(|memo| memo.walked.get())
    }

    /// # Safety
    /// `state` is a thread of the table's interpreter.
    pub unsafe fn set_walked(self, state: *mut lua_State, walked: bool) {
        if walked != self.walked() {
            self.memo().walked.set(walked);
            // SAFETY: it is a live table, and as the caller promises.
            unsafe { mc_set_written(state, self.0.address()) }
        }
    }

    pub fn memo(self) -> &'a Memo {
        self.note().kept.get_or_init(Box::default)
    }

    pub fn memo_if_any(self) -> Option<&'a Memo> {
        self.note().kept.get().map(Box::as_ref)
    }

    fn note(self) -> &'a Note<Box<Memo>> {
        // SAFETY: a table's note keeps a memo.
        unsafe { self.0.note() }
    }
}

impl<'a> Function<'a> {
    /// Its bytecode, which `dump` makes once for all the closures of one prototype.
    pub fn code(self, dump: impl FnOnce() -> Text) -> Text {
        // SAFETY: it is a live Lua closure, and a prototype's note keeps a text.
        unsafe { mc_code(self.0.address()).note::<Text>() }.kept.get_or_init(dump).clone()
    }

    /// The name of its chunk.
    pub fn source(self) -> Text {
        // SAFETY: it is a live Lua closure.
        unsafe { mc_source(self.0.address()) }.text()
    }

    pub fn cells(self) -> impl ExactSizeIterator<Item = Upvalue<'a>> {
        let function = self.0.address();
        // SAFETY: it is a live Lua closure, with this many upvalues.
        unsafe { (0..mc_cells(function)).map(move |place| Upvalue(mc_cell(function, place))) }
    }

    pub fn cell_name(self, place: usize) -> Text {
        assert!(place < self.cells().len());
        // SAFETY: it is a live Lua closure, with an upvalue at this place.
        unsafe { mc_cell_name(self.0.address(), place as u32) }.text()
    }
}

impl<'a> Upvalue<'a> {
    pub fn id(self) -> Id {
        Id(self.0.id().map_or(0, Cell::get))
    }

    pub fn value(self) -> Value<'a> {
        // SAFETY: it is a live upvalue.
        unsafe { mc_cell_value(self.0.address()) }
    }
}

impl Matcher<'_> {
    pub fn read(self) -> heap::Matcher {
        let (mut text, mut pattern, mut matched) = (Value::NIL, Value::NIL, 0);
        // SAFETY: it is a live iterator of `gmatch`.
        let place = unsafe { mc_matcher(self.0.address(), &mut text, &mut pattern, &mut matched) };
        heap::Matcher { text: text.text(), pattern: pattern.text(), place, matched: matched != 0 }
    }
}

impl<'a> Thread<'a> {
    pub fn state(self) -> *mut lua_State {
        self.0.address().cast()
    }

    pub fn read(self, item: impl FnMut(Value<'a>) -> heap::Item) -> heap::Coroutine {
        let thread = self.state();
        let (mut call_info, mut cell) = (ptr::null_mut(), ptr::null_mut());
        // SAFETY: it is a live thread, whose slots under its height the collector keeps valid. Each of the three lists
        // is followed from the entry that the last step gave, and no further than its end.
        unsafe {
            let calls = iter::from_fn(|| {
                let mut call = Call::default();
                call_info = mc_next_call(thread, call_info, &mut call);
                (!call_info.is_null()).then_some(call)
            });
            let open = iter::from_fn(|| {
                let mut slot = 0;
                let Live::Cell(next) = mc_next_open(thread, cell, &mut slot).live() else { return None };
                cell = next.0.address();
                Some((slot, next.id()))
            });
            let under = |slot: &c_int| Some(mc_next_to_close(thread, *slot)).filter(|slot| *slot > 0);
            let (mut open, mut to_close) =
                (Vec::from_iter(open), Vec::from_iter(iter::successors(under(&0), under)));
            open.reverse();
            to_close.reverse();
            let stack = (0..mc_height(thread)).map(|slot| mc_stacked(thread, slot)).map(item).collect();
            let (status, handler) = (ffi::lua_status(thread), mc_handler(thread));
            heap::Coroutine { status, stack, calls: calls.collect(), handler, open, to_close }
        }
    }
}
