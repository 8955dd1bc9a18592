//! What the player sees. The screens draw on the same canvas as games do.
//!
//! A [`Console`] is a stack of [`Screen`]s with no hardware: plain events and times go in, and pictures and
//! [`Request`]s come out. [`crate::desktop`] joins one to a window.

mod assets;
mod camera;
mod clock;
mod console;
mod context;
mod dev;
pub mod game;
pub mod input;
mod loading;
mod logo;
pub mod net;
mod options;
pub mod page;
mod screen;
mod shelf;
mod task;
pub mod theme;
mod ui;
pub mod viewer;
pub mod widgets;

pub use assets::Assets;
pub use clock::TickClock;
pub use console::{Console, Observer};
pub use context::{Context, Music, Request};
pub use dev::Dev;
pub use input::{Device, Input, Nav, Pad, Spot};
pub use loading::Loading;
pub use screen::{Go, Layer, Screen};
pub use shelf::Tab;
pub use task::{Alarm, Task};
pub use ui::{Glide, Ui};
