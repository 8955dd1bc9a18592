//! Reads a call's arguments where they lie on Lua's stack, for a function that a game calls thousands of times a frame.

use std::ffi::c_int;

use mlua::{FromLuaMulti, Lua, MultiValue, Result, state::RawLua};

use super::{inside::mc_topmost, live::Value};

/// The usual form of a call.
pub trait Plain: Sized {
    /// Gives nothing for a call with anything unusual in it.
    fn read(arguments: &[Value<'_>]) -> Option<Self>;
}

/// A call's arguments. Those that are not plain are left to mlua's conversions, which also word the errors.
pub enum Quick<P, O> {
    Plain(P),
    Other(O),
}

impl<P: Plain, O: FromLuaMulti> FromLuaMulti for Quick<P, O> {
    fn from_lua_multi(values: MultiValue, lua: &Lua) -> Result<Self> {
        O::from_lua_multi(values, lua).map(Self::Other)
    }

    #[inline]
    unsafe fn from_stack_args(count: c_int, first: usize, to: Option<&str>, lua: &RawLua) -> Result<Self> {
        let mut room = [Value::NIL; 8];
        if let Some(arguments) = room.get_mut(..count as usize) {
            // SAFETY: mlua calls this with `count` arguments on top of the stack, which keeps them alive while they are read.
            unsafe { mc_topmost(lua.state(), count, arguments.as_mut_ptr()) };
            if let Some(plain) = P::read(arguments) {
                return Ok(Self::Plain(plain));
            }
        }
        // SAFETY: the stack is as mlua left it.
        unsafe { O::from_stack_args(count, first, to, lua) }.map(Self::Other)
    }
}
