//! The games inside the console's own binary, as `build.rs` found them.

use super::{Bundle, BundleError, MANIFEST, Manifest, ManifestError, Runners, manifest_of_script};

/// One game's files. A lone script is the only file of its game.
pub type Embedded = &'static [(&'static str, &'static [u8])];

include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

pub fn games() -> impl Iterator<Item = Embedded> {
    GAMES.iter().copied()
}

/// The machine code of the games and the runners.
pub fn embedded_libraries() -> impl Iterator<Item = &'static [u8]> {
    let games = games().flatten().filter(|(name, _)| name.ends_with(std::env::consts::DLL_SUFFIX));
    games.map(|(_, bytes)| *bytes).chain([RUNNERS.lua, RUNNERS.wasm4])
}

/// Reads the manifest alone, which leaves the game's code on disk.
pub fn manifest(game: Embedded) -> Result<Manifest, ManifestError> {
    match (game, file(game, MANIFEST)) {
        ([(name, script)], None) => Manifest::parse(manifest_of_script(name, script)?.as_bytes()),
        (_, manifest) => Manifest::parse(manifest.unwrap_or_default()),
    }
}

pub fn file(game: Embedded, wanted: &str) -> Option<&'static [u8]> {
    game.iter().find(|(name, _)| *name == wanted).map(|(_, bytes)| *bytes)
}

pub fn bundle(game: Embedded) -> Result<Bundle, BundleError> {
    match *game {
        [(name, script)] => Bundle::of_script(name, script.into(), RUNNERS),
        _ => super::bundle(game.iter().map(|&(name, bytes)| (name.to_owned(), bytes.into())).collect()),
    }
}
