//! The plain data that passes between a cartridge and the console, and the console's way to make a [`Canvas`].
//!
//! Cartridges have no use for these names, which are not part of the SDK's promise. The layout of those that
//! derive `StableAbi` is: see [`abi`](crate::abi).
#![allow(missing_docs, non_local_definitions, unsafe_code)]

mod bulk;
mod command;
mod effect;
mod file_names;
mod packed;
mod picture;
mod signal;

#[cfg(not(target_family = "wasm"))]
pub use abi_stable::std_types::{RBox, RSlice, RStr, RString, RVec};
pub use bulk::*;
pub use effect::*;
pub use file_names::*;
pub use picture::*;
pub use signal::*;

use crate::{Canvas, Files, Group, View, Weight, canvas::Ruler};

// abi_stable does not build for WebAssembly, where no string crosses a library's boundary.
#[cfg(target_family = "wasm")]
pub type RStr<'a> = &'a str;
#[cfg(target_family = "wasm")]
pub type RString = String;
#[cfg(target_family = "wasm")]
pub type RSlice<'a, T> = &'a [T];
#[cfg(target_family = "wasm")]
pub type RVec<T> = Vec<T>;
#[cfg(target_family = "wasm")]
pub type RBox<T> = Box<T>;

/// The action of the mouse button, which follows the manifest's own in every setup.
pub const POINTER: &str = "pointer";

/// The most bytes of a game's progress, as JSON.
pub const MOST_PROGRESS: usize = 1 << 20;

/// The height of a line of text, as a multiple of its size.
pub const LINE_HEIGHT: f32 = 1.25;

/// Gives the width and height of text of a size and weight, wrapped at a width unless that is 0.
#[cfg_attr(target_family = "wasm", expect(improper_ctypes_definitions))]
pub type Measure = extern "C" fn(RStr<'_>, f32, Weight, f32) -> Point;

/// Gives the width and height of text in a cartridge's font, from the bytes of the font's file. A missing file has none.
#[cfg_attr(target_family = "wasm", expect(improper_ctypes_definitions))]
pub type MeasureLettering = extern "C" fn(&Lettering, RSlice<'static, u8>) -> Point;

/// An empty canvas for the console's own screens.
pub fn canvas(view: View, measure: Measure) -> Canvas {
    Canvas::new(view, Ruler { measure, measure_lettering: None, files: Files::default() }, None, usize::MAX)
}

/// What was drawn.
pub fn finish(canvas: Canvas) -> Picture {
    canvas.finish()
}

/// Draws a game's finished picture on one of the console's screens, as a group.
pub fn append<'a>(canvas: &'a mut Canvas, picture: &Picture) -> Group<'a> {
    canvas.group(|canvas| {
        let embedded = picture.commands.iter().map(|it| Command { embedded: true, ..it.clone() });
        canvas.picture.commands.extend(embedded);
        canvas.picture.moving |= picture.moving;
    })
}
