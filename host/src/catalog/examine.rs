//! Finding out what the shelf needs to know of one cartridge on disk.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::Path,
    sync::Arc,
};

use multicart_engine::{
    cartridge::{
        Bundle, Kind, Manifest,
        files::{is_clutter, is_content},
    },
    limits::PACKAGE_FILES,
    play::{Choices, Machine, Plan},
    system::Log,
    worker::Fault,
};
use multicart_media::render::small_cover;
use serde::{Deserialize, Serialize};

use super::{Packaging, wasm4};
use crate::{os::files, system::disk, worker::Processes};

#[derive(Serialize, Deserialize)]
pub struct Examined {
    /// The [`stamp`] of the files that all of this is true of.
    pub stamp: u64,
    pub manifest: Option<Manifest>,
    /// Why it cannot be read or loaded.
    pub problem: Option<String>,
    /// `None` until it has been looked at closely.
    pub details: Option<Details>,
}

/// What takes too long to find out while a player waits for the shelf, or for another game.
#[derive(Serialize, Deserialize)]
pub struct Details {
    pub syntax_error: Option<String>,
    /// It names a cover, and that can be drawn.
    pub has_cover: bool,
}

/// Reads a cartridge. If `closely` says so of its id, its cover is also made small and kept at `cover_copy`.
pub fn examine(path: &Path, stamp: u64, closely: &dyn Fn(&str) -> bool, cover_copy: &Path) -> Examined {
    let (manifest, problem, details) = match super::read(path) {
        Ok(bundle) => {
            let bundle = Arc::new(bundle);
            let (mut manifest, loaded) = (Manifest::clone(bundle.manifest()), super::try_loading(&bundle));
            // A library that does not fit this machine is as good as absent.
            manifest.library.take_if(|_| matches!(loaded, Ok(Kind::Wasm)));
            let problem = loaded.err();
            let details = (problem.is_none() && closely(&bundle.manifest().id)).then(|| Details {
                syntax_error: syntax_error(&bundle),
                has_cover: keep_cover(&bundle, cover_copy),
            });
            (Some(manifest), problem, details)
        }
        Err(problem) => (super::read_manifest(path).ok(), Some(problem), None),
    };
    Examined { stamp, manifest, problem: problem.map(|problem| problem.to_string()), details }
}

/// The first line of the error in a cartridge's main script, if that does not compile, or of a WASM-4 game that does
/// not start.
fn syntax_error(bundle: &Arc<Bundle>) -> Option<String> {
    let is_wasm4 = bundle.manifest().wasm4.is_some();
    let trial = if is_wasm4 { bundle.clone() } else { Arc::new(bundle.syntax_trial()?) };
    let plan = Plan::new(trial.manifest(), &Choices::default(), 0).ok()?;
    match Machine::start(&Processes, trial, plan, &Log::Nowhere) {
        Err(Fault::Refused(error)) => error.lines().next().map(str::to_owned),
        _ => None,
    }
}

fn keep_cover(bundle: &Bundle, copy: &Path) -> bool {
    let file = bundle.manifest().cover.as_ref().and_then(|name| bundle.file(name));
    let Some(Ok(small)) = file.map(small_cover) else { return false };
    // Without the copy the cover is only slower to show.
    let _ = disk::replace_unsynced(copy, &small);
    true
}

/// A number that changes when a file does, or any of a cartridge's files in a folder, or those beside a module.
pub fn stamp(path: &Path) -> u64 {
    let (mut hasher, mut paths, mut next) = (DefaultHasher::new(), vec![path.to_owned()], 0);
    if Packaging::of_file(path) == Some(Packaging::Module) {
        paths.extend(wasm4::label_paths(path).filter(|path| path.is_file()));
    }
    while let Some(current) = paths.get(next) {
        let facts = fs::metadata(current).ok();
        facts.as_ref().map(|it| files::version(current, it)).hash(&mut hasher);
        if facts.is_some_and(|it| it.is_dir()) && (next == 0 || !current.is_symlink()) {
            let is_part = |child: &std::path::PathBuf| {
                let name = disk::name_within(path, child).unwrap_or_default();
                !is_clutter(&name) && is_content(&name)
            };
            let children = fs::read_dir(current).into_iter().flatten().flatten().map(|child| child.path());
            // A folder with more than this is refused anyway.
            paths.extend(children.filter(is_part).take(2 * PACKAGE_FILES - paths.len()));
        }
        next += 1;
    }
    hasher.finish()
}
