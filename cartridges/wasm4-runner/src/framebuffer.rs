//! WASM-4's drawing functions, on the 160x160 pixels in a game's memory.
//!
//! Where the reference is silent, as on a size of zero, they give the pixels that WASM-4's web runtime gives. Games
//! can read the screen, so a pixel out of place may change a game.

use std::ops::Range;

use crate::{
    font,
    memory::{self, FRAMEBUFFER},
};

/// The width and the height, in pixels.
pub const SIDE: usize = 160;
const PIXELS_IN_BYTE: usize = 4;
const ROW_BYTES: usize = SIDE / PIXELS_IN_BYTE;

/// Each pixel's place in the palette, row by row.
pub fn pixels(memory: &[u8]) -> Vec<u8> {
    let unpack = |byte: &u8| [0, 2, 4, 6].map(|shift| byte >> shift & 3);
    memory[FRAMEBUFFER].iter().map(unpack).collect::<Vec<_>>().into_flattened()
}

/// The arguments of `blitSub`, but for the place on the screen.
pub struct Blit {
    pub address: usize,
    pub size: (i64, i64),
    /// The corner of the part to draw, within a sheet that is `stride` pixels wide.
    pub source: (i64, i64),
    pub stride: i64,
    pub flags: i64,
}

impl Blit {
    const TWO_BITS: i64 = 1;
    const FLIP_X: i64 = 2;
    const FLIP_Y: i64 = 4;
    const ROTATE: i64 = 8;

    fn has(&self, flag: i64) -> bool {
        self.flags & flag != 0
    }

    /// The number within the sheet of the pixel that is drawn this far from the corner.
    fn pixel_at(&self, across: i64, down: i64) -> i64 {
        let (width, height) = self.size;
        let (x, y) = if self.has(Self::ROTATE) { (width - 1 - down, across) } else { (across, down) };
        let x = if self.has(Self::FLIP_X) { width - 1 - x } else { x };
        let y = if self.has(Self::FLIP_Y) { height - 1 - y } else { y };
        (self.source.1 + y).wrapping_mul(self.stride).wrapping_add(self.source.0 + x)
    }

    /// Which draw colour a pixel of the sheet has. One outside the sheet's memory has the first.
    fn read(&self, memory: &[u8], pixel: i64) -> usize {
        let bits = if self.has(Self::TWO_BITS) { 2 } else { 1 };
        let first_bit = pixel.wrapping_mul(bits);
        let byte = usize::try_from(first_bit >> 3).ok().and_then(|index| memory[self.address..].get(index));
        byte.map_or(0, |byte| usize::from(byte >> (8 - bits - (first_bit & 7))) & ((1 << bits) - 1))
    }
}

/// Places are 32-bit numbers held in 64 bits, so that adding them cannot overflow.
pub struct Framebuffer<'a> {
    memory: &'a mut [u8],
    draw_colors: [u8; 4],
}

impl<'a> Framebuffer<'a> {
    pub fn new(memory: &'a mut [u8]) -> Self {
        Self { draw_colors: memory::draw_colors(memory), memory }
    }

    pub fn hline(&mut self, x: i64, y: i64, length: i64) {
        self.fill(self.color(0), x..x + length, y..y + 1);
    }

    pub fn vline(&mut self, x: i64, y: i64, length: i64) {
        self.fill(self.color(0), x..x + 1, y..y + length);
    }

    pub fn rect(&mut self, x: i64, y: i64, width: i64, height: i64) {
        let (columns, rows, outline) = (x..x + width, y..y + height, self.color(1));
        self.fill(self.color(0), columns.clone(), rows.clone());
        for column in [x, x + width - 1] {
            self.fill(outline, column..column + 1, rows.clone());
        }
        for row in [y, y + height - 1] {
            self.fill(outline, columns.clone(), row..row + 1);
        }
    }

    /// One pixel for each step along the longer axis. A tie goes to the pixel that is nearer to the upper end.
    pub fn line(&mut self, from: (i64, i64), to: (i64, i64)) {
        let ((x, y), lower) = if from.1 <= to.1 { (from, to) } else { (to, from) };
        let (width, height, heading) = ((lower.0 - x).abs(), lower.1 - y, if lower.0 < x { -1 } else { 1 });
        let (long, short) = (width.max(height), width.min(height));
        // Only the steps that are within the screen along the longer axis.
        let nearest = match (width > height, heading) {
            (true, 1) => -x,
            (true, _) => x - (SIDE as i64 - 1),
            (false, _) => -y,
        };
        for step in nearest.max(0)..(nearest + SIDE as i64).min(long + 1) {
            // The product is below 2^64.
            let rounding = (long - 1).max(0) as u64 / 2;
            let aside = ((step as u64 * short as u64 + rounding) / long.max(1) as u64) as i64;
            let (across, down) = if width > height { (step, aside) } else { (aside, step) };
            self.dot(self.color(0), x + heading * across, y + down);
        }
    }

