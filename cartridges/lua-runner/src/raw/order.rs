//! The order in which `pairs` and `next` visit keys, which is the same in every process.

use std::{cell::RefMut, ffi::c_int};

use mlua::{ffi, lua_State};

use super::{
    inside::{mc_at, mc_push},
    interpreter::Shared,
    live::{Live, Name, Table, Value},
};
use crate::heap::Float;

/// After a table has gained a key, `next` searches it this many times before it sorts it. A search is the quicker for
/// a script that only asks whether the table is empty.
const SEARCHES: u8 = 3;
/// A table with no more slots than this is always searched.
const SMALL: u32 = 5;

/// A key, in its order. Objects come last, oldest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key<'a> {
    /// Before all keys.
    Nil,
    Whole(i64),
    Fraction(Float),
    /// The first eight bytes as a number, which settles most comparisons, and all the bytes.
    Text(u64, &'a [u8]),
    Truth(bool),
    Other(Name),
}

impl<'a> Key<'a> {
    #[inline]
    pub fn of(value: Value<'a>, shared: &Shared) -> Self {
        match value.live() {
            Live::Nil => Self::Nil,
            Live::Whole(whole) => Self::Whole(whole),
            Live::Fraction(fraction) => Self::Fraction(Float(fraction)),
            Live::Text(text) => {
                let bytes = text.bytes();
                let places = bytes.iter().zip([56, 48, 40, 32, 24, 16, 8, 0]);
                Self::Text(places.fold(0, |start, (byte, shift)| start | u64::from(*byte) << shift), bytes)
            }
            Live::Truth(truth) => Self::Truth(truth),
            _ => Self::Other(value.name(shared)),
        }
    }
}

/// What is known of a table's order. It holds until the table gains a key, and changes only how long `next` takes.
#[derive(Default)]
pub struct Order {
    /// The slots that were full when they were sorted, by key.
    slots: Option<Vec<u32>>,
    /// Those before this place have been emptied since.
    first: usize,
    /// The place of the key that `next` gave last.
    last: usize,
    searches: u8,
}

impl Order {
    fn of(table: Table<'_>) -> RefMut<'_, Self> {
        let mut order = table.memo().order.borrow_mut();
        if table.take_grown() {
            *order = Self::default();
        }
        order
    }

    fn sorted(&mut self, table: Table, shared: &Shared) -> &[u32] {
        self.slots.get_or_insert_with(|| {
            let mut keys: Vec<_> =
                table.entries(0).map(|(slot, key, _)| (Key::of(key, shared), slot)).collect();
            keys.sort_unstable();
            keys.iter().map(|(_, slot)| *slot).collect()
        })
    }
}

/// The entry with the least key after `after`.
fn entry_after<'a>(table: Table<'a>, after: Key, shared: &Shared) -> Option<(Value<'a>, Value<'a>)> {
    let search = || {
        let entries = table.entries(0).map(|(_, key, value)| (Key::of(key, shared), (key, value)));
        entries.filter(|(key, _)| *key > after).min_by_key(|(key, _)| *key).map(|(_, entry)| entry)
    };
    if table.slots() <= SMALL {
        return search();
    }
    let mut order = Order::of(table);
    if order.slots.is_none() && order.searches < SEARCHES {
        order.searches += 1;
        return search();
    }

    let (first, last) = (order.first, order.last);
    let slots = order.sorted(table, shared);
    let first_full = |places: std::ops::Range<usize>| {
        places
            .map(|place| (place, table.slot(slots[place])))
            .find_map(|(place, (key, value))| Some((place, key, value?)))
    };
    let (mut low, mut high) = (first, slots.len());
    if slots.get(last).is_some_and(|slot| after != Key::Nil && Key::of(table.slot(*slot).0, shared) == after)
    {
        (low, high) = (last + 1, last + 1);
    }
    while after != Key::Nil && low < high {
        let middle = low.midpoint(high);
        match first_full(middle..high) {
            Some((place, key, _)) if Key::of(key, shared) <= after => low = place + 1,
            _ => high = middle,
        }
    }
    let (found, end) = (first_full(low..slots.len()), slots.len());
    if after == Key::Nil {
        order.first = found.map_or(end, |(place, ..)| place);
    }
    let (place, key, value) = found?;
    order.last = place;
    Some((key, value))
}

/// Pushes a key of a table, and notes that the script has been given it.
///
/// # Safety
/// `state` is running, and has room on its stack.
unsafe fn hand_out(state: *mut lua_State, table: Table, key: Value) {
    let is_plain = matches!(key.live(), Live::Whole(_) | Live::Fraction(_) | Live::Text(_) | Live::Truth(_));
    // SAFETY: as the caller promises.
    unsafe {
        if !is_plain && Shared::of(state).ruling.get() {
            table.set_walked(state, true);
        }
        mc_push(state, key);
    }
}

/// # Safety
/// The caller is a C function of an interpreter, which owns nothing to drop and leaves its first argument in place.
unsafe fn table_argument<'a>(state: *mut lua_State) -> (Table<'a>, &'a Shared) {
    // SAFETY: as the caller promises.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        let Live::Table(table) = mc_at(state, 1).live() else { unreachable!("it was checked to be a table") };
        (table, Shared::of(state))
    }
}

/// `sorted_keys(t)`: a list of the keys in order.
pub unsafe extern "C-unwind" fn sorted_keys(state: *mut lua_State) -> c_int {
    // SAFETY: the table keeps its keys alive. The list is made with room for them all before the order is borrowed
    // again, so no error can be raised during the borrow.
    unsafe {
        let (table, shared) = table_argument(state);
        let most = Order::of(table).sorted(table, shared).len();
        ffi::lua_createtable(state, most as c_int, 0);
        let mut order = Order::of(table);
        let entries = order.sorted(table, shared).iter().map(|slot| table.slot(*slot));
        for (place, (key, _)) in (1..).zip(entries.filter(|(_, value)| value.is_some())) {
            hand_out(state, table, key);
            ffi::lua_rawseti(state, -2, place);
        }
        1
    }
}

/// `next(t, key)`: the least key after `key`, and its value.
pub unsafe extern "C-unwind" fn next(state: *mut lua_State) -> c_int {
    // SAFETY: the table and the arguments keep every value alive, and nothing after the check raises an error.
    unsafe {
        let (table, shared) = table_argument(state);
        ffi::lua_settop(state, 2);
        let after = Key::of(mc_at(state, 2), shared);
        if let Key::Whole(whole) = after
            && let Some(following) = whole.checked_add(1)
        {
            ffi::lua_pushinteger(state, following);
            if ffi::lua_rawgeti(state, 1, following) != ffi::LUA_TNIL {
                return 2;
            }
        }
        let Some((key, value)) = entry_after(table, after, shared) else {
            ffi::lua_pushnil(state);
            return 1;
        };
        hand_out(state, table, key);
        mc_push(state, value);
        2
    }
}
