//! What a player may be called.

use std::{fmt, sync::LazyLock};

#[cfg(not(target_family = "wasm"))]
use regex::Regex;
#[cfg(target_family = "wasm")]
use regex_lite::Regex;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// What a name that is not allowed becomes.
pub const UNNAMED: &str = "Unnamed player";
/// The most characters in a name.
pub const MAX_LENGTH: usize = 20;

static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("^[a-zA-Z0-9æøåÆØÅ_-]+[a-z A-Z0-9æøåÆØÅ!_-]*$").expect("the pattern is well formed")
});

/// Why a name is not allowed, in words for the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Objection {
    /// There is no name.
    #[error("A name needs at least one character")]
    Empty,
    /// It is longer than [`MAX_LENGTH`].
    #[error("A name has at most {MAX_LENGTH} characters")]
    TooLong,
    /// It starts with a character that is allowed only further on.
    #[error("A name cannot start with {}", spoken(*.0))]
    BadStart(char),
    /// It holds a character that is allowed nowhere.
    #[error("A name cannot hold {}", spoken(*.0))]
    BadCharacter(char),
}

fn spoken(character: char) -> String {
    match character {
        ' ' => "a space".into(),
        _ => format!("“{}”", if character.is_control() { '?' } else { character }),
    }
}

/// Joins letters to their accents, as some keyboards send å as an a and a ring.
pub fn compose(text: &str) -> String {
    text.nfc().collect()
}

/// A name that is allowed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Name(String);

impl Name {
    /// The name, composed, or the first thing that is wrong with it.
    pub fn check(text: &str) -> Result<Self, Objection> {
        let name = compose(text);
        if !PATTERN.is_match(&name) {
            let stray = name.chars().find(|character| !PATTERN.is_match(&format!("a{character}")));
            let start = name.chars().next().map(Objection::BadStart);
            return Err(stray.map(Objection::BadCharacter).or(start).unwrap_or(Objection::Empty));
        }
        if name.chars().count() > MAX_LENGTH { Err(Objection::TooLong) } else { Ok(Self(name)) }
    }

    /// The name, or [`UNNAMED`] if it is not allowed.
    pub fn new(text: &str) -> Self {
        Self::check(text).unwrap_or_else(|_| Self(UNNAMED.into()))
    }

    /// What a player is called until they choose.
    pub fn of_seat(player: multicart_sdk::Player) -> Self {
        Self(format!("Player {}", player.number()))
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_allowed_name_is_kept() {
        for name in ["Åse Ø!", "-_-", "7", "æøåÆØÅæøåÆØÅæøåÆØÅæø"] {
            assert_eq!(Name::new(name).as_str(), name);
        }
    }

    #[test]
    fn a_name_is_composed_before_it_is_checked_and_counted() {
        assert_eq!(Name::new(&"a\u{30a}".repeat(20)).as_str(), "å".repeat(20));
    }

    #[test]
    fn any_other_name_has_its_fault_named_and_becomes_unnamed() {
        for (name, objection) in [
            ("", Objection::Empty),
            (" Ada", Objection::BadStart(' ')),
            ("!Ada", Objection::BadStart('!')),
            ("Ada;", Objection::BadCharacter(';')),
            ("Ada\n", Objection::BadCharacter('\n')),
            ("Rene\u{301}", Objection::BadCharacter('é')),
            (&"a".repeat(21), Objection::TooLong),
        ] {
            assert_eq!(Name::check(name), Err(objection));
            assert_eq!(Name::new(name).as_str(), UNNAMED);
        }
    }
}
