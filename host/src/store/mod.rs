//! The only code that writes the player's files.

pub mod builds;
pub mod disk;
mod home;
mod log;
pub mod names;
mod notice;
pub mod saves;
pub mod scores;
pub mod settings;
mod sharing;

pub use home::Home;
pub use log::Log;
pub use multicart_engine::text;
pub use notice::Notice;
