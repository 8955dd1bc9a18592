//! From an author's folder to the cartridge that players get.

use std::{fs, path::Path, sync::Arc};

use super::cargo;
use crate::{
    catalog::{self, Bundle, Kind, MANIFEST, Manifest, files},
    limits::{PACKAGE, TOML_FILE},
    play::{Choices, Machine, Plan},
    store::{Home, Log, disk},
};

pub fn is_cargo_project(path: &Path) -> bool {
    path.join("Cargo.toml").is_file() && path.join(MANIFEST).is_file()
}

/// Reads a cartridge in any form, and builds it first if it is a Rust crate. A folder's sources and tests are left
/// out. Only a compiler's error has more than one line.
pub fn build(path: &Path) -> Result<Bundle, String> {
    read(path, |library| place_library(&cargo::build_library(path)?, library))
}

/// Installs a cartridge in any form as [`build`] would give it, but runs no compiler. One that does not start
/// replaces nothing.
pub fn install(home: &Home, path: &Path) -> Result<Arc<Manifest>, String> {
    let bundle = try_starting(read(path, |_| Ok(()))?)?;
    catalog::install(home, path, &bundle).map_err(|error| error.to_string())?;
    Ok(bundle.manifest().clone())
}

/// Gives the cartridge back if a game of its first mode starts, which for a script is the first time that it is
/// compiled. A library that does not even load is refused in the words that the shelf has for it.
pub fn try_starting(bundle: Bundle) -> Result<Arc<Bundle>, String> {
    catalog::try_loading(&bundle)?;
    let bundle = Arc::new(bundle);
    let plan = Plan::new(bundle.manifest(), &Choices::default(), 0).map_err(|error| error.to_string())?;
    Machine::start(&crate::worker::Processes, bundle.clone(), plan, &Log::Nowhere)
        .map_err(|fault| format!("it does not start: {fault}"))?;
    Ok(bundle)
}

/// `make_library` is told where a Rust crate's library belongs.
fn read(path: &Path, make_library: impl FnOnce(&Path) -> Result<(), String>) -> Result<Bundle, String> {
    if !path.join(MANIFEST).is_file() {
        return catalog::read(path);
    }
    let manifest = disk::read_limited(&path.join(MANIFEST), TOML_FILE);
    let manifest =
        Manifest::parse(&manifest.map_err(|error| format!("{MANIFEST} cannot be read: {error}"))?)?;
    let is_rust = manifest.kind() == Kind::Native && is_cargo_project(path);
    if is_rust {
        make_library(&path.join(manifest.code_file()))?;
    }
    let is_left_out =
        |name: &str| !files::is_content(name) || is_play_script(name) || is_rust && is_rust_source(name);
    let mut files = catalog::read_folder(path, |name| !is_left_out(name))?;
    files.retain(|name, bytes| !is_annotations(name, bytes));
    catalog::bundle(files)
}

/// With its library beside the manifest, the folder is a cartridge to every other command.
fn place_library(built: &Path, place: &Path) -> Result<(), String> {
    let library =
        disk::read_limited(built, PACKAGE).map_err(|error| format!("{}: {error}", built.display()))?;
    if fs::read(place).is_ok_and(|old| old == library) {
        return Ok(());
    }
    disk::replace_unsynced(place, &library)
        .map_err(|error| format!("{} cannot be written: {error}", place.display()))
}

pub(super) fn is_play_script(name: &str) -> bool {
    name.ends_with(".script") && !name.starts_with("assets/")
}

fn is_annotations(name: &str, bytes: &[u8]) -> bool {
    name.starts_with("types/") && bytes.starts_with(b"---@meta")
}

fn is_rust_source(name: &str) -> bool {
    let file = name.rsplit('/').next().unwrap_or(name);
    !name.starts_with("assets/") && (file.ends_with(".rs") || ["Cargo.toml", "Cargo.lock"].contains(&file))
}
