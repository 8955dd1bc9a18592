//! Who sits where, and what each plays with.

use multicart_sdk::Player;

use super::{BindingSets, Device, Pad};
use crate::settings::{KeySet, ProfileId};

/// How many can share a keyboard.
pub const KEYBOARD_SEATS: usize = 2;

/// What one of several people plays with. Someone alone has every device, whatever this says.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Gear {
    /// Half of the keyboard if there is room at it, and a pad if one is free.
    #[default]
    Any,
    Keyboard,
    Pad(Pad),
    /// Whatever is handed to them when it is their turn.
    Passed,
}

impl From<Device> for Gear {
    fn from(device: Device) -> Self {
        match device {
            Device::Keyboard => Self::Keyboard,
            Device::Pad(pad) => Self::Pad(pad),
        }
    }
}

/// A person in a seat at this console.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sitter {
    pub player: Player,
    pub profile: ProfileId,
    pub gear: Gear,
}

/// Each one's bindings. Someone with the keyboard to themselves has their own keys, and two have a half each.
pub fn layouts(sitters: &[Sitter]) -> Vec<BindingSets> {
    let with = |gear| sitters.iter().filter(move |sitter| sitter.gear == gear).map(|sitter| sitter.player);
    let mut at_keys: Vec<_> = with(Gear::Keyboard).chain(with(Gear::Any)).take(KEYBOARD_SEATS).collect();
    at_keys.sort();
    let layout = |&Sitter { player, profile, .. }: &Sitter| {
        let half = at_keys.iter().position(|other| *other == player).filter(|_| at_keys.len() > 1);
        let (keys, has_company) =
            (half.map_or(KeySet::Own(profile), |half| KeySet::Shared(Player::ALL[half])), sitters.len() > 1);
        BindingSets { profile, keys, has_keys: !has_company || at_keys.contains(&player), has_company }
    };
    sitters.iter().map(layout).collect()
}
