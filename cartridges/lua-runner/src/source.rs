//! Finding a script's text, and turning it into a function.
//!
//! Lua's own `#` depends on how a table with holes was built, which a snapshot does not keep. So each `#x` is
//! compiled as `true^x`, and the `^` of booleans is a length that depends on the contents alone. `^` binds just
//! above the unary operators and to the right, so every expression groups as before.

use mlua::{Function, Lua, chunk::ChunkMode};
use multicart_sdk::Setup;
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
    /// Looks beside the main script, and then from the top of the cartridge.
    pub fn find(setup: &Setup, name: &str) -> Result<Self, String> {
        let folder =
            setup.script().and_then(|script| Some(&script[..=script.rfind('/')?])).unwrap_or_default();
        let stem = name.replace('.', "/");
        let mut files = [folder, ""]
            .into_iter()
            .flat_map(|folder| [".lua", "/init.lua"].map(|end| format!("{folder}{stem}{end}")));
        let found = files.find_map(|file| Some((ByteBuf::from(setup.files().get(&file)?), file)));
        found.map(|(text, file)| Self { name: name.into(), file, text }).ok_or_else(|| format!(
            "module '{name}' not found: require loads only the cartridge's own Lua files, and it has no {folder}{stem}.lua"
        ))
    }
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
