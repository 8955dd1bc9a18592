//! Looking through the cartridge folder, and remembering what was found so that each cartridge is read only once.

use std::{
    collections::{HashMap, HashSet},
    fs,
    path::PathBuf,
    sync::Arc,
};

use multicart_engine::{limits::PACKAGE, store::Home};

use super::{
    Entry,
    examine::{Examined, examine, stamp},
    folders,
    place::Place,
};
use crate::system::disk;

/// By path in the cartridge folder. A console of another version might judge differently, so each has its own.
type Index = HashMap<String, Examined>;

fn index_path(home: &Home) -> PathBuf {
    home.cache().join(concat!("index-", env!("CARGO_PKG_VERSION")))
}

fn covers(home: &Home) -> PathBuf {
    home.cache().join("covers")
}

/// What to do about a cartridge that was broken and has not changed.
#[derive(Clone, Copy, PartialEq)]
pub enum Broken {
    /// Load it again, since the cause may have been outside it, such as a missing system library.
    Retry,
    /// Keep the earlier result, since a cartridge that hangs on loading would cost 2 s each time.
    Believe,
}

/// All that looks like a cartridge, those outside subfolders first. `closely` is as for [`examine`].
pub fn scan(home: &Home, broken: Broken, closely: &dyn Fn(&str) -> bool) -> Vec<Entry> {
    let stored = disk::read_limited(&index_path(home), PACKAGE).unwrap_or_default();
    let mut known: Index = rmp_serde::from_slice(&stored).unwrap_or_default();
    let cover_copy = |stamp: u64| covers(home).join(format!("{stamp:016x}"));

    let (mut found, mut learned) = (Vec::new(), false);
    let top = home.cartridges();
    for (path, packaging) in folders::cartridges_in(&top) {
        let name = path.strip_prefix(&top).unwrap_or(&path).to_string_lossy().into_owned();
        // Taken first, so that a change during the reading is seen next time.
        let stamp = stamp(&path);
        let will_do = |old: &Examined| match (&old.problem, &old.manifest) {
            _ if old.stamp != stamp => false,
            (None, Some(manifest)) => old.details.is_some() || !closely(&manifest.id),
            _ => broken == Broken::Believe,
        };
        let examined = known.remove(&name).filter(will_do).unwrap_or_else(|| {
            learned = true;
            examine(&path, stamp, closely, &cover_copy(stamp))
        });
        found.push((name, path, packaging, examined));
    }
    if learned || !known.is_empty() {
        let index: HashMap<_, _> = found.iter().map(|(name, _, _, examined)| (name, examined)).collect();
        // Without the index the next look is only slower.
        let _ = disk::replace_unsynced(&index_path(home), &rmp_serde::to_vec(&index).unwrap_or_default());
        let in_use: HashSet<_> = index.values().map(|examined| cover_copy(examined.stamp)).collect();
        let copies = fs::read_dir(covers(home)).into_iter().flatten().flatten().map(|copy| copy.path());
        copies.filter(|copy| !in_use.contains(copy)).for_each(|copy| _ = fs::remove_file(copy));
    }
    let entry = |(_, path, packaging, examined): (_, _, _, Examined)| {
        let Examined { stamp, mut manifest, problem, details } = examined;
        if let Some(manifest) = manifest.as_mut().filter(|_| !details.as_ref().is_some_and(|it| it.has_cover))
        {
            manifest.cover = None;
        }
        let place = Place::Disk { path, packaging, stamp, cover_copy: cover_copy(stamp) };
        Entry::new(place, manifest.map(Arc::new), problem.or(details.and_then(|it| it.syntax_error)))
    };
    found.into_iter().map(entry).collect()
}
