//! The pads that are plugged in.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use sdl2::{
    GameControllerSubsystem,
    controller::{self, Axis, GameController},
    event::Event as SdlEvent,
};

use super::{Button, Event, PadId, pad_state::PadState, raw};

/// SDL cannot sleep on a pad, and left to itself asks each one 1,000 times a second. We ask this often instead:
/// while one is in use, while they lie still, and while there is none.
const IN_USE: Duration = Duration::from_millis(8);
const AT_REST: Duration = Duration::from_millis(25);
const NONE: Duration = Duration::from_millis(500);
/// A pad is in use for this long after a press.
const IN_USE_FOR: Duration = Duration::from_secs(5);

/// What SDL reads a button from.
pub enum Source {
    Switch(controller::Button),
    Trigger(Axis),
}

impl Source {
    pub fn of(button: Button) -> Self {
        Self::Switch(match button {
            Button::South => controller::Button::A,
            Button::East => controller::Button::B,
            Button::West => controller::Button::X,
            Button::North => controller::Button::Y,
            Button::DpadUp => controller::Button::DPadUp,
            Button::DpadDown => controller::Button::DPadDown,
            Button::DpadLeft => controller::Button::DPadLeft,
            Button::DpadRight => controller::Button::DPadRight,
            Button::LeftShoulder => controller::Button::LeftShoulder,
            Button::RightShoulder => controller::Button::RightShoulder,
            Button::Start => controller::Button::Start,
            Button::Select => controller::Button::Back,
            Button::LeftTrigger => return Self::Trigger(Axis::TriggerLeft),
            Button::RightTrigger => return Self::Trigger(Axis::TriggerRight),
        })
    }
}

struct Pad {
    controller: GameController,
    state: PadState,
}

pub struct Pads {
    pub subsystem: GameControllerSubsystem,
    open: BTreeMap<PadId, Pad>,
    last_used: Option<Instant>,
}

impl Pads {
    pub fn new(subsystem: GameControllerSubsystem) -> Self {
        Self { subsystem, open: BTreeMap::new(), last_used: None }
    }

    /// How long the console may sleep before it asks the pads again.
    pub fn interval(&self) -> Duration {
        match self.last_used {
            _ if self.open.is_empty() => NONE,
            Some(used) if used.elapsed() < IN_USE_FOR => IN_USE,
            _ => AT_REST,
        }
    }

    pub fn handle(&mut self, event: &SdlEvent, dead_zone: f32, events: &mut Vec<Event>) {
        match *event {
            SdlEvent::ControllerDeviceAdded { which, .. } => self.add(which, events),
            SdlEvent::ControllerDeviceRemoved { which, .. } => {
                self.change(PadId(which), events, |pad| pad.state.release_all());
                events.extend(self.open.remove(&PadId(which)).map(|_| Event::PadRemoved(PadId(which))));
            }
            SdlEvent::ControllerButtonDown { which, button, .. }
            | SdlEvent::ControllerButtonUp { which, button, .. } => {
                let down = matches!(event, SdlEvent::ControllerButtonDown { .. });
                let is_it =
                    |&ours: &Button| matches!(Source::of(ours), Source::Switch(switch) if switch == button);
                if let Some(button) = Button::ALL.into_iter().find(is_it) {
                    self.change(PadId(which), events, |pad| pad.state.switch(button, down));
                }
            }
            SdlEvent::ControllerAxisMotion { which, axis, value, .. } => {
                self.change(PadId(which), events, |pad| {
                    let share = |value: i16| f32::from(value) / f32::from(i16::MAX);
                    match axis {
                        // Both axes are read together, or a push would seem to pass through a direction that it did not.
                        Axis::LeftX | Axis::LeftY => {
                            let [x, y] =
                                [Axis::LeftX, Axis::LeftY].map(|axis| share(pad.controller.axis(axis)));
                            pad.state.stick(x, y, dead_zone);
                        }
                        Axis::TriggerLeft => pad.state.trigger(Button::LeftTrigger, share(value)),
                        Axis::TriggerRight => pad.state.trigger(Button::RightTrigger, share(value)),
                        Axis::RightX | Axis::RightY => {}
                    }
                })
            }
            _ => {}
        }
    }

    pub fn release_all(&mut self, events: &mut Vec<Event>) {
        for id in Vec::from_iter(self.open.keys().copied()) {
            self.change(id, events, |pad| pad.state.release_all());
        }
    }

    pub fn rumble(&mut self, pad: PadId, strength: f32, millis: u32) {
        if let Some(pad) = self.open.get_mut(&pad) {
            let strength = (strength * f32::from(u16::MAX)) as u16;
            // Many pads have no motors, which is no fault.
            _ = pad.controller.set_rumble(strength, strength, millis);
        }
    }

    fn add(&mut self, index: u32, events: &mut Vec<Event>) {
        // It may be gone again already, or be announced twice.
        let Ok(controller) = self.subsystem.open(index) else { return };
        let pad = PadId(controller.instance_id());
        self.open.entry(pad).or_insert_with(|| {
            events.push(Event::PadAdded {
                pad,
                kind: raw::pad_kind(&self.subsystem, index),
                name: controller.name(),
            });
            Pad { controller, state: PadState::default() }
        });
    }

    fn change(&mut self, id: PadId, events: &mut Vec<Event>, change: impl FnOnce(&mut Pad)) {
        let Some(pad) = self.open.get_mut(&id) else { return };
        change(pad);
        for (button, pressed) in pad.state.changes() {
            events.push(Event::PadButton { pad: id, button, pressed });
            self.last_used = Some(Instant::now());
        }
    }
}
