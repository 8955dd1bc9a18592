//! The pads that are plugged in, with or without a mapping.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use multicart_media::input::{Button, Event, PadId, PadState, RawChange, StickSide};
use sdl2::{
    GameControllerSubsystem, JoystickSubsystem, Sdl,
    controller::{self, Axis, GameController},
    joystick::Joystick,
};

use super::{queue::PadReport, raw};

/// SDL cannot sleep on a pad, and left to itself asks each one 1,000 times a second. We ask this often instead:
/// while one is in use, while they lie still, and while there is none.
const IN_USE: Duration = Duration::from_millis(8);
const AT_REST: Duration = Duration::from_millis(25);
const NONE: Duration = Duration::from_millis(500);
/// A pad is in use for this long after a press.
const IN_USE_FOR: Duration = Duration::from_secs(5);

const STICKS: [(StickSide, [Axis; 2]); 2] =
    [(StickSide::Left, [Axis::LeftX, Axis::LeftY]), (StickSide::Right, [Axis::RightX, Axis::RightY])];

/// What SDL reads a button from.
pub enum ButtonSource {
    Switch(controller::Button),
    Trigger(Axis),
}

impl ButtonSource {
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

struct OpenPad {
    joystick: Joystick,
    name: String,
    /// `None` while SDL has no mapping for it.
    controller: Option<GameController>,
    state: PadState,
}

impl OpenPad {
    /// Some keyboards, mice and sensors pass for joysticks, and the player need not hear of those.
    fn looks_like_one(&self) -> bool {
        self.joystick.num_buttons() >= 2 && (self.joystick.num_axes() >= 2 || self.joystick.num_hats() > 0)
    }

    fn introduction(&self) -> RawChange {
        let axes = (0..self.joystick.num_axes()).map(|axis| self.joystick.axis(axis).unwrap_or(0)).collect();
        RawChange::Found { name: self.name.clone(), guid: self.joystick.guid().string(), axes }
    }
}

pub struct Pads {
    /// Sentences for the player.
    pub notices: Vec<String>,
    open: BTreeMap<PadId, OpenPad>,
    last_used: Option<Instant>,
    /// Whether [`Event::RawPad`] is wanted.
    raw: bool,
    /// Whether the left stick acts as the d-pad.
    steers: bool,
    pub controllers: GameControllerSubsystem,
    joysticks: JoystickSubsystem,
}

impl Pads {
    pub fn new(sdl: &Sdl) -> Result<Self, super::SdlError> {
        let (controllers, joysticks) = (sdl.game_controller()?, sdl.joystick()?);
        Ok(Self {
            notices: Vec::new(),
            open: BTreeMap::new(),
            last_used: None,
            raw: false,
            steers: true,
            controllers,
            joysticks,
        })
    }

    /// How long the console may sleep before it asks the pads again.
    pub fn interval(&self) -> Duration {
        match self.last_used {
            _ if self.raw => IN_USE,
            _ if self.open.values().all(|pad| pad.controller.is_none()) => NONE,
            Some(used) if used.elapsed() < IN_USE_FOR => IN_USE,
            _ => AT_REST,
        }
    }

    pub fn handle(&mut self, report: PadReport, dead_zone: f32, events: &mut Vec<Event>) {
        let steers = self.steers;
        match report {
            PadReport::Plugged => self.scan(events),
            PadReport::Unplugged(id) => {
                self.change(id, events, |state, _| state.release_all());
                let Some(pad) = self.open.remove(&id) else { return };
                events.extend(pad.controller.map(|_| Event::PadRemoved(id)));
                events.extend(self.raw.then_some(Event::RawPad { pad: id, change: RawChange::Lost }));
            }
            PadReport::Button { pad, button, pressed } => {
                let is_it = |&ours: &Button| matches!(ButtonSource::of(ours), ButtonSource::Switch(switch) if switch as u8 == button);
                if let Some(button) = Button::ALL.into_iter().find(is_it) {
                    self.change(pad, events, |state, _| state.switch(button, pressed));
                }
            }
            PadReport::Axis { pad, axis, value } => self.change(pad, events, |state, controller| {
                let share = |value: i16| f32::from(value) / f32::from(i16::MAX);
                let is = |known: Axis| known as u8 == axis;
                if let Some((side, axes)) = STICKS.into_iter().find(|(_, axes)| axes.iter().copied().any(is))
                {
                    // Both axes are read together, or a push would seem to pass through a direction that it did not.
                    let [x, y] = axes.map(|axis| share(controller.axis(axis)));
                    state.lean(side, x, y, dead_zone);
                    if side == StickSide::Left && steers {
                        state.stick(x, y, dead_zone);
                    }
                } else if is(Axis::TriggerLeft) {
                    state.trigger(Button::LeftTrigger, share(value));
                } else if is(Axis::TriggerRight) {
                    state.trigger(Button::RightTrigger, share(value));
                }
            }),
            PadReport::Raw(pad, change) => events.extend(self.raw.then_some(Event::RawPad { pad, change })),
        }
    }

