//! Stopping a script that runs or grows without end, at a line that can be named.
//!
//! A hook that is always on halves Lua's speed. So the main thread has none until a timer or the allocator sets
//! it. Once it has stopped a call it raises an error at every instruction, which no `pcall` can outlast.

use std::{
    cell::{Cell, OnceCell},
    ffi::{c_int, c_void},
    ptr,
    sync::{LazyLock, Mutex, MutexGuard, PoisonError},
    thread::{self, Thread},
    time::Duration,
};

use mlua::{Lua, ffi, lua_State};

use super::frames;
use crate::report::Report;

/// A call is stopped when the timer has seen it this often: after 1.25 to 1.5 s, before the console's 2 s.
/// Counting rounds, not reading a clock, spares a game whose whole process was suspended.
const MOST_ROUNDS: u32 = 6;
const ROUND: Duration = Duration::from_millis(250);

const MIB: usize = 1 << 20;
/// What a script may hold after its garbage is collected.
const MOST_MEMORY: usize = 64 * MIB;
/// Past this, garbage included, the hook collects and measures.
const CHECK_MEMORY: usize = 96 * MIB;
/// Past this an allocation fails.
const REFUSE_MEMORY: usize = 192 * MIB;

/// The timer cannot know which coroutine runs, so each has a hook of its own, every so many instructions.
const COROUTINE_PACE: c_int = 1000;

/// A call in progress, as the timer sees it.
struct Call {
    main: *mut lua_State,
    rounds: u32,
}

// SAFETY: the timer only passes the pointer to `lua_sethook`.
unsafe impl Send for Call {}

fn calls() -> MutexGuard<'static, Vec<Call>> {
    static CALLS: Mutex<Vec<Call>> = Mutex::new(Vec::new());
    CALLS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Where no thread can be started, the console's own watchdog is left to stop a script.
static TIMER: LazyLock<Option<Thread>> = LazyLock::new(|| {
    let timer = thread::Builder::new().name("lua timer".into()).stack_size(64 * 1024);
    timer.spawn(keep_time).ok().map(|handle| handle.thread().clone())
});

fn keep_time() {
    loop {
        if calls().is_empty() {
            thread::park();
        }
        thread::sleep(ROUND);
        for call in calls().iter_mut() {
            call.rounds = call.rounds.saturating_add(1);
            if call.rounds >= MOST_ROUNDS {
                // SAFETY: a listed state is alive, as its call needs this lock to end. Lua wrote `lua_sethook` to
                // interrupt a running state, and its own interpreter uses it so. It is not atomic, which is why
                // it is kept for a call that has already lost its game.
                unsafe { arm(call.main) };
            }
        }
    }
}

/// The allocator's data for the length of one call.
struct Budget {
    main: *mut lua_State,
    allocate: ffi::lua_Alloc,
    data: *mut c_void,
    used: Cell<usize>,
    full: Cell<bool>,
    stopped: OnceCell<Report>,
}

impl Drop for Budget {
    fn drop(&mut self) {
        calls().retain(|call| call.main != self.main);
        // SAFETY: the state outlives its budget, and gets back the allocator that it had.
        unsafe {
            ffi::lua_sethook(self.main, None, 0, 0);
            ffi::lua_setallocf(self.main, self.allocate, self.data);
        }
    }
}

fn out_of_memory() -> String {
    format!(
        "the script ran out of memory (the limit is {} MiB): does a table or string grow without end?",
        MOST_MEMORY / MIB
    )
}

/// Makes a call into Lua, and says why if it had to be stopped.
pub fn within_limits<T>(lua: &Lua, call: impl FnOnce() -> T) -> Result<T, Report> {
    let (main, used, mut data) = (lua.state(), Cell::new(lua.used_memory()), ptr::null_mut());
    // SAFETY: the state is alive while `lua` is borrowed.
    let allocate = unsafe { ffi::lua_getallocf(main, &mut data) };
    let budget = Budget { main, allocate, data, used, full: Cell::new(false), stopped: OnceCell::new() };
    // SAFETY: `budget` stays where it is until its drop takes the pointer back.
    unsafe { ffi::lua_setallocf(main, allocate_within, ptr::from_ref(&budget).cast_mut().cast()) };
    calls().push(Call { main, rounds: 0 });
    if let Some(timer) = &*TIMER {
        timer.unpark();
    }
    let result = call();
    match budget.stopped.get() {
        Some(report) => Err(report.clone()),
        None if budget.full.get() => Err(Report::new(out_of_memory(), Vec::new())),
        None => Ok(result),
    }
}

unsafe extern "C" fn allocate_within(
    data: *mut c_void,
    block: *mut c_void,
    old: usize,
    new: usize,
) -> *mut c_void {
    // SAFETY: `data` is the budget of the call in progress, and the rest goes to Lua's allocator unchanged.
    unsafe {
        let budget = &*data.cast::<Budget>();
        // With no block, `old` is the type of the object and not a size.
        let freed = if block.is_null() { 0 } else { old };
        let used = budget.used.get().saturating_sub(freed).saturating_add(new);
        if new > freed && used > CHECK_MEMORY {
            arm(budget.main);
            if used > REFUSE_MEMORY {
                budget.full.set(true);
                return ptr::null_mut();
            }
        }
        budget.used.set(used);
        (budget.allocate)(budget.data, block, old, new)
    }
}

/// # Safety
/// `state` is a live thread.
unsafe fn arm(state: *mut lua_State) {
    // SAFETY: as the caller promises.
    unsafe { ffi::lua_sethook(state, Some(hook), ffi::LUA_MASKCOUNT, 1) }
}

unsafe extern "C-unwind" fn hook(state: *mut lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: a script runs only inside `within_limits`, so the allocator's data is a budget. A count hook may
    // raise an error, and nothing is owned here when it does.
    unsafe {
        let mut data = ptr::null_mut();
        ffi::lua_getallocf(state, &mut data);
        let budget = &*data.cast::<Budget>();
        if must_stop(state, budget) {
            arm(state);
            ffi::lua_pushnil(state);
            ffi::lua_error(state);
        } else if state == budget.main {
            ffi::lua_sethook(state, None, 0, 0);
        }
    }
}

/// # Safety
/// `state` is in its hook.
unsafe fn must_stop(state: *mut lua_State, budget: &Budget) -> bool {
    if budget.stopped.get().is_some() {
        return true;
    }
    if budget.used.get() > CHECK_MEMORY {
        // SAFETY: a hook may collect, and scripts have no finalisers.
        unsafe { ffi::lua_gc(state, ffi::LUA_GCCOLLECT) };
        budget.full.set(budget.full.get() || budget.used.get() > MOST_MEMORY);
    }
    let reason = if budget.full.get() {
        out_of_memory()
    } else if calls().iter().any(|call| call.main == budget.main && call.rounds >= MOST_ROUNDS) {
        "the script ran for over a second without returning: is this an endless loop?".into()
    } else {
        return false;
    };
    // SAFETY: the thread is running.
    budget.stopped.get_or_init(|| Report::new(reason, unsafe { frames(state) }));
    true
}

/// `watch(coroutine)`: puts a new coroutine under the limits.
pub unsafe extern "C-unwind" fn watch(state: *mut lua_State) -> c_int {
    // SAFETY: the argument is checked to be a thread.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTHREAD);
        ffi::lua_sethook(ffi::lua_tothread(state, 1), Some(hook), ffi::LUA_MASKCOUNT, COROUTINE_PACE);
    }
    0
}
