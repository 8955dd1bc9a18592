//! The child process that runs a cartridge, and the wire to it.
//!
//! The console's own process never runs cartridge code, and trusts nothing that a worker sends.

mod child;
mod library;
mod module;
mod native;
mod process;
mod spawn;
pub mod wire;

pub use child::serve;
pub use process::{ChildWorker, Executable, Processes, while_waiting};
pub use spawn::{ARGUMENT, use_program};
