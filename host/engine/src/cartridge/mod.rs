//! What a cartridge is: a [`Manifest`], and a [`Bundle`] of files in memory.

mod bundle;
mod error;
pub mod files;
mod manifest;
mod package;
mod parse;
mod players;
mod rules;
mod wasm4;

pub use bundle::{Bundle, RUNNER, Runners};
pub use error::{BadValue, BundleError, Flaw, ManifestError, PathError, UnknownMode};
pub use manifest::{
    Action, Axis, BUTTONS, Control, GameOption, Kind, MANIFEST, Manifest, Mode, Pace, Rank, Stick, WheelWay,
    is_reserved_key,
};
pub use package::unpack;
pub use parse::{id_from, manifest_of_script, title_from};
pub use players::PlayerCount;
pub use rules::is_id;
pub use wasm4::{POINTER_MIDDLE, POINTER_RIGHT, Wasm4Label};
