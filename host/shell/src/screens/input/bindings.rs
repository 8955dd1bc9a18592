//! Which keys and buttons do what in a game: its manifest's, under the player's own.

use multicart_engine::cartridge::{Action, is_reserved_key};
use multicart_media::input::{Button, key_name};

use super::{Device, player_in};
use crate::settings::{GameSettings, KeySet};

/// The keys and buttons of one action, for one seat.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Binding {
    /// The action's id.
    pub action: String,
    pub keys: Vec<&'static str>,
    pub buttons: Vec<Button>,
}

impl Binding {
    /// Names that mean nothing, or that the console keeps for itself, are left out.
    pub fn new(action: &Action, settings: &GameSettings, seat: KeySet) -> Self {
        let player = player_in(seat);
        let keys = settings.keys.of(seat).get(&action.id).map_or(action.keys_for(player), Vec::as_slice);
        let buttons = settings.buttons.of(seat).get(&action.id).unwrap_or(&action.buttons);
        let buttons = buttons.iter().filter_map(|name| name.parse().ok());
        Self {
            action: action.id.clone(),
            keys: keys.iter().filter_map(|name| key_name(name)).filter(|key| !is_reserved_key(key)).collect(),
            buttons: buttons.filter(|button| !matches!(button, Button::Start | Button::Select)).collect(),
        }
    }

    /// What is printed on its first key or button on a device.
    pub fn label(&self, device: Device, key_label: impl Fn(&str) -> String) -> Option<String> {
        match device {
            Device::Keyboard => self.keys.first().map(|key| key_label(key)),
            Device::Pad(pad) => self.buttons.first().map(|button| pad.kind.label(*button).into()),
        }
    }
}
