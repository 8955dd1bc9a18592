//! A Sprint's time row by row, beside that of the player's best run.

use std::collections::BTreeMap;

use multicart_sdk::{Effects, Result, Setup, ticks_to_millis};
use serde::{Deserialize, Serialize};

use crate::rules::Round;

/// The cartridge's progress.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct BestRuns {
    /// For each score table of Sprint, the milliseconds at which its best run cleared each row.
    sprints: BTreeMap<String, Vec<u32>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Pace {
    kept: BestRuns,
    table: String,
    /// The best run as it was when this one began.
    best: Option<Vec<u32>>,
    goal: u32,
    /// The milliseconds at which each row so far was cleared.
    times: Vec<u32>,
}

impl Pace {
    pub fn new(setup: &Setup, round: &Round) -> Result<Self> {
        let (well, goal) = (&round.wells[0], round.variant.sprint_rows);
        let table = format!("rows={goal} level={} constant-gravity={}", well.level, well.keeps_level);
        let kept: BestRuns = setup.progress()?.unwrap_or_default();
        let best = kept.sprints.get(&table).filter(|best| best.len() == goal as usize).cloned();
        Ok(Self { kept, table, best, goal, times: Vec::new() })
    }

    /// Times the rows that the last tick cleared, and keeps the run if they finish it in a best time.
    pub fn follow(&mut self, round: &Round, effects: &mut Effects) {
        let rows = round.wells[0].lines.min(self.goal);
        self.times.resize(rows as usize, ticks_to_millis(round.clock) as u32);
        if rows == self.goal && self.best.as_ref().is_none_or(|best| self.times.last() < best.last()) {
            self.kept.sprints.insert(self.table.clone(), self.times.clone());
            effects.set_progress(&self.kept);
        }
    }

    /// The rows at which a split is taken.
    pub fn splits(&self) -> [u32; 4] {
        [1, 2, 3, 4].map(|quarters| self.goal * quarters / 4)
    }

    pub fn rows(&self) -> u32 {
        self.times.len() as u32
    }

    /// When this many rows had been cleared, if they have been.
    pub fn time_at(&self, rows: u32) -> Option<i64> {
        self.times.get(rows.checked_sub(1)? as usize).map(|&millis| millis.into())
    }

    /// The same for the best run. If none is kept, the table's best time serves, spread evenly over the rows.
    pub fn best_at(&self, rows: u32, table_best: Option<i64>) -> Option<i64> {
        match &self.best {
            Some(best) => best.get(rows.checked_sub(1)? as usize).map(|&millis| millis.into()),
            None => Some(table_best?.saturating_mul(rows.into()) / i64::from(self.goal)),
        }
    }

    /// How many milliseconds behind the best run this one was, at this many rows.
    pub fn gap_at(&self, rows: u32, table_best: Option<i64>) -> Option<i64> {
        Some(self.time_at(rows)? - self.best_at(rows, table_best)?)
    }
}
