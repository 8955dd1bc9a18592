//! Telling the cartridges in the player's folder from the subfolders that only hold some.

use std::{
    fs,
    path::{Path, PathBuf},
};

use multicart_engine::{cartridge::files::is_clutter, limits::SHELF_DEPTH};

use super::{Packaging, manifest_in};

/// A folder with one of these is a game that has lost its manifest.
const SIGNS_OF_A_GAME: [&str; 2] = ["main.lua", "Cargo.toml"];

/// All that looks like a cartridge, at any depth: the shallowest first, and then by name.
pub fn cartridges_in(top: &Path) -> Vec<(PathBuf, Packaging)> {
    let mut found = Vec::new();
    gather(top, 0, &mut found);
    found.sort_by_cached_key(|(path, _)| (path.components().count(), path.clone()));
    found
}

/// Says whether the folder holds anything, cartridge or not.
fn gather(folder: &Path, depth: usize, found: &mut Vec<(PathBuf, Packaging)>) -> bool {
    let Ok(items) = fs::read_dir(folder) else { return true };
    let mut holds_anything = false;
    for item in items.flatten().filter(|item| !is_clutter(&item.file_name().to_string_lossy())) {
        let (path, kind, before) = (item.path(), item.file_type().ok(), found.len());
        // A link is not followed as a subfolder, since it may lead anywhere, or in a circle.
        if kind.is_some_and(|kind| kind.is_dir()) && depth < SHELF_DEPTH && !is_game(&path) {
            let has_files = gather(&path, depth + 1, found);
            holds_anything |= has_files;
            // At the top, a folder of other files is listed as broken, so that the player learns what it lacks.
            if !has_files || found.len() > before || depth > 0 {
                continue;
            }
        }
        holds_anything = true;
        let is_file = kind.is_some_and(|kind| kind.is_file());
        let packaging = if is_file { Packaging::of_file(&path) } else { Packaging::of(&path) };
        found.extend(packaging.map(|packaging| (path, packaging)));
    }
    holds_anything
}

fn is_game(folder: &Path) -> bool {
    manifest_in(folder).is_some() || SIGNS_OF_A_GAME.iter().any(|name| folder.join(name).exists())
}
