//! The software renderer. It paints one run of tiles at a time, which stays in the processor's cache.

use std::{mem, ops::Range};

use multicart_sdk::{Color, console::Point};

use super::{
    Bitmap, Bounds,
    convex::Convex,
    glyphs::Mask,
    pixel,
    primitive::{Ink, Primitive, Projection, Shade},
    sampler::Sampler,
    stamps::Stamps,
};

/// Just under half a pixel, so that an edge that was snapped has no soft pixels.
const SOFT: f32 = 0.498;

#[derive(Default)]
pub struct Painter {
    /// The run being painted.
    area: Bounds,
    pixels: Vec<u32>,
    /// Where an additive primitive is painted, before it is added.
    light: Vec<u32>,
    /// An edge covers just the pixels whose centres are inside it.
    hard: bool,
    /// The colours of one row of a sideways or slanted gradient.
    colors: Vec<u32>,
    sampler: Sampler,
    stamps: Stamps,
}

impl Painter {
    pub(super) fn with_hard_edges() -> Self {
        Self { hard: true, ..Self::default() }
    }

    #[cfg(test)]
    pub(super) fn with_stamps(stamps: Stamps) -> Self {
        Self { stamps, ..Self::default() }
    }

    /// Paints the runs that [`Damage`](super::damage::Damage) found, and gives each with its rows of `0xffRRGGBB`.
    pub fn paint(&mut self, primitives: &[Primitive], runs: &[Bounds], mut each: impl FnMut(Bounds, &[u32])) {
        self.stamps.start_frame();
        let rows = Vec::from_iter(runs.chunk_by(|one, other| one.top == other.top));
        for (row, near) in rows.iter().zip(near_each(&rows, primitives)) {
            for &run in row.iter() {
                self.area = run;
                if self.pixels.len() < run.pixels() {
                    self.pixels.resize(run.pixels(), 0);
                }
                let first_seen = near.iter().rposition(|primitive| primitive.hides(run)).unwrap_or(0);
                for primitive in &near[first_seen..] {
                    self.primitive(primitive);
                }
                each(run, &self.pixels[..run.pixels()]);
            }
        }
    }

    fn primitive(&mut self, primitive: &Primitive) {
        let bounds = primitive.bounds.intersection(self.area);
        match primitive.additive {
            _ if bounds.is_empty() => {}
            true => self.add(bounds, &primitive.ink),
            false => self.ink(bounds, &primitive.ink),
        }
    }

    /// Paints on black, and adds that.
    #[inline(never)]
    fn add(&mut self, bounds: Bounds, ink: &Ink) {
        mem::swap(&mut self.pixels, &mut self.light);
        let area = mem::replace(&mut self.area, bounds);
        self.pixels.clear();
        self.pixels.resize(bounds.pixels(), 0);
        self.ink(bounds, ink);
        mem::swap(&mut self.pixels, &mut self.light);
        self.area = area;
        for (y, light) in (bounds.top..).zip(self.light.chunks_exact(bounds.width())) {
            let row = self.row(bounds, y);
            pixel::add_each(&mut self.pixels[row], light);
        }
    }

    /// How far a soft edge reaches to each side.
    fn softness(&self) -> f32 {
        if self.hard { 0.0 } else { SOFT }
    }

    #[inline]
    fn ink(&mut self, bounds: Bounds, ink: &Ink) {
        let soft = self.softness();
        match ink {
            Ink::Block(shade) => self.shade(bounds, shade, |_, row, brush| brush.cover(row, 0..row.len())),
            Ink::Convex { convex, outline, shade } => self.shade(bounds, shade, |y, row, brush| {
                convex_row(convex, *outline, soft, Point { x: bounds.left as f32, y }, row, brush);
            }),
            Ink::Glyph { mask, place, color } => self.glyph(bounds, mask, *place, *color),
            Ink::Sprite(sprite) => self.sprite(bounds, sprite),
            Ink::Enlarged { bitmap, place, factor } => self.enlarged(bounds, bitmap, *place, *factor),
        }
    }

    /// Where the pixels of a row of `bounds` are.
    #[inline(always)]
    fn row(&self, bounds: Bounds, y: i32) -> Range<usize> {
        let area = self.area;
        let start = ((y - area.top) * (area.right - area.left) + bounds.left - area.left) as usize;
        start..start + (bounds.right - bounds.left) as usize
    }

