//! Storing the progress that a live game sets.

use multicart_sdk::Json;

use super::{Fault, Machine};
use crate::store::{
    Home, Unsaved,
    progress::{Claim, Precedence, ProgressError},
};

/// Progress that waits to be written.
struct Due {
    game: String,
    claim: Claim,
    changes: u32,
    progress: Json,
    /// It was set before this console took the game over, and so has most likely been written.
    is_old: bool,
}

#[derive(Default)]
pub(super) struct Keeper {
    /// How often the game had changed its progress at the last look.
    seen: Option<u32>,
    due: Option<Due>,
    pub failure: Option<Unsaved>,
    told_overtaken: bool,
}

impl Keeper {
    /// Takes note of any progress that the game has set since the last look. Going back in time sets none.
    pub fn look(&mut self, machine: &mut Machine) -> Result<(), Fault> {
        let changes = machine.status().progress_changes;
        let before = self.seen.replace(changes);
        if let Some(claim) =
            machine.plan().progress_owner.as_ref().filter(|_| changes > before.unwrap_or(0)).cloned()
        {
            let (game, progress) = (machine.bundle().manifest().id.clone(), machine.progress()?);
            let (progress, is_old) = (progress.unwrap_or_default(), before.is_none());
            self.due = Some(Due { game, claim, changes, progress, is_old });
        }
        Ok(())
    }

    /// Writes what is due. Gives what the player should be told.
    pub fn write(&mut self, home: &Home) -> Option<String> {
        let due = self.due.take()?;
        match due.write(home) {
            Ok(Precedence::Overtaken)
                if !due.is_old && !std::mem::replace(&mut self.told_overtaken, true) =>
            {
                self.failure = None;
                Some("Your progress has changed since this game began, so this game's is not kept".into())
            }
            Ok(_) => self.failure.take().map(|_| "Your progress is being saved again".into()),
            Err(error) => {
                self.due = Some(due);
                let is_first = self.failure.replace(Unsaved::new("progress", &error)).is_none();
                is_first.then(|| format!("Your progress is not being saved: {error}"))
            }
        }
    }

    /// One for the same game, in another file. It is left with nothing to write.
    pub fn successor(&self) -> Self {
        Self { seen: self.seen, told_overtaken: self.told_overtaken, ..Self::default() }
    }
}

impl Due {
    fn write(&self, home: &Home) -> Result<Precedence, ProgressError> {
        let precedence = self.claim.precedence(home, &self.game)?;
        // A kill can come between the journal's write and this one, so a resumed game catches up.
        if matches!(precedence, Precedence::Ours(written) if !self.is_old || written < self.changes) {
            self.claim.write(home, &self.game, self.changes, self.progress.clone())?;
        }
        Ok(precedence)
    }
}
