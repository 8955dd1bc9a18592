//! A game on this console alone: its start, pause, rewind and results.

mod consent;
mod launch;
mod local;
mod overlay;
mod pause;
mod results;
mod rewind;
mod screen;
mod tuning;

pub use launch::{Launch, resume, start};
pub use local::LocalGame;
