//! Choosing the build of a cartridge that a journal runs on.

use std::sync::Arc;

use super::{
    OnProgress, PlayError,
    journal::{Checkpoint, Header, Journal},
    keyframes::Spread,
    timeline::Timeline,
};
use crate::{cartridge::Bundle, store::builds, system::System};

/// Runs a journal to its end: on the installed build if that gives the same hashes, so that fixes reach old games,
/// and else on the build that made it.
pub fn run_on_a_build(
    system: &System,
    installed: Option<Arc<Bundle>>,
    mut journal: Journal,
    spread: Spread,
    progress: OnProgress,
) -> Result<Timeline, PlayError> {
    let Header { game, version, build, plan } = journal.header.clone();
    let mut run = |bundle: Arc<Bundle>, journal: &Journal| {
        tried_twice(|| {
            let mut timeline =
                Timeline::new(system.start(bundle.clone(), plan.clone())?, journal.clone(), spread);
            timeline.prove(progress).map(|()| timeline)
        })
    };
    if let Some(same) = installed.clone().filter(|installed| installed.hash() == build) {
        return run(same, &journal);
    }
    let (installed, original) = match (installed, builds::kept(&system.home, &build).map(Arc::new)) {
        (None, Some(original)) => return run(original, &journal),
        (None, None) => return Err(PlayError::Missing { game, version, build }),
        (Some(installed), original) => (installed, original),
    };
    // After a kill, the last inputs have no state hash to compare a new build with. The old build computes one.
    if journal.checkpoint_from(journal.ticks()).is_none()
        && let Some(Ok(mut old)) = original.clone().map(|original| run(original, &journal))
    {
        journal.note(Checkpoint { tick: journal.ticks(), hash: old.machine.hash()? });
    }
    match (run(installed, &journal), original) {
        (Err(PlayError::Fault(fault)), _) if !fault.is_the_cartridges() => Err(fault.into()),
        (Err(_), Some(original)) => run(original, &journal),
        (Err(cause), None) => Err(PlayError::OtherBuild { cause: cause.into(), game, version, build }),
        (Ok(timeline), _) => Ok(timeline),
    }
}

fn tried_twice<T>(mut attempt: impl FnMut() -> Result<T, PlayError>) -> Result<T, PlayError> {
    match attempt() {
        Err(PlayError::Fault(fault)) if fault.deserves_second_try() => attempt(),
        first => first,
    }
}
