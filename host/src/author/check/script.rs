//! Writes the input that led to a failure as a play script.

use multicart_engine::play::{Plan, Stroke};
use multicart_sdk::{
    console::{AXIS_STEPS, Signal},
    json,
};

use super::Rule;
use crate::os::desktop::NOWHERE;

/// The script plays up to the bad tick, and then does what shows the failure.
pub fn write(plan: &Plan, strokes: &[Stroke], bad_tick: u32, rule: Rule) -> String {
    let before = bad_tick.saturating_sub(1);
    let (earlier, last) = strokes.split_at(strokes.partition_point(|stroke| stroke.tick < before));
    let (lead_up, last_tick) = (lines(plan, earlier, 0, before), lines(plan, last, before, bad_tick));
    let draw = format!("screenshot {NOWHERE}\n");
    match rule {
        Rule::Determinism => format!("# Run this twice, and compare.\n{lead_up}{last_tick}"),
        Rule::Builds => {
            format!(
                "# Run this on the game and on what `pack --portable` makes of it, and compare.\n{lead_up}{last_tick}{draw}"
            )
        }
        Rule::Snapshots => {
            format!(
                "# Run this with and without its restore lines, and compare.\n{lead_up}restore\n{last_tick}restore\n"
            )
        }
        Rule::Drawing => {
            format!(
                "# Run this with and without its screenshot lines, and compare.\n{lead_up}{draw}{last_tick}{draw}"
            )
        }
        _ => format!("# It goes wrong in the last tick.\n{lead_up}{last_tick}{draw}"),
    }
}

fn lines(plan: &Plan, strokes: &[Stroke], mut now: u32, end: u32) -> String {
    let mut wait_for = |tick: u32| match tick - std::mem::replace(&mut now, tick) {
        0 => String::new(),
        ticks => format!("wait {ticks}\n"),
    };
    let mut text = String::new();
    for &Stroke { tick, player, signal } in strokes {
        let event =
            |verb, action| format!("{verb} {} {}\n", plan.actions[usize::from(action)], player.number());
        text += &wait_for(tick);
        text += &match signal {
            Signal::Press(action) => event("press", action),
            Signal::Release(action) => event("release", action),
            Signal::Point(x, y) => format!("point {x} {y} {}\n", player.number()),
            Signal::Axis(axis, x, y) => {
                let [x, y] = [x, y].map(|steps| f32::from(steps) / f32::from(AXIS_STEPS));
                format!("axis {} {x} {y} {}\n", plan.axes[usize::from(axis)], player.number())
            }
            Signal::Type(_) => format!("text {} {}\n", json!(signal.character()), player.number()),
        };
    }
    text + &wait_for(end)
}
