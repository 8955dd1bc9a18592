//! Playing a game: its start, its ticks, pause and rewind, and its end.

mod calm;
mod effects;
mod launch;
mod pause;
mod results;
mod screen;
mod stage;
mod stopped;

use std::path::Path;

pub use calm::Calm;
pub use launch::{Launch, resume, start};
pub use results::{Ended, Results};
pub use screen::Game;
pub use stage::{Stage, subtitle};
pub use stopped::{Stopped, sentence};

use super::{Context, Go, viewer};

/// The one way from a score or a result to its replay.
pub fn watch_replay(path: &Path, cx: &mut Context) -> Go {
    Go::push(viewer::open(path, cx))
}
