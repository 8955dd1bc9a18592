//! The writes that the console still owes the player. Each is tried at once, and kept until it succeeds.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use multicart_engine::{
    cartridge::Manifest,
    play::{
        ClosedGame, PlayError, Session,
        journal::{Journal, format::FormatError},
    },
    store::{Unsaved, saves},
    system::{Durability, System},
};

use super::filing::{Filing, Receipt};
use crate::{
    catalog::{Catalog, Entry, Library},
    scores::ScoreFile,
    settings::Settings,
};

pub struct Outbox {
    system: System,
    library: Arc<dyn Library>,
    owed: Vec<Owed>,
    has_filed: bool,
}

struct Owed {
    /// The title of the game that it belongs to, if any.
    title: Option<String>,
    /// The saved game that it keeps locked, if any.
    save: Option<PathBuf>,
    write: Write,
    unsaved: Vec<Unsaved>,
}

enum Write {
    Ended(Box<Filing>),
    Suspended(Box<ClosedGame>),
    Renamed(Receipt, Box<ScoreFile>),
    File { what: &'static str, path: PathBuf, bytes: Vec<u8> },
}

impl Owed {
    fn is_write_to(&self, file: &Path) -> bool {
        matches!(&self.write, Write::File { path, .. } if path == file)
    }
}

impl Outbox {
    pub fn new(system: &System, library: &Arc<dyn Library>) -> Self {
        Self { system: system.clone(), library: library.clone(), owed: Vec::new(), has_filed: false }
    }

    /// Files a game that will not be played on: its replay and, if it ranks, its scores under these names.
    pub fn file(&mut self, game: Option<ClosedGame>, manifest: &Manifest, names: &[String]) -> Receipt {
        let Some(game) = game else { return Receipt::default() };
        let mut filing = Filing::new(&self.system, game, manifest, names);
        filing.prunes_builds = !std::mem::replace(&mut self.has_filed, true);
        let (receipt, save) = (filing.receipt.clone(), filing.game.save_path());
        self.add(Some(manifest), Some(save), Write::Ended(filing.into()));
        receipt
    }

    /// Puts the scores of a game that has been filed under other names.
    pub fn rename(&mut self, receipt: &Receipt, manifest: &Manifest, names: &[String]) {
        receipt.set_names(names);
        let scores = ScoreFile::new(&self.system.home, manifest);
        self.add(Some(manifest), None, Write::Renamed(receipt.clone(), scores.into()));
    }

    /// Finishes the writes of a game that was left, to be continued later.
    pub fn suspend(&mut self, game: Option<ClosedGame>, manifest: &Manifest) {
        if let Some(mut game) = game {
            self.add(Some(manifest), Some(game.save_path()), Write::Suspended(game.into()));
        }
    }

    /// Writes any other file, in place of an earlier write to it that is still owed. `what` names it for the player.
    pub fn write(&mut self, what: &'static str, path: PathBuf, bytes: Vec<u8>) {
        self.owed.retain(|owed| !owed.is_write_to(&path));
        self.add(None, None, Write::File { what, path, bytes });
    }

    /// Gives up a saved game without loading it. It is kept as a replay or, if it is damaged, set aside. One that has
    /// ended, and waits only because it could not be filed, still earns its scores.
    pub fn abandon(
        &mut self,
        manifest: &Manifest,
        path: &Path,
        settings: &Settings,
    ) -> Result<(), PlayError> {
        match ClosedGame::open(&self.system, path) {
            Ok(game) => self.file_as_recorded(game, manifest, settings),
            Err(error @ (PlayError::Unreadable(_) | PlayError::Format(FormatError::Newer(_)))) => {
                return Err(error);
            }
            Err(_) => drop(saves::set_aside(&self.system.home, path)?),
        }
        Ok(())
    }

