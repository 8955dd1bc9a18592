//! Why a game did not start.

use multicart_engine::{
    play::{ChoiceError, Fault, PlayError},
    store::{Unsaved, progress::ProgressError},
};

use crate::catalog::Cause;

/// It reads well after "Tetris could not start: ".
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("it is no longer installed")]
    Removed,
    /// The cartridge's files cannot be read.
    #[error("{0}")]
    Unreadable(Cause),
    /// The cartridge does not have the chosen mode, option or bot.
    #[error(transparent)]
    Choices(#[from] ChoiceError),
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error(transparent)]
    Progress(#[from] ProgressError),
    #[error("the saved game does not load: {0}")]
    Save(PlayError),
    #[error("its {} is still waiting to be saved: {}", .0.what, .0.cause)]
    Unsaved(Unsaved),
}
