//! What a cartridge is: a [`Manifest`], and a [`Bundle`] of files in memory.

mod bundle;
pub mod files;
mod manifest;
mod parse;

pub use bundle::{Bundle, RUNNER};
pub use manifest::{
    Action, BUTTONS, Control, GameOption, Kind, MANIFEST, Manifest, Mode, Pace, Rank, is_reserved_key,
};
pub use parse::{id_from, is_id, manifest_of_script, title_from};