    /// Follows the ellipse from its widest rows to its ends, in all four quarters at once.
    pub fn oval(&mut self, x: i64, y: i64, width: i64, height: i64) {
        // An oval always has an outline: a transparent one has the palette's last colour. Only 15 hides it, with the rest.
        let outline = match self.draw_colors[1] {
            15 => return,
            color => Some(color.wrapping_sub(1) & 3),
        };
        let (wide, tall) = (i128::from(width - 1).pow(2), i128::from(height - 1).pow(2));
        let (mut left, mut right, mut lower) = (x, x + width - 1, y + height.div_euclid(2));
        let mut upper = lower - (height - 1) % 2;
        // An even height that is not positive gives a slightly fuller shape.
        let bias = if upper > lower { 2 * wide } else { 0 };
        // Positive if the corners of a centred box of this size are outside the ellipse.
        let excess = |across: i64, down: i64| {
            tall * (i128::from(across).pow(2) - wide) + wide * i128::from(down).pow(2) - bias
        };
        loop {
            for row in [lower, upper] {
                self.dot(outline, left, row);
                self.dot(outline, right, row);
                self.fill(self.color(0), left + 1..right, row..row + 1);
            }
            let (across, down) = (right - left, lower - upper);
            let diagonal = excess(across - 2, down + 2);
            let grows = diagonal + excess(across - 2, down) <= 0;
            if grows {
                (lower, upper) = (lower + 1, upper - 1);
            }
            if !grows || diagonal + excess(across, down + 2) >= 0 {
                (left, right) = (left + 1, right - 1);
            }
            if left > right {
                break;
            }
        }
        // The sides of a thin oval meet before its ends.
        let missing = (height - (lower - upper) + 1).div_euclid(2);
        for column in [left - 1, right + 1] {
            self.fill(outline, column..column + 1, lower..lower + missing);
            self.fill(outline, column..column + 1, upper + 1 - missing..upper + 1);
        }
    }

    pub fn blit(&mut self, blit: &Blit, x: i64, y: i64) {
        let (width, height) = if blit.has(Blit::ROTATE) { (blit.size.1, blit.size.0) } else { blit.size };
        let (colors, columns) = ([0, 1, 2, 3].map(|index| self.color(index)), on_screen(x..x + width));
        let step = blit.pixel_at(1, 0).wrapping_sub(blit.pixel_at(0, 0));
        for row in on_screen(y..y + height) {
            let mut pixel = blit.pixel_at(columns.start as i64 - x, row as i64 - y);
            for column in columns.clone() {
                if let Some(color) = colors[blit.read(self.memory, pixel)] {
                    self.set(color, column, row);
                }
                pixel = pixel.wrapping_add(step);
            }
        }
    }

    /// A zero ends the text, whatever its length.
    pub fn text(&mut self, codes: &[u16], x: i64, y: i64) {
        let codes = codes.split(|code| *code == 0).next().unwrap_or_default();
        for (line, top) in codes.split(|code| *code == u16::from(b'\n')).zip((y..).step_by(8)) {
            for (code, left) in line.iter().zip((x..).step_by(8)) {
                if let Some(letter) = font::letter(*code) {
                    self.letter(letter, left, top);
                }
            }
        }
    }

    fn letter(&mut self, letter: font::Letter, x: i64, y: i64) {
        for row in on_screen(y..y + 8) {
            for column in on_screen(x..x + 8) {
                let is_lit = letter[(row as i64 - y) as usize] >> (column as i64 - x) & 1 == 1;
                if let Some(color) = self.color(usize::from(!is_lit)) {
                    self.set(color, column, row);
                }
            }
        }
    }

    /// A draw colour's place in the palette, or `None` if it is transparent.
    fn color(&self, index: usize) -> Option<u8> {
        self.draw_colors[index].checked_sub(1).map(|color| color & 3)
    }

    fn dot(&mut self, color: Option<u8>, x: i64, y: i64) {
        if let (Some(color), Ok(x @ ..SIDE), Ok(y @ ..SIDE)) = (color, usize::try_from(x), usize::try_from(y))
        {
            self.set(color, x, y);
        }
    }

    fn fill(&mut self, color: Option<u8>, columns: Range<i64>, rows: Range<i64>) {
        let (Some(color), Range { start, end }) = (color, on_screen(columns)) else { return };
        // The columns that make up whole bytes.
        let first = start.next_multiple_of(PIXELS_IN_BYTE).min(end);
        let last = (end - end % PIXELS_IN_BYTE).max(first);
        for row in on_screen(rows) {
            (start..first).chain(last..end).for_each(|column| self.set(color, column, row));
            let bytes = &mut self.memory[FRAMEBUFFER.start + row * ROW_BYTES..];
            bytes[first / PIXELS_IN_BYTE..last / PIXELS_IN_BYTE].fill(color * 0b0101_0101);
        }
    }

    fn set(&mut self, color: u8, x: usize, y: usize) {
        let byte = &mut self.memory[FRAMEBUFFER.start + y * ROW_BYTES + x / PIXELS_IN_BYTE];
        let shift = x % PIXELS_IN_BYTE * 2;
        *byte = *byte & !(3 << shift) | color << shift;
    }
}

fn on_screen(range: Range<i64>) -> Range<usize> {
    let [start, end] = [range.start, range.end].map(|place| place.clamp(0, SIDE as i64) as usize);
    start..end.max(start)
}
