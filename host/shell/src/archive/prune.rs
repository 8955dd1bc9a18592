//! Deleting the replays and builds that nobody will miss. What cannot be deleted is tried again after the next game.

use std::collections::HashSet;

use multicart_engine::{
    play::{
        PlayError,
        journal::{Journal, format::FormatError},
    },
    store::{Home, builds, saves},
};

use crate::{
    catalog::Library,
    scores::{ScoreFile, TOP},
};

/// How many replays of a game are kept besides those in a top ten.
const LATEST_REPLAYS: usize = 50;

pub fn prune_replays(home: &Home, scores: &ScoreFile, id: &str) {
    let replays = saves::replays_of(home, id);
    if replays.len() <= LATEST_REPLAYS {
        return;
    }
    // A row that cannot be read might be in a top ten.
    let Some(sheet) = scores.read().ok().filter(|sheet| sheet.notices.is_empty()) else { return };
    let best = sheet.tables().flat_map(|(_, rows)| rows.iter().take(TOP));
    let best: HashSet<_> = best.filter_map(|row| scores.replay_of(row)).collect();
    let old = replays.iter().filter(|path| !best.contains(*path)).skip(LATEST_REPLAYS);
    old.filter(|path| Journal::read_header(home, path).is_ok())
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
