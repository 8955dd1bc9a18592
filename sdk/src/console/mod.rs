//! The plain data that passes between a cartridge and the console, and the console's way to make a [`Canvas`].
//!
//! Cartridges have no use for these names, which are not part of the SDK's promise. The layout of those that
//! derive `StableAbi` is: see [`abi`](crate::abi).
#![allow(missing_docs, non_local_definitions, unsafe_code)]

mod effect;
mod file_names;
mod picture;
mod signal;

#[cfg(not(target_family = "wasm"))]
pub use abi_stable::std_types::{RStr, RString};
pub use effect::*;
pub use file_names::*;
pub use picture::*;
pub use signal::*;

use crate::{Canvas, Group, View, Weight};

// abi_stable does not build for WebAssembly, where no string crosses a library's boundary.
#[cfg(target_family = "wasm")]
pub type RStr<'a> = &'a str;
#[cfg(target_family = "wasm")]
pub type RString = String;

/// The action of the mouse button, which follows the manifest's own in every setup.
pub const POINTER: &str = "pointer";

/// The height of a line of text, as a multiple of its size.
pub const LINE_HEIGHT: f32 = 1.25;

/// Gives the width and height of text of a size and weight, wrapped at a width unless that is 0.
#[cfg_attr(target_family = "wasm", expect(improper_ctypes_definitions))]
pub type Measure = extern "C" fn(RStr<'_>, f32, Weight, f32) -> Point;

/// An empty canvas for the console's own screens.
pub fn canvas(view: View, measure: Measure) -> Canvas {
    Canvas { picture: Picture::default(), view, measure, most_commands: usize::MAX }
}

/// What was drawn.
pub fn finish(canvas: Canvas) -> Picture {
    canvas.picture
}

/// Draws a game's finished picture on one of the console's screens, as a group.
pub fn append(canvas: &mut Canvas, picture: Picture) -> Group<'_> {
    canvas.group(|canvas| {
        canvas
            .picture
            .commands
            .extend(picture.commands.into_iter().map(|it| Command { embedded: true, ..it }));
        canvas.picture.moving |= picture.moving;
    })
}
