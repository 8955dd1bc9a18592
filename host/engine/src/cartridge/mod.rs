//! What a cartridge is: a [`Manifest`], and a [`Bundle`] of files in memory.

mod bundle;
mod error;
pub mod files;
mod manifest;
mod package;
mod parse;
mod rules;

pub use bundle::{Bundle, RUNNER};
pub use error::{BadValue, BundleError, Flaw, ManifestError, PathError, UnknownMode};
pub use manifest::{
    Action, BUTTONS, Control, GameOption, Kind, MANIFEST, Manifest, Mode, Pace, Rank, is_reserved_key,
};
pub use package::unpack;
pub use parse::{id_from, manifest_of_script, title_from};
pub use rules::is_id;
