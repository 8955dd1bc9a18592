//! Learns a pad's mapping by asking for one control after another.

use std::{collections::BTreeMap, fmt::Write};

use super::{Button, PadId, RawChange};

/// An axis counts as pushed this far from where it rests, and as let go again within half of that.
const PUSH: i32 = 20_000;
/// An axis that rests further out than this is a trigger, whose whole travel is one direction.
const END: i16 = 24_000;

/// Something that the player is asked to press or push.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PadControl {
    Button(Button),
    /// The left stick to the right.
    LeftX,
    /// The left stick down.
    LeftY,
    RightX,
    RightY,
}

impl PadControl {
    /// In the order that they are asked for, each with its name in a mapping.
    pub const ALL: [(Self, &str); 18] = [
        (Self::Button(Button::South), "a"),
        (Self::Button(Button::East), "b"),
        (Self::Button(Button::West), "x"),
        (Self::Button(Button::North), "y"),
        (Self::Button(Button::DpadUp), "dpup"),
        (Self::Button(Button::DpadDown), "dpdown"),
        (Self::Button(Button::DpadLeft), "dpleft"),
        (Self::Button(Button::DpadRight), "dpright"),
        (Self::Button(Button::Select), "back"),
        (Self::Button(Button::Start), "start"),
        (Self::Button(Button::LeftShoulder), "leftshoulder"),
        (Self::Button(Button::RightShoulder), "rightshoulder"),
        (Self::Button(Button::LeftTrigger), "lefttrigger"),
        (Self::Button(Button::RightTrigger), "righttrigger"),
        (Self::LeftX, "leftx"),
        (Self::LeftY, "lefty"),
        (Self::RightX, "rightx"),
        (Self::RightY, "righty"),
    ];
}

/// A part of the pad, by the pad's own numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum PadPart {
    Button(u8),
    Hat { index: u8, direction: u8 },
    Axis { index: u8, rising: bool, is_trigger: bool },
}

impl PadPart {
    /// As a mapping spells it.
    fn spelled(self, control: PadControl) -> String {
        match (self, control) {
            (Self::Button(index), _) => format!("b{index}"),
            (Self::Hat { index, direction }, _) => format!("h{index}.{direction}"),
            (Self::Axis { index, rising, is_trigger: false }, PadControl::Button(_)) => {
                format!("{}a{index}", if rising { '+' } else { '-' })
            }
            (Self::Axis { index, rising, .. }, _) => format!("a{index}{}", if rising { "" } else { "~" }),
        }
    }

    fn is_on_axis(self, axis: u8) -> bool {
        matches!(self, Self::Axis { index, .. } if index == axis)
    }
}

struct MappedPad {
    name: String,
    guid: String,
    rests: Vec<i16>,
    held: Vec<PadPart>,
}

impl MappedPad {
    /// Notes what is held now, and gives the source that this change pressed.
    fn press(&mut self, change: &RawChange) -> Option<PadPart> {
        let pressed = match *change {
            RawChange::Button { index, pressed } => {
                self.held.retain(|&held| pressed || held != PadPart::Button(index));
                pressed.then_some(PadPart::Button(index))
            }
            RawChange::Hat { index, directions } => {
                self.held.retain(|held| {
                    !matches!(*held, PadPart::Hat { index: hat, direction } if hat == index && directions & direction == 0)
                });
                directions.is_power_of_two().then_some(PadPart::Hat { index, direction: directions })
            }
            RawChange::Axis { index, value } => {
                let rest = *self.rests.get(usize::from(index))?;
                let travel = i32::from(value) - i32::from(rest);
                let source =
                    PadPart::Axis { index, rising: travel > 0, is_trigger: rest.saturating_abs() > END };
                self.held
                    .retain(|&held| !held.is_on_axis(index) || (held == source && travel.abs() > PUSH / 2));
                (travel.abs() > PUSH).then_some(source)
            }
            RawChange::Found { .. } | RawChange::Lost => None,
        };
        pressed.filter(|source| !self.held.contains(source)).inspect(|&source| self.held.push(source))
    }
}

/// What a change of a pad did to the mapping.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heard {
    Nothing,
    Learnt,
    /// It was the bottom button again, which skips a control that the pad lacks.
    Skipped,
    /// It already serves as another control.
    Taken,
    /// A stick was asked for, and this is none.
    NoStick,
}

/// Maps the first pad on which something is pressed.
#[derive(Default)]
pub struct Mapper {
    pads: BTreeMap<PadId, MappedPad>,
    chosen: Option<PadId>,
    /// One for each control that has been asked for: `None` if it was skipped.
    answers: Vec<Option<PadPart>>,
    /// The last press that counted. No other does until it is let go, since a trigger may be both a button and an axis.
    last: Option<PadPart>,
}

