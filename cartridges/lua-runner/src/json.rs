//! Lua values to and from JSON, for `inspect` and start positions.

use mlua::{Error, IntoLua, Lua, Result, Table, Value};
use multicart_sdk::Json;

const DEEPEST: usize = 64;

/// `null` becomes `nil`.
pub fn to_lua(lua: &Lua, json: &Json) -> Result<Value> {
    to_lua_with(lua, json, &|name| name.into_lua(lua))
}

/// The same, where `key` gives the key that a field's name stands for.
pub fn to_lua_with(lua: &Lua, json: &Json, key: &dyn Fn(&str) -> Result<Value>) -> Result<Value> {
    match json {
        Json::Null => Ok(Value::Nil),
        Json::Bool(truth) => truth.into_lua(lua),
        Json::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().into_lua(lua), |whole| whole.into_lua(lua))
        }
        Json::String(text) => text.as_str().into_lua(lua),
        Json::Array(items) => {
            items.iter().map(|item| to_lua_with(lua, item, key)).collect::<Result<Vec<_>>>()?.into_lua(lua)
        }
        Json::Object(fields) => {
            let table = lua.create_table()?;
            fields
                .iter()
                .try_for_each(|(name, value)| table.raw_set(key(name)?, to_lua_with(lua, value, key)?))?;
            Ok(Value::Table(table))
        }
    }
}

/// A table whose keys are 1 to n, or that has none, becomes an array. An error says what the value held.
pub fn from_lua(value: &Value) -> Result<Json> {
    convert(value, 0)
}

fn convert(value: &Value, depth: usize) -> Result<Json> {
    match value {
        Value::Nil => Ok(Json::Null),
        Value::Boolean(truth) => Ok((*truth).into()),
        Value::Integer(whole) => Ok((*whole).into()),
        Value::Number(number) => Ok((*number).into()),
        Value::String(text) => Ok(text.to_string_lossy().into()),
        Value::Table(_) if depth == DEEPEST => Err(Error::runtime(format!(
            "a table that holds itself or is nested {DEEPEST} deep, which JSON cannot show"
        ))),
        Value::Table(table) => convert_table(table, depth + 1),
        other => Err(Error::runtime(format!("a {}, which JSON cannot show", other.type_name()))),
    }
}

fn convert_table(table: &Table, depth: usize) -> Result<Json> {
    let items: Vec<Value> = table.sequence_values().collect::<Result<_>>()?;
    if items.len() == table.pairs::<Value, Value>().count() {
        return items.iter().map(|item| convert(item, depth)).collect();
    }
    let mut fields = Vec::new();
    table.for_each(|key: Value, value: Value| {
        if !matches!(key, Value::String(_) | Value::Integer(_) | Value::Number(_) | Value::Boolean(_)) {
            return Err(Error::runtime(format!("a {} as a key, which JSON cannot show", key.type_name())));
        }
        fields.push((key.to_string()?, convert(&value, depth)?));
        Ok(())
    })?;
    fields.sort_by(|(one, _), (other, _)| one.cmp(other));
    Ok(fields.into_iter().collect())
}
