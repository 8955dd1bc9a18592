//! Which builds of a Rust game are made, and what happens when its module cannot be.

use std::{fs, path::Path};

use multicart_engine::{
    cartridge::{Bundle, Kind, Manifest, files::Files},
    limits::PACKAGE,
};

use super::{
    SourceError,
    cargo::{self, CargoError, Target},
    try_starting,
};
use crate::{
    catalog::{self, ReadError},
    system::disk,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Builds {
    /// The one that plays here: the library, if the manifest names one.
    Playable,
    /// The library, and the module too where the target is installed.
    Both,
    Portable,
}

/// Compiles a crate. `files` are those of its folder, without sources or builds.
pub fn compile(
    folder: &Path,
    manifest: &Manifest,
    mut files: Files,
    builds: Builds,
) -> Result<Bundle, SourceError> {
    if manifest.kind() == Kind::Wasm || builds == Builds::Portable {
        return Ok(catalog::module_alone(with_module(folder, manifest, files)?).map_err(ReadError::from)?);
    }
    let library = read_built(&cargo::build(folder, Target::Native)?)?;
    place(&library, &folder.join(manifest.code_file()))?;
    files.insert(manifest.code_file(), library.into());
    if builds == Builds::Both {
        match with_module(folder, manifest, files.clone()).and_then(starting_as_a_module) {
            Ok(both) => files = both,
            // A game that names no module need not be able to have one: it may use C, or an SDK from before 1.1.
            Err(why)
                if manifest.module.is_none() || matches!(why, SourceError::Cargo(CargoError::NoTarget)) =>
            {
                let why = why.to_string();
                let why = why.lines().next().unwrap_or_default();
                eprintln!("It has no module, and so plays only on this kind of machine: {why}");
            }
            Err(why) => return Err(SourceError::InModule(why.into())),
        }
    }
    Ok(catalog::bundle(files).map_err(ReadError::from)?)
}

fn with_module(folder: &Path, manifest: &Manifest, mut files: Files) -> Result<Files, SourceError> {
    let module = read_built(&cargo::build(folder, Target::Module)?)?;
    if let Some(name) = &manifest.module {
        place(&module, &folder.join(name))?;
    }
    catalog::add_module(&mut files, module.into());
    Ok(files)
}

fn starting_as_a_module(files: Files) -> Result<Files, SourceError> {
    try_starting(catalog::module_alone(files.clone()).map_err(ReadError::from)?).map(|_| files)
}

fn read_built(built: &Path) -> Result<Vec<u8>, ReadError> {
    disk::read_limited(built, PACKAGE)
        .map_err(|cause| ReadError::Unreadable { name: built.display().to_string(), cause })
}

/// With its code beside the manifest, the folder is a cartridge to every other command.
fn place(code: &[u8], place: &Path) -> Result<(), SourceError> {
    if fs::read(place).is_ok_and(|old| old == code) {
        return Ok(());
    }
    disk::replace_unsynced(place, code)
        .map_err(|cause| SourceError::Unwritable { library: place.into(), cause })
}

/// For a cartridge that is built already. A script is portable as it is.
pub fn choose(bundle: Bundle, builds: Builds) -> Result<Bundle, SourceError> {
    if builds != Builds::Portable || ![Kind::Native, Kind::Wasm].contains(&bundle.manifest().kind()) {
        return Ok(bundle);
    }
    bundle.module().ok_or(SourceError::NoModule)?;
    Ok(catalog::module_alone(catalog::files_of(&bundle)).map_err(ReadError::from)?)
}