    /// Gives each row of `bounds`, with the y of its middle and the shade's colours there.
    fn shade(&mut self, bounds: Bounds, shade: &Shade, each: impl Fn(f32, &mut [u32], Brush<'_>)) {
        for y in bounds.top..bounds.bottom {
            let (row, middle) = (self.row(bounds, y), y as f32 + 0.5);
            let slanted = shade.slant.is_some();
            if slanted || (shade.sideways && y == bounds.top) {
                self.colors.clear();
                let colors = (bounds.left..bounds.right).map(|x| shade.at(x as f32 + 0.5, middle));
                self.colors.extend(colors.map(pixel::from_color));
            }
            let brush = match shade.sideways || slanted {
                true => Brush::Each { colors: &self.colors, opaque: shade.is_opaque() },
                false => Brush::One(pixel::from_color(shade.at(0.0, middle))),
            };
            each(middle, &mut self.pixels[row], brush);
        }
    }

    fn glyph(&mut self, bounds: Bounds, mask: &Mask, place: Bounds, color: Color) {
        let color = pixel::from_color(color);
        for y in bounds.top..bounds.bottom {
            let coverage = &mask.coverage
                [(y - place.top) as usize * place.width() + (bounds.left - place.left) as usize..];
            let row = self.row(bounds, y);
            for (below, &covered) in self.pixels[row].iter_mut().zip(coverage) {
                *below = pixel::over(pixel::fade(color, covered as u32), *below);
            }
        }
    }

    fn enlarged(&mut self, bounds: Bounds, bitmap: &Bitmap, place: Bounds, factor: usize) {
        let left = (bounds.left - place.left) as usize;
        for y in bounds.top..bounds.bottom {
            let (row, down) = (self.row(bounds, y), (y - place.top) as usize);
            if y > bounds.top && !down.is_multiple_of(factor) {
                let above = self.row(bounds, y - 1);
                self.pixels.copy_within(above, row.start);
                continue;
            }
            let (first, rest) = self.pixels[row].split_at_mut((factor - left % factor).min(bounds.width()));
            let blocks = [first].into_iter().chain(rest.chunks_mut(factor));
            blocks
                .zip(&bitmap.row(down / factor)[left / factor..])
                .for_each(|(block, &color)| block.fill(color));
        }
    }

    fn sprite(&mut self, bounds: Bounds, sprite: &Projection) {
        if let Some(stamp) = self.stamps.get(sprite, &mut self.sampler) {
            return stamp.press(sprite.place, bounds, &mut self.pixels, self.area);
        }
        let (opaque, soft) = (sprite.bitmap.opaque && sprite.tint.a == 255, self.softness());
        for y in bounds.top..bounds.bottom {
            let (row, middle) = (self.row(bounds, y), y as f32 + 0.5);
            let brush =
                Brush::Each { colors: self.sampler.row(sprite, bounds.left..bounds.right, y), opaque };
            let row = &mut self.pixels[row];
            match &sprite.edge {
                Some(edge) => {
                    convex_row(edge, 0.0, soft, Point { x: bounds.left as f32, y: middle }, row, brush)
                }
                None => brush.cover(row, 0..row.len()),
            }
        }
    }
}

/// The primitives that touch each row of runs, in their order. The rows go from the top down.
fn near_each<'a>(rows: &[&[Bounds]], primitives: &'a [Primitive]) -> Vec<Vec<&'a Primitive>> {
    let reaches = Vec::from_iter(rows.iter().map(|row| Bounds { right: row[row.len() - 1].right, ..row[0] }));
    let mut near = vec![Vec::new(); rows.len()];
    for primitive @ Primitive { bounds, .. } in primitives {
        let first = reaches.partition_point(|reach| reach.bottom <= bounds.top);
        let beside = reaches[first..].iter().take_while(|reach| reach.top < bounds.bottom);
        for (_, near) in beside.zip(&mut near[first..]).filter(|(reach, _)| bounds.overlaps(**reach)) {
            near.push(primitive);
        }
    }
    near
}

/// The colours for one row.
#[derive(Clone, Copy)]
enum Brush<'a> {
    One(u32),
    Each { colors: &'a [u32], opaque: bool },
}

impl Brush<'_> {
    #[inline(always)]
    fn at(self, x: usize) -> u32 {
        match self {
            Self::One(color) => color,
            Self::Each { colors, .. } => colors[x],
        }
    }

    #[inline]
    fn cover(self, row: &mut [u32], part: Range<usize>) {
        match self {
            Self::One(color) => pixel::cover(&mut row[part], color),
            Self::Each { colors, opaque: true } => row[part.clone()].copy_from_slice(&colors[part]),
            Self::Each { colors, opaque: false } => pixel::cover_each(&mut row[part.clone()], &colors[part]),
        }
    }
}

/// Paints a row of a convex shape, whose left end is at `start`. Only the pixels on an edge are worked out one by one.
fn convex_row(convex: &Convex, outline: f32, soft: f32, start: Point, row: &mut [u32], brush: Brush<'_>) {
    let inside = |outer: &Range<usize>, grow: f32| {
        let (from, to) = convex.span(start.y, grow);
        let pixel = |x: f32| {
            (((x + 0.5) as i32).saturating_sub(start.x as i32).max(0) as usize).clamp(outer.start, outer.end)
        };
        if from < to { pixel(from)..pixel(to) } else { outer.end..outer.end }
    };
    let soften = |row: &mut [u32], outer: &Range<usize>, inner: &Range<usize>| {
        for x in (outer.start..inner.start).chain(inner.end..outer.end) {
            let depth = 0.5 - convex.distance(start.x + x as f32 + 0.5, start.y);
            let hole = if outline > 0.0 { (depth - outline).clamp(0.0, 1.0) } else { 0.0 };
            let covered = ((depth.clamp(0.0, 1.0) - hole) * 255.0 + 0.5) as u32;
            row[x] = pixel::over(pixel::fade(brush.at(x), covered), row[x]);
        }
    };
    let touched = inside(&(0..row.len()), soft);
    let solid = inside(&touched, -soft);
    soften(row, &touched, &solid);
    if outline > 0.0 {
        let fading = inside(&solid, soft - outline);
        brush.cover(row, solid.start..fading.start);
        brush.cover(row, fading.end..solid.end);
        soften(row, &fading, &inside(&fading, -soft - outline));
    } else {
        brush.cover(row, solid);
    }
}
