//! A protected call that a coroutine can yield across, which those that mlua puts in Lua's place cannot.

use std::ffi::c_int;

use mlua::{ffi, lua_State};

/// `protect(handler, body, ...)`: as `xpcall`.
pub unsafe extern "C-unwind" fn protect(state: *mut lua_State) -> c_int {
    // SAFETY: the handler and the body are checked to be there, and nothing is owned across the call.
    unsafe {
        ffi::luaL_checkany(state, 2);
        let status =
            ffi::lua_pcallk(state, ffi::lua_gettop(state) - 2, ffi::LUA_MULTRET, 1, 0, Some(conclude));
        conclude(state, status, 0)
    }
}

/// Puts whether the call succeeded in the handler's place, before the results or the error.
unsafe extern "C-unwind" fn conclude(state: *mut lua_State, status: c_int, _: ffi::lua_KContext) -> c_int {
    // SAFETY: room is made for the one value that is pushed.
    unsafe {
        ffi::luaL_checkstack(state, 1, std::ptr::null());
        ffi::lua_pushboolean(state, matches!(status, ffi::LUA_OK | ffi::LUA_YIELD).into());
        ffi::lua_replace(state, 1);
        ffi::lua_gettop(state)
    }
}
