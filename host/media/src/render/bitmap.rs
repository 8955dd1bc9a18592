//! Images as sprites use them: decoded from PNG, cut and shrunk.

use std::{
    io::Cursor,
    sync::atomic::{AtomicU64, Ordering},
};

use multicart_sdk::Color;
use png::{Decoder, Reader, Transformations};

use super::{Bounds, pixel};
use crate::limits::IMAGE_SIDE;

/// Rows of [`pixel`]s, at least one by one.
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

/// Says why these bytes cannot be drawn as a sprite or a cover, in words that follow the file's name.
pub fn check_image(bytes: &[u8]) -> Result<(), String> {
    let mut png = Png::open(bytes)?;
    while png.0.next_row().map_err(damaged)?.is_some() {}
    Ok(())
}

fn damaged(error: png::DecodingError) -> String {
    format!("is not a whole PNG image ({})", error.to_string().trim_end_matches('.'))
}

/// A PNG file whose header has been read and found within the limits.
pub struct Png<'a>(Reader<Cursor<&'a [u8]>>);

impl<'a> Png<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        let mut decoder = Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        if width.max(height) > IMAGE_SIDE {
            return Err(format!("is {width}x{height}, over the limit of {IMAGE_SIDE} pixels a side"));
        }
        decoder.read_info().map(Self).map_err(damaged)
    }

    pub fn pixels(&self) -> usize {
        self.0.info().width as usize * self.0.info().height as usize
    }

    pub fn decode(mut self) -> Result<Bitmap, String> {
        let (width, height) = self.0.info().size();
        let channels = self.0.output_color_type().0.samples();
        let convert = |samples: &[u8]| {
            pixel::from_color(match *samples {
                [r, g, b, a] => Color { r, g, b, a },
                [r, g, b] => Color { r, g, b, a: 255 },
                [grey, a] => Color { r: grey, g: grey, b: grey, a },
                _ => Color { r: samples[0], g: samples[0], b: samples[0], a: 255 },
            })
        };
        let mut pixels = Vec::with_capacity(self.pixels());
        if self.0.info().interlaced {
            let mut samples = vec![0; self.pixels() * channels];
            self.0.next_frame(&mut samples).map_err(damaged)?;
            pixels.extend(samples.chunks_exact(channels).map(convert));
        } else {
            while let Some(row) = self.0.next_row().map_err(damaged)? {
                pixels.extend(row.data().chunks_exact(channels).map(convert));
            }
        }
        // The first frame of an animated PNG can claim a size of its own.
        pixels.resize(self.pixels(), 0);
        Ok(Bitmap::new(width as usize, height as usize, pixels))
    }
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
