//! From the devices' events to the signals of the players who sit at this machine.

use std::{collections::BTreeMap, time::Duration};

use multicart_engine::{
    cartridge::{Action, Manifest},
    play::{self, Plan},
};
use multicart_media::input::{Event, PadId, PointerButton};
use multicart_sdk::{
    Player,
    console::{POINTER, Signal},
};

use super::{
    Binding, Device, Pad, Pressable,
    four_way::{self, Edge, FourWay},
};
use crate::settings::{GameSettings, KeySet};

/// Signals in the order in which they happened.
pub type PlayerSignals = Vec<(Player, Signal)>;

/// Someone alone has the keyboard and every pad. Two share the keyboard and take a pad each; a lone pad is
/// player 2's.
#[derive(Debug)]
pub struct InputMap {
    people: Vec<Person>,
    pads: Vec<Pad>,
    /// `None` if the d-pad may give diagonals.
    dpads: Option<BTreeMap<PadId, FourWay>>,
    /// The action of the mouse's button, if the game uses the mouse.
    pointer: Option<u8>,
}

#[derive(Debug)]
struct Person {
    player: Player,
    /// With each action's number.
    bindings: Vec<(u8, Binding)>,
    /// This person's pad, if two people play.
    pad: Option<Pad>,
    last_used: Device,
    held: Vec<(Pressable, u8)>,
}

impl InputMap {
    /// Serves the plan's [`Person`](play::Occupant::Person) seats. `device` is the one last used.
    pub fn new(manifest: &Manifest, plan: &Plan, settings: &GameSettings, device: Device) -> Self {
        let players: Vec<_> =
            plan.players().filter(|player| plan.seats[player.index()] == play::Occupant::Person).collect();
        let person = |(&player, seat)| {
            let bind =
                |action: &Action| Some((plan.action(&action.id)?, Binding::new(action, settings, seat)));
            let bindings = manifest.actions_in(&plan.mode).filter_map(bind).collect();
            let last_used = if seat == KeySet::Alone { device } else { Device::Keyboard };
            Person { player, bindings, pad: None, last_used, held: Vec::new() }
        };
        Self {
            people: players.iter().zip(super::seats(players.len())).map(person).collect(),
            pads: Vec::new(),
            dpads: manifest.four_way.then(BTreeMap::new),
            pointer: plan.action(POINTER).filter(|_| manifest.pointer),
        }
    }

    /// How many play at this machine.
    pub fn people(&self) -> usize {
        self.people.len()
    }

    /// Says which pads are plugged in. Nobody loses a pad that still is.
    pub fn set_pads(&mut self, pads: &[Pad]) {
        self.pads = pads.into();
        for person in &mut self.people {
            person.pad.take_if(|pad| !pads.contains(pad));
            if matches!(person.last_used, Device::Pad(pad) if !pads.contains(&pad)) {
                person.last_used = Device::Keyboard;
            }
        }
        let [one, two] = self.people.as_mut_slice() else { return };
        let free: Vec<_> = pads.iter().filter(|pad| ![one.pad, two.pad].contains(&Some(**pad))).collect();
        let order = if free.len() > 1 { [one, two] } else { [two, one] };
        for (person, pad) in order.into_iter().filter(|person| person.pad.is_none()).zip(free) {
            (person.pad, person.last_used) = (Some(*pad), Device::Pad(*pad));
        }
    }

    pub fn translate(&mut self, event: &Event, now: Duration) -> PlayerSignals {
        let mut signals = self.settle(now);
        match *event {
            Event::Key { key, pressed } => self.edge(Pressable::Key(key), pressed, &mut signals),
            Event::PadButton { pad, button, pressed } => {
                let edges = match self.dpads.as_mut().filter(|_| four_way::is_direction(button)) {
                    Some(dpads) if pressed => dpads.entry(pad).or_default().press(button, now),
                    Some(dpads) => dpads.entry(pad).or_default().release(button, now),
                    None => vec![(button, pressed)],
                };
                self.pad_edges(pad, edges, &mut signals);
            }
            Event::PointerMoved { x, y } if self.pointer.is_some() => self.point(x, y, &mut signals),
            Event::PointerButton { button: PointerButton::Left, pressed, x, y } if self.pointer.is_some() => {
                self.point(x, y, &mut signals);
                self.edge(Pressable::Pointer, pressed, &mut signals);
            }
            _ => {}
        }
        signals
    }

