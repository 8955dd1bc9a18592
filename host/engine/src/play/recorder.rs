//! Keeping a journal in storage. When a write fails, play goes on and the write is tried again.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Fault, Machine, PlayError,
    journal::{
        Journal,
        format::{self, Decoded, Encoder},
    },
    keeper::Keeper,
};
use crate::{
    cartridge::Bundle,
    store::{
        Unsaved, builds,
        saves::{self, SaveFile},
    },
    system::{Durability, System},
};

/// After a failure, how many calls of [`Recorder::write`] pass before that write is tried again.
const REST: u32 = 120;

/// Writes the saved game of one journal as that grows, and keeps its progress and the build that it is played on.
pub struct Recorder {
    system: System,
    /// Chosen at the first write, whether or not that succeeds.
    path: Option<PathBuf>,
    file: Option<SaveFile>,
    /// How much of the journal the file holds. `None` if the file must be written afresh.
    written: Option<Encoder>,
    /// The build, until it is known to be kept.
    unkept: Option<Arc<Bundle>>,
    journal_failure: Option<Unsaved>,
    build_failure: Option<Unsaved>,
    keeper: Keeper,
    rest: u32,
    notices: Vec<String>,
}

impl Recorder {
    /// The first [`write`](Self::write) makes a new saved game.
    pub fn new(system: &System, bundle: &Arc<Bundle>) -> Self {
        Self { unkept: Some(bundle.clone()), ..Self::with_no_build(system) }
    }

    fn with_no_build(system: &System) -> Self {
        let (path, file, written, unkept, journal_failure, build_failure, rest, notices) = Default::default();
        Self {
            system: system.clone(),
            path,
            file,
            written,
            unkept,
            journal_failure,
            build_failure,
            keeper: Keeper::default(),
            rest,
            notices,
        }
    }

    /// Goes on with a file that holds this journal.
    pub(super) fn continuing(self, file: SaveFile, journal: &Journal) -> Self {
        Self {
            path: Some(file.path().into()),
            file: Some(file),
            written: Some(Encoder::after(journal)),
            ..self
        }
    }

    /// Takes note of any progress that the game has set, for the next [`write`](Self::write) to store.
    pub fn keep_progress(&mut self, machine: &mut Machine) -> Result<(), Fault> {
        self.keeper.look(machine)
    }

    /// Appends what the journal has gained. Call it before showing the frame that follows from it.
    pub fn write(&mut self, journal: &Journal) {
        self.rest = self.rest.saturating_sub(1);
        if self.rest == 0 {
            self.flush(journal);
            return;
        }
        if self.journal_failure.is_none() {
            self.write_journal(journal);
        }
        if self.keeper.failure.is_none() {
            self.write_progress();
        }
    }

    /// Like [`write`](Self::write), but also tries at once whatever has just failed.
    pub fn flush(&mut self, journal: &Journal) {
        self.write_journal(journal);
        self.write_progress();
        if self.journal_failure.is_none() {
            self.keep_build();
        }
        self.rest = if self.unsaved().next().is_some() { REST } else { 0 };
    }

    /// Writes the file afresh, for a journal that has been cut or has a new header.
    pub(super) fn rewrite(&mut self, journal: &Journal) {
        self.written = None;
        self.flush(journal);
    }

    fn write_journal(&mut self, journal: &Journal) {
        let failure = self.catch_up(journal).err().map(|error| Unsaved::new("game", &error));
        match (&failure, &self.journal_failure) {
            (Some(failure), None) => self.notify(format!("This game is not being saved: {}", failure.cause)),
            (None, Some(_)) => self.notify("This game is being saved again".into()),
            _ => {}
        }
        self.journal_failure = failure;
    }

    fn write_progress(&mut self) {
        self.notices.extend(self.keeper.write(&self.system.home));
    }

    fn catch_up(&mut self, journal: &Journal) -> io::Result<()> {
        let mut encoder = self.written.unwrap_or_default();
        if let Some(file) = self.file.as_mut().filter(|_| self.written.is_some()) {
            let mut bytes = Vec::new();
            encoder.catch_up(journal, &mut bytes);
            if !bytes.is_empty() {
                file.append(&bytes)?;
            }
        } else {
            let (path, mut bytes) = (self.chosen_path(journal), Encoder::start(&journal.header));
            encoder.catch_up(journal, &mut bytes);
            // Any old file stays locked until the new one has taken its place, unless its being open prevents that.
            let create = || SaveFile::create(&self.system.home, &path, &bytes);
            self.file = Some(create().or_else(|error| {
                let was_in_the_way =
                    error.kind() == io::ErrorKind::ResourceBusy && self.file.take().is_some();
                if was_in_the_way { create() } else { Err(error) }
            })?);
        }
        self.written = Some(encoder);
        Ok(())
    }

