//! A coroutine that is not running: its stack, and the calls that wait on it. Places are slots of the stack.

use mlua::ffi::{LUA_OK, LUA_YIELD};
use serde::{Deserialize, Serialize};

use super::{Id, Item};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Coroutine {
    /// As `lua_status` gives it.
    pub status: i32,
    /// Slot 0 is always nil. One that has not started has its body in slot 1.
    pub stack: Vec<Item>,
    /// Outermost first. One that died of an error keeps them, for a traceback.
    pub calls: Vec<Call>,
    /// The message handler in force, or 0.
    pub handler: i32,
    /// The variables on the stack that functions have captured, lowest first.
    pub open: Vec<(i32, Id)>,
    /// The to-be-closed variables, lowest first.
    pub to_close: Vec<i32>,
}

/// One of Lua's `CallInfo`s, without its pointers. `c/inside.c` has the same fields.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// Its registers follow this slot.
    pub function: i32,
    pub top: i32,
    /// How many results the caller wants.
    results: i32,
    flags: i32,
    /// How many instructions lie before the next one.
    pub pc: i32,
    /// How many values `...` has. They lie just under the function.
    varargs: i32,
    /// For a protected call, the slot of its body. For a return that is closing variables, the count of its values.
    pending: i32,
    /// For a protected call, the message handler that was in force before.
    handler: i32,
    /// How many registers are named variables.
    locals: i32,
    /// How many registers are sure to be in use.
    ///
    /// When a metamethod yields, Lua does not record which of its caller's other registers hold parts of an
    /// expression. The rest hold leftovers that the collector may have cleared. They are all restored, but nothing
    /// that a game or a hash can see may depend on them.
    certain: i32,
}

impl Coroutine {
    pub fn is_suspended(&self) -> bool {
        self.status == LUA_YIELD || (self.status == LUA_OK && self.stack.len() > 1)
    }

    /// The function that it runs or will run.
    pub(super) fn body(&self) -> Option<&Item> {
        self.stack.get(1).filter(|_| self.is_suspended())
    }

    /// The values that it is sure to go on with.
    pub(super) fn in_use(&self) -> impl Iterator<Item = &Item> {
        let calls = self.calls.iter().filter(|_| self.is_suspended());
        self.body().into_iter().chain(calls.flat_map(|call| self.slots(call, call.certain)))
    }

    /// For each call of one of the script's own functions: where it waits, and its `...`, function and variables.
    pub(super) fn progress(&self) -> impl Iterator<Item = (i32, &[Item])> {
        let calls = self.calls.iter().filter(|call| self.is_suspended() && self.function_of(call).is_some());
        calls.map(|call| (call.pc, self.slots(call, call.locals)))
    }

    /// `None` for one of the runner's functions.
    pub(super) fn function_of(&self, call: &Call) -> Option<Id> {
        self.stack.get(call.function as usize)?.id()
    }

    fn slots(&self, call: &Call, registers: i32) -> &[Item] {
        let end = self.stack.len().min((call.function + 1 + registers) as usize);
        self.stack.get((call.function - call.varargs) as usize..end).unwrap_or_default()
    }
}
