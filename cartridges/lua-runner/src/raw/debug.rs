//! Looking at the stack. The runner's own Lua is left out of it, or shown as the C function that it stands for.

use std::ffi::{CStr, c_char, c_int};

use mlua::{Lua, ffi, lua_State};

use super::inside::mc_getinfo;
use crate::report::{Frame, LIBRARY};

/// How far down the stack a traceback looks. Lua finds each level by counting from the top.
const MOST_LEVELS: c_int = 24;

/// The script's functions that are running now, innermost first.
pub fn frames_of(lua: &Lua) -> Vec<Frame> {
    // SAFETY: the state is alive while `lua` is borrowed.
    unsafe { frames(lua.state()) }
}

/// # Safety
/// `state` is a live thread.
pub unsafe fn frames(state: *mut lua_State) -> Vec<Frame> {
    let mut frames = Vec::new();
    // SAFETY: a record is read only after `lua_getinfo` has filled it, and these options do not allocate.
    unsafe {
        let text = |text: *const c_char| (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy());
        let mut record: ffi::lua_Debug = std::mem::zeroed();
        let mut level = 0;
        while level < MOST_LEVELS && ffi::lua_getstack(state, level, &mut record) != 0 {
            level += 1;
            ffi::lua_getinfo(state, c"Sln".as_ptr(), &mut record);
            let source = text(record.source).unwrap_or_default();
            if let (Some(file), Ok(line)) = (source.strip_prefix('@'), usize::try_from(record.currentline))
                && file != LIBRARY
            {
                frames.push(Frame { file: file.into(), line, function: text(record.name).map(String::from) });
            }
        }
    }
    frames
}

#[derive(Clone, Copy, PartialEq)]
enum Author {
    Script,
    Library,
    C,
}

/// # Safety
/// `lua_getinfo` has filled the record with the option `S`.
unsafe fn author(record: &ffi::lua_Debug) -> Author {
    // SAFETY: as the caller promises.
    match unsafe { (CStr::from_ptr(record.what).to_bytes(), CStr::from_ptr(record.source).to_bytes()) } {
        (b"C", _) => Author::C,
        (_, [b'@', file @ ..]) if file == LIBRARY.as_bytes() => Author::Library,
        _ => Author::Script,
    }
}

/// The real level of the one that a script asks for, and who wrote its function. What the runner's Lua calls to do
/// its work takes no level, so `pcall` takes one as it does in stock Lua.
///
/// # Safety
/// `thread` is alive.
unsafe fn real_level(thread: *mut lua_State, wanted: i64) -> Option<(c_int, Author)> {
    // SAFETY: the record is filled before it is read.
    let author_at = |level| unsafe {
        let mut record: ffi::lua_Debug = std::mem::zeroed();
        (ffi::lua_getstack(thread, level, &mut record) != 0).then(|| {
            ffi::lua_getinfo(thread, c"S".as_ptr(), &mut record);
            author(&record)
        })
    };
    let levels = (0..).map_while(|level| Some((level, author_at(level)?)));
    let mut shown = levels.filter(|&(level, author)| {
        level == 0 || author == Author::Script || author_at(level + 1) != Some(Author::Library)
    });
    shown.nth(usize::try_from(wanted).ok()?)
}

/// `debug.getinfo(thread?, level or function, what?)`
pub unsafe extern "C-unwind" fn getinfo(state: *mut lua_State) -> c_int {
    // SAFETY: each argument is used as the type that it is found to have, and nothing is owned. Lua's own `getinfo`
    // checks the rest, and leaves a table on top when its level exists.
    unsafe {
        let given = ffi::lua_tothread(state, 1);
        let (thread, subject) = if given.is_null() { (state, 1) } else { (given, 2) };
        let author = if ffi::lua_isfunction(state, subject) != 0 {
            let mut record: ffi::lua_Debug = std::mem::zeroed();
            ffi::lua_pushvalue(state, subject);
            ffi::lua_getinfo(state, c">S".as_ptr(), &mut record);
            author(&record)
        } else if let Some((level, author)) = real_level(thread, ffi::luaL_checkinteger(state, subject)) {
            ffi::lua_pushinteger(state, level.into());
            ffi::lua_replace(state, subject);
            author
        } else {
            ffi::lua_pushnil(state);
            return 1;
        };
        mc_getinfo(state);
        if author == Author::Library {
            let replace = |name: &CStr| {
                let asked_for = ffi::lua_getfield(state, -2, name.as_ptr()) != ffi::LUA_TNIL;
                ffi::lua_pop(state, 1);
                if asked_for { ffi::lua_setfield(state, -2, name.as_ptr()) } else { ffi::lua_pop(state, 1) }
            };
            for (name, text) in [(c"source", c"=[C]"), (c"short_src", c"[C]"), (c"what", c"C")] {
                ffi::lua_pushstring(state, text.as_ptr());
                replace(name);
            }
            for (name, number) in
                [(c"currentline", -1), (c"linedefined", -1), (c"lastlinedefined", -1), (c"nups", 0)]
            {
                ffi::lua_pushinteger(state, number);
                replace(name);
            }
            ffi::lua_pushnil(state);
            replace(c"activelines");
        }
        1
    }
}

/// `upvalue(f, n)`: whether a Lua function has such an upvalue, and its value. Scripts do not get this.
pub unsafe extern "C-unwind" fn upvalue(state: *mut lua_State) -> c_int {
    // SAFETY: `lua_getupvalue` takes any value and place, and pushes only what it finds.
    unsafe {
        let place = ffi::luaL_checkinteger(state, 2) as c_int;
        ffi::lua_pushboolean(state, 1);
        if ffi::lua_iscfunction(state, 1) != 0 || ffi::lua_getupvalue(state, 1, place).is_null() {
            0
        } else {
            2
        }
    }
}
