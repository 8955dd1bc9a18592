//! Inter in three weights. `scripts/make-fonts` makes the files. All lengths here are in ems.

use std::sync::OnceLock;

use ab_glyph::{Font, FontRef, GlyphId, OutlinedGlyph, point};
use multicart_sdk::Weight;
use unicode_normalization::UnicodeNormalization;

const FILES: [&[u8]; 3] = [
    include_bytes!("../../../../assets/fonts/Inter-Regular.otf"),
    include_bytes!("../../../../assets/fonts/Inter-SemiBold.otf"),
    include_bytes!("../../../../assets/fonts/Inter-ExtraBold.otf"),
];

/// One weight of the typeface.
pub struct Face {
    font: FontRef<'static>,
    ems_per_unit: f32,
}

impl Face {
    /// The height of a capital letter.
    pub const CAP_HEIGHT: f32 = 0.7273;

    /// The face of a weight, which is read on its first use.
    pub fn of(weight: Weight) -> &'static Self {
        static FACES: [OnceLock<Face>; 3] = [const { OnceLock::new() }; 3];
        FACES[weight as usize].get_or_init(|| {
            let font = FontRef::try_from_slice(FILES[weight as usize]).expect("the built-in fonts are whole");
            Self { ems_per_unit: font.units_per_em().unwrap_or(1.0).recip(), font }
        })
    }

    /// Whether a character has a shape of its own. Any other is drawn as a box.
    pub fn has(&self, character: char) -> bool {
        self.font.glyph_id(character).0 != 0
    }

    /// The outline of a glyph at `size` pixels to the em, with its origin `shift` pixels to the right of (0, 0).
    /// A blank has none.
    pub fn outline(&self, glyph: GlyphId, size: f32, shift: f32) -> Option<OutlinedGlyph> {
        let scale = size * self.ems_per_unit * self.font.height_unscaled();
        self.font.outline_glyph(glyph.with_scale_and_position(scale, point(shift, 0.0)))
    }

    /// A pen at the start of a line.
    pub(super) fn pen(&self) -> Pen<'_> {
        Pen { face: self, last: None, x: 0.0 }
    }
}

/// Sets characters one after another.
pub(super) struct Pen<'a> {
    face: &'a Face,
    last: Option<GlyphId>,
    /// Where the last character ends.
    pub x: f32,
}

impl Pen<'_> {
    /// Moves past a letter with its accents, which are composed with it. `each` gets every glyph and where it starts.
    pub fn write(&mut self, letter: &str, mut each: impl FnMut(GlyphId, f32)) {
        let set = |character| _ = self.advance(character).map(|(glyph, x)| each(glyph, x));
        if letter.len() == 1 { letter.chars().for_each(set) } else { letter.nfc().for_each(set) }
    }

    /// Moves past a character, and gives its glyph and where that starts. An invisible one gives nothing.
    fn advance(&mut self, character: char) -> Option<(GlyphId, f32)> {
        let Face { font, ems_per_unit } = self.face;
        let glyph = match character {
            '\t' => font.glyph_id(' '),
            '\u{200c}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' => return None,
            _ if character.is_control() => return None,
            _ => font.glyph_id(character),
        };
        let kerning = self.last.replace(glyph).map_or(0.0, |last| font.kern_unscaled(last, glyph));
        let start = self.x + kerning * ems_per_unit;
        self.x = start + font.h_advance_unscaled(glyph) * ems_per_unit;
        Some((glyph, start))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_weight_covers_europe_and_the_symbols_of_menus() {
        for face in [Weight::Regular, Weight::Medium, Weight::Bold].map(Face::of) {
            let missing: String = "æøåŁőșΩжї←↑→↓×✓●▶◀★…–·€".chars().filter(|&c| !face.has(c)).collect();
            assert_eq!(missing, "");
            assert!(!face.has('漢'));
        }
    }

    #[test]
    fn a_capital_is_as_high_as_layout_takes_it_to_be() {
        let face = Face::of(Weight::Regular);
        let bounds = face.outline(face.font.glyph_id('H'), 1000.0, 0.0).unwrap().px_bounds();
        assert!((bounds.height() - Face::CAP_HEIGHT * 1000.0).abs() <= 1.0, "{bounds:?}");
    }
}