impl Mapper {
    pub fn hear(&mut self, id: PadId, change: &RawChange) -> Heard {
        match change {
            RawChange::Found { name, guid, axes } => {
                self.pads.insert(
                    id,
                    MappedPad {
                        name: name.clone(),
                        guid: guid.clone(),
                        rests: axes.clone(),
                        held: Vec::new(),
                    },
                );
            }
            RawChange::Lost => {
                self.pads.remove(&id);
                if self.chosen.take_if(|chosen| *chosen == id).is_some() {
                    (self.answers, self.last) = (Vec::new(), None);
                }
            }
            _ => {}
        }
        let Some(pad) = self.pads.get_mut(&id).filter(|_| self.chosen.is_none_or(|chosen| chosen == id))
        else {
            return Heard::Nothing;
        };
        let pressed = pad.press(change);
        self.last.take_if(|last| !pad.held.contains(last));
        match (pressed, self.last, self.asked()) {
            (Some(source), None, Some(control)) => self.answer(id, source, control),
            _ => Heard::Nothing,
        }
    }

    fn answer(&mut self, id: PadId, source: PadPart, control: PadControl) -> Heard {
        let is_stick = !matches!(control, PadControl::Button(_));
        // A stick takes both directions of its axis.
        let clashes = |&other: &PadPart| {
            other == source
                || matches!(source, PadPart::Axis { index, .. } if is_stick && other.is_on_axis(index))
        };
        let (answer, heard) = if self.answers.first() == Some(&Some(source)) {
            (None, Heard::Skipped)
        } else if self.answers.iter().flatten().any(clashes) {
            return Heard::Taken;
        } else if is_stick && !matches!(source, PadPart::Axis { is_trigger: false, .. }) {
            return Heard::NoStick;
        } else {
            (Some(source), Heard::Learnt)
        };
        (self.chosen, self.last) = (Some(id), Some(source));
        self.answers.push(answer);
        heard
    }

    /// The control to press next, or `None` when all have been asked for.
    pub fn asked(&self) -> Option<PadControl> {
        PadControl::ALL.get(self.answers.len()).map(|&(control, _)| control)
    }

    /// How many controls have been learnt or skipped.
    pub fn answered(&self) -> usize {
        self.answers.len()
    }

    pub fn has_learnt(&self, control: PadControl) -> bool {
        PadControl::ALL
            .iter()
            .zip(&self.answers)
            .any(|((asked, _), answer)| *asked == control && answer.is_some())
    }

    /// Whether any pad is plugged in.
    pub fn has_pads(&self) -> bool {
        !self.pads.is_empty()
    }

    /// The name of the pad that is being mapped, once one has been pressed.
    pub fn name(&self) -> Option<&str> {
        Some(&self.pads.get(&self.chosen?)?.name)
    }

    /// Whether the pad that is being mapped has been let go since its last answer.
    pub fn is_let_go(&self) -> bool {
        self.last.is_none()
    }

    /// Passes over the control that is asked for, unless that is the first, which chooses the pad.
    pub fn skip(&mut self) -> bool {
        let can = self.chosen.is_some() && self.asked().is_some();
        self.answers.extend(can.then_some(None));
        can
    }

    /// Asks for the last control again, if there was one.
    pub fn undo(&mut self) -> bool {
        let could = self.answers.pop().is_some();
        if self.answers.is_empty() {
            (self.chosen, self.last) = (None, None);
        }
        could
    }

    /// The mapping so far, as a line of SDL's format. It is `None` unless that is enough to work the menus: two buttons,
    /// and a d-pad or a stick.
    pub fn mapping(&self) -> Option<String> {
        let has =
            |buttons: &[Button]| buttons.iter().all(|&button| self.has_learnt(PadControl::Button(button)));
        let steers = has(&[Button::DpadUp, Button::DpadDown, Button::DpadLeft, Button::DpadRight])
            || (self.has_learnt(PadControl::LeftX) && self.has_learnt(PadControl::LeftY));
        let pad = self.pads.get(&self.chosen?).filter(|_| steers && has(&[Button::South, Button::East]))?;
        let mut line =
            format!("{},{},", pad.guid, pad.name.replace(|c: char| c == ',' || c.is_control(), " "));
        for (&(control, name), source) in PadControl::ALL.iter().zip(&self.answers) {
            if let Some(source) = source {
                _ = write!(line, "{name}:{},", source.spelled(control));
            }
        }
        Some(line)
    }
}

#[cfg(test)]
mod tests {
    use super::{Heard::*, *};

    const PAD: PadId = PadId(3);

    /// Axes 0 and 1 are a stick, and 2 and 3 are triggers that rest at opposite ends.
    fn plugged_in() -> Mapper {
        let mut mapper = Mapper::default();
        for pad in [PAD, PadId(4)] {
            let axes = vec![900, -400, i16::MIN, i16::MAX];
            mapper.hear(pad, &RawChange::Found { name: "Pad, big\n".into(), guid: "GUID".into(), axes });
        }
        mapper
    }

