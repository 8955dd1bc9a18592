//! Rasterises glyphs at their real size in pixels.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use ab_glyph::GlyphId;
use multicart_sdk::console::Point;

use super::{Bounds, Overdraft, cache::Cache, primitive::stir, viewport::snap};
use crate::{
    font::Face,
    limits::{FRAME_GLYPH_BYTES, MIB, TEXT_HEIGHT},
};

/// Up to this size in pixels, glyphs stand at thirds of a pixel so that their spacing is even.
const FINE_UP_TO: f32 = 48.0;
/// A glyph of more pixels a side is left out.
const LONGEST_SIDE: f32 = 2.0 * TEXT_HEIGHT as f32;
/// What a glyph weighs beyond its pixels, which stands for the time it takes to read its outline.
const OVERHEAD: usize = 1024;

/// How much of each pixel a glyph covers.
#[derive(Debug)]
pub struct Mask {
    /// The same glyph at the same size always has the same id.
    pub id: u64,
    /// Relative to the left end of its baseline.
    pub bounds: Bounds,
    pub coverage: Vec<u8>,
}

pub struct Glyphs(Cache<u64, Arc<Mask>>);

impl Glyphs {
    pub fn new() -> Self {
        Self(Cache::new(3 * MIB, FRAME_GLYPH_BYTES))
    }

    pub fn start_frame(&mut self) {
        self.0.start_frame();
    }

    /// A glyph's mask, and the pixels that it lies on when its baseline starts `at`.
    pub fn get(
        &mut self,
        face: &Face,
        glyph: GlyphId,
        size: f32,
        at: Point,
    ) -> Result<(Arc<Mask>, Bounds), Overdraft> {
        let thirds = if size <= FINE_UP_TO { snap(at.x * 3.0) } else { snap(at.x) * 3 };
        let (shift, quarters) = (thirds.rem_euclid(3), snap(size * 4.0));
        let id = stir(stir(0, face.id), (quarters as u64) << 32 | u64::from(glyph.0) << 16 | shift as u64);
        let make = || {
            // A panic on a damaged font must not take the console with it.
            let draw =
                AssertUnwindSafe(|| rasterise(id, face, glyph, quarters as f32 / 4.0, shift as f32 / 3.0));
            let mask = catch_unwind(draw).ok().flatten().unwrap_or(Mask {
                id,
                bounds: Bounds::default(),
                coverage: Vec::new(),
            });
            let weight = mask.coverage.len() + OVERHEAD;
            (Arc::new(mask), weight)
        };
        let mask = self.0.get(&id, make).ok_or(Overdraft::Glyphs)?;
        let Bounds { left, top, right, bottom } = mask.bounds;
        Ok((mask, Bounds::at(thirds.div_euclid(3) + left, snap(at.y) + top, right - left, bottom - top)))
    }
}

fn rasterise(id: u64, face: &Face, glyph: GlyphId, size: f32, shift: f32) -> Option<Mask> {
    let outline = face.outline(glyph, size, shift)?;
    let (area, most) = (outline.px_bounds(), (4.0 * size).min(LONGEST_SIDE) + 2.0);
    // Only a damaged font has a glyph that is larger or further away.
    if ![area.min.x, area.min.y, area.width(), area.height()].iter().all(|length| length.abs() <= most) {
        return None;
    }
    let bounds = Bounds::at(area.min.x as i32, area.min.y as i32, area.width() as i32, area.height() as i32);
    let width = bounds.width();
    let mut coverage = vec![0; bounds.pixels()];
    outline.draw(|x, y, covered| {
        // Blending in sRGB makes light text on a dark ground look thin, so the half tones are lifted a little.
        let covered = covered.min(1.0);
        coverage[y as usize * width + x as usize] = (covered * (1.25 - 0.25 * covered) * 255.0 + 0.5) as u8;
    });
    Some(Mask { id, bounds, coverage })
}
