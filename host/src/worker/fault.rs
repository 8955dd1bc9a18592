//! The ways in which a cartridge can go wrong, in plain words.

use std::{os::unix::process::ExitStatusExt, process::ExitStatus};

use serde::{Deserialize, Serialize};

use crate::limits::{CALL_TIME, MIB, WORKER_MEMORY};

/// Why a call into a cartridge gave no answer. It reads well after "Tetris stopped: ".
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Fault {
    /// The library is no cartridge that this console can run.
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
        !matches!(self, Self::NoWorker(_) | Self::Interrupted)
    }

    pub(crate) fn nonsense() -> Self {
        Self::Broke("it sent the console nonsense".into())
    }

    /// Reads the cause of a death. Rust aborts for several reasons, which only its last words tell apart.
    pub(super) fn of_death(status: Option<ExitStatus>, last_words: &str) -> Self {
        Self::Crashed(
            match (status.and_then(|status| status.signal()), status.and_then(|status| status.code())) {
                (Some(libc::SIGABRT), _) if last_words.contains("overflowed its stack") => {
                    "it overflowed its stack".into()
                }
                (Some(libc::SIGABRT), _) if last_words.contains("memory allocation of") => {
                    format!("it ran out of memory: the limit is {} MiB", WORKER_MEMORY / MIB)
                }
                (Some(libc::SIGABRT), _) => "it aborted".into(),
                (Some(libc::SIGSEGV | libc::SIGBUS), _) => {
                    "it crashed on memory that is not its own (a segmentation fault)".into()
                }
                (Some(libc::SIGKILL), _) => "its process was killed".into(),
                (Some(signal), _) => format!("it crashed with signal {signal}"),
                (None, Some(code)) => format!("it quit by itself, with status {code}"),
                (None, None) => "its process is gone".into(),
            },
        )
    }
}
