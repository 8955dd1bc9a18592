//! One person at this machine: what they hold down, and what that means in the game.

use std::{collections::BTreeMap, f32::consts::FRAC_1_SQRT_2};

use multicart_engine::{
    cartridge::{Action, Axis, Manifest},
    play::Plan,
};
use multicart_media::input::StickSide;
use multicart_sdk::{Player, console::Signal};

use super::{AxisBinding, Binding, BindingSets, Device, Gear, Pad, PlayerSignals, Pressable, Sitter};
use crate::settings::GameSettings;

#[derive(Debug)]
pub struct Person {
    pub player: Player,
    pub gear: Gear,
    pub has_keys: bool,
    /// This person's pad, if several people play.
    pub pad: Option<Pad>,
    pub last_used: Device,
    /// With each action's number.
    bindings: Vec<(u8, Binding)>,
    axes: Vec<AxisState>,
    held: Vec<(Pressable, u8)>,
    leaning: Vec<Leaning>,
}

/// A key or button that stands in for a stick. The quickest tap counts for one tick.
#[derive(Debug)]
struct Leaning {
    pressable: Pressable,
    is_down: bool,
    has_had_a_tick: bool,
}

#[derive(Debug)]
struct AxisState {
    number: u8,
    binding: AxisBinding,
    /// Where its on-screen stick is.
    touched: (f32, f32),
    /// What the game was last told.
    sent: Signal,
}

impl AxisState {
    fn centre(&self) -> Signal {
        Signal::Axis(self.number, 0, 0)
    }
}

fn binds(binding: &Binding, pressable: Pressable) -> bool {
    match pressable {
        Pressable::Key(key) => binding.keys.contains(&key),
        Pressable::Button(_, button) => binding.buttons.contains(&button),
        Pressable::Pointer(_) => false,
    }
}

impl Person {
    pub fn new(
        sitter: Sitter,
        layout: BindingSets,
        manifest: &Manifest,
        plan: &Plan,
        settings: &GameSettings,
    ) -> Self {
        let bind = |action: &Action| Some((plan.action(&action.id)?, Binding::new(action, settings, layout)));
        let bind_axis = |axis: &Axis| {
            let (number, binding) =
                (plan.axis(&axis.id)?, AxisBinding::new(axis, manifest, settings, layout));
            Some(AxisState { number, binding, touched: (0.0, 0.0), sent: Signal::Axis(number, 0, 0) })
        };
        let pad = if let Gear::Pad(pad) = sitter.gear { Some(pad) } else { None };
        Self {
            player: sitter.player,
            gear: sitter.gear,
            has_keys: layout.has_keys,
            pad,
            last_used: pad.map_or(Device::Keyboard, Device::Pad),
            bindings: manifest.actions_in(&plan.mode).filter_map(bind).collect(),
            axes: manifest.axes_in(&plan.mode).filter_map(bind_axis).collect(),
            held: Vec::new(),
            leaning: Vec::new(),
        }
    }

    fn leans_with(&self, pressable: Pressable) -> bool {
        self.axes.iter().flat_map(|axis| &axis.binding.directions).any(|binding| binds(binding, pressable))
    }

    /// Whether it does anything in the game.
    pub fn uses(&self, pressable: Pressable) -> bool {
        self.leans_with(pressable) || self.bindings.iter().any(|(_, binding)| binds(binding, pressable))
    }

    pub fn has_action(&self, number: u8) -> bool {
        self.bindings.iter().any(|(action, _)| *action == number)
    }

    /// The game hears of it with the next [`lean`](Self::lean).
    pub fn touch_axis(&mut self, number: u8, place: (f32, f32)) {
        self.axes.iter_mut().filter(|axis| axis.number == number).for_each(|axis| axis.touched = place);
    }

    pub fn uses_left_stick(&self) -> bool {
        self.axes.iter().any(|axis| axis.binding.stick == StickSide::Left)
    }

