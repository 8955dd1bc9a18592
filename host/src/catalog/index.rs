//! Looking through the cartridge folder, and remembering what was found so that each cartridge is read only once.

use std::{
    collections::{HashMap, HashSet},
    fs,
    path::PathBuf,
    sync::Arc,
};

use multicart_engine::{cartridge::files::is_clutter, limits::PACKAGE, store::Home};

use super::{
    Entry, Packaging,
    examine::{Examined, examine, stamp},
    place::Place,
};
use crate::system::disk;

/// By file name. A console of another version might judge differently, so each has its own.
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

/// All that looks like a cartridge, in order of file name. `closely` is as for [`examine`].
pub fn scan(home: &Home, broken: Broken, closely: &dyn Fn(&str) -> bool) -> Vec<Entry> {
    let mut listed: Vec<_> = fs::read_dir(home.cartridges()).into_iter().flatten().flatten().collect();
    listed.sort_by_cached_key(fs::DirEntry::file_name);
    let stored = disk::read_limited(&index_path(home), PACKAGE).unwrap_or_default();
    let mut known: Index = rmp_serde::from_slice(&stored).unwrap_or_default();
    let cover_copy = |stamp: u64| covers(home).join(format!("{stamp:016x}"));

    let (mut found, mut learned) = (Vec::new(), false);
    for item in listed {
        let (path, name) = (item.path(), item.file_name().to_string_lossy().into_owned());
        let plain_file = item.file_type().is_ok_and(|kind| kind.is_file());
        let packaging = if plain_file { Packaging::of_file(&path) } else { Packaging::of(&path) };
        let Some(packaging) = packaging.filter(|_| !is_clutter(&name)) else { continue };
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
