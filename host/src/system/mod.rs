//! The desktop's side of the seams: the disk, worker processes, threads, the clock and chance.

mod console;
pub mod disk;
pub mod embedded;
mod locked;
pub mod log;
mod storage;
mod strays;

use std::{path::Path, sync::Arc};

pub use console::{Installed, Threads, context};
use directories::ProjectDirs;
use multicart_engine::{store::Home, system::System};
pub use storage::Disk;

use crate::worker::Processes;

/// The player's folders: `MULTICART_HOME` if it is set, else the platform's usual ones, else one in the working
/// directory.
pub fn find_home() -> Home {
    if let Some(root) = std::env::var_os("MULTICART_HOME").filter(|root| !root.is_empty()) {
        return home_at(root);
    }
    match ProjectDirs::from("", "", "multicart") {
        Some(dirs) => Home::new(
            Arc::new(Disk::PATIENT),
            dirs.data_dir().into(),
            dirs.config_dir().into(),
            dirs.cache_dir().into(),
        ),
        None => home_at(".multicart"),
    }
}

/// The player's folders, all under one.
pub fn home_at(root: impl AsRef<Path>) -> Home {
    let root = std::path::absolute(&root).unwrap_or_else(|_| root.as_ref().into());
    Home::at(Arc::new(Disk::PATIENT), &root)
}

/// For a command, which waits its turn when another console has a lock.
pub fn for_command(home: &Home) -> System {
    System {
        home: home.clone(),
        launcher: Arc::new(Processes),
        clock: jiff::Zoned::now,
        random: rand::random,
    }
}

/// For the window, which never waits on a lock and tries the write again later.
pub fn for_window(home: &Home) -> System {
    for_command(&home.through(Arc::new(Disk::IMPATIENT)))
}
