//! Keeps the window's size from one start to the next.

use std::path::PathBuf;

use multicart_engine::store::Home;

use crate::{platform::WindowSize, system::disk};

const LONGEST: usize = 4096;

fn path(home: &Home) -> PathBuf {
    home.data().join("window.toml")
}

/// `None` if no size was kept, or the file makes no sense. The window then gets its first size again.
pub fn read(home: &Home) -> Option<WindowSize> {
    toml::from_slice(&disk::read_limited(&path(home), LONGEST).ok()?).ok()
}

/// The window is closing, so nobody could be told of a failure, and all that it costs is the size.
pub fn write(home: &Home, size: WindowSize) {
    if let Ok(text) = toml::to_string(&size) {
        _ = disk::replace_unsynced(&path(home), text.as_bytes());
    }
}
