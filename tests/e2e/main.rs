//! Tests that drive the real binary, and real workers through the host's library.
//!
//! Those that need a Unix shell, `/proc` or an X server are left out on Windows.

#[path = "../mutation.rs"]
mod mutation;
mod support;

#[cfg(unix)]
mod abi;
mod cartridges;
#[cfg(unix)]
mod desktop_files;
mod drawing;
mod everyday_files;
mod export;
mod faults;
mod files;
mod fuzz;
mod gifs;
mod history;
#[cfg(unix)]
mod leaks;
#[cfg(unix)]
mod limits;
mod lua;
mod lua_1_0;
mod manifest_limits;
mod modules;
mod net;
#[cfg(unix)]
mod package;
mod party;
mod progress;
mod replays;
mod saves;
mod scores;
mod screens;
mod scripts;
mod tile_maps;
#[cfg(unix)]
mod tools;
#[cfg(unix)]
mod two_addresses;
mod wasm4;
mod wick;
#[cfg(unix)]
mod window;
#[cfg(windows)]
mod windows;
#[cfg(unix)]
mod wine;
