//! What a `cartridge.toml` says. Unknown keys are ignored, so that a manifest may speak to later consoles too.

use multicart_sdk::{Color, OptionValue, Player};
use serde::{Deserialize, Serialize};

use super::{BadValue, UnknownMode};

/// The manifest's name in a cartridge.
pub const MANIFEST: &str = "cartridge.toml";

/// The pad buttons that a game may use.
#[rustfmt::skip]
pub const BUTTONS: [&str; 12] = [
    "south", "east", "west", "north", "dpad-up", "dpad-down", "dpad-left", "dpad-right",
    "left-shoulder", "right-shoulder", "left-trigger", "right-trigger",
];

/// Whether the console keeps this key for itself.
pub fn is_reserved_key(key: &str) -> bool {
    let is_function_key = key.strip_prefix(['F', 'f']).is_some_and(|number| number.parse::<u8>().is_ok());
    is_function_key || ["Escape", "P", "Backspace"].iter().any(|kept| kept.eq_ignore_ascii_case(key))
}

/// One that came from [`Manifest::parse`] is valid, and has its defaults filled in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub id: String,
    pub title: String,
    #[serde(default = "first_version")]
    pub version: String,
    #[serde(default)]
    pub description: String,
    /// How to play.
    #[serde(default)]
    pub help: String,
    pub library: Option<String>,
    pub script: Option<String>,
    pub cover: Option<String>,
    pub accent: Option<String>,
    /// The oldest console that can run it.
    pub console: Option<String>,
    #[serde(default)]
    pub pace: Pace,
    #[serde(default)]
    pub four_way: bool,
    /// The game uses the mouse.
    #[serde(default)]
    pub pointer: bool,
    /// Levels, weakest first.
    #[serde(default)]
    pub bots: Vec<String>,
    /// Never empty. The first is the default.
    #[serde(default, rename = "mode")]
    pub modes: Vec<Mode>,
    #[serde(default, rename = "action")]
    pub actions: Vec<Action>,
    #[serde(default, rename = "option")]
    pub options: Vec<GameOption>,
}

