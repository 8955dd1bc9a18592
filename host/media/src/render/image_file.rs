//! Reading PNG and JPEG files.

use std::{
    error::Error,
    io::Cursor,
    panic::{AssertUnwindSafe, catch_unwind},
};

use image::{
    ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageReader, Limits, codecs::png::PngEncoder,
};
use multicart_sdk::Color;

use super::{bitmap::Bitmap, pixel};
use crate::limits::{COVER_SIDE, IMAGE_SIDE, MIB};

/// The size in pixels of a cover as the shelf keeps it, at most.
pub const COVER_SIZE: [usize; 2] = [640, 480];
/// What a decoder may allocate beside the pixels, for such things as text and colour profiles.
const MOST_OTHER_BYTES: u64 = 64 * MIB as u64;

/// Why an image cannot be drawn, in words that follow the file's name.
#[derive(Debug, Clone, PartialEq, Eq, Hash, thiserror::Error)]
pub enum ImageError {
    #[error("is missing")]
    Missing,
    #[error("is not a whole PNG or JPEG image")]
    UnknownFormat,
    /// The words name the kind of image.
    #[error("is {0}, which is not supported: save it as an ordinary PNG or JPEG")]
    Unsupported(String),
    /// With the decoder's own words.
    #[error("is not a whole {format} image ({why})")]
    Damaged { format: &'static str, why: String },
    #[error("is {width}x{height}, over the limit of {limit} pixels a side")]
    TooLarge { width: u32, height: u32, limit: u32 },
    #[error("is smaller than the part of it that was drawn")]
    PartOutside,
}

/// Says whether these bytes can be drawn as a sprite.
pub fn check_image(bytes: &[u8]) -> Result<(), ImageError> {
    ImageFile::open(bytes, IMAGE_SIDE)?.decode().map(drop)
}

/// The pixels of a sprite's file. Adds the bytes that they take to `weight`, even if they then prove to be damaged.
pub fn decode_image(bytes: &[u8], weight: &mut usize) -> Result<Bitmap, ImageError> {
    let image = ImageFile::open(bytes, IMAGE_SIDE)?;
    *weight += image.pixels() * 4;
    image.decode()
}

/// A cover as an image file that is quick to draw: the same one if it is small, or else a PNG within [`COVER_SIZE`].
pub fn small_cover(bytes: &[u8]) -> Result<Vec<u8>, ImageError> {
    let whole = ImageFile::open(bytes, COVER_SIDE)?.decode()?;
    let (width, height) = (whole.width.min(COVER_SIZE[0]), whole.height.min(COVER_SIZE[1]));
    if (width, height) == (whole.width, whole.height) && bytes.len() <= MIB {
        return Ok(bytes.to_vec());
    }
    let pixels = whole.shrunk(whole.bounds(), width, height).pixels;
    let rgba: Vec<_> =
        pixels.into_iter().map(pixel::to_color).flat_map(|Color { r, g, b, a }| [r, g, b, a]).collect();
    Ok(encode_png(&rgba, width as u32, height as u32, ExtendedColorType::Rgba8))
}

/// `samples` must be as many as the size and the colours call for.
pub(super) fn encode_png(samples: &[u8], width: u32, height: u32, colors: ExtendedColorType) -> Vec<u8> {
    let mut file = Vec::new();
    let encoder = PngEncoder::new_with_quality(
        &mut file,
        image::codecs::png::CompressionType::Default,
        Default::default(),
    );
    encoder.write_image(samples, width, height, colors).expect("memory takes any write");
    file
}

/// An image whose header has been read, and whose size is within a limit.
pub struct ImageFile<'a> {
    decoder: Box<dyn ImageDecoder + 'a>,
    format: ImageFormat,
}

