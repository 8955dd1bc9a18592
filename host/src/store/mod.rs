//! The only code that writes the player's files.

pub mod disk;
mod home;

pub use home::Home;
