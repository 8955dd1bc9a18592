//! Why files are no cartridge. Each error is one line, which reads well after the cartridge's name.

use std::env::consts::OS;

use super::{BUTTONS, MANIFEST, PlayerCount};
use crate::limits::{MIB, PACKAGE, PACKAGE_FILES, TABLE_OPTIONS, TOML_FILE};

/// Why a set of files, or a package of them, makes no [`Bundle`](super::Bundle).
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BundleError {
    #[error("there is no {MANIFEST} in it")]
    NoManifest,
    #[error(transparent)]
    Manifest(#[from] ManifestError),
    #[error(transparent)]
    Path(#[from] PathError),
    #[error("its files are over the limit of {} MiB unpacked", PACKAGE / MIB)]
    TooLarge,
    #[error("it has more than the limit of {PACKAGE_FILES} files")]
    ManyFiles,
    #[error("the package is cut short or damaged: if it is not still being copied, get it again")]
    CutShort,
    #[error("the package is damaged, and its file {0} cannot be unpacked: get it again")]
    Damaged(String),
    #[error("it is empty, or some other kind of file under a package's name: get it again")]
    NoPackage,
    #[error("the package is {0}, which is not supported: zip it again with the default settings")]
    Unsupported(&'static str),
    #[error("{0} is a link, which a package may not hold")]
    Link(String),
    #[error("the package holds more than one cartridge, in {0} and {1}: zip each by itself")]
    SeveralCartridges(String, String),
    #[error("its script {0} is missing")]
    NoScript(String),
    #[error("its WASM-4 module {0} is missing")]
    NoWasm4(String),
    #[error("its library {0} is missing")]
    NoLibrary(String),
    #[error("its library {0} is missing: build it with `multicart pack`")]
    NotBuilt(String),
    #[error("its module {0} is missing")]
    NoModule(String),
    #[error("its module {0} is missing: build it with `multicart pack`")]
    ModuleNotBuilt(String),
    #[error("it was built for another platform ({0}), and this is {OS}")]
    OtherPlatform(&'static str),
}

/// A path that no file of a cartridge may have.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PathError {
    #[error("the path {0:?} is refused: some systems cannot have a : in a file's name")]
    Colon(String),
    #[error("the path {0:?} is refused: it must stay inside the cartridge, and may not start with /")]
    Outside(String),
}

/// Why text is no [`Manifest`](super::Manifest).
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ManifestError {
    #[error("{MANIFEST} is over the limit of {} MiB", TOML_FILE / MIB)]
    TooLarge,
    /// It is not TOML, or a value is missing or of the wrong kind. The message is the TOML reader's.
    #[error("{file}{}: {message}", line.map(|line| format!(", line {line}")).unwrap_or_default())]
    Syntax { file: String, line: Option<usize>, message: String },
    #[error("it needs Multicart {0} or later, and this is {ours}", ours = env!("CARGO_PKG_VERSION"))]
    NeedsNewerConsole(String),
    #[error("{MANIFEST}: {0}")]
    Invalid(#[from] Flaw),
}

/// A rule that a manifest breaks.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("console = {0} is not a version in quotes, such as \"1.0\"")]
    ConsoleVersion(String),
    #[error("there are more than the limit of {limit} {list}")]
    LongList { list: String, limit: usize },
    #[error(
        "its score tables have {0} ranked options, counting each once for every mode that has it, and the limit is \
         {TABLE_OPTIONS}"
    )]
    LargeTables(usize),
    #[error("{kind} {id:?} must be 1 to 64 letters, digits, - and _")]
    BadId { kind: &'static str, id: String },
    #[error("{kind} {id} is there twice")]
    SecondId { kind: &'static str, id: String },
    #[error("the title is empty")]
    NoTitle,
    #[error("give exactly one of library and script, or a module in the library's place")]
    NoCode,
    #[error("a WASM-4 game has no other code: leave out library, module and script")]
    BesideWasm4,
    #[error("library {0:?} is a path: give its bare name, and put it beside the manifest")]
    LibraryPath(String),
    #[error(transparent)]
    Path(#[from] PathError),
    #[error("accent: {0}")]
    Accent(String),
    #[error("mode {mode} has {players}, but a mode has 1 to 4, with the least first")]
    Players { mode: String, players: PlayerCount },
    #[error("the resolution is {width}x{height}, but it must be from 1x1 to 1280x720")]
    Resolution { width: u32, height: u32 },
    #[error("axis {axis} {problem}")]
    Axis { axis: String, problem: &'static str },
    /// In the words of [`Manifest::mode`](super::Manifest::mode).
    #[error("{0}")]
    UnknownMode(UnknownMode),
    #[error("action pointer is the mouse button: leave it out and set pointer = true")]
    PointerAction,
    #[error("action {0} needs two lists in seat_keys, one for each player")]
    SeatKeys(String),
    #[error("action {action} uses the key {key}, which the console keeps for itself")]
    ReservedKey { action: String, key: String },
    #[error("action {action} uses the button {button:?}, but games have {}", BUTTONS.join(", "))]
    UnknownButton { action: String, button: String },
    #[error("option {option} {problem}")]
    Control { option: String, problem: &'static str },
    /// In the words that refuse any value of an option.
    #[error("the default of {0}")]
    Default(BadValue),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{game} has no mode {mode:?}: its modes are {known}")]
pub struct UnknownMode {
    pub game: String,
    pub mode: String,
    pub known: String,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("option {option} cannot be {value:?}: it takes {allowed}")]
pub struct BadValue {
    pub option: String,
    pub value: String,
    pub allowed: String,
}
