//! What a `cartridge.toml` says. Unknown keys are ignored, so that a manifest may speak to later consoles too.

use std::collections::BTreeMap;

use multicart_sdk::{Color, HEIGHT, OptionValue, Player, WIDTH};
use serde::{Deserialize, Serialize};

use super::{BadValue, PlayerCount, UnknownMode};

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
    /// The portable build of a Rust game.
    pub module: Option<String>,
    pub script: Option<String>,
    /// A module made for the fantasy console WASM-4.
    pub wasm4: Option<String>,
    pub cover: Option<String>,
    pub accent: Option<String>,
    /// The oldest console that can run it.
    pub console: Option<String>,
    /// The canvas's width and height in hard pixels.
    pub resolution: Option<[u32; 2]>,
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
    #[serde(default, rename = "axis")]
    pub axes: Vec<Axis>,
    #[serde(default, rename = "option")]
    pub options: Vec<GameOption>,
    /// Why the keys that came after 1.0 were left out, if they were.
    #[serde(skip)]
    pub ignored: Option<String>,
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
    /// A module, with no library for this system.
    Wasm,
    Lua,
    Wasm4,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mode {
    pub id: String,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub players: PlayerCount,
    #[serde(default)]
    pub rank: Rank,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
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
    /// A notch of the mouse's wheel this way taps it.
    pub wheel: Option<WheelWay>,
    /// Empty for every mode.
    #[serde(default)]
    pub modes: Vec<String>,
    /// It does nothing now, and no screen lists it. Old scripts may still press it.
    #[serde(default)]
    pub retired: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WheelWay {
    Up,
    Down,
}

impl Action {
    /// The default keys of someone alone at the keyboard (`None`), or of one of two who share it.
    pub fn keys_for(&self, seat: Option<Player>) -> &[String] {
        keys_for(seat, &self.keys, &self.seat_keys)
    }
}

fn keys_for<'a>(seat: Option<Player>, alone: &'a [String], shared: &'a [Vec<String>]) -> &'a [String] {
    match seat.map(|player| (player, shared.get(player.index()))) {
        Some((_, Some(keys))) => keys,
        None | Some((Player::ONE, None)) => alone,
        Some(_) => &[],
    }
}

/// An analog stick, as a game reads it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub id: String,
    #[serde(default)]
    pub title: String,
    pub stick: Stick,
    /// Empty, or the keys that stand in for left, right, up and down.
    #[serde(default)]
    pub keys: Vec<String>,
    /// Empty, or such a list for each of two players on one keyboard.
    #[serde(default)]
    pub seat_keys: Vec<Vec<String>>,
    /// Empty for every mode.
    #[serde(default)]
    pub modes: Vec<String>,
}

impl Axis {
    /// As [`Action::keys_for`].
    pub fn keys_for(&self, seat: Option<Player>) -> &[String] {
        keys_for(seat, &self.keys, &self.seat_keys)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stick {
    Left,
    Right,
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
    /// What the game's page starts from, where that is not the default of scripts and old replays.
    pub menu_default: Option<OptionValue>,
    /// Shown after a number, such as "ms".
    #[serde(default)]
    pub unit: String,
    /// Words that are shown in place of some numbers of a range.
    #[serde(default)]
    pub labels: BTreeMap<String, String>,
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
        match self {
            Self { script: Some(_), .. } => Kind::Lua,
            Self { wasm4: Some(_), .. } => Kind::Wasm4,
            Self { library: None, module: Some(_), .. } => Kind::Wasm,
            _ => Kind::Native,
        }
    }

    /// The script or the WASM-4 module, for a game that one of the console's runners plays.
    pub fn file_for_runner(&self) -> Option<&String> {
        self.script.as_ref().or(self.wasm4.as_ref())
    }

    /// The file that holds the code: the runner's, the library as this platform names it, or else the module.
    pub fn code_file(&self) -> String {
        use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
        let library = || format!("{DLL_PREFIX}{}{DLL_SUFFIX}", self.library_stem());
        let module = || self.module.clone().filter(|_| self.library.is_none());
        self.file_for_runner().cloned().or_else(module).unwrap_or_else(library)
    }

    /// Each system, and what it calls the library.
    pub fn library_files(&self) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let stem = self.library_stem();
        [
            ("linux", format!("lib{stem}.so")),
            ("macos", format!("lib{stem}.dylib")),
            ("windows", format!("{stem}.dll")),
        ]
        .into_iter()
    }

    /// Cargo writes a `-` in a library's name as `_`.
    pub(super) fn library_stem(&self) -> String {
        self.library.as_deref().unwrap_or_default().replace('-', "_")
    }

    /// The width and height of the game's canvas.
    pub fn canvas(&self) -> [u32; 2] {
        self.resolution.unwrap_or([WIDTH as u32, HEIGHT as u32])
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

    pub fn axes_in(&self, mode: &str) -> impl Iterator<Item = &Axis> {
        self.axes.iter().filter(move |axis| applies(&axis.modes, mode))
    }

    pub fn options_in(&self, mode: &str) -> impl Iterator<Item = &GameOption> {
        self.options.iter().filter(move |option| applies(&option.modes, mode))
    }
}

fn applies(modes: &[String], mode: &str) -> bool {
    modes.is_empty() || modes.iter().any(|id| id == mode)
}
