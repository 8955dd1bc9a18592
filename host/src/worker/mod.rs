//! The child process that runs a cartridge, its confinement, and the wire to it.
//!
//! The console's own process never runs cartridge code, and trusts nothing that a worker sends.

mod child;
mod confine;
mod death;
mod library;
mod native;
mod process;
mod ready;
mod spawn;
pub mod wire;

pub use child::serve;
pub use process::{ChildWorker, Processes, while_waiting};
pub use spawn::{ARGUMENT, use_program};
