//! The cartridges on the shelf, and the [`Library`] that they come from.

use std::{error::Error, fmt::Debug, path::Path, sync::Arc};

use multicart_engine::cartridge::{Bundle, Kind, Manifest};
use multicart_media::render::small_cover;

/// An error from outside the shell, which the screens only show. It is one line.
pub type Cause = Box<dyn Error + Send + Sync>;

/// Where cartridges are installed. Only [`bundled`](Self::bundled), [`removed`](Self::removed) and
/// [`watch`](Self::watch) are quick.
pub trait Library: Send + Sync {
    /// The games that came with the console, but for those that the player has removed.
    fn bundled(&self) -> Catalog;

    /// All that is installed now.
    fn scan(&self) -> Catalog;

    /// Calls `deliver`, from any thread, as soon as the catalog is known and again whenever it changes. That ends when
    /// the result is dropped.
    fn watch(&self, deliver: Box<dyn FnMut(Catalog) + Send>) -> Box<dyn Send>;

    /// Reads the installed cartridge with this id.
    fn installed(&self, id: &str) -> Option<Arc<Bundle>> {
        self.scan().find(id)?.open().ok()
    }

    /// Reads a cartridge that is not installed, such as a dropped file.
    fn read(&self, path: &Path) -> Result<Bundle, Cause>;

    /// Installs a cartridge in place of any with its id.
    fn install(&self, path: &Path) -> Result<Arc<Manifest>, Cause>;

    /// Takes one entry off the shelf, and destroys nothing.
    fn remove(&self, entry: &Entry) -> Result<(), Cause>;

    /// The games that came with the console, and that the player has removed.
    fn removed(&self) -> Catalog;

    /// Removes any installed cartridge with this id, and brings back the bundled one.
    fn restore_bundled(&self, id: &str) -> Result<(), Cause>;
}

/// Where the files of one cartridge are.
pub trait Source: Debug + Send + Sync {
    /// Reads all of them, as they are now.
    fn open(&self) -> Result<Bundle, Cause>;

    /// The cover that has this name in the cartridge, at a size that is quick to draw.
    fn cover(&self, name: &str) -> Option<Vec<u8>> {
        small_cover(self.open().ok()?.file(name)?).ok()
    }

    /// Its file or folder among the player's. A bundled game has none.
    fn path(&self) -> Option<&Path> {
        None
    }

    /// A number that changes when the files do.
    fn stamp(&self) -> u64 {
        0
    }

    /// The id and kind that its name suggests, for when its manifest cannot be read.
    fn guess(&self) -> (String, Kind) {
        (String::new(), Kind::Native)
    }
}

/// What is installed, in the order of the shelf.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Catalog(Vec<Entry>);

impl Catalog {
    pub fn new(entries: Vec<Entry>) -> Self {
        Self(entries)
    }

    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// The cartridge with this id. One that plays comes before one that is broken.
    pub fn find(&self, id: &str) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.id == id)
    }
}

/// One cartridge on the shelf, sound or broken.
#[derive(Debug, Clone)]
pub struct Entry {
    /// The manifest's id, or one made from the file's name if there is no manifest to read.
    pub id: String,
    /// `None` only if there is a problem.
    pub manifest: Option<Arc<Manifest>>,
    /// Why it cannot be played, in one line.
    pub problem: Option<String>,
    source: Arc<dyn Source>,
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        (&self.id, &self.manifest, &self.problem, self.path(), self.source.stamp())
            == (&other.id, &other.manifest, &other.problem, other.path(), other.source.stamp())
    }
}

impl Entry {
    pub fn new(
        source: impl Source + 'static,
        manifest: Option<Arc<Manifest>>,
        problem: Option<String>,
    ) -> Self {
        let id = manifest.as_ref().map_or_else(|| source.guess().0, |manifest| manifest.id.clone());
        Self { id, manifest, problem, source: Arc::new(source) }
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
        self.manifest.as_ref().map_or_else(|| self.source.guess().1, |manifest| manifest.kind())
    }

    /// Its file or folder in `cartridges/`. A bundled game has none.
    pub fn path(&self) -> Option<&Path> {
        self.source.path()
    }

    /// Reads all of its files, as they are now.
    pub fn open(&self) -> Result<Arc<Bundle>, Cause> {
        match &self.problem {
            Some(problem) => Err(problem.as_str().into()),
            None => self.source.open().map(Arc::new),
        }
    }

    /// A name for the cover that changes when the cartridge does, for the renderer's cache.
    pub fn cover_name(&self) -> Option<String> {
        Some(format!("{}-{:x}:{}", self.id, self.source.stamp(), self.playable()?.cover.as_ref()?))
    }

    /// The cover as a small image file.
    pub fn cover(&self) -> Option<Vec<u8>> {
        self.source.cover(self.playable()?.cover.as_ref()?)
    }
}
