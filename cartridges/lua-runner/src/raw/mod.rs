//! All that needs Lua's C interface or its insides, behind safe functions.
//!
//! `interpreter` owns a Lua state, `live` and `paused` are a safe view of the objects in it, and `capture` and
//! `rebuild` use that view to copy them to and from a heap.
//!
//! A Lua error is a `longjmp`, or in WebAssembly an exception of the host. Neither runs a destructor, so no function
//! here raises one while it owns anything that must be dropped.
#![allow(unsafe_code)]

#[forbid(unsafe_code)]
mod capture;
mod debug;
mod inside;
mod interpreter;
mod length;
mod limits;
mod live;
mod numbers;
mod order;
mod paused;
mod protect;
mod quick;
#[forbid(unsafe_code)]
mod rebuild;

pub use debug::frames_of;
pub use interpreter::Interpreter;
pub use live::{Live, Value};
use mlua::{Lua, Table, lua_CFunction};
pub use quick::{Plain, Quick};

/// The C functions that the runner's own Lua builds on.
pub fn primitives(lua: &Lua) -> mlua::Result<Table> {
    let functions: [(&str, lua_CFunction); 10] = [
        ("length", length::length),
        ("length_operator", length::length_operator),
        ("rawlen", length::rawlen),
        ("next", order::next),
        ("sorted_keys", order::sorted_keys),
        ("protect", protect::protect),
        ("replace_error", protect::replace_error),
        ("watch", limits::watch),
        ("getinfo", debug::getinfo),
        ("upvalue", debug::upvalue),
    ];
    let table = lua.create_table()?;
    for (name, function) in functions {
        // SAFETY: each checks its arguments and keeps to the stack discipline of a C function.
        table.raw_set(name, unsafe { lua.create_c_function(function) }?)?;
    }
    Ok(table)
}
