//! Making and changing objects, while neither a script nor the collector runs.
//!
//! No limit applies between calls and so no allocation fails, which means that nothing here raises a Lua error.

use std::{ffi::c_void, rc::Rc};

use mlua::{ffi, lua_State};
use multicart_sdk::Result;

use super::{
    inside::*,
    interpreter::{Interpreter, Shared},
    limits::watch_thread,
    live::{Builtins, Function, Live, Matcher, Table, Thread, Upvalue, Value},
    order::Key,
    protect::conclude,
};
use crate::heap::{self, Coroutine, Heap, Id, IdMap, Object, Text};

/// More than a worker can allocate.
const PAUSE_BYTES: i32 = 1 << 30;

/// The objects that existed when `init` returned. The state keeps them alive for good.
#[derive(Default)]
pub struct Pinned {
    pub heap: Rc<Heap>,
    /// The live object and the start's record of each.
    objects: IdMap<(Value<'static>, Rc<Object>)>,
    /// The cells, coroutines and iterators, whose changes Lua does not report.
    pub unwatched: Vec<Id>,
}

impl Pinned {
    pub fn get(&self, id: Id) -> Option<(Value<'_>, &Object)> {
        self.objects.get(&id).map(|(value, object)| (*value, &**object))
    }
}

/// While this lives, no object is collected. Whoever holds it must run no script.
pub struct Paused<'a> {
    main: *mut lua_State,
    pub shared: &'a Shared,
}

impl Drop for Paused<'_> {
    fn drop(&mut self) {
        // SAFETY: the interpreter is still borrowed.
        unsafe { mc_put_off_collector(self.main, -PAUSE_BYTES) }
    }
}

impl Interpreter {
    pub(super) fn pause(&self) -> Paused<'_> {
        // SAFETY: the state is alive, and mlua leaves the room of a C function on its stack.
        unsafe { mc_put_off_collector(self.main(), PAUSE_BYTES) };
        Paused { main: self.main(), shared: self.shared() }
    }

    /// Takes the lists of the tables and the functions that exist before any script. The tables get the first ids,
    /// and a snapshot names each function by its place.
    pub fn take_inventory(&self, tables: &mlua::Table, builtins: &mlua::Table) -> mlua::Result<()> {
        let paused = self.pause();
        let list = |list| {
            let mut entries = Vec::from_iter(paused.table(list)?.entries(0));
            entries.sort_by_key(|(_, key, _)| Key::of(*key, paused.shared));
            mlua::Result::Ok(Vec::from_iter(entries.into_iter().map(|(.., value)| value)))
        };
        let (tables, builtins) = (list(tables)?, list(builtins)?);
        tables.iter().filter_map(|table| table.id()).zip(1..).for_each(|(id, number)| id.set(number));
        paused.shared.next_id.set(tables.len() as u64 + 1);
        let values = paused.keep_for_good(&builtins);
        let numbers = values.iter().map(|value| value.address()).zip(0..).collect();
        let _ = paused.shared.builtins.set(Builtins {
            values,
            numbers,
            installed: paused.shared.next_spare_id.get(),
        });
        Ok(())
    }
}

