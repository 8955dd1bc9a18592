//! A beam search through the previews, done a little at a time.

use std::cmp::Reverse;

use multicart_blocks::Kind;

use super::{
    judge::Taste,
    moves::{Place, Terrain},
};
use crate::rules::{Grid, PREVIEWS, Streak, VISIBLE_ROWS, Well, spawn};

const TOPPING_OUT: i32 = -1_000_000;
/// The reward for a row of the pile in Dig.
const DUG_ROW: i32 = 250;
/// The columns in which pieces spawn.
const DOORWAY: u16 = 0b00_0111_1000;

/// How a bot thinks.
#[derive(Debug, Clone, Copy)]
pub struct Mind {
    pub taste: &'static Taste,
    /// How many pieces it looks at.
    pub depth: u32,
    /// How many futures it keeps after each.
    pub width: usize,
    pub holds: bool,
}

/// How far gravity takes a piece while the bot is busy.
#[derive(Debug, Clone, Copy)]
pub struct Drift {
    pub before_first_key: i32,
    pub between_keys: i32,
}

/// A way to play the piece in hand.
#[derive(Debug, Clone, Copy)]
pub struct Choice {
    pub place: Place,
    pub hold: bool,
    /// How many pieces deep it stayed among the best, and the value of its best future there.
    pub merit: (u32, i32),
}

/// The well after some pieces, made only of what a player can see.
#[derive(Clone, Copy)]
struct Future {
    grid: Grid,
    hold: Option<Kind>,
    /// Which of the known pieces is in play.
    next: usize,
    streak: Streak,
    waiting: i32,
    /// Garbage that has come. It is not in the grid, since its gaps are unknown.
    risen: i32,
    to_dig: i32,
    rewards: i32,
    value: i32,
    /// The index of the choice that led here.
    choice: usize,
}

pub struct Search {
    mind: Mind,
    drift: Drift,
    /// The piece in play, then the previews.
    known: [Kind; 1 + PREVIEWS],
    /// How many pieces the futures in `found` have played.
    depth: u32,
    beam: Vec<Future>,
    found: Vec<Future>,
    pub choices: Vec<Choice>,
}

impl Search {
    /// Lists and judges the choices for the piece in play.
    pub fn new(well: &Well, mind: Mind, drift: Drift) -> Self {
        let mut known = [well.falling.piece.kind; 1 + PREVIEWS];
        known[1..].copy_from_slice(&well.bag.previews());
        let now = Future {
            grid: *well.field.grid(),
            hold: well.hold,
            next: 0,
            streak: well.streak,
            waiting: well.garbage.waiting().take(VISIBLE_ROWS as usize).sum::<u32>() as i32,
            risen: 0,
            to_dig: well.to_dig as i32,
            rewards: 0,
            value: 0,
            choice: 0,
        };
        let mut search =
            Self { mind, drift, known, depth: 1, beam: Vec::new(), found: Vec::new(), choices: Vec::new() };
        search.play(&now, Place { piece: well.falling.piece, spin: well.falling.spin }, false);
        if well.can_hold {
            search.play_held(&now);
        }
        search
    }

    /// Looks one piece past at most this many futures, and says whether the search is done.
    pub fn advance(&mut self, futures: u32) -> bool {
        for _ in 0..futures {
            if self.beam.is_empty() && !self.deepen() {
                return true;
            }
            let Some(future) = self.beam.pop() else { return true };
            if let Some(kind) = self.known.get(future.next) {
                self.play(&future, Place::new(spawn(&future.grid, *kind)), false);
                self.play_held(&future);
            }
        }
        false
    }

    /// Keeps the best of what was found, if there is a further piece to look at.
    fn deepen(&mut self) -> bool {
        if self.depth >= self.mind.depth {
            return false;
        }
        let mut order: Vec<_> = self.found.iter().map(|future| Reverse(future.value)).zip(0..).collect();
        order.sort_unstable();
        for future in order.into_iter().map(|(_, index): (_, usize)| &self.found[index]) {
            if self.beam.len() == self.mind.width || future.value < TOPPING_OUT / 2 {
                break;
            }
            if !self.beam.iter().any(|kept| kept.hold == future.hold && kept.grid == future.grid) {
                self.beam.push(*future);
            }
        }
        self.found.clear();
        self.depth += 1;
        true
    }

    fn play_held(&mut self, from: &Future) {
        let current = self.known[from.next];
        let (kind, next) = match from.hold {
            Some(kind) => (Some(kind), from.next),
            None => (self.known.get(from.next + 1).copied(), from.next + 1),
        };
        if let Some(kind) = kind.filter(|kind| self.mind.holds && *kind != current) {
            self.play(
                &Future { hold: Some(current), next, ..*from },
                Place::new(spawn(&from.grid, kind)),
                true,
            );
        }
    }

    fn play(&mut self, from: &Future, start: Place, hold: bool) {
        let terrain = Terrain::new(&from.grid, self.drift.between_keys);
        terrain.explore(terrain.fall(start, self.drift.before_first_key), |place, _| {
            let mut future = self.after(from, place);
            let merit = (self.depth, future.value);
            if self.depth == 1 {
                future.choice = self.choices.len();
                self.choices.push(Choice { place, hold, merit });
            }
            let best = &mut self.choices[future.choice].merit;
            *best = merit.max(*best);
            self.found.push(future);
        });
    }

    fn after(&self, from: &Future, Place { piece, spin }: Place) -> Future {
        let mut future = Future { next: from.next + 1, ..*from };
        future.grid.place(piece);
        let rows = future.grid.clear_rows();
        let perfect = rows.count() > 0 && future.risen == 0 && future.grid.height() == 0;
        let clear = future.streak.lock(rows.count(), spin, perfect);
        if clear.rows == 0 {
            future.risen += std::mem::take(&mut future.waiting);
        } else {
            let dug = rows.iter().filter(|y| *y < from.to_dig).count() as i32;
            future.to_dig -= dug;
            future.rewards += DUG_ROW * dug;
            future.waiting = (future.waiting - clear.attack() as i32).max(0);
        }
        future.rewards += self.mind.taste.reward(piece.kind, clear);

        let door = (VISIBLE_ROWS - future.risen).max(0) as usize;
        if piece.bottom() + from.risen >= VISIBLE_ROWS || future.grid.0[door] & DOORWAY != 0 {
            future.rewards += TOPPING_OUT;
        }
        let t_in_sight = future.hold == Some(Kind::T) || self.known[future.next..].contains(&Kind::T);
        let garbage = future.risen + future.waiting;
        future.value = future.rewards
            + self.mind.taste.promise(&future.grid, garbage, future.streak.back_to_back, t_in_sight);
        future
    }
}
