//! One running game: its ticks, its journal, rewind, replay and rollback.

mod builds;
mod channels;
pub mod daily;
mod input;
pub mod journal;
mod keeper;
mod keyframes;
mod machine;
mod plan;
mod recorder;
mod replay;
mod resume;
mod rollback;
pub mod script;
mod session;
mod timeline;

use std::{io, time::Duration};

pub use input::{Hand, Hands, Held};
use journal::format::FormatError;
pub use machine::{Cap, Machine, Snapshot, StateHash, Step, Stepped};
pub use plan::{ChoiceError, Choices, Occupant, Plan};
pub use recorder::{ClosedGame, Recorder};
pub use replay::{Replay, verify};
pub use resume::{Waiting, waiting};
pub use rollback::{Keyframe, Moment, Rollback};
pub use session::Session;
pub use timeline::{KEYFRAME_EVERY, OnProgress};

pub use crate::worker::{Fault, Stroke};

/// How long a tick lasts, and so the time that it and its picture have between them.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / multicart_sdk::TICKS_PER_SECOND as u64);

/// Why a saved game or a replay does not play. It reads well after the file's name and a colon.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error("it cannot be opened: {0}")]
    Unreadable(String),
    #[error("it does not play as it was recorded: it first differs between ticks {from} and {to}")]
    Differs { from: u32, to: u32 },
    #[error("it needs the cartridge {game} {version} (build {build}), which is not installed")]
    Missing { game: String, version: String, build: String },
    #[error("{cause}, since the installed {game} is not the build that made it ({version}, {build})")]
    OtherBuild { cause: Box<PlayError>, game: String, version: String, build: String },
}

impl PlayError {
    /// Whether the file itself is to blame, so that trying later or on this machine again will not help.
    pub fn is_for_good(&self) -> bool {
        match self {
            Self::Fault(fault) => fault.is_the_cartridges(),
            Self::Format(FormatError::Newer(_)) | Self::Missing { .. } | Self::Unreadable(_) => false,
            Self::Format(_) | Self::Differs { .. } | Self::OtherBuild { .. } => true,
        }
    }
}

impl From<io::Error> for PlayError {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}
