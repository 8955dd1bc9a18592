//! Gathering a cartridge's files one by one, within the limits.

use std::{borrow::Cow, collections::BTreeMap};

use multicart_sdk::console::plain_path;

use super::{BundleError, MANIFEST, PathError};
use crate::limits::{PACKAGE, PACKAGE_FILES};

/// Contents by name. A name has `/` between its parts and stays inside the cartridge.
pub type Files = BTreeMap<String, Cow<'static, [u8]>>;

/// A path as [`Files`] has it: with `/` for `\`, and no `.` or `..`.
pub fn checked_path(path: &str) -> Result<String, PathError> {
    if path.contains(':') {
        return Err(PathError::Colon(path.into()));
    }
    inside_path(path)
}

/// Like [`checked_path`], for a file that may turn out to be no part of the cartridge, and so may have any name.
pub(super) fn inside_path(path: &str) -> Result<String, PathError> {
    let is_inside =
        |plain: &String| !plain.is_empty() && !path.starts_with(['/', '\\']) && !path.contains('\0');
    plain_path(path).filter(is_inside).ok_or_else(|| PathError::Outside(path.into()))
}

/// Whether a file's name is the manifest's. As for any file, case does not matter.
pub fn is_manifest(name: &str) -> bool {
    name.eq_ignore_ascii_case(MANIFEST)
}

/// Whether a file is an editor's, a tool's or a system's, and no part of the game.
pub fn is_clutter(name: &str) -> bool {
    let is_clutter = |part: &str| part.starts_with('.') || part.ends_with('~') || part == "__MACOSX";
    // WSL shows the mark that Windows puts on a download as a file.
    name.split('/').any(is_clutter) || name.ends_with(":Zone.Identifier")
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

    /// Passes over clutter.
    pub fn add(&mut self, name: &str, bytes: Vec<u8>) -> Result<(), BundleError> {
        let name = checked_path(name)?;
        if bytes.len() > self.room() {
            return Err(BundleError::TooLarge);
        }
        if self.files.len() >= PACKAGE_FILES {
            return Err(BundleError::ManyFiles);
        }
        if !is_clutter(&name) {
            self.bytes += bytes.len();
            self.files.insert(name, bytes.into());
        }
        Ok(())
    }

    /// The files, with the manifest under its usual name.
    pub fn finish(mut self) -> Files {
        // Small letters sort last, so this is the usual name if a file has it.
        let name = self.files.keys().rfind(|name| is_manifest(name)).cloned();
        let manifest = name.and_then(|name| self.files.remove(&name));
        self.files.extend(manifest.map(|bytes| (MANIFEST.into(), bytes)));
        self.files
    }
}
