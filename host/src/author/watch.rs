//! Builds a cartridge again whenever its author saves.

use std::{
    env::consts::DLL_SUFFIX,
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

use multicart_engine::cartridge::{Bundle, MANIFEST, files::is_clutter};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::{
    Builds,
    source::{SourceError, build, is_cargo_project, is_play_script},
};
use crate::{
    catalog::{self, Packaging},
    system::disk,
};

/// An editor saves in several steps. The files are read once they have been left alone this long.
const SETTLE: Duration = Duration::from_millis(25);

pub enum Rebuild {
    /// Cargo has started.
    Building,
    Built(Result<Arc<Bundle>, SourceError>),
}

#[derive(Debug, thiserror::Error)]
pub enum WatchError {
    #[error("there is no such file or folder")]
    Missing,
    #[error("it is neither a .lua file nor a folder with a {MANIFEST}: `multicart new` makes one")]
    NoCartridge,
    #[error("it cannot be watched: {0}")]
    System(notify::Error),
}

/// Dropping it ends the watching.
pub struct Watch {
    _watcher: RecommendedWatcher,
}

impl Watch {
    /// Calls `deliver` from another thread, for the cartridge as it is now and then after each save.
    pub fn start(path: &Path, deliver: impl Fn(Rebuild) + Send + 'static) -> Result<Self, WatchError> {
        let path = dunce::canonicalize(path).map_err(|_| WatchError::Missing)?;
        if !(catalog::manifest_in(&path).is_some() || path.is_file() && Packaging::of(&path).is_some()) {
            return Err(WatchError::NoCartridge);
        }
        let (saved, saves) = mpsc::channel();
        saved.send(()).ok();
        let matters = matters(path.clone());
        let on_event = move |event: notify::Result<notify::Event>| {
            if event.is_ok_and(|it| it.need_rescan() || !it.kind.is_access() && it.paths.iter().any(&matters))
            {
                saved.send(()).ok();
            }
        };
        // Many editors save by replacing the file, which shows only when its folder is watched.
        let (folder, depth) = match path.parent().filter(|_| path.is_file()) {
            Some(parent) => (parent, RecursiveMode::NonRecursive),
            None => (path.as_path(), RecursiveMode::Recursive),
        };
        let watcher = notify::recommended_watcher(on_event)
            .and_then(|mut watcher| watcher.watch(folder, depth).map(|()| watcher))
            .map_err(WatchError::System)?;
        thread::spawn(move || {
            while saves.recv().is_ok() {
                while saves.recv_timeout(SETTLE).is_ok() {}
                if is_cargo_project(&path) {
                    deliver(Rebuild::Building);
                }
                deliver(Rebuild::Built(build(&path, Builds::Playable).map(Arc::new)));
            }
        });
        Ok(Self { _watcher: watcher })
    }
}

/// Whether a changed file is one of the author's, and not something that building or packing wrote.
fn matters(cartridge: PathBuf) -> impl Fn(&PathBuf) -> bool {
    let is_built_here = is_cargo_project(&cartridge);
    move |changed| {
        let Some(name) = disk::name_within(&cartridge, changed) else { return false };
        // Cargo makes its folder under a name that only begins with "target".
        let is_cargos =
            name.starts_with("target") && !name.split('/').next().is_some_and(|top| top.contains('.'));
        let is_build = name.ends_with(DLL_SUFFIX) || name.ends_with(".wasm");
        let is_output = is_built_here && (is_cargos || name == "Cargo.lock" || is_build);
        // A log may be this very program's output, which would reload it for ever.
        let is_beside_the_game = is_play_script(&name) || name.ends_with(".cart") || name.ends_with(".log");
        !(is_output || is_beside_the_game || is_clutter(&name))
    }
}
