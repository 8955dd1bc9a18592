//! Turns one pad's buttons, sticks and triggers into clean presses, releases and moves.

use multicart_sdk::console::AXIS_STEPS;

use super::{Button, Event, PadId, StickSide};

/// A direction of the stick lets go at this share of the dead zone, so that a wobble at its edge is one press.
const LET_GO: f32 = 0.65;
/// A direction needs this share of the push across it to start (31° off the other axis), and the second to go on.
/// So a thumb that pushes right and a little up does not press Up.
const SLANT: [f32; 2] = [0.6, 0.4];
/// A stick counts as all the way out from here, since few reach their edge in every direction.
const EDGE: f32 = 0.95;
/// How far a trigger goes in to press, and comes back to release.
const TRIGGER: [f32; 2] = [0.4, 0.25];

/// A button is down while its switch or its axis says so.
#[derive(Debug, Default)]
pub struct PadState {
    switches: u16,
    axes: u16,
    reported: u16,
    leans: [(f32, f32); 2],
    reported_leans: [(f32, f32); 2],
}

fn bit(button: Button) -> u16 {
    1 << button as u16
}

fn set(bits: &mut u16, button: Button, down: bool) {
    *bits = if down { *bits | bit(button) } else { *bits & !bit(button) };
}

impl PadState {
    pub fn switch(&mut self, button: Button, down: bool) {
        set(&mut self.switches, button, down);
    }

    /// A stick's place as an axis. Its travel starts where a direction lets go, and is cut into a game's steps.
    pub fn lean(&mut self, side: StickSide, x: f32, y: f32, dead_zone: f32) {
        let (length, start, steps) = (x.hypot(y), dead_zone * LET_GO, f32::from(AXIS_STEPS));
        let scale = ((length - start) / (EDGE - start)).clamp(0.0, 1.0) / length.max(start);
        self.leans[side as usize] =
            ((x * scale * steps).round() / steps, (y * scale * steps).round() / steps);
    }

    /// Each stick that has moved by a step since the last call, and its place.
    fn moves(&mut self) -> impl Iterator<Item = (StickSide, (f32, f32))> + use<> {
        let (was, is) = (std::mem::replace(&mut self.reported_leans, self.leans), self.leans);
        StickSide::BOTH.into_iter().zip(is).filter(move |(side, place)| was[*side as usize] != *place)
    }

    /// The left stick's place as a d-pad, from -1 to 1 with y down.
    pub fn stick(&mut self, x: f32, y: f32, dead_zone: f32) {
        let directions = [
            (Button::DpadLeft, -x, y),
            (Button::DpadRight, x, y),
            (Button::DpadUp, -y, x),
            (Button::DpadDown, y, x),
        ];
        for (button, push, across) in directions {
            let held = usize::from(self.axes & bit(button) != 0);
            let down = push > [dead_zone, dead_zone * LET_GO][held] && push > across.abs() * SLANT[held];
            set(&mut self.axes, button, down);
        }
    }

    /// How far a trigger is pulled, from 0 to 1.
    pub fn trigger(&mut self, button: Button, pull: f32) {
        let held = usize::from(self.axes & bit(button) != 0);
        set(&mut self.axes, button, pull > TRIGGER[held]);
    }

    pub fn release_all(&mut self) {
        (self.switches, self.axes, self.leans) = Default::default();
    }

    /// All that has changed since the last call.
    pub fn events(&mut self, pad: PadId) -> impl Iterator<Item = Event> + use<> {
        let presses = self.changes().map(move |(button, pressed)| Event::PadButton { pad, button, pressed });
        presses.chain(self.moves().map(move |(side, (x, y))| Event::PadStick { pad, side, x, y }))
    }

    /// Each button that has changed since the last call, and whether it is now down. Releases come first.
    fn changes(&mut self) -> impl Iterator<Item = (Button, bool)> + use<> {
        let (was, is) = (self.reported, self.switches | self.axes);
        self.reported = is;
        let those = |bits: u16, down| {
            Button::ALL
                .into_iter()
                .filter(move |&button| bits & bit(button) != 0)
                .map(move |button| (button, down))
        };
        those(was & !is, false).chain(those(is & !was, true))
    }
}

#[cfg(test)]
mod tests {
    use super::{Button::*, *};

    fn sweep(places: &[(f32, f32)]) -> Vec<(Button, bool)> {
        let mut pad = PadState::default();
        let changes = places.iter().flat_map(|&(x, y)| {
            pad.stick(x, y, 0.4);
            pad.changes()
        });
        changes.collect()
    }

    #[test]
    fn a_stick_that_rests_at_a_fifth_gives_nothing() {
        assert_eq!(sweep(&[(0.2, 0.0), (0.2, -0.2), (-0.21, 0.19)]), []);
        assert_eq!(sweep(&[(1.0, 0.0), (0.2, 0.0)]), [(DpadRight, true), (DpadRight, false)]);
    }

    #[test]
    fn a_wobble_around_the_threshold_is_one_press() {
        assert_eq!(sweep(&[0.38, 0.42, 0.37, 0.45, 0.3, 0.41].map(|x| (-x, 0.0))), [(DpadLeft, true)]);
    }

    #[test]
    fn a_slanted_push_is_one_direction_and_a_diagonal_two() {
        assert_eq!(sweep(&[(0.9, -0.45)]), [(DpadRight, true)]);
        assert_eq!(sweep(&[(0.7, -0.7)]), [(DpadUp, true), (DpadRight, true)]);
    }

    #[test]
    fn a_flick_across_releases_before_it_presses() {
        assert_eq!(sweep(&[(1.0, 0.0), (-1.0, 0.0)])[1..], [(DpadRight, false), (DpadLeft, true)]);
    }

    #[test]
    fn stick_and_dpad_together_are_one_press() {
        let mut pad = PadState::default();
        pad.switch(DpadDown, true);
        assert!(pad.changes().eq([(DpadDown, true)]));
        pad.stick(0.0, 1.0, 0.4);
        pad.switch(DpadDown, false);
        assert_eq!(pad.changes().count(), 0);
        pad.stick(0.0, 0.0, 0.4);
        assert!(pad.changes().eq([(DpadDown, false)]));
    }

    #[test]
    fn an_axis_rests_in_the_dead_zone_reaches_its_edge_and_reports_only_changes() {
        let mut pad = PadState::default();
        let places =
            [(0.2, 0.1), (0.605, 0.0), (0.606, 0.0), (1.0, -1.0), (0.0, 0.96), (0.1, 0.0), (0.0, 0.0)];
        let moves = places.into_iter().flat_map(|(x, y)| {
            pad.lean(StickSide::Right, x, y, 0.4);
            pad.moves().map(|(_, (x, y))| (x * 64.0, y * 64.0))
        });
        assert_eq!(Vec::from_iter(moves), [(32.0, 0.0), (45.0, -45.0), (0.0, 64.0), (0.0, 0.0)]);
    }

    #[test]
    fn a_trembling_trigger_is_one_press() {
        let mut pad = PadState::default();
        let counts = [0.1, 0.42, 0.38, 0.45, 0.1].map(|pull| {
            pad.trigger(LeftTrigger, pull);
            pad.changes().count()
        });
        assert_eq!(counts, [0, 1, 0, 0, 1]);
    }
}
