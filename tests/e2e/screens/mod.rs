//! The whole console but its window, driven by plain events on a clock of the test's own.

mod bad_days;
mod bundled;
mod dev;
mod dropping;
mod each_device;
mod frames;
mod game;
mod grip;
mod history;
mod household;
mod imports;
mod library;
mod looks;
mod menus;
mod options;
mod pad_setup;
pub mod sofa;
mod sound;
mod viewer;
mod wasm4;
