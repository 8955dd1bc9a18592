//! The display list. All numbers in it come from a cartridge, so any may be huge, negative or NaN.

use serde::{Deserialize, Serialize};

use super::RString;
use crate::{Align, Color, Weight};

/// One frame, back to front.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub commands: Vec<Command>,
    /// It will change with the clock alone.
    pub moving: bool,
}

/// A shape that depends on no other, so that two frames can be compared one command at a time.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Command {
    pub shape: Shape,
    pub clip: Area,
    /// It is a game's, inside a screen of the console's. The two have separate drawing budgets.
    #[serde(skip)]
    pub embedded: bool,
}

#[repr(u8)]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
#[cfg_attr(not(target_family = "wasm"), sabi(kind(WithNonExhaustive(size = [u64; 16], assert_nonexhaustive = Shape))))]
pub enum Shape {
    Rect(Rect),
    Line(Line),
    Triangle(Triangle),
    Sprite(Sprite),
    Text(Text),
}

#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl From<(f32, f32)> for Point {
    fn from((x, y): (f32, f32)) -> Self {
        Self { x, y }
    }
}

#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    /// The clip of a shape that has none. It is small enough to keep the fractions of an intersection.
    pub const EVERYWHERE: Self = Self { x: -32768.0, y: -32768.0, width: 65536.0, height: 65536.0 };

    /// The part that both cover.
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = (self.x + self.width).min(other.x + other.width);
        let bottom = (self.y + self.height).min(other.y + other.height);
        Self { x, y, width: (right - x).max(0.0), height: (bottom - y).max(0.0) }
    }
}

/// Also a circle, when the radius is half the side.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Rect {
    pub area: Area,
    pub radius: f32,
    /// The width of a border inside the area, or 0 to fill it.
    pub outline: f32,
    pub color: Color,
    /// The colour at the bottom, or at the right if `sideways`.
    pub end_color: Color,
    pub sideways: bool,
}

/// With round ends.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Line {
    pub from: Point,
    pub to: Point,
    pub width: f32,
    pub color: Color,
}

#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Triangle {
    pub corners: [Point; 3],
    pub color: Color,
}

#[repr(C)]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Sprite {
    pub file: RString,
    pub area: Area,
    /// In the image's pixels. With no width, the whole image.
    pub part: Area,
    /// Degrees clockwise about the centre of `area`, after flipping.
    pub turn: f32,
    pub flip_x: bool,
    pub flip_y: bool,
    pub crisp: bool,
    pub tint: Color,
}

#[repr(C)]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Text {
    pub text: RString,
    pub at: Point,
    /// The height of the em. Capitals are centred in a line of [`LINE_HEIGHT`](super::LINE_HEIGHT) times this.
    pub size: f32,
    pub weight: Weight,
    pub align: Align,
    /// `at.y` is the middle of all the lines, not the top of the first.
    pub middle: bool,
    /// The widest that a line may be, or 0 to break at `\n` only.
    pub wrap: f32,
    pub color: Color,
}
