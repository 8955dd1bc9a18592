//! Chance that a replay can repeat.

use std::ops::RangeInclusive;

use rand::{Rng as _, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

/// A generator that gives the same numbers on every machine and in every SDK version, and is saved with the game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rng(ChaCha8Rng);

impl Rng {
    /// Starts from a seed. For a game's rules use [`Setup::rng`](crate::Setup::rng).
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// 64 random bits, for example to seed a second generator.
    pub fn bits(&mut self) -> u64 {
        self.0.random()
    }

    /// A number in the range, each as likely. An empty range gives its start.
    pub fn range(&mut self, range: RangeInclusive<i64>) -> i64 {
        if range.is_empty() { *range.start() } else { self.0.random_range(range) }
    }

    /// An index below `count`, or 0 if `count` is 0.
    pub fn below(&mut self, count: usize) -> usize {
        self.range(0..=i64::try_from(count).unwrap_or(i64::MAX) - 1) as usize
    }

    /// True `times` in `out_of`.
    pub fn chance(&mut self, times: u32, out_of: u32) -> bool {
        self.range(1..=out_of.into()) <= times.into()
    }

    /// One of the items, if there are any.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }
}
