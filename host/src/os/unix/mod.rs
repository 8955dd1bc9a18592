//! Linux and macOS.

pub mod confine;
pub mod death;
pub mod desktop;
pub mod files;
pub mod line;
pub mod process;
pub mod socket;
