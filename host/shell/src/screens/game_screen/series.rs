//! The tally of wins across rematches.

use multicart_sdk::{Outcome, Player};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Series {
    /// For each seat.
    pub wins: [u32; Player::MOST],
    /// The wins that take the match, if it ever ends.
    pub first_to: Option<u8>,
}

impl Series {
    /// With one more game counted.
    #[must_use]
    pub fn after(mut self, outcome: Outcome) -> Self {
        if let Outcome::Winner(winner) = outcome {
            self.wins[winner.index()] += 1;
        }
        self
    }

    /// Who has taken the match.
    pub fn champion(&self) -> Option<Player> {
        let goal = u32::from(self.first_to?).max(1);
        Player::ALL.into_iter().find(|player| self.wins[player.index()] >= goal)
    }

    /// What the next game starts from: the same tally, or a new one if the match is over.
    #[must_use]
    pub fn continued(self) -> Self {
        if self.champion().is_some() { Self { first_to: self.first_to, ..Self::default() } } else { self }
    }
}
