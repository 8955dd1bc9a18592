//! The cartridges on this machine: the bundled ones, and those in the player's folder.

mod blurb;
mod bundled;
mod examine;
mod folders;
mod index;
mod install;
mod place;
mod portable;
mod read;
pub mod site;
mod wasm4;
mod watch;

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use index::Broken;
use multicart_engine::store::Home;
use multicart_shell::catalog::{Catalog, Cause};
use place::Place;

pub use bundled::embedded_libraries;
pub use install::{InstallError, install, remove, remove_entry, restore_bundled};
pub use multicart_engine::cartridge::*;
pub use multicart_shell::catalog::Entry;
pub use portable::{add_module, files_of, module_alone, split_builds};
pub use read::{Packaging, ReadError, bundle, manifest_in, read, read_folder, read_manifest, try_loading};
pub use watch::watch;

/// Why there is no cartridge to play.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("no game called {0:?} is installed: `multicart list` shows those that are")]
    Unknown(String),
    #[error("{game}: {problem}")]
    Broken { game: String, problem: Cause },
}

/// What is installed now: the bundled games, then the player's by title, then whatever is broken.
/// New libraries and scripts are each loaded once in a worker, so this can take a while.
pub fn scan(home: &Home) -> Catalog {
    look(home, Broken::Retry, &|_| true)
}

/// `closely` says, by id, which new cartridges also have their script compiled and their cover read.
fn look(home: &Home, broken: Broken, closely: &dyn Fn(&str) -> bool) -> Catalog {
    let mut entries = bundled(home).entries().to_vec();
    let mut installed = index::scan(home, broken, closely);
    let mut owners: HashMap<String, PathBuf> = HashMap::new();
    // A zip with the id of another file is most likely that game's download or backup. It gives way, and is not listed.
    installed.sort_by_key(|entry| entry.path().is_some_and(is_zip));
    let mut ids = HashSet::new();
    installed.retain(|entry| ids.insert(entry.id.clone()) || !entry.path().is_some_and(is_zip));
    for entry in installed.iter_mut().filter(|entry| entry.problem.is_none()) {
        let path = entry.path().unwrap_or(Path::new(""));
        let owner = owners.entry(entry.id.clone()).or_insert_with(|| path.to_owned());
        if owner != path {
            let other = owner.strip_prefix(home.cartridges()).unwrap_or(owner).display();
            entry.problem =
                Some(format!("its id {} is taken by {other}: remove one, or change its id", entry.id));
        }
    }
    installed.sort_by_cached_key(|entry| (entry.problem.is_some(), entry.title().to_lowercase()));
    let built_in = entries.len();
    for entry in installed {
        match entries[..built_in].iter_mut().find(|game| game.id == entry.id && entry.problem.is_none()) {
            Some(replaced) => *replaced = entry,
            None => entries.push(entry),
        }
    }
    Catalog::new(entries)
}

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Only the bundled games that the player has not removed. This is quick.
pub fn bundled(home: &Home) -> Catalog {
    let entries = all_bundled().filter(|entry| !install::removal_mark(home, &entry.id).exists());
    Catalog::new(entries.collect())
}

/// The bundled games that the player has removed.
pub fn removed(home: &Home) -> Catalog {
    Catalog::new(all_bundled().filter(|entry| install::removal_mark(home, &entry.id).exists()).collect())
}

/// Reads the cartridge with this id.
fn open_in(catalog: &Catalog, id: &str) -> Result<Arc<Bundle>, OpenError> {
    let entry = catalog.find(id).ok_or_else(|| OpenError::Unknown(id.to_owned()))?;
    let game = || entry.path().map_or_else(|| id.to_owned(), |path| path.display().to_string());
    entry.open().map_err(|problem| OpenError::Broken { game: game(), problem })
}

/// Reads the installed cartridge with this id. Others that are broken do not hold it up.
pub fn installed(home: &Home, id: &str) -> Result<Arc<Bundle>, OpenError> {
    open_in(&look(home, Broken::Believe, &|other| other == id), id).or_else(|_| open_in(&scan(home), id))
}

/// Reads GAME as a command line gives it: an installed id, or else a path.
pub fn open(home: &Home, game: &str) -> Result<Arc<Bundle>, OpenError> {
    match if is_id(game) { installed(home, game) } else { Err(OpenError::Unknown(game.to_owned())) } {
        Err(OpenError::Unknown(_)) if !is_id(game) || Path::new(game).exists() => read(Path::new(game))
            .map(Arc::new)
            .map_err(|problem| OpenError::Broken { game: game.to_owned(), problem: problem.into() }),
        found => found,
    }
}

/// Native games first, as the console's own.
fn all_bundled() -> impl Iterator<Item = Entry> {
    let entry = |game| match bundled::manifest(game) {
        Ok(manifest) => Entry::new(Place::Bundled(game), Some(manifest.into()), None),
        Err(problem) => Entry::new(Place::Bundled(game), None, Some(problem.to_string())),
    };
    let mut entries: Vec<_> = bundled::games().map(entry).collect();
    entries.sort_by_key(|entry| (entry.kind() == Kind::Lua, std::cmp::Reverse(entry.id.clone())));
    entries.into_iter()
}
