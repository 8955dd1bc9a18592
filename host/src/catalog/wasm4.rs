//! Telling a lone WASM-4 game from other modules, and reading the picture and the description beside it.

use std::path::{Path, PathBuf};

use multicart_engine::{
    cartridge::Wasm4Label,
    limits::{MIB, TOML_FILE},
    text::decode,
};
use wasmparser::{Parser, Payload, TypeRef};

use super::blurb::Blurb;
use crate::system::disk;

/// The endings that are looked for, in order.
const PICTURES: [&str; 6] = ["png", "jpg", "jpeg", "PNG", "JPG", "JPEG"];
const DESCRIPTIONS: [&str; 4] = ["md", "txt", "MD", "TXT"];
const PICTURE_FILE: usize = 16 * MIB;

/// Whether a module imports WASM-4's memory. Its runner finds any damage after the imports.
pub fn is_game(module: &[u8]) -> bool {
    Parser::new(0).parse_all(module).map_while(Result::ok).any(|payload| {
        let Payload::ImportSection(imports) = payload else { return false };
        let mut imports = imports.into_iter().map_while(Result::ok);
        imports.any(|it| matches!((it.module, it.name, it.ty), ("env", "memory", TypeRef::Memory(_))))
    })
}

/// Where a module's picture and description may be.
pub fn label_paths(module: &Path) -> impl Iterator<Item = PathBuf> {
    PICTURES.into_iter().chain(DESCRIPTIONS).map(|ending| module.with_extension(ending))
}

/// A file that cannot be read is left out, since the game plays without it.
pub fn label(module: &Path) -> Wasm4Label {
    let first = |endings: &[&str], limit| {
        endings.iter().find_map(|ending| {
            let bytes = disk::read_limited(&module.with_extension(ending), limit).ok()?;
            Some((ending.to_lowercase(), bytes))
        })
    };
    let text = first(&DESCRIPTIONS, TOML_FILE).map(|(_, bytes)| decode(&bytes)).unwrap_or_default();
    let Blurb { description, help } = Blurb::of(&text);
    let cover = first(&PICTURES, PICTURE_FILE).map(|(ending, bytes)| (format!("cover.{ending}"), bytes));
    Wasm4Label { description, help, cover }
}
