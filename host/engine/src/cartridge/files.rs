//! Gathering a cartridge's files from a package or one by one, within the size limit.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    io::{self, Read},
};

use super::manifest::MANIFEST;
use crate::limits::{MIB, PACKAGE};

/// Contents by name. A name has `/` between its parts and stays inside the cartridge.
pub type Files = BTreeMap<String, Cow<'static, [u8]>>;

const MOST_FILES: usize = 10_000;

/// Refuses a name that could lead out of the cartridge.
pub fn check_name(name: &str) -> Result<(), String> {
    if name.contains(':') {
        Err(format!("the path {name:?} is refused: some systems cannot have a : in a file's name"))
    } else if name.contains(['\\', '\0']) || name.split('/').any(|part| ["", ".", ".."].contains(&part)) {
        Err(format!(
            "the path {name:?} is refused: it must stay inside the cartridge, with no .. and no leading /"
        ))
    } else {
        Ok(())
    }
}

/// Whether a file is an editor's, a tool's or a system's, and no part of the game.
pub fn is_clutter(name: &str) -> bool {
    name.split('/').any(|part| part.starts_with('.') || part.ends_with('~') || part == "__MACOSX")
}

/// Whether a file or folder in an author's folder is more than what building and packing leave there.
pub fn is_content(name: &str) -> bool {
    name != "target" && !name.ends_with(".cart")
}

/// Adds files while they stay within the limits.
#[derive(Default)]
pub struct Gatherer {
    files: Files,
    bytes: usize,
}

impl Gatherer {
    /// How many more bytes it will take.
    pub fn room(&self) -> usize {
        PACKAGE - self.bytes
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) -> Result<(), String> {
        check_name(&name)?;
        if bytes.len() > self.room() {
            return Err(too_large());
        }
        if self.files.len() >= MOST_FILES {
            return Err(too_many());
        }
        if !is_clutter(&name) {
            self.bytes += bytes.len();
            self.files.insert(name, bytes.into());
        }
        Ok(())
    }

    pub fn finish(self) -> Files {
        self.files
    }
}

pub fn too_large() -> String {
    format!("its files are over the limit of {} MiB unpacked", PACKAGE / MIB)
}

fn too_many() -> String {
    format!("it has more than the limit of {MOST_FILES} files")
}

/// Every file in a `.cart`, which may hold the cartridge's folder in place of its contents.
pub fn unpack(source: impl Read + io::Seek) -> Result<Files, String> {
    let damaged =
        |error: &dyn std::fmt::Display| format!("the package is damaged, or still being copied ({error})");
    let mut archive = zip::ZipArchive::new(source).map_err(|error| damaged(&error))?;
    if archive.len() > 2 * MOST_FILES {
        return Err(too_many());
    }
    if archive.decompressed_size().is_some_and(|size| size > PACKAGE as u128) {
        return Err(too_large());
    }
    let mut gatherer = Gatherer::default();
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(|error| damaged(&error))?;
        let name = entry.name().trim_start_matches("./").to_owned();
        if entry.is_symlink() {
            return Err(format!("{name} is a link, which a package may not hold"));
        }
        if entry.is_dir() {
            continue;
        }
        let mut bytes = Vec::new();
        if !is_clutter(&name) {
            // The size that a zip declares may be a lie.
            entry
                .by_ref()
                .take(gatherer.room() as u64 + 1)
                .read_to_end(&mut bytes)
                .map_err(|error| damaged(&error))?;
        }
        gatherer.add(name, bytes)?;
    }
    Ok(without_wrapping_folder(gatherer.finish()))
}

fn without_wrapping_folder(files: Files) -> Files {
    let wrapper =
        files.keys().find_map(|name| name.strip_suffix(MANIFEST).filter(|rest| rest.ends_with('/')));
    match wrapper.filter(|wrapper| files.keys().all(|name| name.starts_with(wrapper))).map(str::len) {
        Some(length) => files.into_iter().map(|(name, bytes)| (name[length..].to_owned(), bytes)).collect(),
        None => files,
    }
}
