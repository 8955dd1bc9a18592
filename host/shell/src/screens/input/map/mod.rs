//! From the devices' events to the signals of the players who sit at this machine.

mod routing;

use std::{collections::BTreeMap, time::Duration};

use multicart_engine::{
    cartridge::{Manifest, POINTER_MIDDLE, POINTER_RIGHT, Pace, WheelWay},
    play::Plan,
};
use multicart_media::input::{Event, PadId, PointerButton, StickSide};
use multicart_sdk::{
    Player, Status,
    console::{POINTER, Signal},
};

pub use routing::Origin;

use super::{
    Device, Pad, Pressable, Sitter,
    four_way::{self, DirectionChange, FourWay},
    layouts,
    person::Person,
    typing::Typing,
};
use crate::settings::GameSettings;

/// Signals in the order in which they happened.
pub type PlayerSignals = Vec<(Player, Signal)>;
/// The sticks that are off their centres, and where.
pub type Sticks = BTreeMap<(PadId, StickSide), (f32, f32)>;

/// Someone alone has the keyboard and every pad. Each of several has their [`Gear`](super::Gear), and whoever has none borrows the
/// others' on their turn.
#[derive(Debug)]
pub struct InputMap {
    people: Vec<Person>,
    pads: Vec<Pad>,
    /// Whether any has been played with.
    are_pads_in_use: bool,
    sticks: Sticks,
    /// `None` if the d-pad may give diagonals.
    dpads: Option<BTreeMap<PadId, FourWay>>,
    /// The action of each button of the mouse that the game uses.
    clicks: Vec<(PointerButton, u8)>,
    /// The actions that the mouse's wheel taps.
    wheel: Vec<(WheelWay, u8)>,
    seats: usize,
    pace: Pace,
    turn: Option<Player>,
    /// `None` unless the game takes text.
    typing: Option<Typing>,
}

impl InputMap {
    /// `device` is the one last used.
    pub fn new(
        manifest: &Manifest,
        plan: &Plan,
        settings: &GameSettings,
        sitters: &[Sitter],
        device: Device,
    ) -> Self {
        let person = |(sitter, layout): (&Sitter, _)| Person::new(*sitter, layout, manifest, plan, settings);
        let mut people: Vec<_> = sitters.iter().zip(layouts(sitters)).map(person).collect();
        if let [alone] = people.as_mut_slice() {
            alone.last_used = device;
        }
        let others = [(PointerButton::Right, POINTER_RIGHT), (PointerButton::Middle, POINTER_MIDDLE)];
        let others = others.into_iter().filter(|_| manifest.wasm4.is_some());
        let buttons = manifest.pointer.then_some((PointerButton::Left, POINTER)).into_iter().chain(others);
        Self {
            people,
            pads: Vec::new(),
            are_pads_in_use: false,
            sticks: Sticks::new(),
            dpads: manifest.four_way.then(BTreeMap::new),
            clicks: buttons.filter_map(|(button, id)| Some((button, plan.action(id)?))).collect(),
            wheel: manifest
                .actions_in(&plan.mode)
                .filter_map(|action| action.wheel.zip(plan.action(&action.id)))
                .collect(),
            seats: plan.seats.len(),
            pace: manifest.pace,
            turn: None,
            typing: None,
        }
    }

    /// How many play at this machine.
    pub fn people(&self) -> usize {
        self.people.len()
    }

    /// Says where the sticks stand. The game hears of it with the next event.
    pub fn set_sticks(&mut self, sticks: &Sticks) {
        self.sticks.clone_from(sticks);
    }

    /// Follows whose turn it is, and whether the game takes text.
    pub fn follow(&mut self, status: &Status) {
        self.turn = status.turn;
        self.typing = status.typing.then(|| self.typing.take().unwrap_or_default());
    }

    pub fn is_typing(&self) -> bool {
        self.typing.is_some() && !self.people.is_empty()
    }

    pub fn stop_erasing(&mut self) {
        self.typing.iter_mut().for_each(Typing::let_go);
    }

