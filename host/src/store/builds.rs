//! Copies of the cartridges that saved games and replays were made with, each in a folder named by its hash.

use std::{
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
};

use super::{Home, disk, sharing::Turn};
use crate::limits::{PACKAGE, TOML_FILE};

/// In a build's folder: the paths, one a line, of replays outside the player's folder that name it.
const NAMED_BY: &str = ".named-by";

pub fn folder(home: &Home, hash: &str) -> PathBuf {
    home.builds().join(hash)
}

/// Keeps [`prune`] away from other consoles' builds. Write the journal that names a build before keeping it.
fn turn(home: &Home) -> io::Result<Turn> {
    Turn::take(&folder(home, "any"))
}

/// Makes sure that a build is there and whole, and gives the files that have yet to be synced.
pub fn keep<'a>(
    home: &Home,
    hash: &str,
    files: impl Iterator<Item = (&'a str, &'a [u8])>,
) -> io::Result<Vec<PathBuf>> {
    let _turn = turn(home)?;
    let mut written = Vec::new();
    for (name, bytes) in files {
        let path = folder(home, hash).join(name);
        if !disk::read_limited(&path, PACKAGE).is_ok_and(|there| there == bytes) {
            disk::replace_unsynced(&path, bytes)?;
            written.push(path);
        }
    }
    Ok(written)
}

/// Keeps a build for as long as a file outside the player's folder exists.
pub fn note_named_by(home: &Home, hash: &str, replay: &Path) -> io::Result<()> {
    let _turn = turn(home)?;
    let mut paths = named_by(&folder(home, hash));
    paths.insert(replay.canonicalize()?.to_string_lossy().into_owned());
    let lines: String = paths.into_iter().map(|path| path + "\n").collect();
    disk::replace_unsynced(&folder(home, hash).join(NAMED_BY), lines.as_bytes())
}

fn named_by(build: &Path) -> HashSet<String> {
    let bytes = disk::read_limited(&build.join(NAMED_BY), 16 * TOML_FILE).unwrap_or_default();
    String::from_utf8_lossy(&bytes)
        .lines()
        .filter(|path| Path::new(path).exists())
        .map(str::to_owned)
        .collect()
}

/// Deletes the builds that nothing names. If `wanted` cannot tell, nothing is deleted.
pub fn prune(home: &Home, wanted: impl FnOnce() -> Option<HashSet<String>>) -> io::Result<()> {
    let _turn = turn(home)?;
    let Some(wanted) = wanted() else { return Ok(()) };
    for build in fs::read_dir(home.builds())?.flatten().map(|entry| entry.path()).filter(|path| path.is_dir())
    {
        let hash = build.file_name().unwrap_or_default().to_string_lossy();
        if !wanted.contains(&*hash) && named_by(&build).is_empty() {
            fs::remove_dir_all(&build)?;
        }
    }
    Ok(())
}
