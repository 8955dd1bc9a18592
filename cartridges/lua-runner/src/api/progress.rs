//! Progress to and from JSON, so that a later game gets back the very value that an earlier one kept.
//!
//! JSON has only text as keys. A table's key 3 is therefore written `"[3]"`, unless the table is a plain list. A key
//! of text that starts with `[` gets one more `[` before it.

use mlua::{Error, IntoLua, Lua, Result, Table, Value};
use multicart_sdk::{Json, console::MOST_PROGRESS};

use crate::json;

const DEEPEST: usize = 64;

pub fn from_lua(value: &Value) -> Result<Json> {
    convert(value, 0, &mut { MOST_PROGRESS })
}

fn refusal(what: impl std::fmt::Display) -> Error {
    Error::runtime(format!("progress is plain data, and cannot hold {what}"))
}

/// `room` is an upper bound on the bytes that are left, so that a table which is shared many times over is refused soon.
fn convert(value: &Value, depth: usize, room: &mut usize) -> Result<Json> {
    let least = value.as_string().map_or(1, |text| text.as_bytes().len() + 2);
    *room = room.checked_sub(least).ok_or_else(|| Error::runtime("progress is over the limit of 1 MiB"))?;
    match value {
        Value::Number(number) if !number.is_finite() => Err(refusal(number)),
        Value::String(text) => {
            Ok((*text.to_str().map_err(|_| refusal("a string that is not UTF-8"))?).into())
        }
        Value::Table(_) if depth == DEEPEST => {
            Err(refusal(format_args!("a table that holds itself or is nested {DEEPEST} deep")))
        }
        Value::Table(table) => convert_table(table, depth + 1, room),
        Value::Nil | Value::Boolean(_) | Value::Integer(_) | Value::Number(_) => json::from_lua(value),
        other => Err(refusal(format_args!("a {}", other.type_name()))),
    }
}

fn convert_table(table: &Table, depth: usize, room: &mut usize) -> Result<Json> {
    let items: Vec<Value> = table.sequence_values().collect::<Result<_>>()?;
    if items.len() == table.pairs::<Value, Value>().count() {
        return items.iter().map(|item| convert(item, depth, room)).collect();
    }
    // Of several faults the same one must be named each time, since a script can catch the error and keep it.
    let mut entries: Vec<(Value, Value)> = table.pairs().collect::<Result<_>>()?;
    entries.sort_by_cached_key(|(key, _)| {
        let (number, text) =
            (key.as_number().map(f64::to_bits), key.as_string().map(|text| text.as_bytes().to_vec()));
        (key.type_name(), key.as_integer(), number, text)
    });
    let mut fields = Vec::new();
    for (key, value) in entries {
        // Tables have no order here, so what is in one that is a key must not choose the fault.
        let key = if key.is_table() { Json::Null } else { convert(&key, depth, room)? };
        let name = match key {
            Json::String(text) if text.starts_with('[') => format!("[{text}"),
            Json::String(text) => text,
            Json::Number(number) if number.is_i64() => format!("[{number}]"),
            _ => return Err(refusal("a key that is neither a string nor a whole number")),
        };
        fields.push((name, convert(&value, depth, room)?));
    }
    fields.sort_by(|(one, _), (other, _)| one.cmp(other));
    Ok(fields.into_iter().collect())
}

pub fn to_lua(lua: &Lua, progress: &Json) -> Result<Value> {
    json::to_lua_with(lua, progress, &|name| {
        let number = name.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')?.parse::<i64>().ok());
        match number {
            Some(number) => number.into_lua(lua),
            None => name.strip_prefix('[').filter(|rest| rest.starts_with('[')).unwrap_or(name).into_lua(lua),
        }
    })
}
