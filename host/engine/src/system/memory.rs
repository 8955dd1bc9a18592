//! Storage in memory. A browser copies its changes to a database, and tests make its writes fail.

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
pub struct Memory(Arc<Mutex<Stored>>);

#[derive(Default)]
struct Stored {
    files: BTreeMap<PathBuf, StoredFile>,
    locked_folders: BTreeSet<PathBuf>,
    /// Writes at or under each path fail.
    faults: Vec<(PathBuf, ErrorKind)>,
    /// How many writes there have been. With no clock, it stands in for the time in seconds.
    writes: u64,
    clock: Option<fn() -> Timestamp>,
    /// For each file that has changed, where the first new byte is.
    changed: BTreeMap<PathBuf, usize>,
}

struct StoredFile {
    bytes: Vec<u8>,
    /// The write that made it.
    created: u64,
    modified: Timestamp,
    locked: bool,
}

/// What has become of a file.
#[derive(Debug, PartialEq, Eq)]
pub enum Change {
    /// It is as it was up to `from`, and then has these bytes.
    Written {
        from: usize,
        bytes: Vec<u8>,
        modified: Timestamp,
    },
    Removed,
}

impl Memory {
    /// One whose files are dated by this clock.
    pub fn with_clock(clock: fn() -> Timestamp) -> Self {
        Self(Arc::new(Mutex::new(Stored { clock: Some(clock), ..Stored::default() })))
    }

    /// Puts back a file that was kept elsewhere. That is no change.
    pub fn load(&self, path: PathBuf, bytes: Vec<u8>, modified: Timestamp) {
        let mut contents = self.contents();
        contents.writes += 1;
        let file = StoredFile { bytes, created: contents.writes, modified, locked: false };
        contents.files.insert(path, file);
    }

    /// All that has changed since the last call.
    pub fn take_changes(&self) -> Vec<(PathBuf, Change)> {
        let Stored { files, changed, .. } = &mut *self.contents();
        let describe = |(path, from): (PathBuf, usize)| {
            let change = files.get(&path).map_or(Change::Removed, |file| Change::Written {
                from,
                bytes: file.bytes[from..].to_vec(),
                modified: file.modified,
            });
            (path, change)
        };
        std::mem::take(changed).into_iter().map(describe).collect()
    }

    /// Makes every write at or under a path fail, until [`mend`](Self::mend). A failing append leaves half of its
    /// bytes behind, as a full disk may.
    pub fn fail_writes(&self, under: impl Into<PathBuf>, kind: ErrorKind) {
        self.contents().faults.push((under.into(), kind));
    }

    pub fn mend(&self) {
        self.contents().faults.clear();
    }

    fn contents(&self) -> MutexGuard<'_, Stored> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take_over(&self, path: &Path, file: &mut StoredFile) -> Box<dyn LockedFile> {
        file.locked = true;
        Box::new(TakenFile {
            memory: self.clone(),
            path: path.into(),
            created: file.created,
            length: file.bytes.len(),
        })
    }
}

impl Stored {
    fn file(&mut self, path: &Path) -> io::Result<&mut StoredFile> {
        self.files.get_mut(path).ok_or_else(|| ErrorKind::NotFound.into())
    }

    fn note_change(&mut self, path: &Path, from: usize) {
        self.changed.entry(path.into()).and_modify(|first| *first = from.min(*first)).or_insert(from);
    }

    /// Counts a write and gives its time, unless it is to fail.
    fn write_to(&mut self, path: &Path) -> io::Result<Timestamp> {
        if let Some((_, kind)) = self.faults.iter().find(|(under, _)| path.starts_with(under)) {
            return Err((*kind).into());
        }
        self.writes += 1;
        Ok(self
            .clock
            .map_or_else(|| Timestamp::from_second(self.writes as i64).unwrap_or_default(), |now| now()))
    }

    fn put(&mut self, path: &Path, bytes: &[u8]) -> io::Result<&mut StoredFile> {
        let modified = self.write_to(path)?;
        self.note_change(path, 0);
        self.files.insert(
            path.into(),
            StoredFile { bytes: bytes.into(), created: self.writes, modified, locked: false },
        );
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
            modified: Some(file.modified),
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
        contents.files.insert(to.into(), StoredFile { locked: false, ..file });
        [from, to].into_iter().for_each(|path| contents.note_change(path, 0));
        Ok(())
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        let mut contents = self.contents();
        contents.files.remove(path).ok_or(ErrorKind::NotFound)?;
        contents.note_change(path, 0);
        Ok(())
    }

    fn remove_folder(&self, folder: &Path) -> io::Result<()> {
        let Stored { files, changed, .. } = &mut *self.contents();
        changed.extend(files.extract_if(.., |path, _| path.starts_with(folder)).map(|(path, _)| (path, 0)));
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
            StoredFile { locked: true, .. } => Err(in_use()),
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
    fn file<'a>(&self, contents: &'a mut Stored) -> io::Result<&'a mut StoredFile> {
        let file = contents.files.get_mut(&self.path).filter(|file| file.created == self.created);
        file.ok_or_else(|| ErrorKind::NotFound.into())
    }
}

impl LockedFile for TakenFile {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut contents = self.memory.contents();
        let written = contents.write_to(&self.path);
        self.file(&mut contents)?;
        contents.note_change(&self.path, self.length);
        let file = self.file(&mut contents)?;
        file.bytes.truncate(self.length);
        file.bytes.extend(if written.is_ok() { bytes } else { &bytes[..bytes.len() / 2] });
        file.modified = written?;
        self.length = file.bytes.len();
        Ok(())
    }

    fn cut(&mut self, length: usize) -> io::Result<()> {
        self.length = length;
        let mut contents = self.memory.contents();
        self.file(&mut contents)?.bytes.truncate(length);
        contents.note_change(&self.path, 0);
        Ok(())
    }
}

impl Drop for TakenFile {
    fn drop(&mut self) {
        if let Ok(file) = self.file(&mut self.memory.contents()) {
            file.locked = false;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changes(memory: &Memory) -> Vec<(String, Option<(usize, String)>)> {
        let plain = |(path, change): (PathBuf, Change)| match change {
            Change::Written { from, bytes, .. } => (path, Some((from, String::from_utf8(bytes).unwrap()))),
            Change::Removed => (path, None),
        };
        memory
            .take_changes()
            .into_iter()
            .map(plain)
            .map(|(path, it)| (path.display().to_string(), it))
            .collect()
    }

    #[test]
    fn each_change_is_given_once_and_an_append_as_its_new_bytes() {
        let (memory, path) = (Memory::default(), Path::new("a"));
        let written = |path: &str, from, text: &str| (path.to_owned(), Some((from, text.to_owned())));
        memory.load(path.into(), b"one".into(), Timestamp::UNIX_EPOCH);
        let (mut file, _) = memory.open_locked(path, 100).unwrap();
        assert_eq!(changes(&memory), []);
        file.append(b" two").and_then(|()| file.append(b" three")).unwrap();
        assert_eq!(changes(&memory), [written("a", 3, " two three")]);
        file.cut(5).and_then(|()| file.append(b"en")).unwrap();
        assert_eq!(changes(&memory), [written("a", 0, "one ten")]);
        memory.rename(path, Path::new("b/c")).unwrap();
        assert_eq!(changes(&memory), [("a".into(), None), written("b/c", 0, "one ten")]);
        memory.remove_folder(Path::new("b")).unwrap();
        assert_eq!(changes(&memory), [("b/c".into(), None)]);
    }
}
