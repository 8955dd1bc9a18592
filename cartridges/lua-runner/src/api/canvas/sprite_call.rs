//! Reads the arguments of `canvas.sprite` where they lie on Lua's stack, since a busy game calls it thousands of times
//! a frame. A call with anything unusual in it is left to mlua's conversions, which also word the errors.
#![allow(unsafe_code)]

use std::ffi::c_int;

use mlua::{FromLuaMulti, Lua, MultiValue, Result, ffi, lua_State, state::RawLua};
use multicart_sdk::{Canvas, Color};

use crate::api::{
    State,
    arguments::{Style, Text},
    color,
};

pub enum SpriteCall {
    Plain(PlainSprite),
    Other((Text, f32, f32, f32, f32, Style)),
}

/// A call in which each argument and style has just the type that the manual gives it.
#[derive(Default)]
pub struct PlainSprite {
    file: String,
    area: [f32; 4],
    part: [f32; 4],
    turn: f32,
    flip_x: bool,
    flip_y: bool,
    crisp: bool,
    additive: bool,
    tint: Option<Color>,
    tint_is_a_number: bool,
}

impl PlainSprite {
    pub fn draw(&self, lua: &Lua, canvas: &mut Canvas) {
        if self.tint_is_a_number {
            State::uses_new(lua, "a number as a colour");
        }
        let [x, y, width, height] = self.area;
        let sprite = canvas.sprite(&self.file, x, y, width, height).turn(self.turn);
        let [x, y, width, height] = self.part;
        let sprite = sprite.part(x, y, width, height).tint(self.tint.unwrap_or(Color::WHITE));
        let sprite = if self.flip_x { sprite.flip_x() } else { sprite };
        let sprite = if self.flip_y { sprite.flip_y() } else { sprite };
        let sprite = if self.additive { sprite.additive() } else { sprite };
        if self.crisp {
            sprite.crisp();
        }
    }
}

impl FromLuaMulti for SpriteCall {
    fn from_lua_multi(values: MultiValue, lua: &Lua) -> Result<Self> {
        FromLuaMulti::from_lua_multi(values, lua).map(Self::Other)
    }

    unsafe fn from_stack_args(count: c_int, first: usize, to: Option<&str>, lua: &RawLua) -> Result<Self> {
        // SAFETY: mlua calls this inside a C function, with its `count` arguments on top of the stack. Lua gives such a
        // function room for 20 more values, of which `read` uses three and none is left.
        unsafe {
            let (state, top) = (lua.state(), ffi::lua_gettop(lua.state()));
            let plain = read(state, top - count + 1, count);
            ffi::lua_settop(state, top);
            match plain {
                Some(sprite) => Ok(Self::Plain(sprite)),
                None => FromLuaMulti::from_stack_args(count, first, to, lua).map(Self::Other),
            }
        }
    }
}

/// # Safety
/// The stack has `count` values from the positive index `first` on, and room for three more, which may be left on it.
unsafe fn read(state: *mut lua_State, first: c_int, count: c_int) -> Option<PlainSprite> {
    if count < 5 {
        return None;
    }
    // SAFETY: as the caller promises. Nothing here allocates in Lua or runs a metamethod, so nothing raises an error,
    // and each text is used before its string leaves the stack.
    unsafe {
        let at = |place| number(state, first + place);
        let (file, area) = (str::from_utf8(text(state, first)?).ok()?, [at(1)?, at(2)?, at(3)?, at(4)?]);
        let (mut sprite, styles) = (PlainSprite { file: file.into(), area, ..Default::default() }, first + 5);
        match if count > 5 { ffi::lua_type(state, styles) } else { ffi::LUA_TNIL } {
            ffi::LUA_TNIL => return Some(sprite),
            ffi::LUA_TTABLE => ffi::lua_pushnil(state),
            _ => return None,
        }
        while ffi::lua_next(state, styles) != 0 {
            let flag = || {
                (ffi::lua_type(state, -1) == ffi::LUA_TBOOLEAN).then(|| ffi::lua_toboolean(state, -1) != 0)
            };
            match text(state, -2)? {
                b"part" => sprite.part = four_numbers(state)?,
                b"turn" => sprite.turn = number(state, -1)?,
                b"flip_x" => sprite.flip_x = flag()?,
                b"flip_y" => sprite.flip_y = flag()?,
                b"crisp" => sprite.crisp = flag()?,
                b"additive" => sprite.additive = flag()?,
                b"tint" if ffi::lua_isinteger(state, -1) != 0 => {
                    (sprite.tint, sprite.tint_is_a_number) =
                        (Some(color::from_number(ffi::lua_tointeger(state, -1))?), true);
                }
                b"tint" => sprite.tint = Some(str::from_utf8(text(state, -1)?).ok()?.parse().ok()?),
                _ => return None,
            }
            ffi::lua_pop(state, 1);
        }
        Some(sprite)
    }
}

/// Reads the list on top of the stack.
///
/// # Safety
/// The stack has a value, and room for one more, which may be left on it if this gives nothing.
unsafe fn four_numbers(state: *mut lua_State) -> Option<[f32; 4]> {
    // SAFETY: as the caller promises, and the value is checked to be a table.
    unsafe {
        if ffi::lua_type(state, -1) != ffi::LUA_TTABLE {
            return None;
        }
        let mut numbers = [0.0; 4];
        for (key, item) in (1..).zip(&mut numbers) {
            ffi::lua_rawgeti(state, -1, key);
            *item = number(state, -1)?;
            ffi::lua_pop(state, 1);
        }
        let ends = ffi::lua_rawgeti(state, -1, 5) == ffi::LUA_TNIL;
        ffi::lua_pop(state, 1);
        ends.then_some(numbers)
    }
}

/// A number, or a string that spells one.
///
/// # Safety
/// The stack has a value at `index`.
unsafe fn number(state: *mut lua_State, index: c_int) -> Option<f32> {
    let mut is_number = 0;
    // SAFETY: as the caller promises.
    let number = unsafe { ffi::lua_tonumberx(state, index, &mut is_number) };
    (is_number != 0).then_some(number as f32)
}

/// # Safety
/// The stack has a value at `index`, which stays there during `'a`.
unsafe fn text<'a>(state: *mut lua_State, index: c_int) -> Option<&'a [u8]> {
    // SAFETY: as the caller promises. The value is checked to be a string, which Lua never moves or changes.
    unsafe {
        (ffi::lua_type(state, index) == ffi::LUA_TSTRING).then(|| {
            let mut length = 0;
            let start = ffi::lua_tolstring(state, index, &mut length);
            std::slice::from_raw_parts(start.cast(), length)
        })
    }
}
