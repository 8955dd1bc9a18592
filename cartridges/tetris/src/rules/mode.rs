//! The six modes.

use multicart_sdk::{Result, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

pub const SPRINT_ROWS: u32 = 40;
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
}
