//! Who is playing.

use serde::{Deserialize, Serialize};

/// One of a game's players.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Player(u8);

impl Player {
    /// The first player, and the only one of a one-player mode.
    pub const ONE: Self = Self(0);
    /// The second player.
    pub const TWO: Self = Self(1);
    /// The third player.
    pub const THREE: Self = Self(2);
    /// The fourth player.
    pub const FOUR: Self = Self(3);
    /// The players of a two-player game, in order.
    pub const BOTH: [Self; 2] = [Self::ONE, Self::TWO];
    /// The most players that a game can have.
    pub const MOST: usize = 4;
    /// Every player that a game can have, in order. [`Setup::players`](crate::Setup::players) gives those that it has.
    pub const ALL: [Self; Self::MOST] = [Self::ONE, Self::TWO, Self::THREE, Self::FOUR];

    /// The player whom people call "player `number`", counting from 1.
    pub const fn from_number(number: usize) -> Option<Self> {
        match number {
            1..=Self::MOST => Some(Self::ALL[number - 1]),
            _ => None,
        }
    }

    /// Counts from 1, for showing.
    pub const fn number(self) -> usize {
        self.index() + 1
    }

    /// Counts from 0, for indexing.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The opponent in a two-player game. Players 3 and 4 have each other.
    pub const fn other(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl From<Player> for u8 {
    /// The player's number, from 1.
    fn from(player: Player) -> Self {
        player.0 + 1
    }
}

impl TryFrom<u8> for Player {
    type Error = crate::Error;

    fn try_from(number: u8) -> crate::Result<Self> {
        Self::from_number(number.into()).ok_or_else(|| format!("there is no player {number}").into())
    }
}
