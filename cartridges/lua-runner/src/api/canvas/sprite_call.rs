//! The usual call of `canvas.sprite`, which a busy game makes thousands of times a frame.

use mlua::Lua;
use multicart_sdk::{Canvas, Color};

use crate::{
    api::{State, color},
    heap::Text,
    raw::{Live, Plain, Value},
};

/// A call in which each argument and style has just the type that the manual gives it.
pub struct PlainSprite {
    file: Text,
    area: [f32; 4],
    styles: Styles,
}

#[derive(Default)]
struct Styles {
    part: [f32; 4],
    turn: f32,
    flip_x: bool,
    flip_y: bool,
    crisp: bool,
    additive: bool,
    tint: Option<Color>,
    tint_is_a_number: bool,
}

impl PlainSprite {
    pub fn draw(&self, lua: &Lua, canvas: &mut Canvas) {
        let (styles, [x, y, width, height]) = (&self.styles, self.area);
        if styles.tint_is_a_number {
            State::uses_new(lua, "a number as a colour");
        }
        let file = str::from_utf8(&self.file).unwrap_or_default();
        let sprite = canvas.sprite(file, x, y, width, height).turn(styles.turn);
        let [x, y, width, height] = styles.part;
        let sprite = sprite.part(x, y, width, height).tint(styles.tint.unwrap_or(Color::WHITE));
        let sprite = if styles.flip_x { sprite.flip_x() } else { sprite };
        let sprite = if styles.flip_y { sprite.flip_y() } else { sprite };
        let sprite = if styles.additive { sprite.additive() } else { sprite };
        if styles.crisp {
            sprite.crisp();
        }
    }
}

impl Plain for PlainSprite {
    fn read(arguments: &[Value<'_>]) -> Option<Self> {
        let &[file, x, y, width, height, ref rest @ ..] = arguments else { return None };
        let styles = match rest.first().map(|styles| styles.live()) {
            None | Some(Live::Nil) => Styles::default(),
            Some(styles) => Styles::read(styles)?,
        };
        let Live::Text(file) = file.live() else { return None };
        let file = Some(file.text()).filter(|file| file.is_ascii() || str::from_utf8(file).is_ok())?;
        Some(Self { file, area: [number(x)?, number(y)?, number(width)?, number(height)?], styles })
    }
}

impl Styles {
    fn read(table: Live<'_>) -> Option<Self> {
        let (Live::Table(table), mut styles) = (table, Self::default()) else { return None };
        for (_, key, value) in table.entries(0) {
            let Live::Text(key) = key.live() else { return None };
            match (key.bytes(), value.live()) {
                (b"part", Live::Table(list)) => {
                    let [x, y, width, height] = list.exactly()?;
                    styles.part = [number(x)?, number(y)?, number(width)?, number(height)?];
                }
                (b"turn", _) => styles.turn = number(value)?,
                (b"flip_x", Live::Truth(flag)) => styles.flip_x = flag,
                (b"flip_y", Live::Truth(flag)) => styles.flip_y = flag,
                (b"crisp", Live::Truth(flag)) => styles.crisp = flag,
                (b"additive", Live::Truth(flag)) => styles.additive = flag,
                (b"tint", Live::Whole(number)) => {
                    (styles.tint, styles.tint_is_a_number) = (Some(color::from_number(number)?), true);
                }
                (b"tint", Live::Text(text)) => {
                    styles.tint = Some(str::from_utf8(text.bytes()).ok()?.parse().ok()?)
                }
                _ => return None,
            }
        }
        Some(styles)
    }
}

#[inline(always)]
fn number(value: Value<'_>) -> Option<f32> {
    match value.live() {
        Live::Whole(whole) => Some(whole as f64 as f32),
        Live::Fraction(fraction) => Some(fraction as f32),
        _ => None,
    }
}
