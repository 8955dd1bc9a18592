//! A cartridge's own fonts.

use crate::{
    Files, Weight,
    console::{FontFile, LINE_HEIGHT, Lettering, Measure, MeasureLettering, Point, Text},
};

/// A font among the cartridge's files, for [`TextStyle::font`](crate::TextStyle::font).
///
/// ```
/// # use multicart_sdk::{Canvas, Color, Font};
/// const DIGITS: Font = Font::sheet("digits.png", 6, 8, "0123456789");
/// # fn draw(canvas: &mut Canvas) {
/// canvas.text(120, 4.0, 4.0, 8.0, Color::WHITE).font(DIGITS);
/// # }
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Font<'a> {
    file: &'a str,
    sheet: Option<([u32; 2], &'a str)>,
    proportional: bool,
}

impl<'a> Font<'a> {
    /// A TTF or OTF file. A letter that it lacks comes from the console's own font.
    pub const fn file(file: &'a str) -> Self {
        Self { file, sheet: None, proportional: false }
    }

    /// An image of cells that are `width` by `height` pixels and show these `letters`, row by row.
    ///
    /// The size of a text is then how high a cell is drawn, and also how far apart its lines are. Its colour tints the
    /// image. For a letter that the sheet lacks it shows the other case, the letter with no accent, or else `?`.
    pub const fn sheet(image: &'a str, width: u32, height: u32, letters: &'a str) -> Self {
        Self { file: image, sheet: Some(([width, height], letters)), proportional: false }
    }

    /// Makes each letter of a sheet as wide as its ink and one pixel more, and a space half as wide as a cell.
    #[must_use]
    pub const fn proportional(self) -> Self {
        Self { proportional: true, ..self }
    }

    pub(super) fn to_file(self) -> FontFile {
        let (cell, letters) = self.sheet.unwrap_or_default();
        let (file, is_sheet) = (self.file.into(), self.sheet.is_some());
        FontFile { file, is_sheet, cell, letters: letters.into(), proportional: self.proportional }
    }
}

/// Asks the console how large text is.
#[derive(Debug, Clone)]
pub(crate) struct Ruler {
    pub measure: Measure,
    /// A test has none, and nor has a 1.0 console.
    pub measure_lettering: Option<MeasureLettering>,
    pub files: Files,
}

impl Ruler {
    pub fn text(&self, text: &str, size: f32, weight: Weight, wrap: f32) -> Point {
        (self.measure)(text.into(), size, weight, wrap)
    }

    pub fn lettering(&self, lettering: &Lettering) -> Point {
        if let Some(measure) = self.measure_lettering {
            // For a module the console finds the file itself, so a large font never enters the module's memory.
            let bytes =
                if cfg!(target_family = "wasm") { None } else { self.files.get(&lettering.font.file) };
            return measure(lettering, bytes.unwrap_or_default().into());
        }
        let Text { ref text, size, weight, wrap, .. } = lettering.text;
        let Point { x, y } = self.text(text, size, weight, wrap);
        Point { x, y: if lettering.font.is_sheet { y / LINE_HEIGHT } else { y } }
    }
}
