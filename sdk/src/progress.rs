//! What a game keeps for the player's later games.

use serde::{Deserialize, Serialize};

use crate::{Effects, Json, Result, Setup, console::MOST_PROGRESS, fail};

impl Effects {
    /// Keeps plain data, such as the levels that are unlocked, for player 1's later games. They find it in
    /// [`Setup::progress`]. It replaces all that was kept before, and may be up to 1 MiB as JSON.
    ///
    /// Only a person's own live game writes it: a replay, a preview or a bot's game never does.
    pub fn set_progress<T: Serialize + ?Sized>(&mut self, progress: &T) {
        match serde_json::to_value(progress) {
            Ok(json) => self.1 = Some(json),
            Err(error) => fail(format_args!("its progress is not plain data: {error}")),
        }
    }
}

/// The progress that this game has set. It is part of a snapshot, so it goes back with a rewind.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SetProgress {
    /// `None` while it is still the setup's.
    pub json: Option<String>,
    pub changes: u32,
}

impl SetProgress {
    pub fn set(&mut self, progress: &Json, setup: &Setup) -> Result<()> {
        let json = progress.to_string();
        if json.len() > MOST_PROGRESS {
            return Err(format!("its progress is over the limit of 1 MiB, at {} bytes", json.len()).into());
        }
        let is_same = match &self.json {
            Some(before) => *before == json,
            None => setup.progress::<Json>()?.unwrap_or_default() == *progress,
        };
        if !is_same {
            *self = Self { json: Some(json), changes: self.changes.saturating_add(1) };
        }
        Ok(())
    }
}
