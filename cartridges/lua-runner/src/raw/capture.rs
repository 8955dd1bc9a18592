//! Reading a live Lua state into a [`Heap`].
//!
//! Objects are numbered as they are met, breadth first and with keys in order, so equal states give equal heaps.
//! No script runs and no limit applies meanwhile, so nothing here can raise a Lua error.

use std::ffi::{CStr, c_int, c_void};

use mlua::{Lua, Table, ffi, lua_State};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_bytes::ByteBuf;

use super::{frames, order::Key};
use crate::heap::{Cell, Heap, Item, Object, Unkeepable};

/// Stack slots: the given roots, and every object met so far by its number plus one.
const ROOTS: c_int = 1;
const OBJECTS: c_int = 2;
/// The object being read.
const CURRENT: c_int = 3;

/// Reads all that a list of distinct objects can reach. They get the first numbers. Also lists the live objects.
pub fn capture(lua: &Lua, roots: &Table, builtins: &FxHashMap<usize, u32>) -> mlua::Result<(Heap, Table)> {
    let mut heap = Heap::default();
    let read = |state| {
        let mut reader = Reader {
            state,
            builtins,
            heap: &mut heap,
            objects: Default::default(),
            cells: Default::default(),
            texts: Default::default(),
            codes: Default::default(),
            keyed_by_objects: Vec::new(),
        };
        // SAFETY: the stack holds the roots alone, as `read_all` needs.
        unsafe { reader.read_all() }
    };
    // SAFETY: `read` raises no error, and leaves one table on the stack.
    let objects = unsafe { lua.exec_raw(roots, read) }?;
    Ok((heap, objects))
}

/// Every method needs the stack to be laid out as the constants say. Borrowed strings belong to objects in
/// `OBJECTS`, which keeps them alive.
struct Reader<'a> {
    state: *mut lua_State,
    builtins: &'a FxHashMap<usize, u32>,
    heap: &'a mut Heap,
    objects: FxHashMap<usize, u32>,
    cells: FxHashMap<usize, u32>,
    texts: FxHashMap<&'a [u8], u32>,
    codes: FxHashMap<Vec<u8>, u32>,
    keyed_by_objects: Vec<u32>,
}

impl<'a> Reader<'a> {
    unsafe fn read_all(&mut self) {
        let state = self.state;
        // SAFETY: this sets up the layout, and restores it after each object.
        unsafe {
            let roots = ffi::lua_rawlen(state, ROOTS) as i64;
            ffi::lua_createtable(state, roots as c_int, 0);
            for index in 1..=roots {
                ffi::lua_rawgeti(state, ROOTS, index);
                self.pop();
            }
            let mut done = FxHashSet::default();
            while self.heap.objects.len() < self.objects.len() {
                while self.heap.objects.len() < self.objects.len() {
                    let object = match ffi::lua_rawgeti(state, OBJECTS, self.heap.objects.len() as i64 + 1) {
                        ffi::LUA_TTABLE => self.table(),
                        ffi::LUA_TFUNCTION if ffi::lua_iscfunction(state, CURRENT) == 0 => self.function(),
                        ffi::LUA_TFUNCTION => Object::Unkeepable(Unkeepable::Iterator),
                        ffi::LUA_TTHREAD => coroutine(ffi::lua_tothread(state, CURRENT)),
                        _ => Object::Unkeepable(Unkeepable::CaughtError),
                    };
                    self.heap.objects.push(object);
                    ffi::lua_settop(state, OBJECTS);
                }
                for table in self.keyed_by_objects.clone() {
                    self.fields_keyed_by_objects(table, &mut done);
                }
            }
            ffi::lua_remove(state, ROOTS);
        }
    }

    fn text(&mut self, bytes: &'a [u8]) -> u32 {
        *self.texts.entry(bytes).or_insert_with(|| {
            self.heap.texts.push(ByteBuf::from(bytes));
            self.heap.texts.len() as u32 - 1
        })
    }

    fn item_of(&mut self, key: Key<'a>) -> Item {
        match key {
            Key::Whole(whole) => Item::Whole(whole),
            Key::Fraction(number) => Item::Fraction(number.to_bits()),
            Key::Text(bytes) => Item::Text(self.text(bytes)),
            Key::Truth(truth) => Item::Truth(truth),
        }
    }

    fn known(&self, address: usize) -> Option<Item> {
        let object = self.objects.get(&address).copied().map(Item::Object);
        object.or_else(|| self.builtins.get(&address).copied().map(Item::Builtin))
    }

    /// Takes the top value. An object that is new gets a number, and is read in its turn.
    unsafe fn pop(&mut self) -> Item {
        let state = self.state;
        // SAFETY: the caller pushed a value, and each path pops it.
        unsafe {
            let item = match Key::at(state, -1) {
                Some(key) => self.item_of(key),
                None if ffi::lua_isnil(state, -1) != 0 => Item::Nil,
                None => {
                    let address = ffi::lua_topointer(state, -1).addr();
                    self.known(address).unwrap_or_else(|| {
                        let number = self.objects.len() as u32;
                        self.objects.insert(address, number);
                        ffi::lua_pushvalue(state, -1);
                        ffi::lua_rawseti(state, OBJECTS, i64::from(number) + 1);
                        Item::Object(number)
                    })
                }
            };
            ffi::lua_pop(state, 1);
            item
        }
    }

