//! Reading a cartridge from a zip file, whichever tool made it.

use std::io::{Read, Seek};

use zip::{ZipArchive, result::ZipError};

use super::{
    BundleError,
    files::{Files, Gatherer, inside_path, is_clutter, is_manifest},
};
use crate::limits::{PACKAGE, PACKAGE_FILES};

/// What the zip's directory says of one file.
struct Listed {
    index: usize,
    path: String,
    size: u64,
    is_link: bool,
}

/// The files of the cartridge in a zip. They are those of the outermost folder that has a manifest, and whatever lies
/// beside that folder is left out.
pub fn unpack(mut source: impl Read + Seek) -> Result<Files, BundleError> {
    let mut start = [0; 2];
    let starts_as_zip = source.read_exact(&mut start).is_ok() && start == *b"PK";
    // A zip may have other bytes before it, so its start matters only if it does not open.
    let mut archive = ZipArchive::new(source)
        .map_err(|error| if starts_as_zip { error.into() } else { BundleError::NoPackage })?;
    // Folders, clutter and what lies beside the cartridge have entries too.
    if archive.len() > 10 * PACKAGE_FILES {
        return Err(BundleError::ManyFiles);
    }
    let listed = list(&mut archive)?;
    let root = root(&listed)?;
    let inside = || listed.iter().filter(|file| file.path.starts_with(root));
    if inside().fold(0, |sum, file| file.size.saturating_add(sum)) > PACKAGE as u64 {
        return Err(BundleError::TooLarge);
    }
    let mut gatherer = Gatherer::default();
    for Listed { index, path, is_link, .. } in inside() {
        if *is_link {
            return Err(BundleError::Link(path.clone()));
        }
        let mut bytes = Vec::new();
        // The size that a zip declares may be a lie.
        let mut file = archive.by_index(*index)?.take(gatherer.room() as u64 + 1);
        file.read_to_end(&mut bytes).map_err(|_| BundleError::Damaged(path.clone()))?;
        gatherer.add(&path[root.len()..], bytes)?;
    }
    Ok(gatherer.finish())
}

fn list(archive: &mut ZipArchive<impl Read + Seek>) -> Result<Vec<Listed>, BundleError> {
    let mut listed = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        if entry.is_dir() {
            continue;
        }
        // Most tools write UTF-8 names, and many leave out the flag that says so.
        let path = inside_path(str::from_utf8(entry.name_raw()).unwrap_or(entry.name()))?;
        if !is_clutter(&path) {
            listed.push(Listed { index, path, size: entry.size(), is_link: entry.is_symlink() });
        }
    }
    Ok(listed)
}

/// The cartridge's folder with its closing `/`, or nothing for the top of the zip or if there is no manifest.
fn root(listed: &[Listed]) -> Result<&str, BundleError> {
    let parts =
        listed.iter().map(|file| file.path.split_at(file.path.rfind('/').map_or(0, |slash| slash + 1)));
    let with_manifest = parts.filter(|(_, name)| is_manifest(name));
    let mut folders: Vec<_> =
        with_manifest.map(|(folder, _)| (folder.matches('/').count(), folder)).collect();
    folders.sort_unstable();
    folders.dedup();
    match folders[..] {
        [] => Ok(""),
        [(depth, one), (same, other), ..] if depth == same => {
            Err(BundleError::SeveralCartridges(one.into(), other.into()))
        }
        [(_, folder), ..] => Ok(folder),
    }
}

impl From<ZipError> for BundleError {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Self::Unsupported("encrypted"),
            ZipError::UnsupportedArchive(_) => Self::Unsupported("compressed or split in a rare way"),
            _ => Self::CutShort,
        }
    }
}
