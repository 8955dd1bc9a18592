//! The kinds of argument that several functions take.

use mlua::{Error, FromLua, Lua, LuaString, Result, Value};
use multicart_sdk::Player;

use super::State;
pub use super::color::Paint;
use crate::report::message_of;

pub fn expected(what: &str, value: &Value) -> Error {
    Error::FromLuaConversionError { from: value.type_name(), to: what.into(), message: None }
}

/// A string or a number. Bytes that are not UTF-8 show as replacement marks.
pub struct Text(pub String);

impl FromLua for Text {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        LuaString::from_lua(value, lua).map(|text| Self(text.to_string_lossy()))
    }
}

/// A length of time, to the nearest millisecond.
pub struct Millis<T>(pub T);

impl<T: FromLua> FromLua for Millis<T> {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let rounded = value.as_number().map_or(value, |millis| Value::Number(millis.round()));
        T::from_lua(rounded, lua).map(Self)
    }
}

/// A player's number, or nothing for player 1.
pub struct Who(pub Player);

impl FromLua for Who {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let number = Option::<i64>::from_lua(value, lua)?.unwrap_or(1);
        let player = usize::try_from(number).ok().and_then(Player::from_number);
        player.map(Self).ok_or_else(|| Error::runtime(format!("players are 1 to 4, not {number}")))
    }
}

/// Picks what a word stands for.
pub fn one_of<T: Copy>(word: &str, choices: &[(&str, T)]) -> Result<T> {
    choices.iter().find(|(name, _)| *name == word).map(|(_, choice)| *choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| format!("{name:?}")).collect();
        Error::runtime(format!("{word:?} is not one of {}", names.join(", ")))
    })
}

/// The optional last argument that stands for the SDK's chained calls, such as `{ radius = 8 }`.
pub struct Style(Vec<(LuaString, Value)>);

impl FromLua for Style {
    fn from_lua(value: Value, _: &Lua) -> Result<Self> {
        match &value {
            Value::Nil => Ok(Self(Vec::new())),
            Value::Table(table) => table.pairs().collect::<Result<_>>().map(Self),
            other => Err(expected("a table of styles", other)),
        }
    }
}

impl Style {
    /// Starts to apply these styles to `target`.
    pub fn on<T>(self, lua: &Lua, target: T) -> Styling<'_, T> {
        Styling { lua, left: self.0, known: Vec::new(), target }
    }
}

/// Applies styles in the order of the calls, whatever their order in the table.
pub struct Styling<'a, T> {
    lua: &'a Lua,
    left: Vec<(LuaString, Value)>,
    known: Vec<&'static str>,
    target: T,
}

impl<'a, T> Styling<'a, T> {
    /// Goes on with the styles that are left, on another target.
    pub fn on<U>(self, target: U) -> Styling<'a, U> {
        Styling { lua: self.lua, left: self.left, known: self.known, target }
    }

    /// Notes it for `check` if this style, which a 1.0 console does not have, is given.
    pub fn new_style(self, name: &'static str) -> Self {
        if self.left.iter().any(|(key, _)| *key == name) {
            State::uses_new(self.lua, name);
        }
        self
    }

    pub fn with<V: FromLua>(mut self, name: &'static str, apply: impl FnOnce(T, V) -> T) -> Result<Self> {
        if self.left.is_empty() {
            return Ok(self);
        }
        self.known.push(name);
        if let Some(place) = self.left.iter().position(|(key, _)| *key == name) {
            let value = V::from_lua(self.left.swap_remove(place).1, self.lua);
            let value = value.map_err(|error| {
                Error::runtime(format!("bad style '{name}' ({})", message_of(&error, None)))
            })?;
            self.target = apply(self.target, value);
        }
        Ok(self)
    }

    pub fn flag(self, name: &'static str, apply: impl FnOnce(T) -> T) -> Result<Self> {
        self.with(name, |target, on: bool| if on { apply(target) } else { target })
    }

    /// Refuses any style that was not asked for, since it is most likely misspelt.
    pub fn done(self) -> Result<()> {
        self.finish().map(drop)
    }

    /// As [`done`](Self::done), and gives the target back.
    pub fn finish(self) -> Result<T> {
        match self.left.iter().map(|(key, _)| key.to_string_lossy()).min() {
            Some(key) => {
                Err(Error::runtime(format!("there is no style '{key}' here, only {}", self.known.join(", "))))
            }
            None => Ok(self.target),
        }
    }
}

/// Declares an argument that is one of a few words.
macro_rules! words {
    ($name:ident($kind:ty): $($word:literal => $value:expr),+) => {
        struct $name($kind);

        impl mlua::FromLua for $name {
            fn from_lua(value: mlua::Value, lua: &mlua::Lua) -> mlua::Result<Self> {
                let word = $crate::api::arguments::Text::from_lua(value, lua)?;
                $crate::api::arguments::one_of(&word.0, &[$(($word, $value)),+]).map(Self)
            }
        }
    };
}
pub(super) use words;
