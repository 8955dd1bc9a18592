//! Where the player's files are kept.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use jiff::Timestamp;

use crate::limits::MIB;

/// Files by path. Folders come into being as files are put in them. Other consoles may share the same files.
pub trait Storage: Send + Sync {
    /// A whole file. One that is longer than `limit` bytes fails with [`too_large`].
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    /// At most the first `length` bytes of a file.
    fn read_start(&self, path: &Path, length: usize) -> io::Result<Vec<u8>>;

    /// `None` if nothing is there.
    fn info(&self, path: &Path) -> Option<FileInfo>;

    /// The files and folders directly in a folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// Writes a file so that, whatever fails and when, it is wholly old or wholly new.
    fn replace(&self, path: &Path, bytes: &[u8], durability: Durability) -> io::Result<()>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn remove_file(&self, path: &Path) -> io::Result<()>;

    /// Removes a folder and all that is in it.
    fn remove_folder(&self, folder: &Path) -> io::Result<()>;

    /// Takes the sole right to change a folder's files. It fails with [`in_use`] while another has that.
    fn lock(&self, folder: &Path) -> io::Result<Lock>;

    /// Puts a file in place, whole and locked, to be appended to. It may fail with `ResourceBusy` while an older file
    /// there is open.
    fn create_locked(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn LockedFile>>;

    /// Takes a file over, and reads at most `length` bytes of it. It fails with `WouldBlock` while another has it.
    fn open_locked(&self, path: &Path, length: usize) -> io::Result<(Box<dyn LockedFile>, Vec<u8>)>;

    /// Like [`read`](Self::read), for a file that need not exist yet.
    fn read_or_empty(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        match self.read(path, limit) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Ok(Vec::new())
            }
            read => read,
        }
    }
}

/// A file that no other console can take until this is dropped. What is written survives a kill at once, and a
/// power cut within about a second.
pub trait LockedFile: Send {
    /// After a failure the file may end in a part of these bytes, which the next append writes over.
    fn append(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Drops all after this many bytes.
    fn cut(&mut self, length: usize) -> io::Result<()>;
}

/// Dropping it unlocks the folder.
pub type Lock = Box<dyn Send>;

/// How soon a write must be safe from a power cut.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Durability {
    /// Before the call returns.
    Now,
    /// Soon after, without holding the caller up.
    Soon,
    /// Never: the file can be made again, and is checked when it is read.
    None,
}

/// Two of these for one path are equal for as long as the file does not change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FileInfo {
    pub is_folder: bool,
    pub length: u64,
    pub modified: Option<Timestamp>,
    /// Changes when the file is replaced, however quickly.
    pub identity: u64,
}

/// The error for a file that is longer than a limit in bytes.
pub fn too_large(limit: usize) -> io::Error {
    io::Error::new(ErrorKind::FileTooLarge, format!("it is over the limit of {} MiB", limit.div_ceil(MIB)))
}

/// The error for what another console has locked.
pub fn in_use() -> io::Error {
    io::Error::new(ErrorKind::WouldBlock, "another console is using it")
}