impl Paused<'_> {
    /// Takes what `push` leaves on the stack.
    ///
    /// # Safety
    /// That is exactly one value.
    unsafe fn made(&self, push: impl FnOnce(*mut lua_State)) -> Value<'_> {
        push(self.main);
        // SAFETY: as the caller promises, and the value is not collected during the pause.
        unsafe {
            let value = mc_at(self.main, -1);
            ffi::lua_pop(self.main, 1);
            value
        }
    }

    /// Calls `work` with these values, which are three at most, on top of the stack.
    fn with<T>(&self, values: &[Value], work: impl FnOnce(*mut lua_State) -> T) -> T {
        // SAFETY: the values are alive, there is room for them, and the stack is put back as it was.
        unsafe {
            let top = ffi::lua_gettop(self.main);
            values.iter().for_each(|value| mc_push(self.main, *value));
            let result = work(self.main);
            ffi::lua_settop(self.main, top);
            result
        }
    }

    /// The table behind one of mlua's handles.
    pub fn table(&self, table: &mlua::Table) -> mlua::Result<Table<'_>> {
        let mut value = Value::NIL;
        // SAFETY: `main` is the interpreter's. The table is the one argument, and is not collected during the pause.
        unsafe {
            mlua::Lua::get_or_init_from_ptr(self.main).exec_raw::<()>(table, |state| value = mc_at(state, 1))
        }?;
        if let Live::Table(table) = value.live() {
            Ok(table)
        } else {
            unreachable!("it was pushed as a table")
        }
    }

    fn keep_for_good(&self, values: &[Value]) -> Vec<Value<'static>> {
        let anchor = self.new_table(values.len(), 0);
        for (place, value) in (1..).zip(values).filter(|(_, value)| !matches!(value.live(), Live::Cell(_))) {
            self.set(anchor, Value::whole(place), *value);
        }
        // SAFETY: the registry now keeps them alive until the state is closed, and a cell is kept by its function.
        unsafe {
            self.with(&[anchor.into()], |main| ffi::luaL_ref(main, ffi::LUA_REGISTRYINDEX));
            values.iter().map(|value| value.kept_alive()).collect()
        }
    }

    /// `objects` has each object of the heap, which includes every function that holds one of its cells.
    pub fn pin(&self, heap: Rc<Heap>, mut objects: Vec<(Id, Value)>) {
        objects.sort_unstable_by_key(|(id, _)| *id);
        let is_watched = |value: Value| matches!(value.live(), Live::Function(_) | Live::Table(_));
        let unwatched = objects.iter().filter(|(_, value)| !is_watched(*value)).map(|(id, _)| *id).collect();
        let (ids, values): (Vec<_>, Vec<_>) = objects.into_iter().unzip();
        let kept = ids.into_iter().zip(self.keep_for_good(&values));
        let objects = kept.map(|(id, value)| (id, (value, heap[&id].clone()))).collect();
        let _ = self.shared.pinned.set(Pinned { heap, objects, unwatched });
    }

    pub fn new_text(&self, text: &Text) -> Value<'_> {
        // SAFETY: Lua copies the bytes.
        let value =
            unsafe { self.made(|main| _ = ffi::lua_pushlstring(main, text.as_ptr().cast(), text.len())) };
        if let Live::Text(string) = value.live() {
            string.text_or(|| text.clone());
        }
        value
    }

    pub fn new_table(&self, list: usize, fields: usize) -> Table<'_> {
        // SAFETY: the sizes are only hints.
        let value = unsafe { self.made(|main| ffi::lua_createtable(main, list as i32, fields as i32)) };
        if let Live::Table(table) = value.live() { table } else { unreachable!("it was made as a table") }
    }

    /// A key that no table can have is skipped.
    pub fn set(&self, table: Table, key: Value, value: Value) {
        match key.live() {
            Live::Nil => {}
            Live::Fraction(number) if number.is_nan() => {}
            // SAFETY: a table, a valid key and a value are on the stack.
            _ => self.with(&[table.into(), key, value], |main| unsafe { ffi::lua_rawset(main, -3) }),
        }
    }

    pub fn set_meta(&self, table: Table, meta: Value) {
        let meta = if let Live::Table(_) = meta.live() { meta } else { Value::NIL };
        // SAFETY: a table is on the stack, under a table or nil.
        self.with(&[table.into(), meta], |main| unsafe { ffi::lua_setmetatable(main, -2) });
    }

    pub fn set_walked(&self, table: Table, walked: bool) {
        // SAFETY: the table is this interpreter's.
        unsafe { table.set_walked(self.main, walked) }
    }

    pub fn dump(&self, function: Function) -> Text {
        unsafe extern "C-unwind" fn write(
            _: *mut lua_State,
            bytes: *const c_void,
            size: usize,
            to: *mut c_void,
        ) -> i32 {
            // SAFETY: `to` is the vector below, and Lua hands over `size` bytes.
            unsafe {
                (*to.cast::<Vec<u8>>()).extend_from_slice(std::slice::from_raw_parts(bytes.cast(), size))
            };
            0
        }
        let mut code = Vec::<u8>::new();
        // SAFETY: a Lua function is on top of the stack.
        self.with(&[function.into()], |main| unsafe {
            ffi::lua_dump(main, write, (&raw mut code).cast(), 0)
        });
        Text::new(&code)
    }

    /// The code must be what [`dump`](Self::dump) gave: Lua does not check bytecode.
    pub fn load(&self, code: &Text) -> Result<Function<'_>> {
        let (bytes, name, mode) = (code.as_ptr().cast(), c"snapshot".as_ptr(), c"b".as_ptr());
        // SAFETY: the call is protected, and pushes a function or a message.
        let loaded =
            unsafe { self.made(|main| _ = ffi::luaL_loadbufferx(main, bytes, code.len(), name, mode)) };
        let Live::Function(function) = loaded.live() else {
            return Err("a function cannot be loaded".into());
        };
        function.code(|| code.clone());
        Ok(function)
    }

    /// A closure with the code of another.
    pub fn new_closure(&self, like: Function, cells: &[Upvalue]) -> Result<Value<'_>> {
        if cells.len() != like.cells().len() {
            return Err("a function does not fit its variables".into());
        }
        let cells: Vec<Value> = cells.iter().map(|cell| (*cell).into()).collect();
        // SAFETY: there is one live cell for each upvalue.
        Ok(unsafe { mc_new_closure(self.main, Value::from(like).address(), cells.as_ptr()) })
    }

    pub fn new_cell(&self) -> Upvalue<'_> {
        // SAFETY: it is not collected during the pause.
        let value = unsafe { mc_new_cell(self.main) };
        if let Live::Cell(cell) = value.live() { cell } else { unreachable!("it was made as a cell") }
    }

    /// Also takes the cell off any coroutine's stack.
    pub fn set_cell(&self, cell: Upvalue, value: Value) {
        // SAFETY: both are alive.
        unsafe { mc_set_cell(self.main, Value::from(cell).address(), value) }
    }

    pub fn new_matcher(&self, matcher: &heap::Matcher) -> Value<'_> {
        let arguments = [self.new_text(&matcher.text), self.new_text(&matcher.pattern)];
        // SAFETY: `gmatch` takes any two strings, and gives one result.
        unsafe {
            self.made(|main| {
                ffi::lua_pushcfunction(main, mc_gmatch);
                arguments.into_iter().for_each(|text| mc_push(main, text));
                ffi::lua_call(main, 2, 1);
            })
        }
    }

    pub fn set_matcher(&self, live: Matcher, matcher: &heap::Matcher) {
        let place = matcher.place.min(live.read().text.len() + 1);
        // SAFETY: the place is at most one past the end of its text, as `gmatch` itself allows.
        unsafe { mc_set_matcher(Value::from(live).address(), place, matcher.matched.into()) }
    }

    pub fn new_coroutine(&self) -> Value<'_> {
        // SAFETY: it pushes one value.
        unsafe { self.made(|main| _ = ffi::lua_newthread(main)) }
    }

    /// `stack` and `open` are the live values of those of `coroutine`, which must be as [`Thread::read`] gave it.
    pub fn set_coroutine(&self, thread: Thread, coroutine: &Coroutine, stack: &[Value], open: &[Upvalue]) {
        let state = thread.state();
        let size = coroutine.calls.iter().map(|call| call.top).fold(stack.len() as i32, i32::max);
        // SAFETY: no coroutine runs between calls. The stack is given room for all that the calls use, and their
        // functions have the code that they were read with. Each cell is closed before it is opened.
        unsafe {
            mc_reset(state, size, coroutine.status, coroutine.handler);
            stack.iter().skip(1).for_each(|value| mc_push(state, *value));
            coroutine.calls.iter().for_each(|call| mc_add_call(state, call, conclude));
            for (cell, (slot, _)) in open.iter().zip(&coroutine.open) {
                self.set_cell(*cell, cell.value());
                mc_open(state, *slot, Value::from(*cell).address());
            }
            coroutine.to_close.iter().for_each(|slot| mc_add_to_close(state, *slot));
            watch_thread(state);
        }
    }
}
