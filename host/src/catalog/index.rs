//! Looking through the cartridge folder, and remembering what was found so that each cartridge is read only once.

use std::{
    collections::HashMap,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{Entry, MANIFEST, Manifest, Packaging, files::is_clutter, place::Place};
use crate::{
    limits::{PACKAGE, TOML_FILE},
    store::{Home, disk},
};

#[derive(Serialize, Deserialize)]
struct Finding {
    stamp: u64,
    manifest: Option<Manifest>,
    problem: Option<String>,
}

/// Findings by file name. A console of another version might judge differently, so each has its own.
type Index = HashMap<String, Finding>;

fn index_path(home: &Home) -> PathBuf {
    home.cache().join(concat!("shelf-", env!("CARGO_PKG_VERSION")))
}

/// What to do about a cartridge that was broken and has not changed.
#[derive(Clone, Copy, PartialEq)]
pub enum Broken {
    /// The cause may have lain outside it, as a missing system library does.
    Retry,
    /// One that hangs on loading would cost 2 s each time.
    Believe,
}

/// All that looks like a cartridge, in order of file name.
pub fn scan(home: &Home, broken: Broken) -> Vec<Entry> {
    let mut listed: Vec<_> = fs::read_dir(home.cartridges()).into_iter().flatten().flatten().collect();
    listed.sort_by_cached_key(fs::DirEntry::file_name);
    let stored = disk::read_limited(&index_path(home), PACKAGE).unwrap_or_default();
    let mut known: Index = rmp_serde::from_slice(&stored).unwrap_or_default();

    let (mut found, mut learned) = (Vec::new(), false);
    for item in listed {
        let (path, name) = (item.path(), item.file_name().to_string_lossy().into_owned());
        let plain_file = item.file_type().is_ok_and(|kind| kind.is_file());
        let packaging = if plain_file { Packaging::of_file(&path) } else { Packaging::of(&path) };
        let Some(packaging) = packaging.filter(|_| !is_clutter(&name)) else { continue };
        let still_true = |old: &Finding| {
            (old.problem.is_none() || broken == Broken::Believe)
                && old.stamp == stamp(&path, packaging, old.manifest.as_ref())
        };
        let finding = known.remove(&name).filter(still_true).unwrap_or_else(|| {
            learned = true;
            examine(&path, packaging)
        });
        found.push((name, path, packaging, finding));
    }
    if learned {
        let index: HashMap<_, _> = found.iter().map(|(name, _, _, finding)| (name, finding)).collect();
        // Without the index the next look is only slower.
        let _ = disk::replace_unsynced(&index_path(home), &rmp_serde::to_vec(&index).unwrap_or_default());
    }
    let entry = |(_, path, packaging, Finding { stamp, manifest, problem })| {
        Entry::new(Place::Disk { path, packaging, stamp }, manifest.map(Arc::new), problem)
    };
    found.into_iter().map(entry).collect()
}

fn examine(path: &Path, packaging: Packaging) -> Finding {
    let loose = (packaging == Packaging::Folder)
        .then(|| disk::read_limited(&path.join(MANIFEST), TOML_FILE).ok())
        .flatten();
    let loose = loose.and_then(|bytes| Manifest::parse(&bytes).ok());
    // Taken first, so that a change during the reading is seen next time.
    let stamp = stamp(path, packaging, loose.as_ref());
    match super::read(path) {
        Ok(bundle) => Finding {
            stamp,
            manifest: Some(Manifest::clone(bundle.manifest())),
            problem: super::try_loading(&bundle).err(),
        },
        Err(problem) => Finding { stamp, manifest: loose, problem: Some(problem) },
    }
}

fn stamp(path: &Path, packaging: Packaging, manifest: Option<&Manifest>) -> u64 {
    let mut hasher = DefaultHasher::new();
    let mut add = |path: &Path| {
        let facts = fs::metadata(path).ok().map(|it| (it.ino(), it.len(), it.ctime(), it.ctime_nsec()));
        facts.hash(&mut hasher);
    };
    add(path);
    if packaging == Packaging::Folder {
        add(&path.join(MANIFEST));
        manifest.inspect(|manifest| add(&path.join(manifest.code_file())));
    }
    hasher.finish()
}
