//! The ways in which a shape can be changed just after it is drawn.

use serde::{Deserialize, Serialize};

use super::{Font, Ruler};
use crate::{
    Color,
    console::{Area, Command, Lettering, RBox, Rect, Shape, Sprite, Text},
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
pub struct RectStyle<'a>(&'a mut Rect, &'a mut bool);

impl<'a> RectStyle<'a> {
    pub(super) fn of(Command { shape, additive, .. }: &'a mut Command) -> Self {
        let Shape::Rect(rect) = shape else { unreachable!("a rectangle was just drawn") };
        Self(rect, additive)
    }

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

    /// Adds its light to what is under it, in place of covering that.
    pub fn additive(self) -> Self {
        *self.1 = true;
        self
    }
}

/// Changes the sprite that was just drawn.
#[derive(Debug)]
pub struct SpriteStyle<'a>(&'a mut Sprite, &'a mut bool);

impl<'a> SpriteStyle<'a> {
    pub(super) fn of(Command { shape, additive, .. }: &'a mut Command) -> Self {
        match shape {
            Shape::Sprite(sprite) => Self(sprite, additive),
            Shape::Pixels(pixels) => Self(&mut pixels.sprite, additive),
            _ => unreachable!("an image was just drawn"),
        }
    }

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

    /// Adds its light to what is under it, in place of covering that.
    pub fn additive(self) -> Self {
        *self.1 = true;
        self
    }
}

/// Changes the text that was just drawn.
#[derive(Debug)]
pub struct TextStyle<'a>(pub(super) &'a mut Command, pub(super) &'a Ruler);

impl TextStyle<'_> {
    /// Sets the weight.
    pub fn weight(mut self, weight: Weight) -> Self {
        self.text().weight = weight;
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
    pub fn align(mut self, align: Align) -> Self {
        self.text().align = align;
        self
    }

    /// Puts the middle of the text at y, in place of its top.
    pub fn middle(mut self) -> Self {
        self.text().middle = true;
        self
    }

    /// Centres it on x and y both.
    pub fn center(self) -> Self {
        self.align(Align::Center).middle()
    }

    /// Breaks lines between words so that none is wider than this.
    pub fn wrap(mut self, width: f32) -> Self {
        self.text().wrap = width;
        self
    }

    /// Sets it in a font of the cartridge's, which has one weight.
    pub fn font(mut self, font: Font) -> Self {
        let lettering = Lettering { text: self.text().clone(), font: font.to_file() };
        self.0.shape = Shape::Lettering(RBox::new(lettering));
        self
    }

    /// Shrinks it, if need be, to this width. Set the weight or the font first.
    pub fn fit(mut self, width: f32) -> Self {
        let needed = match &self.0.shape {
            Shape::Lettering(lettering) => self.1.lettering(lettering).x,
            Shape::Text(text) => self.1.text(&text.text, text.size, text.weight, text.wrap).x,
            _ => 0.0,
        };
        if needed > width {
            self.text().size *= width / needed;
        }
        self
    }

    /// Adds its light to what is under it, in place of covering that.
    pub fn additive(self) -> Self {
        self.0.additive = true;
        self
    }

    fn text(&mut self) -> &mut Text {
        match &mut self.0.shape {
            Shape::Text(text) => text,
            Shape::Lettering(lettering) => &mut lettering.text,
            _ => unreachable!("text was just drawn"),
        }
    }
}
