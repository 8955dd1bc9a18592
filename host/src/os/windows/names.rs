//! Spelling the names that Windows does not take for a file's: `con`, `nul.lua`, `end.`, `why?`.
//!
//! The character at fault is written as `%` and its code, so a game with such a name plays and saves like any other.

use std::{
    borrow::Cow,
    path::{Component, Path, PathBuf},
};

/// What a path that has a cartridge's names in it is called on the disk.
pub fn spelled(path: &Path) -> Cow<'_, Path> {
    let respelled = |part: Component| match part {
        Component::Normal(name) => name.to_str().map(escape).filter(|escaped| **escaped != *name),
        _ => None,
    };
    if path.components().all(|part| respelled(part).is_none()) {
        return path.into();
    }
    let parts = path.components().map(|part| respelled(part).map_or(part.as_os_str().into(), PathBuf::from));
    parts.collect::<PathBuf>().into()
}

/// The reverse of [`spelled`], for the last name in a path.
pub fn meant(path: PathBuf) -> PathBuf {
    let name = path.file_name().and_then(|name| name.to_str()).filter(|name| name.contains('%'));
    match name.and_then(|name| Some(unescape(name)).filter(|plain| escape(plain) == name)) {
        Some(plain) => path.with_file_name(plain),
        None => path,
    }
}

fn escape(name: &str) -> String {
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(' ');
    let is_at_fault = |at: usize, character: char| {
        character < ' '
            || "<>:\"|?*".contains(character)
            || (at + 1 == name.len() && ". ".contains(character))
            || (at == 0 && is_device(stem))
    };
    let spell = |(at, it)| if is_at_fault(at, it) { format!("%{:02X}", it as u8) } else { it.into() };
    name.char_indices().map(spell).collect()
}

fn unescape(name: &str) -> String {
    let mut parts = name.split('%');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |plain, part| {
        let code = part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        // Every character that is ever escaped is one of these.
        match code.map(char::from).filter(|it| *it <= ' ' || "<>:\"|?*.acnplACNPL".contains(*it)) {
            Some(character) => format!("{plain}{character}{}", &part[2..]),
            None => format!("{plain}%{part}"),
        }
    })
}

fn is_device(stem: &str) -> bool {
    let stem = stem.to_ascii_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&&*stem)
        || port.is_some_and(|number| number.chars().count() == 1 && "0123456789¹²³".contains(number))
}
