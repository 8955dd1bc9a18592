//! The display list. All numbers in it come from a cartridge, so any may be huge, negative or NaN.

use serde::{Deserialize, Serialize};

use super::{Lettering, Pixels, RBox, RString, Tiles};
use crate::{Align, Color, Weight};

/// One frame, back to front.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    #[serde(with = "super::packed")]
    pub commands: Vec<Command>,
    /// It will change with the clock alone.
    pub moving: bool,
}

/// A shape that depends on no other, so that two frames can be compared one command at a time.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Command {
    pub shape: Shape,
    pub clip: Area,
    /// Degrees clockwise about the centre of a rectangle, or about the `at` of text or tiles. Other shapes say
    /// themselves how they lie.
    pub turn: f32,
    /// Its light is added to what is under it.
    pub additive: bool,
    /// It is a game's, inside a screen of the console's. The two have separate drawing budgets.
    #[serde(skip)]
    pub embedded: bool,
    /// It is drawn in the pixels of the next [`Screen`] in the list, and not on the canvas.
    #[serde(skip)]
    pub inset: bool,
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
    // Since 1.1.
    Manner(Manner),
    Tiles(RBox<Tiles>),
    Pixels(RBox<Pixels>),
    Lettering(RBox<Lettering>),
    Screen(Screen),
}

/// The `turn` and `additive` of the next shape, on its way out of a cartridge. No [`Command`] holds one.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Manner {
    pub turn: f32,
    pub additive: bool,
}

/// Shows the inset commands before it in hard pixels, enlarged inside an area. Only the console makes one.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Screen {
    pub area: Area,
    pub resolution: [u32; 2],
    pub tint: Color,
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

    /// The least upright area that holds these points.
    pub fn around(points: [Point; 4]) -> Self {
        let [across, down] = [points.map(|point| point.x), points.map(|point| point.y)];
        let [x, y] = [across, down].map(|all| all.into_iter().fold(f32::INFINITY, f32::min));
        let [right, bottom] = [across, down].map(|all| all.into_iter().fold(f32::NEG_INFINITY, f32::max));
        Self { x, y, width: right - x, height: bottom - y }
    }

    pub fn center(self) -> Point {
        Point { x: self.x + self.width / 2.0, y: self.y + self.height / 2.0 }
    }

    pub fn corners(self) -> [Point; 4] {
        let (right, bottom) = (self.x + self.width, self.y + self.height);
        [(self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)].map(Point::from)
    }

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
