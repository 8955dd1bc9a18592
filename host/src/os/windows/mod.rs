//! Windows 10 and later.

pub mod confine;
pub mod death;
pub mod desktop;
pub mod files;
pub mod line;
pub mod process;
pub mod socket;

mod handle;
mod names;
