//! The terminal that the console is started from, and the desktop that it runs on.
#![allow(unsafe_code)]

use std::{ffi::OsStr, fmt::Display, os::unix::ffi::OsStrExt, path::PathBuf, time::Duration};

/// The file that takes anything and keeps nothing.
pub const NOWHERE: &str = "/dev/null";

/// Quotes a word, if need be, for a command that someone will paste into a shell.
pub fn shell_word(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

/// A desktop opens no terminal for a program here, so there is none to close.
pub fn close_own_terminal() {}

/// Shows a failure to a player who has no terminal. Here the desktop's log takes standard error.
pub fn alert(_: &impl Display) {}

/// A path as SDL reports it.
pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}

/// Does the waiting for the window's events that SDL would do badly, and gives the time that is left for SDL to wait.
pub fn wait_for_events(timeout: Duration) -> Duration {
    timeout
}

/// Ends a [`wait_for_events`].
pub fn stop_waiting() {}

/// Takes whole pages out of the resident memory. The system maps them again should they be read.
///
/// # Safety
///
/// They must hold only constants of the program's file.
pub unsafe fn page_out(pages: &[u8]) {
    // SAFETY: such pages read the same afterwards.
    unsafe { libc::madvise(pages.as_ptr().cast_mut().cast(), pages.len(), libc::MADV_DONTNEED) };
}
