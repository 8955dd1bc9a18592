//! The only code that writes the player's files.

pub mod disk;
mod home;
#[cfg(test)]
mod mutation;
pub mod names;
mod notice;
pub mod scores;
pub mod settings;
mod sharing;
pub mod text;

pub use home::Home;
pub use notice::Notice;
