//! The six modes, and the options that change a whole game.

use multicart_sdk::{Error, Options, Result, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

const SPRINT_ROWS: u32 = 40;
pub const DIG_ROWS: u32 = 10;
pub const ULTRA_TICKS: u32 = 2 * 60 * TICKS_PER_SECOND;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    Marathon,
    Sprint,
    Ultra,
    Dig,
    Zen,
    Versus,
}

impl Mode {
    pub fn from_id(id: &str) -> Result<Self> {
        match id {
            "marathon" => Ok(Self::Marathon),
            "sprint" => Ok(Self::Sprint),
            "ultra" => Ok(Self::Ultra),
            "dig" => Ok(Self::Dig),
            "zen" => Ok(Self::Zen),
            "versus" => Ok(Self::Versus),
            _ => Err(format!("there is no mode called {id}").into()),
        }
    }

    /// Whether the score is the time taken.
    pub fn is_race(self) -> bool {
        matches!(self, Self::Sprint | Self::Dig)
    }

    /// Whether the level stays where it started.
    pub fn keeps_level(self, options: &Options) -> Result<bool> {
        match self {
            Self::Sprint | Self::Dig | Self::Versus => options.switch("constant-gravity"),
            Self::Marathon | Self::Ultra | Self::Zen => Ok(false),
        }
    }
}

/// The options that hold for every player.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variant {
    pub sprint_rows: u32,
    /// No press cuts the countdown short, and the pieces wait for its end.
    pub waits_for_go: bool,
}

impl Default for Variant {
    fn default() -> Self {
        Self { sprint_rows: SPRINT_ROWS, waits_for_go: false }
    }
}

impl Variant {
    pub fn new(mode: Mode, options: &Options) -> Result<Self> {
        let sprint_rows = match mode {
            Mode::Sprint => options.choice("rows")?.parse().map_err(Error::new)?,
            _ => SPRINT_ROWS,
        };
        let waits_for_go = options.switch(if mode == Mode::Versus { "fair-start" } else { "wait-for-go" })?;
        Ok(Self { sprint_rows, waits_for_go })
    }

    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }
}
