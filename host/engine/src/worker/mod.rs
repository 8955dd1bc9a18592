//! How the console talks to a cartridge.
//!
//! The console sends [`Request`]s to a [`Worker`], wherever that runs. There a [`Server`] carries them out on a
//! [`Cartridge`]. The console trusts nothing that comes back.

mod fault;
mod linked;
pub mod module;
mod protocol;
mod running;
mod server;

pub use fault::Fault;
pub use linked::Linked;
pub use protocol::{MOST_EFFECTS, Ran, Reply, Request, Run, Stroke};
pub use running::{Cartridge, Running, Start, Ticked};
pub use server::Server;

/// A place where one cartridge is loaded. Dropping it ends the game in it.
pub trait Worker: Send {
    /// Makes several requests in one round trip, and gives a reply to each or the first fault.
    fn call(&mut self, requests: &[Request]) -> Result<Vec<Reply>, Fault>;

    /// The protections that this system could not give, if any.
    fn unconfined(&self) -> Option<&str> {
        None
    }
}
