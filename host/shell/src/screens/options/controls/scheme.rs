//! One seat's controls in one game: what they are, where they clash, and how they change.

use multicart_engine::{
    cartridge::{Action, Axis, Manifest},
    clash::{Assignment, BindingKind, share_a_mode},
};

use multicart_media::input::StickSide;

use crate::{
    screens::input::{AxisBinding, Binding, BindingSets, player_in},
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
    /// What [`bindable`](crate::screens::input::bindable) gives for that manifest.
    pub bindable: &'a [Action],
    pub seat: KeySet,
}

impl<'a> Scheme<'a> {
    /// The actions of every mode that this seat can play. Against the CPU, someone alone plays the two-player modes too.
    pub fn actions(self) -> impl Iterator<Item = &'a Action> {
        self.bindable
            .iter()
            .filter(|action| !action.retired)
            .filter(move |action| share_a_mode(self.manifest, player_in(self.seat), action, action))
            .filter(move |action| self.has(BindingKind::Button) || self.axis(action).is_none())
    }

    /// Whether it has places of this kind. Buttons belong to people, and not to the halves of a keyboard.
    pub fn has(self, kind: BindingKind) -> bool {
        kind == BindingKind::Key || player_in(self.seat).is_none()
    }

    /// The axis, if this is the row that chooses its stick.
    pub fn axis(self, action: &Action) -> Option<&'a Axis> {
        self.manifest.axes.iter().find(|axis| axis.id == action.id)
    }

    /// The names of an action's keys, or of its buttons.
    pub fn bound(self, action: &Action, kind: BindingKind, settings: &GameSettings) -> Vec<&'static str> {
        let layout = BindingSets::of(self.seat);
        let Binding { keys, buttons, .. } = Binding::new(action, settings, layout);
        match (kind, self.axis(action)) {
            _ if !self.has(kind) => Vec::new(),
            (BindingKind::Key, _) => keys,
            (BindingKind::Button, Some(axis)) => {
                vec![AxisBinding::new(axis, self.manifest, settings, layout).stick.name()]
            }
            (BindingKind::Button, None) => buttons.into_iter().map(|button| button.name()).collect(),
        }
    }

    /// The name of the stick that an axis is not on.
    pub fn other_stick(self, action: &Action, settings: &GameSettings) -> Option<&'static str> {
        let bound = self.bound(action, BindingKind::Button, settings);
        StickSide::BOTH.map(StickSide::name).into_iter().find(|name| !bound.contains(name))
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
            Some((seat, self.bindable.iter().find(clashes)?))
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
        if let Some(old) = buttons_of_1_0(self.seat).filter(|_| kind == BindingKind::Button) {
            settings.buttons.of_mut(old).remove(&action.id);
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

fn buttons_of_1_0(seat: KeySet) -> Option<KeySet> {
    BindingSets { has_company: true, ..BindingSets::of(seat) }
        .buttons_of_1_0()
        .filter(|_| player_in(seat).is_none())
}

/// Goes back to the game's own controls for a seat.
pub fn reset(seat: KeySet, settings: &mut GameSettings) {
    settings.keys.of_mut(seat).clear();
    for set in buttons_of_1_0(seat).into_iter().chain(player_in(seat).is_none().then_some(seat)) {
        settings.buttons.of_mut(set).clear();
    }
}
