//! Reads a sprite's colours for one row of the window. A bitmap's edges go on for ever.

use std::ops::Range;

use multicart_sdk::Color;

use super::{bitmap::Bitmap, pixel, primitive::Projection};

/// Places in a bitmap are whole numbers with this many bits of fraction. That is quicker than floats, and gives a
/// pixel the same colour wherever the run that it is painted in begins.
const FRACTION: u32 = 24;

#[derive(Default)]
pub struct Sampler {
    colors: Vec<u32>,
    /// The blend of the two rows of the bitmap that an upright sprite's row lies between.
    between: Vec<u32>,
}

impl Sampler {
    pub fn row(&mut self, sprite: &Projection, columns: Range<i32>, y: i32) -> &[u32] {
        let Self { colors, between } = self;
        let bitmap = &*sprite.bitmap;
        let fixed = |length: f32| (length * (1 << FRACTION) as f32) as i64;
        // A smooth sprite's pixels stand at their centres.
        let shift = if sprite.crisp { 0.0 } else { 0.5 };
        let middle = sprite.center.x as i32;
        let origin = sprite.source(middle as f32 + 0.5, y as f32 + 0.5);
        let (step_x, step_y) = (fixed(sprite.steps[0].x), fixed(sprite.steps[0].y));
        let (origin_x, origin_y) = (fixed(origin.x - shift), fixed(origin.y - shift));
        let across = |x: i32| Between::new(origin_x + (x - middle) as i64 * step_x, bitmap.width);
        let down = |x: i32| Between::new(origin_y + (x - middle) as i64 * step_y, bitmap.height);
        let (first, last, row) = (across(columns.start), across(columns.end - 1), down(middle));
        colors.clear();
        if sprite.crisp {
            colors.extend(columns.map(|x| bitmap.pixels[down(x).before * bitmap.width + across(x).before]));
        } else if step_y != 0 {
            colors.extend(columns.map(|x| smooth(bitmap, across(x), down(x))));
        } else if row.share == 0
            && first.share == 0
            && step_x == 1 << FRACTION
            && last.before - first.before + 1 == columns.len()
        {
            colors.extend_from_slice(&bitmap.row(row.before)[first.before..=last.before]);
        } else {
            let (left, right) = (first.before.min(last.before), first.after.max(last.after));
            let pairs = bitmap.row(row.before)[left..=right].iter().zip(&bitmap.row(row.after)[left..]);
            between.clear();
            between.extend(pairs.map(|(&above, &below)| pixel::mix(above, below, row.share)));
            colors.extend(
                columns
                    .map(across)
                    .map(|x| pixel::mix(between[x.before - left], between[x.after - left], x.share)),
            );
        }
        if sprite.tint != Color::WHITE {
            let tint = pixel::from_color(sprite.tint);
            colors.iter_mut().for_each(|color| *color = pixel::tint(*color, tint));
        }
        colors
    }
}

/// A place between two neighbouring pixels, `share / 256` of the way from one to the other.
#[derive(Clone, Copy)]
struct Between {
    before: usize,
    after: usize,
    share: u32,
}

impl Between {
    #[inline(always)]
    fn new(fixed: i64, length: usize) -> Self {
        let last = (length as i64 - 1) << 8;
        let place = (fixed >> (FRACTION - 8)).max(0).min(last) as usize;
        Self { before: place >> 8, after: (place + 255) >> 8, share: place as u32 & 255 }
    }
}

#[inline(always)]
fn smooth(bitmap: &Bitmap, x: Between, y: Between) -> u32 {
    let (above, below) =
        (&bitmap.pixels[y.before * bitmap.width..], &bitmap.pixels[y.after * bitmap.width..]);
    pixel::mix(
        pixel::mix(above[x.before], below[x.before], y.share),
        pixel::mix(above[x.after], below[x.after], y.share),
        x.share,
    )
}
