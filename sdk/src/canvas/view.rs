//! What differs from one machine to the next, and so reaches drawing only.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Player;

/// Who is looking and how they like it. The rules never see this, so it breaks no replay.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct View {
    /// The ticks played so far. It has a fraction between ticks, and runs on after the game has ended.
    pub clock: f64,
    /// Each player's name. See [`name`](Self::name).
    pub names: Vec<String>,
    /// For each player, the key or button of each action. See [`label`](Self::label).
    pub labels: Vec<BTreeMap<String, String>>,
    /// The best score in this game's table.
    pub best: Option<i64>,
    /// The console has stopped the ticks.
    pub paused: bool,
    /// Add a pattern wherever colour alone tells things apart.
    pub color_blind: bool,
    /// Leave out shake, flash and particles.
    pub reduced_motion: bool,
    /// The author's tools have seen this picture change the game. A cartridge that can tell where fails with that.
    #[doc(hidden)]
    pub audit: bool,
}

impl View {
    /// What to call a player.
    pub fn name(&self, player: Player) -> &str {
        let unnamed = ["Player 1", "Player 2", "Player 3", "Player 4"];
        self.names.get(player.index()).map_or(unnamed[player.index()], String::as_str)
    }

    /// The key or button for an action on the device that this player last used. There is none for a bot, for a
    /// player on another machine, or in a replay: leave the hint out.
    pub fn label(&self, player: Player, action: &str) -> Option<&str> {
        self.labels.get(player.index())?.get(action).map(String::as_str)
    }
}
