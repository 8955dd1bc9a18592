//! Images that a game makes itself.

use super::{Canvas, SpriteStyle, plain_sprite};
use crate::{
    Color,
    console::{Area, Pixels, RBox, Shape, Sprite},
    fail,
};

const LONGEST_SIDE: usize = 2048;

impl Canvas {
    /// An image of these colours, row by row with `columns` in each, scaled to fill a rectangle with no smoothing.
    ///
    /// Pixels that do not make whole rows end the game with an error.
    pub fn pixels(
        &mut self,
        pixels: &[Color],
        columns: usize,
        x: f32,
        y: f32,
        width: f32,
        height: f32,
    ) -> SpriteStyle<'_> {
        check_size(pixels.len(), columns);
        let bytes: Vec<_> = pixels.iter().map(|&Color { r, g, b, a }| [r, g, b, a]).collect();
        self.push_pixels(bytes.into_flattened(), &[], columns, Area { x, y, width, height })
    }

    /// Like [`pixels`](Self::pixels), where each is a place in a palette. One past the palette's end is clear.
    #[expect(clippy::too_many_arguments, reason = "every shape takes its rectangle as four numbers")]
    pub fn indexed_pixels(
        &mut self,
        pixels: &[u8],
        palette: &[Color],
        columns: usize,
        x: f32,
        y: f32,
        width: f32,
        height: f32,
    ) -> SpriteStyle<'_> {
        const CLEAR: &[Color] = &[Color::BLACK.alpha(0.0)];
        check_size(pixels.len(), columns);
        let palette = if palette.is_empty() { CLEAR } else { &palette[..palette.len().min(256)] };
        self.push_pixels(pixels.into(), palette, columns, Area { x, y, width, height })
    }

    fn push_pixels(
        &mut self,
        bytes: Vec<u8>,
        palette: &[Color],
        columns: usize,
        area: Area,
    ) -> SpriteStyle<'_> {
        self.spend_bulk(bytes.len() + size_of_val(palette));
        let sprite = Sprite { crisp: true, ..plain_sprite("", area) };
        let pixels = Pixels { sprite, columns: columns as u32, bytes: bytes.into(), palette: palette.into() };
        SpriteStyle::of(self.push(Shape::Pixels(RBox::new(pixels))))
    }
}

fn check_size(count: usize, columns: usize) {
    if columns == 0 || !count.is_multiple_of(columns) {
        fail(format_args!("it drew {count} pixels, which do not make whole rows of {columns}"));
    }
    if columns.max(count / columns) > LONGEST_SIDE {
        let rows = count / columns;
        fail(format_args!("it drew {columns}x{rows} pixels, over the limit of {LONGEST_SIDE} a side"));
    }
}
