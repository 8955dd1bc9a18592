//! Which scores compete with each other.

use std::{cmp::Ordering, collections::BTreeMap};

use jiff::civil::Date;
use multicart_sdk::OptionValue;

/// The option that holds the date of a daily challenge's table. No option of a game can have this id.
const DAILY: &str = "@daily";

/// What a score is, and so which one wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Order {
    /// Points, highest first.
    Points,
    /// Milliseconds, lowest first.
    Time,
}

impl Order {
    /// `Less` if `one` is the better score.
    pub fn compare(self, one: i64, other: i64) -> Ordering {
        match self {
            Self::Points => other.cmp(&one),
            Self::Time => one.cmp(&other),
        }
    }
}

/// One ranking: a mode, with a value for each of its ranked options.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Table {
    pub mode: String,
    pub options: BTreeMap<String, OptionValue>,
    pub order: Order,
}

/// Why a row's mode and options name no table.
#[derive(Debug, thiserror::Error)]
pub(super) enum TableError {
    #[error("{game} has no ranked mode {mode:?}")]
    Unranked { game: String, mode: String },
    #[error("the option {0:?} is not KEY=VALUE")]
    NoPair(String),
    #[error("the option {id} cannot be {text:?}")]
    BadValue { id: String, text: String },
}

/// What the scores need to know of a game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ScoredGame {
    pub id: String,
    /// The default table of each ranked mode. The first takes the rows that name no mode.
    pub modes: Vec<Table>,
}

impl ScoredGame {
    /// One whose cartridge is not at hand. Each row's mode and options are taken as they stand.
    pub fn unknown(id: &str) -> Self {
        Self { id: id.into(), modes: Vec::new() }
    }

    /// Fails if the game is known, and does not rank this table's mode.
    pub(super) fn check_mode(&self, table: &Table) -> Result<(), TableError> {
        let ranked = self.modes.is_empty() || self.modes.iter().any(|known| known.mode == table.mode);
        if ranked {
            Ok(())
        } else {
            Err(TableError::Unranked { game: self.id.clone(), mode: table.mode.clone() })
        }
    }

    /// The table that a row's `mode` and `options` cells mean, where `fallback` stands in for what they leave out.
    ///
    /// A game's options may change between its versions: a missing one has its default, and one that is no
    /// longer ranked is ignored. A mode that the game lacks gets a table of its own.
    pub(super) fn table(
        &self,
        mode: &str,
        options: &str,
        fallback: Option<&Table>,
    ) -> Result<Table, TableError> {
        let mut known = fallback.into_iter().chain(&self.modes);
        let defaults = known.find(|table| mode.is_empty() || table.mode.eq_ignore_ascii_case(mode));
        let unknown = || Table { mode: mode.into(), options: BTreeMap::new(), order: Order::Points };
        let mut table = defaults.cloned().unwrap_or_else(unknown);
        for pair in options.split([' ', ',']).filter(|pair| !pair.is_empty()) {
            let (id, text) = pair.split_once('=').ok_or_else(|| TableError::NoPair(pair.into()))?;
            let (id, text) = (unescape(id), unescape(text));
            let number = text.parse().ok().map(OptionValue::Number);
            let switch = text.to_lowercase().parse().ok().map(OptionValue::Switch);
            let value = match table.options.get(&id) {
                Some(OptionValue::Number(_)) => number,
                Some(OptionValue::Switch(_)) => switch,
                Some(_) => Some(text.as_str().into()),
                None if defaults.is_some() && id != DAILY => continue,
                None => number.or(switch).or_else(|| Some(text.as_str().into())),
            };
            let value = value.ok_or_else(|| TableError::BadValue { id: id.clone(), text })?;
            table.options.insert(id, value);
        }
        Ok(table)
    }
}

impl Table {
    /// The day whose challenge it ranks, if any.
    pub fn daily(&self) -> Option<Date> {
        self.options.get(DAILY)?.to_string().parse().ok()
    }

    /// Makes it the table of a day's challenge.
    pub fn set_daily(&mut self, date: Date) {
        self.options.insert(DAILY.into(), date.to_string().as_str().into());
    }

    /// The options as one cell: `size=4 walls=true`.
    pub(super) fn options_cell(&self) -> String {
        let pair =
            |(id, value): (&String, &OptionValue)| format!("{}={}", escape(id), escape(&value.to_string()));
        self.options.iter().map(pair).collect::<Vec<_>>().join(" ")
    }
}

const ESCAPES: [(&str, &str); 6] =
    [("%", "%25"), (" ", "%20"), (",", "%2C"), ("=", "%3D"), ("\n", "%0A"), ("\r", "%0D")];

fn escape(text: &str) -> String {
    ESCAPES.iter().fold(text.into(), |text, (plain, escaped)| text.replace(plain, escaped))
}

fn unescape(text: &str) -> String {
    ESCAPES.iter().rev().fold(text.into(), |text, (plain, escaped)| text.replace(escaped, plain))
}
