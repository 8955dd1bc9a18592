//! Finding a script's text, and turning it into a function.
//!
//! Lua's own `#` depends on how a table with holes was built, which a snapshot does not keep. So each `#x` is
//! compiled as `true^x`, and the `^` of booleans is a length that depends on the contents alone. `^` binds just
//! above the unary operators and to the right, so every expression groups as before.

use mlua::{Function, Lua, chunk::ChunkMode};
use multicart_sdk::{Result, Setup};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// What `require` finds.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Module {
    pub name: String,
    pub file: String,
    pub text: ByteBuf,
}

impl Module {
    /// `path` is the script's `package.path`.
    pub fn find(setup: &Setup, name: &str, path: &str) -> Result<Self> {
        let stem = name.replace('.', "/");
        let has_empty_part = stem.split('/').any(str::is_empty);
        let file = search(setup, &stem, &format!("{path};")).filter(|_| !has_empty_part);
        file.and_then(|file| Self::read(setup, name, &file)).ok_or_else(|| {
            let why = "require loads only the cartridge's own Lua files";
            format!("module '{name}' not found: {why}, and it has no {}{stem}.lua", folder_of(setup)).into()
        })
    }

    pub fn read(setup: &Setup, name: &str, file: &str) -> Option<Self> {
        Some(Self { name: name.into(), file: file.into(), text: ByteBuf::from(setup.files().get(file)?) })
    }
}

/// The first file that a template of `path` names, beside the main script or else from the top of the cartridge. An
/// empty template stands for the usual two.
pub fn search(setup: &Setup, stem: &str, path: &str) -> Option<String> {
    let templates = path.split(';').map(|template| match template {
        "" => vec!["?.lua", "?/init.lua"],
        template => vec![template.trim_start_matches("./")],
    });
    let mut files = templates.flat_map(|templates| {
        let names: Vec<_> = templates.iter().map(|template| template.replace('?', stem)).collect();
        [folder_of(setup), ""]
            .map(|folder| Vec::from_iter(names.iter().map(|name| format!("{folder}{name}"))))
    });
    files.find_map(|files| files.into_iter().find(|file| setup.files().get(file).is_some()))
}

/// That of the main script, with its `/`.
fn folder_of(setup: &Setup) -> &str {
    setup.script().and_then(|script| Some(&script[..=script.rfind('/')?])).unwrap_or_default()
}

/// Compiles text, never bytecode. `name` is a chunk name, such as `@main.lua`.
pub fn compile(lua: &Lua, name: &str, text: &[u8]) -> mlua::Result<Function> {
    let load = |text: &[u8]| lua.load(text).set_name(name).set_mode(ChunkMode::Text).into_function();
    let text = without_preamble(text);
    // A syntax error should quote what the author wrote.
    load(&with_steady_length(text)).map_err(|error| load(text).err().unwrap_or(error))
}

/// Drops a byte-order mark and a `#!` line, but not its line break.
fn without_preamble(text: &[u8]) -> &[u8] {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    if text.starts_with(b"#") { &text[line_length(text)..] } else { text }
}

fn line_length(text: &[u8]) -> usize {
    text.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(text.len())
}

fn with_steady_length(mut text: &[u8]) -> Vec<u8> {
    let mut rewritten = Vec::with_capacity(text.len());
    while let Some(&first) = text.first() {
        let length = match text {
            [b'-', b'-', rest @ ..] => 2 + long_bracket_length(rest).unwrap_or_else(|| line_length(rest)),
            [b'"' | b'\'', ..] => quoted_length(text),
            _ => long_bracket_length(text).unwrap_or(1),
        };
        let (piece, rest) = text.split_at(length);
        rewritten.extend_from_slice(if first == b'#' { b" true^" } else { piece });
        text = rest;
    }
    rewritten
}

/// The length of the `[==[ ... ]==]` that the text starts with, if it does.
fn long_bracket_length(text: &[u8]) -> Option<usize> {
    let level = text.strip_prefix(b"[")?.iter().take_while(|byte| **byte == b'=').count();
    let body = text[1 + level..].strip_prefix(b"[")?;
    let close = [b"]", &text[1..=level], b"]"].concat();
    let end = body.windows(close.len()).position(|window| window == close);
    Some(end.map_or(text.len(), |end| end + 2 * close.len()))
}

fn quoted_length(text: &[u8]) -> usize {
    let mut at = 1;
    while at < text.len() && text[at] != text[0] {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    text.len().min(at + 1)
}
