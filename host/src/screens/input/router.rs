//! From the devices' events to the signals of the players who sit at this machine.

use std::{collections::BTreeMap, time::Duration};

use multicart_sdk::{
    Player,
    console::{POINTER, Signal},
};

use super::{
    Binding, Device, Pad, Source,
    four_way::{self, Edge, FourWay},
};
use crate::{
    catalog::{Action, Manifest},
    platform::{Event, PadId, PointerButton},
    play::{self, Plan},
    store::settings::{GameSettings, Seat},
};

/// Signals in the order in which they happened.
pub type Routed = Vec<(Player, Signal)>;

/// Someone alone has the keyboard and every pad. Two share the keyboard and take a pad each; a lone pad is
/// player 2's.
#[derive(Debug)]
pub struct Router {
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
    /// Their own, if two people play.
    pad: Option<Pad>,
    last_used: Device,
    held: Vec<(Source, u8)>,
}

impl Router {
    /// Serves the plan's [`Person`](play::Seat::Person) seats. `device` is the one last used.
    pub fn new(manifest: &Manifest, plan: &Plan, settings: &GameSettings, device: Device) -> Self {
        let players: Vec<_> =
            plan.players().filter(|player| plan.seats[player.index()] == play::Seat::Person).collect();
        let person = |(&player, seat)| {
            let bind =
                |action: &Action| Some((plan.action(&action.id)?, Binding::new(action, settings, seat)));
            let bindings = manifest.actions_in(&plan.mode).filter_map(bind).collect();
            let last_used = if seat == Seat::Alone { device } else { Device::Keyboard };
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

    pub fn route(&mut self, event: &Event, now: Duration) -> Routed {
        let mut routed = self.settle(now);
        match *event {
            Event::Key { key, pressed } => self.edge(Source::Key(key), pressed, &mut routed),
            Event::PadButton { pad, button, pressed } => {
                let edges = match self.dpads.as_mut().filter(|_| four_way::is_direction(button)) {
                    Some(dpads) if pressed => dpads.entry(pad).or_default().press(button, now),
                    Some(dpads) => dpads.entry(pad).or_default().release(button, now),
                    None => vec![(button, pressed)],
                };
                self.pad_edges(pad, edges, &mut routed);
            }
            Event::PointerMoved { x, y } if self.pointer.is_some() => self.point(x, y, &mut routed),
            Event::PointerButton { button: PointerButton::Left, pressed, x, y } if self.pointer.is_some() => {
                self.point(x, y, &mut routed);
                self.edge(Source::Pointer, pressed, &mut routed);
            }
            _ => {}
        }
        routed
    }

    /// The signals that time alone has made sure of. Call it before each tick.
    pub fn settle(&mut self, now: Duration) -> Routed {
        let dpads = self.dpads.iter_mut().flatten();
        let settled: Vec<_> = dpads.map(|(pad, dpad)| (*pad, dpad.settle(now))).collect();
        let mut routed = Routed::new();
        settled.into_iter().for_each(|(pad, edges)| self.pad_edges(pad, edges, &mut routed));
        routed
    }

    /// Lets go of all that is held. Each key then needs a fresh press.
    pub fn release_all(&mut self) -> Routed {
        self.dpads.iter_mut().for_each(BTreeMap::clear);
        let mut routed = Routed::new();
        for person in &mut self.people {
            for (source, _) in person.held.clone() {
                person.release(source, &mut routed);
            }
        }
        routed
    }

    /// A press of each action that is held, for a game that has missed them.
    pub fn presses(&self) -> Routed {
        let mut routed = Routed::new();
        for person in &self.people {
            for (_, action) in &person.held {
                let press = (person.player, Signal::Press(*action));
                if !routed.contains(&press) {
                    routed.push(press);
                }
            }
        }
        routed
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

    fn point(&self, x: f32, y: f32, routed: &mut Routed) {
        let signal = Signal::point(x.round() as i32, y.round() as i32);
        routed.extend(self.people.iter().map(|person| (person.player, signal)));
    }

    fn pad_edges(&mut self, pad: PadId, edges: Vec<Edge>, routed: &mut Routed) {
        edges
            .into_iter()
            .for_each(|(button, pressed)| self.edge(Source::Button(pad, button), pressed, routed));
    }

    fn edge(&mut self, source: Source, pressed: bool, routed: &mut Routed) {
        let alone = self.people.len() == 1;
        for person in &mut self.people {
            let device = match source {
                Source::Button(id, _) => {
                    let theirs = |pad: &&Pad| pad.id == id && (alone || person.pad == Some(**pad));
                    self.pads.iter().find(theirs).map(|pad| Device::Pad(*pad))
                }
                Source::Key(_) | Source::Pointer => Some(Device::Keyboard),
            };
            match device {
                Some(device) if pressed => person.press(source, device, self.pointer, routed),
                _ => person.release(source, routed),
            }
        }
    }
}

impl Person {
    fn press(&mut self, source: Source, device: Device, pointer: Option<u8>, routed: &mut Routed) {
        let bound = self.bindings.iter().filter(|(_, binding)| match source {
            Source::Key(key) => binding.keys.contains(&key),
            Source::Button(_, button) => binding.buttons.contains(&button),
            Source::Pointer => false,
        });
        for action in bound.map(|(action, _)| *action).chain(pointer.filter(|_| source == Source::Pointer)) {
            // A second key for an action that is held is a new press, so that no tap is lost.
            if self.held.iter().any(|(_, held)| *held == action) {
                routed.push((self.player, Signal::Release(action)));
            }
            routed.push((self.player, Signal::Press(action)));
            self.held.push((source, action));
            self.last_used = device;
        }
    }

    fn release(&mut self, source: Source, routed: &mut Routed) {
        let released: Vec<_> = self.held.extract_if(.., |(held, _)| *held == source).collect();
        let free =
            released.into_iter().filter(|(_, action)| self.held.iter().all(|(_, held)| held != action));
        routed.extend(free.map(|(_, action)| (self.player, Signal::Release(action))));
    }
}