    pub fn takes_pointer(&self) -> bool {
        !self.clicks.is_empty()
    }

    /// The action of a button of the mouse, if the game uses that one.
    pub fn click_action(&self, button: PointerButton) -> Option<u8> {
        self.clicks.iter().find(|(used, _)| *used == button).map(|(_, action)| *action)
    }

    /// Whether the left stick is an axis now, and so must not act as the d-pad.
    pub fn takes_left_stick(&self) -> bool {
        !self.is_typing() && self.people.iter().any(Person::uses_left_stick)
    }

    pub fn translate(&mut self, event: &Event, now: Duration) -> PlayerSignals {
        let mut signals = self.settle(now);
        self.are_pads_in_use |= matches!(event, Event::PadButton { .. } | Event::PadStick { .. });
        if let Some(typed) = self.typing.as_mut().and_then(|typing| typing.translate(event, now)) {
            signals.extend(typed.into_iter().filter_map(|character| self.typed(Origin::Keys, character)));
            return signals;
        }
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
            Event::PointerMoved { x, y } if self.takes_pointer() => self.point(x, y, &mut signals),
            Event::PointerButton { button, pressed, x, y }
                if let Some(action) = self.click_action(button) =>
            {
                self.point(x, y, &mut signals);
                self.edge(Pressable::Pointer(action), pressed, &mut signals);
            }
            Event::Touch { action, pressed: true } => {
                if let Some(person) = self.toucher().filter(|person| person.has_action(action)) {
                    person.press(Pressable::Pointer(action), Device::Keyboard, &mut signals);
                }
            }
            Event::Touch { action, .. } => self.edge(Pressable::Pointer(action), false, &mut signals),
            Event::TouchStick { axis, x, y } => {
                self.people.iter_mut().for_each(|person| person.touch_axis(axis, (0.0, 0.0)));
                self.toucher().into_iter().for_each(|person| person.touch_axis(axis, (x, y)));
            }
            Event::Wheel(notches) => self.turn_wheel(notches, &mut signals),
            _ => {}
        }
        self.lean(&mut signals);
        signals
    }

    /// What has now been held long enough to count: a d-pad's direction, or Backspace. Call it before each tick.
    pub fn settle(&mut self, now: Duration) -> PlayerSignals {
        let dpads = self.dpads.iter_mut().flatten();
        let settled: Vec<_> = dpads.map(|(pad, dpad)| (*pad, dpad.settle(now))).collect();
        let mut signals = PlayerSignals::new();
        for (pad, edges) in settled.into_iter().filter(|(_, edges)| !edges.is_empty()) {
            self.pad_edges(pad, edges, &mut signals);
            self.lean(&mut signals);
        }
        let repeat = self.typing.as_mut().and_then(|typing| typing.repeat(now));
        signals.extend(repeat.and_then(|character| self.typed(Origin::Keys, character)));
        signals
    }

    /// Call it after ticks have been played. An axis that was only tapped then goes back.
    pub fn end_taps(&mut self) -> PlayerSignals {
        let mut signals = PlayerSignals::new();
        if self.people.iter_mut().map(Person::end_taps).filter(|&ended| ended).count() > 0 {
            self.lean(&mut signals);
        }
        signals
    }

    /// A character, as the signal of whoever types on this device. Of two at the keyboard, that is the one whose turn it
    /// is, or else the first.
    pub fn typed(&self, origin: Origin, character: char) -> Option<(Player, Signal)> {
        let typist = self.mover().into_iter().chain(&self.people).find(|person| self.hears(person, origin));
        Some((typist?.player, Signal::typed(character)))
    }

    /// Lets go of all that is held. Each key then needs a fresh press.
    pub fn release_all(&mut self) -> PlayerSignals {
        self.dpads.iter_mut().for_each(BTreeMap::clear);
        self.stop_erasing();
        let mut signals = PlayerSignals::new();
        self.people.iter_mut().for_each(|person| person.release_all(&mut signals));
        signals
    }

    /// A press of each action that is held and the place of each stick, for a game that has missed them.
    pub fn presses(&mut self) -> PlayerSignals {
        self.end_taps();
        self.lean(&mut PlayerSignals::new());
        let mut signals = PlayerSignals::new();
        self.people.iter().for_each(|person| person.presses(&mut signals));
        signals
    }

    /// Whether nothing is held.
    pub fn is_at_rest(&self) -> bool {
        self.people.iter().all(Person::is_at_rest)
            && self.dpads.iter().flatten().all(|(_, dpad)| dpad.is_at_rest())
            && self.typing.as_ref().is_none_or(Typing::is_at_rest)
    }

    /// The pad that a player is using, to rumble.
    pub fn pad_of(&self, player: Player) -> Option<PadId> {
        match self.people.iter().find(|person| person.player == player)?.last_used {
            Device::Pad(pad) => Some(pad.id),
            Device::Keyboard => None,
        }
    }

    /// For [`View::labels`](multicart_sdk::View::labels).
    pub fn labels(&self, key_label: impl Fn(&str) -> String) -> Vec<BTreeMap<String, String>> {
        let mut labels = vec![BTreeMap::new(); self.seats.max(Player::BOTH.len())];
        for person in &self.people {
            labels[person.player.index()] = person.labels(&key_label);
        }
        labels
    }

    fn point(&self, x: f32, y: f32, signals: &mut PlayerSignals) {
        let signal = Signal::point(x.round() as i32, y.round() as i32);
        let pointing = self.people.iter().filter(|person| self.hears(person, Origin::Pointer));
        signals.extend(pointing.map(|person| (person.player, signal)));
    }

    /// One tap for an event, however many notches it has, so that a flick does not spin a piece.
    fn turn_wheel(&self, notches: i32, signals: &mut PlayerSignals) {
        let way = if notches > 0 { WheelWay::Up } else { WheelWay::Down };
        for (_, action) in self.wheel.iter().filter(|(bound, _)| *bound == way) {
            let tap = [Signal::Press(*action), Signal::Release(*action)];
            let pointing = self.people.iter().filter(|person| self.hears(person, Origin::Pointer));
            signals.extend(pointing.flat_map(|person| tap.map(|signal| (person.player, signal))));
        }
    }

    fn pad(&self, id: PadId) -> Option<Pad> {
        self.pads.iter().find(|pad| pad.id == id).copied()
    }

    /// While a game takes text, the sticks rest.
    fn lean(&mut self, signals: &mut PlayerSignals) {
        for index in 0..self.people.len() {
            let is_theirs = |id| self.typing.is_none() && self.hears(&self.people[index], Origin::Pad(id));
            let theirs = self.sticks.iter().filter(|((id, _), _)| is_theirs(*id));
            let theirs: Vec<_> =
                theirs.filter_map(|(&(id, side), &place)| Some((self.pad(id)?, side, place))).collect();
            self.people[index].lean(&theirs, signals);
        }
    }

    fn pad_edges(&mut self, pad: PadId, edges: Vec<DirectionChange>, signals: &mut PlayerSignals) {
        edges
            .into_iter()
            .for_each(|(button, pressed)| self.edge(Pressable::Button(pad, button), pressed, signals));
    }

    fn edge(&mut self, pressable: Pressable, pressed: bool, signals: &mut PlayerSignals) {
        let (origin, device) = match pressable {
            Pressable::Key(_) => (Origin::Keys, Some(Device::Keyboard)),
            Pressable::Pointer(_) => (Origin::Pointer, Some(Device::Keyboard)),
            Pressable::Button(id, _) => (Origin::Pad(id), self.pad(id).map(Device::Pad)),
        };
        for index in 0..self.people.len() {
            match device.filter(|_| pressed && self.hears(&self.people[index], origin)) {
                Some(device) => self.people[index].press(pressable, device, signals),
                None => self.people[index].release(pressable, signals),
            }
        }
    }
}