    unsafe fn table(&mut self) -> Object {
        let state = self.state;
        let (mut list, mut keys, mut has_object_keys) = (Vec::new(), Vec::new(), false);
        // SAFETY: `CURRENT` is a table, which nothing changes while it is read.
        unsafe {
            while ffi::lua_rawgeti(state, CURRENT, list.len() as i64 + 1) != ffi::LUA_TNIL {
                list.push(self.pop());
            }
            // The nil that ended the list starts the traversal.
            while ffi::lua_next(state, CURRENT) != 0 {
                ffi::lua_pop(state, 1);
                match Key::at(state, -1) {
                    Some(Key::Whole(index)) if (1..=list.len() as i64).contains(&index) => {}
                    Some(key) => keys.push(key),
                    None => has_object_keys = true,
                }
            }
            if has_object_keys {
                self.keyed_by_objects.push(self.heap.objects.len() as u32);
            }
            keys.sort_unstable_by(Key::order);
            let fields = keys.into_iter().map(|key| {
                match key {
                    Key::Whole(whole) => ffi::lua_pushinteger(state, whole),
                    Key::Fraction(number) => ffi::lua_pushnumber(state, number),
                    Key::Text(bytes) => _ = ffi::lua_pushlstring(state, bytes.as_ptr().cast(), bytes.len()),
                    Key::Truth(truth) => ffi::lua_pushboolean(state, truth.into()),
                }
                ffi::lua_rawget(state, CURRENT);
                (self.item_of(key), self.pop())
            });
            let fields = fields.collect();
            let meta = if ffi::lua_getmetatable(state, CURRENT) != 0 { self.pop() } else { Item::Nil };
            Object::Table { list, fields, meta }
        }
    }

    /// Adds the fields whose keys have been met by now, in the order of their numbers. A key that is never met
    /// is left out: no script can visit such keys, so none could ask for that field again.
    unsafe fn fields_keyed_by_objects(&mut self, table: u32, done: &mut FxHashSet<(u32, Item)>) {
        let state = self.state;
        let mut found = Vec::new();
        // SAFETY: `table` is the number of a table. Its values wait in a list in the slot after `CURRENT`.
        unsafe {
            ffi::lua_rawgeti(state, OBJECTS, i64::from(table) + 1);
            ffi::lua_newtable(state);
            ffi::lua_pushnil(state);
            while ffi::lua_next(state, CURRENT) != 0 {
                match self.known(ffi::lua_topointer(state, -2).addr()) {
                    Some(key) if done.insert((table, key)) => {
                        found.push((key, found.len() as i64 + 1));
                        ffi::lua_rawseti(state, CURRENT + 1, found.len() as i64);
                    }
                    _ => ffi::lua_pop(state, 1),
                }
            }
            found.sort_unstable();
            for (key, place) in found {
                ffi::lua_rawgeti(state, CURRENT + 1, place);
                let value = self.pop();
                if let Object::Table { fields, .. } = &mut self.heap.objects[table as usize] {
                    fields.push((key, value));
                }
            }
            ffi::lua_settop(state, OBJECTS);
        }
    }

    unsafe fn function(&mut self) -> Object {
        unsafe extern "C-unwind" fn write(
            _: *mut lua_State,
            bytes: *const c_void,
            size: usize,
            to: *mut c_void,
        ) -> c_int {
            // SAFETY: `to` is the vector below, and Lua hands over `size` bytes.
            unsafe {
                (*to.cast::<Vec<u8>>()).extend_from_slice(std::slice::from_raw_parts(bytes.cast(), size))
            };
            0
        }
        let state = self.state;
        let (mut code, mut cells) = (Vec::<u8>::with_capacity(512), Vec::new());
        // SAFETY: `CURRENT` is a Lua function and is on top. It owns the names that are borrowed from it.
        unsafe {
            ffi::lua_dump(state, write, (&raw mut code).cast(), 0);
            let mut record: ffi::lua_Debug = std::mem::zeroed();
            ffi::lua_pushvalue(state, CURRENT);
            ffi::lua_getinfo(state, c">Su".as_ptr(), &mut record);
            let file = self.text(CStr::from_ptr(record.source).to_bytes());
            for index in 1..=c_int::from(record.nups) {
                let next = self.cells.len() as u32;
                let cell =
                    *self.cells.entry(ffi::lua_upvalueid(state, CURRENT, index).addr()).or_insert(next);
                if cell == next {
                    let name =
                        self.text(CStr::from_ptr(ffi::lua_getupvalue(state, CURRENT, index)).to_bytes());
                    let value = self.pop();
                    self.heap.cells.push(Cell { file, name, value });
                }
                cells.push(cell);
            }
        }
        let code = *self.codes.entry(code).or_insert_with_key(|code| {
            self.heap.codes.push(ByteBuf::from(code.as_slice()));
            self.heap.codes.len() as u32 - 1
        });
        Object::Function { code, cells }
    }
}

/// # Safety
/// `thread` is alive.
unsafe fn coroutine(thread: *mut lua_State) -> Object {
    // SAFETY: as the caller promises.
    unsafe {
        match ffi::lua_status(thread) {
            ffi::LUA_OK if ffi::lua_gettop(thread) == 0 => Object::DeadCoroutine,
            ffi::LUA_OK | ffi::LUA_YIELD => Object::Unkeepable(Unkeepable::Coroutine(frames(thread))),
            _ => Object::DeadCoroutine,
        }
    }
}
