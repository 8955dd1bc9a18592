//! The site's cartridges, which are fixed when it is exported.

use std::{cell::RefCell, collections::BTreeMap, path::Path, sync::Arc};

use multicart_engine::cartridge::{Bundle, BundleError, MANIFEST, Manifest, Runners, files::Files};
use multicart_media::render::small_cover;
use multicart_shell::catalog::{Catalog, Cause, Entry, Library, Source};

#[derive(Default, Clone)]
pub struct Shelf {
    pub runners: Runners,
    entries: Vec<Entry>,
}

impl Shelf {
    /// Takes a game's files by their names, in postcard's encoding.
    pub fn add(&mut self, game: &'static [u8]) -> Result<(), Cause> {
        let files: BTreeMap<String, &[u8]> = postcard::from_bytes(game)?;
        let manifest = Manifest::parse(files.get(MANIFEST).ok_or(BundleError::NoManifest)?)?;
        let files = files.into_iter().map(|(name, bytes)| (name, bytes.into())).collect();
        self.entries.push(Entry::new(Unpacked { files, runners: self.runners }, Some(manifest.into()), None));
        Ok(())
    }
}

#[derive(Debug)]
struct Unpacked {
    files: Files,
    runners: Runners,
}

impl Source for Unpacked {
    fn open(&self) -> Result<Bundle, Cause> {
        Ok(Bundle::new(self.files.clone(), self.runners)?)
    }

    /// Without the runner, which would only be hashed.
    fn cover(&self, name: &str) -> Option<Vec<u8>> {
        small_cover(Bundle::new(self.files.clone(), Runners::default()).ok()?.file(name)?).ok()
    }
}

fn fixed<T>() -> Result<T, Cause> {
    Err("this page plays only its own games and their replays".into())
}

impl Library for Shelf {
    fn bundled(&self) -> Catalog {
        Catalog::new(self.entries.clone())
    }

    fn scan(&self) -> Catalog {
        self.bundled()
    }

    fn watch(&self, mut deliver: Box<dyn FnMut(Catalog) + Send>) -> Box<dyn Send> {
        deliver(self.bundled());
        Box::new(())
    }

    fn read(&self, _: &Path) -> Result<Bundle, Cause> {
        fixed()
    }

    fn install(&self, _: &Path) -> Result<Arc<Manifest>, Cause> {
        fixed()
    }

    fn remove(&self, _: &Entry) -> Result<(), Cause> {
        fixed()
    }

    fn removed(&self) -> Catalog {
        Catalog::default()
    }

    fn restore_bundled(&self, _: &str) -> Result<(), Cause> {
        fixed()
    }
}

/// The files that a build's code may read. Fonts are known by their addresses, so each build is copied once, for good.
pub fn lasting_files(bundle: &Bundle) -> multicart_sdk::Files {
    thread_local!(static COPIES: RefCell<BTreeMap<String, multicart_sdk::Files>> = RefCell::default());
    let copy = || {
        let files = bundle.code_and_files().1.into_iter();
        files.map(|(name, bytes)| (&*name.to_owned().leak(), &*bytes.to_vec().leak())).collect()
    };
    COPIES.with_borrow_mut(|copies| copies.entry(bundle.hash().into()).or_insert_with(copy).clone())
}
