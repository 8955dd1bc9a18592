//! The files of games in progress and of finished ones. `play` says what is in them.

use std::{
    cmp::Reverse,
    io,
    path::{Path, PathBuf},
};

use super::Home;
use crate::{
    limits::JOURNAL,
    system::{Durability, LockedFile, System},
};

const SAVE: &str = "journal";
/// A kill can leave this many bytes of an unfinished write. More than that is damage, so the file is copied first.
const LONGEST_TEAR: usize = 128;
const REPLAY: &str = "replay";
const SET_ASIDE: &str = "set-aside";

/// A game's saved games, the latest played first.
pub fn saves_of(home: &Home, id: &str) -> Vec<PathBuf> {
    latest_first(home, &home.saves().join(id), SAVE)
}

/// A game's replays, the latest first.
pub fn replays_of(home: &Home, id: &str) -> Vec<PathBuf> {
    latest_first(home, &home.replays().join(id), REPLAY)
}

/// The ids of the games that have ever been saved.
pub fn games_with_saves(home: &Home) -> Vec<String> {
    ids_in(home, &home.saves())
}

/// Every saved game and replay, those set aside included. It fails if a folder that may hold some cannot be read.
pub fn all_journals(home: &Home) -> io::Result<Vec<PathBuf>> {
    let list = |folder: &Path| match home.storage().list(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotADirectory => Ok(Vec::new()),
        listed => listed,
    };
    let mut journals = Vec::new();
    for top in list(home.data())?.into_iter().filter(|it| *it == home.saves() || *it == home.replays()) {
        let mut folders = list(&top)?;
        while let Some(folder) = folders.pop() {
            for path in list(&folder)? {
                if path.ends_with(SET_ASIDE) && !folder.ends_with(SET_ASIDE) {
                    folders.push(path);
                } else if path.extension().is_some_and(|it| it == SAVE || it == REPLAY) {
                    journals.push(path);
                }
            }
        }
    }
    Ok(journals)
}

fn ids_in(home: &Home, folder: &Path) -> Vec<String> {
    let folders = home.storage().list(folder).unwrap_or_default();
    folders.iter().filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect()
}

fn latest_first(home: &Home, folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut paths = home.storage().list(folder).unwrap_or_default();
    paths.retain(|path| path.extension().is_some_and(|it| it == extension));
    paths.sort_by_cached_key(|path| Reverse((home.storage().info(path).map(|it| it.modified), path.clone())));
    paths
}

/// A path for a new saved game. No console will choose it again.
pub fn new_save_path(system: &System, id: &str) -> PathBuf {
    let (time, chance) = (system.now().strftime("%Y%m%d-%H%M%S").to_string(), (system.random)() >> 40);
    system.home.saves().join(id).join(format!("{time}-{chance:06x}.{SAVE}"))
}

/// Where a saved game goes when it has ended.
pub fn replay_path(home: &Home, id: &str, save: &Path) -> PathBuf {
    home.replays().join(id).join(save.file_name().unwrap_or_default()).with_extension(REPLAY)
}

/// Where a saved game's snapshots are.
pub fn snapshots_path(save: &Path) -> PathBuf {
    save.with_extension("snapshots")
}

/// Moves a saved game to where the console will not try it again, and says where.
pub fn set_aside(home: &Home, path: &Path) -> io::Result<PathBuf> {
    let (save, _) = SaveFile::open(home, path)?;
    let aside = save.free_path_aside();
    save.delete_snapshots();
    home.storage().rename(path, &aside).map(|()| aside)
}

/// The file of a game in progress, locked against other consoles.
pub struct SaveFile {
    home: Home,
    path: PathBuf,
    file: Box<dyn LockedFile>,
}

impl SaveFile {
    /// Puts a file in place, whole.
    pub fn create(home: &Home, path: &Path, bytes: &[u8]) -> io::Result<Self> {
        Ok(Self { file: home.storage().create_locked(path, bytes)?, home: home.clone(), path: path.into() })
    }

    /// Takes a file over and reads it. It fails with `WouldBlock` if another console has it.
    pub fn open(home: &Home, path: &Path) -> io::Result<(Self, Vec<u8>)> {
        let (file, bytes) = home.storage().open_locked(path, JOURNAL + 1)?;
        Ok((Self { home: home.clone(), path: path.into(), file }, bytes))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// After a failure the file ends in a torn record, which the next append writes over.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.append(bytes)
    }

    /// Drops what follows the sound part of the file's bytes. If that is damage, the whole file is first copied to where
    /// the console will not try it again, and this says where.
    pub fn drop_tail(&mut self, bytes: &[u8], sound: usize) -> io::Result<Option<PathBuf>> {
        let tail = &bytes[sound..];
        let copy =
            (tail.iter().filter(|byte| **byte != 0).count() > LONGEST_TEAR).then(|| self.free_path_aside());
        if let Some(copy) = &copy {
            self.home.storage().replace(copy, bytes, Durability::Now)?;
        }
        if !tail.is_empty() {
            self.file.cut(sound)?;
        }
        Ok(copy)
    }

    pub fn delete(self) -> io::Result<()> {
        self.delete_snapshots();
        self.home.storage().remove_file(&self.path)
    }

    fn free_path_aside(&self) -> PathBuf {
        let (folder, stem) = (self.path.with_file_name(SET_ASIDE), self.path.file_stem().unwrap_or_default());
        let mut paths = (1..).map(|count| folder.join(format!("{}-{count}.{SAVE}", stem.display())));
        paths.find(|path| self.home.storage().info(path).is_none()).unwrap_or_default()
    }

    /// A short game has none.
    fn delete_snapshots(&self) {
        let _ = self.home.storage().remove_file(&snapshots_path(&self.path));
    }
}