    fn button(index: u8) -> [RawChange; 2] {
        [true, false].map(|pressed| RawChange::Button { index, pressed })
    }

    fn hat(values: &[u8]) -> Vec<RawChange> {
        values.iter().map(|&directions| RawChange::Hat { index: 0, directions }).collect()
    }

    fn axis(index: u8, values: &[i16]) -> Vec<RawChange> {
        values.iter().map(|&value| RawChange::Axis { index, value }).collect()
    }

    fn play(mapper: &mut Mapper, changes: &[RawChange]) -> Vec<Heard> {
        changes.iter().map(|change| mapper.hear(PAD, change)).filter(|heard| *heard != Nothing).collect()
    }

    fn skip_to(mapper: &mut Mapper, control: PadControl) {
        while mapper.asked() != Some(control) {
            assert_eq!(play(mapper, &button(0)), [Skipped]);
        }
    }

    fn with_two_buttons() -> Mapper {
        let mut mapper = plugged_in();
        assert_eq!(play(&mut mapper, &[button(0), button(5)].concat()), [Learnt; 2]);
        mapper
    }

    #[test]
    fn buttons_a_hat_triggers_and_a_stick_make_a_line() {
        let mut mapper = with_two_buttons();
        skip_to(&mut mapper, PadControl::Button(Button::DpadUp));
        // A thumb that rolls onto a diagonal presses nothing more.
        assert_eq!(play(&mut mapper, &hat(&[1, 3, 0, 4, 0, 8, 0, 2, 0])), [Learnt; 4]);
        skip_to(&mut mapper, PadControl::Button(Button::LeftTrigger));
        let triggers = [axis(2, &[0, i16::MAX, 0, i16::MIN]), axis(3, &[i16::MIN, i16::MAX])];
        let stick = [axis(0, &[21_000, 19_000, 32_000, 0]), axis(1, &[-30_000, 0])];
        assert_eq!(play(&mut mapper, &[triggers, stick].concat().concat()), [Learnt; 4]);
        assert!(mapper.skip() && mapper.skip() && !mapper.skip() && mapper.asked().is_none());
        let controls = "a:b0,b:b5,dpup:h0.1,dpdown:h0.4,dpleft:h0.8,dpright:h0.2,\
                        lefttrigger:a2,righttrigger:a3~,leftx:a0,lefty:a1~,";
        assert_eq!(mapper.mapping().unwrap(), format!("GUID,Pad  big ,{controls}"));
    }

    #[test]
    fn a_dpad_that_is_two_axes_is_not_a_stick_as_well() {
        let mut mapper = with_two_buttons();
        skip_to(&mut mapper, PadControl::Button(Button::DpadUp));
        let across = [i16::MIN, i16::MAX, 0];
        assert_eq!(play(&mut mapper, &[axis(1, &across), axis(0, &across)].concat()), [Learnt; 4]);
        assert!(mapper.mapping().unwrap().ends_with("dpup:-a1,dpdown:+a1,dpleft:-a0,dpright:+a0,"));
        skip_to(&mut mapper, PadControl::LeftX);
        assert_eq!(
            play(&mut mapper, &[axis(0, &[i16::MAX, 0]), button(9).into()].concat()),
            [Taken, NoStick]
        );
    }

    #[test]
    fn a_trigger_that_is_both_a_button_and_an_axis_answers_once() {
        let (mut mapper, [down, up]) = (with_two_buttons(), button(6));
        let pull = [vec![down], axis(2, &[0, i16::MAX]), vec![up], axis(2, &[0, i16::MIN])].concat();
        assert_eq!(play(&mut mapper, &pull), [Learnt]);
    }

    #[test]
    fn a_pad_that_could_not_work_the_menus_gets_no_mapping() {
        let mut mapper = with_two_buttons();
        assert_eq!(play(&mut mapper, &button(5)), [Taken]);
        while mapper.skip() {}
        assert_eq!(mapper.mapping(), None);
    }

    #[test]
    fn other_pads_are_ignored_until_the_chosen_one_is_unplugged_or_undone() {
        let [down, up] = button(1);
        for give_up in [
            |mapper: &mut Mapper| _ = mapper.hear(PAD, &RawChange::Lost),
            |mapper: &mut Mapper| while mapper.undo() {},
        ] {
            let mut mapper = with_two_buttons();
            assert_eq!([&down, &up].map(|change| mapper.hear(PadId(4), change)), [Nothing; 2]);
            give_up(&mut mapper);
            assert_eq!((mapper.hear(PadId(4), &down), mapper.answered()), (Learnt, 1));
        }
    }
}
