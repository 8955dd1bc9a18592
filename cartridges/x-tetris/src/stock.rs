//! The pieces that are left to choose from.

use multicart_blocks::Kind;
use serde::{Deserialize, Serialize};

/// The order in which `next-piece` steps through the stock.
pub const ORDER: [Kind; 7] = [Kind::I, Kind::J, Kind::L, Kind::Z, Kind::S, Kind::T, Kind::O];

/// How many there are of each of [`Kind::ALL`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stock(pub [u16; 7]);

impl Stock {
    /// What a new game has of each piece.
    pub fn each(players: usize) -> u16 {
        20 * players as u16
    }

    #[inline]
    pub fn count(&self, kind: Kind) -> u16 {
        self.0[kind as usize]
    }

    pub fn total(&self) -> u16 {
        self.0.iter().sum()
    }

    #[inline]
    pub fn take(&mut self, kind: Kind) {
        self.0[kind as usize] -= 1;
    }

    /// The pieces still in stock, in [`ORDER`].
    pub fn kinds(self) -> impl Iterator<Item = Kind> {
        ORDER.into_iter().filter(move |&kind| self.count(kind) > 0)
    }

    /// The pieces still in stock, going round from the one after `kind`. `kind` itself is not among them.
    pub fn after(self, kind: Kind) -> impl DoubleEndedIterator<Item = Kind> {
        let start = ORDER.iter().position(|&other| other == kind).unwrap_or(0);
        (1..ORDER.len())
            .map(move |step| ORDER[(start + step) % ORDER.len()])
            .filter(move |&kind| self.count(kind) > 0)
    }
}
