//! Where saved games, replays and kept builds lie among the player's files.

pub mod builds;
mod home;
pub mod saves;
mod unsaved;

pub use home::Home;
pub use unsaved::Unsaved;
