//! The tools of a cartridge's author: starting, building, reloading and checking. Nothing here knows of screens.

mod cargo;
pub mod check;
mod scaffold;
mod source;
mod watch;
mod workbench;

pub use scaffold::{Language, scaffold};
pub use source::{build, is_cargo_project};
pub use watch::{Change, Watch};
pub use workbench::{FrameTime, Workbench};

/// The time that a tick and its picture have between them.
pub const FRAME: std::time::Duration =
    std::time::Duration::from_nanos(1_000_000_000 / multicart_sdk::TICKS_PER_SECOND as u64);

/// What `check` and `dev` say of a game whose picture is not just a picture.
const DRAW_CHANGED_THE_GAME: &str = "draw changed the game. The console draws any number of times between two \
    ticks, or never, so saved games and replays would go wrong: make that change in update, and \
    keep what draw works out in local variables";
