//! The board and its tiles, still or in motion.

use std::f32::consts::{PI, TAU};

use multicart_sdk::{Canvas, Color, ease_out};

use super::{GOLD, INK, LEFT, PANEL, SIDE, SOCKET, TOP, animate_after};
use crate::{
    Twenty48,
    board::{Board, Rank, number},
    rules::GOAL,
    show::Motion,
};

const SLIDE_MILLIS: u32 = 100;
const POP_MILLIS: u32 = 160;
const BURST_MILLIS: u32 = 320;
/// From this tile up, a merge throws sparks: 128.
const BURST_RANK: Rank = 7;
/// The largest tile with a picture of its own. Larger ones use the pictures after [`GOAL`] again.
const LAST_PICTURE: Rank = 17;
const PATTERNS: Rank = 6;
const SMALLEST_TEXT: f32 = 18.0;
/// The width of a bold digit, as a part of the text's size.
const DIGIT: f32 = 0.66;

type Point = (f32, f32);

/// Where the cells of a board are.
#[derive(Clone, Copy)]
struct Layout {
    size: usize,
    gap: f32,
    side: f32,
}

impl Layout {
    fn of(board: &Board) -> Self {
        let size = board.size();
        // These leave a whole number of pixels for each tile.
        let gap = [16.0, 16.0, 15.0, 10.0, 10.0, 8.0][size - 3];
        Self { size, gap, side: (SIDE - gap * (size + 1) as f32) / size as f32 }
    }

    fn centre(self, cell: usize) -> Point {
        let along = |index: usize| self.gap + index as f32 * (self.side + self.gap) + self.side / 2.0;
        (LEFT + along(cell % self.size), TOP + along(cell / self.size))
    }
}

pub fn draw(game: &Twenty48, canvas: &mut Canvas) {
    let board = &game.table.board;
    let layout = Layout::of(board);
    let Layout { gap, side, .. } = layout;
    canvas.rect(LEFT, TOP, SIDE, SIDE, PANEL).radius(side * 0.11 + gap);
    for cell in 0..board.cells().len() {
        let (x, y) = layout.centre(cell);
        canvas.rect(x - side / 2.0, y - side / 2.0, side, side, SOCKET).radius(side * 0.11);
    }
    let tiles = canvas.mark();
    match &game.show.motion {
        Some(motion) => moving(canvas, layout, motion, board),
        None => still(canvas, layout, board),
    }
    if let Some((tick, direction)) = game.show.bump.filter(|_| !canvas.view().reduced_motion) {
        let progress = canvas.animate(tick, 140);
        if progress < 1.0 {
            let ((x, y), push) = (direction.step(), (ease_out(progress) * PI).sin() * gap * 0.45);
            canvas.since(tiles).offset(x * push, y * push);
        }
    }
}

fn tiles_of(board: &Board) -> impl Iterator<Item = (usize, Rank)> {
    board.cells().iter().copied().enumerate().filter(|&(_, rank)| rank != 0)
}

fn still(canvas: &mut Canvas, layout: Layout, board: &Board) {
    for (cell, rank) in tiles_of(board) {
        tile(canvas, rank, layout.centre(cell), layout.side);
    }
}

