//! Opening a cartridge's library, and judging whether this console can call it.
#![allow(unsafe_code)]

use std::{error::Error, path::Path};

use abi_stable::{
    StableAbi,
    abi_stability::check_layout_compatibility,
    library::{AbiHeaderRef, ROOT_MODULE_LOADER_NAME_WITH_NUL, RootModule},
    sabi_types::VersionNumber,
};
use multicart_sdk::abi::CartridgeRef;

/// Why a file is no library that this console can call.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("the library is empty, or still being copied")]
    Empty,
    #[error("the library is cut short, or still being copied")]
    CutShort,
    #[error("it is not a library, whatever its name says")]
    NoLibrary,
    #[error("it was built for another platform ({theirs}), and this is {ours}")]
    OtherPlatform { theirs: &'static str, ours: &'static str },
    #[error("the system cannot load it: {0}")]
    System(String),
    #[error("it is a library, but not a Multicart cartridge")]
    Foreign,
    #[error("it was built with SDK {theirs}, and this console runs cartridges built with SDK {ours}.x")]
    OtherMajor { theirs: VersionNumber, ours: u32 },
    #[error("it was built with an altered SDK {0}, whose types do not match this console's")]
    Altered(VersionNumber),
    #[error("it failed while starting")]
    Failed,
}

/// Refuses, without running any of it, a file that the system's loader would crash on or explain badly.
pub fn look_over(bytes: &[u8]) -> Result<(), LoadError> {
    let built_for = match bytes {
        [0x7f, b'E', b'L', b'F', ..] => "linux",
        [b'M', b'Z', ..] => "windows",
        [0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => "macos",
        [] => return Err(LoadError::Empty),
        _ => return Err(LoadError::NoLibrary),
    };
    if built_for != std::env::consts::OS {
        return Err(LoadError::OtherPlatform { theirs: built_for, ours: std::env::consts::OS });
    }
    match built_for {
        "linux" => look_over_elf(bytes),
        "windows" => look_over_dll(bytes),
        _ => Ok(()),
    }
}

/// A number with its lowest byte first.
fn number_in(bytes: &[u8], at: usize, size: usize) -> Result<u64, LoadError> {
    let field = bytes.get(at..at + size).ok_or(LoadError::CutShort)?;
    Ok(field.iter().rev().fold(0, |number, byte| number << 8 | u64::from(*byte)))
}

fn look_over_dll(bytes: &[u8]) -> Result<(), LoadError> {
    let number = |at, size| number_in(bytes, at, size).map(|number| number as usize);
    let header = number(0x3c, 4)?;
    let processor = match number(header + 4, 2)? {
        0x14c => "x86",
        0x8664 => "x86_64",
        0xaa64 => "aarch64",
        _ => "an unknown processor",
    };
    if processor != std::env::consts::ARCH {
        return Err(LoadError::OtherPlatform { theirs: processor, ours: std::env::consts::ARCH });
    }
    let sections = header + 24 + number(header + 20, 2)?;
    for section in (sections..).step_by(40).take(number(header + 6, 2)?) {
        if number(section + 16, 4)? + number(section + 20, 4)? > bytes.len() {
            return Err(LoadError::CutShort);
        }
    }
    Ok(())
}

fn look_over_elf(bytes: &[u8]) -> Result<(), LoadError> {
    let number = |at, size| number_in(bytes, at, size);
    let processor = match number(0x12, 2)? {
        3 => "x86",
        40 => "arm",
        62 => "x86_64",
        183 => "aarch64",
        243 => "riscv64",
        _ => "an unknown processor",
    };
    if processor != std::env::consts::ARCH {
        return Err(LoadError::OtherPlatform { theirs: processor, ours: std::env::consts::ARCH });
    }
    // Linkers put the table of sections last, so a whole table means a whole file.
    let (start, entry, count) = match number(4, 1)? {
        1 => (number(0x20, 4)?, number(0x2e, 2)?, number(0x30, 2)?),
        _ => (number(0x28, 8)?, number(0x3a, 2)?, number(0x3c, 2)?),
    };
    if start.saturating_add(entry * count) > bytes.len() as u64 { Err(LoadError::CutShort) } else { Ok(()) }
}

/// Loads a library for good. It runs the library's code, so only a confined worker calls it.
pub fn open(path: &Path) -> Result<CartridgeRef, LoadError> {
    // SAFETY: a library's constructors can do anything, which is why this process holds nothing of the player's.
    let library = unsafe { libloading::Library::new(path) }.map_err(|error| {
        let reason = error.source().map_or_else(|| error.to_string(), ToString::to_string);
        LoadError::System(reason.replace(&format!("{}: ", path.display()), ""))
    })?;
    let library = Box::leak(Box::new(library));
    // SAFETY: abi_stable reserves this symbol for its header, and `upgrade` checks the header's magic string before
    // anything else is read. The library is never unloaded, so the reference lasts.
    let symbol = unsafe { library.get::<AbiHeaderRef>(ROOT_MODULE_LOADER_NAME_WITH_NUL.as_bytes()) };
    let header = symbol.map_err(|_| LoadError::Foreign)?.upgrade().map_err(|_| LoadError::Foreign)?;
    if header.root_mod_consts().name() != CartridgeRef::NAME {
        return Err(LoadError::Foreign);
    }

    let versions = header.version_strings().parsed().ok().zip(CartridgeRef::VERSION_STRINGS.parsed().ok());
    let ((theirs, ours), layout) = versions.zip(header.layout()).ok_or(LoadError::Foreign)?;
    if theirs.major != ours.major {
        return Err(LoadError::OtherMajor { theirs, ours: ours.major });
    }
    // abi_stable's own check only lets the library be the newer side, so the two are put in order here.
    let (older, newer) = if theirs.minor < ours.minor {
        (layout, CartridgeRef::LAYOUT)
    } else {
        (CartridgeRef::LAYOUT, layout)
    };
    check_layout_compatibility(older, newer).into_result().map_err(|_| LoadError::Altered(theirs))?;
    // SAFETY: the layouts agree but for what was appended, which either side reaches only through checked accessors.
    unsafe { header.unchecked_layout() }.map_err(|_| LoadError::Failed)
}