    pub fn press(&mut self, pressable: Pressable, device: Device, signals: &mut PlayerSignals) {
        if self.leans_with(pressable) {
            self.leaning.push(Leaning { pressable, is_down: true, has_had_a_tick: false });
            self.last_used = device;
        }
        let click = if let Pressable::Pointer(action) = pressable { Some(action) } else { None };
        let bound = self.bindings.iter().filter(|(_, binding)| binds(binding, pressable));
        for action in bound.map(|(action, _)| *action).chain(click) {
            // A second key for an action that is held is a new press, so that no tap is lost.
            if self.held.iter().any(|(_, held)| *held == action) {
                signals.push((self.player, Signal::Release(action)));
            }
            signals.push((self.player, Signal::Press(action)));
            self.held.push((pressable, action));
            self.last_used = device;
        }
    }

    pub fn release(&mut self, pressable: Pressable, signals: &mut PlayerSignals) {
        self.leaning.iter_mut().filter(|it| it.pressable == pressable).for_each(|it| it.is_down = false);
        self.leaning.retain(|it| it.is_down || !it.has_had_a_tick);
        let released: Vec<_> = self.held.extract_if(.., |(held, _)| *held == pressable).collect();
        let free =
            released.into_iter().filter(|(_, action)| self.held.iter().all(|(_, held)| held != action));
        signals.extend(free.map(|(_, action)| (self.player, Signal::Release(action))));
    }

    /// Call it after a tick. It says whether a tap has ended, of which the game hears with the next [`lean`](Self::lean).
    pub fn end_taps(&mut self) -> bool {
        self.leaning.iter_mut().for_each(|it| it.has_had_a_tick = true);
        self.leaning.extract_if(.., |it| !it.is_down).count() > 0
    }

    pub fn release_all(&mut self, signals: &mut PlayerSignals) {
        self.held.clone().into_iter().for_each(|(pressable, _)| self.release(pressable, signals));
        self.leaning.clear();
        self.axes.iter_mut().for_each(|axis| axis.touched = (0.0, 0.0));
        self.lean(&[], signals);
    }

    /// Tells the game of each axis that has moved. `sticks` are this person's that are off their centres.
    pub fn lean(&mut self, sticks: &[(Pad, StickSide, (f32, f32))], signals: &mut PlayerSignals) {
        for axis in &mut self.axes {
            let is_down = |binding| self.leaning.iter().any(|it| binds(binding, it.pressable));
            let [left, right, up, down] = axis.binding.directions.each_ref().map(|it| f32::from(is_down(it)));
            let stick = sticks.iter().find(|(_, side, _)| *side == axis.binding.stick);
            let (x, y) = match (right - left, down - up, stick) {
                (0.0, 0.0, Some(&(pad, _, place))) => {
                    self.last_used = Device::Pad(pad);
                    place
                }
                (0.0, 0.0, None) => axis.touched,
                // Keys reach no further on a diagonal than a stick does.
                (x, y, _) if x != 0.0 && y != 0.0 => (x * FRAC_1_SQRT_2, y * FRAC_1_SQRT_2),
                (x, y, _) => (x, y),
            };
            let signal = Signal::axis(axis.number, x, y);
            if std::mem::replace(&mut axis.sent, signal) != signal {
                signals.push((self.player, signal));
            }
        }
    }

    /// A press of each action that is held, and the place of each axis that is off its centre.
    pub fn presses(&self, signals: &mut PlayerSignals) {
        let presses = self.held.iter().map(|(_, action)| Signal::Press(*action));
        let leans = self.axes.iter().filter(|axis| axis.sent != axis.centre()).map(|axis| axis.sent);
        for signal in presses.chain(leans) {
            if !signals.contains(&(self.player, signal)) {
                signals.push((self.player, signal));
            }
        }
    }

    pub fn is_at_rest(&self) -> bool {
        self.held.is_empty() && self.axes.iter().all(|axis| axis.sent == axis.centre())
    }

    /// The first key or button of each action, and the stick or keys of each axis, on the device last used.
    pub fn labels(&self, key_label: impl Fn(&str) -> String) -> BTreeMap<String, String> {
        let actions = self.bindings.iter().map(|(_, it)| (&it.action, it.label(self.last_used, &key_label)));
        let axes =
            self.axes.iter().map(|it| (&it.binding.axis, it.binding.label(self.last_used, &key_label)));
        actions.chain(axes).filter_map(|(id, label)| Some((id.clone(), label?))).collect()
    }
}
