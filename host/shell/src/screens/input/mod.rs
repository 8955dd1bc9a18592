//! From the devices' events to what they mean, in a menu and in a game.

mod bindings;
mod four_way;
mod gear;
mod grips;
mod map;
mod mouse;
mod nav;
mod person;
#[cfg(test)]
mod tests;
mod typing;

pub use bindings::{AxisBinding, Binding, BindingSets, bindable};
pub use gear::{Gear, KEYBOARD_SEATS, Sitter, layouts};
pub(super) use grips::Grips;
pub use map::{InputMap, Origin, PlayerSignals, Sticks};
pub(super) use mouse::{Mouse, Target, Zone};
pub use nav::Nav;
pub(super) use nav::Navigator;

use multicart_media::input::{Button, PadId, PadKind};
use multicart_sdk::Player;

use crate::settings::KeySet;

/// What is held to rewind.
pub const REWIND_KEY: &str = "Backspace";
pub const REWIND_BUTTON: Button = Button::Select;

/// What a player does in a menu.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MenuInput {
    Nav(Nav),
    /// The pointer came onto a zone.
    Hover(Spot),
    Click(Spot),
    /// The pointer moved with its button still down after a click on this zone.
    Drag(Spot),
    /// The button came up after a click.
    Drop,
    /// Notches of the wheel. Positive is up.
    Wheel(i32),
}

/// A place in a zone that the screen made with [`Ui::zone`](super::Ui::zone).
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spot {
    pub name: &'static str,
    pub index: usize,
    /// From 0 at the zone's left edge to 1 at its right.
    pub along: f32,
}

/// What someone plays with. The mouse counts as the keyboard.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Pad(Pad),
}

/// A pad that is plugged in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pad {
    pub id: PadId,
    pub kind: PadKind,
}

/// Which of the players who share the keyboard has these controls, or `None` for someone alone.
pub fn player_in(seat: KeySet) -> Option<Player> {
    match seat {
        KeySet::Own(_) => None,
        KeySet::Shared(player) => Some(player),
    }
}

/// Something that can be held down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Pressable {
    Key(&'static str),
    Button(PadId, Button),
    /// A button of the mouse or an on-screen control, by its action.
    Pointer(u8),
}