    /// Starts or stops [`Event::RawPad`]. It starts by introducing every pad.
    pub fn set_raw(&mut self, on: bool, events: &mut Vec<Event>) {
        if on && !self.raw {
            events.extend(
                self.open.iter().map(|(&id, pad)| Event::RawPad { pad: id, change: pad.introduction() }),
            );
        }
        self.raw = on;
    }

    /// Says whether the left stick acts as the d-pad. A direction that it holds is let go when it stops.
    pub fn set_steering(&mut self, on: bool, events: &mut Vec<Event>) {
        if std::mem::replace(&mut self.steers, on) && !on {
            for id in Vec::from_iter(self.open.keys().copied()) {
                self.change(id, events, |state, _| state.stick(0.0, 0.0, 1.0));
            }
        }
    }

    /// Takes in mappings in SDL's format, each in place of any earlier one for its model of pad.
    pub fn add_mappings(&mut self, mappings: &[String], events: &mut Vec<Event>) {
        let mut refused = mappings
            .iter()
            .filter_map(|mapping| self.controllers.add_mapping(&with_checksum_apart(mapping)).err());
        if let Some(why) = refused.next() {
            self.notices.push(format!("A pad's mapping cannot be used: {why}."));
        }
        refused.for_each(drop);
        // A button that is down may be let go under another name.
        self.release_all(events);
        self.scan(events);
    }

    pub fn release_all(&mut self, events: &mut Vec<Event>) {
        for id in Vec::from_iter(self.open.keys().copied()) {
            self.change(id, events, |state, _| state.release_all());
        }
    }

    pub fn rumble(&mut self, pad: PadId, strength: f32, millis: u32) {
        if let Some(controller) = self.open.get_mut(&pad).and_then(|pad| pad.controller.as_mut()) {
            let strength = (strength * f32::from(u16::MAX)) as u16;
            // Many pads have no motors, which is no fault.
            _ = controller.set_rumble(strength, strength, millis);
        }
    }

    /// Opens the pads that are new, and puts to use those that have a mapping by now.
    fn scan(&mut self, events: &mut Vec<Event>) {
        for index in 0..self.joysticks.num_joysticks().unwrap_or(0) {
            // It may be gone again already.
            let Ok(joystick) = self.joysticks.open(index) else { continue };
            let (id, name) = (PadId(joystick.instance_id()), raw::pad_name(&self.controllers, index));
            let is_new = !self.open.contains_key(&id);
            let pad = OpenPad { joystick, name: name.clone(), controller: None, state: PadState::default() };
            let pad = self.open.entry(id).or_insert(pad);
            if pad.controller.is_none() && self.controllers.is_game_controller(index) {
                pad.controller = self.controllers.open(index).ok();
                let kind = raw::pad_kind(&self.controllers, index);
                events.extend(pad.controller.is_some().then_some(Event::PadAdded { pad: id, kind, name }));
            }
            if is_new && self.raw {
                // Its axes have no values until it is first asked.
                self.controllers.update();
                events.push(Event::RawPad { pad: id, change: pad.introduction() });
            } else if is_new && pad.controller.is_none() && pad.looks_like_one() {
                self.notices
                    .push(format!("{} is an unknown pad. Set it up in Options, under Gamepad.", pad.name));
            }
        }
    }

    fn change(
        &mut self,
        id: PadId,
        events: &mut Vec<Event>,
        change: impl FnOnce(&mut PadState, &GameController),
    ) {
        let Some(OpenPad { controller: Some(controller), state, .. }) = self.open.get_mut(&id) else {
            return;
        };
        change(state, controller);
        for event in state.events(id) {
            events.push(event);
            self.last_used = Some(Instant::now());
        }
    }
}

/// A pad's GUID holds a checksum of its name, in digits 4 to 7. SDL 2.26 never matches a mapping that is written so, but
/// every version reads one that has the checksum as a field.
fn with_checksum_apart(mapping: &str) -> String {
    let parts = (mapping.get(..4), mapping.get(4..6), mapping.get(6..8), mapping.get(8..));
    let (Some(bus), Some(low), Some(high), Some(rest)) = parts else { return mapping.into() };
    // An old GUID from Windows ends in "PIDVID", and has the product's number in that place.
    if (low, high) == ("00", "00") || mapping.find(',') != Some(32) || rest.contains("504944564944,") {
        return mapping.into();
    }
    format!("{bus}0000{},crc:{high}{low},", rest.trim_end_matches(','))
}
