//! The order of the pieces: all seven, shuffled, again and again.

use std::collections::VecDeque;

use multicart_blocks::Kind;
use multicart_sdk::Rng;
use serde::{Deserialize, Serialize};

use super::PREVIEWS;

#[derive(Debug, Serialize, Deserialize)]
pub struct Bag {
    /// Always longer than the previews.
    queue: VecDeque<Kind>,
    rng: Rng,
}

impl Bag {
    /// Deals `first`, then fresh bags.
    pub fn new(first: Vec<Kind>, rng: Rng) -> Self {
        let mut bag = Self { queue: first.into(), rng };
        bag.fill();
        bag
    }

    pub fn deal(&mut self) -> Kind {
        let kind = self.queue.pop_front().expect("the queue is never empty");
        self.fill();
        kind
    }

    /// All that a player may know of what is coming.
    pub fn previews(&self) -> [Kind; PREVIEWS] {
        std::array::from_fn(|index| self.queue[index])
    }

    fn fill(&mut self) {
        if self.queue.len() <= PREVIEWS {
            let mut kinds = Kind::ALL;
            self.rng.shuffle(&mut kinds);
            self.queue.extend(kinds);
        }
    }
}
