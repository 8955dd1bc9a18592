//! Copies of the cartridges that saved games and replays were made with, each in a folder named by its hash.

use std::{
    collections::HashSet,
    io,
    path::{Path, PathBuf},
};

use serde_bytes::Bytes;

use super::Home;
use crate::{
    cartridge::{
        Bundle, RUNNER, Runners,
        files::{Files, is_clutter},
    },
    limits::{PACKAGE, TOML_FILE},
    system::Durability,
};

/// In a build's folder: the paths, one a line, of replays outside the player's folder that name it.
const NAMED_BY: &str = ".named-by";
/// In a build's folder: all its files as one, where the disk mixes up their names, as Windows does `a.png` and `A.png`.
const AS_ONE: &str = ".as-one";

pub fn folder(home: &Home, hash: &str) -> PathBuf {
    home.builds().join(hash)
}

/// Makes sure that a build is there and whole. Write the journal that names it first, or another console may
/// [`prune`] it.
pub fn keep(home: &Home, bundle: &Bundle) -> io::Result<()> {
    let (_lock, build) = (home.storage().lock(&home.builds())?, folder(home, bundle.hash()));
    let is_whole = |files: Option<Files>| {
        files
            .is_some_and(|files| files.iter().map(|(name, bytes)| (&**name, &**bytes)).eq(bundle.all_files()))
    };
    if is_whole(files_as_one(home, &build)) || is_whole(loose_files(home, &build)) {
        return Ok(());
    }
    for (name, bytes) in bundle.all_files() {
        let path = build.join(name);
        if !home.storage().read(&path, PACKAGE).is_ok_and(|there| there == bytes) {
            home.storage().replace(&path, bytes, Durability::Soon)?;
        }
    }
    if is_whole(loose_files(home, &build)) {
        return Ok(());
    }
    let files: Vec<_> = bundle.all_files().map(|(name, bytes)| (name, Bytes::new(bytes))).collect();
    let as_one = postcard::to_stdvec(&files).map_err(io::Error::other)?;
    home.storage().replace(&build.join(AS_ONE), &as_one, Durability::Soon)
}

/// Keeps a build for as long as a replay outside the player's folder stays at this absolute path.
pub fn keep_for(home: &Home, bundle: &Bundle, replay: &Path) -> io::Result<()> {
    keep(home, bundle)?;
    let (_lock, build) = (home.storage().lock(&home.builds())?, folder(home, bundle.hash()));
    let mut paths = named_by(home, &build);
    paths.insert(replay.to_string_lossy().into_owned());
    let lines: String = paths.into_iter().map(|path| path + "\n").collect();
    home.storage().replace(&build.join(NAMED_BY), lines.as_bytes(), Durability::None)
}

/// The console's copy of a build, if it is there and whole.
pub fn kept(home: &Home, hash: &str) -> Option<Bundle> {
    let build = folder(home, hash);
    let whole = |files| Bundle::new(files, Runners::default()).ok().filter(|bundle| bundle.hash() == hash);
    files_as_one(home, &build).and_then(whole).or_else(|| loose_files(home, &build).and_then(whole))
}

fn files_as_one(home: &Home, build: &Path) -> Option<Files> {
    let bytes = home.storage().read(&build.join(AS_ONE), 2 * PACKAGE).ok()?;
    let files: Vec<(String, &[u8])> = postcard::from_bytes(&bytes).ok()?;
    Some(files.into_iter().map(|(name, bytes)| (name, bytes.to_vec().into())).collect())
}

fn loose_files(home: &Home, build: &Path) -> Option<Files> {
    let (mut files, mut room) = (Files::new(), 2 * PACKAGE);
    let mut folders = vec![(build.to_owned(), String::new())];
    while let Some((folder, prefix)) = folders.pop() {
        for path in home.storage().list(&folder).ok()? {
            let name = format!("{prefix}{}", path.file_name()?.to_str()?);
            if is_clutter(&name) && name != RUNNER {
                continue;
            }
            // Names count against the room too, so that folders linked in a circle end the search.
            room = room.checked_sub(name.len() << 4)?;
            if home.storage().info(&path)?.is_folder {
                folders.push((path, name + "/"));
            } else {
                let bytes = home.storage().read(&path, room).ok()?;
                room -= bytes.len();
                files.insert(name, bytes.into());
            }
        }
    }
    Some(files)
}

/// Deletes the builds that nothing names. If `wanted` cannot tell, nothing is deleted.
pub fn prune(home: &Home, wanted: impl FnOnce() -> Option<HashSet<String>>) -> io::Result<()> {
    let _lock = home.storage().lock(&home.builds())?;
    let Some(wanted) = wanted() else { return Ok(()) };
    for build in home.storage().list(&home.builds())? {
        let hash = build.file_name().unwrap_or_default().to_string_lossy();
        let is_build = home.storage().info(&build).is_some_and(|info| info.is_folder);
        if is_build && !wanted.contains(&*hash) && named_by(home, &build).is_empty() {
            home.storage().remove_folder(&build)?;
        }
    }
    Ok(())
}

fn named_by(home: &Home, build: &Path) -> HashSet<String> {
    let bytes = home.storage().read(&build.join(NAMED_BY), 16 * TOML_FILE).unwrap_or_default();
    let is_there = |path: &&str| home.storage().info(Path::new(path)).is_some();
    String::from_utf8_lossy(&bytes).lines().filter(is_there).map(str::to_owned).collect()
}
