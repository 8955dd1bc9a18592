//! The shapes that carry lists: tiles, pixels, and text in a cartridge's own font. They are boxed, so that a
//! [`Shape`](super::Shape) stays small. As in every shape, any number in them may be nonsense.

use serde::{Deserialize, Serialize};

use super::{Point, RString, RVec, Sprite, Text};
use crate::Color;

/// The part of a layer of tiles that is in view.
#[repr(C)]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Tiles {
    /// The top left corner of the first cell.
    pub at: Point,
    /// Canvas units to a pixel of the map.
    pub scale: f32,
    /// The width and height of a cell, in pixels of the map.
    pub cell: Point,
    pub columns: u32,
    /// Row by row: 0 for an empty cell, or else the number of its look, from 1.
    pub cells: RVec<u32>,
    /// Each has its area in pixels of the map from its cell's top left corner, and no tint of its own.
    pub looks: RVec<Sprite>,
    pub tint: Color,
}

/// An image that the game has made.
#[repr(C)]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Pixels {
    /// Where and how it is drawn. It names no file.
    pub sprite: Sprite,
    pub columns: u32,
    /// Row by row. A pixel is its place in the palette, or red, green, blue and opacity if the palette is empty.
    #[serde(with = "bytes")]
    pub bytes: RVec<u8>,
    /// A place past its end is clear.
    pub palette: RVec<Color>,
}

/// Text in a font of the cartridge's.
#[repr(C)]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Lettering {
    pub text: Text,
    pub font: FontFile,
}

#[repr(C)]
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct FontFile {
    pub file: RString,
    /// The file is an image with a letter in each cell, and not a TTF or OTF. Only then do the rest count.
    pub is_sheet: bool,
    /// The width and height of a cell, in the image's pixels.
    pub cell: [u32; 2],
    /// What the cells show, row by row.
    pub letters: RString,
    /// A letter is as wide as its ink and one pixel more, and not as its cell.
    pub proportional: bool,
}

/// Copies bytes in one piece, where serde would go through them one by one.
mod bytes {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::RVec;

    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytes)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<RVec<u8>, D::Error> {
        serde_bytes::ByteBuf::deserialize(deserializer).map(|bytes| bytes.into_vec().into())
    }
}
