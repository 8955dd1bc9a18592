//! Stopping a script that runs or grows without end, at a line that can be named.
//!
//! A hook that is always on halves Lua's speed. So the main thread has none until a timer or the allocator sets
//! it. Once it has stopped a call it raises an error at every instruction, which no `pcall` can outlast.

use std::{
    cell::{Cell, RefCell},
    ffi::c_int,
    ptr::NonNull,
    sync::{LazyLock, Mutex, MutexGuard, PoisonError},
    thread::{self, Thread},
    time::Duration,
};

use mlua::{ffi, lua_State};

use super::{
    debug::frames,
    interpreter::{Interpreter, Shared},
};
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

/// What an interpreter has used, and whether the call in progress has used too much.
#[derive(Default)]
pub struct Budget {
    /// Set for the length of a call. Between calls there is no limit.
    main: Cell<Option<NonNull<lua_State>>>,
    used: Cell<usize>,
    full: Cell<bool>,
    stopped: RefCell<Option<Report>>,
}

impl Budget {
    /// Counts a block that goes from `old` bytes to `new`, unless that must be refused.
    pub fn admit(&self, old: usize, new: usize) -> bool {
        let used = (self.used.get() - old).saturating_add(new);
        if let Some(main) = self.main.get().filter(|_| new > old && used > CHECK_MEMORY) {
            // SAFETY: the state is in a call.
            unsafe { arm(main.as_ptr()) };
            if used > REFUSE_MEMORY {
                self.full.set(true);
                return false;
            }
        }
        self.used.set(used);
        true
    }
}

/// Lifts the limits when a call ends, even by a panic.
struct Limited<'a>(&'a Interpreter);

impl Drop for Limited<'_> {
    fn drop(&mut self) {
        calls().retain(|call| call.main != self.0.main());
        self.0.shared().budget.main.set(None);
        // SAFETY: the state is alive while it is borrowed.
        unsafe { ffi::lua_sethook(self.0.main(), None, 0, 0) };
    }
}

fn out_of_memory() -> String {
    format!(
        "the script ran out of memory (the limit is {} MiB): does a table or string grow without end?",
        MOST_MEMORY / MIB
    )
}

impl Interpreter {
    /// Makes a call into Lua, and says why if it had to be stopped.
    pub fn within_limits<T>(&self, call: impl FnOnce() -> T) -> Result<T, Report> {
        let (budget, _limited) = (&self.shared().budget, Limited(self));
        budget.main.set(NonNull::new(self.main()));
        calls().push(Call { main: self.main(), rounds: 0 });
        if let Some(timer) = &*TIMER {
            timer.unpark();
        }
        let result = call();
        match (budget.stopped.take(), budget.full.take()) {
            (Some(report), _) => Err(report),
            (None, true) => Err(Report::new(out_of_memory(), Vec::new())),
            (None, false) => Ok(result),
        }
    }
}

/// # Safety
/// `state` is a live thread.
unsafe fn arm(state: *mut lua_State) {
    // SAFETY: as the caller promises.
    unsafe { ffi::lua_sethook(state, Some(hook), ffi::LUA_MASKCOUNT, 1) }
}

unsafe extern "C-unwind" fn hook(state: *mut lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: the thread is running. A count hook may raise an error, and nothing is owned here when it does.
    unsafe {
        let budget = &Shared::of(state).budget;
        if must_stop(state, budget) {
            arm(state);
            ffi::lua_pushnil(state);
            ffi::lua_error(state);
        } else if NonNull::new(state) == budget.main.get() {
            ffi::lua_sethook(state, None, 0, 0);
        }
    }
}

/// # Safety
/// `state` is in its hook.
unsafe fn must_stop(state: *mut lua_State, budget: &Budget) -> bool {
    if budget.stopped.borrow().is_some() {
        return true;
    }
    if budget.used.get() > CHECK_MEMORY {
        // SAFETY: a hook may collect, and scripts have no finalisers.
        unsafe { ffi::lua_gc(state, ffi::LUA_GCCOLLECT) };
        budget.full.set(budget.full.get() || budget.used.get() > MOST_MEMORY);
    }
    let reason = if budget.full.get() {
        out_of_memory()
    } else if calls()
        .iter()
        .any(|call| NonNull::new(call.main) == budget.main.get() && call.rounds >= MOST_ROUNDS)
    {
        "the script ran for over a second without returning: is this an endless loop?".into()
    } else {
        return false;
    };
    // SAFETY: the thread is running.
    budget.stopped.replace(Some(Report::new(reason, unsafe { frames(state) })));
    true
}

/// `watch(coroutine)`: puts a new coroutine under the limits.
pub unsafe extern "C-unwind" fn watch(state: *mut lua_State) -> c_int {
    // SAFETY: the argument is checked to be a thread.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTHREAD);
        watch_thread(ffi::lua_tothread(state, 1));
    }
    0
}

/// # Safety
/// `thread` is alive.
pub unsafe fn watch_thread(thread: *mut lua_State) {
    // SAFETY: as the caller promises.
    unsafe { ffi::lua_sethook(thread, Some(hook), ffi::LUA_MASKCOUNT, COROUTINE_PACE) }
}
