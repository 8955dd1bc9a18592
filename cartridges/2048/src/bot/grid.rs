//! Boards as the search sees them, and how good each looks.
//!
//! The terms and weights of [`line_value`] are those that Robert Xiao and Petr Morávek found for 2048-ai.

use std::{
    array,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::LazyLock,
};

use crate::board::{Board, Direction, MAX_SIZE, Rank, slide_line};

pub trait Grid: Copy + PartialEq {
    /// The board after each of [`Direction::ALL`].
    fn slides(&self) -> [Self; 4];
    /// A bit for each empty cell, which [`with`](Self::with) takes by its index.
    fn gaps(&self) -> u64;
    fn with(&self, gap: u32, rank: Rank) -> Self;
    /// Higher is better.
    fn value(&self) -> f32;
    fn key(&self) -> u64;
    /// The work of one slide and its value, where a packed board's is 1.
    fn cost(&self) -> u32;
}

/// Rewards gaps and pending merges, and punishes large tiles and lines that both rise and fall.
fn line_value(line: &[Rank]) -> f32 {
    let (mut gaps, mut mergeable, mut weight) = (0.0, 0.0, 0.0);
    let (mut previous, mut in_run) = (0, false);
    for &rank in line {
        if rank == 0 {
            gaps += 1.0;
            continue;
        }
        weight += f32::from(rank).powi(3) * f32::from(rank).sqrt();
        if rank == previous {
            mergeable += if in_run { 1.0 } else { 2.0 };
        }
        (previous, in_run) = (rank, rank == previous);
    }
    let (mut rise, mut fall) = (0, 0);
    for pair in line.windows(2) {
        let step = i32::from(pair[1]).pow(4) - i32::from(pair[0]).pow(4);
        rise += step.max(0);
        fall -= step.min(0);
    }
    270.0 * gaps + 700.0 * mergeable - 47.0 * rise.min(fall) as f32 - 11.0 * weight
}

impl Grid for Board {
    fn slides(&self) -> [Self; 4] {
        Direction::ALL.map(|direction| self.slide(direction, |_| ()))
    }

    fn gaps(&self) -> u64 {
        Board::gaps(self)
    }

    fn with(&self, gap: u32, rank: Rank) -> Self {
        let mut board = *self;
        board.set(gap as usize, rank);
        board
    }

    fn value(&self) -> f32 {
        let (size, cells) = (self.size(), self.cells());
        let mut column = [0; MAX_SIZE];
        let mut value = 0.0;
        for (index, row) in cells.chunks(size).enumerate() {
            for y in 0..size {
                column[y] = cells[y * size + index];
            }
            value += line_value(row) + line_value(&column[..size]);
        }
        value
    }

    fn key(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(self.cells())
    }

    fn cost(&self) -> u32 {
        self.cells().len() as u32
    }
}

const ROWS: usize = 1 << 16;
/// The largest tile that four bits hold.
const FULL: Rank = 15;

/// For each packed row, what a slide makes of it and its value.
struct Tables {
    left: Box<[u16; ROWS]>,
    right: Box<[u16; ROWS]>,
    value: Box<[f32; ROWS]>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    fn table<T>(entry: impl Fn([Rank; 4]) -> T) -> Box<[T; ROWS]> {
        let entries = (0..ROWS).map(|row| entry(array::from_fn(|x| (row >> (4 * x) & 15) as Rank)));
        entries.collect::<Box<[T]>>().try_into().unwrap_or_else(|_| unreachable!("one entry a row"))
    }
    fn slid(row: [Rank; 4], order: [usize; 4]) -> u16 {
        let mut after = [0; 4];
        slide_line(order.into_iter().map(|x| row[x]), |trip| after[order[trip.to]] = trip.result().min(FULL));
        pack(&after) as u16
    }
    Tables {
        left: table(|row| slid(row, [0, 1, 2, 3])),
        right: table(|row| slid(row, [3, 2, 1, 0])),
        value: table(|row| line_value(&row)),
    }
});

