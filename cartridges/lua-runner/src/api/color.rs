//! Colours as a script writes them: a string like `"#4cc9f0"`, or a number like `0x4cc9f0`.

use mlua::{Error, FromLua, IntoLua, Lua, Result, Value};
use multicart_sdk::Color;

use super::{State, arguments::expected};

/// A number for a colour that is not opaque is this plus `0xRRGGBBAA`. Plain `0xRRGGBBAA` could not be told from
/// `0xRRGGBB` where red is 0.
const TRANSLUCENT: i64 = 1 << 32;

pub struct Paint(pub Color);

impl FromLua for Paint {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let number = match &value {
            Value::String(text) => return text.to_str()?.parse().map(Self).map_err(Error::runtime),
            Value::Integer(number) => *number,
            Value::Number(number) if number.fract() == 0.0 => *number as i64,
            other => return Err(expected("a colour like \"#4cc9f0\"", other)),
        };
        State::uses_new(lua, "a number as a colour");
        from_number(number).map(Self).ok_or_else(|| {
            Error::runtime(format!(
                "{number:#x} is not a colour: write it like 0x4cc9f0, and fade it with console.alpha"
            ))
        })
    }
}

pub fn from_number(number: i64) -> Option<Color> {
    match number {
        0..=0xff_ffff => Some(Color::hex(number as u32)),
        _ if number >> 32 == TRANSLUCENT >> 32 => {
            Some(Color { a: number as u8, ..Color::hex(number as u32 >> 8) })
        }
        _ => None,
    }
}

fn to_number(Color { r, g, b, a }: Color) -> i64 {
    let all = i64::from(u32::from_be_bytes([r, g, b, a]));
    if a == 255 { all >> 8 } else { TRANSLUCENT | all }
}

/// A colour that remembers how it was written, so that one made from it is written the same way.
pub struct Written {
    color: Color,
    as_number: bool,
}

impl Written {
    pub fn map(self, change: impl FnOnce(Color) -> Color) -> Self {
        Self { color: change(self.color), ..self }
    }
}

impl FromLua for Written {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let as_number = !value.is_string();
        Paint::from_lua(value, lua).map(|Paint(color)| Self { color, as_number })
    }
}

impl IntoLua for Written {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        let Color { r, g, b, a } = self.color;
        match self.as_number {
            true => Ok(Value::Integer(to_number(self.color))),
            false => format!("#{:08x}", u32::from_be_bytes([r, g, b, a])).into_lua(lua),
        }
    }
}

pub fn rgb(lua: &Lua, (red, green, blue, alpha): (f64, f64, f64, Option<f32>)) -> Result<i64> {
    State::uses_new(lua, "console.rgb");
    let [r, g, b] = [red, green, blue].map(|level| level.round() as u8);
    Ok(to_number(Color { r, g, b, a: 255 }.alpha(alpha.unwrap_or(1.0))))
}
