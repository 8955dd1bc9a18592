//! A Lua state whose allocator numbers each object as it is made, and keeps a note in front of it.

use std::{
    alloc::{self, Layout},
    cell::{Cell, OnceCell, RefCell},
    ffi::{c_int, c_void},
    ops::Deref,
    ptr::{self, NonNull},
};

use mlua::{Lua, StdLib, ffi, lua_State};

use super::{
    limits::Budget,
    live::{Builtins, CELL, Memo},
    paused::Pinned,
};
use crate::heap::{Id, Text};

/// Objects that the rules make count from 1. All others count from here, so that drawing moves no id.
pub const FIRST_SPARE_ID: u64 = 1 << 62;

/// What lies in front of each block that Lua allocates, and is dropped with it.
///
/// A table, function, coroutine or cell has an id, and `T` is `Box<Memo>`. For any other block the id is 0 and `T` is
/// `Text`: a string's bytes, or a prototype's bytecode.
#[repr(C)]
// As `malloc` aligns. Asking for more would take WebAssembly's allocator off its quick path.
#[cfg_attr(target_pointer_width = "64", repr(align(16)))]
pub struct Note<T> {
    pub id: Cell<u64>,
    pub kept: OnceCell<T>,
}

const NOTE: usize = size_of::<Note<Text>>();
const _: () = assert!(NOTE == size_of::<Note<Box<Memo>>>());

/// The allocator's data, which any thread of the state can get at.
#[derive(Default)]
pub struct Shared {
    pub budget: Budget,
    /// Whether the rules are running.
    pub ruling: Cell<bool>,
    pub next_id: Cell<u64>,
    pub next_spare_id: Cell<u64>,
    pub builtins: OnceCell<Builtins>,
    pub pinned: OnceCell<Pinned>,
    /// Every table of the start that may now differ, among others and perhaps more than once.
    pub written: RefCell<Vec<Id>>,
}

impl Shared {
    /// # Safety
    /// `state` is a thread of an [`Interpreter`] that outlives `'a`.
    pub unsafe fn of<'a>(state: *mut lua_State) -> &'a Self {
        let mut data = ptr::null_mut();
        // SAFETY: as the caller promises. The allocator is never replaced.
        unsafe {
            ffi::lua_getallocf(state, &mut data);
            &*data.cast()
        }
    }

    fn take_id(&self) -> u64 {
        let next = if self.ruling.get() { &self.next_id } else { &self.next_spare_id };
        next.replace(next.get() + 1)
    }
}

pub struct Interpreter {
    main: *mut lua_State,
    /// mlua keeps this inside the state.
    lua: NonNull<Lua>,
    shared: NonNull<Shared>,
}

impl Interpreter {
    /// With the libraries that reach nothing outside.
    pub fn new() -> mlua::Result<Self> {
        let shared = Shared { next_spare_id: FIRST_SPARE_ID.into(), ..Shared::default() };
        let shared = NonNull::from(Box::leak(Box::new(shared)));
        // SAFETY: `shared` is freed only after the state. Outside a call no allocation fails, so nothing raises an error.
        let interpreter = unsafe {
            let main = ffi::lua_newstate(allocate, shared.as_ptr().cast());
            ffi::luaL_requiref(main, c"_G".as_ptr(), ffi::luaopen_base, 1);
            ffi::lua_pop(main, 1);
            Self { main, lua: Lua::get_or_init_from_ptr(main).into(), shared }
        };
        interpreter.load_std_libs(
            StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::MATH,
        )?;
        Ok(interpreter)
    }

    /// Does work for the rules: what it makes belongs to the game.
    pub fn ruling<T>(&self, work: impl FnOnce() -> T) -> T {
        self.shared().ruling.set(true);
        let result = work();
        self.shared().ruling.set(false);
        result
    }

    /// The id of the next object that the rules make.
    pub fn next_id(&self) -> Id {
        Id(self.shared().next_id.get())
    }

    pub(super) fn main(&self) -> *mut lua_State {
        self.main
    }

    pub(super) fn shared(&self) -> &Shared {
        // SAFETY: it is freed only when this is dropped.
        unsafe { self.shared.as_ref() }
    }
}

impl Deref for Interpreter {
    type Target = Lua;

    fn deref(&self) -> &Lua {
        // SAFETY: it lives until the state is closed.
        unsafe { self.lua.as_ref() }
    }
}

impl Drop for Interpreter {
    fn drop(&mut self) {
        // SAFETY: nothing borrows the state now. mlua's handles on tables and functions are weak, and find it gone.
        unsafe {
            ffi::lua_close(self.main);
            drop(Box::from_raw(self.shared.as_ptr()));
        }
    }
}

// SAFETY: no library defines this name. `c/lua.c` declares it with this signature.
#[unsafe(no_mangle)]
unsafe extern "C" fn multicart_written(shared: *const Shared, table: *const Note<Box<Memo>>) {
    // SAFETY: it is given the allocator's data and a live table, whose note is just in front of it.
    let (shared, note) = unsafe { (&*shared, &*table.sub(1)) };
    shared.written.borrow_mut().push(Id(note.id.get()));
}

unsafe extern "C" fn allocate(data: *mut c_void, block: *mut c_void, old: usize, new: usize) -> *mut c_void {
    // SAFETY: `data` is the interpreter's. Lua gives back each block with the size that it last asked for, and the
    // block's allocation starts with its note. The budget keeps sizes far from overflow.
    unsafe {
        let shared = &*data.cast::<Shared>();
        let layout = |size| Layout::from_size_align_unchecked(NOTE + size, align_of::<Note<Text>>());
        // With no block, `old` is the type of the new object and not a size.
        if (block.is_null() && new == 0) || !shared.budget.admit(if block.is_null() { 0 } else { old }, new) {
            return ptr::null_mut();
        }
        let check =
            |start: *mut u8| if start.is_null() { alloc::handle_alloc_error(layout(new)) } else { start };
        if block.is_null() {
            let start = check(alloc::alloc(layout(new)));
            if matches!(old as c_int, ffi::LUA_TTABLE | ffi::LUA_TFUNCTION | ffi::LUA_TTHREAD | CELL) {
                start
                    .cast::<Note<Box<Memo>>>()
                    .write(Note { id: shared.take_id().into(), kept: OnceCell::new() });
            } else {
                start.cast::<Note<Text>>().write(Note { id: 0.into(), kept: OnceCell::new() });
            }
            return start.add(NOTE).cast();
        }
        let start = block.cast::<u8>().sub(NOTE);
        if new > 0 {
            return check(alloc::realloc(start, layout(old), NOTE + new)).add(NOTE).cast();
        }
        match start.cast::<u64>().read() {
            0 => start.cast::<Note<Text>>().drop_in_place(),
            _ => start.cast::<Note<Box<Memo>>>().drop_in_place(),
        }
        alloc::dealloc(start, layout(old));
        ptr::null_mut()
    }
}
