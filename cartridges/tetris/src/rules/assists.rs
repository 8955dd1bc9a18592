//! Handling that a player may switch on: DAS cut, initial rotate and initial hold.

use multicart_sdk::{Options, Result, millis_to_ticks};
use serde::{Deserialize, Serialize};

use super::{Action, Turn};

/// With all of them off this never changes, and so it can stay out of the digest.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assists {
    /// The ticks for which a turn or a new piece stops a held direction.
    cut: u32,
    cut_left: u32,
    initial_rotate: bool,
    /// The turns whose keys are down, oldest first.
    turns: Vec<Turn>,
    initial_hold: bool,
    holding: bool,
}

impl Assists {
    pub fn new(options: &Options) -> Result<Self> {
        Ok(Self {
            cut: millis_to_ticks(options.number("das-cut")?),
            initial_rotate: options.switch("initial-rotate")?,
            initial_hold: options.switch("initial-hold")?,
            ..Self::default()
        })
    }

    pub fn are_off(&self) -> bool {
        *self == Self::default()
    }

    pub fn press(&mut self, action: Action) {
        self.release(action);
        match action {
            Action::Left | Action::Right => self.cut_left = 0,
            Action::Rotate(turn) if self.initial_rotate => self.turns.push(turn),
            Action::Hold => self.holding = self.initial_hold,
            _ => {}
        }
    }

    pub fn release(&mut self, action: Action) {
        self.turns.retain(|turn| action != Action::Rotate(*turn));
        self.holding &= action != Action::Hold;
    }

    pub fn start_cut(&mut self) {
        self.cut_left = self.cut;
    }

    /// Counts a tick of the cut, and says whether a held direction may move the piece in it.
    pub fn allow_repeat(&mut self) -> bool {
        let allowed = self.cut_left == 0;
        self.cut_left = self.cut_left.saturating_sub(1);
        allowed
    }

    /// The turn that a new piece takes as it appears.
    pub fn initial_turn(&self) -> Option<Turn> {
        self.turns.last().copied()
    }

    /// Whether a new piece goes straight to hold.
    pub fn holds_at_once(&self) -> bool {
        self.holding
    }
}
