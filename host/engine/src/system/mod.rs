//! All that the engine needs from outside. The desktop provides one [`System`], and tests another in memory.

mod launcher;
mod memory;
mod storage;

use std::sync::Arc;

use jiff::Zoned;
pub use launcher::{InProcess, Launcher, Log};
pub use memory::{Change, Memory};
pub use storage::{Durability, FileInfo, Lock, LockedFile, Storage, in_use, too_large};

use crate::{
    cartridge::Bundle,
    play::{Machine, Plan},
    store::Home,
    worker::Fault,
};

/// A clone is cheap, and can go to another thread.
#[derive(Clone)]
pub struct System {
    pub home: Home,
    pub launcher: Arc<dyn Launcher>,
    /// The date and time where the player is. It names files and dates scores; no game ever sees it.
    pub clock: fn() -> Zoned,
    /// Bits that nobody can predict.
    pub random: fn() -> u64,
}

impl System {
    pub fn now(&self) -> Zoned {
        (self.clock)()
    }

    /// A seed for a new game.
    pub fn fresh_seed(&self) -> u64 {
        Self::seed_from((self.random)())
    }

    /// Makes a seed of random bits. It is small enough for every JSON reader, and for Lua, to hold exactly.
    pub fn seed_from(bits: u64) -> u64 {
        bits >> 11
    }

    /// Starts a game whose printing goes to its cartridge's log.
    pub fn start(&self, bundle: Arc<Bundle>, plan: Plan) -> Result<Machine, Fault> {
        let log = Log::of(&self.home, &bundle.manifest().id);
        Machine::start(&*self.launcher, bundle, plan, &log)
    }
}
