//! The functions of `c/inside.c`, which are described there. An `Address` must be that of a live object of the
//! right type.

use std::ffi::{c_int, c_void};

use mlua::{ffi::lua_KFunction, lua_State};

use super::live::Value;
use crate::heap::Call;

pub type Address = *mut c_void;

unsafe extern "C-unwind" {
    pub fn mc_at<'a>(state: *mut lua_State, index: c_int) -> Value<'a>;
    pub fn mc_topmost(state: *mut lua_State, count: c_int, to: *mut Value);
    pub fn mc_push(state: *mut lua_State, value: Value);
    pub fn mc_bytes(text: Address, length: &mut usize) -> *const u8;
    pub fn mc_getinfo(state: *mut lua_State) -> c_int;
    pub fn mc_put_off_collector(state: *mut lua_State, bytes: c_int);

    pub fn mc_slots(table: Address) -> u32;
    pub fn mc_entry(table: Address, slot: u32, key: &mut Value, value: &mut Value) -> c_int;
    pub fn mc_listed(table: Address) -> u32;
    pub fn mc_in_list<'a>(table: Address, slot: u32) -> Value<'a>;
    pub fn mc_whole_list(table: Address, count: u32, to: *mut Value) -> c_int;
    pub fn mc_entries(table: Address, from: u32, to: *mut [Value; 2]) -> u32;
    pub fn mc_metatable<'a>(table: Address) -> Value<'a>;
    pub fn mc_is_unwritten(table: Address) -> c_int;
    pub fn mc_set_unwritten(table: Address);
    pub fn mc_set_written(state: *mut lua_State, table: Address);
    pub fn mc_take_grown(table: Address) -> c_int;

    pub fn mc_code<'a>(function: Address) -> Value<'a>;
    pub fn mc_source<'a>(function: Address) -> Value<'a>;
    pub fn mc_cells(function: Address) -> u32;
    pub fn mc_cell<'a>(function: Address, place: u32) -> Value<'a>;
    pub fn mc_cell_name<'a>(function: Address, place: u32) -> Value<'a>;
    pub fn mc_cell_value<'a>(cell: Address) -> Value<'a>;
    pub fn mc_new_closure<'a>(state: *mut lua_State, like: Address, cells: *const Value) -> Value<'a>;
    pub fn mc_new_cell<'a>(state: *mut lua_State) -> Value<'a>;
    pub fn mc_set_cell(state: *mut lua_State, cell: Address, value: Value);

    pub fn mc_is_matcher(function: Address) -> c_int;
    pub fn mc_matcher(matcher: Address, text: &mut Value, pattern: &mut Value, matched: &mut c_int) -> usize;
    pub fn mc_gmatch(state: *mut lua_State) -> c_int;
    pub fn mc_set_matcher(matcher: Address, place: usize, matched: c_int);

    pub fn mc_height(thread: *mut lua_State) -> c_int;
    pub fn mc_stacked<'a>(thread: *mut lua_State, slot: c_int) -> Value<'a>;
    pub fn mc_handler(thread: *mut lua_State) -> c_int;
    pub fn mc_next_call(thread: *mut lua_State, previous: Address, call: &mut Call) -> Address;
    pub fn mc_next_open<'a>(thread: *mut lua_State, previous: Address, slot: &mut c_int) -> Value<'a>;
    pub fn mc_next_to_close(thread: *mut lua_State, previous: c_int) -> c_int;
    pub fn mc_reset(thread: *mut lua_State, size: c_int, status: c_int, handler: c_int);
    pub fn mc_add_call(thread: *mut lua_State, call: &Call, continuation: lua_KFunction);
    pub fn mc_open(thread: *mut lua_State, slot: c_int, cell: Address);
    pub fn mc_add_to_close(thread: *mut lua_State, slot: c_int);
}
