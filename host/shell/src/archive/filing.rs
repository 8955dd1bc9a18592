//! Turning the saved game of a game that has ended into its replay and its scores.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use multicart_engine::{cartridge::Manifest, play::ClosedGame, store::Unsaved, system::System};

use super::{
    prune::{prune_builds, prune_replays},
    tables::earned,
};
use crate::{
    Notice,
    catalog::Library,
    logbook::Logged,
    scores::{NOT_SAVED, Row, ScoreFile, Table},
};

/// What has been filed of a game so far.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Finished {
    /// `None` until it is written.
    pub replay: Option<PathBuf>,
    /// One for each person whose score is saved.
    pub scores: Vec<Placing>,
    pub has_unsaved_score: bool,
    /// Empty, or what to call each player now that the names have been put right.
    pub names: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Placing {
    pub table: Table,
    pub row: Row,
    /// From 1.
    pub rank: usize,
}

/// Follows the filing of one game, which goes on in the [`Outbox`](super::Outbox) for as long as writes fail.
#[derive(Debug, Clone, Default)]
pub struct Receipt(Arc<Mutex<Finished>>);

impl Receipt {
    pub fn get(&self) -> Finished {
        self.lock().clone()
    }

    pub(super) fn set_names(&self, names: &[String]) {
        self.lock().names = names.into();
    }

    /// Brings the saved scores and the history under the right names. Gives what could not be written.
    pub(super) fn rename_scores(&self, file: &ScoreFile) -> Vec<Unsaved> {
        let Finished { scores, names, replay, .. } = &mut *self.lock();
        for Placing { table, row, .. } in scores {
            if let Some(name) = names.get(row.seat.index()).filter(|name| **name != row.name) {
                match file.rename(table, row, name) {
                    Ok(()) => row.name.clone_from(name),
                    Err(notice) => return vec![Unsaved::new("name", &cause(&notice))],
                }
            }
        }
        let renamed =
            replay.as_ref().and_then(|path| Some(file.logbook().rename(path.file_name()?.to_str()?, names)));
        Vec::from_iter(renamed.and_then(Result::err).map(|error| Unsaved::new("name", &error)))
    }

    fn lock(&self) -> MutexGuard<'_, Finished> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn cause(notice: &Notice) -> String {
    notice.message.strip_prefix(NOT_SAVED).map_or_else(|| notice.brief(), Into::into)
}

pub struct Filing {
    pub game: ClosedGame,
    pub receipt: Receipt,
    scores: ScoreFile,
    /// Those that are not saved yet.
    rows: Vec<(Table, Row)>,
    /// Its line in the history, if it has ended.
    logged: Option<Logged>,
    /// Whether it also prunes the builds, which reads the start of every replay.
    pub prunes_builds: bool,
}

impl Filing {
    /// If the game ranks, its scores go under these names.
    pub fn new(system: &System, mut game: ClosedGame, manifest: &Manifest, names: &[String]) -> Self {
        let replay = game.replay_path().file_name().and_then(|name| name.to_str()).map(str::to_owned);
        let (journal, date) = (game.journal(), Some(system.now().date()));
        let rows = journal.header.plan.players().zip(names).filter_map(|(seat, name)| {
            let (table, score) = earned(journal, manifest, seat)?;
            Some((table, Row { name: name.clone(), score, date, replay: replay.clone(), seat }))
        });
        let (rows, scores) = (rows.collect(), ScoreFile::new(&system.home, manifest));
        let (path, time, stats) = (game.replay_path(), Some(system.now().time()), game.stats.take());
        let logged = Logged::of(game.journal(), &path, Some(manifest), names).map(|it| Logged {
            date,
            time,
            stats,
            ..it
        });
        Self { game, receipt: Receipt::default(), scores, rows, logged, prunes_builds: false }
    }

    /// Writes the replay, the scores and the history, and only then deletes the saved game. Each step can be done
    /// twice, so the next start finishes what a kill interrupts. Gives what is still to be written.
    pub fn attempt(&mut self, system: &System, library: &dyn Library) -> Vec<Unsaved> {
        let (mut finished, mut unsaved) = (self.receipt.lock(), Vec::new());
        // The saved game matters only until the rest is written, so its own failure is not reported.
        self.game.save();
        if finished.replay.is_none() {
            match self.game.write_replay() {
                Ok(()) => finished.replay = Some(self.game.replay_path()),
                Err(failure) => unsaved.push(failure),
            }
        }
        for (table, mut row) in std::mem::take(&mut self.rows) {
            finished.names.get(row.seat.index()).inspect(|name| row.name.clone_from(name));
            match self.scores.add(&table, &row) {
                Ok(rank) => finished.scores.push(Placing { table, row, rank }),
                Err(notice) => {
                    unsaved.insert(0, Unsaved::new("score", &cause(&notice)));
                    self.rows.push((table, row));
                }
            }
        }
        finished.has_unsaved_score = !self.rows.is_empty();
        unsaved.extend(self.game.keep_progress().err());
        if finished.replay.is_some() {
            unsaved.extend(self.game.keep_build().err());
        }
        if let Some(logged) = self.logged.as_mut().filter(|_| unsaved.is_empty()) {
            logged.rename(&finished.names);
            unsaved
                .extend(self.scores.logbook().add(logged).err().map(|error| Unsaved::new("history", &error)));
        }
        if unsaved.is_empty() {
            self.game.delete_save();
            if self.logged.is_none() {
                prune_replays(&system.home, &self.game.journal().header.game);
            }
            if self.prunes_builds {
                prune_builds(&system.home, library);
            }
        }
        unsaved
    }
}
