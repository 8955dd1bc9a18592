//! Text, in the console's font or a cartridge's.

use std::sync::Arc;

use multicart_sdk::console::{Area, Lettering, Point, Text};

use super::{Angle, Composer, images::Pose};
use crate::{
    font::{self, Face, FontError, Glyph, OwnFont, Typeface},
    limits::{TEXT_BYTES, TEXT_HEIGHT},
    render::{
        Bounds, DrawProblem, Ink, Overdraft,
        viewport::{are_finite, snap},
    },
};

/// The work of laying out a byte of text.
const BYTE_OF_TEXT: usize = 200;

impl Composer<'_> {
    /// A font that cannot be used is reported, and the console's stands in.
    pub(super) fn lettering(
        &mut self,
        Lettering { text, font }: &Lettering,
        turn: f32,
    ) -> Result<(), Overdraft> {
        self.spend(font.file.len() + font.letters.len())?;
        let own = self.budget.fonts.get(font, || {
            let (own, weight) = match (self.load)(&font.file) {
                Some(bytes) => OwnFont::open(font, bytes.into()),
                None => (Err(FontError::Missing), font.file.len() + font.letters.len() + 4096),
            };
            (own.map_err(|why| self.problems.report_font(&font.file, why)).ok().map(Arc::new), weight)
        });
        match own.ok_or(Overdraft::Fonts)? {
            Some(own) => self.text(text, own.typeface(), &font.file, turn),
            None => self.text(text, Face::of(text.weight).into(), "", turn),
        }
    }

    /// `image` is the file of a sheet.
    pub(super) fn text(
        &mut self,
        text: &Text,
        typeface: Typeface,
        image: &str,
        turn: f32,
    ) -> Result<(), Overdraft> {
        let (scale, size) = (self.viewport.scale, text.size * self.viewport.scale);
        if !(size >= 1.0
            && size.is_finite()
            && are_finite(&[text.at])
            && turn.is_finite()
            && text.color.a > 0)
        {
            return Ok(());
        }
        if size > TEXT_HEIGHT as f32 {
            self.problems.report(DrawProblem::TallText);
            return Ok(());
        }
        if text.text.len() > TEXT_BYTES {
            self.problems.report(DrawProblem::LongText);
        }
        self.spend(text.text.len().min(TEXT_BYTES) * BYTE_OF_TEXT)?;
        // No glyph reaches further than two ems from its origin.
        let (clip, reach, turning) = (self.clip, 2.0 * size, Angle::of(turn));
        let across = clip.left as f32 - reach..clip.right as f32 + reach;
        let down = clip.top as f32 - reach..clip.bottom as f32 + reach;
        let mut draw = |glyph, at: Point| match (glyph, typeface) {
            (Glyph::Part(part), Typeface::Sheet(sheet)) if !part.is_empty() => {
                let width = part.width() as f32 * text.size / sheet.height;
                let area = Area { x: at.x, y: at.y - text.size, width, height: text.size };
                self.part_of_file(
                    image,
                    part.into(),
                    Pose::plain(area, true, text.color).turned(turn, text.at),
                )
            }
            (Glyph::Part(_), _) => Ok(()),
            (Glyph::Outline(face, glyph), _) => {
                let mut origin =
                    self.viewport.point(if turn == 0.0 { at } else { turning.about(text.at, at) });
                if !(across.contains(&origin.x) && down.contains(&origin.y)) {
                    return Ok(());
                }
                if turn == 0.0 {
                    if self.hard {
                        origin.x = snap(origin.x) as f32;
                    }
                    let (mask, place) = self.budget.glyphs.get(face, glyph, size, origin)?;
                    return self.push(place, Ink::Glyph { mask, place, color: text.color });
                }
                let (mask, Bounds { left, top, right, bottom }) =
                    self.budget.glyphs.get(face, glyph, size, Point::default())?;
                let [x, y, width, height] =
                    [left - 1, top - 1, right - left + 2, bottom - top + 2].map(|it| it as f32 / scale);
                let pose = Pose::plain(Area { x: at.x + x, y: at.y + y, width, height }, false, text.color);
                self.project(pose.turned(turn, text.at), |this, _| this.budget.sprites.of_mask(&mask))
            }
        };
        let mut outcome = Ok(());
        font::place(text, typeface, |glyph, at| outcome = outcome.and_then(|()| draw(glyph, at)));
        outcome
    }
}
