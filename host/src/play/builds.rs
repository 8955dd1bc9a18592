//! Choosing the build of a cartridge that a journal runs on, and keeping the one that made it.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Machine, PlayError, Progress,
    journal::{Checkpoint, Header, Journal},
    keyframes::Spread,
    timeline::Timeline,
};
use crate::{
    catalog::{Bundle, Entry},
    store::{Home, Log, builds, saves},
};

/// Runs a journal to its end: on the installed build if that gives the same hashes, so that fixes reach old games,
/// and else on the build that made it.
pub fn run_on_a_build(
    home: &Home,
    installed: Option<Arc<Bundle>>,
    mut journal: Journal,
    spread: Spread,
    progress: Progress,
) -> Result<Timeline, PlayError> {
    let Header { game, version, build, plan } = journal.header.clone();
    let mut run = |bundle, journal| {
        let mut timeline =
            Timeline::new(Machine::start(bundle, plan.clone(), Log::of(home, &game))?, journal, spread);
        timeline.prove(progress).map(|()| timeline)
    };
    let (installed, original) = match (installed, kept(home, &build)) {
        (Some(installed), _) if installed.hash() == build => return run(installed, journal),
        (None, Some(original)) => return run(original, journal),
        (None, None) => return Err(PlayError::Missing { game, version, build }),
        (Some(installed), original) => (installed, original),
    };
    // After a kill the last inputs have no hash to judge a new build by, so the old build supplies one.
    if journal.checkpoint_from(journal.ticks()).is_none()
        && let Some(Ok(mut old)) = original.clone().map(|original| run(original, journal.clone()))
    {
        journal.note(Checkpoint { tick: journal.ticks(), hash: old.machine.hash()? });
    }
    match (run(installed, journal.clone()), original) {
        (Err(PlayError::Fault(fault)), _) if !fault.is_the_cartridges() => Err(fault.into()),
        (Err(_), Some(original)) => run(original, journal),
        (Err(cause), None) => Err(PlayError::OtherBuild { cause: cause.into(), game, version, build }),
        (Ok(timeline), _) => Ok(timeline),
    }
}

/// The console's copy of a build, if it is there and whole.
fn kept(home: &Home, hash: &str) -> Option<Arc<Bundle>> {
    let folder = builds::folder(home, hash);
    let mut files = crate::catalog::read_folder(&folder, |_| true).ok()?;
    files.extend(std::fs::read(folder.join(".runner")).map(|runner| (".runner".to_owned(), runner.into())));
    crate::catalog::bundle(files).ok().filter(|bundle| bundle.hash() == hash).map(Arc::new)
}

pub fn keep(home: &Home, bundle: &Bundle) -> io::Result<()> {
    builds::keep(home, bundle.hash(), bundle.all_files()).map(saves::sync_soon)
}

/// Keeps a build for as long as a replay outside the player's folder stays where it is.
pub fn keep_build_for(home: &Home, bundle: &Bundle, replay: &Path) -> io::Result<()> {
    keep(home, bundle)?;
    builds::note_named_by(home, bundle.hash(), replay)
}

/// The library or script of a cartridge, or the file that is broken. A bundled game is unpacked for the purpose,
/// to a temporary folder if need be.
pub fn code_on_disk(home: &Home, entry: &Entry) -> Option<PathBuf> {
    let code = entry.manifest.as_ref().map(|manifest| manifest.code_file());
    match entry.path() {
        Some(folder) if folder.is_dir() => {
            let files =
                code.into_iter().chain([crate::catalog::MANIFEST.into()]).map(|name| folder.join(name));
            files.chain([folder.into()]).find(|path| path.exists())
        }
        Some(file) => Some(file.into()),
        None => {
            let bundle = entry.open().ok()?;
            let unpack = |home: &Home| keep(home, &bundle).ok().map(|()| builds::folder(home, bundle.hash()));
            let temporary =
                || unpack(&Home::at(tempfile::Builder::new().prefix("multicart-").tempdir().ok()?.keep()));
            Some(unpack(home).or_else(temporary)?.join(code?))
        }
    }
}
