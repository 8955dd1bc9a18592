//! Turns the state of the browser's pads into the console's events.

use std::collections::BTreeMap;

use multicart_media::input::{Button, Event, PadId, PadKind, PadState, StickSide};

/// The buttons of the Gamepad API's standard layout, by their numbers. Two are missing: pressing the sticks.
const BUTTONS: [(usize, Button); 14] = [
    (0, Button::South),
    (1, Button::East),
    (2, Button::West),
    (3, Button::North),
    (4, Button::LeftShoulder),
    (5, Button::RightShoulder),
    (6, Button::LeftTrigger),
    (7, Button::RightTrigger),
    (8, Button::Select),
    (9, Button::Start),
    (12, Button::DpadUp),
    (13, Button::DpadDown),
    (14, Button::DpadLeft),
    (15, Button::DpadRight),
];

#[derive(Default)]
pub struct Pads {
    /// By the browser's index, which a later pad may get again.
    open: BTreeMap<u32, (PadId, PadState)>,
    count: u32,
    /// Whether the left stick acts as the d-pad.
    steers: bool,
    pub dead_zone: f32,
}

impl Pads {
    pub fn update(&mut self, index: u32, name: &str, buttons: &[f32], axes: &[f32]) -> Vec<Event> {
        let mut events = Vec::new();
        let (pad, state) = self.open.entry(index).or_insert_with(|| {
            self.count += 1;
            // Chromium adds the pad's numbers in brackets.
            let (pad, plain) = (PadId(self.count), name.split(" (").next().unwrap_or(name));
            events.push(Event::PadAdded { pad, kind: kind_of(name), name: plain.into() });
            (pad, PadState::default())
        });
        let at = |values: &[f32], index: usize| values.get(index).copied().unwrap_or(0.0);
        for (number, button) in BUTTONS {
            match button {
                Button::LeftTrigger | Button::RightTrigger => state.trigger(button, at(buttons, number)),
                _ => state.switch(button, at(buttons, number) > 0.5),
            }
        }
        state.lean(StickSide::Left, at(axes, 0), at(axes, 1), self.dead_zone);
        state.lean(StickSide::Right, at(axes, 2), at(axes, 3), self.dead_zone);
        if self.steers {
            state.stick(at(axes, 0), at(axes, 1), self.dead_zone);
        }
        events.extend(state.events(*pad));
        events
    }

    pub fn remove(&mut self, index: u32) -> Vec<Event> {
        let Some((pad, mut state)) = self.open.remove(&index) else { return Vec::new() };
        state.release_all();
        state.events(pad).chain([Event::PadRemoved(pad)]).collect()
    }

    pub fn release_all(&mut self) -> Vec<Event> {
        self.change_all(PadState::release_all)
    }

    /// A direction that the left stick holds is let go when it stops acting as the d-pad.
    pub fn set_steering(&mut self, on: bool) -> Vec<Event> {
        let stops = std::mem::replace(&mut self.steers, on) && !on;
        if stops { self.change_all(|state| state.stick(0.0, 0.0, 1.0)) } else { Vec::new() }
    }

    pub fn index_of(&self, pad: PadId) -> Option<u32> {
        self.open.iter().find(|(_, (id, _))| *id == pad).map(|(index, _)| *index)
    }

    fn change_all(&mut self, change: impl Fn(&mut PadState)) -> Vec<Event> {
        self.open.values_mut().for_each(|(_, state)| change(state));
        self.open.values_mut().flat_map(|(pad, state)| state.events(*pad)).collect()
    }
}

/// Browsers put the maker's USB number in a pad's name, or else the model.
fn kind_of(name: &str) -> PadKind {
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    if has(&["054c", "DualSense", "DUALSHOCK"]) {
        PadKind::PlayStation
    } else if has(&["057e", "Joy-Con", "Pro Controller"]) {
        PadKind::Nintendo
    } else {
        PadKind::Xbox
    }
}
