//! What both renderers draw: shapes in pixels, with every number sane.

use std::sync::Arc;

use multicart_sdk::{Color, console::Point};

use super::{Bounds, bitmap::Bitmap, convex::Convex, glyphs::Mask};

/// One thing to draw.
#[derive(Debug, Clone)]
pub struct Primitive {
    /// The pixels that it may change. They are inside `clip`, and there is at least one.
    pub bounds: Bounds,
    pub clip: Bounds,
    pub ink: Ink,
    /// Its light is added to what is under it.
    pub additive: bool,
}

#[derive(Debug, Clone)]
pub enum Ink {
    /// Fills the bounds.
    Block(Shade),
    /// Fills a convex shape, or only a border `outline` wide inside it if that is above 0.
    Convex {
        convex: Convex,
        outline: f32,
        shade: Shade,
    },
    /// Colour through a mask that lies on `place`.
    Glyph {
        mask: Arc<Mask>,
        place: Bounds,
        color: Color,
    },
    Sprite(Projection),
    /// An opaque bitmap that fills `place`, with `factor` by `factor` pixels for each of its own.
    Enlarged {
        bitmap: Arc<Bitmap>,
        place: Bounds,
        factor: usize,
    },
}

/// A colour that changes evenly from the top of an area to its bottom, or from its left to its right.
#[derive(Debug, Clone, Copy)]
pub struct Shade {
    pub from: Color,
    pub to: Color,
    pub sideways: bool,
    pub over: Bounds,
    /// For a turned shape: how far the colour has come for each pixel right of the middle of `over`, and below it.
    pub slant: Option<Point>,
}

impl Shade {
    pub fn flat(color: Color) -> Self {
        Self { from: color, to: color, sideways: false, over: Bounds::default(), slant: None }
    }

    #[inline]
    pub fn at(&self, x: f32, y: f32) -> Color {
        if self.from == self.to {
            self.from
        } else if let Some(slant) = self.slant {
            let middle = self.over.center();
            self.from.mix(self.to, 0.5 + (x - middle.x) * slant.x + (y - middle.y) * slant.y)
        } else if self.sideways {
            self.from.mix(self.to, (x - self.over.left as f32) / self.over.width() as f32)
        } else {
            self.from.mix(self.to, (y - self.over.top as f32) / self.over.height() as f32)
        }
    }

    pub fn is_opaque(&self) -> bool {
        self.from.a == 255 && self.to.a == 255
    }
}

/// A bitmap laid on the window.
#[derive(Debug, Clone)]
pub struct Projection {
    pub bitmap: Arc<Bitmap>,
    /// The pixels that it lies on, before any clipping.
    pub place: Bounds,
    /// Where the middle of the bitmap lies.
    pub center: Point,
    /// How far in the bitmap a step of one pixel to the right goes, and a step down.
    pub steps: [Point; 2],
    /// Its edge, unless that is the primitive's bounds.
    pub edge: Option<Convex>,
    pub crisp: bool,
    pub tint: Color,
}

impl Projection {
    /// The point of the bitmap that shows at a point of the window.
    pub fn source(&self, x: f32, y: f32) -> Point {
        let (x, y, [right, down]) = (x - self.center.x, y - self.center.y, self.steps);
        // The nudge settles which of two pixels a point exactly between them shows, for both renderers.
        let nudge = if self.crisp { 1.0 / 256.0 } else { 0.0 };
        Point {
            x: x * right.x + y * down.x + (self.bitmap.width as f32 / 2.0 + nudge),
            y: x * right.y + y * down.y + (self.bitmap.height as f32 / 2.0 + nudge),
        }
    }
}

impl Primitive {
    /// Whether nothing under it shows anywhere in `area`.
    pub fn hides(&self, area: Bounds) -> bool {
        self.bounds.contains(area)
            && !self.additive
            && match &self.ink {
                Ink::Block(shade) => shade.is_opaque(),
                Ink::Convex { convex, outline, shade } => {
                    let inside = |x: i32, y: i32| convex.covers(x as f32, y as f32);
                    let rows = [area.top, area.bottom];
                    *outline == 0.0
                        && shade.is_opaque()
                        && rows.iter().all(|&y| inside(area.left, y) && inside(area.right, y))
                }
                Ink::Glyph { .. } => false,
                Ink::Enlarged { .. } => true,
                Ink::Sprite(sprite) => sprite.edge.is_none() && sprite.bitmap.opaque && sprite.tint.a == 255,
            }
    }

