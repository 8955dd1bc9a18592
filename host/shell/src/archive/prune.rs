//! Deleting the replays and builds that nobody will miss. What cannot be deleted is tried again later.

use std::collections::HashSet;

use multicart_engine::{
    play::{
        PlayError,
        journal::{Journal, format::FormatError},
    },
    store::{Home, builds, saves},
};

use crate::{catalog::Library, logbook::Logbook};

/// How many replays of abandoned games are kept for each cartridge. Those of finished games are all kept.
const ABANDONED_REPLAYS: usize = 50;

pub fn prune_replays(home: &Home, id: &str) {
    let mut replays = saves::replays_of(home, id);
    if replays.len() <= ABANDONED_REPLAYS {
        return;
    }
    // The logbook saves reading most of them.
    let (finished, _) = Logbook::new(home, id).read();
    replays.retain(|path| !finished.contains_key(&*path.file_name().unwrap_or_default().to_string_lossy()));
    let old = replays.iter().skip(ABANDONED_REPLAYS);
    old.filter(|path| Journal::read(home, path).is_ok_and(|it| it.journal.ending.is_none()))
        .for_each(|path| drop(home.storage().remove_file(path)));
}

/// Deletes the builds that no saved game or replay names, but for those of the bundled games.
pub fn prune_builds(home: &Home, library: &dyn Library) {
    let _ = builds::prune(home, || {
        let bundled = library.bundled();
        let mut wanted: HashSet<_> =
            bundled.entries().iter().filter_map(|it| Some(it.open().ok()?.hash().into())).collect();
        for path in saves::all_journals(home).ok()? {
            match Journal::read_header(home, &path) {
                Ok(header) => drop(wanted.insert(header.build)),
                Err(PlayError::Format(FormatError::Damaged(_) | FormatError::Foreign)) => {}
                Err(_) => return None,
            }
        }
        Some(wanted)
    });
}
