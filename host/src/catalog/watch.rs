//! Noticing changes in the cartridge folder while the console runs.

use std::{
    fs,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use multicart_engine::store::Home;
use multicart_shell::catalog::Catalog;
use notify::{RecursiveMode, Watcher as _};

use super::Broken;

/// How long a burst of changes, such as a copy, is left to go on before the folder is looked at.
const SETTLE: Duration = Duration::from_millis(150);
/// How often the folder is looked at where the system will not report changes.
const POLL: Duration = Duration::from_millis(700);

enum WatchEvent {
    Changed,
    Stop,
}

/// Dropping it ends the watching.
pub struct Watcher(mpsc::Sender<WatchEvent>);

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.send(WatchEvent::Stop);
    }
}

/// Calls `deliver` from another thread: with the catalog as soon as it is known, and again whenever it changes.
pub fn watch(home: Home, mut deliver: impl FnMut(Catalog) + Send + 'static) -> Watcher {
    let (sender, notes) = mpsc::channel();
    let watcher = Watcher(sender.clone());
    thread::spawn(move || {
        // New scripts and covers wait for the next look, which follows at once, so that the shelf fills without delay.
        let mut known = super::look(&home, Broken::Retry, &|_| false);
        deliver(known.clone());
        let changed = move |event: notify::Result<notify::Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                let _ = sender.send(WatchEvent::Changed);
            }
        };
        let mut system = notify::recommended_watcher(changed).ok();
        let mut watched = false;
        loop {
            // The folder may have been deleted, and its watch with it.
            watched &= home.cartridges().exists();
            if let Some(system) = system.as_mut().filter(|_| !watched) {
                let _ = fs::create_dir_all(home.cartridges());
                watched = system.watch(&home.cartridges(), RecursiveMode::Recursive).is_ok();
            }
            let catalog = super::look(&home, Broken::Believe, &|_| true);
            if catalog != known {
                known = catalog;
                deliver(known.clone());
            }
            if let Ok(WatchEvent::Stop) = notes.recv_timeout(if watched { Duration::MAX } else { POLL }) {
                return;
            }
            let settled = Instant::now() + SETTLE;
            loop {
                match notes.recv_timeout(settled.saturating_duration_since(Instant::now())) {
                    Ok(WatchEvent::Stop) => return,
                    Ok(WatchEvent::Changed) if Instant::now() < settled => {}
                    Ok(WatchEvent::Changed)
                    | Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => {
                        break;
                    }
                }
            }
        }
    });
    watcher
}
