//! One running game: its ticks, its journal, rewind and replay. Nothing here knows of SDL or of screens.

pub mod archive;
mod builds;
pub mod journal;
mod keyframes;
mod machine;
pub mod net;
mod plan;
pub mod proof;
mod recorder;
mod replay;
mod resume;
pub mod script;
mod session;
mod timeline;

use std::{path::PathBuf, time::Duration};

pub use builds::{code_on_disk, keep_build_for};
pub use machine::{Machine, Snapshot, StateHash, Step, Stepped};
pub use plan::{Choices, Plan, Seat, fresh_seed};
pub use recorder::Recorder;
pub use replay::{Replay, verify};
pub use resume::{Waiting, waiting};
pub use session::Session;
pub use timeline::Progress;

pub use crate::worker::{Fault, Stroke};

/// How long a tick lasts, and so the time that it and its picture have between them.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / multicart_sdk::TICKS_PER_SECOND as u64);

/// Why a saved game or a replay does not play. It reads well after the file's name and a colon.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error(transparent)]
    Format(#[from] journal::format::FormatError),
    #[error("it cannot be opened: {0}")]
    Unreadable(String),
    #[error("it does not play as it was recorded: it first differs between ticks {from} and {to}")]
    Differs { from: u32, to: u32 },
    #[error("it needs the cartridge {game} {version} (build {build}), which is not installed")]
    Missing { game: String, version: String, build: String },
    #[error("{cause}, since the installed {game} is not the build that made it ({version}, {build})")]
    OtherBuild { cause: Box<PlayError>, game: String, version: String, build: String },
    /// A saved game that will never load has been moved out of the way. A new game can start.
    #[error("{cause}. The saved game was set aside as {}", path.display())]
    SetAside { cause: Box<PlayError>, path: PathBuf },
}
