//! Which file a name stands for. The answer is the same on every system.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

/// The names of a cartridge's files.
#[derive(Debug, Clone, Default)]
pub struct FileNames {
    /// By their [`fold`]. More than one to a key differ only in case or accents.
    folded: BTreeMap<String, BTreeSet<String>>,
}

impl FileNames {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut folded = BTreeMap::<_, BTreeSet<_>>::new();
        for name in names {
            folded.entry(fold(name)).or_default().insert(name.to_owned());
        }
        Self { folded }
    }

    /// The full name of the file that a game means. A leading `assets/` may be left out. An exact match comes first,
    /// then one whose accents are composed in another way, and then one in another case.
    pub fn find(&self, asked: &str) -> Option<&str> {
        let path = plain_path(asked)?;
        let paths = [format!("assets/{path}"), path];
        let alike = paths.iter().rev().filter_map(|path| Some((path, self.folded.get(&fold(path))?)));
        let candidates = alike.flat_map(|(path, names)| names.iter().map(move |name| (path, name)));
        let best = candidates.min_by_key(|(path, name)| (path != name, !path.nfd().eq(name.nfd())));
        best.map(|(_, name)| name.as_str())
    }

    /// Each set of names that differ only in case or accents, and so are one file on Windows or macOS.
    pub fn twins(&self) -> impl Iterator<Item = &BTreeSet<String>> {
        self.folded.values().filter(|names| names.len() > 1)
    }
}

/// A path with `/` between its parts and no part that is empty, `.` or `..`. One that leads outside gives `None`.
pub fn plain_path(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// The same for all names that differ only in case or in how their accents are composed.
fn fold(name: &str) -> String {
    // By way of capitals, since Greek has two small sigmas.
    name.nfd().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}