/// The tiles slide; then the merged ones pop and the new one grows. An undo is the slide, backwards.
fn moving(canvas: &mut Canvas, layout: Layout, motion: &Motion, board: &Board) {
    let mut trips = Vec::new();
    let slid = motion.from.slide(motion.direction, |trip| trips.push(trip));
    let progress = canvas.animate(motion.tick, SLIDE_MILLIS);
    if progress < 1.0 {
        // Gentler than the cubic, which would be over in two frames of a slide this short.
        let eased = (progress * PI / 2.0).sin();
        let way = if motion.undone { 1.0 - eased } else { eased };
        for trip in trips {
            let (from, to) = (layout.centre(trip.from), layout.centre(trip.to));
            let at = (from.0 + (to.0 - from.0) * way, from.1 + (to.1 - from.1) * way);
            tile(canvas, trip.rank, at, layout.side);
        }
        return;
    }
    if motion.undone {
        return still(canvas, layout, board);
    }
    trips.retain(|trip| trip.merges);
    let calm = canvas.view().reduced_motion;
    let pop = animate_after(canvas, motion.tick, SLIDE_MILLIS, POP_MILLIS);
    for (cell, rank) in tiles_of(board) {
        let (x, y) = layout.centre(cell);
        let drawn = canvas.group(|canvas| tile(canvas, rank, (x, y), layout.side));
        match (slid.cells()[cell] == 0, calm) {
            _ if pop == 1.0 => {}
            (true, true) => _ = drawn.alpha(pop),
            (true, false) => _ = drawn.scale(0.2 + 0.8 * ease_out(pop), x, y).alpha(pop * 4.0),
            (false, false) if trips.iter().any(|trip| trip.to == cell) => {
                drawn.scale(1.0 + 0.16 * (pop.sqrt() * PI).sin(), x, y);
            }
            _ => {}
        }
    }
    for trip in trips.iter().filter(|trip| trip.result() >= BURST_RANK && !calm) {
        let progress = animate_after(canvas, motion.tick, SLIDE_MILLIS, BURST_MILLIS);
        if progress < 1.0 {
            sparks(canvas, layout.centre(trip.to), layout.side, trip.result(), progress);
        }
    }
}

fn sparks(canvas: &mut Canvas, (x, y): Point, side: f32, rank: Rank, progress: f32) {
    for index in 0..rank {
        let (sin, cos) = (TAU * (f32::from(index) + 0.3) / f32::from(rank)).sin_cos();
        let reach = side * (0.55 + (0.25 + 0.15 * f32::from(index % 2)) * ease_out(progress));
        let color = if index % 2 == 0 { GOLD } else { Color::WHITE };
        canvas.circle(x + cos * reach, y + sin * reach, side * 0.045 * (1.0 - progress), color);
    }
}

/// One tile, about its centre.
pub fn tile(canvas: &mut Canvas, rank: Rank, (x, y): Point, side: f32) {
    let picture = if rank > GOAL { GOAL + 1 + (rank - GOAL - 1) % (LAST_PICTURE - GOAL) } else { rank };
    let ink = if rank > GOAL { Color::WHITE } else { INK };
    let (left, top) = (x - side / 2.0, y - side / 2.0);
    canvas.sprite(&format!("tiles/{}.png", number(picture)), left, top, side, side);
    let (label, size) = label(rank, side);
    // Two lines leave no room for a pattern.
    if canvas.view().color_blind && !label.contains('\n') {
        let file = format!("patterns/{}.png", rank % PATTERNS);
        canvas.sprite(&file, left, top, side, side).tint(ink.alpha(0.5));
    }

    // The tile's face sits a little above its middle, over the lip.
    canvas.text(label, x, y - side * 0.025, size, ink).bold().center();
}

/// A tile's number and its size: on one line if that can be read, else on two, else as a power.
fn label(rank: Rank, side: f32) -> (String, f32) {
    let size_for = |length: usize| (side * 0.76 / (DIGIT * length as f32)).min(side * 0.44).floor();
    let digits = number(rank).to_string();
    let (one_line, two_lines) = (size_for(digits.len()), size_for(3));
    if one_line >= SMALLEST_TEXT {
        (digits, one_line)
    } else if digits.len() <= 6 {
        let (head, tail) = digits.split_at(digits.len().saturating_sub(3));
        (format!("{head}\n{tail}"), two_lines.min(side * 0.3).floor())
    } else {
        (format!("2^{rank}"), size_for(4))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_label_fits_its_tile_and_can_be_read() {
        for size in 3..=8 {
            let side = Layout::of(&Board::empty(size).unwrap()).side;
            assert_eq!(side.fract(), 0.0);
            for rank in 1..=46 {
                let (text, height) = label(rank, side);
                let widest = text.lines().map(str::len).max().unwrap() as f32 * DIGIT * height;
                assert!(height >= 18.0 && widest < side * 0.8, "{text} on size {size}");
                assert!(text.lines().count() as f32 * height * 1.25 < side * 0.8, "{text} on size {size}");
                assert!(rank > 17 || text.replace('\n', "") == number(rank).to_string());
            }
        }
    }
}