    /// A hash of the part of an enlarged bitmap that shows in an area. A game with a low resolution makes a new bitmap
    /// for any change, and this tells where the change is.
    pub fn enlarged_print(bitmap: &Bitmap, place: Bounds, factor: usize, area: Bounds) -> u64 {
        let Bounds { left, top, right, bottom } = area.intersection(place);
        let source = |from: i32, to: i32, start: i32| {
            (from - start) as usize / factor..((to - start) as usize).div_ceil(factor)
        };
        let mut print = Print(0);
        for y in source(top, bottom, place.top) {
            let (pairs, last) = bitmap.row(y)[source(left, right, place.left)].as_chunks();
            print = pairs.iter().fold(print, |print, &[first, second]| print.pair(first, second));
            print = last.iter().fold(print, |print, &pixel| print.word(pixel.into()));
        }
        print.0
    }

    /// A hash of all that decides its pixels, but for those of an enlarged bitmap.
    pub fn fingerprint(&self) -> u64 {
        let print = Print(self.additive.into()).bounds(self.bounds);
        match &self.ink {
            Ink::Block(shade) => print.word(1).shade(shade),
            Ink::Convex { convex, outline, shade } => {
                print.word(2).convex(convex).floats(*outline, 0.0).shade(shade)
            }
            Ink::Glyph { mask, place, color } => print.word(3).word(mask.id).bounds(*place).color(*color),
            Ink::Enlarged { place, factor, .. } => print.word(6).bounds(*place).word(*factor as u64),
            Ink::Sprite(Projection { bitmap, center, steps, edge, crisp, tint, place: _ }) => {
                let print = edge.as_ref().map_or(print, |edge| print.convex(edge));
                print
                    .word(4 + u64::from(*crisp))
                    .word(bitmap.id)
                    .points(&[*center])
                    .points(steps)
                    .color(*tint)
            }
        }
        .0
    }
}

/// Adds a word to a hash. The order of the words matters.
#[inline(always)]
pub fn stir(hash: u64, word: u64) -> u64 {
    let product = (hash ^ word ^ 0x243f_6a88_85a3_08d3) as u128 * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

#[derive(Clone, Copy)]
struct Print(u64);

impl Print {
    fn word(self, word: u64) -> Self {
        Self(stir(self.0, word))
    }

    fn pair(self, first: u32, second: u32) -> Self {
        self.word(u64::from(first) << 32 | u64::from(second))
    }

    fn floats(self, first: f32, second: f32) -> Self {
        self.pair(first.to_bits(), second.to_bits())
    }

    fn points(self, points: &[Point]) -> Self {
        points.iter().fold(self, |print, point| print.floats(point.x, point.y))
    }

    fn bounds(self, Bounds { left, top, right, bottom }: Bounds) -> Self {
        self.pair(left as u32, top as u32).pair(right as u32, bottom as u32)
    }

    fn color(self, Color { r, g, b, a }: Color) -> Self {
        self.word(u32::from_le_bytes([r, g, b, a]).into())
    }

    fn shade(self, &Shade { from, to, sideways, over, slant }: &Shade) -> Self {
        if from == to {
            self.color(from)
        } else {
            self.color(from).color(to).word(sideways.into()).bounds(over).points(slant.as_slice())
        }
    }

    fn convex(self, convex: &Convex) -> Self {
        match *convex {
            Convex::Rounded { center, half, radius } => self.points(&[center, half]).floats(radius, -1.0),
            Convex::Turned { center, half, radius, along } => {
                self.points(&[center, half, along]).floats(radius, -1.0)
            }
            Convex::Capsule { from, along, length, radius } => {
                self.points(&[from, along]).floats(length, radius)
            }
            Convex::Polygon { ref corners, edges, .. } => {
                self.points(corners).word(u32::from_le_bytes(edges.map(|edge| edge as u8)).into())
            }
        }
    }
}
