//! A font as a script gives it: the name of a TTF or OTF file, or a table that describes a sheet.

use mlua::{Error, FromLua, Lua, Result, Table, Value};
use multicart_sdk::Font;

use crate::api::{
    State,
    arguments::{Text, expected},
};

pub struct ScriptFont {
    file: String,
    /// The width and height of a cell, and the letters.
    sheet: Option<(u32, u32, String)>,
    proportional: bool,
}

impl ScriptFont {
    pub fn font(&self) -> Font<'_> {
        let font = match &self.sheet {
            Some((width, height, letters)) => Font::sheet(&self.file, *width, *height, letters),
            None => Font::file(&self.file),
        };
        if self.proportional { font.proportional() } else { font }
    }

    fn of_sheet(table: &Table) -> Result<Self> {
        let (Text(file), Text(letters)) = (table.raw_get("image")?, table.raw_get("letters")?);
        let sheet = Some((table.raw_get("width")?, table.raw_get("height")?, letters));
        Ok(Self { file, sheet, proportional: table.raw_get("proportional")? })
    }
}

impl FromLua for ScriptFont {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        State::uses_new(lua, "a font of its own");
        match &value {
            Value::String(file) => {
                Ok(Self { file: file.to_string_lossy(), sheet: None, proportional: false })
            }
            Value::Table(table) => Self::of_sheet(table).map_err(|_| {
                Error::runtime(
                    "a sheet needs its `image`, the `width` and `height` of a cell, and its `letters`",
                )
            }),
            other => Err(expected("a font's file name or a sheet", other)),
        }
    }
}
