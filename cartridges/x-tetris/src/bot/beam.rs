//! A beam search that can stop after any prospect and go on in the next tick.

use std::collections::{BTreeMap, HashSet};

use super::prospect::{Move, Prospect};
use crate::rules::{INVERTING_ROWS, POINTS};

/// What a search is to find.
#[derive(Clone, Copy)]
pub struct Goal {
    /// The player's own moves until the stock runs out.
    pub moves_left: usize,
    /// How many of them to look at.
    pub depth: usize,
    /// How many prospects to keep after each.
    pub width: usize,
    /// The rows that the opponent stands ready to invert after the first move.
    pub threat: u32,
}

/// The best line that a search found.
pub struct Line {
    /// Indices into the list of moves, with the first move last.
    pub moves: Vec<u8>,
    pub points: i16,
}

/// A move and the index of the step before it.
type Step = (u8, Option<u32>);

pub struct Beam {
    goal: Goal,
    depth: usize,
    /// The prospects at this depth, best first, each with its last step, and how many have been tried.
    layer: Vec<(Prospect, Option<u32>)>,
    tried: usize,
    /// The best of the next depth so far, by cost and then by age.
    next: BTreeMap<(i32, usize), (Prospect, Step)>,
    /// The same moves in another order lead to the same prospect. Nothing depends on this set's order.
    seen: HashSet<Prospect>,
    steps: Vec<Step>,
}

impl Beam {
    pub fn new(start: Prospect, goal: Goal) -> Self {
        let layer = vec![(start, None)];
        Self {
            goal,
            depth: 0,
            layer,
            tried: 0,
            next: BTreeMap::new(),
            seen: HashSet::new(),
            steps: Vec::new(),
        }
    }

    /// Tries every move on this many prospects, and gives the line once the search has ended.
    pub fn work(&mut self, moves: &[Move], prospects: usize) -> Option<Line> {
        for _ in 0..prospects {
            self.expand(moves);
            if self.tried < self.layer.len() {
                continue;
            }
            if self.next.is_empty() {
                return Some(self.line());
            }
            self.layer.clear();
            for (prospect, step) in std::mem::take(&mut self.next).into_values() {
                self.layer.push((prospect, Some(self.steps.len() as u32)));
                self.steps.push(step);
            }
            self.seen.clear();
            (self.depth, self.tried) = (self.depth + 1, 0);
            if self.depth == self.goal.depth {
                return Some(self.line());
            }
        }
        None
    }

    fn expand(&mut self, moves: &[Move]) {
        let (prospect, last_step) = self.layer[self.tried];
        self.tried += 1;
        let moves_left = (self.goal.moves_left - self.depth - 1) as i32;
        let mut bar = self.bar();
        for (index, choice) in moves.iter().enumerate() {
            // Most moves cover a gap and are hardly ever kept, so they are tried only first or for want of others.
            if self.depth > 0 && bar < i32::MAX && !prospect.is_snug(choice) {
                continue;
            }
            let Some(mut next) = prospect.after(choice) else { continue };
            // To invert first is to spoil the rows that the opponent had ready.
            if self.depth == 0
                && self.goal.threat > 0
                && i64::from(next.points) < POINTS[INVERTING_ROWS as usize]
            {
                next.invert(self.goal.threat);
            }
            // After the last move only points count.
            let cost = if moves_left == 0 { -i32::from(next.points) } else { next.cost(moves_left) };
            if cost < bar && self.seen.insert(next) {
                self.next.insert((cost, self.seen.len()), (next, (index as u8, last_step)));
                if self.next.len() > self.goal.width {
                    self.next.pop_last();
                }
                bar = self.bar();
            }
        }
    }

    /// The cost that a prospect must beat to be kept.
    fn bar(&self) -> i32 {
        let worst = self.next.last_key_value().filter(|_| self.next.len() >= self.goal.width);
        worst.map_or(i32::MAX, |(&(cost, _), _)| cost)
    }

    fn line(&self) -> Line {
        let (best, last_step) = self.layer[0];
        let step = |index: Option<u32>| index.map(|index| self.steps[index as usize]);
        let steps = std::iter::successors(step(last_step), |&(_, before)| step(before));
        Line { moves: steps.map(|(index, _)| index).collect(), points: best.points }
    }
}
