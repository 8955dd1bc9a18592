//! A cartridge in memory: an unchanging set of named files, wherever it came from.

use std::{
    borrow::Cow,
    ffi::OsStr,
    io::{self, Write},
    path::Path,
    sync::Arc,
};

use super::{
    Kind, MANIFEST, Manifest, bundled,
    files::{self, Files, Gatherer},
    parse::manifest_of_script,
};
use crate::worker::{Fault, Worker};

/// Where a Lua bundle keeps its runner. No folder or package can bring a hidden file, so none can bring a runner.
const RUNNER: &str = ".runner";

/// The ways in which a cartridge lies on disk.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Folder,
    Package,
    Library,
    Script,
}

impl Form {
    /// The form that a path has, if it looks like a cartridge at all.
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

pub struct Bundle {
    manifest: Arc<Manifest>,
    files: Files,
    hash: String,
}

impl Bundle {
    /// Reads a folder, a `.cart`, a library or a script. The error is one line, and does not repeat the path.
    pub fn read(path: &Path) -> Result<Self, String> {
        if !path.exists() {
            return Err("there is no such file or folder".into());
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let lone = |name: &str| {
            let mut gatherer = Gatherer::default();
            gatherer.add_file(name.to_owned(), path)?;
            gatherer.finish().into_values().next().ok_or_else(|| "a hidden file is no cartridge".to_owned())
        };
        match Form::of(path)
            .ok_or("it is no cartridge: that is a folder, a .cart, a library or a .lua file")?
        {
            Form::Folder if !path.join(MANIFEST).exists() => Err(format!("there is no {MANIFEST} in it")),
            Form::Folder => Self::new(files::read_folder(path, files::is_content)?),
            Form::Package => Self::new(files::read_package(path)?),
            Form::Script => Self::of_script(&name, lone(&name)?),
            Form::Library => Self::of_library(lone(&name)?),
        }
    }

    /// Reads a folder that the console wrote from [`all_files`](Self::all_files), runner and all.
    pub fn read_kept(folder: &Path) -> Result<Self, String> {
        let mut files = files::read_folder(folder, |_| true)?;
        files.extend(std::fs::read(folder.join(RUNNER)).map(|runner| (RUNNER.to_owned(), runner.into())));
        Self::new(files)
    }

    /// Checks that the manifest is sound and that its code is among the files.
    pub fn new(mut files: Files) -> Result<Self, String> {
        let manifest =
            Manifest::parse(files.get(MANIFEST).ok_or_else(|| format!("there is no {MANIFEST} in it"))?)?;
        let code = manifest.code_file();
        // A library built by something other than cargo may keep the `-` in its name.
        let as_written =
            manifest.library.as_ref().map(|library| code.replace(&manifest.library_stem(), library));
        if !files.contains_key(&code) {
            let bytes = as_written.and_then(|name| files.remove(&name));
            files
                .insert(code, bytes.ok_or_else(|| missing_code(&manifest, |name| files.contains_key(name)))?);
        }
        if manifest.kind() == Kind::Lua {
            files.entry(RUNNER.into()).or_insert(bundled::RUNNER.into());
        }
        let mut hasher = blake3::Hasher::new();
        for part in files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]) {
            hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
        }
        Ok(Self { manifest: manifest.into(), files, hash: hasher.finalize().to_hex()[..32].to_owned() })
    }

    pub(super) fn of_script(name: &str, script: Cow<'static, [u8]>) -> Result<Self, String> {
        let manifest = manifest_of_script(name, &script)?.into_bytes().into();
        Self::new(Files::from([(MANIFEST.to_owned(), manifest), (name.to_owned(), script)]))
    }

    fn of_library(library: Cow<'static, [u8]>) -> Result<Self, String> {
        let embedded =
            Worker::start(&library, &[], io::sink()).and_then(|mut worker| worker.embedded_files());
        let mut gatherer = Gatherer::default();
        for (name, bytes) in embedded.map_err(|fault| fault.to_string())? {
            gatherer.add(name, bytes)?;
        }
        let mut files = gatherer.finish();
        let manifest = Manifest::parse(files.get(MANIFEST).ok_or("the library embeds no manifest")?)?;
        if manifest.kind() == Kind::Native {
            files.insert(manifest.code_file(), library);
        }
        Self::new(files)
    }

    pub fn manifest(&self) -> &Arc<Manifest> {
        &self.manifest
    }

    /// 32 hex digits that cover every file, and the runner of a script.
    pub fn hash(&self) -> &str {
        &self.hash
    }

    /// A file by its name, from which a leading `assets/` may be left out.
    pub fn file(&self, name: &str) -> Option<&[u8]> {
        self.files.get(name).or_else(|| self.files.get(&format!("assets/{name}"))).map(AsRef::as_ref)
    }

    /// The cartridge's own files, as a package would hold them.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.all_files().filter(|(name, _)| *name != RUNNER)
    }

    /// With the runner too: all that it takes to make this very build again.
    pub fn all_files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_ref()))
    }

    /// A name for one of these files that no other bundle's file has, for the renderer's and mixer's caches.
    pub fn qualify(&self, name: &str) -> String {
        format!("{}:{name}", &self.hash[..12])
    }

    /// The file behind a name from [`qualify`](Self::qualify), if it is this bundle's.
    pub fn resolve(&self, qualified: &str) -> Option<Vec<u8>> {
        self.file(qualified.strip_prefix(&self.hash[..12])?.strip_prefix(':')?).map(<[u8]>::to_vec)
    }

    /// Starts a worker with this cartridge loaded.
    pub fn start_worker(&self, log: impl Write + Send + 'static) -> Result<Worker, Fault> {
        let library =
            if self.manifest.kind() == Kind::Lua { RUNNER.to_owned() } else { self.manifest.code_file() };
        let files: Vec<_> = self.files().filter(|(name, _)| *name != library).collect();
        Worker::start(self.file(&library).unwrap_or_default(), &files, log)
    }

    /// Finds out whether the library loads. A script is not run.
    pub fn try_loading(&self) -> Result<(), String> {
        if self.manifest.kind() == Kind::Native {
            let code = self.manifest.code_file();
            Worker::start(self.file(&code).unwrap_or_default(), &[], io::sink())
                .map_err(|fault| format!("{code}: {fault}"))?;
        }
        Ok(())
    }
}

fn missing_code(manifest: &Manifest, has: impl Fn(&str) -> bool) -> String {
    let (code, stem) = (manifest.code_file(), manifest.library_stem());
    let others = [
        ("linux", format!("lib{stem}.so")),
        ("macos", format!("lib{stem}.dylib")),
        ("windows", format!("{stem}.dll")),
    ];
    match (manifest.kind(), others.iter().find(|(_, name)| has(name))) {
        (Kind::Lua, _) => format!("its script {code} is missing"),
        (Kind::Native, Some((system, _))) => {
            format!("it was built for another platform ({system}), and this is {}", std::env::consts::OS)
        }
        (Kind::Native, None) if has("Cargo.toml") => {
            format!("its library {code} is missing: build it with `multicart pack`")
        }
        (Kind::Native, None) => format!("its library {code} is missing"),
    }
}
