//! Fonts of outlines: a cartridge's, and Inter in three weights, whose files `scripts/make-fonts` makes. All lengths
//! here are in ems.

use std::{
    borrow::Cow,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        OnceLock,
        atomic::{AtomicU64, Ordering},
    },
};

use ab_glyph::{Font, FontArc, GlyphId, OutlinedGlyph, point};
use multicart_sdk::Weight;

const FILES: [&[u8]; 3] = [
    include_bytes!("../../../../assets/fonts/Inter-Regular.otf"),
    include_bytes!("../../../../assets/fonts/Inter-SemiBold.otf"),
    include_bytes!("../../../../assets/fonts/Inter-ExtraBold.otf"),
];

/// One font file.
pub struct Face {
    /// No other face has the same.
    pub id: u64,
    /// The height of a capital letter.
    pub(super) cap_height: f32,
    font: FontArc,
    ems_per_unit: f32,
}

impl Face {
    /// The height of a capital letter in Inter.
    pub const CAP_HEIGHT: f32 = 0.7273;

    /// Inter in a weight, which is read on its first use.
    pub fn of(weight: Weight) -> &'static Self {
        static FACES: [OnceLock<Face>; 3] = [const { OnceLock::new() }; 3];
        FACES[weight as usize].get_or_init(|| {
            let face = Self::open(FILES[weight as usize].into()).expect("the built-in fonts are whole");
            Self { cap_height: Self::CAP_HEIGHT, ..face }
        })
    }

    /// From a TTF or OTF file.
    pub(super) fn open(bytes: Cow<'static, [u8]>) -> Option<Self> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let (font, id) = (
            match bytes {
                Cow::Borrowed(bytes) => FontArc::try_from_slice(bytes).ok()?,
                Cow::Owned(bytes) => FontArc::try_from_vec(bytes).ok()?,
            },
            NEXT_ID.fetch_add(1, Ordering::Relaxed),
        );
        let (ems_per_unit, capital) =
            (font.units_per_em()?.recip(), Some(font.glyph_id('H')).filter(|glyph| glyph.0 != 0));
        // A panic on a damaged file must not take the console with it.
        let outline = catch_unwind(AssertUnwindSafe(|| font.outline(capital?))).ok()?;
        let cap_height = outline.map(|outline| outline.bounds.height().abs() * ems_per_unit);
        let cap_height = cap_height.filter(|height| (0.2..1.25).contains(height)).unwrap_or(Self::CAP_HEIGHT);
        (font.height_unscaled() > 0.0).then_some(Self { id, cap_height, font, ems_per_unit })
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

    /// How many lines and curves a character's outline has. One that cannot be read has none.
    pub(super) fn curves(&self, character: char) -> usize {
        let outline = catch_unwind(AssertUnwindSafe(|| self.font.outline(self.glyph(character))));
        outline.ok().flatten().map_or(0, |outline| outline.curves.len())
    }

    pub(super) fn glyph(&self, character: char) -> GlyphId {
        self.font.glyph_id(character)
    }

    pub(super) fn kerning(&self, first: GlyphId, second: GlyphId) -> f32 {
        self.font.kern_unscaled(first, second) * self.ems_per_unit
    }

    pub(super) fn advance(&self, glyph: GlyphId) -> f32 {
        self.font.h_advance_unscaled(glyph) * self.ems_per_unit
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
