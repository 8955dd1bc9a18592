//! Where a cartridge on the shelf has its files.

use std::path::{Path, PathBuf};

use multicart_engine::{
    cartridge::{Bundle, Kind, id_from},
    limits::PACKAGE,
};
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
    },
}

impl Source for Place {
    fn open(&self) -> Result<Bundle, Cause> {
        Ok(match self {
            Self::Bundled(game) => bundled::bundle(game)?,
            Self::Disk { path, .. } => super::read(path)?,
        })
    }

    /// It reads no other file, where it can.
    fn file(&self, name: &str) -> Option<Vec<u8>> {
        let mut names = [name.to_owned(), format!("assets/{name}")].into_iter();
        let direct = match self {
            Self::Bundled(game) => names.find_map(|name| bundled::file(game, &name)).map(<[u8]>::to_vec),
            Self::Disk { path, packaging: Packaging::Folder, .. } => {
                names.find_map(|name| disk::read_limited(&path.join(name), PACKAGE).ok())
            }
            Self::Disk { .. } => None,
        };
        direct.or_else(|| self.open().ok()?.file(name).map(<[u8]>::to_vec))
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
        (id, if *packaging == Packaging::Script { Kind::Lua } else { Kind::Native })
    }
}
