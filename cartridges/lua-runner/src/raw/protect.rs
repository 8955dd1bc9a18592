//! Catching errors.

use std::ffi::c_int;

use mlua::{ffi, lua_State};

/// `protect(handler, body, ...)`: as `xpcall`. It is the only C function that a coroutine can wait inside, so a
/// snapshot need not say how such a call goes on.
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
pub unsafe extern "C-unwind" fn conclude(
    state: *mut lua_State,
    status: c_int,
    _: ffi::lua_KContext,
) -> c_int {
    // SAFETY: room is made for the one value that is pushed.
    unsafe {
        ffi::luaL_checkstack(state, 1, std::ptr::null());
        ffi::lua_pushboolean(state, matches!(status, ffi::LUA_OK | ffi::LUA_YIELD).into());
        ffi::lua_replace(state, 1);
        ffi::lua_gettop(state)
    }
}

/// `replace_error(coroutine, problem)`: changes the error that a coroutine died of, which `coroutine.close` gives.
pub unsafe extern "C-unwind" fn replace_error(state: *mut lua_State) -> c_int {
    // SAFETY: the argument is checked to be a thread, and one that died of an error has it on top of its stack.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTHREAD);
        ffi::lua_settop(state, 2);
        let thread = ffi::lua_tothread(state, 1);
        if ffi::lua_status(thread) > ffi::LUA_YIELD && ffi::lua_gettop(thread) > 0 {
            ffi::lua_pop(thread, 1);
            ffi::lua_xmove(state, thread, 1);
        }
    }
    0
}
