//! All that differs between operating systems. `unix` and `windows` have the same files, which give the same names.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// Called whenever a worker has been silent for a while. An error ends the wait.
pub type KeepWaiting<'a> = &'a mut dyn FnMut() -> io::Result<()>;
