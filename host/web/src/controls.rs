//! The on-screen controls of a game, made from its manifest.

use std::collections::BTreeMap;

use multicart_engine::{
    cartridge::{Action, Manifest, Stick},
    play::Plan,
};
use serde::Serialize;

/// An action with one of these buttons, or with no button and one of these keys, is an arm of the cross.
const ARMS: [(&str, &str); 4] =
    [("dpad-left", "Left"), ("dpad-right", "Right"), ("dpad-up", "Up"), ("dpad-down", "Down")];

#[derive(PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Controls {
    /// Left, right, up and down.
    cross: [Option<Control>; 4],
    four_way: bool,
    takes_pointer: bool,
    left_sticks: Vec<Control>,
    right_sticks: Vec<Control>,
    buttons: Vec<Control>,
    /// The width of the game's own screen over its height, so that a phone can show a narrow one larger.
    aspect: Option<f32>,
}

#[derive(PartialEq, Serialize)]
struct Control {
    /// Of the action or the axis.
    number: u8,
    #[serde(skip)]
    id: String,
    title: String,
}

impl Control {
    fn new(number: u8, id: &str, title: &str) -> Self {
        Self { number, id: id.into(), title: title.into() }
    }
}

impl Controls {
    /// What a game's hints should call each control, by the id of its action or axis.
    pub fn labels(&self) -> BTreeMap<String, String> {
        let arms = self.cross.iter().zip(["←", "→", "↑", "↓"]);
        let arms = arms.filter_map(|(arm, sign)| Some((arm.as_ref()?, sign)));
        let left = self.left_sticks.iter().map(|stick| (stick, "Left stick"));
        let right = self.right_sticks.iter().map(|stick| (stick, "Right stick"));
        let buttons = self.buttons.iter().map(|button| (button, button.title.as_str()));
        let all = arms.chain(left).chain(right).chain(buttons);
        all.map(|(control, label)| (control.id.clone(), label.into())).collect()
    }

    pub fn of(manifest: &Manifest, plan: &Plan) -> Self {
        let sticks = |stick| {
            let axes = manifest.axes_in(&plan.mode).filter(|axis| axis.stick == stick);
            Vec::from_iter(axes.filter_map(|it| Some(Control::new(plan.axis(&it.id)?, &it.id, &it.title))))
        };
        let control = |it: &Action| Some(Control::new(plan.action(&it.id)?, &it.id, &it.title));
        let (left_sticks, right_sticks) = (sticks(Stick::Left), sticks(Stick::Right));
        let mut actions: Vec<_> = manifest.actions_in(&plan.mode).filter(|action| !action.retired).collect();
        let cross = ARMS.map(|(button, key)| {
            let is_arm = |it: &&Action| {
                it.buttons.iter().any(|its| its == button)
                    || it.buttons.is_empty() && it.keys.iter().any(|its| its.eq_ignore_ascii_case(key))
            };
            // One thumb cannot work both a stick and a cross.
            let place = actions.iter().position(is_arm).filter(|_| left_sticks.is_empty())?;
            control(actions.remove(place))
        });
        let buttons = actions.into_iter().filter_map(control).collect();
        let aspect = manifest.resolution.map(|[width, height]| width as f32 / height as f32);
        Self {
            cross,
            four_way: manifest.four_way,
            takes_pointer: manifest.pointer,
            left_sticks,
            right_sticks,
            buttons,
            aspect,
        }
    }
}
