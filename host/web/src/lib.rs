//! The console in a browser: the engine, the screens, the rasteriser and the mixer, in one Web Worker.
//!
//! The page, in `page/`, has the devices and the database, and is the watchdog. The two talk in the [`messages`].

#![cfg(target_family = "wasm")]

mod boundary;
mod controls;
mod display;
mod library;
mod messages;
mod modules;
mod pads;
mod player;
mod site;
mod speaker;
mod system;
