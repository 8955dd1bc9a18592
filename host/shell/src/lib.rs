//! All of Multicart that a player sees and keeps: the screens, the settings and the scores.
//!
//! It touches no file, process, thread, socket or clock. Beyond the engine's `System` it needs a
//! [`Library`](catalog::Library) of cartridges, and a [`Background`](tasks::Background) for slow work.

#![forbid(unsafe_code)]

pub mod archive;
pub mod catalog;
pub mod history;
pub mod logbook;
pub mod names;
mod notice;
pub mod scores;
pub mod screens;
pub mod settings;
pub mod shelf_file;
pub mod tasks;

pub use notice::Notice;
