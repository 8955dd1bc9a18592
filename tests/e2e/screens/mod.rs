//! The whole console but its window, driven by plain events on a clock of the test's own.

mod game;
mod looks;
mod menus;
pub mod sofa;
