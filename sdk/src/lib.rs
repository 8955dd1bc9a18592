//! Write games for the Multicart console.
//!
//! A game is a deterministic state machine: it gets a [`Setup`] and, 60 times a second, the players'
//! [`Input`], and answers with [`Effects`], a [`Status`] and a picture on a [`Canvas`]. In return the console
//! gives it saving, replays, rewind, score tables and network play.
//!
//! Implement [`Game`], call [`export!`], and put a `cartridge.toml` beside `Cargo.toml`:
//!
//! ```
//! use multicart_sdk::{Canvas, Color, Effects, Game, Input, Result, Setup, Status, testing::Rig};
//! use serde::{Deserialize, Serialize};
//!
//! #[derive(Serialize, Deserialize)]
//! struct Clicker {
//!     points: i64,
//! }
//!
//! impl Game for Clicker {
//!     fn new(_: &Setup) -> Result<Self> {
//!         Ok(Self { points: 0 })
//!     }
//!     fn update(&mut self, input: &Input, _: &mut Effects) {
//!         self.points += i64::from(input.pressed("a"));
//!     }
//!     fn status(&self) -> Status {
//!         Status::new(self.points).completed_if(self.points == 10)
//!     }
//!     fn draw(&self, canvas: &mut Canvas) {
//!         canvas.text(self.points, 640.0, 360.0, 96.0, Color::WHITE).center();
//!     }
//! }
//!
//! let mut rig = Rig::<Clicker>::new(Setup::new("play", &["a"]))?;
//! rig.tap("a");
//! assert_eq!(rig.status().scores, [1]);
//! # Ok::<(), multicart_sdk::Error>(())
//! ```
//!
//! # The one rule
//! The same setup and the same inputs must always give the same game. So the rules use no clock, disk, thread
//! or `HashMap` order, take their chance from [`Rng`] and their sines from [`math`]. `multicart check` tests this.
#![deny(missing_docs, unsafe_code)]

#[cfg_attr(target_family = "wasm", path = "abi/wasm/mod.rs")]
#[doc(hidden)]
pub mod abi;
mod bot;
mod canvas;
mod color;
#[doc(hidden)]
pub mod console;
mod digest;
mod effects;
mod error;
mod export;
mod files;
mod game;
mod input;
mod loops;
pub mod math;
mod player;
mod progress;
mod repeat;
mod rng;
#[doc(hidden)]
pub mod runner;
mod setup;
mod status;
pub mod testing;
mod tile_map;

pub use bot::{Bot, Controls, Seat};
pub use canvas::{
    Align, Canvas, Font, Group, Mark, PolygonStyle, RectStyle, SpriteStyle, TextStyle, View, Weight, ease_out,
};
pub use color::Color;
pub use digest::Digest;
pub use effects::{Effects, SoundStyle, ToneStyle, Wave};
pub use error::{Error, Result, fail};
pub use files::Files;
pub use game::{Game, Restore};
pub use input::{Event, Input};
pub use loops::Loop;
pub use player::Player;
pub use repeat::Repeat;
pub use rng::Rng;
/// A JSON value, as [`Game::inspect`] returns it. Build one with [`json!`].
pub use serde_json::Value as Json;
pub use serde_json::json;
pub use setup::{OptionValue, Options, Setup};
pub use status::{Outcome, Stat, Status, Unit, format_time};
pub use tile_map::{MapLayer, MapObject, ObjectShape, Tile, TileMap};

/// The width of the canvas, whatever the size of the window, unless the manifest gives a `resolution`.
pub const WIDTH: f32 = 1280.0;
/// The height of the canvas, whatever the size of the window, unless the manifest gives a `resolution`.
pub const HEIGHT: f32 = 720.0;
/// How often [`Game::update`] is called in a second.
pub const TICKS_PER_SECOND: u32 = 60;

/// The whole number of ticks nearest to a time.
pub const fn millis_to_ticks(millis: u32) -> u32 {
    ((millis as u64 * TICKS_PER_SECOND as u64 + 500) / 1000) as u32
}

/// A number of ticks as the nearest millisecond, which is how a time is scored.
pub const fn ticks_to_millis(ticks: u32) -> i64 {
    (ticks as i64 * 1000 + TICKS_PER_SECOND as i64 / 2) / TICKS_PER_SECOND as i64
}
