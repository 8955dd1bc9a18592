//! Setting characters one after another, in any kind of font. All lengths here are in ems.

use ab_glyph::GlyphId;
use multicart_sdk::{Weight, console::LINE_HEIGHT};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::{Face, LetterSheet};
use crate::render::Bounds;

/// What text is set in.
#[derive(Clone, Copy)]
pub enum Typeface<'a> {
    Face(&'a Face),
    Sheet(&'a LetterSheet),
}

/// What a character is drawn as.
#[derive(Clone, Copy)]
pub enum Glyph<'a> {
    Outline(&'a Face, GlyphId),
    /// A part of a sheet's image. It is an em high, and stands on the baseline.
    Part(Bounds),
}

impl<'a> From<&'a Face> for Typeface<'a> {
    fn from(face: &'a Face) -> Self {
        Self::Face(face)
    }
}

impl<'a> Typeface<'a> {
    pub fn line_height(self) -> f32 {
        match self {
            Self::Face(_) => LINE_HEIGHT,
            Self::Sheet(_) => 1.0,
        }
    }

    /// How far the baseline is from the top of a line.
    pub(super) fn baseline(self) -> f32 {
        match self {
            Self::Face(face) => (LINE_HEIGHT + face.cap_height) / 2.0,
            Self::Sheet(_) => 1.0,
        }
    }

    /// A pen at the start of a line.
    pub(super) fn pen(self) -> Pen<'a> {
        Pen { typeface: self, last: None, x: 0.0 }
    }
}

pub(super) struct Pen<'a> {
    typeface: Typeface<'a>,
    /// The last glyph, and the id of its face.
    last: Option<(u64, GlyphId)>,
    /// Where the last character ends.
    pub x: f32,
}

impl<'a> Pen<'a> {
    /// Moves past a letter with its accents, which are composed with it. `each` gets every glyph and where it starts.
    pub fn write(&mut self, letter: &str, mut each: impl FnMut(Glyph<'a>, f32)) {
        let set = |character| _ = self.advance(character).map(|(glyph, x)| each(glyph, x));
        if letter.len() == 1 { letter.chars().for_each(set) } else { letter.nfc().for_each(set) }
    }

    /// Moves past a character, and gives its glyph and where that starts. An invisible one gives nothing.
    fn advance(&mut self, character: char) -> Option<(Glyph<'a>, f32)> {
        let character = match character {
            '\t' => ' ',
            '\u{200c}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' => return None,
            _ if character.is_control() => return None,
            _ => character,
        };
        let (glyph, start, advance) = match self.typeface {
            Typeface::Sheet(_) if is_combining_mark(character) => return None,
            Typeface::Sheet(sheet) => {
                let letter = sheet.letter(character);
                (Glyph::Part(letter.part), self.x, letter.advance as f32 / sheet.height)
            }
            Typeface::Face(face) => {
                let (face, glyph) = match face.glyph(character) {
                    GlyphId(0) if Face::of(Weight::Regular).has(character) => {
                        (Face::of(Weight::Regular), Face::of(Weight::Regular).glyph(character))
                    }
                    glyph => (face, glyph),
                };
                let last = self.last.replace((face.id, glyph)).filter(|(id, _)| *id == face.id);
                let kerning = last.map_or(0.0, |(_, last)| face.kerning(last, glyph));
                (Glyph::Outline(face, glyph), self.x + kerning, face.advance(glyph))
            }
        };
        self.x = start + advance;
        Some((glyph, start))
    }
}
