//! A file on the disk that one console has locked and appends to.

use std::{
    fs::{File, TryLockError},
    io::{self, Read},
    path::Path,
    sync::mpsc::{self, SyncSender},
    thread,
    time::Duration,
};

use multicart_engine::system::{LockedFile, in_use};

use super::disk;
use crate::os::files;

/// About what a power cut can cost.
const SYNC_EVERY: Duration = Duration::from_secs(1);

/// Unlocks a file when dropped. Closing it is not enough: a worker that is being started shares every open file, and
/// its lock, until it execs.
#[derive(Debug)]
pub struct Unlocker(pub File);

impl Drop for Unlocker {
    fn drop(&mut self) {
        files::unlock(&self.0);
    }
}

/// Writes reach the system at once, and a thread has them reach the disk soon after.
#[derive(Debug)]
pub struct Appender {
    file: Unlocker,
    length: u64,
    dirty: SyncSender<()>,
}

impl Appender {
    /// Only replacing an older file waits for the disk.
    pub fn create(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let (path, staged) = disk::stage(path, bytes)?;
        if path.exists() {
            staged.as_file().sync_all()?;
        }
        Self::with(disk::put_in_place(&path, staged)?, &path, bytes.len())
    }

    pub fn open(path: &Path, length: usize) -> io::Result<(Self, Vec<u8>)> {
        disk::ordinary_file(path)?;
        let file = Unlocker(File::options().read(true).write(true).open(path)?);
        // The other console may also have replaced the file between the opening and the lock.
        if matches!(files::try_lock(&file.0), Err(TryLockError::WouldBlock)) || !files::is_at(&file.0, path)?
        {
            return Err(in_use());
        }
        let mut bytes = Vec::new();
        (&file.0).take(length as u64).read_to_end(&mut bytes)?;
        Ok((Self::with(file, path, bytes.len())?, bytes))
    }

    fn with(file: Unlocker, path: &Path, length: usize) -> io::Result<Self> {
        let (dirty, writes) = mpsc::sync_channel(1);
        let (sync, mut folder) = (files::syncer(path)?, Some(disk::folder_of(path).to_owned()));
        thread::Builder::new().name("sync".into()).spawn(move || {
            for () in writes {
                let _ = sync();
                let _ = folder.take().map(|folder| files::sync(&folder));
                thread::sleep(SYNC_EVERY);
            }
        })?;
        let _ = dirty.try_send(());
        Ok(Self { file, length: length as u64, dirty })
    }
}

impl LockedFile for Appender {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        files::write_at(&self.file.0, bytes, self.length)?;
        self.length += bytes.len() as u64;
        let _ = self.dirty.try_send(());
        Ok(())
    }

    fn cut(&mut self, length: usize) -> io::Result<()> {
        self.length = length as u64;
        self.file.0.set_len(self.length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_that_was_left_opens_while_a_starting_worker_still_shares_its_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.journal");
        let save = Appender::create(&path, b"moves").unwrap();
        let _inherited = save.file.0.try_clone().unwrap();
        assert_eq!(Appender::open(&path, 99).unwrap_err().kind(), io::ErrorKind::WouldBlock);
        drop(save);
        assert_eq!(Appender::open(&path, 99).unwrap().1, b"moves");
    }
}
