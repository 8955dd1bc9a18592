//! The cartridge's own files.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use crate::{Result, console::FileNames};

/// The files that the cartridge came with. They never change, so the rules may depend on them.
///
/// A name is a path from the cartridge's folder, with `/` between its parts. Here, as for sprites and sounds,
/// a leading `assets/` may be left out, and the path may pass through `.` and `..`. If no file has exactly that name,
/// one that differs in case or in how its accents are composed serves.
#[derive(Debug, Clone, Default)]
pub struct Files {
    contents: Arc<BTreeMap<&'static str, OnceLock<&'static [u8]>>>,
    /// Gives the contents that are not here yet.
    fetch: Option<fn(&str) -> Vec<u8>>,
    /// Made for the first name that is not exact.
    names: Arc<OnceLock<FileNames>>,
}

impl Files {
    /// The bytes of a file, if there is one of that name.
    pub fn get(&self, name: &str) -> Option<&'static [u8]> {
        let named = |name: &str| self.contents.get_key_value(name);
        let (name, bytes) = named(name)
            .or_else(|| named(&format!("assets/{name}")))
            .or_else(|| named(self.names.get_or_init(|| FileNames::new(self.names())).find(name)?))?;
        Some(*bytes.get_or_init(|| self.fetch.map(|fetch| fetch(name)).unwrap_or_default().leak()))
    }

    /// Files that are fetched when first read, so that a module's memory never holds the art and music.
    #[cfg(target_family = "wasm")]
    pub(crate) fn on_demand(names: impl Iterator<Item = String>, fetch: fn(&str) -> Vec<u8>) -> Self {
        let contents = names.map(|name| (&*name.leak(), OnceLock::new())).collect();
        Self { contents: Arc::new(contents), fetch: Some(fetch), names: Arc::default() }
    }

    /// A text file, without any byte-order mark.
    ///
    /// # Errors
    /// The file is missing or is not UTF-8.
    pub fn text(&self, name: &str) -> Result<&'static str> {
        let bytes = self.get(name).ok_or_else(|| format!("the cartridge has no file {name}"))?;
        let text =
            std::str::from_utf8(bytes).map_err(|error| format!("{name} is not UTF-8 text: {error}"))?;
        Ok(text.trim_start_matches('\u{feff}'))
    }

    /// Every file's full name, sorted.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.contents.keys().copied()
    }
}

impl FromIterator<(&'static str, &'static [u8])> for Files {
    fn from_iter<I: IntoIterator<Item = (&'static str, &'static [u8])>>(files: I) -> Self {
        let contents = files.into_iter().map(|(name, bytes)| (name, bytes.into())).collect();
        Self { contents: Arc::new(contents), ..Self::default() }
    }
}