impl<'a> ImageFile<'a> {
    /// Goes by the content, whatever the file is called.
    pub fn open(bytes: &'a [u8], limit: u32) -> Result<Self, ImageError> {
        let format = image::guess_format(bytes).map_err(|_| ImageError::UnknownFormat)?;
        if !matches!(format, ImageFormat::Png | ImageFormat::Jpeg) {
            return Err(ImageError::Unsupported(format!(
                "in the format {}",
                format!("{format:?}").to_uppercase()
            )));
        }
        let (mut reader, mut limits) =
            (ImageReader::with_format(Cursor::new(bytes), format), Limits::no_limits());
        limits.max_alloc = Some(MOST_OTHER_BYTES);
        reader.limits(limits);
        let decoder = guarded(format, || reader.into_decoder())?;
        let (width, height) = decoder.dimensions();
        if width.max(height) > limit {
            return Err(ImageError::TooLarge { width, height, limit });
        }
        if width.min(height) == 0 {
            return Err(damaged(format, "it has no pixels"));
        }
        Ok(Self { decoder: Box::new(decoder), format })
    }

    pub fn pixels(&self) -> usize {
        let (width, height) = self.decoder.dimensions();
        width as usize * height as usize
    }

    pub fn decode(mut self) -> Result<Bitmap, ImageError> {
        let ((width, height), colors, count) =
            (self.decoder.dimensions(), self.decoder.color_type(), self.pixels());
        let stride = usize::from(colors.bytes_per_pixel());
        // The samples become pixels in place, so that a large image is not in memory twice.
        let mut pixels = vec![0_u32; count.max((count * stride).div_ceil(4))];
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut pixels);
        let orientation = guarded(self.format, || {
            // A camera stores a photograph as its sensor lay, with a note of how to turn it.
            let is_jpeg = self.format == ImageFormat::Jpeg;
            let orientation = if is_jpeg { self.decoder.orientation()?.to_exif() } else { 1 };
            self.decoder.read_image_boxed(&mut bytes[..count * stride]).map(|()| orientation)
        })?;
        let depth = stride / usize::from(colors.channel_count());
        let top_byte = if cfg!(target_endian = "little") { depth - 1 } else { 0 };
        let [g, b] = if colors.has_color() { [depth, 2 * depth] } else { [0, 0] };
        let has_alpha = colors.has_alpha();
        for step in 0..count {
            // In this order no pixel is written over samples that are yet to be read.
            let index = if stride < 4 { count - 1 - step } else { step };
            let at = index * stride + top_byte;
            let a = if has_alpha { bytes[at + stride - depth] } else { 255 };
            let pixel = pixel::from_color(Color { r: bytes[at], g: bytes[at + g], b: bytes[at + b], a });
            bytes[index * 4..index * 4 + 4].copy_from_slice(&pixel.to_ne_bytes());
        }
        pixels.truncate(count);
        pixels.shrink_to_fit();
        Ok(upright(Bitmap::new(width as usize, height as usize, pixels), orientation))
    }
}

/// Applies an Exif orientation, from 1 to 8.
fn upright(stored: Bitmap, orientation: u8) -> Bitmap {
    if orientation == 1 {
        return stored;
    }
    let (on_side, flip_x, flip_y) =
        (orientation > 4, matches!(orientation, 2 | 3 | 7 | 8), matches!(orientation, 3 | 4 | 6 | 7));
    let (width, height) = if on_side { (stored.height, stored.width) } else { (stored.width, stored.height) };
    let pixel = |index: usize| {
        let (x, y) = if on_side { (index / width, index % width) } else { (index % width, index / width) };
        stored.row(if flip_y { stored.height - 1 - y } else { y })
            [if flip_x { stored.width - 1 - x } else { x }]
    };
    Bitmap::new(width, height, (0..width * height).map(pixel).collect())
}

/// Puts a decoder's error in the console's words. A panic on a damaged file must not take the console with it.
fn guarded<T>(format: ImageFormat, read: impl FnOnce() -> image::ImageResult<T>) -> Result<T, ImageError> {
    let result = catch_unwind(AssertUnwindSafe(read)).map_err(|_| damaged(format, "it cannot be decoded"))?;
    result.map_err(|error| match error {
        image::ImageError::Unsupported(_) => {
            ImageError::Unsupported(format!("a rare kind of {}", name_of(format)))
        }
        other => damaged(format, &other.source().unwrap_or(&other).to_string()),
    })
}

fn damaged(format: ImageFormat, why: &str) -> ImageError {
    ImageError::Damaged { format: name_of(format), why: why.trim().trim_end_matches('.').to_owned() }
}

fn name_of(format: ImageFormat) -> &'static str {
    if format == ImageFormat::Jpeg { "JPEG" } else { "PNG" }
}
