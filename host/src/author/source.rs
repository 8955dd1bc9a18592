//! From an author's folder to the cartridge that players get.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use multicart_engine::{
    cartridge::{Bundle, Kind, Manifest, files},
    limits::PACKAGE,
    play::{ChoiceError, Choices, Machine, Plan},
    store::Home,
    system::Log,
    worker::Fault,
};

use super::cargo;
use crate::{
    catalog::{self, InstallError, ReadError},
    system::disk,
    worker::Processes,
};

/// Why an author's files give no cartridge that starts. Only a compiler's error or a script's has more than one line.
#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Cargo(#[from] cargo::CargoError),
    #[error("{} cannot be written: {cause}", library.display())]
    Unwritable { library: PathBuf, cause: io::Error },
    #[error(transparent)]
    Choices(#[from] ChoiceError),
    #[error("it does not start: {0}")]
    NoStart(Fault),
    #[error(transparent)]
    Install(#[from] InstallError),
}

pub fn is_cargo_project(path: &Path) -> bool {
    path.join("Cargo.toml").is_file() && catalog::manifest_in(path).is_some()
}

/// Reads a cartridge in any form, and builds it first if it is a Rust crate. A folder's sources and tests are left
/// out.
pub fn build(path: &Path) -> Result<Bundle, SourceError> {
    read(path, |library| place_library(&cargo::build_library(path)?, library))
}

/// Installs a cartridge in any form as [`build`] would give it, but runs no compiler. One that does not start
/// replaces nothing.
pub fn install(home: &Home, path: &Path) -> Result<Arc<Manifest>, SourceError> {
    let bundle = try_starting(read(path, |_| Ok(()))?)?;
    catalog::install(home, path, &bundle)?;
    Ok(bundle.manifest().clone())
}

/// Gives the cartridge back if a game of its first mode starts, which for a script is the first time that it is
/// compiled. A library that does not even load is refused in the words that the shelf has for it.
pub fn try_starting(bundle: Bundle) -> Result<Arc<Bundle>, SourceError> {
    catalog::try_loading(&bundle)?;
    let bundle = Arc::new(bundle);
    let plan = Plan::new(bundle.manifest(), &Choices::default(), 0)?;
    Machine::start(&Processes, bundle.clone(), plan, &Log::Nowhere).map_err(SourceError::NoStart)?;
    Ok(bundle)
}

/// `make_library` is told where a Rust crate's library belongs.
fn read(
    path: &Path,
    make_library: impl FnOnce(&Path) -> Result<(), SourceError>,
) -> Result<Bundle, SourceError> {
    if catalog::manifest_in(path).is_none() {
        return Ok(catalog::read(path)?);
    }
    let manifest = catalog::read_manifest(path)?;
    let is_rust = manifest.kind() == Kind::Native && is_cargo_project(path);
    if is_rust {
        make_library(&path.join(manifest.code_file()))?;
    }
    let is_left_out =
        |name: &str| !files::is_content(name) || is_play_script(name) || is_rust && is_rust_source(name);
    let mut files = catalog::read_folder(path, |name| !is_left_out(name))?;
    files.retain(|name, bytes| !is_annotations(name, bytes));
    Ok(catalog::bundle(files).map_err(ReadError::from)?)
}

/// With its library beside the manifest, the folder is a cartridge to every other command.
fn place_library(built: &Path, place: &Path) -> Result<(), SourceError> {
    let library = disk::read_limited(built, PACKAGE)
        .map_err(|cause| ReadError::Unreadable { name: built.display().to_string(), cause })?;
    if fs::read(place).is_ok_and(|old| old == library) {
        return Ok(());
    }
    disk::replace_unsynced(place, &library)
        .map_err(|cause| SourceError::Unwritable { library: place.into(), cause })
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
