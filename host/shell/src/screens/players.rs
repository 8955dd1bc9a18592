//! Who is playing now, and with what.

use multicart_engine::play::Plan;

use super::{
    Context, Device,
    input::{Gear, Sitter, layouts},
};
use crate::settings::{KeySet, ProfileId, recorded_people};

impl Context {
    /// Who a game for one is for: whoever last played with the device in use, or else whoever played last.
    pub fn player(&self) -> ProfileId {
        let (settings, gear) = (self.settings.get(), Gear::from(self.device));
        let people = settings.people(settings.names.ids().len());
        people.iter().find(|id| self.gear.get(id) == Some(&gear)).copied().unwrap_or(people[0])
    }

    /// Who a game for this many people is for.
    pub fn people(&self, count: usize) -> Vec<ProfileId> {
        if count == 1 { vec![self.player()] } else { self.settings.get().people(count) }
    }

    /// Whether there is any reason to ask who plays. Someone who plays alone is never asked.
    pub fn is_household(&self) -> bool {
        self.settings.get().has_several_players() || self.pads.len() > 1
    }

    /// The player so many places further along the list, which goes round.
    pub fn player_after(&self, id: ProfileId, places: isize) -> ProfileId {
        let ids = self.settings.get().names.ids();
        let place = ids.iter().position(|other| *other == id).unwrap_or(0).cast_signed();
        ids[(place + places).rem_euclid(ids.len().cast_signed()).cast_unsigned()]
    }

    /// Remembers that this player has the device in use.
    pub fn choose_player(&mut self, id: ProfileId) {
        self.seat(&[(id, self.device.into())]);
    }

    /// Remembers who plays, and for as long as the console runs, with what.
    pub fn seat(&mut self, people: &[(ProfileId, Gear)]) {
        self.gear.retain(|_, gear| people.iter().all(|(_, taken)| taken != gear));
        self.gear.extend(people.iter().copied());
        let ids: Vec<_> = people.iter().map(|(id, _)| *id).collect();
        self.settings.change(|settings| settings.seat(&ids));
    }

    /// What a player last played with, if it is still there.
    pub fn gear_of(&self, id: ProfileId) -> Gear {
        let is_there = |gear: &Gear| !matches!(gear, Gear::Pad(pad) if !self.pads.contains(pad));
        self.gear.get(&id).copied().filter(is_there).unwrap_or_default()
    }

    /// The people in a game's seats at this console.
    pub fn sitters(&self, plan: &Plan, takes_turns: bool) -> Vec<Sitter> {
        let people = recorded_people(plan).unwrap_or_else(|| self.people(plan.people().count()));
        let sitter = |(player, profile)| {
            let gear = Some(self.gear_of(profile)).filter(|gear| takes_turns || *gear != Gear::Passed);
            Sitter { player, profile, gear: gear.unwrap_or_default() }
        };
        plan.people().zip(people).map(sitter).collect()
    }

    /// The controls, of these people's, that belong to the device in use.
    pub fn key_set(&self, sitters: &[Sitter]) -> KeySet {
        let own = match self.device {
            Device::Keyboard => {
                layouts(sitters).iter().find(|layout| layout.has_keys).map(|layout| layout.keys)
            }
            Device::Pad(pad) => {
                sitters.iter().find(|it| it.gear == Gear::Pad(pad)).map(|it| KeySet::Own(it.profile))
            }
        };
        own.unwrap_or_else(|| {
            KeySet::Own(sitters.first().map_or_else(|| self.player(), |sitter| sitter.profile))
        })
    }
}
