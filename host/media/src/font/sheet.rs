//! Fonts that are an image with a letter in each cell.

use foldhash::HashMap;
use multicart_sdk::console::FontFile;
use unicode_normalization::UnicodeNormalization;

use super::FontError;
use crate::render::{Bitmap, Bounds};

pub struct LetterSheet {
    letters: HashMap<char, SheetLetter>,
    space: SheetLetter,
    /// The height of a cell, in the image's pixels. It is the em.
    pub height: f32,
}

#[derive(Clone, Copy)]
pub struct SheetLetter {
    /// Its part of the image, which is empty for a blank.
    pub part: Bounds,
    /// How far the next letter is, in the image's pixels.
    pub advance: u32,
}

impl LetterSheet {
    pub fn new(image: &Bitmap, font: &FontFile) -> Result<Self, FontError> {
        let [width, height] = font.cell.map(|side| side as usize);
        let (columns, rows) =
            (image.width.checked_div(width).unwrap_or(0), image.height.checked_div(height).unwrap_or(0));
        // The letters may be written in lines, as they are in the image.
        let letters: Vec<char> = font.letters.nfc().filter(|letter| !matches!(letter, '\n' | '\r')).collect();
        if letters.is_empty() || letters.len() > columns * rows {
            return Err(FontError::Cells { cell: font.cell, cells: columns * rows, letters: letters.len() });
        }
        let advance = if font.proportional { width.div_ceil(2) } else { width } as u32;
        let space = SheetLetter { part: Bounds::default(), advance };
        let letter = |index: usize| {
            let (left, top) = (index % columns * width, index / columns * height);
            let has_ink = |x: &usize| (top..top + height).any(|y| image.row(y)[*x] >> 24 != 0);
            let (first, last) = ((left..left + width).find(has_ink)?, (left..left + width).rfind(has_ink)?);
            let (left, width, gap) =
                if font.proportional { (first, last + 1 - first, 1) } else { (left, width, 0) };
            let part = Bounds::at(left as i32, top as i32, width as i32, height as i32);
            Some(SheetLetter { part, advance: width as u32 + gap })
        };
        // Backwards, so that the first of two cells with the same letter counts.
        let letters =
            letters.iter().enumerate().rev().map(|(index, &name)| (name, letter(index).unwrap_or(space)));
        Ok(Self { letters: letters.collect(), space, height: height as f32 })
    }

    /// The nearest that it has to a character.
    pub fn letter(&self, character: char) -> SheetLetter {
        let find = |character: char| {
            let cases =
                [character].into_iter().chain(character.to_uppercase()).chain(character.to_lowercase());
            cases.filter_map(|character| self.letters.get(&character)).next()
        };
        let stand_in = if character.is_whitespace() { ' ' } else { '?' };
        *find(character)
            .or_else(|| find(character.nfd().next()?))
            .or_else(|| find(stand_in))
            .unwrap_or(&self.space)
    }
}
