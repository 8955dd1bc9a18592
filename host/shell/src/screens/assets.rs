//! The files behind the names in pictures and sounds.

use std::sync::Arc;

use multicart_engine::cartridge::Bundle;

use super::StartError;
use crate::catalog::Catalog;

/// How many cartridges' files are kept: a game, a replay over it, and the game before, which a GIF may still show.
const KEPT: usize = 3;

/// The shelf's covers, and the files of the cartridges that ran last. A clone is cheap and can go to a thread.
#[derive(Clone)]
pub struct Assets {
    pub(super) catalog: Arc<Catalog>,
    bundles: Vec<Arc<Bundle>>,
}

impl Assets {
    pub(super) fn new(catalog: Catalog) -> Self {
        Self { catalog: Arc::new(catalog), bundles: Vec::new() }
    }

    /// Gives a job that reads the installed cartridge with an id. If none is installed, the job gives the one that
    /// was just played from a path.
    pub fn opener(&self, id: &str) -> impl FnOnce() -> Result<Arc<Bundle>, StartError> + Send + use<> {
        let entry = self.catalog.find(id).cloned();
        let played = self.bundles.iter().find(|bundle| bundle.manifest().id == id).cloned();
        move || match entry {
            Some(entry) => entry.open().map_err(StartError::Unreadable),
            None => played.ok_or(StartError::Removed),
        }
    }

    /// Call this before showing or sounding anything of a cartridge's.
    pub fn add(&mut self, bundle: &Arc<Bundle>) {
        self.bundles.retain(|kept| kept.hash() != bundle.hash());
        self.bundles.insert(0, bundle.clone());
        self.bundles.truncate(KEPT);
    }

    pub fn load(&self, name: &str) -> Option<Vec<u8>> {
        self.bundles.iter().find_map(|bundle| bundle.resolve(name)).or_else(|| {
            let mut entries = self.catalog.entries().iter();
            entries
                .find(|entry| name.starts_with(&entry.id) && entry.cover_name().as_deref() == Some(name))?
                .cover()
        })
    }
}
