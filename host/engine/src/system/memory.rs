//! Storage in memory, whose writes fail when told to.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use jiff::Timestamp;

use super::{Durability, FileInfo, Lock, LockedFile, Storage, in_use, too_large};

/// Clones share their files, as two consoles share a disk.
#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    files: BTreeMap<PathBuf, File>,
    locked_folders: BTreeSet<PathBuf>,
    /// Writes at or under each path fail.
    faults: Vec<(PathBuf, ErrorKind)>,
    /// How many writes there have been. It stands in for the time, in seconds.
    writes: u64,
}

struct File {
    bytes: Vec<u8>,
    /// The write that made it, and the last that changed it.
    created: u64,
    modified: u64,
    locked: bool,
}

impl Memory {
    /// Makes every write at or under a path fail, until [`mend`](Self::mend). A failing append leaves half of its
    /// bytes behind, as a full disk may.
    pub fn fail_writes(&self, under: impl Into<PathBuf>, kind: ErrorKind) {
        self.contents().faults.push((under.into(), kind));
    }

    pub fn mend(&self) {
        self.contents().faults.clear();
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take_over(&self, path: &Path, file: &mut File) -> Box<dyn LockedFile> {
        file.locked = true;
        Box::new(TakenFile {
            memory: self.clone(),
            path: path.into(),
            created: file.created,
            length: file.bytes.len(),
        })
    }
}

impl Contents {
    fn file(&mut self, path: &Path) -> io::Result<&mut File> {
        self.files.get_mut(path).ok_or_else(|| ErrorKind::NotFound.into())
    }

    /// Counts a write, unless it is to fail.
    fn write_to(&mut self, path: &Path) -> io::Result<u64> {
        if let Some((_, kind)) = self.faults.iter().find(|(under, _)| path.starts_with(under)) {
            return Err((*kind).into());
        }
        self.writes += 1;
        Ok(self.writes)
    }

    fn put(&mut self, path: &Path, bytes: &[u8]) -> io::Result<&mut File> {
        let now = self.write_to(path)?;
        self.files
            .insert(path.into(), File { bytes: bytes.into(), created: now, modified: now, locked: false });
        self.file(path)
    }
}

impl Storage for Memory {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let bytes = self.read_start(path, limit.saturating_add(1))?;
        if bytes.len() > limit { Err(too_large(limit)) } else { Ok(bytes) }
    }

    fn read_start(&self, path: &Path, length: usize) -> io::Result<Vec<u8>> {
        self.contents().file(path).map(|file| file.bytes[..length.min(file.bytes.len())].to_vec())
    }

    fn info(&self, path: &Path) -> Option<FileInfo> {
        let contents = self.contents();
        let (name, file) = contents.files.iter().find(|(name, _)| name.starts_with(path))?;
        Some(FileInfo {
            is_folder: name != path,
            length: file.bytes.len() as u64,
            modified: Timestamp::from_second(file.modified as i64).ok(),
            identity: file.created,
        })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let child = |path: &PathBuf| Some(folder.join(path.strip_prefix(folder).ok()?.iter().next()?));
        let children: BTreeSet<_> = self.contents().files.keys().filter_map(child).collect();
        if children.is_empty() { Err(ErrorKind::NotFound.into()) } else { Ok(children.into_iter().collect()) }
    }

    fn replace(&self, path: &Path, bytes: &[u8], _: Durability) -> io::Result<()> {
        self.contents().put(path, bytes).map(drop)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut contents = self.contents();
        contents.write_to(to)?;
        let file = contents.files.remove(from).ok_or(ErrorKind::NotFound)?;
        contents.files.insert(to.into(), File { locked: false, ..file });
        Ok(())
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        self.contents().files.remove(path).map(drop).ok_or_else(|| ErrorKind::NotFound.into())
    }

    fn remove_folder(&self, folder: &Path) -> io::Result<()> {
        self.contents().files.retain(|path, _| !path.starts_with(folder));
        Ok(())
    }

    fn lock(&self, folder: &Path) -> io::Result<Lock> {
        if self.contents().locked_folders.insert(folder.into()) {
            Ok(Box::new(FolderLock(self.clone(), folder.into())))
        } else {
            Err(in_use())
        }
    }

    fn create_locked(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn LockedFile>> {
        Ok(self.take_over(path, self.contents().put(path, bytes)?))
    }

    fn open_locked(&self, path: &Path, length: usize) -> io::Result<(Box<dyn LockedFile>, Vec<u8>)> {
        match self.contents().file(path)? {
            File { locked: true, .. } => Err(in_use()),
            file => Ok((self.take_over(path, file), file.bytes[..length.min(file.bytes.len())].to_vec())),
        }
    }
}

struct FolderLock(Memory, PathBuf);

impl Drop for FolderLock {
    fn drop(&mut self) {
        self.0.contents().locked_folders.remove(&self.1);
    }
}

struct TakenFile {
    memory: Memory,
    path: PathBuf,
    /// Tells the file from one that has since taken its place.
    created: u64,
    length: usize,
}

impl TakenFile {
    fn file<'a>(&self, contents: &'a mut Contents) -> io::Result<&'a mut File> {
        let file = contents.files.get_mut(&self.path).filter(|file| file.created == self.created);
        file.ok_or_else(|| ErrorKind::NotFound.into())
    }
}

impl LockedFile for TakenFile {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut contents = self.memory.contents();
        let written = contents.write_to(&self.path);
        let file = self.file(&mut contents)?;
        file.bytes.truncate(self.length);
        file.bytes.extend(if written.is_ok() { bytes } else { &bytes[..bytes.len() / 2] });
        file.modified = written?;
        self.length = file.bytes.len();
        Ok(())
    }

    fn cut(&mut self, length: usize) -> io::Result<()> {
        self.length = length;
        self.file(&mut self.memory.contents()).map(|file| file.bytes.truncate(length))
    }
}

impl Drop for TakenFile {
    fn drop(&mut self) {
        if let Ok(file) = self.file(&mut self.memory.contents()) {
            file.locked = false;
        }
    }
}
