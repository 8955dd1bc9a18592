//! Adding cartridges to the player's folder and taking them out. Scores, saved games and replays stay.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use multicart_engine::{limits::PACKAGE, store::Home};

use super::{Bundle, Entry, OpenError, Packaging, all_bundled, index, is_id};
use crate::{os::files::spelled, system::disk};

#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error("{} cannot be written: {cause}", target.display())]
    Write { target: PathBuf, cause: io::Error },
    #[error("{id} cannot be removed from {}: {cause}", folder.display())]
    Remove { id: String, folder: PathBuf, cause: io::Error },
    #[error(transparent)]
    Unknown(#[from] OpenError),
}

/// Installs a cartridge that was read from `source`, in place of any with its id. It becomes one file, put there
/// in one step, so nothing is ever unpacked and a failure changes nothing.
pub fn install(home: &Home, source: &Path, bundle: &Bundle) -> Result<(), InstallError> {
    let id = &bundle.manifest().id;
    let folder = home.cartridges();
    let real = |path: &Path| path.canonicalize().ok();
    if real(source).is_some_and(|source| source.parent() == real(&folder).as_deref()) {
        return Ok(());
    }
    let earlier = paths_of(super::scan(home).entries(), id);
    if earlier.iter().any(|path| !path.is_symlink() && real(path) == real(source)) {
        return Ok(());
    }
    // A new version goes in the subfolder that the game is in.
    let folder = earlier.first().and_then(|path| path.parent()).map_or(folder, Path::to_owned);
    let is_free = |path: &PathBuf| earlier.contains(path) || path.symlink_metadata().is_err();
    // A lone script's name is its title, and its author may want to go on editing it.
    let as_script = source.file_name().filter(|_| Packaging::of(source) == Some(Packaging::Script));
    let (target, bytes) = match as_script.map(|name| folder.join(name)).filter(is_free) {
        Some(target) => (target, disk::read_limited(source, PACKAGE)),
        None => {
            let names =
                std::iter::once(format!("{id}.cart")).chain((2..).map(|count| format!("{id}-{count}.cart")));
            (
                names.map(|name| spelled(&folder.join(name)).into_owned()).find(is_free).unwrap_or_default(),
                bundle.pack(),
            )
        }
    };
    let failed = |cause| InstallError::Write { target: target.clone(), cause };
    let bytes = bytes.map_err(failed)?;
    if target.is_dir() || target.is_symlink() {
        put_away(home, &target).map_err(failed)?;
    } else if Packaging::of(&target) == Some(Packaging::Script)
        && fs::read(&target).is_ok_and(|old| old != bytes)
    {
        place_in_removed(home, &target).and_then(|copy| fs::copy(&target, copy)).map_err(failed)?;
    }
    disk::replace(&target, &bytes).map_err(failed)?;
    earlier.iter().filter(|path| **path != target).try_for_each(|path| put_away(home, path)).map_err(failed)
}

/// Takes out the cartridge with this id. A bundled game is hidden, unless another had replaced it: then it is back.
pub fn remove(home: &Home, id: &str) -> Result<(), InstallError> {
    // Zips that the shelf leaves out go too, or one of them would take the game's place.
    let on_disk = index::scan(home, index::Broken::Believe, &|_| false);
    let paths = paths_of(&on_disk, id);
    let result = match (paths.is_empty(), super::bundled(home).find(id)) {
        (true, None) => return Err(OpenError::Unknown(id.to_owned()).into()),
        (true, Some(_)) => disk::replace(&removal_mark(home, id), &[]),
        (false, _) => paths.iter().try_for_each(|path| put_away(home, path)),
    };
    result.map_err(|cause| InstallError::Remove { id: id.into(), folder: home.cartridges(), cause })
}

/// Takes one entry off the shelf. Its file is moved to `removed/` whatever its kind, and others with its id stay.
pub fn remove_entry(home: &Home, entry: &Entry) -> Result<(), InstallError> {
    let result = match entry.path() {
        None => disk::replace(&removal_mark(home, &entry.id), &[]),
        Some(own) => {
            // A zip that gave way to a game would take its place.
            let mut paths = paths_of(&index::scan(home, index::Broken::Believe, &|_| false), &entry.id);
            paths.retain(|path| path == own || (super::is_zip(path) && entry.problem.is_none()));
            paths.iter().try_for_each(|path| fs::rename(path, place_in_removed(home, path)?))
        }
    };
    result.map_err(|cause| InstallError::Remove { id: entry.id.clone(), folder: home.cartridges(), cause })
}

/// Brings back a bundled game, and says whether there is one with this id.
pub fn restore_bundled(home: &Home, id: &str) -> io::Result<bool> {
    if !is_id(id) || !all_bundled().any(|entry| entry.id == id) {
        return Ok(false);
    }
    match fs::remove_file(removal_mark(home, id)) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => Ok(true),
    }
}

pub fn removal_mark(home: &Home, id: &str) -> PathBuf {
    home.cartridges().join(format!(".removed-{id}"))
}

fn paths_of(entries: &[Entry], id: &str) -> Vec<PathBuf> {
    entries
        .iter()
        .filter(|entry| entry.id == id)
        .filter_map(|entry| entry.path().map(Path::to_owned))
        .collect()
}

/// A package or library at the top of `cartridges/` is deleted. Anything else may be someone's only copy, so it is moved
/// to `removed/`.
fn put_away(home: &Home, path: &Path) -> io::Result<()> {
    let is_built = matches!(Packaging::of(path), Some(Packaging::Package | Packaging::Library))
        && !super::is_zip(path)
        && path.parent() == Some(&home.cartridges());
    if path.is_symlink() || is_built {
        return fs::remove_file(path);
    }
    fs::rename(path, place_in_removed(home, path)?)
}

fn place_in_removed(home: &Home, path: &Path) -> io::Result<PathBuf> {
    let removed = home.removed();
    fs::create_dir_all(&removed)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let free = (1..).map(|count| removed.join(format!("{count}-{name}"))).find(|target| !target.exists());
    Ok(free.unwrap_or(removed))
}
