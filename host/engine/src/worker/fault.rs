//! The ways in which a cartridge can go wrong, in plain words.

use serde::{Deserialize, Serialize};

use crate::limits::{CALL_TIME, MIB, WORKER_MEMORY};

/// Why a call into a cartridge gave no answer. It reads well after "Tetris stopped: ".
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Fault {
    /// The library or module is no cartridge that this console can run.
    #[error("{0}")]
    Unloadable(String),
    /// The cartridge's own words: a bad setup, or an error in a script, which may take several lines.
    #[error("{0}")]
    Refused(String),
    #[error("it panicked: {0}")]
    Panicked(String),
    /// The worker's process ended.
    #[error("{0}")]
    Crashed(String),
    /// Something outside ended the worker's process. It is not the cartridge's doing.
    #[error("its process was killed")]
    Killed,
    #[error("it hung: one call took more than the limit of {} s", CALL_TIME.as_secs())]
    Hung,
    /// It went past a limit, or sent what no worker should.
    #[error("{0}")]
    Broke(String),
    /// This machine would not start a worker. It is not the cartridge's doing.
    #[error("no process could be started for it: {0}")]
    NoWorker(String),
    /// The player left while the console was waiting. It is not the cartridge's doing.
    #[error("the console stopped waiting for it")]
    Interrupted,
}

impl Fault {
    /// Whether the same input would bring it about again.
    pub fn is_the_cartridges(&self) -> bool {
        !matches!(self, Self::Killed | Self::NoWorker(_) | Self::Interrupted)
    }

    /// Whether to try once more. A worker can be killed or stalled from outside, so only a fault that repeats counts.
    pub fn deserves_second_try(&self) -> bool {
        *self != Self::Interrupted
    }

    pub fn stack_overflow() -> Self {
        Self::Crashed("it overflowed its stack".into())
    }

    pub fn out_of_memory() -> Self {
        Self::Crashed(format!("it ran out of memory: the limit is {} MiB", WORKER_MEMORY / MIB))
    }

    /// The fault of a worker whose reply makes no sense.
    pub fn nonsense() -> Self {
        Self::Broke("it sent the console nonsense".into())
    }
}
