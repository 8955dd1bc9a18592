//! Locking, replacing and syncing files, and telling one from another.
#![allow(unsafe_code)]

use std::{
    fs::{self, File, Metadata, TryLockError},
    hash::Hash,
    io::{self, Seek, SeekFrom, Write},
    os::windows::{fs::OpenOptionsExt, io::AsRawHandle},
    path::Path,
    thread,
    time::Duration,
};

use windows_sys::Win32::{
    Foundation::{ERROR_ACCESS_DENIED, ERROR_LOCK_VIOLATION, ERROR_SHARING_VIOLATION},
    Storage::FileSystem::{
        BY_HANDLE_FILE_INFORMATION, FILE_BASIC_INFO, FILE_FLAG_BACKUP_SEMANTICS, FILE_READ_ATTRIBUTES,
        FileBasicInfo, GetFileInformationByHandle, GetFileInformationByHandleEx, LockFile, UnlockFile,
    },
};

use super::handle::checked;
pub use super::names::{meant, spelled};

/// The upper half of the offset of the one byte that is locked. A lock on the file's contents would keep readers out.
const FAR_PAST_THE_END: u32 = 1 << 30;
/// A virus scanner or an indexer holds a file for a moment after it changes.
const RETRIES: u32 = 10;
const PAUSE: Duration = Duration::from_millis(10);

/// Changes when the file is replaced.
pub fn identity(path: &Path, _: &Metadata) -> u64 {
    look_at(path).and_then(|file| number(&file)).unwrap_or_default()
}

/// Changes whenever the file does, even if its time of modification is put back.
pub fn version(path: &Path, metadata: &Metadata) -> impl Hash + use<> {
    let facts = look_at(path).and_then(|file| Ok((number(&file)?, last_change(&file)?)));
    (facts.ok(), metadata.len(), metadata.modified().ok())
}

/// Whether an open file is still the one at this path.
pub fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    Ok(number(file)? == number(&look_at(path)?)?)
}

/// Opens a file or a folder in a way that hinders nobody.
fn look_at(path: &Path) -> io::Result<File> {
    File::options().access_mode(FILE_READ_ATTRIBUTES).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(path)
}

fn number(file: &File) -> io::Result<u64> {
    let mut facts = BY_HANDLE_FILE_INFORMATION::default();
    // SAFETY: the file is open, and the call only writes the facts.
    checked(unsafe { GetFileInformationByHandle(file.as_raw_handle(), &mut facts) })?;
    Ok(u64::from(facts.nFileIndexHigh) << 32 | u64::from(facts.nFileIndexLow))
}

fn last_change(file: &File) -> io::Result<i64> {
    let mut facts = FILE_BASIC_INFO::default();
    let (place, size) = ((&raw mut facts).cast(), size_of::<FILE_BASIC_INFO>() as u32);
    // SAFETY: the file is open, and the facts have the type and size that are given.
    checked(unsafe { GetFileInformationByHandleEx(file.as_raw_handle(), FileBasicInfo, place, size) })?;
    Ok(facts.ChangeTime)
}

/// The lock keeps out other locks, but no reader.
pub fn try_lock(file: &File) -> Result<(), TryLockError> {
    // SAFETY: the file is open.
    checked(unsafe { LockFile(file.as_raw_handle(), 0, FAR_PAST_THE_END, 1, 0) }).map_err(|error| {
        if is_one_of(&error, &[ERROR_LOCK_VIOLATION]) {
            TryLockError::WouldBlock
        } else {
            TryLockError::Error(error)
        }
    })
}

pub fn unlock(file: &File) {
    // SAFETY: the file is open.
    unsafe { UnlockFile(file.as_raw_handle(), 0, FAR_PAST_THE_END, 1, 0) };
}

pub fn write_at(mut file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset))?;
    file.write_all(bytes)
}

/// Takes the place of any file that is there, in one step.
///
/// It fails with `ResourceBusy` if that file stays open in a program that does not share it, such as a spreadsheet.
/// On some file systems, and under Wine, no open file can be replaced.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let mut retries = 0..RETRIES;
    loop {
        match fs::rename(from, to) {
            Err(error) if is_one_of(&error, &[ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION]) => {
                match retries.next() {
                    Some(_) => thread::sleep(PAUSE),
                    None => {
                        return Err(io::Error::new(
                            io::ErrorKind::ResourceBusy,
                            "it is read-only, or open in another program",
                        ));
                    }
                }
            }
            result => return result,
        }
    }
}

fn is_one_of(error: &io::Error, codes: &[u32]) -> bool {
    error.raw_os_error().is_some_and(|code| codes.contains(&(code as u32)))
}

/// Waits until a file, or the names in a folder, have reached the disk.
pub fn sync(path: &Path) -> io::Result<()> {
    let file = File::options().write(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(path);
    // Not every file system lets a folder be synced.
    file.and_then(|file| file.sync_all()).or_else(|error| if path.is_dir() { Ok(()) } else { Err(error) })
}

/// Gives a function that has a growing file's contents reach the disk. It holds the file only meanwhile, so as not to
/// stand in the way of a [`rename`].
pub fn syncer(path: &Path) -> io::Result<impl Fn() -> io::Result<()> + Send + use<>> {
    let path = path.to_owned();
    Ok(move || sync(&path))
}
