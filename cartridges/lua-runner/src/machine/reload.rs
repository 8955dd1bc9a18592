//! Carrying a game on in an edited script.

use multicart_sdk::{Result, Setup, Status};

use super::{Machine, Saved};
use crate::{
    api::{Phase, State},
    heap::{self, Graph, Heap},
    source::Module,
};

impl Machine {
    /// Carries on from a snapshot of an earlier version of the script.
    pub fn reload(setup: &Setup, saved: &Saved) -> Result<Box<Self>> {
        let (machine, before) = (Self::with_start_of(setup)?, saved.start()?);
        let changes = saved.changes.decode(&before.heap, &Heap::default())?;
        let played = Graph { start: &before.heap, changes: &changes }.to_heap();
        let (edited, mut next_id) = (&machine.start, machine.start.next_id);
        let mut merged =
            heap::merge(&before.heap, &played, &edited.heap, &machine.api.root_ids(), &mut next_id);

        let mut kept = saved.kept.clone();
        carry_status(&before.kept.status, &mut kept.status, &edited.kept.status);
        let (old, new): (Vec<_>, Vec<_>) = (saved.kept.late_modules.iter())
            .filter_map(|old| Some((old.clone(), Module::read(setup, &old.name, &old.file)?)))
            .unzip();
        // Modules that will not load without the game as it was played cannot be compared, and stay as they are.
        if old != new
            && let Ok(before) = Self::heap_with(setup, &old)
        {
            merged =
                heap::merge_late(&before, merged, &Self::heap_with(setup, &new)?, &edited.heap, &mut next_id);
            kept.late_modules = new;
        }
        machine.rebuild(next_id, |_| Ok(merged))?;
        State::of(&machine.lua).kept = kept;
        Ok(machine)
    }

    /// The script at its start, had it then required these modules too.
    fn heap_with(setup: &Setup, modules: &[Module]) -> Result<Heap> {
        let machine = Self::run_start(setup, true)?;
        State::of(&machine.lua).given_modules = modules.to_vec();
        for module in modules {
            machine.call::<()>(Phase::Rules, &machine.api.require, module.name.as_str())?;
        }
        machine.whole_heap()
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
    if (&before.music, before.music_intro) != (&edited.music, edited.music_intro) {
        (played.music, played.music_intro) = (edited.music.clone(), edited.music_intro);
    }
    if before.music_speed != edited.music_speed {
        played.music_speed = edited.music_speed;
    }
    if before.loops != edited.loops {
        played.loops.clone_from(&edited.loops);
    }
    if before.stats != edited.stats {
        played.stats.clone_from(&edited.stats);
    }
}
