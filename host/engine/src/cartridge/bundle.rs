//! A cartridge in memory: an unchanging set of named files, wherever it came from.

use std::{
    borrow::Cow,
    io::{self, Cursor, Write},
    sync::Arc,
};

use multicart_sdk::console::FileNames;
use zip::{CompressionMethod, DateTime, ZipWriter, write::SimpleFileOptions};

use super::{BundleError, Kind, MANIFEST, Manifest, files::Files, manifest_of_script};

/// Where a bundle keeps its runner. No folder or package can bring a hidden file, so none can bring a runner.
pub const RUNNER: &str = ".runner";

/// The libraries that run the games which have none of their own.
#[derive(Debug, Clone, Copy, Default)]
pub struct Runners {
    pub lua: &'static [u8],
    pub wasm4: &'static [u8],
}

pub struct Bundle {
    manifest: Arc<Manifest>,
    files: Files,
    names: FileNames,
    hash: String,
}

impl Bundle {
    /// Checks that the manifest is sound and that its code is among the files. A script or a WASM-4 module gets
    /// its runner, unless the files are a kept build and have their own.
    ///
    /// Of a library and a module one is enough, and the bundle's manifest names only those that are there.
    pub fn new(mut files: Files, runners: Runners) -> Result<Self, BundleError> {
        let mut manifest = Manifest::parse(files.get(MANIFEST).ok_or(BundleError::NoManifest)?)?;
        if manifest.kind() == Kind::Native {
            manifest.module = manifest.module.and_then(|name| Some(names_of(&files).find(&name)?.to_owned()));
        }
        let code = manifest.code_file();
        if !files.contains_key(&code) {
            // A library built by something other than cargo may keep the `-` in its name.
            let as_written =
                manifest.library.as_ref().map(|library| code.replace(&manifest.library_stem(), library));
            let names = names_of(&files);
            let found = names.find(&code).or_else(|| names.find(&as_written?));
            match found.and_then(|name| files.remove(name)) {
                Some(bytes) => _ = files.insert(code, bytes),
                None if manifest.kind() == Kind::Native && manifest.module.is_some() => {
                    manifest.library = None
                }
                None => return Err(missing_code(&manifest, |name| files.contains_key(name))),
            }
        }
        let names = names_of(&files);
        if manifest.file_for_runner().is_some() {
            let runner = if manifest.kind() == Kind::Lua { runners.lua } else { runners.wasm4 };
            files.entry(RUNNER.into()).or_insert(runner.into());
        }
        let mut hasher = blake3::Hasher::new();
        for part in files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]) {
            hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
        }
        Ok(Self {
            manifest: manifest.into(),
            files,
            names,
            hash: hasher.finalize().to_hex()[..32].to_owned(),
        })
    }

    /// The cartridge that a lone script makes.
    pub fn of_script(name: &str, script: Cow<'static, [u8]>, runners: Runners) -> Result<Self, BundleError> {
        let manifest = manifest_of_script(name, &script)?.into_bytes().into();
        Self::new(Files::from([(MANIFEST.to_owned(), manifest), (name.to_owned(), script)]), runners)
    }

    pub fn manifest(&self) -> &Arc<Manifest> {
        &self.manifest
    }

    /// 32 hex digits that cover every file, and the runner of a script.
    pub fn hash(&self) -> &str {
        &self.hash
    }

    /// The file that a game means by a name. [`FileNames::find`] has the rules.
    pub fn file(&self, name: &str) -> Option<&[u8]> {
        self.files.get(name).or_else(|| self.files.get(self.names.find(name)?)).map(AsRef::as_ref)
    }

    pub fn names(&self) -> &FileNames {
        &self.names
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

    /// The code that a worker loads, which for a script is its runner, and the files that this code may read.
    pub fn code_and_files(&self) -> (&[u8], Vec<(&str, &[u8])>) {
        let code = if self.manifest.file_for_runner().is_some() {
            RUNNER.to_owned()
        } else {
            self.manifest.code_file()
        };
        let is_code = |name: &str| name == code || Some(name) == self.module_name();
        (self.file(&code).unwrap_or_default(), self.files().filter(|(name, _)| !is_code(name)).collect())
    }

    /// The portable build of a Rust game, if it has one.
    pub fn module(&self) -> Option<&[u8]> {
        self.file(self.module_name()?)
    }

    fn module_name(&self) -> Option<&str> {
        self.manifest.module.as_deref().filter(|_| matches!(self.manifest.kind(), Kind::Native | Kind::Wasm))
    }

    /// For a script, a cartridge whose game starts if the script compiles. None of the script is run.
    pub fn syntax_trial(&self) -> Option<Self> {
        let name = self.manifest.script.clone()?;
        let script = self.file(&name)?;
        let script = script.strip_prefix("\u{feff}".as_bytes()).unwrap_or(script);
        // On the first line, so that errors keep their line numbers. A `#!` line becomes a comment.
        let opening = if script.starts_with(b"#") { "--" } else { "" };
        let trial = [b"function draw() end do return end ", opening.as_bytes(), script].concat();
        let files = Files::from([(RUNNER.into(), self.files.get(RUNNER)?.clone()), (name, trial.into())]);
        Some(Self {
            manifest: self.manifest.clone(),
            names: names_of(&files),
            files,
            hash: self.hash.clone(),
        })
    }

    /// The cartridge as a `.cart`. The same files always give the same bytes.
    pub fn pack(&self) -> io::Result<Vec<u8>> {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
        let options = options.last_modified_time(DateTime::default()).unix_permissions(0o644);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in self.files() {
            zip.start_file(name, options)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

fn names_of(files: &Files) -> FileNames {
    FileNames::new(files.keys().map(String::as_str))
}

fn missing_code(manifest: &Manifest, has: impl Fn(&str) -> bool) -> BundleError {
    let code = manifest.code_file();
    match (manifest.kind(), manifest.library_files().find(|(_, name)| has(name))) {
        (Kind::Wasm, _) if has("Cargo.toml") => BundleError::ModuleNotBuilt(code),
        (Kind::Wasm, _) => BundleError::NoModule(code),
        (Kind::Lua, _) => BundleError::NoScript(code),
        (Kind::Wasm4, _) => BundleError::NoWasm4(code),
        (Kind::Native, Some((system, _))) => BundleError::OtherPlatform(system),
        (Kind::Native, None) if has("Cargo.toml") => BundleError::NotBuilt(code),
        (Kind::Native, None) => BundleError::NoLibrary(code),
    }
}
