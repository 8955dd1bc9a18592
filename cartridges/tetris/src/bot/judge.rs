//! How good a stack is, and how good a clear.

use multicart_blocks::{COLUMNS, FULL_ROW, Kind, Piece};

use crate::rules::{Clear, Grid, Spin};

/// Above this the bot stops building for big clears and plays to survive.
const SAFE_HEIGHT: i32 = 10;
/// A well deeper than this is of no more use.
const USEFUL_WELL: i32 = 6;

/// What a bot cares about. All but the rewards count against a stack.
#[derive(Debug)]
pub struct Taste {
    /// For each row of the highest column.
    height: i32,
    /// For the square of the rows above the safe height.
    danger: i32,
    /// For each empty cell under a block.
    hole: i32,
    /// For each row that has such a cell.
    holed_row: i32,
    /// For each block above the topmost hole of a column.
    cover: i32,
    /// For each step between neighbouring columns, and for its square. The well is left out.
    step: i32,
    cliff: i32,
    /// For each change between filled and empty along a row.
    edge: i32,
    /// The reward for each row that an I in the well would clear.
    well: i32,
    /// The reward for a slot in which a T would clear none, one or two rows.
    slot: [i32; 3],
    /// The reward for each row sent.
    attack: i32,
    /// The reward for keeping back-to-back.
    back_to_back: i32,
    /// For a clear that is neither four rows nor a full spin.
    burn: i32,
    /// For a T that is not spun.
    wasted_t: i32,
}

impl Taste {
    /// Keeps the stack low and clears what it can: for races, and for a beginner.
    pub const TIDY: Self = Self {
        height: 30,
        danger: 25,
        hole: 120,
        holed_row: 200,
        cover: 25,
        step: 16,
        cliff: 4,
        edge: 22,
        well: 0,
        slot: [0; 3],
        attack: 0,
        back_to_back: 0,
        burn: 0,
        wasted_t: 0,
    };

    /// Keeps a well open, and waits for four rows.
    pub const STACKER: Self =
        Self { height: 12, edge: 10, well: 45, attack: 110, back_to_back: 50, burn: 170, ..Self::TIDY };

    /// Builds T-spins as well.
    pub const SPINNER: Self = Self { slot: [20, 130, 330], wasted_t: 110, ..Self::STACKER };

    /// What a lock is worth by itself.
    pub fn reward(&self, kind: Kind, clear: Clear) -> i32 {
        let spun = clear.spin == Spin::Full && clear.rows > 0;
        let burnt = (1..4).contains(&clear.rows) && !spun;
        self.attack * clear.attack() as i32
            - self.burn * i32::from(burnt)
            - self.wasted_t * i32::from(kind == Kind::T && !spun)
    }

    /// What a stack promises, with this many rows of garbage to come under it.
    pub fn promise(&self, grid: &Grid, garbage: i32, back_to_back: bool, t_in_sight: bool) -> i32 {
        let survey = Survey::of(grid);
        let over = (survey.height + garbage - SAFE_HEIGHT).max(0);
        let standing = self.back_to_back * i32::from(back_to_back) - self.danger * over * over;
        let slot = if t_in_sight && self.slot != [0; 3] { survey.slot(grid) } else { None };
        let Some(t) = slot else { return standing + self.shape(grid, &survey) };
        // A slot looks like a hole, so the stack is judged as it will be once the T is in.
        let mut after = *grid;
        after.place(t);
        let rows = after.clear_rows().count().min(2);
        standing + self.slot[rows as usize] + self.shape(&after, &Survey::of(&after))
    }

    fn shape(&self, grid: &Grid, survey: &Survey) -> i32 {
        let heights = &survey.heights;
        let well = (0..heights.len()).rev().min_by_key(|x| heights[*x]).unwrap_or(0);
        let ready = grid.0[heights[well] as usize..].iter().take_while(|row| *row | 1 << well == FULL_ROW);
        let mut value = self.well * (ready.count() as i32).min(USEFUL_WELL);
        let mut previous = None;
        for (_, height) in heights.iter().enumerate().filter(|(x, _)| *x != well || self.well == 0) {
            let step = previous.replace(height).map_or(0, |previous| (previous - height).abs());
            value -= self.step * step + self.cliff * step * step;
        }
        value
            - self.height * survey.height
            - self.hole * survey.holes
            - self.holed_row * survey.holed_rows
            - self.cover * survey.cover
            - self.edge * survey.edges
    }
}

/// The measurements of a stack, taken in one pass from the top.
#[derive(Default)]
struct Survey {
    height: i32,
    heights: [i32; COLUMNS as usize],
    holes: i32,
    holed_rows: i32,
    cover: i32,
    edges: i32,
}

impl Survey {
    fn of(grid: &Grid) -> Self {
        let mut survey = Self { height: grid.height(), ..Self::default() };
        let (mut roofed, mut holed) = (0, 0);
        for y in (0..survey.height).rev() {
            let row = grid.0[y as usize];
            columns(row & !roofed).for_each(|x| survey.heights[x] = y + 1);
            let holes = roofed & !row;
            if holes != 0 {
                survey.holes += holes.count_ones() as i32;
                survey.holed_rows += 1;
                survey.cover +=
                    columns(holes & !holed).map(|x| (survey.heights[x] - y - 1).min(5)).sum::<i32>();
                holed |= holes;
            }
            roofed |= row;
            let walled = row << 1 | 1 | 1 << (COLUMNS + 1);
            // Any row with a gap has two edges, so only those beyond that count.
            survey.edges += ((walled ^ walled >> 1) & (FULL_ROW << 1 | 1)).count_ones() as i32 - 2;
        }
        survey
    }

    /// A T pointing down into a notch, with a roof on one side and a way in on the other.
    fn slot(&self, grid: &Grid) -> Option<Piece> {
        (1..COLUMNS - 1).find_map(|x| {
            let [left, y, right] = [x - 1, x, x + 1].map(|x| self.heights[x as usize]);
            let roof = match (left - y, right - y) {
                (1, 3..) => x + 1,
                (3.., 1) => x - 1,
                _ => return None,
            };
            let t = Piece::at(Kind::T, 2, x - 1, y);
            (grid.is_solid(roof, y) && grid.is_solid(roof, y + 2) && grid.fits(t)).then_some(t)
        })
    }
}

/// The x of each cell in a row.
fn columns(mut row: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let x = (row != 0).then(|| row.trailing_zeros() as usize)?;
        row &= row - 1;
        Some(x)
    })
}
