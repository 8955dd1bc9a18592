//! Multicart, a game console for the desktop.
//!
//! Imports run one way: `cli` > `desktop`, `dev` > `screens` > `author`, `capture` > `play` > `worker`, `catalog`, `store`.
//! `platform`, `audio`, `font` and `limits` know only the SDK's plain types.

pub use multicart_media::{audio, font};

pub mod author;
pub mod capture;
pub mod catalog;
pub mod clash;
pub mod cli;
pub mod desktop;
pub mod dev;
#[cfg(test)]
#[path = "../../tests/mutation.rs"]
mod mutation;
pub mod platform;
pub mod play;
pub mod screens;
pub mod store;
pub mod worker;

pub use multicart_engine::limits;
