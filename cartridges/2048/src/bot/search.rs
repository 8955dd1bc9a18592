//! Expectimax that deepens while it can afford to, and can stop at any point until the next tick.
//!
//! To stop, it just unwinds. All that it finished is in its [`Memory`], so the next tick finds the place again
//! in a few steps.

use std::{
    collections::HashMap,
    hash::{BuildHasherDefault, Hasher},
};

use super::grid::Grid;
use crate::board::{Board, Direction};

/// Work is counted in packed boards valued.
const WORK_PER_TICK: u32 = 120_000;
/// What a pass may be expected to cost on a calm board, and on one where things look bad.
const CALM_EFFORT: u32 = 90_000;
const TIGHT_EFFORT: u32 = 500_000;
/// Things look bad when even the best move is expected to lose this much value.
const WORRY: f32 = 12_000.0;
/// How much worse than the present board it is to have no move.
const RUIN: f32 = 1_400_000.0;
/// Boards less likely than this are valued as they stand.
const LEAST_LIKELIHOOD: f32 = 0.0001;
const DEEPEST: u8 = 9;

/// The depth to which each board was searched, and its value. Nothing depends on its order.
pub type Memory = HashMap<u64, (u8, f32), BuildHasherDefault<Scramble>>;

/// Hashes a key with one multiplication.
#[derive(Default)]
pub struct Scramble(u64);

impl Hasher for Scramble {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, key: u64) {
        let product = u128::from(self.0 ^ key) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub struct Search<G> {
    root: G,
    /// How many new tiles the present pass looks ahead.
    depth: u8,
    deepest: u8,
    ruin: f32,
    spent: u32,
    /// What `spent` may reach in this tick.
    allowed: u32,
}

impl<G: Grid> Search<G> {
    /// Searches from `root`, which is `board` in some form.
    pub fn new(root: G, board: &Board) -> Self {
        // Few kinds of tile on a roomy board are easy to merge, and not worth a long look.
        let kinds = board.cells().iter().fold(0u64, |kinds, &rank| kinds | 1 << rank) >> 1;
        let deepest = (kinds.count_ones() as u8 + 1).saturating_sub(board.size() as u8).clamp(2, DEEPEST);
        Self { root, depth: 1, deepest, ruin: root.value() - RUIN, spent: 0, allowed: 0 }
    }

    /// Does one tick's work, and gives the move once it is known.
    pub fn work(&mut self, memory: &mut Memory) -> Option<Direction> {
        self.allowed = self.spent + WORK_PER_TICK;
        loop {
            let (mut best, mut choices, mut room) = ((Direction::Left, f32::MIN), 0, 0);
            for (direction, after) in Direction::ALL.into_iter().zip(self.root.slides()) {
                if after != self.root {
                    let value = self.expect(&after, self.depth, 1.0, memory)?;
                    (choices, room) = (choices + 1, room.max(after.gaps().count_ones()));
                    if value > best.1 {
                        best = (direction, value);
                    }
                }
            }
            let worried = best.1 < self.root.value() - WORRY;
            let (effort, deepest) =
                if worried { (TIGHT_EFFORT, DEEPEST) } else { (CALM_EFFORT, self.deepest) };
            // Each gap more makes the next pass that much wider, and on a large board few of its lines meet.
            let growth = (room + 2).max(room * room / 8);
            if choices < 2 || self.depth >= deepest || self.spent.saturating_mul(growth) > effort {
                return Some(best.0);
            }
            self.depth += 1;
        }
    }

    /// The mean value of a board over the tiles that may appear on it, or `None` if the tick's work is done.
    fn expect(&mut self, board: &G, depth: u8, likelihood: f32, memory: &mut Memory) -> Option<f32> {
        let key = board.key();
        match memory.get(&key) {
            Some(&(searched, value)) if searched >= depth => return Some(value),
            _ if self.spent >= self.allowed => return None,
            _ => {}
        }
        let mut gaps = board.gaps();
        let count = gaps.count_ones();
        let mut total = 0.0;
        while gaps != 0 {
            for (rank, share) in [(1, 0.9), (2, 0.1)] {
                let next = board.with(gaps.trailing_zeros(), rank);
                total += share * self.choose(&next, depth - 1, likelihood * share / count as f32, memory)?;
            }
            gaps &= gaps - 1;
        }
        self.spent += 8 * count * board.cost();
        let value = total / count as f32;
        memory.insert(key, (depth, value));
        Some(value)
    }

    /// The value of the best move.
    #[inline(always)]
    fn choose(&mut self, board: &G, depth: u8, likelihood: f32, memory: &mut Memory) -> Option<f32> {
        let mut best = self.ruin;
        let last = depth == 0 || likelihood < LEAST_LIKELIHOOD;
        for after in &board.slides() {
            if after != board {
                let value = if last { after.value() } else { self.expect(after, depth, likelihood, memory)? };
                best = best.max(value);
            }
        }
        Some(best)
    }
}
