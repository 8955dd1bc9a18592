//! One seat's controls in one game: what they are, where they clash, and how they change.

use multicart_engine::{
    cartridge::{Action, Manifest},
    clash::{Assignment, BindingKind, share_a_mode},
};

use crate::{
    screens::input::{Binding, player_in},
    settings::{GameSettings, KeySet, Rebindings},
};

fn rebindings(kind: BindingKind, settings: &mut GameSettings) -> &mut Rebindings {
    match kind {
        BindingKind::Key => &mut settings.keys,
        BindingKind::Button => &mut settings.buttons,
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Scheme<'a> {
    pub manifest: &'a Manifest,
    pub seat: KeySet,
}

impl<'a> Scheme<'a> {
    /// The actions of every mode that this seat can play. Against the CPU, someone alone plays the two-player modes too.
    pub fn actions(self) -> impl Iterator<Item = &'a Action> {
        self.manifest
            .actions
            .iter()
            .filter(move |action| share_a_mode(self.manifest, player_in(self.seat), action, action))
    }

    /// The names of an action's keys, or of its buttons.
    pub fn bound(self, action: &Action, kind: BindingKind, settings: &GameSettings) -> Vec<&'static str> {
        let Binding { keys, buttons, .. } = Binding::new(action, settings, self.seat);
        match kind {
            BindingKind::Key => keys,
            BindingKind::Button => buttons.into_iter().map(|button| button.name()).collect(),
        }
    }

    /// What else a key or button of this action does in the same game.
    pub fn clash(
        self,
        action: &Action,
        kind: BindingKind,
        name: &str,
        settings: &GameSettings,
    ) -> Option<(KeySet, &'a Action)> {
        let ours = Assignment { player: player_in(self.seat), action, kind, name };
        let rival = ours.player.map(|player| KeySet::Shared(player.other()));
        [self.seat].into_iter().chain(rival).find_map(|seat| {
            let clashes = |action: &&Action| {
                Self { seat, ..self }.bound(action, kind, settings).into_iter().any(|name| {
                    ours.clashes_with(
                        &Assignment { player: player_in(seat), action, kind, name },
                        self.manifest,
                    )
                })
            };
            Some((seat, self.manifest.actions.iter().find(clashes)?))
        })
    }

    /// Puts a key or button in one of an action's places, or with `None` empties that place.
    pub fn bind(
        self,
        action: &Action,
        kind: BindingKind,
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
        let bound = rebindings(kind, settings).of_mut(self.seat);
        // A binding that equals the default is left out of the file, so that it follows the game's upgrades.
        if names == self.bound(action, kind, &GameSettings::default()) {
            bound.remove(&action.id);
        } else {
            bound.insert(action.id.clone(), names.into_iter().map(Into::into).collect());
        }
    }
}

/// Goes back to the game's own controls for a seat.
pub fn reset(seat: KeySet, settings: &mut GameSettings) {
    for kind in [BindingKind::Key, BindingKind::Button] {
        rebindings(kind, settings).of_mut(seat).clear();
    }
}