    /// Files the games that had ended, and were not yet filed, when a console was killed or closed.
    pub fn file_leftovers(&mut self, catalog: &Catalog, settings: &Settings) {
        let home = self.system.home.clone();
        let has_ended =
            |path: &PathBuf| Journal::read(&home, path).is_ok_and(|it| it.journal.ending.is_some());
        for id in saves::games_with_saves(&home) {
            let Some((entry, manifest)) = catalog.find(&id).and_then(|it| Some((it, it.playable()?))) else {
                continue;
            };
            for path in saves::saves_of(&home, &id).into_iter().filter(has_ended) {
                if let Some(game) = self.take_over(entry, &path) {
                    self.file_as_recorded(game, manifest, settings);
                }
            }
        }
    }

    /// A game that may set progress is run again, since its last write of that may be what the kill prevented.
    fn take_over(&self, entry: &Entry, path: &Path) -> Option<ClosedGame> {
        Journal::read_header(&self.system.home, path)
            .ok()
            .and_then(|header| header.plan.progress_owner)
            .and_then(|_| Session::resume(&self.system, entry.open().ok(), path, &mut |_| true).ok()?.close())
            .or_else(|| ClosedGame::open(&self.system, path).ok())
    }

    fn file_as_recorded(&mut self, game: ClosedGame, manifest: &Manifest, settings: &Settings) {
        let names = settings.names_in(&game.journal().header.plan);
        self.file(Some(game), manifest, &names);
    }

    /// Takes over what another still owes.
    pub fn merge(&mut self, other: Self) {
        self.owed.extend(other.owed);
    }

    /// Tries each write again.
    pub fn retry(&mut self) {
        std::mem::take(&mut self.owed).into_iter().for_each(|owed| self.attempt(owed));
    }

    /// What is not written yet, each with the title of its game if it has one.
    pub fn unsaved(&self) -> impl Iterator<Item = (Option<&str>, &Unsaved)> {
        self.owed.iter().flat_map(|owed| owed.unsaved.iter().map(|unsaved| (owed.title.as_deref(), unsaved)))
    }

    /// Whether this saved game has ended, and is only waiting to be filed.
    pub fn is_filing(&self, save: &Path) -> bool {
        self.holding(save).is_some_and(|owed| matches!(owed.write, Write::Ended(_)))
    }

    /// Why this saved game is still held here, if it is.
    pub fn holds(&self, save: &Path) -> Option<&Unsaved> {
        self.holding(save)?.unsaved.first()
    }

    /// Whether a file is waiting to be written at this path.
    pub fn will_write(&self, file: &Path) -> bool {
        self.owed.iter().any(|owed| owed.is_write_to(file))
    }

    fn holding(&self, save: &Path) -> Option<&Owed> {
        self.owed.iter().find(|owed| owed.save.as_deref() == Some(save))
    }

    fn add(&mut self, manifest: Option<&Manifest>, save: Option<PathBuf>, write: Write) {
        let title = manifest.map(|manifest| manifest.title.clone());
        self.attempt(Owed { title, save, write, unsaved: Vec::new() });
    }

    fn attempt(&mut self, mut owed: Owed) {
        owed.unsaved = match &mut owed.write {
            Write::Ended(filing) => filing.attempt(&self.system, &*self.library),
            Write::Suspended(game) if owed.save.is_none() => {
                [game.keep_progress(), game.keep_build()].into_iter().filter_map(Result::err).collect()
            }
            Write::Suspended(game) => {
                let unsaved = game.save();
                // The game can be continued, even if its build or its progress is still to be kept.
                if game.is_saved() {
                    game.release();
                    owed.save = None;
                }
                unsaved
            }
            Write::Renamed(receipt, scores) => receipt.rename_scores(scores),
            Write::File { what, path, bytes } => {
                let written = self.system.home.storage().replace(path, bytes, Durability::Now);
                Vec::from_iter(written.err().map(|error| Unsaved::new(what, &error)))
            }
        };
        if !owed.unsaved.is_empty() {
            self.owed.push(owed);
        }
    }
}
