//! Carrying a game on in an edited script.

use multicart_sdk::{Result, Setup, Status};

use super::{Machine, Saved};
use crate::{
    api::{Phase, State},
    heap::{self, Heap},
    source::Module,
};

impl Machine {
    /// Carries on from a snapshot of an earlier version of the script.
    pub fn reload(setup: &Setup, saved: &Saved) -> Result<Self> {
        let (mut machine, edited) = Self::start_with_heap(setup)?;
        let (before, played) = (Heap::decode(&saved.start.heap)?, Heap::decode(&saved.heap)?);
        let roots: Vec<_> = (0..machine.api.roots.raw_len() as u32).collect();
        let (mut merged, pinned) = heap::merge(&before, played, &edited, &roots);

        let mut kept = saved.kept.clone();
        carry_status(&saved.start.status, &mut kept.status, &machine.start.status);
        let (old, new): (Vec<_>, Vec<_>) = (saved.kept.late_modules.iter())
            .filter_map(|old| Some((old.clone(), Module::find(setup, &old.name).ok()?)))
            .unzip();
        // Modules that will not load without the game as it was played cannot be compared, and stay as they are.
        if old != new
            && let Ok(before) = Self::heap_with(setup, &old)
        {
            merged = heap::merge_late(&before, merged, &Self::heap_with(setup, &new)?, &pinned);
            kept.late_modules = new;
        }
        machine.adopt(&merged, pinned, &kept)?;
        Ok(machine)
    }

    /// The script at its start, had it then required these modules too.
    fn heap_with(setup: &Setup, modules: &[Module]) -> Result<Heap> {
        let machine = Self::start(setup)?;
        State::of(&machine.lua).kept.late_modules = modules.to_vec();
        for module in modules {
            machine.call::<()>(Phase::Rules, &machine.api.require, module.name.as_str())?;
        }
        Ok(machine.capture(&machine.pinned)?.0)
    }
}

/// As for variables: what the edit changed about the start wins.
fn carry_status(before: &Status, played: &mut Status, edited: &Status) {
    played.scores.resize(edited.scores.len(), 0);
    for (place, (score, new)) in played.scores.iter_mut().zip(&edited.scores).enumerate() {
        if before.scores.get(place) != Some(new) {
            *score = *new;
        }
    }
    if before.music != edited.music {
        played.music.clone_from(&edited.music);
    }
    if before.stats != edited.stats {
        played.stats.clone_from(&edited.stats);
    }
}
