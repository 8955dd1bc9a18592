//! Writes a new cartridge: a small game to edit, and all that it needs with no checkout at hand.

use std::{fs, io, path::Path};

use include_dir::{Dir, include_dir};
use multicart_engine::cartridge::{id_from, is_id, title_from};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    Lua,
    Rust,
}

#[derive(Debug, thiserror::Error)]
pub enum ScaffoldError {
    #[error("its name gives the game its id, so it needs from 1 to 64 letters or digits")]
    NoId,
    #[error("it exists and is not an empty folder: choose another name")]
    Taken,
    #[error("it cannot be written: {0}")]
    Unwritable(io::Error),
}

static SDK_SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../sdk/src");
/// The console's own lock file. Cargo keeps the versions that a new game needs from it, and drops the rest.
const LOCK: &str = include_str!("../../../Cargo.lock");

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../templates/", $name))
    };
}

/// Fills `folder`, which must be new or have nothing but hidden files, and gives the game's id.
pub fn scaffold(folder: &Path, language: Language) -> Result<String, ScaffoldError> {
    let whole =
        folder.canonicalize().or_else(|_| std::path::absolute(folder)).map_err(ScaffoldError::Unwritable)?;
    let name = whole.file_name().unwrap_or_default().to_string_lossy();
    let id = id_from(&name);
    if !is_id(&id) {
        return Err(ScaffoldError::NoId);
    }
    let is_visible = |entry: fs::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    if folder.is_file() || fs::read_dir(folder).is_ok_and(|entries| entries.flatten().any(is_visible)) {
        return Err(ScaffoldError::Taken);
    }
    let files = files(&id, &title_from(&name), language);
    write_all(folder, &files).map_err(ScaffoldError::Unwritable)?;
    Ok(id)
}

fn files(id: &str, title: &str, language: Language) -> Vec<(String, Vec<u8>)> {
    let library = crate_name(id);
    let code = match language {
        Language::Lua => "script = \"main.lua\"".to_owned(),
        Language::Rust => format!("library = \"{library}\""),
    };
    let manifest = template!("cartridge.toml.in").replace("@id@", id).replace("@code@", &code);
    let manifest = manifest.replace("@title@", &toml::Value::from(title).to_string());
    let cargo = template!("rust/Cargo.toml.in").replace("@library@", &library);
    let mut texts = vec![
        ("cartridge.toml", manifest.as_str()),
        ("test.script", template!("test.script")),
        (".gitignore", template!("gitignore")),
    ];
    texts.extend(match language {
        Language::Lua => vec![
            ("main.lua", template!("lua/main.lua")),
            (".luarc.json", template!("lua/luarc.json")),
            ("types/multicart.lua", include_str!("../../../sdk/lua/multicart.lua")),
        ],
        Language::Rust => vec![
            ("Cargo.toml", cargo.as_str()),
            ("Cargo.lock", LOCK),
            ("src/lib.rs", template!("rust/lib.rs")),
            ("sdk/Cargo.toml", include_str!("../../../sdk/Cargo.toml")),
        ],
    });
    let mut files = texts.into_iter().map(|(name, text)| (name.into(), text.into())).collect();
    if language == Language::Rust {
        add_sdk(&SDK_SOURCE, &mut files);
    }
    files
}

fn add_sdk(folder: &Dir, files: &mut Vec<(String, Vec<u8>)>) {
    files.extend(
        folder.files().map(|file| (format!("sdk/src/{}", file.path().display()), file.contents().into())),
    );
    folder.dirs().for_each(|inner| add_sdk(inner, files));
}

/// The id, unless cargo would refuse it or take it for another crate.
fn crate_name(id: &str) -> String {
    let ascii: String = id.chars().filter(char::is_ascii).collect();
    let is_taken = |name: &str| {
        ["std", "core", "alloc", "test", "self", "super", "crate"].contains(&name)
            || LOCK.replace('_', "-").contains(&format!("name = \"{name}\""))
    };
    let is_free = ascii.starts_with(|c: char| c.is_ascii_alphabetic()) && !is_taken(&ascii.replace('_', "-"));
    if is_free { ascii } else { format!("game-{ascii}") }
}

fn write_all(folder: &Path, files: &[(String, Vec<u8>)]) -> io::Result<()> {
    // A hidden file that is there already, such as a `.gitignore`, is the author's.
    for (path, bytes) in
        files.iter().map(|(name, bytes)| (folder.join(name), bytes)).filter(|it| !it.0.exists())
    {
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_id_gives_a_name_that_cargo_takes() {
        let names = ["drift", "3d-maze", "serde_json", "test", "blåbær", "игра"].map(crate_name);
        assert_eq!(names, ["drift", "game-3d-maze", "game-serde_json", "game-test", "blbr", "game-"]);
    }
}
