//! What the console offers a module, as safe functions.
#![allow(unsafe_code)]

use crate::{
    Player, Weight,
    console::{Area, Lettering, Point},
};

mod raw {
    use super::Point;

    #[link(wasm_import_module = "multicart")]
    unsafe extern "C" {
        pub fn text(path: *const u8, length: usize, buffer: *mut u8, room: usize) -> isize;
        pub fn snapshot(buffer: *mut u8, room: usize) -> isize;
        pub fn signal(player: usize, index: u32, buffer: *mut u8, room: usize) -> isize;
        pub fn file_name(index: u32, buffer: *mut u8, room: usize) -> isize;
        pub fn file(name: *const u8, length: usize, buffer: *mut u8, room: usize) -> isize;
        pub fn measure(text: *const u8, length: usize, size: f32, weight: u32, wrap: f32, out: *mut Point);
        pub fn measure_lettering(record: *const u8, length: usize, out: *mut Point);
        // These only read, and the console traps if the bytes are outside the module's memory.
        pub safe fn answer(bytes: *const u8, length: usize);
        pub safe fn shape(record: *const u8, length: usize);
        pub safe fn clip(x: f32, y: f32, width: f32, height: f32);
        pub safe fn effect(record: *const u8, length: usize);
        pub safe fn bot_signal(record: *const u8, length: usize);
        pub safe fn embed(name: *const u8, name_length: usize, bytes: *const u8, length: usize);
        pub safe fn print(line: *const u8, length: usize);
        pub safe fn fail(message: *const u8, length: usize) -> !;
        pub safe fn panic(message: *const u8, length: usize) -> !;
    }
}

/// `copy` gives the whole length of something, or -1 if there is none. It fills the buffer if that has the room.
fn fetch(copy: impl Fn(*mut u8, usize) -> isize) -> Option<Vec<u8>> {
    let mut bytes = vec![0; usize::try_from(copy(std::ptr::null_mut(), 0)).ok()?];
    copy(bytes.as_mut_ptr(), bytes.len());
    Some(bytes)
}

pub fn text(path: &str) -> Vec<u8> {
    // SAFETY: the console reads the path, and writes no more than the room that `fetch` has.
    fetch(|buffer, room| unsafe { raw::text(path.as_ptr(), path.len(), buffer, room) }).unwrap_or_default()
}

pub fn snapshot() -> Vec<u8> {
    // SAFETY: the console writes no more than the room that `fetch` has.
    fetch(|buffer, room| unsafe { raw::snapshot(buffer, room) }).unwrap_or_default()
}

pub fn signal(player: Player, index: u32) -> Option<Vec<u8>> {
    // SAFETY: as for `snapshot`.
    fetch(|buffer, room| unsafe { raw::signal(player.number(), index, buffer, room) })
}

pub fn file_name(index: u32) -> Option<String> {
    // SAFETY: as for `snapshot`.
    String::from_utf8(fetch(|buffer, room| unsafe { raw::file_name(index, buffer, room) })?).ok()
}

pub fn file(name: &str) -> Vec<u8> {
    // SAFETY: as for `text`.
    fetch(|buffer, room| unsafe { raw::file(name.as_ptr(), name.len(), buffer, room) }).unwrap_or_default()
}

#[expect(improper_ctypes_definitions)]
pub extern "C" fn measure(text: &str, size: f32, weight: Weight, wrap: f32) -> Point {
    let mut out = Point::default();
    // SAFETY: the console reads the text, and writes two floats to `out`.
    unsafe { raw::measure(text.as_ptr(), text.len(), size, weight as u32, wrap, &mut out) };
    out
}

/// The console finds the font's file itself.
#[expect(improper_ctypes_definitions)]
pub extern "C" fn measure_lettering(lettering: &Lettering, _: &'static [u8]) -> Point {
    let (record, mut out) = (postcard::to_allocvec(lettering).unwrap_or_default(), Point::default());
    // SAFETY: the console reads the record, and writes two floats to `out`.
    unsafe { raw::measure_lettering(record.as_ptr(), record.len(), &mut out) };
    out
}

pub fn answer(bytes: &[u8]) {
    raw::answer(bytes.as_ptr(), bytes.len());
}

pub fn shape(record: &[u8]) {
    raw::shape(record.as_ptr(), record.len());
}

pub fn clip(Area { x, y, width, height }: Area) {
    raw::clip(x, y, width, height);
}

pub fn effect(record: &[u8]) {
    raw::effect(record.as_ptr(), record.len());
}

pub fn bot_signal(record: &[u8]) {
    raw::bot_signal(record.as_ptr(), record.len());
}

pub fn embed(name: &str, bytes: &[u8]) {
    raw::embed(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len());
}

pub fn print(line: &str) {
    raw::print(line.as_ptr(), line.len());
}

pub fn fail(message: &str) -> ! {
    raw::fail(message.as_ptr(), message.len())
}

pub fn panic(message: &str) -> ! {
    raw::panic(message.as_ptr(), message.len())
}