fn first_version() -> String {
    "1.0.0".into()
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    #[default]
    Realtime,
    Turns,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rank {
    #[default]
    Score,
    Time,
    None,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Native,
    Lua,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mode {
    pub id: String,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub description: String,
    /// 1 or 2.
    #[serde(default = "one")]
    pub players: usize,
    #[serde(default)]
    pub rank: Rank,
}

fn one() -> usize {
    1
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Action {
    pub id: String,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub keys: Vec<String>,
    /// Empty, or a list for each of two players on one keyboard.
    #[serde(default)]
    pub seat_keys: Vec<Vec<String>>,
    #[serde(default)]
    pub buttons: Vec<String>,
    /// Empty for every mode.
    #[serde(default)]
    pub modes: Vec<String>,
}

impl Action {
    /// The default keys of someone alone at the keyboard (`None`), or of one of two who share it.
    pub fn keys_for(&self, seat: Option<Player>) -> &[String] {
        match seat.map(|player| (player, self.seat_keys.get(player.index()))) {
            Some((_, Some(keys))) => keys,
            Some((Player::TWO, None)) => &[],
            _ => &self.keys,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GameOption {
    pub id: String,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub description: String,
    pub(super) range: Option<[i64; 2]>,
    pub(super) step: Option<i64>,
    pub(super) choices: Option<Vec<String>>,
    pub(super) default: Option<OptionValue>,
    /// Shown after a number, such as "ms".
    #[serde(default)]
    pub unit: String,
    /// Each value has a score table of its own.
    #[serde(default)]
    pub ranked: bool,
    #[serde(default)]
    pub per_player: bool,
    /// Empty for every mode.
    #[serde(default)]
    pub modes: Vec<String>,
}

/// The values that an option takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Control<'a> {
    /// Any number from `low` to `high`. A menu moves by `step`.
    Range {
        low: i64,
        high: i64,
        step: i64,
    },
    Choice(&'a [String]),
    Switch,
}

impl GameOption {
    pub fn control(&self) -> Control<'_> {
        match (self.range, &self.choices) {
            (Some([low, high]), _) => Control::Range { low, high, step: self.step.unwrap_or(1) },
            (None, Some(choices)) => Control::Choice(choices),
            (None, None) => Control::Switch,
        }
    }

    pub fn default_value(&self) -> OptionValue {
        self.default.clone().unwrap_or_else(|| match self.control() {
            Control::Range { low, .. } => low.into(),
            Control::Choice(choices) => choices.first().map_or("", String::as_str).into(),
            Control::Switch => false.into(),
        })
    }

    pub fn allows(&self, value: &OptionValue) -> bool {
        match (self.control(), value) {
            (Control::Range { low, high, .. }, OptionValue::Number(number)) => (low..=high).contains(number),
            (Control::Choice(choices), OptionValue::Choice(choice)) => choices.contains(choice),
            (Control::Switch, OptionValue::Switch(_)) => true,
            _ => false,
        }
    }

    /// Reads a value as a person types it.
    pub fn parse(&self, text: &str) -> Result<OptionValue, BadValue> {
        let value = match (self.control(), text.to_lowercase().as_str()) {
            (Control::Range { .. }, _) => text.parse::<i64>().ok().map(OptionValue::from),
            (Control::Choice(_), _) => Some(text.into()),
            (Control::Switch, "true" | "on" | "yes" | "1") => Some(true.into()),
            (Control::Switch, "false" | "off" | "no" | "0") => Some(false.into()),
            (Control::Switch, _) => None,
        };
        value.filter(|value| self.allows(value)).ok_or_else(|| self.refusal(text))
    }

    pub(super) fn refusal(&self, value: &str) -> BadValue {
        let allowed = match self.control() {
            Control::Range { low, high, .. } => format!("a whole number from {low} to {high}"),
            Control::Choice(choices) => format!("one of {}", choices.join(", ")),
            Control::Switch => "true or false".into(),
        };
        BadValue { option: self.id.clone(), value: value.into(), allowed }
    }
}

impl Manifest {
    pub fn kind(&self) -> Kind {
        if self.script.is_some() { Kind::Lua } else { Kind::Native }
    }

    /// The file that holds the code: the script, or the library as this platform names it.
    pub fn code_file(&self) -> String {
        use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
        let library = || format!("{DLL_PREFIX}{}{DLL_SUFFIX}", self.library_stem());
        self.script.clone().unwrap_or_else(library)
    }

    /// Cargo writes a `-` in a library's name as `_`.
    pub(super) fn library_stem(&self) -> String {
        self.library.as_deref().unwrap_or_default().replace('-', "_")
    }

    pub fn accent_color(&self) -> Option<Color> {
        self.accent.as_ref()?.parse().ok()
    }

    /// The mode with this id, or with `None` the default one.
    pub fn mode(&self, id: Option<&str>) -> Result<&Mode, UnknownMode> {
        self.modes.iter().find(|mode| id.is_none_or(|id| mode.id == id)).ok_or_else(|| {
            let known: Vec<_> = self.modes.iter().map(|mode| mode.id.as_str()).collect();
            UnknownMode {
                game: self.id.clone(),
                mode: id.unwrap_or_default().into(),
                known: known.join(", "),
            }
        })
    }

    pub fn actions_in(&self, mode: &str) -> impl Iterator<Item = &Action> {
        self.actions.iter().filter(move |action| applies(&action.modes, mode))
    }

    pub fn options_in(&self, mode: &str) -> impl Iterator<Item = &GameOption> {
        self.options.iter().filter(move |option| applies(&option.modes, mode))
    }
}

fn applies(modes: &[String], mode: &str) -> bool {
    modes.is_empty() || modes.iter().any(|id| id == mode)
}
