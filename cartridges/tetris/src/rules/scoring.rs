//! What a lock is worth, in points and in garbage.

use serde::{Deserialize, Serialize};

use super::Spin;

const COMBO_POINTS: i64 = 50;
const COMBO_ATTACK: [u32; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
const PERFECT_POINTS: [i64; 5] = [0, 800, 1200, 1800, 2000];
const PERFECT_BACK_TO_BACK_POINTS: i64 = 3200;
const PERFECT_ATTACK: u32 = 10;

/// What earlier clears add to the next one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streak {
    /// The clearing pieces in a row, less one.
    pub combo: i32,
    /// The latest clear was a difficult one.
    pub back_to_back: bool,
}

impl Streak {
    /// Counts a lock that cleared `rows`, and was `perfect` if that left the board empty.
    pub fn lock(&mut self, rows: u32, spin: Spin, perfect: bool) -> Clear {
        let difficult = rows >= 4 || rows > 0 && spin != Spin::None;
        let back_to_back = difficult && self.back_to_back;
        if rows > 0 {
            *self = Self { combo: self.combo.saturating_add(1), back_to_back: difficult };
        } else {
            self.combo = -1;
        }
        Clear { rows, spin, combo: self.combo.max(0) as u32, back_to_back, perfect }
    }
}

/// All that makes a lock worth something.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clear {
    pub rows: u32,
    pub spin: Spin,
    pub combo: u32,
    pub back_to_back: bool,
    pub perfect: bool,
}

impl Clear {
    /// Its points at level 1.
    pub fn points(self) -> i64 {
        let (rows, _) = self.worth();
        let perfect = match self.rows {
            _ if !self.perfect => 0,
            4.. if self.back_to_back => PERFECT_BACK_TO_BACK_POINTS,
            rows => PERFECT_POINTS[rows.min(4) as usize],
        };
        let bonus = if self.back_to_back { rows / 2 } else { 0 };
        rows + bonus + COMBO_POINTS * i64::from(self.combo) + perfect
    }

    /// The rows of garbage that it sends.
    pub fn attack(self) -> u32 {
        if self.perfect {
            return PERFECT_ATTACK;
        }
        let (_, rows) = self.worth();
        rows + u32::from(self.back_to_back) + COMBO_ATTACK[(self.combo as usize).min(COMBO_ATTACK.len() - 1)]
    }

    /// The points and the attack of its rows and spin alone.
    fn worth(self) -> (i64, u32) {
        match (self.spin, self.rows) {
            (Spin::None, 0) => (0, 0),
            (Spin::None, 1) => (100, 0),
            (Spin::None, 2) => (300, 1),
            (Spin::None, 3) => (500, 2),
            (Spin::None, _) => (800, 4),
            (Spin::Mini, 0) => (100, 0),
            (Spin::Mini, 1) => (200, 0),
            (Spin::Mini, _) => (400, 1),
            (Spin::Full, 0) => (400, 0),
            (Spin::Full, 1) => (800, 2),
            (Spin::Full, 2) => (1200, 4),
            (Spin::Full, _) => (1600, 6),
        }
    }
}
