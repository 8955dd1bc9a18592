//! Whose each device is: dealing out the pads, and lending them on a turn.

use multicart_engine::cartridge::Pace;
use multicart_media::input::{Event, PadId};
use multicart_sdk::Player;

use super::InputMap;
use crate::screens::input::{Device, Gear, Pad, Pressable, person::Person};

/// Where input comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Keys,
    Pointer,
    Pad(PadId),
}

impl InputMap {
    /// Says which pads are plugged in. Nobody loses a pad that still is. If there are too few, the last seats get them,
    /// since the first have the keyboard.
    pub fn set_pads(&mut self, pads: &[Pad]) {
        self.pads = pads.into();
        for person in &mut self.people {
            person.pad.take_if(|pad| !pads.contains(pad));
            if matches!(person.last_used, Device::Pad(pad) if !pads.contains(&pad)) {
                person.last_used = Device::Keyboard;
            }
        }
        if self.people.len() < 2 {
            return;
        }
        let is_free = |pad: &&Pad| self.people.iter().all(|person| person.pad != Some(**pad));
        let free: Vec<_> = pads.iter().filter(is_free).collect();
        let wants_one =
            |person: &&mut Person| person.pad.is_none() && matches!(person.gear, Gear::Any | Gear::Pad(_));
        let mut wanting: Vec<_> = self.people.iter_mut().filter(wants_one).collect();
        if free.len() < wanting.len() {
            wanting.sort_by_key(|person| !person.has_keys);
            wanting.drain(..wanting.len() - free.len());
        }
        for (person, pad) in wanting.into_iter().zip(free) {
            (person.pad, person.last_used) = (Some(*pad), Device::Pad(*pad));
        }
    }

    /// Pads are announced one at a time, so until one is played with, a newcomer has them all dealt out anew.
    pub fn add_pad(&mut self, pads: &[Pad]) {
        let is_dealt = |person: &&mut Person| person.gear == Gear::Any && person.pad.is_some();
        for person in self.people.iter_mut().filter(is_dealt).filter(|_| !self.are_pads_in_use) {
            (person.pad, person.last_used) = (None, Device::Keyboard);
        }
        self.set_pads(pads);
    }

    /// Who could have made a press, and whether it is one of their controls in the game. It is not anyone who only
    /// borrows the device.
    pub fn owners(&self, event: &Event) -> Vec<(Player, bool)> {
        let owner = |person: &Person| {
            let (owns, pressable) = match *event {
                Event::Key { key, .. } => (person.has_keys, Pressable::Key(key)),
                Event::PadButton { pad, button, .. } => {
                    (person.pad.is_some_and(|own| own.id == pad), Pressable::Button(pad, button))
                }
                _ => return None,
            };
            (owns || self.people.len() == 1).then(|| (person.player, person.uses(pressable)))
        };
        self.people.iter().filter_map(owner).collect()
    }

    /// Whether a player has no device but those that are passed to them.
    pub fn only_borrows(&self, player: Player) -> bool {
        self.people.iter().any(|person| person.player == player && !person.has_keys && person.pad.is_none())
    }

    /// The person here whose turn it is.
    pub(super) fn mover(&self) -> Option<&Person> {
        self.people.iter().find(|person| Some(person.player) == self.turn)
    }

    /// Who has the on-screen controls: of those with the keyboard, the one whose turn it is, or else the first.
    pub(super) fn toucher(&mut self) -> Option<&mut Person> {
        let mut people = self.mover().into_iter().chain(&self.people);
        let player = people.find(|person| self.hears(person, Origin::Keys))?.player;
        self.people.iter_mut().find(|person| person.player == player)
    }

    /// Whether input from here is this person's now.
    pub(super) fn hears(&self, person: &Person, origin: Origin) -> bool {
        let owns = match origin {
            Origin::Keys => person.has_keys,
            Origin::Pointer => self.pace == Pace::Turns || !matches!(person.gear, Gear::Pad(_)),
            Origin::Pad(id) => person.pad.is_some_and(|pad| pad.id == id),
        };
        let borrows = |mover: &Person| match (mover.gear, origin) {
            (Gear::Passed, _) | (_, Origin::Pointer) => true,
            (Gear::Any, Origin::Keys) => !mover.has_keys,
            (Gear::Any | Gear::Pad(_), Origin::Pad(_)) => mover.pad.is_none(),
            _ => false,
        };
        match self.mover() {
            _ if self.people.len() == 1 => true,
            Some(mover) if borrows(mover) => mover.player == person.player,
            Some(_) => owns,
            None => owns || person.gear == Gear::Passed,
        }
    }
}