    fn keep_build(&mut self) {
        let Some(bundle) = &self.unkept else { return };
        let failure = builds::keep(&self.system.home, bundle).err();
        self.unkept.take_if(|_| failure.is_none());
        self.build_failure = failure.map(|error| Unsaved::new("cartridge copy", &error));
    }

    fn chosen_path(&mut self, journal: &Journal) -> PathBuf {
        self.path.get_or_insert_with(|| saves::new_save_path(&self.system, &journal.header.game)).clone()
    }

    /// Hands over the saved game of a journal that will not grow. A later write starts a new one.
    pub fn close(&mut self, bundle: &Arc<Bundle>, journal: &Journal) -> ClosedGame {
        let mut recorder = std::mem::replace(self, Self::new(&self.system, bundle));
        (self.notices, self.keeper) = (recorder.take_notices(), recorder.keeper.successor());
        ClosedGame { recorder, journal: journal.clone(), stats: None }
    }

    /// The saved game's file, while there is one.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(SaveFile::path)
    }

    /// Whether a write has been tried.
    pub fn has_begun(&self) -> bool {
        self.path.is_some()
    }

    /// What has failed, and has not been written since.
    pub fn unsaved(&self) -> impl Iterator<Item = &Unsaved> {
        self.journal_failure.iter().chain(&self.keeper.failure).chain(&self.build_failure)
    }

    /// Writes a file beside the saved game that only makes resuming quicker, so a failure does not matter.
    pub(super) fn write_snapshots(&self, bytes: impl FnOnce() -> Option<Vec<u8>>) {
        if let Some((path, bytes)) = self.path().and_then(|path| Some((path, bytes()?))) {
            let _ =
                self.system.home.storage().replace(&saves::snapshots_path(path), &bytes, Durability::None);
        }
    }

    pub(super) fn notify(&mut self, notice: String) {
        self.notices.push(notice);
    }

    /// What the player should be told, each thing once.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }
}

/// A game that nobody is playing any more, with its saved game still locked. It holds all that its remaining writes
/// need, so they can be tried for as long as it is kept.
pub struct ClosedGame {
    recorder: Recorder,
    journal: Journal,
    /// Its statistics at its last tick, if it was running then.
    pub stats: Option<Vec<multicart_sdk::Stat>>,
}

impl ClosedGame {
    /// Takes a saved game over without running it.
    pub fn open(system: &System, path: &Path) -> Result<Self, PlayError> {
        let (mut file, bytes) = SaveFile::open(&system.home, path)?;
        let Decoded { journal, sound, .. } = format::decode(&bytes)?;
        file.drop_tail(&bytes, sound)?;
        Ok(Self {
            recorder: Recorder::with_no_build(system).continuing(file, &journal),
            journal,
            stats: None,
        })
    }

    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// Brings the saved game up to date, and gives what could not be written.
    pub fn save(&mut self) -> Vec<Unsaved> {
        self.recorder.flush(&self.journal);
        self.recorder.unsaved().cloned().collect()
    }

    /// Whether the saved game held the whole journal after the last [`save`](Self::save).
    pub fn is_saved(&self) -> bool {
        self.recorder.journal_failure.is_none()
    }

    /// Unlocks the saved game. Only its build and its progress can be kept afterwards.
    pub fn release(&mut self) {
        self.recorder.file = None;
    }

    /// Where its saved game is, or will be.
    pub fn save_path(&mut self) -> PathBuf {
        self.recorder.chosen_path(&self.journal)
    }

    /// Where its replay is, or will be.
    pub fn replay_path(&mut self) -> PathBuf {
        let save = self.save_path();
        saves::replay_path(&self.recorder.system.home, &self.journal.header.game, &save)
    }

    pub fn write_replay(&mut self) -> Result<(), Unsaved> {
        let (path, bytes) = (self.replay_path(), format::seal(&self.journal));
        let written = self.recorder.system.home.storage().replace(&path, &bytes, Durability::Now);
        written.map_err(|error| Unsaved::new("replay", &error))
    }

    /// Stores the progress that it set, if that is still to do.
    pub fn keep_progress(&mut self) -> Result<(), Unsaved> {
        self.recorder.write_progress();
        self.recorder.keeper.failure.clone().map_or(Ok(()), Err)
    }

    /// Keeps the build that it was played on, if that is still to do.
    pub fn keep_build(&mut self) -> Result<(), Unsaved> {
        self.recorder.keep_build();
        self.recorder.build_failure.clone().map_or(Ok(()), Err)
    }

    /// For when the replay has taken its place. One that cannot be deleted now is filed again at the next start.
    pub fn delete_save(&mut self) {
        let _ = self.recorder.file.take().map(SaveFile::delete);
    }
}
