//! Who has taken each seat, and the ways in which that can change.

use multicart_engine::cartridge::{Manifest, Pace, PlayerCount};

use crate::{
    screens::{
        Context, Device,
        choices::{self, is_duel},
        input::{Gear, KEYBOARD_SEATS},
    },
    settings::{ProfileId, Seated},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Taker {
    Nobody,
    Cpu(String),
    Person(ProfileId, Gear),
}

impl Taker {
    pub fn gear(&self) -> Option<Gear> {
        if let Self::Person(_, gear) = self { Some(*gear) } else { None }
    }

    pub fn profile(&self) -> Option<ProfileId> {
        if let Self::Person(profile, _) = self { Some(*profile) } else { None }
    }
}

/// As many seats as the mode can have. The first is always a person's.
pub struct Seating {
    pub seats: Vec<Taker>,
    count: PlayerCount,
    levels: Vec<String>,
    takes_turns: bool,
    /// Who gets a seat that a person leaves.
    stand_in: Taker,
}

impl Seating {
    /// As it was last time. The first time, CPUs fill the empty seats.
    pub fn new(manifest: &Manifest, cx: &Context) -> Self {
        let settings = cx.settings.get().game(&manifest.id);
        let mode = choices::mode(manifest, settings);
        let seated = choices::seated(manifest, mode, settings);
        let stand_in =
            choices::usual_level(manifest).map_or(Taker::Nobody, |level| Taker::Cpu(level.clone()));
        let mut seats: Vec<_> = seated
            .iter()
            .zip(choices::profiles(&seated, cx))
            .map(|(seated, profile)| match (seated, profile) {
                (Seated::Cpu(level), _) => Taker::Cpu(level.clone()),
                (_, Some(profile)) => Taker::Person(profile, cx.gear_of(profile)),
                (_, None) => Taker::Nobody,
            })
            .collect();
        seats.resize(
            mode.players.most,
            if settings.seats.is_empty() { stand_in.clone() } else { Taker::Nobody },
        );
        let (levels, takes_turns) = (manifest.bots.clone(), manifest.pace == Pace::Turns);
        let mut seating = Self { seats, count: mode.players, levels, takes_turns, stand_in };
        seating.drop_lost_gear(cx);
        if seating.seat_of(cx.device()).is_none() {
            let waiting = seating.seats.iter().position(|seat| seat.gear() == Some(Gear::Any));
            seating.give(waiting.unwrap_or(0), cx.device().into(), cx);
        }
        seating
    }

    /// Whoever has lost their pad waits for another.
    pub fn drop_lost_gear(&mut self, cx: &Context) {
        for seat in &mut self.seats {
            match seat {
                Taker::Person(_, Gear::Pad(pad)) if cx.pads().contains(pad) => {}
                Taker::Person(_, Gear::Passed) if self.takes_turns => {}
                Taker::Person(_, gear @ (Gear::Pad(_) | Gear::Passed)) => *gear = Gear::Any,
                _ => {}
            }
        }
    }

    pub fn seat_of(&self, device: Device) -> Option<usize> {
        self.seats.iter().position(|seat| seat.gear() == Some(device.into()))
    }

    pub fn may_be_empty(&self) -> bool {
        self.count.least < self.count.most
    }

    fn count_of(&self, gear: Gear) -> usize {
        self.seats.iter().filter(|seat| seat.gear() == Some(gear)).count()
    }

    /// The seat that the next pad to join takes. When no other is left, that is one at the keyboard, whose player may
    /// have picked the pad up.
    pub fn seat_for_pad(&self) -> Option<usize> {
        self.open_seat().or_else(|| self.seats.iter().rposition(|seat| seat.gear() == Some(Gear::Keyboard)))
    }

    /// The seat that the next device to join takes.
    pub fn seat_for(&self, device: Device) -> Option<usize> {
        if device == Device::Keyboard { self.open_seat() } else { self.seat_for_pad() }
    }

    fn open_seat(&self) -> Option<usize> {
        let find = |gear| self.seats.iter().position(|seat| seat.gear() == gear);
        find(Some(Gear::Any)).or(find(None)).or(find(Some(Gear::Passed)))
    }

    /// Everyone who could sit down, whether or not they have: the list, and newcomers up to the number of seats.
    fn candidates(&self, cx: &Context) -> Vec<ProfileId> {
        let settings = cx.settings.get();
        settings.people(settings.names.ids().len().max(self.seats.len()))
    }

    fn is_seated(&self, profile: ProfileId) -> bool {
        self.seats.iter().any(|seat| seat.profile() == Some(profile))
    }

    /// Makes it a person's seat, played with this. A pad brings along whoever last had it.
    pub fn give(&mut self, seat: usize, gear: Gear, cx: &Context) {
        let free: Vec<_> = self.candidates(cx).into_iter().filter(|id| !self.is_seated(*id)).collect();
        let owner = free.iter().find(|id| matches!(gear, Gear::Pad(_)) && cx.gear_of(**id) == gear);
        if let Some(profile) = owner.copied().or(self.seats[seat].profile()).or(free.first().copied()) {
            self.seats[seat] = Taker::Person(profile, gear);
        }
    }

    pub fn leave(&mut self, seat: usize) {
        self.seats[seat] = match self.seats[seat] {
            Taker::Person(profile, _) if seat == 0 => Taker::Person(profile, Gear::Any),
            _ => self.stand_in.clone(),
        };
    }

    /// Goes on to the next way of playing a seat: nobody, each CPU, the keyboard, each free pad, or taking turns.
    pub fn turn_gear(&mut self, seat: usize, steps: isize, cx: &Context) {
        let (now, own) = (&self.seats[seat], self.seats[seat].gear());
        let is_free = |gear: &Gear| {
            let room = match gear {
                Gear::Keyboard => KEYBOARD_SEATS,
                Gear::Passed => {
                    if self.takes_turns && seat > 0 {
                        self.seats.len()
                    } else {
                        0
                    }
                }
                _ => 1,
            };
            own == Some(*gear) || self.count_of(*gear) < room
        };
        let pads = cx.pads().iter().map(|pad| Gear::Pad(*pad));
        let gears: Vec<_> =
            [Gear::Keyboard].into_iter().chain(pads).chain([Gear::Passed]).filter(is_free).collect();
        let nobody = self.may_be_empty().then_some(Taker::Nobody);
        let cpus = self.levels.iter().cloned().map(Taker::Cpu);
        let others: Vec<_> = nobody.into_iter().chain(cpus).filter(|_| seat > 0).collect();
        let place = gears.iter().position(|gear| own == Some(*gear));
        let place = place.or_else(|| Some(gears.len() + others.iter().position(|other| other == now)?));
        let wanted = place.map_or(steps.min(0), |place| place.cast_signed() + steps);
        let Some(next) = wanted.checked_rem_euclid((gears.len() + others.len()).cast_signed()) else {
            return;
        };
        match gears.get(next.cast_unsigned()) {
            Some(gear) => self.give(seat, *gear, cx),
            None => self.seats[seat] = others[next.cast_unsigned() - gears.len()].clone(),
        }
    }

    /// Goes on to the next name.
    pub fn turn_name(&mut self, seat: usize, steps: isize, cx: &Context) {
        let mut ids = self.candidates(cx);
        ids.sort();
        if let Some(place) = ids.iter().position(|id| Some(*id) == self.seats[seat].profile()) {
            let next = (place.cast_signed() + steps).rem_euclid(ids.len().cast_signed());
            self.name(seat, ids[next.cast_unsigned()]);
        }
    }

    /// If that player sits elsewhere, the two change names.
    pub fn name(&mut self, seat: usize, wanted: ProfileId) {
        let Some(before) = self.seats[seat].profile() else { return };
        for (index, taker) in self.seats.iter_mut().enumerate() {
            match taker {
                Taker::Person(profile, _) if index == seat => *profile = wanted,
                Taker::Person(profile, _) if *profile == wanted => *profile = before,
                _ => {}
            }
        }
    }

    /// Why the game cannot start yet.
    pub fn obstacle(&self, cx: &Context) -> Option<String> {
        let taken = self.seats.iter().filter(|seat| **seat != Taker::Nobody).count();
        let free_pads = cx.pads().iter().filter(|pad| self.count_of(Gear::Pad(**pad)) == 0).count();
        let room = KEYBOARD_SEATS.saturating_sub(self.count_of(Gear::Keyboard)) + free_pads;
        if taken < self.count.least {
            Some(format!("This mode needs {} players.", self.count.least))
        } else if self.count_of(Gear::Any) > room && !self.takes_turns {
            Some("Someone has nothing to play with. Plug in a pad, or give up that seat.".into())
        } else {
            None
        }
    }

    /// Makes it what the game's page, and so the next game, goes by.
    pub fn remember(&self, manifest: &Manifest, cx: &mut Context) {
        let seated = self.seats.iter().filter_map(|seat| match seat {
            Taker::Nobody => None,
            Taker::Cpu(level) => Some(Seated::Cpu(level.clone())),
            Taker::Person(..) => Some(Seated::Person),
        });
        cx.settings.preview(|settings| {
            let game = settings.game_mut(&manifest.id);
            match &self.seats[..] {
                [_, Taker::Cpu(level)] if is_duel(self.count) => game.opponent = Some(level.clone()),
                _ if is_duel(self.count) => game.opponent = None,
                _ => game.seats = seated.collect(),
            }
        });
        cx.seat(&Vec::from_iter(self.seats.iter().filter_map(|seat| seat.profile().zip(seat.gear()))));
    }
}
