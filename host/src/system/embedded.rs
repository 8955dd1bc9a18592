//! Keeping the libraries inside the console's own binary out of its resident memory.
#![allow(unsafe_code)]

use crate::{catalog::embedded_libraries, os::desktop::page_out};

/// A multiple of the size of a page on every system.
const PAGES: usize = 1 << 16;

/// Call it once these bytes have been copied to a worker or a file. If they are an embedded library, the console has no
/// more use for them, and the system maps them again should it read them after all.
pub fn release(bytes: &[u8]) {
    let Some(library) = embedded_libraries().find(|library| std::ptr::eq(*library, bytes)) else { return };
    let whole = library.get(library.as_ptr().align_offset(PAGES)..).unwrap_or_default();
    // SAFETY: these pages hold only constants of the program's file.
    unsafe { page_out(&whole[..whole.len() / PAGES * PAGES]) };
}
