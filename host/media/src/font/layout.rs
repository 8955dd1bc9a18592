//! Breaking text into lines and placing its glyphs.

use multicart_sdk::{
    Align,
    console::{Point, Text},
};
use unicode_normalization::char::is_combining_mark;

use super::{Glyph, Typeface};
use crate::limits::TEXT_BYTES;

/// Lets text fit a width that was computed from its own, in spite of rounding.
const SLACK: f32 = 1.0001;

/// One line of text.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TextLine<'a> {
    /// Its characters, without the spaces at which it was broken.
    pub text: &'a str,
    /// Its width in ems.
    pub width: f32,
}

/// Breaks text at each `\n` and, if `wrap` is above 0, wherever a line would be wider than that many ems: between
/// words, after a hyphen or between ideographs if it can, else inside the word. There is always at least one line. Text past
/// [`TEXT_BYTES`] is left out.
pub fn lines<'a, 'b>(text: &'a str, face: impl Into<Typeface<'b>>, wrap: f32) -> Vec<TextLine<'a>> {
    let face = face.into();
    let wrap = if wrap > 0.0 { wrap * SLACK } else { f32::INFINITY };
    let mut lines = Vec::new();
    for mut rest in text[..text.floor_char_boundary(TEXT_BYTES)].split('\n') {
        loop {
            let line = first_line(rest, face, wrap);
            lines.push(line);
            rest = rest[line.text.len()..].trim_start_matches(' ');
            if rest.is_empty() {
                break;
            }
        }
    }
    lines
}

/// Each character that is not an accent: its place, itself, and itself with the accents that follow it.
fn letters(text: &str) -> impl Iterator<Item = (usize, char, &str)> {
    let mut characters = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, base) = characters.next()?;
        while characters.next_if(|&(_, next)| !next.is_ascii() && is_combining_mark(next)).is_some() {}
        Some((start, base, &text[start..characters.peek().map_or(text.len(), |&(end, _)| end)]))
    })
}

/// As much as fits, and at least one character.
fn first_line<'a>(text: &'a str, face: Typeface, wrap: f32) -> TextLine<'a> {
    let mut pen = face.pen();
    let mut last_break = None;
    let mut previous = ' ';
    for (index, character, letter) in letters(text) {
        let so_far = TextLine { text: &text[..index], width: pen.x };
        if (character == ' ' && previous != ' ')
            || (previous == '-' && character.is_alphabetic() && index > 1)
            || parts_ideographs(previous, character)
        {
            last_break = Some(so_far);
        }
        pen.write(letter, |_, _| {});
        if pen.x > wrap && index > 0 {
            return last_break.unwrap_or(so_far);
        }
        previous = character;
    }
    TextLine { text, width: pen.x }
}

/// Chinese and Japanese have no spaces. A line may break anywhere in them, except before what closes or prolongs and
/// after what opens.
fn parts_ideographs(before: char, after: char) -> bool {
    let is_ideograph = |character| matches!(character, '\u{2e80}'..='\u{9fff}' | '\u{ff00}'..='\u{ff60}');
    is_ideograph(before)
        && is_ideograph(after)
        && !"「『（【〈《".contains(before)
        && !"、。，．！？：；」』）】〉》ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ".contains(after)
}

/// Gives each glyph of a text with the left end of its baseline, in canvas units.
pub fn place<'a>(text: &Text, face: Typeface<'a>, mut each: impl FnMut(Glyph<'a>, Point)) {
    let lines = lines(&text.text, face, text.wrap / text.size);
    let top = if text.middle { lines.len() as f32 * face.line_height() / -2.0 } else { 0.0 };
    for (row, line) in lines.iter().enumerate() {
        let baseline = top + row as f32 * face.line_height() + face.baseline();
        let left = match text.align {
            Align::Left => 0.0,
            Align::Center => line.width / -2.0,
            Align::Right => -line.width,
        };
        let mut pen = face.pen();
        let y = text.at.y + baseline * text.size;
        for (_, _, letter) in letters(line.text) {
            pen.write(letter, |glyph, x| each(glyph, Point { x: text.at.x + (left + x) * text.size, y }));
        }
    }
}

#[cfg(test)]
mod tests {
    use multicart_sdk::Weight;

    use super::*;
    use crate::font::Face;

    fn broken(text: &str, wrap: f32) -> Vec<&str> {
        lines(text, Face::of(Weight::Regular), wrap).iter().map(|line| line.text).collect()
    }

    #[test]
    fn lines_break_between_words_and_after_hyphens() {
        assert_eq!(broken("one two   three\n\n  four", 4.0), ["one two", "three", "", "  four"]);
        assert_eq!(broken("colour-blind", 4.0), ["colour-", "blind"]);
    }

    #[test]
    fn japanese_breaks_between_letters_but_not_before_a_full_stop_or_after_an_opening_quote() {
        let three = lines("あいう", Face::of(Weight::Regular), 0.0)[0].width;
        assert_eq!(broken("あいう。え「おか」", three), ["あい", "う。え", "「お", "か」"]);
    }

    #[test]
    fn a_word_that_is_too_long_breaks_inside() {
        assert_eq!(broken("00000", 1.5), ["00", "00", "0"]);
        assert_eq!(broken("æø", 1e-9), ["æ", "ø"]);
    }

    #[test]
    fn a_line_never_breaks_between_a_letter_and_its_accent() {
        assert_eq!(broken("o\u{308}a\u{30a}", 1e-9), ["o\u{308}", "a\u{30a}"]);
    }

    #[test]
    fn a_wrap_that_is_no_width_breaks_nothing() {
        for wrap in [0.0, -1.0, f32::NAN, f32::INFINITY] {
            assert_eq!(broken("a b", wrap), ["a b"]);
        }
    }

    #[test]
    fn huge_text_is_cut_short() {
        let text = "€".repeat(1_000_000);
        assert_eq!(broken(&text, 0.0)[0].len(), TEXT_BYTES / 3 * 3);
    }
}
