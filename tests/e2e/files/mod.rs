//! The player's scores and settings, on a real disk.

mod scores;
mod settings;