    /// The d-pad directions that have now been held long enough to count. Call it before each tick.
    pub fn settle(&mut self, now: Duration) -> PlayerSignals {
        let dpads = self.dpads.iter_mut().flatten();
        let settled: Vec<_> = dpads.map(|(pad, dpad)| (*pad, dpad.settle(now))).collect();
        let mut signals = PlayerSignals::new();
        settled.into_iter().for_each(|(pad, edges)| self.pad_edges(pad, edges, &mut signals));
        signals
    }

    /// Lets go of all that is held. Each key then needs a fresh press.
    pub fn release_all(&mut self) -> PlayerSignals {
        self.dpads.iter_mut().for_each(BTreeMap::clear);
        let mut signals = PlayerSignals::new();
        for person in &mut self.people {
            for (pressable, _) in person.held.clone() {
                person.release(pressable, &mut signals);
            }
        }
        signals
    }

    /// A press of each action that is held, for a game that has missed them.
    pub fn presses(&self) -> PlayerSignals {
        let mut signals = PlayerSignals::new();
        for person in &self.people {
            for (_, action) in &person.held {
                let press = (person.player, Signal::Press(*action));
                if !signals.contains(&press) {
                    signals.push(press);
                }
            }
        }
        signals
    }

    /// Whether nothing is held.
    pub fn is_at_rest(&self) -> bool {
        self.people.iter().all(|person| person.held.is_empty())
            && self.dpads.iter().flatten().all(|(_, dpad)| dpad.is_at_rest())
    }

    /// The pad that a player is using, to rumble.
    pub fn pad_of(&self, player: Player) -> Option<PadId> {
        match self.people.iter().find(|person| person.player == player)?.last_used {
            Device::Pad(pad) => Some(pad.id),
            Device::Keyboard => None,
        }
    }

    /// For [`View::labels`](multicart_sdk::View::labels): each action's first key or button on the device that
    /// its player last used.
    pub fn labels(&self, key_label: impl Fn(&str) -> String) -> Vec<BTreeMap<String, String>> {
        let mut labels = vec![BTreeMap::new(); Player::BOTH.len()];
        for person in &self.people {
            let label = |(_, binding): &(u8, Binding)| {
                Some((binding.action.clone(), binding.label(person.last_used, &key_label)?))
            };
            labels[person.player.index()] = person.bindings.iter().filter_map(label).collect();
        }
        labels
    }

    fn point(&self, x: f32, y: f32, signals: &mut PlayerSignals) {
        let signal = Signal::point(x.round() as i32, y.round() as i32);
        signals.extend(self.people.iter().map(|person| (person.player, signal)));
    }

    fn pad_edges(&mut self, pad: PadId, edges: Vec<Edge>, signals: &mut PlayerSignals) {
        edges
            .into_iter()
            .for_each(|(button, pressed)| self.edge(Pressable::Button(pad, button), pressed, signals));
    }

    fn edge(&mut self, pressable: Pressable, pressed: bool, signals: &mut PlayerSignals) {
        let alone = self.people.len() == 1;
        for person in &mut self.people {
            let device = match pressable {
                Pressable::Button(id, _) => {
                    let theirs = |pad: &&Pad| pad.id == id && (alone || person.pad == Some(**pad));
                    self.pads.iter().find(theirs).map(|pad| Device::Pad(*pad))
                }
                Pressable::Key(_) | Pressable::Pointer => Some(Device::Keyboard),
            };
            match device {
                Some(device) if pressed => person.press(pressable, device, self.pointer, signals),
                _ => person.release(pressable, signals),
            }
        }
    }
}

impl Person {
    fn press(
        &mut self,
        pressable: Pressable,
        device: Device,
        pointer: Option<u8>,
        signals: &mut PlayerSignals,
    ) {
        let bound = self.bindings.iter().filter(|(_, binding)| match pressable {
            Pressable::Key(key) => binding.keys.contains(&key),
            Pressable::Button(_, button) => binding.buttons.contains(&button),
            Pressable::Pointer => false,
        });
        for action in
            bound.map(|(action, _)| *action).chain(pointer.filter(|_| pressable == Pressable::Pointer))
        {
            // A second key for an action that is held is a new press, so that no tap is lost.
            if self.held.iter().any(|(_, held)| *held == action) {
                signals.push((self.player, Signal::Release(action)));
            }
            signals.push((self.player, Signal::Press(action)));
            self.held.push((pressable, action));
            self.last_used = device;
        }
    }

    fn release(&mut self, pressable: Pressable, signals: &mut PlayerSignals) {
        let released: Vec<_> = self.held.extract_if(.., |(held, _)| *held == pressable).collect();
        let free =
            released.into_iter().filter(|(_, action)| self.held.iter().all(|(_, held)| held != action));
        signals.extend(free.map(|(_, action)| (self.player, Signal::Release(action))));
    }
}
