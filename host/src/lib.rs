//! Multicart on the desktop: the window, the disk, worker processes, the network, the author's tools and the commands.
//!
//! The console itself is in three crates that know no operating system: `multicart_engine`, `multicart_media` and
//! `multicart_shell`. `docs/architecture.md` is the map.

pub mod author;
pub mod capture;
pub mod catalog;
pub mod cli;
pub mod desktop;
pub mod dev;
pub mod export;
#[cfg(test)]
#[path = "../../tests/mutation.rs"]
mod mutation;
pub mod net;
mod os;
pub mod platform;
pub mod system;
pub mod worker;
