//! Making a [`Heap`] live again.

use std::ffi::c_int;

use mlua::{Lua, Table, ffi, lua_State};

use crate::heap::{Heap, Item, Object};

/// Stack slots, each a list.
const ROOTS: c_int = 1;
const BUILTINS: c_int = 2;
const TEXTS: c_int = 3;
const OBJECTS: c_int = 4;
/// The object being filled.
const CURRENT: c_int = 5;

/// Builds the heap's objects, and lists those numbered in `wanted`. The first are the tables in `roots`, which
/// are emptied and filled in place, since the runner's own functions hold on to them.
///
/// The heap must be one that [`capture`](super::capture) made: Lua does not check bytecode.
pub fn rebuild(
    lua: &Lua,
    heap: &Heap,
    roots: &Table,
    builtins: &Table,
    wanted: &[u32],
) -> mlua::Result<Table> {
    // For each cell, the first function that holds it and where.
    let mut holders = vec![None; heap.cells.len()];
    // SAFETY: the arguments are the first two slots. What needs dropping is owned out here, past any Lua error.
    unsafe {
        lua.exec_raw((roots, builtins), |state| {
            create(state, heap);
            for (number, object) in (0..).zip(&heap.objects) {
                push(state, Item::Object(number));
                match object {
                    Object::Table { list, fields, meta } => fill(state, list, fields, *meta),
                    Object::Function { cells, .. } => join(state, heap, number, cells, &mut holders),
                    Object::DeadCoroutine | Object::Unkeepable(_) => {}
                }
                ffi::lua_settop(state, OBJECTS);
            }
            ffi::lua_createtable(state, wanted.len() as c_int, 0);
            for (place, number) in (1..).zip(wanted) {
                push(state, Item::Object(*number));
                ffi::lua_rawseti(state, -2, place);
            }
            ffi::lua_replace(state, 1);
            ffi::lua_settop(state, 1);
        })
    }
}

/// Pushes `TEXTS` and `OBJECTS`, with every object still empty.
unsafe fn create(state: *mut lua_State, heap: &Heap) {
    // SAFETY: each round pushes one value and stores it. The code is what `lua_dump` wrote.
    unsafe {
        ffi::lua_createtable(state, heap.texts.len() as c_int, 0);
        for (place, text) in (1..).zip(&heap.texts) {
            ffi::lua_pushlstring(state, text.as_ptr().cast(), text.len());
            ffi::lua_rawseti(state, TEXTS, place);
        }
        ffi::lua_createtable(state, heap.objects.len() as c_int, 0);
        let roots = ffi::lua_rawlen(state, ROOTS) as i64;
        for (place, object) in (1..).zip(&heap.objects) {
            match object {
                Object::Table { .. } if place <= roots => {
                    ffi::lua_rawgeti(state, ROOTS, place);
                    ffi::lua_pushnil(state);
                    while ffi::lua_next(state, CURRENT) != 0 {
                        ffi::lua_copy(state, -2, -1);
                        ffi::lua_pushnil(state);
                        ffi::lua_rawset(state, CURRENT);
                    }
                }
                Object::Table { list, fields, .. } => {
                    ffi::lua_createtable(state, list.len() as c_int, fields.len() as c_int);
                }
                Object::Function { code, .. } => {
                    let code = heap.codes.get(*code as usize).map_or(&[][..], |code| code);
                    let (name, mode) = (c"snapshot".as_ptr(), c"b".as_ptr());
                    if ffi::luaL_loadbufferx(state, code.as_ptr().cast(), code.len(), name, mode)
                        != ffi::LUA_OK
                    {
                        ffi::lua_error(state);
                    }
                }
                Object::DeadCoroutine | Object::Unkeepable(_) => _ = ffi::lua_newthread(state),
            }
            ffi::lua_rawseti(state, OBJECTS, place);
        }
    }
}

unsafe fn push(state: *mut lua_State, item: Item) {
    // SAFETY: the slots hold lists, in which a number that is out of range finds nil.
    unsafe {
        match item {
            Item::Nil => ffi::lua_pushnil(state),
            Item::Truth(truth) => ffi::lua_pushboolean(state, truth.into()),
            Item::Whole(whole) => ffi::lua_pushinteger(state, whole),
            Item::Fraction(bits) => ffi::lua_pushnumber(state, f64::from_bits(bits)),
            Item::Text(number) => _ = ffi::lua_rawgeti(state, TEXTS, i64::from(number) + 1),
            Item::Builtin(number) => _ = ffi::lua_rawgeti(state, BUILTINS, i64::from(number) + 1),
            Item::Object(number) => _ = ffi::lua_rawgeti(state, OBJECTS, i64::from(number) + 1),
        }
    }
}

unsafe fn fill(state: *mut lua_State, list: &[Item], fields: &[(Item, Item)], meta: Item) {
    // SAFETY: `CURRENT` is a table, and its metatable is checked to be a table or nil.
    unsafe {
        for (place, item) in (1..).zip(list) {
            push(state, *item);
            ffi::lua_rawseti(state, CURRENT, place);
        }
        for (key, value) in fields {
            push(state, *key);
            push(state, *value);
            ffi::lua_rawset(state, CURRENT);
        }
        push(state, meta);
        if matches!(ffi::lua_type(state, -1), ffi::LUA_TTABLE | ffi::LUA_TNIL) {
            ffi::lua_setmetatable(state, CURRENT);
        }
    }
}

unsafe fn join(
    state: *mut lua_State,
    heap: &Heap,
    function: u32,
    cells: &[u32],
    holders: &mut [Option<(u32, c_int)>],
) {
    // SAFETY: `CURRENT` and every holder are Lua functions, and each index is checked to be one of their upvalues.
    unsafe {
        for (index, &cell) in (1..).zip(cells) {
            let holder = holders
                .get_mut(cell as usize)
                .filter(|_| !ffi::lua_upvalueid(state, CURRENT, index).is_null());
            match holder {
                Some(Some((holder, its_index))) => {
                    push(state, Item::Object(*holder));
                    ffi::lua_upvaluejoin(state, CURRENT, index, -1, *its_index);
                    ffi::lua_pop(state, 1);
                }
                Some(vacant) => {
                    *vacant = Some((function, index));
                    push(state, heap.cells[cell as usize].value);
                    ffi::lua_setupvalue(state, CURRENT, index);
                }
                None => _ = ffi::luaL_error(state, c"a function does not fit its variables".as_ptr()),
            }
        }
    }
}
