//! A field and stock as the expert imagines them, and what it thinks of them.

use multicart_blocks::{COLUMNS, FULL_ROW, Kind, Piece};

use crate::{
    rules::{Grid, POINTS, ROWS, choices},
    stock::Stock,
};

const WIDTH: usize = COLUMNS as usize;
/// What a row scores at best: its share of a four-row clear.
const ROW_WORTH: i32 = 3;

// The costs of a prospect's faults.
const POINT_LOST: i32 = 100;
const ROW_WITH_A_HOLE: i32 = 260;
const HOLE: i32 = 30;
const BAR_MISSING: i32 = 400;
const STEP: i32 = 6;
const CELL: i32 = 2;
/// For the square of how far the stack stands above [`SAFE_HEIGHT`].
const PERIL: i32 = 25;
const SAFE_HEIGHT: i32 = 9;
/// With no I left there is nothing to build high for, and the worst pieces are still to come.
const SAFE_HEIGHT_WITH_NO_BAR: i32 = 4;
/// Pieces to spare cost the square of their count, so that none is left in a heap for the end. S and Z are
/// counted as this many more than they are, since the last rows have no use for them.
const SPARE: i32 = 1;
const AWKWARD: [i32; 7] = [0, 0, 0, 1, 3, 0, 3];

/// A choice, with the heights of its lowest and highest cell in each of its columns.
#[derive(Clone, Copy)]
pub struct Move {
    pub piece: Piece,
    left: usize,
    width: usize,
    under: [i8; 4],
    over: [i8; 4],
}

impl Move {
    /// Every choice that looks different from the others.
    pub fn all() -> Vec<Self> {
        let looks_new = |piece: &Piece| {
            (0..piece.rotation).all(|turns| piece.kind.shape(turns).rows != piece.shape().rows)
        };
        Kind::ALL.into_iter().flat_map(choices).filter(looks_new).map(Self::new).collect()
    }

