//! Turns one player's keys, buttons and mouse into actions.
//!
//! Two people at one mouse both get its every event. A click drops only over the player's own field, so no click,
//! and no double click, can drop for both.

use multicart_sdk::{Event, Player, Repeat};
use serde::{Deserialize, Serialize};

use crate::{
    layout::{CELL, Layout},
    rules::{Action, Table, waiting},
};

#[derive(Debug, Serialize, Deserialize)]
pub struct Hand {
    player: Player,
    pub pointer: Option<(i32, i32)>,
    /// The half cell at which the pointer last aimed. It aims again only from another, so that a mouse lying
    /// over the field does not fight the keys.
    aimed: Option<i32>,
    shift: Repeat<i32>,
}

impl Hand {
    pub fn new(player: Player) -> Self {
        Self { player, pointer: None, aimed: None, shift: Repeat::new(230, 67) }
    }

    /// Takes in what stays true out of turn too: where the pointer is, and what was let go.
    pub fn note(&mut self, event: Event) {
        match event {
            Event::Point(x, y) => self.pointer = Some((x, y)),
            Event::Release("left") => self.shift.release(-1),
            Event::Release("right") => self.shift.release(1),
            _ => {}
        }
    }

    /// What an event asks for, in this player's turn.
    pub fn read(&mut self, event: Event, table: &Table) -> Option<Action> {
        let Event::Press(action) = event else { return None };
        match action {
            "left" | "right" => {
                let step = if action == "left" { -1 } else { 1 };
                self.shift.press(step);
                Some(Action::Shift(step))
            }
            "rotate" => Some(Action::Rotate),
            "rotate-back" => Some(Action::RotateBack),
            "next-piece" => Some(Action::Next),
            "previous-piece" => Some(Action::Previous),
            "drop" => Some(Action::Drop),
            "pointer" => self.click(table),
            _ => None,
        }
    }

    fn click(&mut self, table: &Table) -> Option<Action> {
        let (pointer, layout) = (self.pointer?, Layout::for_players(table.sides.len()));
        if layout.field(self.player).contains(pointer) {
            return Some(Action::Drop);
        }
        if layout.lane(self.player).contains(pointer) {
            // The turned piece is to come back under the pointer.
            self.aimed = None;
            return Some(Action::Rotate);
        }
        let (kind, _) = layout.cards().find(|(_, card)| card.contains(pointer))?;
        Some(if kind == table.side().choice.kind { Action::Rotate } else { Action::Pick(kind) })
    }

    /// Brings the piece under the pointer, if that has moved over the player's field.
    pub fn follow(&mut self, table: &Table) -> Option<Action> {
        let (pointer, layout) = (self.pointer?, Layout::for_players(table.sides.len()));
        let field = layout.field(self.player);
        let is_over = field.contains(pointer) || layout.lane(self.player).contains(pointer);
        let half = is_over.then(|| (pointer.0 - field.x) / (CELL / 2));
        let half = half.filter(|_| std::mem::replace(&mut self.aimed, half) != half)?;
        let choice = table.side().choice;
        let column = (half + 1 - choice.shape().width).div_euclid(2);
        (waiting(choice.kind, choice.rotation, column) != choice).then_some(Action::Aim(column))
    }

    /// What a held direction asks for in this tick. At a wall it asks for nothing.
    pub fn repeat(&mut self, table: &Table) -> Option<Action> {
        let (step, _) = self.shift.tick()?;
        let side = table.side();
        side.field.grid().fits(side.choice.moved(step, 0)).then_some(Action::Shift(step))
    }
}
