//! Finding the web player, which is built apart from the console because it needs another toolchain.

use std::{env, fs, path::PathBuf};

use multicart_engine::{cartridge::Manifest, store::Home};

use super::ExportError;

/// The folder that `scripts/web` writes.
pub struct WebPlayer(PathBuf);

impl WebPlayer {
    /// It is in `MULTICART_WEB` if that is set. Otherwise it is where a package or a checkout has it, or in the player's
    /// folder.
    pub fn find(home: &Home) -> Result<Self, ExportError> {
        let named = env::var_os("MULTICART_WEB").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let own = named.clone().unwrap_or_else(|| home.data().join("web"));
        let program = env::current_exe().ok().filter(|_| named.is_none());
        let near = program.iter().filter_map(|program| program.parent());
        let near =
            near.flat_map(|folder| ["web", "../share/multicart/web", "../web"].map(|it| folder.join(it)));
        let found: Vec<_> = near
            .chain([own.clone()])
            .filter_map(|folder| Some((fs::read_to_string(folder.join("version")).ok()?, folder)))
            .collect();
        match (found.iter().find(|(version, _)| version.trim() == env!("CARGO_PKG_VERSION")), found.last()) {
            (Some((_, folder)), _) => Ok(Self(folder.clone())),
            (None, Some((_, folder))) => Err(ExportError::OtherPlayer(folder.clone())),
            (None, None) => Err(ExportError::NoPlayer(own)),
        }
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>, ExportError> {
        let path = self.0.join(name);
        fs::read(&path).map_err(|cause| ExportError::Unreadable { path, cause })
    }

    /// The portable build of a Rust game that comes with the console.
    pub fn bundled_module(&self, game: &Manifest) -> Result<Vec<u8>, ExportError> {
        self.read(&format!("games/{}.wasm", game.id))
    }
}
