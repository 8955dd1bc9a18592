//! A game on this console alone: its start, pause, rewind and results.

mod launch;
mod local;
mod overlay;
mod pause;
mod results;

pub use launch::{Launch, resume, start};
pub use local::LocalGame;
