//! Rows that come from below: an opponent's attacks, and the pile of Dig.

use std::collections::VecDeque;

use multicart_blocks::COLUMNS;
use multicart_sdk::Rng;
use serde::{Deserialize, Serialize};

use super::Field;

const MOST_AT_ONCE: u32 = 10;

#[derive(Debug, Serialize, Deserialize)]
struct Attack {
    rows: u32,
    gap: i32,
}

/// The garbage on its way to and from one well.
#[derive(Debug, Serialize, Deserialize)]
pub struct Garbage {
    waiting: VecDeque<Attack>,
    outgoing: u32,
    rng: Rng,
}

impl Garbage {
    pub fn new(rng: Rng) -> Self {
        Self { waiting: VecDeque::new(), outgoing: 0, rng }
    }

    /// The rows of each waiting attack, oldest first. Their gaps are a secret.
    pub fn waiting(&self) -> impl Iterator<Item = u32> {
        self.waiting.iter().map(|attack| attack.rows)
    }

    pub fn receive(&mut self, rows: u32) {
        self.waiting.push_back(Attack { rows, gap: self.rng.below(COLUMNS as usize) as i32 });
    }

    /// Cancels what waits, and keeps the rest of the attack for the opponent.
    pub fn attack(&mut self, rows: u32) {
        let cancelled = (0..rows).map_while(|_| self.take_row()).count();
        self.outgoing = rows - cancelled as u32;
    }

    pub fn take_outgoing(&mut self) -> u32 {
        std::mem::take(&mut self.outgoing)
    }

    /// Pushes waiting rows under the stack, and says how many.
    pub fn rise(&mut self, field: &mut Field) -> u32 {
        (0..MOST_AT_ONCE).map_while(|_| self.take_row().map(|gap| field.raise(gap))).count() as u32
    }

    /// A pile to dig through, in which no gap is right above another.
    pub fn pile(&mut self, rows: u32) -> Field {
        let mut field = Field::default();
        let mut gap = self.rng.below(COLUMNS as usize) as i32;
        for _ in 0..rows {
            field.raise(gap);
            gap = (gap + 1 + self.rng.below(COLUMNS as usize - 1) as i32) % COLUMNS;
        }
        field
    }

    /// Removes the oldest waiting row and gives its gap.
    fn take_row(&mut self) -> Option<i32> {
        let attack = self.waiting.front_mut()?;
        let gap = attack.gap;
        attack.rows -= 1;
        if attack.rows == 0 {
            self.waiting.pop_front();
        }
        Some(gap)
    }
}
