//! `canvas.pixels`.

use mlua::{Error, FromLua, Lua, Result, Table, Value};
use multicart_sdk::Color;

use super::{on_canvas, sprite_styles};
use crate::api::{
    State,
    arguments::{Paint, Style, expected},
};

const CLEAR: Color = Color::BLACK.alpha(0.0);

pub fn draw(
    lua: &Lua,
    (pixels, columns, x, y, width, height, style): (Value, u64, f32, f32, f32, f32, Style),
) -> Result<()> {
    State::uses_new(lua, "canvas.pixels");
    let mut palette = None;
    let styling = style.on(lua, ()).with("palette", |(), Palette(colors)| palette = Some(colors))?;
    let columns_of = |count: usize| match columns > 0 && (count as u64).is_multiple_of(columns) {
        true => Ok(usize::try_from(columns).unwrap_or(usize::MAX)),
        false => Err(Error::runtime(format!("{count} pixels do not make whole rows of {columns}"))),
    };
    on_canvas(|canvas| {
        let sprite = if let Some(palette) = palette {
            let places = places(&pixels)?;
            canvas.indexed_pixels(&places, &palette, columns_of(places.len())?, x, y, width, height)
        } else {
            let colors = colors(lua, &pixels)?;
            canvas.pixels(&colors, columns_of(colors.len())?, x, y, width, height)
        };
        sprite_styles(styling.on(sprite))
    })
}

fn places(pixels: &Value) -> Result<Vec<u8>> {
    match pixels {
        Value::String(bytes) => Ok(bytes.as_bytes().to_vec()),
        Value::Table(list) => list
            .sequence_values()
            .collect::<Result<_>>()
            .map_err(|_| Error::runtime("with a palette, each pixel is a whole number from 0 to 255")),
        other => Err(expected("a list or a string of pixels", other)),
    }
}

fn colors(lua: &Lua, pixels: &Value) -> Result<Vec<Color>> {
    match pixels {
        Value::String(bytes) => match bytes.as_bytes().as_chunks() {
            (pixels, []) => Ok(pixels.iter().map(|&[r, g, b, a]| Color { r, g, b, a }).collect()),
            _ => Err(Error::runtime("with no palette, a string has four bytes for each pixel")),
        },
        Value::Table(list) => list.sequence_values().map(|value| color_or_clear(value?, lua)).collect(),
        other => Err(expected("a list or a string of pixels", other)),
    }
}

fn color_or_clear(value: Value, lua: &Lua) -> Result<Color> {
    match value {
        Value::Nil | Value::Boolean(false) => Ok(CLEAR),
        color => Paint::from_lua(color, lua).map(|paint| paint.0),
    }
}

/// A table of colours under the keys 0 to 255. A key that it lacks is clear.
struct Palette(Vec<Color>);

impl FromLua for Palette {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let (table, mut colors) = (Table::from_lua(value, lua)?, Vec::new());
        for place in 0..256 {
            let color = color_or_clear(table.raw_get(place)?, lua)?;
            if color != CLEAR {
                colors.resize(place, CLEAR);
                colors.push(color);
            }
        }
        Ok(Self(colors))
    }
}
