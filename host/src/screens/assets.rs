//! The files behind the names in pictures and sounds.

use std::sync::Arc;

use crate::catalog::{Bundle, Catalog};

/// Enough for a game, a replay over it, and the one before, whose last seconds may still be captured.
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

    /// Reads the installed cartridge with an id, on whichever thread calls it. One that was played from a path
    /// will do if none is installed.
    pub fn opener(&self, id: &str) -> impl FnOnce() -> Result<Arc<Bundle>, String> + Send + use<> {
        let entry = self.catalog.find(id).cloned();
        let played = self.bundles.iter().find(|bundle| bundle.manifest().id == id).cloned();
        move || {
            entry.map_or_else(
                || played.ok_or_else(|| "it is no longer installed".into()),
                |entry| entry.open(),
            )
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
