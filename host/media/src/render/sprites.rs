//! Loads sprites, and keeps them ready at the sizes at which they are drawn.

use std::{hash::BuildHasher, sync::Arc};

use foldhash::quality::RandomState;
use multicart_sdk::{
    Color,
    console::{Area, Pixels},
};

use super::{
    Bounds, ImageError, Load, Mask, Overdraft, Problems, bitmap::Bitmap, cache::Cache, decode_image, pixel,
    viewport::snap,
};
use crate::limits::{FRAME_IMAGE_BYTES, IMAGE_SIDE, MIB};

/// What an entry weighs beyond its pixels.
const OVERHEAD: usize = 4096;

pub struct Sprites {
    /// By file name. One that cannot be drawn is `None`.
    files: Cache<String, Option<Arc<Bitmap>>>,
    /// Those that are no file's, by a hash of what they were made from.
    made: Cache<u64, Arc<Bitmap>>,
    hasher: RandomState,
    /// By the original's id, the part and the size.
    fitted: Cache<(u64, Bounds, [usize; 2]), Arc<Bitmap>>,
    placeholder: Arc<Bitmap>,
    /// This frame's last answer, since a crowd asks for the same bitmap many times in a row.
    last: Option<(Wanted, Arc<Bitmap>)>,
    /// The file of that answer.
    last_file: String,
}

/// All that chooses a sprite's bitmap, but for its file.
#[derive(Clone, Copy, PartialEq)]
pub struct Wanted {
    pub part: Area,
    /// In pixels of the window.
    pub size: [usize; 2],
    pub crisp: bool,
}

impl Sprites {
    pub fn new() -> Self {
        let check = |index: usize| {
            if (index / 32 / 8 + index / 8).is_multiple_of(2) { 0xfff7_2585 } else { 0xff20_1028 }
        };
        Self {
            files: Cache::new(48 * MIB, FRAME_IMAGE_BYTES),
            made: Cache::new(2 * MIB, FRAME_IMAGE_BYTES),
            hasher: RandomState::default(),
            fitted: Cache::new(12 * MIB, FRAME_IMAGE_BYTES),
            placeholder: Arc::new(Bitmap::new(32, 32, (0..32 * 32).map(check).collect())),
            last: None,
            last_file: String::new(),
        }
    }

    pub fn start_frame(&mut self) {
        self.files.start_frame();
        self.made.start_frame();
        self.fitted.start_frame();
        self.last = None;
    }

    /// The part of its image that a sprite shows, shrunk if it is larger than it is wanted. Pink checks stand in
    /// for an image that cannot be drawn.
    pub fn get(
        &mut self,
        file: &str,
        wanted: Wanted,
        load: Load<'_>,
        problems: &mut Problems,
    ) -> Result<Arc<Bitmap>, Overdraft> {
        if let Some((last, bitmap)) = &self.last
            && *last == wanted
            && self.last_file == file
        {
            return Ok(bitmap.clone());
        }
        let original = self.files.get(file, || {
            let mut weight = file.len() + OVERHEAD;
            let decoded =
                load(file).ok_or(ImageError::Missing).and_then(|bytes| decode_image(&bytes, &mut weight));
            (decoded.map_err(|why| problems.report_image(file, why)).ok().map(Arc::new), weight)
        });
        let bitmap = match original.ok_or(Overdraft::Images)? {
            Some(original) => self.cut(original, file, wanted, problems)?,
            None => self.placeholder.clone(),
        };
        self.last = Some((wanted, bitmap.clone()));
        file.clone_into(&mut self.last_file);
        Ok(bitmap)
    }

    /// The same for a game's own pixels. While they stay the same they give the same bitmap, and so damage nothing.
    pub fn of_pixels(
        &mut self,
        pixels: &Pixels,
        wanted: Wanted,
        problems: &mut Problems,
    ) -> Result<Arc<Bitmap>, Overdraft> {
        let (bytes, palette, width) =
            (&pixels.bytes[..], &pixels.palette[..pixels.palette.len().min(256)], pixels.columns as usize);
        let count = if palette.is_empty() { bytes.len() / 4 } else { bytes.len() };
        let height = count.checked_div(width).unwrap_or(0);
        if height == 0 || width.max(height) > IMAGE_SIDE as usize {
            return Ok(self.placeholder.clone());
        }
        let make = || {
            let mut table = [0; 256];
            table.iter_mut().zip(palette).for_each(|(entry, &color)| *entry = pixel::from_color(color));
            let colors = if palette.is_empty() {
                let colors = bytes[..width * height * 4].as_chunks().0.iter();
                colors.map(|&[r, g, b, a]| pixel::from_color(Color { r, g, b, a })).collect()
            } else {
                bytes[..width * height].iter().map(|&place| table[usize::from(place)]).collect()
            };
            (Arc::new(Bitmap::new(width, height, colors)), width * height * 4 + OVERHEAD)
        };
        let original = self.made.get(&self.hasher.hash_one((bytes, palette, width)), make);
        self.cut(original.ok_or(Overdraft::Images)?, "an image of the game's own pixels", wanted, problems)
    }

    /// A glyph in white, with a clear pixel all round.
    pub fn of_mask(&mut self, mask: &Mask) -> Result<Arc<Bitmap>, Overdraft> {
        let make = || {
            let (width, height) = (mask.bounds.width() + 2, mask.bounds.height() + 2);
            let mut pixels = vec![0; width * height];
            for (row, covered) in
                pixels.chunks_mut(width).skip(1).zip(mask.coverage.chunks((width - 2).max(1)))
            {
                row[1..]
                    .iter_mut()
                    .zip(covered)
                    .for_each(|(pixel, &level)| *pixel = u32::from(level) * 0x0101_0101);
            }
            (Arc::new(Bitmap::new(width, height, pixels)), width * height * 4 + OVERHEAD)
        };
        self.made.get(&mask.id, make).ok_or(Overdraft::Images)
    }

    fn cut(
        &mut self,
        original: Arc<Bitmap>,
        file: &str,
        Wanted { part: area, size, crisp }: Wanted,
        problems: &mut Problems,
    ) -> Result<Arc<Bitmap>, Overdraft> {
        let part = part(&original, area);
        if part.is_empty() {
            problems.report_image(file, ImageError::PartOutside);
            return Ok(self.placeholder.clone());
        }
        let whole = [part.width(), part.height()];
        if crisp {
            return self.fit(&original, part, whole);
        }
        let size = [0, 1].map(|axis| size[axis].clamp(1, whole[axis]));
        // Going by way of a power of two keeps it cheap to draw one large image at many small sizes.
        let halvings = (whole[0] / size[0]).min(whole[1] / size[1]).ilog2().saturating_sub(1);
        if halvings == 0 {
            return self.fit(&original, part, size);
        }
        let between = self.fit(&original, part, whole.map(|side| side >> halvings))?;
        self.fit(&between, between.bounds(), size)
    }

    fn fit(&mut self, from: &Arc<Bitmap>, part: Bounds, size: [usize; 2]) -> Result<Arc<Bitmap>, Overdraft> {
        if size == [from.width, from.height] {
            return Ok(from.clone());
        }
        let make = || (Arc::new(from.shrunk(part, size[0], size[1])), part.pixels() * 4 + OVERHEAD);
        self.fitted.get(&(from.id, part, size), make).ok_or(Overdraft::Images)
    }
}

fn part(bitmap: &Bitmap, Area { x, y, width, height }: Area) -> Bounds {
    if width == 0.0 {
        return bitmap.bounds();
    }
    Bounds::at(snap(x), snap(y), snap(width), snap(height)).intersection(bitmap.bounds())
}
