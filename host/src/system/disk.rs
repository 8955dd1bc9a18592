//! Reading within a limit, and writing all or nothing.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
};

use multicart_engine::system::too_large;

use super::locked::Unlocker;
use crate::os::files;

/// How the name of a file starts until it is whole and takes its place.
pub(super) const STAGED: &str = ".new-";

/// Reads a whole file, unless it is longer than `limit` bytes or is no ordinary file.
pub fn read_limited(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let length = ordinary_file(path)?.len();
    if length > limit as u64 {
        return Err(too_large(limit));
    }
    let mut bytes = Vec::with_capacity(length as usize);
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(too_large(limit)) } else { Ok(bytes) }
}

/// Refuses a folder, and a pipe or a device, whose reading might never end.
pub(super) fn ordinary_file(path: &Path) -> io::Result<fs::Metadata> {
    let metadata = fs::metadata(path)?;
    if metadata.is_file() { Ok(metadata) } else { Err(io::Error::other("it is not a file")) }
}

/// Replaces a file so that, whatever fails and when, it is wholly old or wholly new. It makes the folder if need
/// be, writes through a symbolic link, and keeps the old file's permissions.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (path, file) = stage(path, bytes)?;
    commit(&path, file)
}

/// Like [`replace`], for contents that take a while to make. They gather in a file with no name, so that a program
/// which is ended meanwhile leaves nothing behind.
pub fn replace_with<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<(), E>,
) -> Result<(), E> {
    let (path, _) = prepare(path)?;
    let mut draft = tempfile::tempfile_in(folder_of(&path))?;
    write(&mut draft)?;
    draft.rewind()?;
    let (path, mut file) = stage(&path, &[])?;
    io::copy(&mut draft, file.as_file_mut())?;
    Ok(commit(&path, file)?)
}

/// Like [`replace`], without waiting for the disk: for what can be made again, and is checked when it is read.
pub fn replace_unsynced(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (path, file) = stage(path, bytes)?;
    put_in_place(&path, file).map(drop)
}

/// Makes the folder, and gives the place that a path really names, with the file that is there now.
fn prepare(path: &Path) -> io::Result<(PathBuf, Option<fs::Metadata>)> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a file"));
    }
    fs::create_dir_all(folder_of(&path))?;
    Ok((path, old))
}

/// Writes a file beside its place. It is locked, which tells it from one that a kill has left behind.
pub(super) fn stage(path: &Path, bytes: &[u8]) -> io::Result<(PathBuf, tempfile::NamedTempFile)> {
    let (path, old) = prepare(path)?;
    let create = |temporary: &Path| File::options().write(true).create_new(true).open(temporary);
    let mut file = tempfile::Builder::new().prefix(STAGED).make_in(folder_of(&path), create)?;
    let _ = files::try_lock(file.as_file());
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    Ok((path, file))
}

fn commit(path: &Path, file: tempfile::NamedTempFile) -> io::Result<()> {
    file.as_file().sync_all()?;
    put_in_place(path, file)?;
    files::sync(folder_of(path))
}

pub(super) fn put_in_place(path: &Path, staged: tempfile::NamedTempFile) -> io::Result<Unlocker> {
    let (file, mut name) = staged.into_parts();
    files::rename(&name, path)?;
    name.disable_cleanup(true);
    Ok(Unlocker(file))
}

/// The name of something in a folder as a cartridge has it, with `/` between its parts.
pub fn name_within(folder: &Path, path: &Path) -> Option<String> {
    Some(path.strip_prefix(folder).ok()?.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_still_being_made_is_not_in_its_folder() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("film.gif");
        let write = |file: &mut File| {
            file.write_all(b"frames")?;
            // On Windows it has a name, which the system takes away however the program ends.
            assert_eq!(fs::read_dir(folder.path())?.count(), usize::from(cfg!(windows)));
            assert!(!path.exists());
            io::Result::Ok(())
        };
        replace_with(&path, write).unwrap();
        assert_eq!(fs::read(path).unwrap(), b"frames");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
