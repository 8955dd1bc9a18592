//! The `expert` CPU.
//!
//! Alone, it plans to the last piece, and in each turn looks for a better plan until it has one that wastes nothing.
//! An opponent spoils long plans, so against one it looks a few moves ahead, afresh in each turn.

use std::task::Poll;

use multicart_blocks::Piece;
use multicart_sdk::Rng;

use super::{
    beam::{Beam, Goal, Line},
    prospect::{Move, Prospect},
};
use crate::rules::{INVERTING_ROWS, Table, placements, rows_filled};

/// The prospects on which every move is tried in one tick.
const WORK_PER_TICK: usize = 400;
/// The ticks that a search takes, and how many moves it looks at.
const ALONE: (usize, usize) = (45, 140);
const OPPOSED: (usize, usize) = (3, 10);
const WIDEST: usize = 2000;

pub struct Expert {
    moves: Vec<Move>,
    /// What is left of the plan, and the prospect that it starts from.
    plan: Option<(Prospect, Line)>,
    search: Option<(Prospect, Beam)>,
}

impl Expert {
    pub fn new(seed: u64) -> Self {
        // The order settles ties, so that the games of different seeds differ.
        let mut moves = Move::all();
        Rng::new(seed).shuffle(&mut moves);
        Self { moves, plan: None, search: None }
    }

    pub fn begin_turn(&mut self, table: &Table) {
        let start = Prospect::new(*table.side().field.grid(), table.stock);
        let moves_left = usize::from(table.stock.total()).div_ceil(table.sides.len());
        self.plan.take_if(|(from, line)| *from != start || line.moves.len() < moves_left);
        if self.plan.as_ref().is_some_and(|(_, line)| line.points == start.ceiling()) {
            self.search = None;
            return;
        }
        let (ticks, depth) = if table.opponent().is_some() { OPPOSED } else { ALONE };
        let depth = depth.min(moves_left).max(1);
        let width = (ticks * WORK_PER_TICK / depth).min(WIDEST);
        self.search =
            Some((start, Beam::new(start, Goal { moves_left, depth, width, threat: threat(table) })));
    }

    /// Does one tick's work. There is no move if nothing fits.
    pub fn work(&mut self) -> Poll<Option<Piece>> {
        if let Some((start, beam)) = &mut self.search {
            let Some(line) = beam.work(&self.moves, WORK_PER_TICK) else { return Poll::Pending };
            let merit = |line: &Line| (line.moves.len(), line.points);
            if self.plan.as_ref().is_none_or(|(_, plan)| merit(&line) > merit(plan)) {
                self.plan = Some((*start, line));
            }
            self.search = None;
        }
        Poll::Ready(self.next_move())
    }

    fn next_move(&mut self) -> Option<Piece> {
        let (from, line) = self.plan.as_mut()?;
        let choice = &self.moves[usize::from(line.moves.pop()?)];
        let next = from.after(choice)?;
        line.points -= next.points;
        *from = Prospect::new(next.grid, next.stock);
        Some(choice.piece)
    }
}

/// The rows that the opponent could invert with one move.
fn threat(table: &Table) -> u32 {
    let Some(grid) = table.opponent().map(|side| side.field.grid()) else { return 0 };
    let rows = placements(grid, table.stock).map(|piece| rows_filled(*grid, piece).count()).max();
    rows.filter(|&rows| rows >= INVERTING_ROWS).unwrap_or(0)
}
