//! The console's colours, type sizes and margins.

use multicart_engine::cartridge::Manifest;
use multicart_sdk::{Color, HEIGHT, WIDTH, console::Area};

pub const BACK: Color = Color::hex(0x0d0f1a);
/// A card on the background.
pub const PANEL: Color = Color::hex(0x171a2b);
/// A thing on a card.
pub const RAISED: Color = Color::hex(0x242843);
pub const LINE: Color = Color::hex(0x3a4066);
pub const TEXT: Color = Color::hex(0xf2f4ff);
pub const MUTED: Color = Color::hex(0xa9afd0);
pub const GOOD: Color = Color::hex(0x5ee6a8);
pub const DANGER: Color = Color::hex(0xff7a8a);

pub const CYAN: Color = Color::hex(0x4cc9f0);
pub const PINK: Color = Color::hex(0xf72585);
pub const AMBER: Color = Color::hex(0xffb703);

pub const TITLE: f32 = 40.0;
pub const HEADING: f32 = 28.0;
pub const BODY: f32 = 22.0;
/// Nothing is smaller, so that all can be read from a sofa.
pub const SMALL: f32 = 18.0;

pub const MARGIN: f32 = 64.0;
pub const RADIUS: f32 = 12.0;
/// The top of the bar of hints.
pub const FOOT: f32 = HEIGHT - 56.0;
/// What a screen may fill, between its title or the tabs and the hints.
pub const CONTENT: Area = area(MARGIN, 128.0, WIDTH - 2.0 * MARGIN, FOOT - 16.0 - 128.0);
/// The two columns of that: one for a menu, and one for a table or a card.
pub const LEFT: Area = Area { width: 528.0, ..CONTENT };
pub const RIGHT: Area = Area { x: MARGIN + 560.0, width: CONTENT.width - 560.0, ..CONTENT };
/// A small picture of a game, at the top of the right column.
pub const THUMBNAIL: Area = area(RIGHT.x + 8.0, RIGHT.y + 4.0, 576.0, 324.0);

const LEAST_CONTRAST: f32 = 4.5;

pub const fn area(x: f32, y: f32, width: f32, height: f32) -> Area {
    Area { x, y, width, height }
}

/// An area with a margin taken off every side.
pub const fn inset(outer: Area, margin: f32) -> Area {
    area(outer.x + margin, outer.y + margin, outer.width - 2.0 * margin, outer.height - 2.0 * margin)
}

/// A game's colour, lightened until it can be read. A game that names none always gets the same one.
pub fn accent_of(manifest: &Manifest) -> Color {
    const SPARE: [u32; 6] = [0x4cc9f0, 0xff6fb0, 0xffb703, 0x5ee6a8, 0xb79cff, 0xff9466];
    let spare = || Color::hex(SPARE[crc32fast::hash(manifest.id.as_bytes()) as usize % SPARE.len()]);
    let wanted = Color { a: 255, ..manifest.accent_color().unwrap_or_else(spare) };
    let mut lighter = (0..20).map(|step| wanted.mix(Color::WHITE, step as f32 / 20.0));
    lighter.find(|color| contrast(*color, RAISED) >= LEAST_CONTRAST).unwrap_or(TEXT)
}

/// As WCAG defines it.
fn contrast(light: Color, dark: Color) -> f32 {
    let linear = |channel: u8| match f32::from(channel) / 255.0 {
        low @ ..=0.04045 => low / 12.92,
        high => ((high + 0.055) / 1.055).powf(2.4),
    };
    let luminance = |Color { r, g, b, .. }| 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
    (luminance(light) + 0.05) / (luminance(dark) + 0.05)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_text_colour_can_be_read_on_every_surface() {
        for text in [TEXT, MUTED, GOOD, DANGER, CYAN, AMBER] {
            for surface in [BACK, PANEL, RAISED] {
                assert!(contrast(text, surface) >= LEAST_CONTRAST, "{text:?} on {surface:?}");
            }
        }
    }

    #[test]
    fn a_dark_accent_is_lightened_and_a_light_one_kept() {
        let accent = |color: &str| {
            let text = format!("id = 'a'\ntitle = 'A'\nscript = 'a.lua'\naccent = '{color}'");
            accent_of(&Manifest::parse(text.as_bytes()).unwrap())
        };
        assert!(contrast(accent("#000040"), RAISED) >= LEAST_CONTRAST);
        assert_eq!(accent("#ffb703"), AMBER);
    }
}
