//! A table's length, made to depend on its contents alone.

use std::ffi::c_int;

use mlua::{ffi, lua_State};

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
