//! Why a game did not start.

use std::error::Error;

use crate::play::{Fault, PlayError};

/// An error from a lower layer, which the screens only show.
pub type Cause = Box<dyn Error + Send + Sync>;

/// It reads well after "Tetris could not start: ".
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("it is no longer installed")]
    Removed,
    /// The cartridge's files cannot be read.
    #[error("{0}")]
    Unreadable(Cause),
    /// The cartridge does not have the chosen mode, option or bot.
    #[error("{0}")]
    Choices(Cause),
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error("the saved game does not load: {0}")]
    Save(PlayError),
}
