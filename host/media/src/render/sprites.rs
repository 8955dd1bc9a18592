//! Loads sprites, and keeps them ready at the sizes at which they are drawn.

use std::sync::Arc;

use multicart_sdk::console::{Area, Sprite};

use super::{
    Bounds, ImageError, Load, Overdraft, Problems, bitmap::Bitmap, cache::Cache, image_file::ImageFile,
    viewport::snap,
};
use crate::limits::{FRAME_IMAGE_BYTES, IMAGE_SIDE, MIB};

/// What an entry weighs beyond its pixels.
const OVERHEAD: usize = 4096;

pub struct Sprites {
    /// By file name. One that cannot be drawn is `None`.
    files: Cache<String, Option<Arc<Bitmap>>>,
    /// By the original's id, the part and the size.
    fitted: Cache<(u64, Bounds, [usize; 2]), Arc<Bitmap>>,
    placeholder: Arc<Bitmap>,
    /// This frame's last answer, since a crowd asks for the same bitmap many times in a row.
    last: Option<(Wanted, Arc<Bitmap>)>,
    /// The file of that answer.
    last_file: String,
}

/// All that chooses a sprite's bitmap, but for its file.
#[derive(PartialEq)]
struct Wanted {
    part: Area,
    size: [usize; 2],
    crisp: bool,
}

impl Sprites {
    pub fn new() -> Self {
        let check = |index: usize| {
            if (index / 32 / 8 + index / 8).is_multiple_of(2) { 0xfff7_2585 } else { 0xff20_1028 }
        };
        Self {
            files: Cache::new(48 * MIB, FRAME_IMAGE_BYTES),
            fitted: Cache::new(12 * MIB, FRAME_IMAGE_BYTES),
            placeholder: Arc::new(Bitmap::new(32, 32, (0..32 * 32).map(check).collect())),
            last: None,
            last_file: String::new(),
        }
    }

    pub fn start_frame(&mut self) {
        self.files.start_frame();
        self.fitted.start_frame();
        self.last = None;
    }

    /// The part of its image that a sprite shows, shrunk if it is larger than `size` pixels. Pink checks stand in
    /// for an image that cannot be drawn.
    pub fn get(
        &mut self,
        sprite: &Sprite,
        size: [usize; 2],
        load: Load<'_>,
        problems: &mut Problems,
    ) -> Result<Arc<Bitmap>, Overdraft> {
        let wanted = Wanted { part: sprite.part, size, crisp: sprite.crisp };
        if let Some((last, bitmap)) = &self.last
            && *last == wanted
            && self.last_file == sprite.file.as_str()
        {
            return Ok(bitmap.clone());
        }
        let bitmap = self.look_up(sprite, size, load, problems)?;
        self.last = Some((wanted, bitmap.clone()));
        sprite.file.as_str().clone_into(&mut self.last_file);
        Ok(bitmap)
    }

    fn look_up(
        &mut self,
        sprite: &Sprite,
        size: [usize; 2],
        load: Load<'_>,
        problems: &mut Problems,
    ) -> Result<Arc<Bitmap>, Overdraft> {
        let file = sprite.file.as_str();
        let original = self.files.get(file, || {
            let mut pixels = 0;
            let decoded = load(file).ok_or(ImageError::Missing).and_then(|bytes| {
                let image = ImageFile::open(&bytes, IMAGE_SIDE)?;
                pixels = image.pixels();
                image.decode()
            });
            let decoded = decoded.map_err(|why| problems.report_image(file, why));
            (decoded.ok().map(Arc::new), pixels * 4 + file.len() + OVERHEAD)
        });
        let Some(original) = original.ok_or(Overdraft::Images)? else { return Ok(self.placeholder.clone()) };
        let part = part(&original, sprite.part);
        if part.is_empty() {
            problems.report_image(file, ImageError::PartOutside);
            return Ok(self.placeholder.clone());
        }
        let whole = [part.width(), part.height()];
        if sprite.crisp {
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
