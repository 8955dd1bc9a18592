//! What becomes of a game that has ended: a replay, rows in the score table, and room made for them.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use multicart_sdk::{Outcome, Player};

use super::{
    Plan, Seat,
    journal::{Journal, format},
};
use crate::{
    catalog::{Catalog, Manifest, Mode, Rank},
    store::{
        Home, builds, disk,
        saves::{self, SaveFile},
        scores::{self, Order, Row, ScoreFile, TOP, Table},
    },
};

/// How many replays of a game are kept besides those in a top ten.
const LATEST_REPLAYS: usize = 50;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Finished {
    /// `None` if it could not be written.
    pub replay: Option<PathBuf>,
    /// One for each person whose score was saved.
    pub scores: Vec<Placing>,
    pub(super) notices: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Placing {
    pub table: Table,
    pub row: Row,
    /// From 1.
    pub rank: usize,
}

impl From<&Manifest> for scores::Game {
    fn from(manifest: &Manifest) -> Self {
        let modes = manifest.modes.iter().filter_map(|mode| default_table(manifest, mode));
        Self { id: manifest.id.clone(), modes: modes.collect() }
    }
}

fn default_table(manifest: &Manifest, mode: &Mode) -> Option<Table> {
    let order = match mode.rank {
        Rank::Score => Order::Points,
        Rank::Time => Order::Time,
        Rank::None => return None,
    };
    let ranked = manifest.options_in(&mode.id).filter(|option| option.ranked);
    Some(Table {
        mode: mode.id.clone(),
        options: ranked.map(|it| (it.id.clone(), it.default_value())).collect(),
        order,
    })
}

impl Plan {
    /// The table that a player's score belongs in, if the mode has tables. See [`ranked`](Self::ranked) too.
    pub fn table(&self, manifest: &Manifest, player: Player) -> Option<Table> {
        let mut table = default_table(manifest, manifest.mode(Some(&self.mode)).ok()?)?;
        let chosen = self.options.get(player.index())?;
        for (id, value) in &mut table.options {
            chosen.get(id).inspect(|chosen| value.clone_from(chosen));
        }
        Some(table)
    }
}

/// The table and score that a journal's ending earns a player, if any.
pub(super) fn earned(journal: &Journal, manifest: &Manifest, player: Player) -> Option<(Table, i64)> {
    let (plan, ending) = (&journal.header.plan, journal.ending.as_ref()?);
    let table = plan.table(manifest, player).filter(|_| plan.ranked && plan.position.is_none())?;
    let reached_the_goal = [Outcome::Completed, Outcome::Winner(player)].contains(&ending.outcome);
    let counts =
        plan.seats[player.index()] == Seat::Person && (table.order == Order::Points || reached_the_goal);
    Some((table, *ending.scores.get(player.index()).filter(|_| counts)?))
}

/// Writes the replay, then the scores, and only then deletes the saved game. Each step can be done twice, so after
/// a kill or a failure [`file_leftovers`] does them again.
pub(super) fn file_away(
    home: &Home,
    manifest: &Manifest,
    save: Option<SaveFile>,
    journal: &Journal,
    names: &[String],
) -> Finished {
    let mut finished = Finished::default();
    let save_path =
        save.as_ref().map_or_else(|| saves::new_save_path(home, &manifest.id), |save| save.path().into());
    let replay = saves::replay_path(home, &manifest.id, &save_path);
    match disk::replace(&replay, &format::seal(journal)) {
        Ok(()) => finished.replay = Some(replay.clone()),
        Err(error) => finished.notices.push(format!("The replay could not be saved: {error}")),
    }
    let file = ScoreFile::new(home, manifest);
    for (player, name) in journal.header.plan.players().zip(names) {
        let Some((table, score)) = earned(journal, manifest, player) else { continue };
        let row = Row::today(name, score, replay.file_name().and_then(|name| name.to_str()), player);
        match file.add(&table, &row) {
            Ok(rank) => finished.scores.push(Placing { table, row, rank }),
            Err(notice) => finished.notices.push(notice.brief()),
        }
    }
    if finished.notices.is_empty() {
        // What cannot be deleted now is only clutter, and is tried again after the next game.
        let _ = save.map(SaveFile::delete);
        prune_replays(home, &file, &manifest.id);
        prune_builds(home);
    }
    finished
}

/// Files the games that ended just as a console was killed, or when their scores could not be written.
/// Gives the ids of those games.
pub fn file_leftovers(home: &Home, catalog: &Catalog, names: &[String]) -> Vec<String> {
    let mut filed = Vec::new();
    for id in saves::games_with_saves(home) {
        let Some(manifest) = catalog.find(&id).and_then(|entry| entry.playable()) else { continue };
        let has_ended =
            |path: &PathBuf| Journal::read(path).is_ok_and(|decoded| decoded.journal.ending.is_some());
        for path in saves::saves_of(home, &id).into_iter().filter(has_ended) {
            if let Ok((save, bytes)) = SaveFile::open(&path)
                && let Ok(decoded) = format::decode(&bytes)
            {
                file_away(home, manifest, Some(save), &decoded.journal, names);
                filed.push(id.clone());
            }
        }
    }
    filed
}

/// Gives up a saved game without loading it. It is kept as a replay or, if it cannot be read, set aside. One that
/// has ended, and waits only because it could not be filed, still earns its scores under these names.
pub fn abandon(home: &Home, manifest: &Manifest, path: &Path, names: &[String]) -> Result<(), String> {
    let (save, bytes) = SaveFile::open(path).map_err(|error| error.to_string())?;
    match format::decode(&bytes) {
        Ok(decoded) => {
            file_away(home, manifest, Some(save), &decoded.journal, names).notices.pop().map_or(Ok(()), Err)
        }
        Err(newer @ format::FormatError::Newer(_)) => Err(newer.to_string()),
        Err(_) => save.set_aside().map(drop).map_err(|error| error.to_string()),
    }
}

fn prune_replays(home: &Home, scores: &ScoreFile, id: &str) {
    let replays = saves::replays_of(home, id);
    if replays.len() <= LATEST_REPLAYS {
        return;
    }
    // A row that cannot be read might be in a top ten.
    let Some(sheet) = scores.read().ok().filter(|sheet| sheet.notices.is_empty()) else { return };
    let best = sheet.tables().flat_map(|(_, rows)| rows.iter().take(TOP));
    let best: HashSet<_> = best.filter_map(|row| scores.replay_of(row)).collect();
    let old = replays.iter().filter(|path| !best.contains(*path)).skip(LATEST_REPLAYS);
    old.filter(|path| Journal::read_header(path).is_ok()).for_each(|path| drop(fs::remove_file(path)));
}

/// Deletes the builds that no saved game or replay names, but for those of the bundled games.
pub fn prune_builds(home: &Home) {
    let _ = builds::prune(home, || {
        let bundled = Catalog::bundled(home);
        let mut wanted: HashSet<_> =
            bundled.entries().iter().filter_map(|it| Some(it.open().ok()?.hash().into())).collect();
        for path in saves::all_journals(home) {
            match Journal::read_header(&path) {
                Ok(header) => drop(wanted.insert(header.build)),
                Err(super::PlayError::Format(
                    format::FormatError::Damaged(_) | format::FormatError::Foreign,
                )) => {}
                Err(_) => return None,
            }
        }
        Some(wanted)
    });
}
