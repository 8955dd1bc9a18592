//! Turns a game's pictures into pixels and its sounds into samples, and describes the player's devices as plain data.
//!
//! It touches no file, process, thread, socket or clock, and knows only the SDK's plain types.

#![forbid(unsafe_code)]

// The desktop's tests compile `render/sample.rs` too, so that file names this crate as they do.
#[cfg(test)]
extern crate self as multicart_media;

pub mod audio;
pub mod capture;
pub mod font;
pub mod input;
pub mod limits;
#[cfg(test)]
#[expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "a long run is asked for and timed")]
#[path = "../../../tests/mutation.rs"]
mod mutation;
pub mod render;

/// Gives the bytes of a named file. It is asked only for a name that is not cached, so a name must always stand for
/// the same bytes. To that end the console puts a build's hash and a `:` before each of a cartridge's names.
pub type Load<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

/// A file's name as its cartridge wrote it, for messages.
fn plain_name(name: &str) -> &str {
    name.split_once(':').map_or(name, |(_, file)| file)
}
