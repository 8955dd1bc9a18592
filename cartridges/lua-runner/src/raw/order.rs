//! A table's length and the order of its keys, made to depend on its contents alone.

use std::{cmp::Ordering, ffi::c_int};

use mlua::{ffi, lua_State};

use super::bytes_at;

/// A key that has a place in the order: whole numbers, other numbers, strings, `false`, `true`.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Key<'a> {
    Whole(i64),
    Fraction(f64),
    Text(&'a [u8]),
    Truth(bool),
}

impl Key<'_> {
    /// # Safety
    /// `index` is valid, and a string there outlives the key.
    pub unsafe fn at(state: *mut lua_State, index: c_int) -> Option<Self> {
        // SAFETY: each value is read as the type that it has.
        unsafe {
            match ffi::lua_type(state, index) {
                ffi::LUA_TNUMBER if ffi::lua_isinteger(state, index) != 0 => {
                    Some(Self::Whole(ffi::lua_tointeger(state, index)))
                }
                ffi::LUA_TNUMBER => Some(Self::Fraction(ffi::lua_tonumber(state, index))),
                ffi::LUA_TSTRING => Some(Self::Text(bytes_at(state, index))),
                ffi::LUA_TBOOLEAN => Some(Self::Truth(ffi::lua_toboolean(state, index) != 0)),
                _ => None,
            }
        }
    }

    /// NaN is never a key, so this order is total.
    pub fn order(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

/// # Safety
/// The caller is a C function that owns nothing to drop, with the key at -2.
unsafe fn refuse_key(state: *mut lua_State) -> c_int {
    let message =
        c"pairs and next cannot visit a table that has a %s as a key, since the order would differ in a \
        replay: keep such objects in a list, or key them by a number or a name";
    // SAFETY: the format takes one C string.
    unsafe { ffi::luaL_error(state, message.as_ptr(), ffi::luaL_typename(state, -2)) }
}

/// `sorted_keys(t)`: a list of the keys in order.
pub unsafe extern "C-unwind" fn sorted_keys(state: *mut lua_State) -> c_int {
    // SAFETY: the table keeps its strings alive. The keys are sorted in a userdata, which Lua aligns for any
    // number and frees itself; it has room for as many as were counted, and only those written are read.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        ffi::lua_settop(state, 1);
        let mut count = 0;
        ffi::lua_pushnil(state);
        while ffi::lua_next(state, 1) != 0 {
            count += 1;
            ffi::lua_pop(state, 1);
        }
        let room = ffi::lua_newuserdatauv(state, count * size_of::<(Key, i64)>(), 0).cast::<(Key, i64)>();
        ffi::lua_createtable(state, count as c_int, 0);
        let mut found = 0;
        ffi::lua_pushnil(state);
        while found < count && ffi::lua_next(state, 1) != 0 {
            let Some(key) = Key::at(state, -2) else { return refuse_key(state) };
            room.add(found).write((key, found as i64 + 1));
            found += 1;
            ffi::lua_copy(state, -2, -1);
            ffi::lua_rawseti(state, 3, found as i64);
        }
        ffi::lua_settop(state, 3);
        let keys = std::slice::from_raw_parts_mut(room, found);
        if !keys.is_sorted_by(|one, other| one.0 < other.0) {
            keys.sort_unstable_by(|one, other| one.0.order(&other.0));
            ffi::lua_createtable(state, found as c_int, 0);
            for (place, (_, was)) in (1..).zip(keys) {
                ffi::lua_rawgeti(state, 3, *was);
                ffi::lua_rawseti(state, 4, place);
            }
        }
        1
    }
}

/// `next(t, key)`: the least key after `key`, and its value.
pub unsafe extern "C-unwind" fn next(state: *mut lua_State) -> c_int {
    // SAFETY: the table and the arguments keep every string alive, and slot 3 holds the best key so far.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        ffi::lua_settop(state, 2);
        let after = Key::at(state, 2);
        if let Some(Key::Whole(whole)) = after
            && let Some(following) = whole.checked_add(1)
        {
            ffi::lua_pushinteger(state, following);
            if ffi::lua_rawgeti(state, 1, following) != ffi::LUA_TNIL {
                return 2;
            }
            ffi::lua_pop(state, 2);
        }
        let mut best = None;
        ffi::lua_settop(state, 4);
        while ffi::lua_next(state, 1) != 0 {
            let Some(key) = Key::at(state, -2) else { return refuse_key(state) };
            if after.is_none_or(|after| key > after) && best.is_none_or(|best| key < best) {
                best = Some(key);
                ffi::lua_copy(state, -2, 3);
            }
            ffi::lua_pop(state, 1);
        }
        if best.is_none() {
            return 1;
        }
        ffi::lua_pushvalue(state, 3);
        ffi::lua_rawget(state, 1);
        2
    }
}

/// `rawlen(value)`. Of a table's borders it gives the one that doubling and then halving comes to.
pub unsafe extern "C-unwind" fn rawlen(state: *mut lua_State) -> c_int {
    // SAFETY: the value is indexed only once it is known to be a table.
    unsafe {
        if ffi::lua_type(state, 1) == ffi::LUA_TSTRING {
            ffi::lua_len(state, 1);
            return 1;
        }
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        let has = |index| {
            let kind = ffi::lua_rawgeti(state, 1, index);
            ffi::lua_pop(state, 1);
            kind != ffi::LUA_TNIL
        };
        let (mut present, mut absent) = (0, 1);
        while absent < 1 << 62 && has(absent) {
            (present, absent) = (absent, absent * 2);
        }
        while absent - present > 1 {
            let middle = present + (absent - present) / 2;
            *(if has(middle) { &mut present } else { &mut absent }) = middle;
        }
        ffi::lua_pushinteger(state, present);
        1
    }
}

/// `length(value)`: what `#value` means.
pub unsafe extern "C-unwind" fn length(state: *mut lua_State) -> c_int {
    // SAFETY: slot 1 is made to exist before it is read.
    unsafe {
        ffi::lua_settop(state, 1);
        if ffi::lua_istable(state, 1) != 0
            && ffi::luaL_getmetafield(state, 1, c"__len".as_ptr()) == ffi::LUA_TNIL
        {
            return rawlen(state);
        }
        ffi::lua_len(state, 1);
        1
    }
}

/// The `^` of booleans, which is what [`source`](crate::source) turns `#` into.
pub unsafe extern "C-unwind" fn length_operator(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls a binary metamethod with two arguments.
    unsafe {
        if ffi::lua_isboolean(state, 1) == 0 || ffi::lua_toboolean(state, 1) == 0 {
            return ffi::luaL_error(state, c"attempt to perform arithmetic on a boolean value".as_ptr());
        }
        ffi::lua_remove(state, 1);
        length(state)
    }
}
