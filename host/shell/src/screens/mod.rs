//! What the player sees. The screens draw on the same canvas as games do.
//!
//! A [`Console`] is a stack of [`Screen`]s with no hardware: plain events and times go in, and pictures and
//! [`HardwareRequest`]s come out. A screen leads to another by returning a [`Route`], and `open` alone turns routes into
//! screens, so the modules here import each other in no circle.

mod again;
mod assets;
pub mod calm;
mod camera;
pub mod choices;
mod clock;
mod console;
mod context;
mod daily;
mod dialog;
mod error;
pub mod game;
pub mod game_screen;
mod history;
pub mod icons;
pub mod input;
mod install;
mod loading;
mod logo;
mod open;
mod options;
pub mod page;
mod players;
mod route;
mod screen;
mod seats;
mod shelf;
mod sound;
pub mod stopped;
pub mod theme;
mod toasts;
mod ui;
mod unsaved;
pub mod viewer;
mod watcher;
pub mod widgets;

pub use assets::Assets;
pub use console::Console;
pub use context::{Context, HardwareRequest, Music};
pub use error::StartError;
pub use input::{Device, MenuInput, Nav, Pad, Spot};
pub use loading::Loading;
pub use open::MatchScreens;
pub use route::{Arrival, Route, Shelved};
pub use screen::{Go, Layer, Screen, ShownGame, Tab};
pub use ui::{Glide, Ui};
