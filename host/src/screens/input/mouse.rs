//! What the mouse points at in a menu.

use super::{Input, Nav};
use crate::{
    platform::{Event, PointerButton},
    screens::ui::{Target, Zone},
};

#[derive(Debug, Default)]
pub(in crate::screens) struct Mouse {
    /// Those of the frame that the player sees.
    pub zones: Vec<Zone>,
    over: Option<Target>,
    grabbed: Option<Zone>,
}

impl Mouse {
    pub fn translate(&mut self, event: &Event) -> Option<Input> {
        match *event {
            Event::PointerMoved { x, y } => {
                if let Some(zone) = self.grabbed {
                    return zone.spot(x).map(Input::Drag);
                }
                let zone = self.zone_at(x, y);
                let before = std::mem::replace(&mut self.over, zone.map(|zone| zone.target));
                zone.filter(|zone| Some(zone.target) != before)?.spot(x).map(Input::Hover)
            }
            Event::PointerButton { button: PointerButton::Left, pressed: true, x, y } => {
                let zone = self.zone_at(x, y)?;
                if let Target::Shortcut(nav) = zone.target {
                    return Some(Input::Nav(nav));
                }
                self.grabbed = Some(zone);
                zone.spot(x).map(Input::Click)
            }
            Event::PointerButton { button: PointerButton::Left, .. } => {
                self.grabbed.take().map(|_| Input::Drop)
            }
            Event::PointerButton { button: PointerButton::Right, pressed: true, .. } => {
                Some(Input::Nav(Nav::Back))
            }
            Event::Wheel(notches) => Some(Input::Wheel(notches)),
            _ => None,
        }
    }

    fn zone_at(&self, x: f32, y: f32) -> Option<Zone> {
        self.zones.iter().rev().find(|zone| zone.contains(x, y)).copied()
    }
}
