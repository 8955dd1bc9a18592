//! One cartridge on the shelf, sound or broken.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Bundle, Kind, Manifest, Packaging,
    bundled::{self, Embedded},
    id_from,
};
use crate::{limits::PACKAGE, store::disk};

#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    /// The manifest's id, or one made from the file's name if there is no manifest to read.
    pub id: String,
    /// `None` only if there is a problem.
    pub manifest: Option<Arc<Manifest>>,
    /// Why it cannot be played, in one line.
    pub problem: Option<String>,
    pub(super) place: Place,
}

#[derive(Debug, Clone)]
pub(super) enum Place {
    Bundled(Embedded),
    /// The stamp changes when the files do.
    Disk {
        path: PathBuf,
        packaging: Packaging,
        stamp: u64,
    },
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bundled(ours), Self::Bundled(theirs)) => std::ptr::eq(*ours, *theirs),
            (Self::Disk { path, stamp, .. }, Self::Disk { path: theirs, stamp: their_stamp, .. }) => {
                path == theirs && stamp == their_stamp
            }
            _ => false,
        }
    }
}

impl Entry {
    pub(super) fn new(place: Place, manifest: Option<Arc<Manifest>>, problem: Option<String>) -> Self {
        let id = match (&manifest, &place) {
            (Some(manifest), _) => manifest.id.clone(),
            (None, Place::Disk { path, packaging, .. }) => {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                id_from(
                    stem.strip_prefix("lib").filter(|_| *packaging == Packaging::Library).unwrap_or(&stem),
                )
            }
            (None, Place::Bundled(_)) => String::new(),
        };
        Self { id, manifest, problem, place }
    }

    /// The manifest, if the cartridge can be played.
    pub fn playable(&self) -> Option<&Arc<Manifest>> {
        self.manifest.as_ref().filter(|_| self.problem.is_none())
    }

    /// The manifest's title, or else the file's name.
    pub fn title(&self) -> String {
        let file_name =
            || self.path().and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned();
        self.manifest.as_ref().map_or_else(file_name, |manifest| manifest.title.clone())
    }

    pub fn kind(&self) -> Kind {
        match (&self.manifest, &self.place) {
            (Some(manifest), _) => manifest.kind(),
            (None, Place::Disk { packaging: Packaging::Script, .. }) => Kind::Lua,
            (None, _) => Kind::Native,
        }
    }

    /// Its file or folder in `cartridges/`. A bundled game has none.
    pub fn path(&self) -> Option<&Path> {
        match &self.place {
            Place::Bundled(_) => None,
            Place::Disk { path, .. } => Some(path),
        }
    }

    /// Reads all of its files, as they are now.
    pub fn open(&self) -> Result<Arc<Bundle>, String> {
        match (&self.problem, &self.place) {
            (Some(problem), _) => Err(problem.clone()),
            (None, Place::Bundled(game)) => bundled::bundle(game).map(Arc::new),
            (None, Place::Disk { path, .. }) => super::read(path).map(Arc::new),
        }
    }

    /// A name for the cover that changes when the cartridge does, for the renderer's cache.
    pub fn cover_name(&self) -> Option<String> {
        let stamp = if let Place::Disk { stamp, .. } = self.place { stamp } else { 0 };
        Some(format!("{}-{stamp:x}:{}", self.id, self.playable()?.cover.as_ref()?))
    }

    /// Reads the cover's PNG.
    pub fn cover(&self) -> Option<Vec<u8>> {
        let name = self.playable()?.cover.as_ref()?;
        let mut names = [name.clone(), format!("assets/{name}")].into_iter();
        match &self.place {
            Place::Bundled(game) => names.find_map(|name| bundled::file(game, &name)).map(<[u8]>::to_vec),
            Place::Disk { path, packaging: Packaging::Folder, .. } => {
                names.find_map(|name| disk::read_limited(&path.join(name), PACKAGE).ok())
            }
            Place::Disk { .. } => self.open().ok()?.file(name).map(<[u8]>::to_vec),
        }
    }
}
