//! Keeping a journal on disk while its game is played. When the disk fails, play goes on with a notice.

use std::{io, path::Path, sync::Arc};

use super::{
    archive::{self, Finished},
    builds,
    journal::{Journal, format::Encoder},
};
use crate::{
    catalog::Bundle,
    store::{
        Home,
        saves::{self, SaveFile},
    },
};

/// After a failure, how many writes are skipped before the disk is tried again.
const REST: u32 = 120;

pub struct Recorder {
    home: Home,
    bundle: Arc<Bundle>,
    /// With how much of the journal it holds.
    file: Option<(SaveFile, Encoder)>,
    /// Counts down after a failure. `None` while all is well.
    failing: Option<u32>,
    notices: Vec<String>,
}

impl Recorder {
    /// The first [`write`](Self::write) makes a new saved game.
    pub fn new(home: &Home, bundle: &Arc<Bundle>) -> Self {
        Self { home: home.clone(), bundle: bundle.clone(), file: None, failing: None, notices: Vec::new() }
    }

    /// Goes on with a file that holds this journal.
    pub(super) fn continuing(home: &Home, bundle: &Arc<Bundle>, file: SaveFile, journal: &Journal) -> Self {
        Self { file: Some((file, Encoder::after(journal))), ..Self::new(home, bundle) }
    }

    /// Appends what the journal has gained. Call it before showing the frame that follows from it.
    pub fn write(&mut self, journal: &Journal) {
        if let Some(rest @ 1..) = &mut self.failing {
            *rest -= 1;
            return;
        }
        self.flush(journal);
    }

    /// Like [`write`](Self::write), but tries the disk even if it has just failed.
    pub fn flush(&mut self, journal: &Journal) {
        let Some((file, encoder)) = &mut self.file else { return self.rewrite(journal) };
        let (mut ahead, mut bytes) = (*encoder, Vec::new());
        ahead.catch_up(journal, &mut bytes);
        if !bytes.is_empty() {
            let result = file.append(&bytes).map(|()| *encoder = ahead);
            self.report(result);
        }
    }

    /// Writes the file afresh, for a journal that has been cut or has a new header.
    pub(super) fn rewrite(&mut self, journal: &Journal) {
        let (mut encoder, mut bytes) = (Encoder::default(), Encoder::start(&journal.header));
        encoder.catch_up(journal, &mut bytes);
        // The old file stays locked until the new one has taken its place.
        let old = self.file.take();
        let new_path = || saves::new_save_path(&self.home, &journal.header.game);
        let path = old.as_ref().map_or_else(new_path, |(file, _)| file.path().into());
        let result = SaveFile::create(&path, &bytes).and_then(|file| {
            self.file = Some((file, encoder));
            builds::keep(&self.home, &self.bundle)
        });
        self.report(result);
    }

    /// Files a journal that will not grow: the saved game becomes a replay and, if it ranks, scores under these names.
    /// A later write starts a new saved game.
    pub fn finish(&mut self, journal: &Journal, names: &[String]) -> Finished {
        self.flush(journal);
        let file = self.file.take().map(|(file, _)| file);
        let mut finished = archive::file_away(&self.home, self.bundle.manifest(), file, journal, names);
        self.notices.append(&mut finished.notices);
        finished
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|(file, _)| file.path())
    }

    pub(super) fn notify(&mut self, notice: String) {
        self.notices.push(notice);
    }

    /// What the player should be told, each thing once.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    fn report(&mut self, result: io::Result<()>) {
        match (&result, self.failing) {
            (Err(error), None) => self.notify(format!("This game is not being saved: {error}")),
            (Ok(()), Some(_)) => self.notify("This game is being saved again".into()),
            _ => {}
        }
        self.failing = result.is_err().then_some(REST);
    }
}
