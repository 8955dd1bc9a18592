//! Sharing a file with other consoles and with editors: taking turns, and noticing changes.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::Path,
    thread,
    time::{Duration, Instant, SystemTime},
};

/// A console that is stopped in the middle of a write must not hang the others for good.
const PATIENCE: Duration = Duration::from_secs(10);

/// The sole right to change the files beside one file. It ends when dropped, or when the process does.
pub struct Turn {
    _lock: File,
}

impl Turn {
    /// Waits for other consoles to finish. The lock is a file of its own, since replacing a file would lose it.
    pub fn take(file: &Path) -> io::Result<Self> {
        let path = file.with_file_name(".lock");
        path.parent().map(fs::create_dir_all).transpose()?;
        let lock = File::options().create(true).append(true).open(path)?;
        let start = Instant::now();
        loop {
            match lock.try_lock() {
                Err(TryLockError::WouldBlock) if start.elapsed() < PATIENCE => {
                    thread::sleep(Duration::from_millis(1));
                }
                Err(TryLockError::WouldBlock) => return Err(io::Error::other("another console is using it")),
                // On a file system with no locks, saving unguarded beats never saving.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Self { _lock: lock }),
            }
        }
    }
}

/// What tells, for the price of one `stat`, that a file has changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    inode: u64,
}

impl Stamp {
    /// `None` if there is no such file.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        #[cfg(unix)]
        let inode = std::os::unix::fs::MetadataExt::ino(&metadata);
        #[cfg(not(unix))]
        let inode = 0;
        Some(Self { length: metadata.len(), modified: metadata.modified().ok(), inode })
    }
}

/// Reads a file that need not exist yet.
pub fn read_or_empty(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    match super::disk::read_limited(path, limit) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            Ok(Vec::new())
        }
        read => read,
    }
}
