//! The whole console but its window, driven by plain events on a clock of the test's own.

mod bad_days;
mod dev;
mod dropping;
mod frames;
mod game;
mod imports;
mod looks;
mod menus;
mod options;
mod pad_setup;
pub mod sofa;
mod viewer;