/// Builds the tables now, so that no tick has to.
pub fn prepare_tables() {
    LazyLock::force(&TABLES);
}

fn pack(cells: &[Rank]) -> u64 {
    cells.iter().rev().fold(0, |bits, &rank| bits << 4 | u64::from(rank))
}

/// A 4x4 board at four bits a cell, which slides by looking its rows up.
#[derive(Clone, Copy)]
pub struct Packed {
    bits: u64,
    tables: &'static Tables,
}

impl PartialEq for Packed {
    fn eq(&self, other: &Self) -> bool {
        self.bits == other.bits
    }
}

impl Packed {
    /// There is none for another size, or where a merge in sight could outgrow four bits.
    pub fn new(board: &Board) -> Option<Self> {
        let total: u64 = board.cells().iter().map(|&rank| 1 << rank).sum();
        (board.size() == 4 && total < (2 << FULL) - 64)
            .then(|| Self { bits: pack(board.cells()), tables: &TABLES })
    }
}

/// Swaps rows and columns: first within each 2x2 block, then the two blocks off the diagonal.
#[inline(always)]
fn transpose(bits: u64) -> u64 {
    let swap = (bits ^ bits >> 12) & 0x0000_f0f0_0000_f0f0;
    let bits = bits ^ swap ^ swap << 12;
    let swap = (bits ^ bits >> 24) & 0x0000_0000_ff00_ff00;
    bits ^ swap ^ swap << 24
}

#[inline(always)]
fn look_up<T: Copy>(table: &[T; ROWS], bits: u64) -> [T; 4] {
    let row = |shift: u32| table[usize::from((bits >> shift) as u16)];
    [row(0), row(16), row(32), row(48)]
}

#[inline(always)]
fn slide_rows(table: &[u16; ROWS], bits: u64) -> u64 {
    let [a, b, c, d] = look_up(table, bits);
    u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48
}

impl Grid for Packed {
    #[inline(always)]
    fn slides(&self) -> [Self; 4] {
        let Tables { left, right, .. } = self.tables;
        let columns = transpose(self.bits);
        let packed = |bits| Self { bits, ..*self };
        [
            packed(slide_rows(left, self.bits)),
            packed(slide_rows(right, self.bits)),
            packed(transpose(slide_rows(left, columns))),
            packed(transpose(slide_rows(right, columns))),
        ]
    }

    #[inline(always)]
    fn gaps(&self) -> u64 {
        let any = self.bits | self.bits >> 2;
        !(any | any >> 1) & 0x1111_1111_1111_1111
    }

    #[inline(always)]
    fn with(&self, gap: u32, rank: Rank) -> Self {
        Self { bits: self.bits | u64::from(rank) << gap, ..*self }
    }

    #[inline(always)]
    fn value(&self) -> f32 {
        let [a, b, c, d] = look_up(&self.tables.value, self.bits);
        let [e, f, g, h] = look_up(&self.tables.value, transpose(self.bits));
        ((a + b) + (c + d)) + ((e + f) + (g + h))
    }

    fn key(&self) -> u64 {
        self.bits
    }

    fn cost(&self) -> u32 {
        1
    }
}

#[cfg(test)]
mod tests {
    use multicart_sdk::Rng;

    use super::*;

    #[test]
    fn a_packed_board_slides_and_looks_like_a_plain_one() {
        let mut rng = Rng::new(1);
        for _ in 0..2000 {
            let top = rng.range(1..=11);
            let cells: Vec<Rank> = (0..16).map(|_| rng.range(0..=top) as Rank).collect();
            let board = Board::try_from(cells).unwrap();
            let packed = Packed::new(&board).unwrap();
            assert_eq!(packed.slides().map(|slid| slid.bits), board.slides().map(|slid| pack(slid.cells())));
            assert_eq!(packed.gaps().count_ones(), board.gaps().count_ones());
            assert!((packed.value() - board.value()).abs() <= 2.0, "{board:?}");
        }
    }
}
