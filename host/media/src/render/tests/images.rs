//! Image files as paint programs and cameras write them.

use image::{DynamicImage, ImageEncoder, RgbImage, codecs::jpeg::JpegEncoder, metadata::Orientation};

use super::*;
use crate::{
    limits::COVER_SIDE,
    render::image_file::{ImageFile, encode_png},
};

fn decoded(file: &[u8]) -> (usize, usize, Vec<u32>) {
    let bitmap = ImageFile::open(file, 8192).unwrap().decode().unwrap();
    (bitmap.width, bitmap.height, bitmap.pixels)
}

fn pixels_of(image: &DynamicImage) -> Vec<u32> {
    let rgba = image.to_rgba8();
    rgba.pixels().map(|&image::Rgba([r, g, b, a])| pixel::from_color(Color { r, g, b, a })).collect()
}

/// Each corner has a colour of its own.
fn photograph() -> DynamicImage {
    RgbImage::from_fn(24, 16, |x, y| image::Rgb([x as u8 * 10, y as u8 * 15, 99])).into()
}

fn jpeg(image: &DynamicImage, orientation: u8) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, 95);
    let exif = [&b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..], &[orientation], &[0; 7]];
    encoder.set_exif_metadata(exif.concat()).unwrap();
    encoder.encode_image(image).unwrap();
    file
}

#[test]
fn a_png_of_any_depth_and_channels_gives_its_pixels() {
    let rgba = image::load_from_memory(&load("ring.png").unwrap()).unwrap();
    let narrow: [DynamicImage; 4] =
        [rgba.to_luma8().into(), rgba.to_luma_alpha8().into(), rgba.to_rgb8().into(), rgba];
    let wide: [DynamicImage; 4] = [
        narrow[0].to_luma16().into(),
        narrow[1].to_luma_alpha16().into(),
        narrow[2].to_rgb16().into(),
        narrow[3].to_rgba16().into(),
    ];
    for image in narrow.iter().chain(&wide) {
        let file = encode_png(image.as_bytes(), 96, 96, image.color().into());
        assert!(decoded(&file) == (96, 96, pixels_of(image)), "{:?}", image.color());
    }
}

#[test]
fn a_jpeg_shows_the_way_up_that_its_camera_noted() {
    for orientation in 1..=8 {
        let (width, height, pixels) = decoded(&jpeg(&photograph(), orientation));
        let mut expected = photograph();
        expected.apply_orientation(Orientation::from_exif(orientation).unwrap());
        assert_eq!((width as u32, height as u32), (expected.width(), expected.height()));
        let levels = |pixels: Vec<u32>| pixels.into_iter().flat_map(u32::to_le_bytes);
        let errors = levels(pixels)
            .zip(levels(pixels_of(&expected)))
            .map(|(got, true_level)| got.abs_diff(true_level));
        assert!(errors.max() < Some(12), "orientation {orientation}");
    }
}

#[test]
fn what_is_not_supported_is_not_called_damaged() {
    for (file, expected) in [
        (&b"GIF89a\x01\0\x01\0"[..], "is in the format GIF, which is not supported"),
        (b"RIFF\0\0\0\0WEBPVP8 ", "is in the format WEBP, which is not supported"),
        (&jpeg(&photograph(), 1)[..40], "is not a whole JPEG image"),
    ] {
        let error = check_image(file).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_cover_is_kept_small_and_one_over_the_limit_is_refused() {
    let small = png(48, 36, |_, _| CYAN);
    assert_eq!(small_cover(&small), Ok(small));
    let veil = AMBER.alpha(0.6);
    let (width, height, pixels) = decoded(&small_cover(&png(COVER_SIDE, 2, |_, _| veil)).unwrap());
    assert_eq!((width, height), (COVER_SIZE[0], 2));
    assert!(pixels.iter().all(|&pixel| pixel == pixel::from_color(veil)));
    let error = small_cover(&png(COVER_SIDE + 1, 1, |_, _| CYAN)).unwrap_err();
    assert_eq!(error.to_string(), "is 4097x1, over the limit of 4096 pixels a side");
}

#[test]
fn any_mutation_of_an_image_is_drawn_or_refused() {
    let samples = [jpeg(&photograph(), 6), load("quarters.png").unwrap()];
    // A small limit, so that no time goes on a mutant that claims to be huge.
    let is_drawn = |file: Vec<u8>| ImageFile::open(&file, 256).and_then(ImageFile::decode).is_ok();
    let verdicts: Vec<_> = crate::mutation::mutants(&samples, 1000).map(is_drawn).collect();
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}
