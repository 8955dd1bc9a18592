//! The desktop's side of the shell's seams: the cartridge folder, and threads.

use std::{path::Path, sync::Arc, thread};

use multicart_engine::{
    cartridge::{Bundle, Manifest},
    store::Home,
};
use multicart_shell::{
    catalog::{Catalog, Cause, Entry, Library},
    screens::Context,
    tasks::{Background, Job, Tasks},
};

use crate::{author, catalog};

/// What the screens of a window share, for the player with these folders.
pub fn context(home: &Home) -> Context {
    Context::new(super::for_window(home), Arc::new(Installed(home.clone())), Tasks::new(Threads))
}

/// Gives each job a thread of its own.
pub struct Threads;

impl Background for Threads {
    fn start(&self, job: Job) -> Job {
        let thread = thread::spawn(job);
        Box::new(|| drop(thread.join()))
    }
}

/// The bundled games, and those in a player's cartridge folder.
pub struct Installed(pub Home);

impl Library for Installed {
    fn bundled(&self) -> Catalog {
        catalog::bundled(&self.0)
    }

    fn scan(&self) -> Catalog {
        catalog::scan(&self.0)
    }

    fn watch(&self, deliver: Box<dyn FnMut(Catalog) + Send>) -> Box<dyn Send> {
        let home = self.0.clone();
        // A console does this once, just after its first frame, which is also the time to tidy up.
        thread::spawn(move || super::strays::clear_strays(&home));
        Box::new(catalog::watch(self.0.clone(), deliver))
    }

    fn installed(&self, id: &str) -> Option<Arc<Bundle>> {
        catalog::installed(&self.0, id).ok()
    }

    fn read(&self, path: &Path) -> Result<Bundle, Cause> {
        Ok(catalog::read(path)?)
    }

    fn install(&self, path: &Path) -> Result<Arc<Manifest>, Cause> {
        Ok(author::install(&self.0, path)?)
    }

    fn remove(&self, entry: &Entry) -> Result<(), Cause> {
        Ok(catalog::remove_entry(&self.0, entry)?)
    }

    fn removed(&self) -> Catalog {
        catalog::removed(&self.0)
    }

    fn restore_bundled(&self, id: &str) -> Result<(), Cause> {
        while let Some(entry) = self.scan().find(id).filter(|entry| entry.path().is_some()) {
            catalog::remove_entry(&self.0, entry)?;
        }
        Ok(catalog::restore_bundled(&self.0, id).map(drop)?)
    }
}
