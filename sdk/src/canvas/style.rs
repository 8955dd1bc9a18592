//! The ways in which a shape can be changed just after it is drawn.

use serde::{Deserialize, Serialize};

use crate::{
    Color,
    console::{Area, Measure, Rect, Sprite, Text},
};

/// How heavy text is.
#[repr(u8)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub enum Weight {
    /// For sentences.
    Regular,
    /// For labels.
    Medium,
    /// For titles and figures.
    Bold,
}

/// Which part of each line of text stands at its x.
#[repr(u8)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub enum Align {
    /// Its start.
    Left,
    /// Its middle.
    Center,
    /// Its end.
    Right,
}

/// Changes the rectangle or circle that was just drawn.
#[derive(Debug)]
pub struct RectStyle<'a>(pub(super) &'a mut Rect);

impl RectStyle<'_> {
    /// Rounds the corners.
    pub fn radius(self, radius: f32) -> Self {
        self.0.radius = radius;
        self
    }

    /// Draws only a border of this width, inside the shape.
    pub fn outline(self, width: f32) -> Self {
        self.0.outline = width;
        self
    }

    /// Shades to this colour at the bottom.
    pub fn gradient(self, bottom: Color) -> Self {
        (self.0.end_color, self.0.sideways) = (bottom, false);
        self
    }

    /// Shades to this colour at the right.
    pub fn gradient_right(self, right: Color) -> Self {
        (self.0.end_color, self.0.sideways) = (right, true);
        self
    }
}

/// Changes the sprite that was just drawn.
#[derive(Debug)]
pub struct SpriteStyle<'a>(pub(super) &'a mut Sprite);

impl SpriteStyle<'_> {
    /// Shows only this part of the image, in its own pixels.
    pub fn part(self, x: f32, y: f32, width: f32, height: f32) -> Self {
        self.0.part = Area { x, y, width, height };
        self
    }

    /// Turns it clockwise about its centre.
    pub fn turn(self, degrees: f32) -> Self {
        self.0.turn = degrees;
        self
    }

    /// Mirrors left and right.
    pub fn flip_x(self) -> Self {
        self.0.flip_x = true;
        self
    }

    /// Mirrors top and bottom.
    pub fn flip_y(self) -> Self {
        self.0.flip_y = true;
        self
    }

    /// Multiplies its colours and opacity by this colour.
    pub fn tint(self, tint: Color) -> Self {
        self.0.tint = tint;
        self
    }

    /// Scales without smoothing, for pixel art.
    pub fn crisp(self) -> Self {
        self.0.crisp = true;
        self
    }
}

/// Changes the text that was just drawn.
#[derive(Debug)]
pub struct TextStyle<'a>(pub(super) &'a mut Text, pub(super) Measure);

impl TextStyle<'_> {
    /// Sets the weight.
    pub fn weight(self, weight: Weight) -> Self {
        self.0.weight = weight;
        self
    }

    /// Short for [`Weight::Medium`].
    pub fn medium(self) -> Self {
        self.weight(Weight::Medium)
    }

    /// Short for [`Weight::Bold`].
    pub fn bold(self) -> Self {
        self.weight(Weight::Bold)
    }

    /// Sets which part of each line stands at x.
    pub fn align(self, align: Align) -> Self {
        self.0.align = align;
        self
    }

    /// Puts the middle of the text at y, in place of its top.
    pub fn middle(self) -> Self {
        self.0.middle = true;
        self
    }

    /// Centres it on x and y both.
    pub fn center(self) -> Self {
        self.align(Align::Center).middle()
    }

    /// Breaks lines between words so that none is wider than this.
    pub fn wrap(self, width: f32) -> Self {
        self.0.wrap = width;
        self
    }

    /// Shrinks it, if need be, to this width. Set the weight first.
    pub fn fit(self, width: f32) -> Self {
        let needed = (self.1)(self.0.text.as_str().into(), self.0.size, self.0.weight, self.0.wrap).x;
        if needed > width {
            self.0.size *= width / needed;
        }
        self
    }
}
