//! A cartridge in memory: an unchanging set of named files, wherever it came from.

use std::{
    borrow::Cow,
    io::{self, Cursor, Write},
    sync::Arc,
};

use multicart_sdk::console::FileNames;
use zip::{CompressionMethod, DateTime, ZipWriter, write::SimpleFileOptions};

use super::{BundleError, Kind, MANIFEST, Manifest, files::Files, manifest_of_script};

/// Where a Lua bundle keeps its runner. No folder or package can bring a hidden file, so none can bring a runner.
pub const RUNNER: &str = ".runner";

pub struct Bundle {
    manifest: Arc<Manifest>,
    files: Files,
    names: FileNames,
    hash: String,
}

impl Bundle {
    /// Checks that the manifest is sound and that its code is among the files. A script gets `runner`, the
    /// library that runs Lua, unless the files are a kept build and have their own.
    pub fn new(mut files: Files, runner: &'static [u8]) -> Result<Self, BundleError> {
        let manifest = Manifest::parse(files.get(MANIFEST).ok_or(BundleError::NoManifest)?)?;
        let code = manifest.code_file();
        if !files.contains_key(&code) {
            // A library built by something other than cargo may keep the `-` in its name.
            let as_written =
                manifest.library.as_ref().map(|library| code.replace(&manifest.library_stem(), library));
            let names = names_of(&files);
            let found = names.find(&code).or_else(|| names.find(&as_written?));
            let bytes = found.and_then(|name| files.remove(name));
            files
                .insert(code, bytes.ok_or_else(|| missing_code(&manifest, |name| files.contains_key(name)))?);
        }
        let names = names_of(&files);
        if manifest.kind() == Kind::Lua {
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
    pub fn of_script(
        name: &str,
        script: Cow<'static, [u8]>,
        runner: &'static [u8],
    ) -> Result<Self, BundleError> {
        let manifest = manifest_of_script(name, &script)?.into_bytes().into();
        Self::new(Files::from([(MANIFEST.to_owned(), manifest), (name.to_owned(), script)]), runner)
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
        let code =
            if self.manifest.kind() == Kind::Lua { RUNNER.to_owned() } else { self.manifest.code_file() };
        (self.file(&code).unwrap_or_default(), self.files().filter(|(name, _)| *name != code).collect())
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
    let (code, stem) = (manifest.code_file(), manifest.library_stem());
    let others = [
        ("linux", format!("lib{stem}.so")),
        ("macos", format!("lib{stem}.dylib")),
        ("windows", format!("{stem}.dll")),
    ];
    match (manifest.kind(), others.iter().find(|(_, name)| has(name))) {
        (Kind::Lua, _) => BundleError::NoScript(code),
        (Kind::Native, Some((system, _))) => BundleError::OtherPlatform(system),
        (Kind::Native, None) if has("Cargo.toml") => BundleError::NotBuilt(code),
        (Kind::Native, None) => BundleError::NoLibrary(code),
    }
}
