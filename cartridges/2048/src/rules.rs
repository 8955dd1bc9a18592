//! The rules: moves, new tiles, the score and the win.

use multicart_sdk::Rng;
use serde::{Deserialize, Serialize};

use crate::board::{Board, Direction, Rank, number};

/// The tile that wins: 2048.
pub const GOAL: Rank = 11;

/// All that a move changes and an undo brings back.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub board: Board,
    pub score: i64,
    pub moves: u32,
    pub won: bool,
    pub rng: Rng,
}

/// What a move merged.
#[derive(Debug, Clone, Copy, Default)]
pub struct Merges {
    pub points: i64,
    /// The largest tile made, or 0.
    pub highest: Rank,
}

impl Table {
    /// A game that starts with just these tiles.
    pub fn with(board: Board, rng: Rng) -> Self {
        Self { board, score: 0, moves: 0, won: false, rng }
    }

    /// A game that starts with two new tiles on this board.
    pub fn deal(empty: Board, rng: Rng) -> Self {
        let mut table = Self::with(empty, rng);
        table.add_tile();
        table.add_tile();
        table
    }

    /// Makes a move, unless it would change nothing.
    pub fn play(&mut self, direction: Direction) -> Option<Merges> {
        let mut merges = Merges::default();
        let after = self.board.slide(direction, |trip| {
            if trip.merges {
                merges.points += number(trip.result());
                merges.highest = merges.highest.max(trip.result());
            }
        });
        if after == self.board {
            return None;
        }
        self.board = after;
        self.score = self.score.saturating_add(merges.points);
        self.moves = self.moves.saturating_add(1);
        self.won |= merges.highest >= GOAL;
        self.add_tile();
        Some(merges)
    }

    fn add_tile(&mut self) {
        let gaps = self.board.gaps();
        let chosen = self.rng.below(gaps.count_ones() as usize);
        let rank = if self.rng.chance(1, 10) { 2 } else { 1 };
        if let Some(cell) = (0..self.board.cells().len()).filter(|cell| gaps >> cell & 1 == 1).nth(chosen) {
            self.board.set(cell, rank);
        }
    }
}
