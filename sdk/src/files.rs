//! The cartridge's own files.

use std::{collections::BTreeMap, sync::Arc};

use crate::Result;

/// The files that the cartridge came with. They never change, so the rules may depend on them.
///
/// A name is a path from the cartridge's folder, with `/` between its parts. Here, as for sprites and sounds,
/// a leading `assets/` may be left out.
#[derive(Debug, Clone, Default)]
pub struct Files(Arc<BTreeMap<&'static str, &'static [u8]>>);

impl Files {
    /// The bytes of a file, if there is one of that name.
    pub fn get(&self, name: &str) -> Option<&'static [u8]> {
        self.0.get(name).or_else(|| self.0.get(format!("assets/{name}").as_str())).copied()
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
        self.0.keys().copied()
    }
}

impl FromIterator<(&'static str, &'static [u8])> for Files {
    fn from_iter<I: IntoIterator<Item = (&'static str, &'static [u8])>>(files: I) -> Self {
        Self(Arc::new(files.into_iter().collect()))
    }
}
