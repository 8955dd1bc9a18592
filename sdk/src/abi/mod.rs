//! The boundary between a native library and the console. Authors never name it. A module has `wasm` in its place.
//!
//! Any 1.x cartridge loads in any 1.y console, so this only ever appends:
//! - a field at the end of [`Cartridge`] or [`Console`], which reads as `None` from an older peer;
//! - a method with a default at the end of [`Running`];
//! - a variant at the end of `Shape`, `Effect` or `Signal`, within its spare storage, which an older peer skips;
//! - a defaulted field of [`Setup`](crate::Setup), [`View`](crate::View) or [`Status`](crate::Status), which cross
//!   as MessagePack maps.
//!
//! The names of the package and of these types are checked on loading, and never change.
#![allow(missing_docs, non_local_definitions, unsafe_code, clippy::undocumented_unsafe_blocks)]

mod export;
mod glue;

pub use abi_stable::library::LibHeader;
use abi_stable::{
    StableAbi,
    library::RootModule,
    package_version_strings, sabi_trait,
    sabi_types::VersionStrings,
    std_types::{RBox, ROption, RResult, RSlice, RStr, RString, RVec},
};
pub use export::header;
pub use include_dir;
pub use rmp_serde::{from_slice as decode, to_vec_named as encode};

pub use crate::export::Exported;
use crate::{
    Weight,
    console::{Area, Effect_NE, Lettering, Point, Shape_NE, Signal_NE},
};

/// What a library exports.
#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = CartridgeRef)), missing_field(option))]
pub struct Cartridge {
    /// The embedded manifest and assets.
    pub files: extern "C" fn() -> RVec<File>,
    /// Starts a game, or restores one.
    #[sabi(last_prefix_field)]
    pub start: extern "C" fn(Start<'_>) -> Answer<GameBox>,
}

impl RootModule for CartridgeRef {
    abi_stable::declare_root_module_statics! {CartridgeRef}
    const BASE_NAME: &'static str = "multicart_cartridge";
    const NAME: &'static str = "multicart_cartridge";
    const VERSION_STRINGS: VersionStrings = package_version_strings!();
}

/// What the console offers a cartridge.
#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = ConsoleRef)), missing_field(option))]
pub struct Console {
    pub measure: extern "C" fn(RStr<'_>, f32, Weight, f32) -> Point,
    /// The most shapes that one frame may hold.
    #[sabi(last_prefix_field)]
    pub most_commands: u32,
    /// Since 1.1.
    pub measure_lettering: extern "C" fn(&Lettering, RSlice<'static, u8>) -> Point,
}

/// A file that lives as long as the process.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct File {
    pub name: RStr<'static>,
    pub bytes: RSlice<'static, u8>,
}

#[repr(C)]
#[derive(StableAbi)]
pub struct Start<'a> {
    pub console: ConsoleRef,
    /// An encoded `Setup`.
    pub setup: RSlice<'a, u8>,
    pub files: RSlice<'a, File>,
    pub snapshot: ROption<RSlice<'a, u8>>,
    /// The snapshot is from an earlier build.
    pub reload: bool,
}

#[repr(C)]
#[derive(Debug, StableAbi)]
pub struct Failure {
    pub message: RString,
    /// The message is a panic's, not one that the cartridge chose to give.
    pub panicked: bool,
}

pub type Answer<T> = RResult<T, Failure>;

#[repr(C)]
#[derive(StableAbi)]
pub struct Ticked {
    pub effects: RVec<Effect_NE>,
    pub over: bool,
}

#[repr(C)]
#[derive(StableAbi)]
pub struct Clipped {
    pub shape: Shape_NE,
    pub clip: Area,
}

#[repr(C)]
#[derive(StableAbi)]
pub struct Drawn {
    pub commands: RVec<Clipped>,
    pub moving: bool,
}

pub type GameBox = Running_TO<'static, RBox<()>>;

/// A game in progress. No call unwinds, and neither does dropping it. Players count from 1.
#[sabi_trait]
pub trait Running {
    fn update(&mut self, one: RSlice<'_, Signal_NE>, two: RSlice<'_, Signal_NE>) -> Answer<Ticked>;
    /// An encoded `Status`.
    fn status(&self) -> Answer<RVec<u8>>;
    /// Takes an encoded `View`.
    fn draw(&self, view: RSlice<'_, u8>) -> Answer<Drawn>;
    fn snapshot(&self) -> Answer<RVec<u8>>;
    fn digest(&self) -> Answer<RVec<u8>>;
    /// JSON text.
    fn inspect(&self) -> Answer<RString>;
    fn seat_bot(&mut self, player: u8, level: RStr<'_>) -> Answer<()>;
    #[sabi(last_prefix_field)]
    fn think(&mut self, player: u8) -> Answer<RVec<Signal_NE>>;
    /// Since 1.1: `update` with the signals of all four players.
    fn update_four(
        &mut self,
        one: RSlice<'_, Signal_NE>,
        two: RSlice<'_, Signal_NE>,
        _three: RSlice<'_, Signal_NE>,
        _four: RSlice<'_, Signal_NE>,
    ) -> Answer<Ticked> {
        self.update(one, two)
    }
    /// Since 1.1: the progress that this game has set, as JSON text.
    fn progress(&self) -> Answer<ROption<RString>> {
        RResult::ROk(ROption::RNone)
    }
}
