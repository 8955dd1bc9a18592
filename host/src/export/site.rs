//! The files of a site.
//!
//! All that the page loads is in scripts, as xz in base64. A browser runs a script where it would refuse to fetch a
//! file: in a page that is opened from the disk, and in a sandboxed iframe. It also needs no help from the host to
//! arrive compressed.

use std::{
    collections::{BTreeMap, HashSet},
    error::Error,
    io::Write,
};

use base64::{Engine, engine::general_purpose::STANDARD};
use lzma_rust2::{CheckType, XzOptions, XzWriter};
use multicart_engine::cartridge::{Bundle, Kind};
use regex::{Captures, Regex};
use serde_json::json;

use super::{ExportError, WebPlayer, memory};
use crate::catalog::{
    self,
    site::{LICENCES, PARTS},
};

pub const INDEX: &str = "index.html";
/// The bytes in one script. The page's progress bar counts scripts.
const PIECE: usize = 256 << 10;

pub struct Site {
    pub(super) index: String,
    /// By their names in [`PARTS`].
    pub(super) parts: BTreeMap<String, Vec<u8>>,
}

impl Site {
    /// The games must be portable. `store` names the browser's database.
    pub fn new(
        player: &WebPlayer,
        games: &[impl AsRef<Bundle>],
        store: Option<&str>,
    ) -> Result<Self, ExportError> {
        let manifests: Vec<_> = games.iter().map(|game| game.as_ref().manifest()).collect();
        let mut ids = HashSet::new();
        if let Some(twin) = manifests.iter().find(|manifest| !ids.insert(&manifest.id)) {
            return Err(ExportError::SameId(twin.id.clone()));
        }
        let mut site = Self { index: String::new(), parts: BTreeMap::new() };
        let has = |kind| manifests.iter().any(|manifest| manifest.kind() == kind);
        let code = player.read(if has(Kind::Lua) { "player-and-lua.xz" } else { "player.xz" })?;
        let mut contents = json!({ "store": store, "player": site.add_pieces(&code) });
        if has(Kind::Wasm4) {
            contents["wasm4"] = site.add_pieces(&player.read("wasm4.xz")?).into();
        }
        let add_game = |game: &Bundle| match packed(game) {
            Ok(packed) => Ok(site.add_pieces(&packed)),
            Err(cause) => Err(ExportError::Unpackable { game: game.manifest().id.clone(), cause }),
        };
        contents["games"] =
            games.iter().map(AsRef::as_ref).map(add_game).collect::<Result<Vec<_>, _>>()?.into();

        let (title, description) = match manifests[..] {
            [only] => (only.title.clone(), only.description.clone()),
            _ => ("Multicart".into(), format!("{} games to play in a browser.", manifests.len())),
        };
        let blanks = BTreeMap::from([
            ("title", title),
            ("description", description),
            ("contents", contents.to_string()),
            ("script", site.add("js", player.read("page.js")?)),
            ("style", site.add("css", player.read("page.css")?)),
            ("icon", site.add("png", player.read("icon.png")?)),
        ]);
        site.parts.insert(LICENCES.into(), player.read(LICENCES)?);
        site.index = filled_in(&String::from_utf8_lossy(&player.read(INDEX)?), &blanks);
        Ok(site)
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.index.len() + self.parts.values().map(Vec::len).sum::<usize>()
    }

    /// Gives its path. A file is named by its hash, so that no cache mixes two versions of a site.
    fn add(&mut self, extension: &str, bytes: Vec<u8>) -> String {
        let name = format!("{}.{extension}", &blake3::hash(&bytes).to_hex()[..16]);
        let path = format!("{PARTS}/{name}");
        self.parts.insert(name, bytes);
        path
    }

    /// Gives the paths of the scripts, in order.
    fn add_pieces(&mut self, packed: &[u8]) -> Vec<String> {
        let script = |piece| format!("multicartPiece(\"{}\");\n", STANDARD.encode(piece));
        packed.chunks(PIECE).map(|piece| self.add("js", script(piece).into())).collect()
    }
}

/// All of a game's files are packed as one, so the assets that a Rust game's module repeats take room only once.
fn packed(game: &Bundle) -> Result<Vec<u8>, Box<dyn Error + Send + Sync>> {
    let mut files = catalog::files_of(game);
    if let Some(module) = game.module() {
        files.insert(game.manifest().code_file(), memory::limited(module)?.into());
    }
    let options = XzOptions { check_type: CheckType::Crc32, ..XzOptions::with_preset(6) };
    let mut writer = XzWriter::new(Vec::new(), options)?;
    writer.write_all(&postcard::to_stdvec(&files)?)?;
    Ok(writer.finish()?)
}

/// Puts each text, as HTML, in place of its `{{name}}`.
fn filled_in(template: &str, texts: &BTreeMap<&str, String>) -> String {
    const ESCAPES: [(char, &str); 5] =
        [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    let escaped =
        |text: &String| ESCAPES.iter().fold(text.clone(), |text, (sign, code)| text.replace(*sign, code));
    let blank = Regex::new(r"\{\{([a-z]+)\}\}").expect("the pattern is well formed");
    blank
        .replace_all(template, |found: &Captures| texts.get(&found[1]).map(escaped).unwrap_or_default())
        .into()
}
