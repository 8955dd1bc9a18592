//! Tests that drive the real binary, and real workers through the host's library.

mod support;

mod abi;
mod cartridges;
mod faults;
mod lua;
mod scores;
mod screens;
mod tools;
mod fuzz;
mod leaks;
mod limits;
mod package;
mod replays;
mod saves;
mod scripts;
mod tools;
