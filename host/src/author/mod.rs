//! The tools of a cartridge's author: starting, building, reloading and checking. Nothing here knows of screens.

mod builds;
mod cargo;
pub mod check;
mod scaffold;
mod source;
mod watch;
mod workbench;

pub use builds::{Builds, choose};
use multicart_engine::play::{Fault, Machine, Snapshot};
use multicart_sdk::View;
pub use scaffold::{Language, scaffold};
pub use source::{SourceError, build, install, is_cargo_project, try_starting};
pub use watch::{Rebuild, Watch, WatchError};
pub use workbench::{FrameTime, Workbench};

/// What `check` and `dev` say of a game whose `draw` changes its state. They draw it again from `undrawn`, for a
/// cartridge that can name what changed.
fn draw_changed_the_game(machine: &mut Machine, undrawn: &Snapshot, view: &View) -> String {
    let mut view = view.clone();
    view.audit = true;
    let what = match machine.restore(undrawn).and_then(|()| machine.draw(&view)) {
        Err(Fault::Refused(what)) => format!("{what}. "),
        _ => String::new(),
    };
    format!(
        "draw changed the game. {what}The console draws any number of times between two ticks, or never, so saved \
        games and replays would go wrong: make that change in update, and keep what draw works out in local variables"
    )
}
