//! The engine's storage, on the disk.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read},
    iter,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
    thread,
    time::{Duration, Instant},
};

use multicart_engine::system::{Durability, FileInfo, Lock, LockedFile, Storage, in_use};

use super::{
    disk,
    locked::{Appender, Unlocker},
};
use crate::os::files::{self, meant, spelled};

/// Paths may hold any name that a cartridge chooses, so each is [`spelled`] as this system needs.
#[derive(Debug, Clone, Copy)]
pub struct Disk {
    /// How long to wait for a folder that another console has locked.
    patience: Duration,
}

impl Disk {
    /// It waits, but a console that is stopped in the middle of a write must not hang the others for good.
    pub const PATIENT: Self = Self { patience: Duration::from_secs(10) };
    pub const IMPATIENT: Self = Self { patience: Duration::ZERO };
}

impl Storage for Disk {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        disk::read_limited(&spelled(path), limit)
    }

    fn read_start(&self, path: &Path, length: usize) -> io::Result<Vec<u8>> {
        let path = &*spelled(path);
        disk::ordinary_file(path)?;
        let mut start = Vec::new();
        File::open(path)?.take(length as u64).read_to_end(&mut start).map(|_| start)
    }

    fn info(&self, path: &Path) -> Option<FileInfo> {
        let path = &*spelled(path);
        let metadata = fs::metadata(path).ok()?;
        Some(FileInfo {
            is_folder: metadata.is_dir(),
            length: metadata.len(),
            modified: metadata.modified().ok().and_then(|time| time.try_into().ok()),
            identity: files::identity(path, &metadata),
        })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        fs::read_dir(spelled(folder))?.map(|entry| Ok(meant(folder.join(entry?.file_name())))).collect()
    }

    fn replace(&self, path: &Path, bytes: &[u8], durability: Durability) -> io::Result<()> {
        let path = &*spelled(path);
        match durability {
            Durability::Now => disk::replace(path, bytes),
            Durability::Soon => disk::replace_unsynced(path, bytes).map(|()| sync_soon(path)),
            Durability::None => disk::replace_unsynced(path, bytes),
        }?;
        super::embedded::release(bytes);
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let to = &*spelled(to);
        fs::create_dir_all(disk::folder_of(to))?;
        files::rename(&spelled(from), to)
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(spelled(path))
    }

    fn remove_folder(&self, folder: &Path) -> io::Result<()> {
        fs::remove_dir_all(spelled(folder))
    }

    /// The lock is a file of its own, since replacing a file would lose it. It ends with the process at the latest.
    fn lock(&self, folder: &Path) -> io::Result<Lock> {
        let folder = &*spelled(folder);
        fs::create_dir_all(folder)?;
        let (lock, start) = (
            File::options().create(true).write(true).truncate(false).open(folder.join(".lock"))?,
            Instant::now(),
        );
        // On a file system with no locks, saving unguarded is better than never saving.
        while matches!(files::try_lock(&lock), Err(TryLockError::WouldBlock)) {
            if start.elapsed() >= self.patience {
                return Err(in_use());
            }
            thread::sleep(Duration::from_millis(1));
        }
        Ok(Box::new(Unlocker(lock)))
    }

    fn create_locked(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn LockedFile>> {
        Ok(Box::new(Appender::create(&spelled(path), bytes)?))
    }

    fn open_locked(&self, path: &Path, length: usize) -> io::Result<(Box<dyn LockedFile>, Vec<u8>)> {
        Appender::open(&spelled(path), length).map(|(file, bytes)| (Box::new(file) as _, bytes))
    }
}

/// Has a file reach the disk, without waiting for it. One thread syncs all that wait, and then ends.
fn sync_soon(path: &Path) {
    /// `None` while no thread is at work.
    static WAITING: Mutex<Option<Vec<PathBuf>>> = Mutex::new(None);
    let waiting = || WAITING.lock().unwrap_or_else(PoisonError::into_inner);
    let next = move || {
        let mut waiting = waiting();
        let path = waiting.as_mut()?.pop();
        waiting.take_if(|_| path.is_none());
        path
    };
    let sync = |path: PathBuf| drop(files::sync(&path));
    match &mut *waiting() {
        Some(paths) => paths.push(path.into()),
        // With no thread, the system still writes the file in its own time.
        idle => {
            let thread =
                thread::Builder::new().name("sync".into()).spawn(move || iter::from_fn(next).for_each(sync));
            *idle = thread.ok().map(|_| vec![path.into()]);
        }
    }
}
