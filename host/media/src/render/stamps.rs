//! Keeps small upright sprites as they look in the window: scaled, flipped and tinted. Painting one again is then a
//! copy, wherever it has moved to.

use std::sync::Arc;

use super::{Bounds, cache::Cache, pixel, primitive::Projection, sampler::Sampler};
use crate::limits::MIB;

/// A sprite of more pixels than this is sampled anew each time.
const MOST_PIXELS: usize = 256 * 256;
/// So are those that a frame draws after this many bytes of stamps. The cache holds about twice this at most.
const FRAME_BYTES: usize = 4 * MIB;
/// What an entry weighs beyond its pixels.
const OVERHEAD: usize = 256;

pub struct Stamps {
    cache: Cache<Look, Arc<Stamp>>,
    /// The last one asked for, since a crowd asks for the same one many times in a row.
    last: Option<(Look, Arc<Stamp>)>,
}

/// All that decides a stamp's pixels.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Look {
    bitmap: u64,
    size: [u32; 2],
    steps: [u32; 4],
    tint: u32,
    crisp: bool,
    /// The sampler rounds the middle of a sprite towards 0, so it rounds the other way left of the window.
    left_of_window: bool,
}

pub struct Stamp {
    pixels: Vec<u32>,
    opacity: Opacity,
}

#[derive(Clone, Copy)]
enum Opacity {
    Opaque,
    /// Each pixel is opaque or clear, as in most pixel art.
    CutOut,
    Mixed,
}

impl Default for Stamps {
    fn default() -> Self {
        Self { cache: Cache::new(FRAME_BYTES, FRAME_BYTES), last: None }
    }
}

impl Stamps {
    /// A cache that gives no stamps.
    #[cfg(test)]
    pub fn none() -> Self {
        Self { cache: Cache::new(0, 0), last: None }
    }

    pub fn start_frame(&mut self) {
        self.cache.start_frame();
        self.last = None;
    }

    /// A sprite's stamp, unless it is aslant or large, or the frame has had its share.
    pub fn get(&mut self, sprite: &Projection, sampler: &mut Sampler) -> Option<&Stamp> {
        let &Projection { place, steps: [right, down], crisp, .. } = sprite;
        if sprite.edge.is_some() || place.width().saturating_mul(place.height()) > MOST_PIXELS {
            return None;
        }
        let tint = sprite.tint;
        let look = Look {
            bitmap: sprite.bitmap.id,
            size: [place.width() as u32, place.height() as u32],
            steps: [right.x.to_bits(), right.y.to_bits(), down.x.to_bits(), down.y.to_bits()],
            tint: u32::from_le_bytes([tint.r, tint.g, tint.b, tint.a]),
            crisp,
            left_of_window: sprite.center.x < 0.0,
        };
        if self.last.as_ref().is_none_or(|(last, _)| *last != look) {
            let make = || (Arc::new(Stamp::new(sprite, sampler)), place.pixels() * 4 + OVERHEAD);
            self.last = self.cache.get(&look, make).map(|stamp| (look, stamp));
        }
        self.last.as_ref().map(|(_, stamp)| &**stamp)
    }
}

impl Stamp {
    fn new(sprite: &Projection, sampler: &mut Sampler) -> Self {
        let Bounds { left, top, right, bottom } = sprite.place;
        let mut pixels = Vec::with_capacity(sprite.place.pixels());
        for y in top..bottom {
            pixels.extend_from_slice(sampler.row(sprite, left..right, y));
        }
        let opacity = if pixels.iter().all(|pixel| pixel >> 24 == 255) {
            Opacity::Opaque
        } else if pixels.iter().all(|&pixel| pixel >> 24 == 255 || pixel == 0) {
            Opacity::CutOut
        } else {
            Opacity::Mixed
        };
        Self { pixels, opacity }
    }

    /// Lays it on `place`, over the `pixels` of `area`. Only `part` is painted, which must be inside both.
    pub fn press(&self, place: Bounds, part: Bounds, pixels: &mut [u32], area: Bounds) {
        let start = |of: Bounds| (part.top - of.top) as usize * of.width() + (part.left - of.left) as usize;
        let (mut from, mut to, width) = (start(place), start(area), part.width());
        for _ in part.top..part.bottom {
            let (row, colors) = (&mut pixels[to..to + width], &self.pixels[from..from + width]);
            match self.opacity {
                Opacity::Opaque => row.copy_from_slice(colors),
                Opacity::CutOut => pixel::cover_cut_out(row, colors),
                Opacity::Mixed => pixel::cover_each(row, colors),
            }
            (from, to) = (from + place.width(), to + area.width());
        }
    }
}
