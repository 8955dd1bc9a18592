//! Where a cartridge on the shelf has its files.

use std::path::{Path, PathBuf};

use multicart_engine::{
    cartridge::{Bundle, Kind, id_from},
    limits::PACKAGE,
};
use multicart_media::render::small_cover;
use multicart_shell::catalog::{Cause, Source};

use super::{
    Packaging,
    bundled::{self, Embedded},
};
use crate::system::disk;

#[derive(Debug)]
pub enum Place {
    Bundled(Embedded),
    /// The stamp changes when the files do.
    Disk {
        path: PathBuf,
        packaging: Packaging,
        stamp: u64,
        /// Where its cover is kept at a small size.
        cover_copy: PathBuf,
    },
}

impl Source for Place {
    fn open(&self) -> Result<Bundle, Cause> {
        Ok(match self {
            Self::Bundled(game) => bundled::bundle(game)?,
            Self::Disk { path, .. } => super::read(path)?,
        })
    }

    fn cover(&self, name: &str) -> Option<Vec<u8>> {
        let ready = match self {
            Self::Bundled(game) => bundled::file(game, name)
                .or_else(|| bundled::file(game, &format!("assets/{name}")))
                .map(<[u8]>::to_vec),
            Self::Disk { cover_copy, .. } => disk::read_limited(cover_copy, PACKAGE).ok(),
        };
        ready.or_else(|| small_cover(self.open().ok()?.file(name)?).ok())
    }

    fn path(&self) -> Option<&Path> {
        if let Self::Disk { path, .. } = self { Some(path) } else { None }
    }

    fn stamp(&self) -> u64 {
        if let Self::Disk { stamp, .. } = self { *stamp } else { 0 }
    }

    fn guess(&self) -> (String, Kind) {
        let Self::Disk { path, packaging, .. } = self else { return (String::new(), Kind::Native) };
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let id =
            id_from(stem.strip_prefix("lib").filter(|_| *packaging == Packaging::Library).unwrap_or(&stem));
        let kind = match packaging {
            Packaging::Script => Kind::Lua,
            Packaging::Module => Kind::Wasm,
            _ => Kind::Native,
        };
        (id, kind)
    }
}
