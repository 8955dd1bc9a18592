//! Images as sprites use them: cut and shrunk.

use std::sync::atomic::{AtomicU64, Ordering};

use super::Bounds;

/// Rows of [`pixel`](super::pixel)s, at least one by one.
#[derive(Debug)]
pub struct Bitmap {
    /// No other bitmap has the same.
    pub id: u64,
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u32>,
    /// Nothing shows through any of it.
    pub opaque: bool,
}

impl Bitmap {
    pub fn new(width: usize, height: usize, pixels: Vec<u32>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let opaque = pixels.iter().fold(u32::MAX, |all, pixel| all & pixel) >> 24 == 255;
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), width, height, pixels, opaque }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::at(0, 0, self.width as i32, self.height as i32)
    }

    pub fn row(&self, y: usize) -> &[u32] {
        &self.pixels[y * self.width..][..self.width]
    }

    /// A part of it, at that part's size or smaller. Each new pixel is the mean of the area that it stands for.
    pub fn shrunk(&self, part: Bounds, width: usize, height: usize) -> Self {
        let row = |y: usize| &self.row(part.top as usize + y)[part.left as usize..part.right as usize];
        if (width, height) == (part.width(), part.height()) {
            return Self::new(width, height, (0..height).flat_map(row).copied().collect());
        }
        let columns: Vec<_> = (0..width).map(|x| shares(x, width, part.width())).collect();
        let mut sums = vec![[0.0_f32; 4]; part.width()];
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            sums.fill([0.0; 4]);
            for (y, share) in shares(y, height, part.height()) {
                for (sum, &pixel) in sums.iter_mut().zip(row(y)) {
                    let [b, g, r, a] = pixel.to_le_bytes();
                    add(sum, [b as f32, g as f32, r as f32, a as f32], share);
                }
            }
            pixels.extend(columns.iter().map(|column| {
                let mut mean = [0.5; 4];
                for &(x, share) in column {
                    add(&mut mean, sums[x], share);
                }
                u32::from_le_bytes([mean[0] as u8, mean[1] as u8, mean[2] as u8, mean[3] as u8])
            }));
        }
        Self::new(width, height, pixels)
    }
}

#[inline(always)]
fn add(sum: &mut [f32; 4], [b, g, r, a]: [f32; 4], share: f32) {
    *sum = [sum[0] + b * share, sum[1] + g * share, sum[2] + r * share, sum[3] + a * share];
}

/// The old pixels that make up new pixel `index`, and the share of each, when `old` in a row become `new`.
fn shares(index: usize, new: usize, old: usize) -> Vec<(usize, f32)> {
    let (start, end) = (index * old, (index + 1) * old);
    (start / new..end.div_ceil(new))
        .map(|pixel| (pixel, (end.min((pixel + 1) * new) - start.max(pixel * new)) as f32 / old as f32))
        .collect()
}
