//! From an author's folder to the cartridge that players get.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use multicart_engine::{
    cartridge::{
        Bundle, Kind, Manifest,
        files::{self, Files},
    },
    play::{ChoiceError, Choices, Machine, Plan},
    store::Home,
    system::Log,
    worker::Fault,
};

use super::{Builds, builds, cargo};
use crate::{
    catalog::{self, InstallError, ReadError},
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
    #[error("as a module, {0}")]
    InModule(Box<SourceError>),
    #[error(
        "it has no module, and no Cargo.toml to build one from: its author gets one with `multicart pack DIR --portable`"
    )]
    NoModule,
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
pub fn build(path: &Path, wanted: Builds) -> Result<Bundle, SourceError> {
    let manifest = catalog::manifest_in(path).map(|_| catalog::read_manifest(path)).transpose()?;
    match manifest.filter(|manifest| is_rust(path, manifest)) {
        Some(manifest) => {
            // An earlier build is out of date.
            let is_build =
                |name: &str| name == manifest.code_file() || Some(name) == manifest.module.as_deref();
            builds::compile(path, &manifest, game_files(path, &manifest, is_build)?, wanted)
        }
        None => builds::choose(read(path)?, wanted),
    }
}

/// Installs a cartridge in any form as [`build`] would give it, but runs no compiler. One that does not start
/// replaces nothing.
pub fn install(home: &Home, path: &Path) -> Result<Arc<Manifest>, SourceError> {
    let bundle = try_starting(read(path)?)?;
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

fn is_rust(path: &Path, manifest: &Manifest) -> bool {
    matches!(manifest.kind(), Kind::Native | Kind::Wasm) && is_cargo_project(path)
}

fn read(path: &Path) -> Result<Bundle, SourceError> {
    if catalog::manifest_in(path).is_none() {
        return Ok(catalog::read(path)?);
    }
    let files = game_files(path, &catalog::read_manifest(path)?, |_| false)?;
    Ok(catalog::bundle(files).map_err(ReadError::from)?)
}

/// A folder's files, without sources, tests and those that are `unwanted`.
fn game_files(
    folder: &Path,
    manifest: &Manifest,
    unwanted: impl Fn(&str) -> bool,
) -> Result<Files, ReadError> {
    let is_rust = is_rust(folder, manifest);
    let is_left_out = |name: &str| {
        !files::is_content(name) || is_play_script(name) || is_rust && is_rust_source(name) || unwanted(name)
    };
    let mut files = catalog::read_folder(folder, |name| !is_left_out(name))?;
    files.retain(|name, bytes| !is_annotations(name, bytes));
    Ok(files)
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
