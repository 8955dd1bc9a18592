//! The functions that cross between the player and its worker's script, `page/worker.ts`.
#![allow(unsafe_code)]

use std::{borrow::Cow, cell::RefCell, panic};

use multicart_engine::{with_module_imports, worker::module::ModuleMemory};

use crate::{messages::Outbound, modules, site::Site};

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// Copies one of the byte strings that came with the call in progress.
    fn take(index: u32, to: *mut u8);
    #[link_name = "send"]
    fn send_raw(json: *const u8, json_length: usize, bytes: *const u8, length: usize);
    /// Since the worker started.
    pub safe fn millis() -> f64;
    /// Since 1970.
    pub safe fn date() -> f64;
    pub safe fn minutes_behind_utc() -> i32;
    pub safe fn random() -> u32;

    /// Each of these three that fails gives the length of its reason, to be taken. Otherwise it gives 0.
    fn compile(handle: u32, bytes: *const u8, length: usize) -> usize;
    safe fn instantiate(handle: u32) -> usize;
    fn call(handle: u32, name: *const u8, length: usize, argument: u32, result: *mut u32) -> usize;
    fn exports(handle: u32, name: *const u8, length: usize) -> bool;
    pub safe fn discard(handle: u32);

    /// These three are about the module that is being called.
    safe fn memory_size() -> u32;
    fn read_memory(at: u32, length: u32, to: *mut u8);
    fn write_memory(at: u32, length: u32, from: *const u8);
    /// Ends the module's call as soon as the import in progress returns.
    pub safe fn stop();
}

/// `length` must be the one that the script gave.
fn taken(index: u32, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the script writes as many bytes as it has announced.
    unsafe { take(index, bytes.as_mut_ptr()) };
    bytes
}

pub fn send(message: &Outbound) {
    send_with(message, &[]);
}

pub fn send_with(message: &Outbound, bytes: &[u8]) {
    let Ok(json) = serde_json::to_vec(message) else { return };
    // SAFETY: the script only reads the two slices, and before it returns.
    unsafe { send_raw(json.as_ptr(), json.len(), bytes.as_ptr(), bytes.len()) };
}

/// The error is JSON.
fn outcome(reason: usize) -> Result<(), Vec<u8>> {
    if reason == 0 { Ok(()) } else { Err(taken(0, reason)) }
}

pub fn compile_module(handle: u32, bytes: &[u8]) -> Result<(), Vec<u8>> {
    // SAFETY: the script only reads the slice.
    outcome(unsafe { compile(handle, bytes.as_ptr(), bytes.len()) })
}

pub fn instantiate_module(handle: u32) -> Result<(), Vec<u8>> {
    outcome(instantiate(handle))
}

pub fn call_module(handle: u32, name: &str, argument: u32) -> Result<u32, Vec<u8>> {
    let mut result = 0;
    // SAFETY: the script reads the name, and writes one number.
    outcome(unsafe { call(handle, name.as_ptr(), name.len(), argument, &raw mut result) }).map(|()| result)
}

pub fn module_exports(handle: u32, name: &str) -> bool {
    // SAFETY: the script only reads the name.
    unsafe { exports(handle, name.as_ptr(), name.len()) }
}

/// The memory of the module that is being called, which only the script can reach.
struct Called;

fn is_inside(at: u32, length: u32) -> bool {
    at.checked_add(length).is_some_and(|end| end <= memory_size())
}

impl ModuleMemory for Called {
    fn get(&self, at: u32, length: u32) -> Option<Cow<'_, [u8]>> {
        let mut bytes = is_inside(at, length).then(|| vec![0; length as usize])?;
        // SAFETY: the script writes `length` bytes.
        unsafe { read_memory(at, length, bytes.as_mut_ptr()) };
        Some(bytes.into())
    }

    fn set(&mut self, at: u32, bytes: &[u8]) -> Option<()> {
        let length = bytes.len() as u32;
        // SAFETY: the script only reads the slice.
        is_inside(at, length).then(|| unsafe { write_memory(at, length, bytes.as_ptr()) })
    }
}

/// The script links each of these to the import of the same name.
macro_rules! export_imports {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        const _: () = {
            #[unsafe(export_name = concat!("multicart.", stringify!($name)))]
            extern "C" fn import($($argument: $type),*) -> $result {
                modules::serve(|surroundings| surroundings.$name(&mut Called, $($argument),*))
            }
        };
    )*};
}
with_module_imports!(export_imports);

#[unsafe(no_mangle)]
extern "C" fn receive(json_length: usize, bytes_length: usize) {
    thread_local!(static SITE: RefCell<Site> = {
        panic::set_hook(Box::new(|info| send(&Outbound::Panic { cause: &info.to_string() })));
        RefCell::default()
    });
    let (json, bytes) = (taken(0, json_length), taken(1, bytes_length));
    match serde_json::from_slice(&json) {
        Ok(message) => SITE.with_borrow_mut(|site| site.receive(message, bytes)),
        Err(error) => {
            send(&Outbound::Print { line: &format!("A message from the page was dropped: {error}") })
        }
    }
}
