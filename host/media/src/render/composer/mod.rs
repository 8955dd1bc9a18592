//! Turns one command into primitives: the one place where a cartridge's numbers are made safe and its work is bounded.

mod images;
mod shapes;
mod text;

use std::sync::Arc;

use multicart_sdk::console::{Area, Command, FontFile, Point, Shape};

use super::{
    Bounds, Cache, Convex, Ink, Load, Overdraft, Primitive, Problems, Viewport, glyphs::Glyphs,
    sprites::Sprites, triangles::Triangles, viewport::FAR,
};
use crate::{
    font::{Face, OwnFont},
    limits::{FRAME_FILLS, FRAME_FONT_BYTES, FRAME_PRIMITIVES},
};

/// A smaller window has the budget of one with this many pixels, since not all work shrinks with it.
const SMALLEST_BUDGETED: usize = 640 * 360;
/// The work of a pixel that is on a soft edge or comes from a sprite.
const SLOW_PIXEL: usize = 4;

/// What is left to spend in this frame. Work is counted in filled pixels.
pub struct Budget {
    pub overdrawn: bool,
    work: usize,
    primitives: usize,
    glyphs: Glyphs,
    sprites: Sprites,
    /// One that cannot be used is `None`.
    fonts: Cache<FontFile, Option<Arc<OwnFont>>>,
}

impl Default for Budget {
    fn default() -> Self {
        let (glyphs, sprites, fonts) =
            (Glyphs::new(), Sprites::new(), Cache::new(FRAME_FONT_BYTES / 2, FRAME_FONT_BYTES));
        Self { overdrawn: false, work: 0, primitives: 0, glyphs, sprites, fonts }
    }
}

impl Budget {
    pub fn start_frame(&mut self, window: Bounds) {
        self.work = FRAME_FILLS.saturating_mul(window.pixels().max(SMALLEST_BUDGETED));
        (self.primitives, self.overdrawn) = (FRAME_PRIMITIVES, false);
        self.glyphs.start_frame();
        self.sprites.start_frame();
        self.fonts.start_frame();
    }
}

pub struct Composer<'a> {
    pub problems: &'a mut Problems,
    pub primitives: &'a mut Vec<Primitive>,
    pub triangles: &'a Triangles,
    pub budget: &'a mut Budget,
    pub load: Load<'a>,
    pub viewport: Viewport,
    /// The command's own.
    pub clip: Bounds,
    pub additive: bool,
    /// It draws in the pixels of a low resolution, where nothing is smoothed.
    pub hard: bool,
}

impl Composer<'_> {
    pub fn command(&mut self, index: usize, command: &Command) -> Result<(), Overdraft> {
        match &command.shape {
            Shape::Rect(rect) => self.rect(rect, command.turn),
            Shape::Line(line) => self.line(line),
            Shape::Triangle(triangle) => self.triangle(index, triangle.color),
            Shape::Sprite(sprite) => self.sprite(sprite),
            Shape::Text(text) => self.text(text, Face::of(text.weight).into(), "", command.turn),
            Shape::Tiles(tiles) => self.tiles(tiles, command.turn),
            Shape::Pixels(pixels) => self.pixels(pixels),
            Shape::Lettering(lettering) => self.lettering(lettering, command.turn),
            Shape::Manner(_) | Shape::Screen(_) => Ok(()),
        }
    }

    fn spend(&mut self, work: usize) -> Result<(), Overdraft> {
        self.budget.work = self.budget.work.checked_sub(work).ok_or(Overdraft::Work)?;
        Ok(())
    }

    fn push(&mut self, bounds: Bounds, ink: Ink) -> Result<(), Overdraft> {
        let bounds = bounds.intersection(self.clip);
        if bounds.is_empty() {
            return Ok(());
        }
        let (pixels, rim) = (bounds.pixels(), 2 * (bounds.width() + bounds.height()));
        let band = |width: f32| pixels.min(rim * (width as usize + 1)) + rim * SLOW_PIXEL;
        let adding = if self.additive { 2 * pixels } else { 0 };
        self.spend(
            adding
                + match ink {
                    Ink::Block(_) | Ink::Enlarged { .. } => pixels,
                    Ink::Convex { shade, .. } if shade.slant.is_some() => 2 * pixels * SLOW_PIXEL,
                    Ink::Convex { convex: Convex::Capsule { radius, .. }, .. } => band(radius),
                    Ink::Convex { outline, .. } => band(if outline > 0.0 { outline } else { FAR }),
                    Ink::Glyph { .. } | Ink::Sprite(_) => pixels * SLOW_PIXEL,
                },
        )?;
        self.budget.primitives = self.budget.primitives.checked_sub(1).ok_or(Overdraft::Primitives)?;
        self.primitives.push(Primitive { bounds, clip: self.clip, ink, additive: self.additive });
        Ok(())
    }
}

/// An angle, clockwise.
#[derive(Clone, Copy)]
struct Angle {
    sin: f32,
    cos: f32,
    /// It is a whole number of right angles.
    upright: bool,
}

impl Angle {
    #[inline]
    fn of(degrees: f32) -> Self {
        if degrees == 0.0 {
            return Self { sin: 0.0, cos: 1.0, upright: true };
        }
        let ((sin, cos), upright) = ((degrees % 360.0).to_radians().sin_cos(), degrees % 90.0 == 0.0);
        if upright {
            Self { sin: sin.round(), cos: cos.round(), upright }
        } else {
            Self { sin, cos, upright }
        }
    }

    /// Where a step from `center` leads, once it is turned.
    fn step(self, center: Point, x: f32, y: f32) -> Point {
        Point { x: center.x + x * self.cos - y * self.sin, y: center.y + x * self.sin + y * self.cos }
    }

    fn about(self, center: Point, point: Point) -> Point {
        self.step(center, point.x - center.x, point.y - center.y)
    }

    /// Of a turned rectangle, clockwise.
    fn corners(self, center: Point, Point { x, y }: Point) -> [Point; 4] {
        [(-x, -y), (x, -y), (x, y), (-x, y)].map(|(x, y)| self.step(center, x, y))
    }
}

/// The same area, from its top left corner.
fn forward(Area { x, y, width, height }: Area) -> Area {
    Area { x: x + width.min(0.0), y: y + height.min(0.0), width: width.abs(), height: height.abs() }
}
