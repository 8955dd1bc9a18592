//! Reading a cartridge from the disk, however it is packaged.

use std::{
    borrow::Cow,
    ffi::OsStr,
    fs::{self, File},
    io::{self, BufReader},
    path::Path,
};

use multicart_engine::cartridge::{
    Bundle, Kind, MANIFEST, Manifest,
    files::{self, Files, Gatherer, is_clutter},
};

use super::bundled::RUNNER;
use crate::{store::disk, worker::ChildWorker};

const DEEPEST: usize = 16;

/// The ways in which a cartridge lies on disk.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Packaging {
    Folder,
    Package,
    Library,
    Script,
}

impl Packaging {
    /// The packaging that a path has, if it looks like a cartridge at all.
    pub fn of(path: &Path) -> Option<Self> {
        if path.is_dir() { Some(Self::Folder) } else { Self::of_file(path) }
    }

    pub(super) fn of_file(path: &Path) -> Option<Self> {
        match path.extension().and_then(OsStr::to_str)?.to_lowercase().as_str() {
            "cart" => Some(Self::Package),
            "so" | "dylib" | "dll" => Some(Self::Library),
            "lua" => Some(Self::Script),
            _ => None,
        }
    }
}

/// Reads a folder, a `.cart`, a library or a script. The error is one line, and does not repeat the path.
pub fn read(path: &Path) -> Result<Bundle, String> {
    if !path.exists() {
        return Err("there is no such file or folder".into());
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let lone = |name: &str| {
        let mut gatherer = Gatherer::default();
        add_file(&mut gatherer, name.to_owned(), path)?;
        gatherer.finish().into_values().next().ok_or_else(|| "a hidden file is no cartridge".to_owned())
    };
    match Packaging::of(path)
        .ok_or("it is no cartridge: that is a folder, a .cart, a library or a .lua file")?
    {
        Packaging::Folder if !path.join(MANIFEST).exists() => Err(format!("there is no {MANIFEST} in it")),
        Packaging::Folder => bundle(read_folder(path, files::is_content)?),
        Packaging::Package => bundle(read_package(path)?),
        Packaging::Script => Bundle::of_script(&name, lone(&name)?, RUNNER),
        Packaging::Library => read_library(lone(&name)?),
    }
}

/// Makes a cartridge of files. A script gets this console's Lua runner.
pub fn bundle(files: Files) -> Result<Bundle, String> {
    Bundle::new(files, RUNNER)
}

/// Finds out whether a cartridge's library loads. A script is not run.
pub fn try_loading(bundle: &Bundle) -> Result<(), String> {
    if bundle.manifest().kind() == Kind::Native {
        ChildWorker::start(bundle.code_and_files().0, &[], io::sink())
            .map_err(|fault| format!("{}: {fault}", bundle.manifest().code_file()))?;
    }
    Ok(())
}

fn read_library(library: Cow<'static, [u8]>) -> Result<Bundle, String> {
    let embedded =
        ChildWorker::start(&library, &[], io::sink()).and_then(|mut worker| worker.embedded_files());
    let mut gatherer = Gatherer::default();
    for (name, bytes) in embedded.map_err(|fault| fault.to_string())? {
        gatherer.add(name, bytes)?;
    }
    let mut files = gatherer.finish();
    let manifest = Manifest::parse(files.get(MANIFEST).ok_or("the library embeds no manifest")?)?;
    if manifest.kind() == Kind::Native {
        files.insert(manifest.code_file(), library);
    }
    bundle(files)
}

/// The files in a folder, but for clutter and the files and folders whose names are not `wanted`.
pub fn read_folder(folder: &Path, wanted: impl Fn(&str) -> bool) -> Result<Files, String> {
    let root =
        folder.canonicalize().map_err(|error| format!("{} cannot be read: {error}", folder.display()))?;
    let mut gatherer = Gatherer::default();
    add_folder(&mut gatherer, &root, &root, "", &wanted)?;
    Ok(gatherer.finish())
}

fn read_package(path: &Path) -> Result<Files, String> {
    if !path.is_file() {
        return Err("it is not a file".into());
    }
    files::unpack(BufReader::new(File::open(path).map_err(|error| format!("it cannot be read: {error}"))?))
}

fn add_file(gatherer: &mut Gatherer, name: String, path: &Path) -> Result<(), String> {
    match disk::read_limited(path, gatherer.room()) {
        Ok(bytes) => gatherer.add(name, bytes),
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Err(files::too_large()),
        Err(error) => Err(format!("{name} cannot be read: {error}")),
    }
}

fn add_folder(
    gatherer: &mut Gatherer,
    root: &Path,
    folder: &Path,
    prefix: &str,
    wanted: &dyn Fn(&str) -> bool,
) -> Result<(), String> {
    if prefix.matches('/').count() > DEEPEST {
        return Err(format!("its folders nest more than {DEEPEST} deep, at {prefix}"));
    }
    let unreadable = |error: io::Error| format!("{} cannot be read: {error}", folder.display());
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().to_string_lossy()));
        if is_clutter(&name) || !wanted(&name) {
            continue;
        }
        if path.is_symlink()
            && !(path.is_file() && path.canonicalize().is_ok_and(|real| real.starts_with(root)))
        {
            return Err(format!("{name} is a link to a folder or out of the cartridge: copy the files in"));
        }
        if path.is_dir() {
            add_folder(gatherer, root, &path, &format!("{name}/"), wanted)?
        } else {
            add_file(gatherer, name, &path)?
        }
    }
    Ok(())
}
