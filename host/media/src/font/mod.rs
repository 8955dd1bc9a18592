//! The console's typeface and cartridges' own, and the one text layout that both measuring and drawing use.

mod face;
mod layout;
mod own;
mod pen;
mod sheet;

pub use face::Face;
pub use layout::{TextLine, lines, place};
use multicart_sdk::{
    Weight,
    console::{Point, RStr},
};
pub use own::{FontError, OwnFont, UnusableFont, check_font, measure_lettering, rehearse};
pub use pen::{Glyph, Typeface};
pub use sheet::LetterSheet;

/// The width and height of text, wrapped at `wrap` unless that is 0. This is the SDK's
/// [`Measure`](multicart_sdk::console::Measure).
#[cfg_attr(target_family = "wasm", expect(improper_ctypes_definitions))]
pub extern "C" fn measure(text: RStr<'_>, size: f32, weight: Weight, wrap: f32) -> Point {
    size_of_text(&text[..], Face::of(weight).into(), size, wrap)
}

fn size_of_text(text: &str, typeface: Typeface, size: f32, wrap: f32) -> Point {
    if !(size > 0.0 && size.is_finite()) {
        return Point::default();
    }
    let lines = lines(text, typeface, wrap / size);
    let widest = lines.iter().map(|line| line.width).fold(0.0, f32::max);
    Point { x: widest * size, y: lines.len() as f32 * typeface.line_height() * size }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn width(text: &str, weight: Weight) -> f32 {
        measure(text.into(), 100.0, weight, 0.0).x
    }

    #[test]
    fn figures_keep_their_width_as_they_count() {
        for weight in [Weight::Regular, Weight::Medium, Weight::Bold] {
            for digit in 1..=9 {
                assert_eq!(width(&format!("{digit}7.{digit}"), weight), width("00.0", weight));
            }
        }
    }

    #[test]
    fn letters_are_kerned() {
        let width = |text| width(text, Weight::Bold);
        assert!(width("To") < width("T") + width("o") - 3.0);
    }

    #[test]
    fn each_line_adds_its_height() {
        assert_eq!(measure("a\n\nb".into(), 20.0, Weight::Regular, 0.0).y, 75.0);
        assert_eq!(measure("".into(), 20.0, Weight::Regular, 0.0), Point { x: 0.0, y: 25.0 });
    }

    #[test]
    fn text_of_no_real_size_takes_no_room() {
        for size in [0.0, -4.0, f32::NAN, f32::INFINITY] {
            assert_eq!(measure("abc".into(), size, Weight::Regular, 10.0), Point::default());
        }
    }

    #[test]
    fn text_wrapped_at_its_own_width_stays_on_one_line() {
        for size in 1..200 {
            let measure = |wrap| measure("Stay on the road.".into(), size as f32 * 0.7, Weight::Medium, wrap);
            assert_eq!(measure(measure(0.0).x), measure(0.0));
        }
    }
}
