//! Turns keys, buttons and mouse drags into moves.

use multicart_sdk::{Event, Repeat};
use serde::{Deserialize, Serialize};

use crate::board::Direction;

/// How far a drag goes before it slides the tiles.
const DRAG: i32 = 32;

/// The undo button on the canvas: left, top, width and height. Replays hold clicks, so it must stay put.
pub const UNDO_BUTTON: [i32; 4] = [1000, 616, 240, 64];

/// What a player asks for.
#[derive(Debug, Clone, Copy)]
pub enum Request {
    Slide(Direction),
    Undo,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Hands {
    pointer: Option<(i32, i32)>,
    /// Where the button went down, until that drag has made its one move.
    grip: Option<(i32, i32)>,
    undo: Repeat<()>,
    has_undo_button: bool,
}

impl Hands {
    pub fn new(has_undo_button: bool) -> Self {
        Self { pointer: None, grip: None, undo: Repeat::new(400, 100), has_undo_button }
    }

    pub fn read(&mut self, event: Event) -> Option<Request> {
        match event {
            Event::Point(x, y) => {
                self.pointer = Some((x, y));
                return self.drag(x, y).map(Request::Slide);
            }
            Event::Press("pointer") if self.is_over_undo() => return Some(Request::Undo),
            Event::Press("pointer") => self.grip = self.pointer,
            Event::Release("pointer") => self.grip = None,
            Event::Press("undo") => {
                self.undo.press(());
                return Some(Request::Undo);
            }
            Event::Release("undo") => self.undo.release(()),
            Event::Press(action) => {
                return Direction::ALL.into_iter().find(|way| way.action() == action).map(Request::Slide);
            }
            _ => {}
        }
        None
    }

    /// What a held key asks for in this tick.
    pub fn repeat(&mut self) -> Option<Request> {
        self.undo.tick().map(|_| Request::Undo)
    }

    pub fn is_over_undo(&self) -> bool {
        let [left, top, width, height] = UNDO_BUTTON;
        self.has_undo_button
            && self
                .pointer
                .is_some_and(|(x, y)| (left..left + width).contains(&x) && (top..top + height).contains(&y))
    }

    fn drag(&mut self, x: i32, y: i32) -> Option<Direction> {
        let (from_x, from_y) = self.grip?;
        let (across, down) = (x - from_x, y - from_y);
        if across.abs().max(down.abs()) < DRAG {
            return None;
        }
        self.grip = None;
        Some(match (across.abs() >= down.abs(), across > 0, down > 0) {
            (true, true, _) => Direction::Right,
            (true, false, _) => Direction::Left,
            (false, _, true) => Direction::Down,
            (false, _, false) => Direction::Up,
        })
    }
}
