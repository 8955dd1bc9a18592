//! What the mouse points at in a menu.

use multicart_media::input::{Event, PointerButton};
use multicart_sdk::console::Area;

use super::{MenuInput, Nav, Spot};

/// A part of the screen that answers to the mouse.
#[derive(Debug, Clone, Copy)]
pub(in crate::screens) struct Zone {
    pub area: Area,
    pub target: Target,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::screens) enum Target {
    Item(&'static str, usize),
    Shortcut(Nav),
}

impl Zone {
    pub fn contains(&self, x: f32, y: f32) -> bool {
        let Area { x: left, y: top, width, height } = self.area;
        (left..left + width).contains(&x) && (top..top + height).contains(&y)
    }

    pub fn spot(&self, x: f32) -> Option<Spot> {
        let Target::Item(name, index) = self.target else { return None };
        Some(Spot { name, index, along: ((x - self.area.x) / self.area.width).clamp(0.0, 1.0) })
    }
}

#[derive(Debug, Default)]
pub(in crate::screens) struct Mouse {
    /// The zones of the frame that is on screen.
    pub zones: Vec<Zone>,
    over: Option<Target>,
    grabbed: Option<Zone>,
}

impl Mouse {
    pub fn translate(&mut self, event: &Event) -> Option<MenuInput> {
        match *event {
            Event::PointerMoved { x, y } => {
                if let Some(zone) = self.grabbed {
                    return zone.spot(x).map(MenuInput::Drag);
                }
                let zone = self.zone_at(x, y);
                let before = std::mem::replace(&mut self.over, zone.map(|zone| zone.target));
                zone.filter(|zone| Some(zone.target) != before)?.spot(x).map(MenuInput::Hover)
            }
            Event::PointerButton { button: PointerButton::Left, pressed: true, x, y } => {
                let zone = self.zone_at(x, y)?;
                if let Target::Shortcut(nav) = zone.target {
                    return Some(MenuInput::Nav(nav));
                }
                self.grabbed = Some(zone);
                zone.spot(x).map(MenuInput::Click)
            }
            Event::PointerButton { button: PointerButton::Left, .. } => {
                self.grabbed.take().map(|_| MenuInput::Drop)
            }
            Event::PointerButton { button: PointerButton::Right, pressed: true, .. } => {
                Some(MenuInput::Nav(Nav::Back))
            }
            Event::Wheel(notches) => Some(MenuInput::Wheel(notches)),
            _ => None,
        }
    }

    fn zone_at(&self, x: f32, y: f32) -> Option<Zone> {
        self.zones.iter().rev().find(|zone| zone.contains(x, y)).copied()
    }
}