    fn new(piece: Piece) -> Self {
        let (mut under, mut over) = ([i8::MAX; 4], [0; 4]);
        for (x, y) in piece.cells() {
            let (x, y) = ((x - piece.left()) as usize, (y - piece.bottom()) as i8);
            (under[x], over[x]) = (under[x].min(y), over[x].max(y + 1));
        }
        Self { piece, left: piece.left() as usize, width: piece.shape().width as usize, under, over }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Prospect {
    pub grid: Grid,
    pub stock: Stock,
    heights: [i8; WIDTH],
    /// A bit for each row with a covered gap.
    holed_rows: u16,
    cells: i16,
    pub points: i16,
    rows_cleared: i16,
}

impl Prospect {
    pub fn new(grid: Grid, stock: Stock) -> Self {
        let mut prospect =
            Self { grid, stock, heights: [0; WIDTH], holed_rows: 0, cells: 0, points: 0, rows_cleared: 0 };
        prospect.survey();
        prospect
    }

    fn survey(&mut self) {
        (self.heights, self.holed_rows, self.cells) = ([0; WIDTH], 0, 0);
        let mut covered = 0;
        for (y, &row) in self.grid.0.iter().enumerate().rev() {
            let mut tops = row & !covered;
            while tops != 0 {
                self.heights[tops.trailing_zeros() as usize] = y as i8 + 1;
                tops &= tops - 1;
            }
            self.holed_rows |= u16::from(covered & !row != 0) << y;
            self.cells += row.count_ones() as i16;
            covered |= row;
        }
    }

    /// Whether a move would leave no gap under its piece.
    #[inline]
    pub fn is_snug(&self, choice: &Move) -> bool {
        let bottom = |x: usize| self.heights[choice.left + x] - choice.under[x];
        (1..choice.width).all(|x| bottom(x) == bottom(0))
    }

    /// The prospect after a move, if that is in stock and fits.
    #[inline]
    pub fn after(&self, choice: &Move) -> Option<Self> {
        let Move { piece, left, width, under, over } = *choice;
        let shape = piece.shape();
        let bottom = (0..width).fold(0, |bottom, x| bottom.max(self.heights[left + x] - under[x]));
        if self.stock.count(piece.kind) == 0 || i32::from(bottom) + shape.height > ROWS {
            return None;
        }
        let mut next = *self;
        next.stock.take(piece.kind);
        next.cells += 4;
        for x in 0..width {
            next.holed_rows |= (1 << (bottom + under[x])) - (1 << self.heights[left + x]);
            next.heights[left + x] = bottom + over[x];
        }
        let mut full = 0;
        for (row, cells) in next.grid.0[bottom as usize..].iter_mut().zip(shape.rows) {
            *row |= cells << left;
            full += usize::from(*row == FULL_ROW);
        }
        if full > 0 {
            next.grid.clear_rows();
            next.survey();
            next.points += POINTS[full] as i16;
            next.rows_cleared += full as i16;
        }
        Some(next)
    }

    /// Suffers the opponent's inversion.
    pub fn invert(&mut self, rows: u32) {
        self.grid.0[..rows as usize].iter_mut().for_each(|row| *row ^= FULL_ROW);
        self.grid.clear_rows();
        self.survey();
    }

    /// The most that the rest of the game could score, were every cell put to its best use.
    pub fn ceiling(&self) -> i16 {
        let rows = (i32::from(self.cells) + 4 * i32::from(self.stock.total())) / COLUMNS;
        (rows / 4 * POINTS[4] as i32 + POINTS[rows as usize % 4] as i32) as i16
    }

    /// How far it is from perfect play, with this many moves to come.
    #[inline]
    pub fn cost(&self, moves_left: i32) -> i32 {
        let (mut well, mut lowest, mut highest, mut area, mut steps) = (0, i32::MAX, 0, 0, 0);
        let height = |x: usize| i32::from(self.heights[x]);
        for x in 0..WIDTH {
            if height(x) < lowest {
                (well, lowest) = (x, height(x));
            }
            (highest, area) = (highest.max(height(x)), area + height(x));
            steps += (height(x) - height(x.saturating_sub(1))).abs();
        }
        // The lowest column is kept open for an upright I, so its walls are no fault.
        let (before, after) = (height(well.saturating_sub(1)), height((well + 1).min(WIDTH - 1)));
        steps -= if well == 0 || well == WIDTH - 1 {
            before.max(after) - lowest
        } else {
            2 * (before.min(after) - lowest)
        };

        let cells = i32::from(self.cells);
        let bars = i32::from(self.stock.count(Kind::I)) - (cells + 4 * moves_left) / (4 * COLUMNS);
        let safe_height = if self.stock.count(Kind::I) > 0 { SAFE_HEIGHT } else { SAFE_HEIGHT_WITH_NO_BAR };
        let mut spare = bars.max(0).pow(2);
        for (&count, awkward) in self.stock.0.iter().zip(AWKWARD).skip(1) {
            spare += (i32::from(count) + awkward).pow(2);
        }
        POINT_LOST * (ROW_WORTH * i32::from(self.rows_cleared) - i32::from(self.points))
            + ROW_WITH_A_HOLE * self.holed_rows.count_ones() as i32
            + HOLE * (area - cells)
            + BAR_MISSING * (-bars).max(0)
            + STEP * steps
            + CELL * cells
            + PERIL * (highest - safe_height).max(0).pow(2)
            + SPARE * spare
    }
}

#[cfg(test)]
mod tests {
    use multicart_sdk::Rng;

    use super::*;
    use crate::rules::is_within;

    #[test]
    fn a_prospect_follows_the_rules() {
        let (mut rng, moves, mut rows) = (Rng::new(3), Move::all(), 0);
        assert_eq!(moves.len(), 162);
        for _ in 0..300 {
            let mut grid = Grid::default();
            grid.0[..4].fill(FULL_ROW ^ 3 << rng.below(9));
            let mut prospect = Prospect::new(grid, Stock([99; 7]));
            loop {
                let choice = rng.pick(&moves).unwrap();
                let (resting, next) = (grid.dropped(choice.piece), prospect.after(choice));
                assert_eq!(next.is_some(), is_within(resting));
                let Some(next) = next else { break };
                grid.place(resting);
                rows += grid.clear_rows().count();
                assert!(Prospect { points: 0, rows_cleared: 0, ..next } == Prospect::new(grid, next.stock));
                prospect = next;
            }
        }
        assert!(rows > 20, "only {rows} rows were cleared");
    }
}
