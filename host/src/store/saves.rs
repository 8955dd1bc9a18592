//! The files of games in progress and of finished ones. What is in them is `play`'s business.

use std::{
    cmp::Reverse,
    fs::{self, File, TryLockError},
    io::{self, Read},
    os::unix::fs::{FileExt, MetadataExt},
    path::{Path, PathBuf},
    sync::mpsc::{self, SyncSender},
    thread,
    time::Duration,
};

use super::{Home, disk};
use crate::limits::JOURNAL;

const SAVE: &str = "journal";
const REPLAY: &str = "replay";
const SET_ASIDE: &str = "set-aside";
/// About what a power cut can cost.
const SYNC_EVERY: Duration = Duration::from_secs(1);

/// A game's saved games, the latest played first.
pub fn saves_of(home: &Home, id: &str) -> Vec<PathBuf> {
    latest_first(&home.saves().join(id), SAVE)
}

/// A game's replays, the latest first.
pub fn replays_of(home: &Home, id: &str) -> Vec<PathBuf> {
    latest_first(&home.replays().join(id), REPLAY)
}

/// The ids of the games that have ever been saved.
pub fn games_with_saves(home: &Home) -> Vec<String> {
    ids_in(&home.saves())
}

/// Every saved game and replay, those set aside included.
pub fn all_journals(home: &Home) -> Vec<PathBuf> {
    let saves = games_with_saves(home).into_iter().map(|id| home.saves().join(id));
    let saves =
        saves.flat_map(|folder| [latest_first(&folder.join(SET_ASIDE), SAVE), latest_first(&folder, SAVE)]);
    saves.chain(ids_in(&home.replays()).iter().map(|id| replays_of(home, id))).flatten().collect()
}

fn ids_in(folder: &Path) -> Vec<String> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect()
}

fn latest_first(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect();
    paths.sort_by_cached_key(|path| {
        Reverse((fs::metadata(path).and_then(|it| it.modified()).ok(), path.clone()))
    });
    paths
}

/// A path for a new saved game. No console will choose it again.
pub fn new_save_path(home: &Home, id: &str) -> PathBuf {
    let time = jiff::Zoned::now().strftime("%Y%m%d-%H%M%S").to_string();
    home.saves().join(id).join(format!("{time}-{:06x}.{SAVE}", rand::random::<u32>() >> 8))
}

/// Where a saved game goes when it has ended.
pub fn replay_path(home: &Home, id: &str, save: &Path) -> PathBuf {
    home.replays().join(id).join(save.file_name().unwrap_or_default()).with_extension(REPLAY)
}

/// Where a saved game's snapshots are.
pub fn snapshots_path(save: &Path) -> PathBuf {
    save.with_extension("snapshots")
}

/// A game in progress, locked against other consoles. Writes reach the system at once and the disk soon after.
#[derive(Debug)]
pub struct SaveFile {
    path: PathBuf,
    file: File,
    length: u64,
    dirty: SyncSender<()>,
}

impl SaveFile {
    /// Puts a file in place, whole and locked. Only replacing a file waits for the disk.
    pub fn create(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let (path, staged) = disk::stage(path, bytes)?;
        let _ = staged.as_file().try_lock();
        if path.exists() {
            staged.as_file().sync_all()?;
        }
        Self::with(staged.persist(&path)?, path, bytes.len())
    }

    /// Takes a file over and reads it. It fails with `WouldBlock` if another console has it.
    pub fn open(path: &Path) -> io::Result<(Self, Vec<u8>)> {
        let file = File::options().read(true).write(true).open(path)?;
        // The other console may also have replaced the file between the opening and the lock.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock))
            || file.metadata()?.ino() != fs::metadata(path)?.ino()
        {
            return Err(io::Error::new(io::ErrorKind::WouldBlock, "another console is playing it"));
        }
        let mut bytes = Vec::new();
        (&file).take(JOURNAL as u64 + 1).read_to_end(&mut bytes)?;
        Ok((Self::with(file, path.into(), bytes.len())?, bytes))
    }

    fn with(file: File, path: PathBuf, length: usize) -> io::Result<Self> {
        let (dirty, writes) = mpsc::sync_channel(1);
        let (synced, mut folder) =
            (File::open(&path)?, path.parent().and_then(|folder| File::open(folder).ok()));
        thread::Builder::new().name("sync".into()).spawn(move || {
            for () in writes {
                let _ = synced.sync_data();
                let _ = folder.take().map(|folder| folder.sync_all());
                thread::sleep(SYNC_EVERY);
            }
        })?;
        let _ = dirty.try_send(());
        Ok(Self { path, file, length: length as u64, dirty })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// After a failure the file ends in a torn record, which the next append writes over.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all_at(bytes, self.length)?;
        self.length += bytes.len() as u64;
        let _ = self.dirty.try_send(());
        Ok(())
    }

    /// Drops all after this many bytes.
    pub fn cut(&mut self, length: usize) -> io::Result<()> {
        self.length = length as u64;
        self.file.set_len(self.length)
    }

    /// Keeps a copy of these bytes where the console will not try them again, and says where.
    pub fn copy_aside(&self, bytes: &[u8]) -> io::Result<PathBuf> {
        let aside = self.aside()?;
        disk::replace(&aside, bytes).map(|()| aside)
    }

    /// Moves the file to where the console will not try it again, and says where.
    pub fn set_aside(self) -> io::Result<PathBuf> {
        let aside = self.aside()?;
        let _ = fs::remove_file(snapshots_path(&self.path));
        fs::rename(&self.path, &aside).map(|()| aside)
    }

    fn aside(&self) -> io::Result<PathBuf> {
        let folder = self.path.with_file_name(SET_ASIDE);
        fs::create_dir_all(&folder)?;
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let free =
            (1..).map(|count| folder.join(format!("{stem}-{count}.{SAVE}"))).find(|path| !path.exists());
        free.ok_or_else(|| io::ErrorKind::AlreadyExists.into())
    }

    pub fn delete(self) -> io::Result<()> {
        let _ = fs::remove_file(snapshots_path(&self.path));
        fs::remove_file(&self.path)
    }
}

impl Drop for SaveFile {
    /// Closing is not enough: a worker that is being started shares every open file, and its lock, until it execs.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

/// Has files reach the disk, without waiting for it.
pub fn sync_soon(paths: Vec<PathBuf>) {
    if !paths.is_empty() {
        thread::spawn(move || {
            paths.iter().for_each(|path| drop(File::open(path).and_then(|file| file.sync_all())))
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_that_was_left_opens_while_a_starting_worker_still_shares_its_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.journal");
        let save = SaveFile::create(&path, b"moves").unwrap();
        let _inherited = save.file.try_clone().unwrap();
        assert_eq!(SaveFile::open(&path).unwrap_err().kind(), io::ErrorKind::WouldBlock);
        drop(save);
        assert_eq!(SaveFile::open(&path).unwrap().1, b"moves");
    }
}
