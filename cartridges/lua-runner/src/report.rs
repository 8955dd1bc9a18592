//! Errors as an author reads them: `file:line: message`, the line itself, and how the script got there.

use std::fmt::Write;

use mlua::{Lua, Value};
use multicart_sdk::{Error, Files};

use crate::{json, raw};

/// The chunk name of the runner's own Lua, which no error should point into.
pub const LIBRARY: &str = "[console]";

/// For each library that is there only in part, what to do in its place.
const WAYS_OUT: [(&str, &str); 4] = [
    ("io", "read its files with setup.files and write with print; the console saves the game"),
    ("os", "count time with input.tick() and end with console.finish()"),
    ("debug", "use debug.getinfo, debug.traceback and print"),
    ("package", "require finds the cartridge's own Lua files"),
];

/// A function of the script that was running.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Frame {
    pub file: String,
    pub line: usize,
    pub function: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Report {
    message: String,
    /// Innermost first.
    frames: Vec<Frame>,
}

impl Report {
    pub fn new(message: impl Into<String>, frames: Vec<Frame>) -> Self {
        Self { message: message.into(), frames }
    }

    pub fn explain(&self, files: &Files) -> Error {
        let mut message = self.message.as_str();
        while let Some((LIBRARY, _, rest)) = split_place(message) {
            message = rest;
        }
        let named = split_place(message).filter(|(file, ..)| files.get(file).is_some());
        let innermost = self.frames.first().map(|frame| (frame.file.as_str(), frame.line, message));
        let Some((file, line, message)) = named.or(innermost) else { return message.into() };

        let source = String::from_utf8_lossy(files.get(file).unwrap_or_default());
        let code = source.lines().nth(line.saturating_sub(1));
        let refusal = code.and_then(|code| out_of_reach(message, code));
        let mut text = format!("{file}:{line}: {}", refusal.as_deref().unwrap_or(message));
        if let Some(code) = code {
            let code: String = code.trim_start_matches('\u{feff}').trim().chars().take(200).collect();
            let _ = write!(text, "\n  {line} | {code}");
        }
        if !self.frames.is_empty() {
            text += "\ntraceback:";
        }
        for repeats in self.frames.chunk_by(|one, other| one == other) {
            let Frame { file, line, function } = &repeats[0];
            let function = function.as_ref().map(|name| format!(" in {name}")).unwrap_or_default();
            let again = if repeats.len() > 1 { ", again and again" } else { "" };
            let _ = write!(text, "\n  {file}:{line}{function}{again}");
        }
        text.into()
    }
}

/// What a library lacks is nil, so that code can look whether it is there. This words the error of using it anyway.
fn out_of_reach(message: &str, code: &str) -> Option<String> {
    let (_, field) = message.strip_suffix("')")?.split_once(" a nil value (field '")?;
    let is_used = |library| {
        let places =
            code.match_indices(&format!("{library}.{field}")).map(|(place, _)| place).collect::<Vec<_>>();
        places
            .into_iter()
            .any(|place| !code[..place].ends_with(|last: char| last.is_alphanumeric() || last == '_'))
    };
    let (library, way_out) = WAYS_OUT.into_iter().find(|(library, _)| is_used(library.to_owned()))?;
    Some(format!(
        "{library}.{field} is not available, since a game cannot reach outside its cartridge: {way_out}"
    ))
}

/// Takes `file:line: rest` apart.
fn split_place(message: &str) -> Option<(&str, usize, &str)> {
    let (place, rest) = message.split_once(": ")?;
    let (file, line) = place.rsplit_once(':')?;
    Some((file, line.parse().ok()?, rest))
}

/// The message handler of every call: it notes the error while the stack still stands.
pub fn describe(lua: &Lua, error: Value) -> mlua::Result<()> {
    let message = match &error {
        Value::String(text) => text.to_string_lossy(),
        // Above the function that failed are the handler, its `pcall` and this.
        Value::Error(error) => message_from(lua, error, 3),
        Value::Table(table)
            if table.metatable().is_some_and(|meta| meta.contains_key("__tostring").unwrap_or(false)) =>
        {
            error.to_string()?
        }
        other => {
            let shown = json::from_lua(other)
                .ok()
                .filter(|json| !json.is_null() && *json != multicart_sdk::json!([]));
            let shown = shown.map(|json| format!(" ({json})")).unwrap_or_default();
            format!("error was called with a {} value{shown}: give it a message", other.type_name())
        }
    };
    lua.set_app_data(Report::new(message, raw::frames_of(lua)));
    Ok(())
}

/// What [`describe`] noted, or else the error that Lua gave in its place.
pub fn take(lua: &Lua, error: Option<&Value>) -> Report {
    let plain = || error.and_then(|error| error.to_string().ok()).unwrap_or_default();
    lua.remove_app_data().unwrap_or_else(|| Report::new(plain(), Vec::new()))
}

/// Like [`message_of`], while the function that failed is still at this level of the stack.
pub fn message_from(lua: &Lua, error: &mlua::Error, level: usize) -> String {
    let called = lua.inspect_stack(level, |frame| frame.names().name.map(String::from)).flatten();
    message_of(error, called.as_deref())
}

/// An error of mlua in Lua's own words. `called` is the function that refused its arguments.
pub fn message_of(error: &mlua::Error, called: Option<&str>) -> String {
    use mlua::Error::*;
    match error {
        CallbackError { cause, .. } => message_of(cause, called),
        RuntimeError(message) | SyntaxError { message, .. } => message.clone(),
        BadArgument { pos, cause, .. } => {
            let name = called.unwrap_or("?");
            let colon = *pos == 1 && matches!(**cause, FromLuaConversionError { from: "table", .. });
            let advice =
                if colon { format!(": write .{name}(...) with a dot, not a colon") } else { String::new() };
            format!("bad argument #{pos} to '{name}' ({}){advice}", message_of(cause, None))
        }
        FromLuaConversionError { from, to, .. } => match to.as_str() {
            "u32" | "u64" | "i32" | "i64" if *from == "integer" => "out of range".into(),
            "u32" | "u64" | "i32" | "i64" if *from == "number" => {
                "a fraction or out of range: math.floor and // give whole numbers".into()
            }
            "u32" | "u64" | "i32" | "i64" | "f32" | "f64" => format!("number expected, got {from}"),
            to => format!("{} expected, got {from}", to.to_lowercase()),
        },
        other => other.to_string(),
    }
}
