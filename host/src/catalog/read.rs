//! Reading a cartridge from the disk, however it is packaged.

use std::{
    borrow::Cow,
    ffi::OsStr,
    fs::{self, File},
    io::{self, BufReader},
    path::{Path, PathBuf},
};

use multicart_engine::{
    cartridge::{
        Bundle, BundleError, Kind, MANIFEST, Manifest,
        files::{self, Files, Gatherer, is_clutter, is_manifest},
        unpack,
    },
    limits::{FOLDER_DEPTH, TOML_FILE},
    system::Log,
    worker::Fault,
};

use super::{bundled::RUNNERS, site::is_exported_site, wasm4};
use crate::{
    system::disk,
    worker::{ChildWorker, Executable},
};

/// Why a path gives no cartridge. It is one line, and does not repeat the path.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("there is no such file or folder")]
    Missing,
    #[error("it is no cartridge: that is a folder, a .cart or .zip, a library, a .wasm or a .lua file")]
    UnknownKind,
    #[error("a hidden file is no cartridge")]
    Hidden,
    #[error("it is not a file")]
    NotAFile,
    #[error("{name} cannot be read: {cause}")]
    Unreadable { name: String, cause: io::Error },
    #[error("its folders nest more than the limit of {FOLDER_DEPTH} deep, at {0}")]
    TooDeep(String),
    #[error("{0} is a link to a folder or out of the cartridge: copy the files in")]
    Link(String),
    #[error("the {0} embeds no manifest")]
    NoEmbeddedManifest(&'static str),
    /// A lone library or module would not give its files.
    #[error(transparent)]
    Worker(#[from] Fault),
    #[error("{library}: {fault}")]
    Unloadable { library: String, fault: Fault },
    #[error(transparent)]
    Bundle(#[from] BundleError),
}

fn unreadable(name: impl ToString) -> impl FnOnce(io::Error) -> ReadError {
    move |cause| ReadError::Unreadable { name: name.to_string(), cause }
}

/// The ways in which a cartridge lies on disk.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Packaging {
    Folder,
    Package,
    Library,
    Module,
    Script,
}

impl Packaging {
    /// The packaging that a path has, if it looks like a cartridge at all.
    pub fn of(path: &Path) -> Option<Self> {
        if path.is_dir() { Some(Self::Folder) } else { Self::of_file(path) }
    }

    pub(super) fn of_file(path: &Path) -> Option<Self> {
        match path.extension().and_then(OsStr::to_str)?.to_lowercase().as_str() {
            "cart" | "zip" => Some(Self::Package),
            "so" | "dylib" | "dll" => Some(Self::Library),
            "wasm" => Some(Self::Module),
            "lua" => Some(Self::Script),
            _ => None,
        }
    }
}

/// Reads a folder, a package, a library, a module or a script.
pub fn read(path: &Path) -> Result<Bundle, ReadError> {
    if !path.exists() {
        return Err(ReadError::Missing);
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let lone = || {
        let mut gatherer = Gatherer::default();
        add_file(&mut gatherer, &name, path)?;
        gatherer.finish().into_values().next().ok_or(ReadError::Hidden)
    };
    Ok(match Packaging::of(path).ok_or(ReadError::UnknownKind)? {
        Packaging::Folder if manifest_in(path).is_none() => return Err(BundleError::NoManifest.into()),
        Packaging::Folder => bundle(read_folder(path, files::is_content)?)?,
        Packaging::Package if !path.is_file() => return Err(ReadError::NotAFile),
        Packaging::Package => bundle(unpack(BufReader::new(File::open(path).map_err(unreadable("it"))?))?)?,
        Packaging::Script => Bundle::of_script(&name, lone()?, RUNNERS)?,
        Packaging::Module => match lone()? {
            module if wasm4::is_game(&module) => {
                Bundle::of_wasm4(&name, module, wasm4::label(path), RUNNERS)?
            }
            module => read_module(module)?,
        },
        Packaging::Library => read_library(lone()?)?,
    })
}

/// Makes a cartridge of files. A script or a WASM-4 module gets this console's runner.
pub fn bundle(files: Files) -> Result<Bundle, BundleError> {
    Bundle::new(files, RUNNERS)
}

/// The path of a folder's manifest, if it has one.
pub fn manifest_in(folder: &Path) -> Option<PathBuf> {
    Some(folder.join(MANIFEST)).filter(|usual| usual.exists()).or_else(|| {
        let entries = fs::read_dir(folder).ok()?.flatten();
        entries
            .filter(|entry| is_manifest(&entry.file_name().to_string_lossy()))
            .map(|entry| entry.path())
            .max()
    })
}

/// Reads a folder's manifest alone.
pub fn read_manifest(folder: &Path) -> Result<Manifest, ReadError> {
    let path = manifest_in(folder).ok_or(BundleError::NoManifest)?;
    let bytes = disk::read_limited(&path, TOML_FILE).map_err(unreadable(MANIFEST))?;
    Ok(Manifest::parse(&bytes).map_err(BundleError::from)?)
}

/// Finds out whether a cartridge's library or module loads, and gives the kind that it plays as. A script is not
/// looked at.
pub fn try_loading(bundle: &Bundle) -> Result<Kind, ReadError> {
    let kind = bundle.manifest().kind();
    if !matches!(kind, Kind::Native | Kind::Wasm) {
        return Ok(kind);
    }
    let worker = ChildWorker::start_best(bundle, &[], &Log::Nowhere)
        .map_err(|fault| ReadError::Unloadable { library: bundle.manifest().code_file(), fault })?;
    Ok(if worker.is_module() { Kind::Wasm } else { kind })
}

fn embedded_files(code: Executable, what: &'static str) -> Result<Files, ReadError> {
    let mut gatherer = Gatherer::default();
    for (name, bytes) in ChildWorker::start(code, &[], io::sink())?.embedded_files()? {
        gatherer.add(&name, bytes)?;
    }
    Some(gatherer.finish())
        .filter(|files| files.contains_key(MANIFEST))
        .ok_or(ReadError::NoEmbeddedManifest(what))
}

fn read_library(library: Cow<'static, [u8]>) -> Result<Bundle, ReadError> {
    let mut files = embedded_files(Executable::Library(&library), "library")?;
    let manifest = Manifest::parse(&files[MANIFEST]).map_err(BundleError::from)?;
    if manifest.kind() == Kind::Native {
        files.insert(manifest.code_file(), library);
    }
    Ok(bundle(files)?)
}

fn read_module(module: Cow<'static, [u8]>) -> Result<Bundle, ReadError> {
    let mut files = embedded_files(Executable::Module(&module), "module")?;
    super::add_module(&mut files, module);
    Ok(super::module_alone(files)?)
}

/// The files in a folder, but for clutter, exported sites, and the files and folders whose names are not `wanted`.
pub fn read_folder(folder: &Path, wanted: impl Fn(&str) -> bool) -> Result<Files, ReadError> {
    let root = folder.canonicalize().map_err(unreadable(folder.display()))?;
    let mut gatherer = Gatherer::default();
    add_folder(&mut gatherer, &root, &root, "", &wanted)?;
    Ok(gatherer.finish())
}

fn add_file(gatherer: &mut Gatherer, name: &str, path: &Path) -> Result<(), ReadError> {
    match disk::read_limited(path, gatherer.room()) {
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Err(BundleError::TooLarge.into()),
        read => Ok(gatherer.add(name, read.map_err(unreadable(name))?)?),
    }
}

fn add_folder(
    gatherer: &mut Gatherer,
    root: &Path,
    folder: &Path,
    prefix: &str,
    wanted: &dyn Fn(&str) -> bool,
) -> Result<(), ReadError> {
    if prefix.matches('/').count() > FOLDER_DEPTH {
        return Err(ReadError::TooDeep(prefix.into()));
    }
    for entry in fs::read_dir(folder).map_err(unreadable(folder.display()))? {
        let entry = entry.map_err(unreadable(folder.display()))?;
        let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().to_string_lossy()));
        if is_clutter(&name) || !wanted(&name) || is_exported_site(&path) {
            continue;
        }
        if path.is_symlink()
            && !(path.is_file() && path.canonicalize().is_ok_and(|real| real.starts_with(root)))
        {
            return Err(ReadError::Link(name));
        }
        if path.is_dir() {
            add_folder(gatherer, root, &path, &format!("{name}/"), wanted)?
        } else {
            add_file(gatherer, &name, &path)?
        }
    }
    Ok(())
}
