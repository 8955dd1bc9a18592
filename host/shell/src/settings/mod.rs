//! The player's choices, and the file that keeps them.

mod document;
mod file;

use std::{collections::BTreeMap, ops::RangeInclusive};

pub use file::{NEW_FILE, SettingsFile};
use multicart_sdk::{OptionValue, Player};
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::names::Name;

/// A volume, in per cent.
pub const VOLUMES: RangeInclusive<u8> = 0..=100;
/// A stick's dead zone, in per cent of its travel.
pub const DEAD_ZONES: RangeInclusive<u8> = 10..=90;
/// The input delay of a game across two machines, in ticks.
pub const INPUT_DELAYS: RangeInclusive<u8> = 0..=8;

/// Everything in `settings.toml`. Each field is a key of the same name.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub sound: Sound,
    pub names: Names,
    pub display: Display,
    pub pad: Pad,
    pub network: Network,
    pub seen: Seen,
    /// By the game's id.
    pub games: BTreeMap<String, GameSettings>,
}

impl Settings {
    /// What has been chosen for a game, which may be nothing.
    pub fn game(&self, id: &str) -> &GameSettings {
        static UNTOUCHED: std::sync::LazyLock<GameSettings> = std::sync::LazyLock::new(GameSettings::default);
        self.games.get(id).unwrap_or(&UNTOUCHED)
    }

    /// A game's choices, to change.
    pub fn game_mut(&mut self, id: &str) -> &mut GameSettings {
        self.games.entry(id.into()).or_default()
    }
}

/// Music and game sounds. Each keeps its volume while it is off.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sound {
    pub music: bool,
    #[serde(deserialize_with = "volume")]
    pub music_volume: u8,
    pub effects: bool,
    #[serde(deserialize_with = "volume")]
    pub effects_volume: u8,
}

impl Sound {
    /// How loud music is, from 0 to 1.
    pub fn music_level(&self) -> f32 {
        level(self.music, self.music_volume)
    }

    /// How loud game sounds are, from 0 to 1.
    pub fn effects_level(&self) -> f32 {
        level(self.effects, self.effects_volume)
    }
}

fn level(on: bool, volume: u8) -> f32 {
    if on { f32::from(volume) / 100.0 } else { 0.0 }
}

impl Default for Sound {
    fn default() -> Self {
        Self { music: true, music_volume: 60, effects: true, effects_volume: 80 }
    }
}

/// What the two players are called.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Names {
    player1: Name,
    player2: Name,
}

impl Names {
    /// One player's name.
    pub fn of(&self, player: Player) -> &str {
        [&self.player1, &self.player2][player.index()].as_str()
    }

    /// Renames a player.
    pub fn set(&mut self, player: Player, name: Name) {
        *(if player == Player::ONE { &mut self.player1 } else { &mut self.player2 }) = name;
    }
}

impl Default for Names {
    fn default() -> Self {
        Self { player1: Name::of_seat(Player::ONE), player2: Name::of_seat(Player::TWO) }
    }
}

/// The window, and how games are drawn in it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Display {
    pub full_screen: bool,
    pub color_blind: bool,
    pub reduced_motion: bool,
    pub renderer: Renderer,
}

/// What draws the window.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Renderer {
    /// The GPU where there is one.
    #[default]
    Auto,
    Software,
    Gpu,
}

/// Gamepads.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pad {
    /// Within [`DEAD_ZONES`].
    #[serde(deserialize_with = "dead_zone")]
    pub dead_zone: u8,
    pub rumble: bool,
    /// East confirms and south goes back, in the console's own screens.
    pub swap_confirm: bool,
}

impl Default for Pad {
    fn default() -> Self {
        Self { dead_zone: 40, rumble: true, swap_confirm: false }
    }
}

/// Play across two machines.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Network {
    /// Within [`INPUT_DELAYS`].
    #[serde(deserialize_with = "input_delay")]
    pub input_delay: u8,
    /// The `ADDRESS:PORT` last joined.
    pub last_address: Option<String>,
}

impl Default for Network {
    fn default() -> Self {
        Self { input_delay: 2, last_address: None }
    }
}

/// What the console says only once.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seen {
    /// That rewinding makes a game practice.
    pub rewind_warning: bool,
}

/// What was chosen for one game. Its manifest may have changed since, so check each value against that.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameSettings {
    /// The id of the mode last played.
    pub mode: Option<String>,
    /// Who was last played against: a bot's level, or none for a person.
    pub opponent: Option<String>,
    options: BTreeMap<String, OptionValue>,
    player2_options: BTreeMap<String, OptionValue>,
    /// SDL's scancode names.
    pub keys: Rebindings,
    /// Pad buttons, named as in a manifest.
    pub buttons: Rebindings,
}

impl GameSettings {
    /// The value chosen for an option. One that is not `per_player` is kept under player 1.
    pub fn option(&self, player: Player, id: &str) -> Option<&OptionValue> {
        [&self.options, &self.player2_options][player.index()].get(id)
    }

    /// Chooses a value for an option.
    pub fn set_option(&mut self, player: Player, id: &str, value: OptionValue) {
        let options = if player == Player::ONE { &mut self.options } else { &mut self.player2_options };
        options.insert(id.into(), value);
    }
}

/// Whose controls are meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum KeySet {
    /// The only person at this machine.
    Alone,
    /// One of two people at this machine.
    Shared(Player),
}

/// Keys or buttons by action id. An action that is absent has its manifest's; an empty list has none.
pub type Bound = BTreeMap<String, Vec<String>>;

/// Where a game's keys, or its buttons, differ from its manifest's.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rebindings {
    alone: Bound,
    player1: Bound,
    player2: Bound,
}

impl Rebindings {
    /// Those of one seat.
    pub fn of(&self, seat: KeySet) -> &Bound {
        match seat {
            KeySet::Alone => &self.alone,
            KeySet::Shared(Player::ONE) => &self.player1,
            KeySet::Shared(_) => &self.player2,
        }
    }

    /// Those of one seat, to change.
    pub fn of_mut(&mut self, seat: KeySet) -> &mut Bound {
        match seat {
            KeySet::Alone => &mut self.alone,
            KeySet::Shared(Player::ONE) => &mut self.player1,
            KeySet::Shared(_) => &mut self.player2,
        }
    }
}

fn volume<'de, D: Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
    within(VOLUMES, from)
}

fn dead_zone<'de, D: Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
    within(DEAD_ZONES, from)
}

fn input_delay<'de, D: Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
    within(INPUT_DELAYS, from)
}

fn within<'de, D: Deserializer<'de>>(range: RangeInclusive<u8>, from: D) -> Result<u8, D::Error> {
    let number = u8::deserialize(from).ok().filter(|number| range.contains(number));
    number.ok_or_else(|| {
        Error::custom(format!("expected a whole number from {} to {}", range.start(), range.end()))
    })
}
