//! Locking, replacing and syncing files, and telling one from another.

use std::{
    borrow::Cow,
    fs::{self, File, Metadata, TryLockError},
    hash::Hash,
    io,
    os::unix::fs::{FileExt, MetadataExt},
    path::{Path, PathBuf},
};

/// What a path that has a cartridge's names in it is called on the disk. Here any name will do.
pub fn spelled(path: &Path) -> Cow<'_, Path> {
    path.into()
}

/// The reverse of [`spelled`].
pub fn meant(path: PathBuf) -> PathBuf {
    path
}

/// Changes when the file is replaced.
pub fn identity(_: &Path, metadata: &Metadata) -> u64 {
    metadata.ino()
}

/// Changes whenever the file does, even if its time of modification is put back.
pub fn version(_: &Path, metadata: &Metadata) -> impl Hash + use<> {
    (metadata.ino(), metadata.len(), metadata.ctime(), metadata.ctime_nsec())
}

/// Whether an open file is still the one at this path.
pub fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    Ok(file.metadata()?.ino() == fs::metadata(path)?.ino())
}

/// The lock keeps out other locks, but no reader.
pub fn try_lock(file: &File) -> Result<(), TryLockError> {
    file.try_lock()
}

pub fn unlock(file: &File) {
    let _ = file.unlock();
}

pub fn write_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    file.write_all_at(bytes, offset)
}

/// Takes the place of any file that is there, in one step.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Waits until a file, or the names in a folder, have reached the disk.
pub fn sync(path: &Path) -> io::Result<()> {
    File::open(path)?.sync_all()
}

/// Gives a function that has a growing file's contents reach the disk.
pub fn syncer(path: &Path) -> io::Result<impl Fn() -> io::Result<()> + Send + use<>> {
    let file = File::open(path)?;
    Ok(move || file.sync_data())
}
