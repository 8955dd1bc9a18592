//! What is held now, whichever screen is up.

use multicart_media::input::{Button, Event, PadId};

use super::Sticks;

#[derive(Debug, Default)]
pub struct Grips {
    pub buttons: Vec<(PadId, Button)>,
    pub sticks: Sticks,
    /// Whether the last press was a click.
    pub has_clicked: bool,
}

impl Grips {
    pub fn note(&mut self, event: &Event) {
        match *event {
            Event::PadButton { pad, button, pressed } => {
                self.buttons.retain(|held| *held != (pad, button));
                self.buttons.extend(pressed.then_some((pad, button)));
                self.has_clicked &= !pressed;
            }
            Event::PadStick { pad, side, x: 0.0, y: 0.0 } => _ = self.sticks.remove(&(pad, side)),
            Event::PadStick { pad, side, x, y } => _ = self.sticks.insert((pad, side), (x, y)),
            Event::Key { pressed: true, .. } => self.has_clicked = false,
            Event::PointerButton { pressed: true, .. } | Event::Touch { pressed: true, .. } => {
                self.has_clicked = true
            }
            _ => {}
        }
    }
}
