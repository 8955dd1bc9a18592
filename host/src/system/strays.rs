//! Clearing away the half-written files that a kill leaves among the player's.

use std::{
    fs::{self, File},
    path::Path,
    time::Duration,
};

use multicart_engine::store::Home;

use super::disk::STAGED;
use crate::os::files;

/// A writer locks its file just after making it, so an empty one may be in use though it is not locked.
const EMPTY_FOR: Duration = Duration::from_secs(60);

/// Deletes the staged files that no console is writing. The folders of cartridges are their authors', and left alone.
pub fn clear_strays(home: &Home) {
    for folder in [home.data(), home.config(), home.cache(), &home.cartridges()] {
        clear(folder, false);
    }
    for folder in [
        home.scores(),
        home.saves(),
        home.replays(),
        home.history(),
        home.progress(),
        home.builds(),
        home.captures(),
    ] {
        clear(&folder, true);
    }
}

fn clear(folder: &Path, with_inner_folders: bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let Ok(kind) = entry.file_type() else { continue };
        if kind.is_dir() && with_inner_folders {
            clear(&entry.path(), true);
        } else if kind.is_file() && entry.file_name().as_encoded_bytes().starts_with(STAGED.as_bytes()) {
            // One that cannot be deleted is only clutter, and is tried again at the next start.
            let _ = delete_if_abandoned(&entry.path());
        }
    }
}

fn delete_if_abandoned(path: &Path) -> std::io::Result<()> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if metadata.len() > 0 || metadata.modified()?.elapsed().is_ok_and(|age| age > EMPTY_FOR) {
        files::try_lock(&file)?;
        fs::remove_file(path)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::{disk, home_at};

    #[test]
    fn what_a_kill_left_is_cleared_and_what_is_being_written_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let home = home_at(folder.path());
        let write = |name: &str| {
            disk::replace_unsynced(&folder.path().join(name), b"half").unwrap();
            folder.path().join(name)
        };
        let strays = [
            ".new-a1",
            "scores/.new-b2",
            "saves/2048/.new-c3",
            "progress/wick/.new-e5",
            "builds/ab/assets/.new-d4",
        ]
        .map(write);
        let others = ["scores/2048.csv", "cartridges/mine/.new-idea"].map(write);
        let (_, busy) = disk::stage(&home.scores().join("tetris.csv"), b"half").unwrap();
        clear_strays(&home);
        assert!(strays.iter().all(|path| !path.exists()));
        assert!(others.iter().all(|path| path.exists()) && busy.path().exists());
    }
}
