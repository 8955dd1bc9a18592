//! All that needs Lua's C interface, behind safe functions.
//!
//! A Lua error is a `longjmp`, so no function here raises one while it owns anything that must be dropped.
#![allow(unsafe_code)]

mod capture;
mod limits;
mod order;
mod power;
mod protect;
mod rebuild;

use std::ffi::{CStr, c_char, c_int};

pub use capture::capture;
pub use limits::within_limits;
use mlua::{Lua, Table, ffi, lua_CFunction, lua_State};
pub use rebuild::rebuild;

use crate::report::{Frame, LIBRARY};

/// How far down the stack a traceback looks. Lua finds each level by counting from the top.
const MOST_LEVELS: c_int = 24;

/// The C functions that the runner's own Lua builds on.
pub fn primitives(lua: &Lua) -> mlua::Result<Table> {
    let functions: [(&str, lua_CFunction); 7] = [
        ("length", order::length),
        ("length_operator", order::length_operator),
        ("rawlen", order::rawlen),
        ("next", order::next),
        ("sorted_keys", order::sorted_keys),
        ("protect", protect::protect),
        ("watch", limits::watch),
    ];
    let table = lua.create_table()?;
    for (name, function) in functions {
        // SAFETY: each checks its arguments and keeps to the stack discipline of a C function.
        table.raw_set(name, unsafe { lua.create_c_function(function) }?)?;
    }
    Ok(table)
}

/// The script's functions that are running now, innermost first.
pub fn frames_of(lua: &Lua) -> Vec<Frame> {
    // SAFETY: the state is alive while `lua` is borrowed.
    unsafe { frames(lua.state()) }
}

/// # Safety
/// `state` is a live thread.
unsafe fn frames(state: *mut lua_State) -> Vec<Frame> {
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

/// # Safety
/// A string is at `index`, and something keeps it alive for `'a`.
unsafe fn bytes_at<'a>(state: *mut lua_State, index: c_int) -> &'a [u8] {
    let mut length = 0;
    // SAFETY: Lua's strings never move or change.
    unsafe {
        let start = ffi::lua_tolstring(state, index, &mut length);
        std::slice::from_raw_parts(start.cast(), length)
    }
}
