//! Where saved games, replays, progress and kept builds lie among the player's files.

pub mod builds;
mod home;
pub mod progress;
pub mod saves;
mod unsaved;

pub use home::Home;
pub use unsaved::Unsaved;
