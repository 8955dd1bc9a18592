//! The writes that the console still owes the player. Each is tried at once, and kept until it succeeds.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use multicart_engine::{
    cartridge::Manifest,
    play::{
        ClosedGame, PlayError,
        journal::{Journal, format::FormatError},
    },
    store::{Unsaved, saves},
    system::{Durability, System},
};

use super::filing::{Filing, Receipt};
use crate::catalog::{Catalog, Library};

pub struct Outbox {
    system: System,
    library: Arc<dyn Library>,
    owed: Vec<Owed>,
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
    File { what: &'static str, path: PathBuf, bytes: Vec<u8> },
}

impl Owed {
    fn is_write_to(&self, file: &Path) -> bool {
        matches!(&self.write, Write::File { path, .. } if path == file)
    }
}

impl Outbox {
    pub fn new(system: &System, library: &Arc<dyn Library>) -> Self {
        Self { system: system.clone(), library: library.clone(), owed: Vec::new() }
    }

    /// Files a game that will not be played on: its replay and, if it ranks, its scores under these names.
    pub fn file(&mut self, game: Option<ClosedGame>, manifest: &Manifest, names: &[String]) -> Receipt {
        let Some(game) = game else { return Receipt::default() };
        let mut filing = Filing::new(&self.system, game, manifest, names);
        let (receipt, save) = (filing.receipt.clone(), filing.game.save_path());
        self.add(Some(manifest), Some(save), Write::Ended(filing.into()));
        receipt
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
    /// ended, and waits only because it could not be filed, still earns its scores under these names.
    pub fn abandon(&mut self, manifest: &Manifest, path: &Path, names: &[String]) -> Result<(), PlayError> {
        match ClosedGame::open(&self.system, path) {
            Ok(game) => drop(self.file(Some(game), manifest, names)),
            Err(error @ (PlayError::Unreadable(_) | PlayError::Format(FormatError::Newer(_)))) => {
                return Err(error);
            }
            Err(_) => drop(saves::set_aside(&self.system.home, path)?),
        }
        Ok(())
    }

    /// Files the games that had ended, and were not yet filed, when a console was killed or closed.
    pub fn file_leftovers(&mut self, catalog: &Catalog, names: &[String]) {
        let home = self.system.home.clone();
        let has_ended =
            |path: &PathBuf| Journal::read(&home, path).is_ok_and(|it| it.journal.ending.is_some());
        for id in saves::games_with_saves(&home) {
            let Some(manifest) = catalog.find(&id).and_then(|entry| entry.playable()) else { continue };
            for path in saves::saves_of(&home, &id).into_iter().filter(has_ended) {
                self.file(ClosedGame::open(&self.system, &path).ok(), manifest, names);
            }
        }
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
            Write::Suspended(game) if owed.save.is_none() => Vec::from_iter(game.keep_build().err()),
            Write::Suspended(game) => {
                let unsaved = game.save();
                // The game can be continued, even if its build is still to be kept.
                if game.is_saved() {
                    game.release();
                    owed.save = None;
                }
                unsaved
            }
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
