//! Which keys, buttons and sticks do what in a game: its manifest's, under the player's own.

use multicart_engine::cartridge::{Action, Axis, Manifest, Stick, is_reserved_key};
use multicart_media::input::{Button, StickSide, key_name};
use multicart_sdk::Player;

use super::{Device, player_in};
use crate::settings::{GameSettings, KeySet, ProfileId};

/// In the order of an axis's keys.
const DIRECTIONS: [&str; 4] = ["left", "right", "up", "down"];

/// Whose bindings one person plays with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BindingSets {
    pub profile: ProfileId,
    pub keys: KeySet,
    /// Whether the keyboard, or half of it, is theirs.
    pub has_keys: bool,
    pub has_company: bool,
}

impl BindingSets {
    /// The one that shows a set of controls by itself.
    pub fn of(keys: KeySet) -> Self {
        let profile = if let KeySet::Own(profile) = keys { profile } else { ProfileId::FIRST };
        Self { profile, keys, has_keys: true, has_company: false }
    }

    /// Version 1.0 kept the buttons of its two players beside their shared keys. They hold until they are bound anew.
    pub fn buttons_of_1_0(self) -> Option<KeySet> {
        match self.profile {
            ProfileId::FIRST if self.has_company => Some(KeySet::Shared(Player::ONE)),
            ProfileId::SECOND => Some(KeySet::Shared(Player::TWO)),
            _ => None,
        }
    }

    fn buttons<'a>(self, id: &str, settings: &'a GameSettings) -> Option<&'a Vec<String>> {
        let mut sets = self.buttons_of_1_0().into_iter().chain([KeySet::Own(self.profile)]);
        sets.find_map(|set| settings.buttons.of(set).get(id))
    }
}

/// The keys and buttons of one action, for one person.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Binding {
    /// The action's id.
    pub action: String,
    pub keys: Vec<&'static str>,
    pub buttons: Vec<Button>,
}

impl Binding {
    /// Names that mean nothing, or that the console keeps for itself, are left out.
    pub fn new(action: &Action, settings: &GameSettings, layout: BindingSets) -> Self {
        let usual_keys = action.keys_for(player_in(layout.keys));
        let keys = settings.keys.of(layout.keys).get(&action.id).map_or(usual_keys, Vec::as_slice);
        let buttons = layout.buttons(&action.id, settings).unwrap_or(&action.buttons);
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

/// The stick of one axis, and what stands in for it, for one person.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct AxisBinding {
    /// The axis's id.
    pub axis: String,
    pub stick: StickSide,
    /// Left, right, up and down.
    pub directions: [Binding; 4],
}

impl AxisBinding {
    pub fn new(axis: &Axis, manifest: &Manifest, settings: &GameSettings, layout: BindingSets) -> Self {
        let chosen = layout.buttons(&axis.id, settings).and_then(|names| StickSide::named(names.first()?));
        let usual = if axis.stick == Stick::Left { StickSide::Left } else { StickSide::Right };
        Self {
            axis: axis.id.clone(),
            stick: chosen.unwrap_or(usual),
            directions: directions(axis, manifest).map(|action| Binding::new(&action, settings, layout)),
        }
    }

    /// Its stick, or its keys as people say them: "WASD".
    pub fn label(&self, device: Device, key_label: impl Fn(&str) -> String) -> Option<String> {
        if device != Device::Keyboard {
            return Some(self.stick.label().into());
        }
        let keys = [2, 0, 3, 1].map(|index| self.directions[index].label(device, &key_label));
        let keys: Vec<_> = keys.into_iter().flatten().collect();
        let gap = if keys.iter().all(|key| key.chars().count() == 1) { "" } else { " " };
        (!keys.is_empty()).then(|| keys.join(gap))
    }
}

/// An axis's directions, as actions that can be bound. The d-pad stands in for a left stick if no action needs it.
fn directions(axis: &Axis, manifest: &Manifest) -> [Action; 4] {
    let mut buttons = manifest.actions.iter().flat_map(|action| &action.buttons);
    let has_dpad = axis.stick == Stick::Left && !buttons.any(|button| button.starts_with("dpad-"));
    std::array::from_fn(|index| {
        let (way, key) = (DIRECTIONS[index], |keys: &Vec<String>| Vec::from_iter(keys.get(index).cloned()));
        Action {
            id: format!("{}:{way}", axis.id),
            title: format!("{} {way}", axis.title),
            keys: key(&axis.keys),
            seat_keys: axis.seat_keys.iter().map(key).collect(),
            buttons: Vec::from_iter(has_dpad.then(|| format!("dpad-{way}"))),
            modes: axis.modes.clone(),
            ..Action::default()
        }
    })
}

/// All that a player can bind: for each axis its stick, under the axis's id, and its directions; and then the actions.
pub fn bindable(manifest: &Manifest) -> Vec<Action> {
    let of_axis = |axis: &Axis| {
        let (id, title, modes) = (axis.id.clone(), axis.title.clone(), axis.modes.clone());
        [Action { id, title, modes, ..Action::default() }].into_iter().chain(directions(axis, manifest))
    };
    manifest.axes.iter().flat_map(of_axis).chain(manifest.actions.iter().cloned()).collect()
}
