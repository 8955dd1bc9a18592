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
pub mod render;
