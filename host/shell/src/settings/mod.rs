//! The player's choices, and the file that keeps them.

mod document;
mod file;
mod game;
mod players;

use std::{collections::BTreeMap, ops::RangeInclusive};

pub use file::{NEW_FILE, SettingsFile};
pub use game::{Bound, GameSettings, KeySet, Rebindings, Seated};
pub use players::{MOST_PROFILES, Names, Players, ProfileId, recorded_people};
use serde::{Deserialize, Deserializer, Serialize, de::Error};

/// A volume, in per cent.
pub const VOLUMES: RangeInclusive<u8> = 0..=100;
/// A stick's dead zone, in per cent of its travel.
pub const DEAD_ZONES: RangeInclusive<u8> = 10..=90;
/// The input delay of a game on the network, in ticks.
pub const INPUT_DELAYS: RangeInclusive<u8> = 0..=8;

/// Everything in `settings.toml`. Each field is a key of the same name.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub sound: SoundSettings,
    pub names: Names,
    pub players: Players,
    pub again: Again,
    pub display: Display,
    pub pad: PadSettings,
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
pub struct SoundSettings {
    pub music: bool,
    #[serde(deserialize_with = "volume")]
    pub music_volume: u8,
    pub effects: bool,
    #[serde(deserialize_with = "volume")]
    pub effects_volume: u8,
}

impl SoundSettings {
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

impl Default for SoundSettings {
    fn default() -> Self {
        Self { music: true, music_volume: 60, effects: true, effects_volume: 80 }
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
pub struct PadSettings {
    /// Within [`DEAD_ZONES`].
    #[serde(deserialize_with = "dead_zone")]
    pub dead_zone: u8,
    pub rumble: bool,
    /// East confirms and south goes back, in the console's own screens.
    pub swap_confirm: bool,
}

impl Default for PadSettings {
    fn default() -> Self {
        Self { dead_zone: 40, rumble: true, swap_confirm: false }
    }
}

/// Play on the network.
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

/// What starts the same game anew.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Again {
    /// SDL's scancode name.
    pub key: String,
    /// Pad buttons that are held together.
    pub buttons: Vec<String>,
}

impl Default for Again {
    fn default() -> Self {
        Self { key: "F4".into(), buttons: vec!["start".into(), "select".into()] }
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
