//! How many can play a mode.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A manifest writes it as one number, or as the least and the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "WrittenCount", into = "WrittenCount")]
pub struct PlayerCount {
    pub least: usize,
    pub most: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "players is a number such as 2, or a range such as [1, 4]")]
enum WrittenCount {
    Exactly(usize),
    Range([usize; 2]),
}

impl PlayerCount {
    pub const fn exactly(players: usize) -> Self {
        Self { least: players, most: players }
    }

    pub fn allows(self, players: usize) -> bool {
        (self.least..=self.most).contains(&players)
    }
}

impl Default for PlayerCount {
    fn default() -> Self {
        Self::exactly(1)
    }
}

impl From<WrittenCount> for PlayerCount {
    fn from(written: WrittenCount) -> Self {
        match written {
            WrittenCount::Exactly(players) => Self::exactly(players),
            WrittenCount::Range([least, most]) => Self { least, most },
        }
    }
}

impl From<PlayerCount> for WrittenCount {
    fn from(PlayerCount { least, most }: PlayerCount) -> Self {
        if least == most { Self::Exactly(least) } else { Self::Range([least, most]) }
    }
}

impl fmt::Display for PlayerCount {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.least, self.most) {
            (1, 1) => write!(formatter, "1 player"),
            (least, most) if least == most => write!(formatter, "{least} players"),
            (least, most) => write!(formatter, "{least} to {most} players"),
        }
    }
}
