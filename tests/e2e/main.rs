//! Tests that drive the real binary, and real workers through the host's library.

#[path = "../mutation.rs"]
mod mutation;
mod support;

mod abi;
mod cartridges;
mod desktop_files;
mod everyday_files;
mod faults;
mod files;
mod fuzz;
mod gifs;
mod leaks;
mod limits;
mod lua;
mod lua_1_0;
mod manifest_limits;
mod net;
mod package;
mod replays;
mod saves;
mod scores;
mod screens;
mod scripts;
mod tools;
mod two_addresses;
mod window;
