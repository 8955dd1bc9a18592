//! One seat's controls in one game: what they are, where they clash, and how they change.

use crate::{
    catalog::{Action, Manifest},
    screens::input::Binding,
    store::settings::{GameSettings, Rebindings, Seat},
};

/// The two halves of an action's controls.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Key,
    Button,
}

impl Kind {
    fn rebindings(self, settings: &mut GameSettings) -> &mut Rebindings {
        match self {
            Self::Key => &mut settings.keys,
            Self::Button => &mut settings.buttons,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Scheme<'a> {
    pub manifest: &'a Manifest,
    pub seat: Seat,
}

impl<'a> Scheme<'a> {
    /// Those of any mode that this seat can play. Against the CPU, someone alone plays the two-player modes too.
    pub fn actions(self) -> impl Iterator<Item = &'a Action> {
        self.manifest.actions.iter().filter(move |action| self.meet(action, action))
    }

    /// The names of an action's keys, or of its buttons.
    pub fn bound(self, action: &Action, kind: Kind, settings: &GameSettings) -> Vec<&'static str> {
        let Binding { keys, buttons, .. } = Binding::new(action, settings, self.seat);
        match kind {
            Kind::Key => keys,
            Kind::Button => buttons.into_iter().map(|button| button.name()).collect(),
        }
    }

    /// What else a key or button of this action does in the same game. Two players share a keyboard, but no pad.
    pub fn clash(
        self,
        action: &Action,
        kind: Kind,
        name: &str,
        settings: &GameSettings,
    ) -> Option<(Seat, &'a Action)> {
        let rival = match (self.seat, kind) {
            (Seat::Shared(player), Kind::Key) => Some(Seat::Shared(player.other())),
            _ => None,
        };
        [self.seat].into_iter().chain(rival).find_map(|seat| {
            let clashes = |other: &&Action| {
                (seat != self.seat || other.id != action.id)
                    && self.meet(action, other)
                    && Self { seat, ..self }.bound(other, kind, settings).contains(&name)
            };
            Some((seat, self.manifest.actions.iter().find(clashes)?))
        })
    }

    /// Puts a key or button in one of an action's places, or with `None` empties that place.
    pub fn bind(
        self,
        action: &Action,
        kind: Kind,
        place: usize,
        name: Option<&'static str>,
        settings: &mut GameSettings,
    ) {
        let mut names = self.bound(action, kind, settings);
        match (name, names.iter().position(|bound| Some(*bound) == name)) {
            (Some(_), Some(other)) if place < names.len() => names.swap(place, other),
            (Some(name), None) if place < names.len() => names[place] = name,
            (Some(name), None) => names.push(name),
            (None, _) if place < names.len() => drop(names.remove(place)),
            _ => {}
        }
        let bound = kind.rebindings(settings).of_mut(self.seat);
        // What is as the game has it stays out of the file, and so follows the game's upgrades.
        if names == self.bound(action, kind, &GameSettings::default()) {
            bound.remove(&action.id);
        } else {
            bound.insert(action.id.clone(), names.into_iter().map(Into::into).collect());
        }
    }

    /// Whether one mode that this seat can play has both actions.
    fn meet(self, one: &Action, other: &Action) -> bool {
        let applies = |action: &Action, mode: &String| action.modes.is_empty() || action.modes.contains(mode);
        let mut modes =
            self.manifest.modes.iter().filter(|mode| self.seat == Seat::Alone || mode.players > 1);
        modes.any(|mode| applies(one, &mode.id) && applies(other, &mode.id))
    }
}

/// Goes back to the game's own controls for a seat.
pub fn reset(seat: Seat, settings: &mut GameSettings) {
    for kind in [Kind::Key, Kind::Button] {
        kind.rebindings(settings).of_mut(seat).clear();
    }
}
