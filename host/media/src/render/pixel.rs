//! Arithmetic on pixels, which are `0xAARRGGBB` with the colour multiplied by the alpha.
//!
//! Two channels share each multiplication. The functions are always inlined so that unoptimised builds stay playable.

use multicart_sdk::Color;

const ALTERNATE: u32 = 0x00ff_00ff;

#[inline(always)]
pub fn from_color(Color { r, g, b, a }: Color) -> u32 {
    fade(0xff00_0000 | (r as u32) << 16 | (g as u32) << 8 | b as u32, a as u32)
}

pub fn to_color(pixel: u32) -> Color {
    let [b, g, r, a] = pixel.to_le_bytes();
    let [r, g, b] =
        [r, g, b].map(|level| ((u32::from(level) * 255 + u32::from(a / 2)) / u32::from(a.max(1))) as u8);
    Color { r, g, b, a }
}

/// Multiplies every channel by `amount / 255`, to the nearest.
#[inline(always)]
pub fn fade(pixel: u32, amount: u32) -> u32 {
    let low = (pixel & ALTERNATE) * amount + 0x0080_0080;
    let high = (pixel >> 8 & ALTERNATE) * amount + 0x0080_0080;
    (low + (low >> 8 & ALTERNATE)) >> 8 & ALTERNATE | (high + (high >> 8 & ALTERNATE)) & !ALTERNATE
}

#[inline(always)]
pub fn over(above: u32, below: u32) -> u32 {
    above + fade(below, 255 - (above >> 24))
}

/// The pixel `amount / 256` of the way from one to another. Here all four channels share each multiplication.
#[inline(always)]
pub fn mix(from: u32, to: u32, amount: u32) -> u32 {
    const SPREAD: u64 = 0x00ff_00ff_00ff_00ff;
    let (from, to) = ((from as u64 | (from as u64) << 24) & SPREAD, (to as u64 | (to as u64) << 24) & SPREAD);
    let mixed = (from * (256 - amount as u64) + to * amount as u64 + 0x0080_0080_0080_0080) >> 8 & SPREAD;
    (mixed | mixed >> 24) as u32
}

/// Multiplies each channel by the same channel of `tint`.
#[inline(always)]
pub fn tint(pixel: u32, tint: u32) -> u32 {
    let channel = |shift: u32| (((pixel >> shift & 255) * (tint >> shift & 255) + 127) / 255) << shift;
    channel(24) | channel(16) | channel(8) | channel(0)
}

/// Lays one colour over a run of pixels.
pub fn cover(run: &mut [u32], color: u32) {
    if color >> 24 == 255 {
        run.fill(color);
    } else {
        for pixel in run {
            *pixel = over(color, *pixel);
        }
    }
}

/// Lays one run of pixels over another.
pub fn cover_each(run: &mut [u32], colors: &[u32]) {
    for (pixel, &color) in run.iter_mut().zip(colors) {
        *pixel = over(color, *pixel);
    }
}

/// Adds the light of one run of pixels to another.
pub fn add_each(run: &mut [u32], colors: &[u32]) {
    let (levels, added): (&mut [u8], &[u8]) = (bytemuck::cast_slice_mut(run), bytemuck::cast_slice(colors));
    levels.iter_mut().zip(added).for_each(|(level, &more)| *level = level.saturating_add(more));
}

/// Does what [`cover_each`] does, for colours that are each opaque or clear.
#[inline(always)]
pub fn cover_cut_out(run: &mut [u32], colors: &[u32]) {
    for (pixel, &color) in run.iter_mut().zip(colors) {
        // With a mask and no branch, the compiler does several pixels at once.
        let opaque = (color as i32 >> 31) as u32;
        *pixel = color | *pixel & !opaque;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fading_rounds_every_channel_to_the_nearest() {
        for (level, amount) in (0..=255).flat_map(|level| (0..=255).map(move |amount| (level, amount))) {
            assert_eq!(fade(level * 0x0101_0101, amount), (level * amount + 127) / 255 * 0x0101_0101);
        }
    }
}
