//! The picture. Nothing moves unless something has just happened, so that most frames repaint little or nothing.

mod banner;
mod panels;
mod practice;
mod show;
mod skin;
mod stack;

use multicart_blocks::{COLUMNS, Frame, Kind, Piece};
use multicart_sdk::{Canvas, HEIGHT, Player, WIDTH};

use self::show::Moments;
pub use self::show::Show;
use crate::{
    practice::{Figures, Pace, Practice},
    rules::{Mode, Round, VISIBLE_ROWS, Well},
};

/// Each leaves two rows above the well, where a new piece shows whole.
const ALONE: Frame = Frame { left: 490.0, floor: 688.0, cell: 30.0 };
const SIDE_BY_SIDE: [Frame; 2] =
    [Frame { left: 188.0, floor: 656.0, cell: 28.0 }, Frame { left: 820.0, floor: 656.0, cell: 28.0 }];

/// One player's part of the screen.
#[derive(Clone, Copy)]
struct Side<'a> {
    round: &'a Round,
    show: &'a Show,
    player: Player,
    well: &'a Well,
    moments: &'a Moments,
    figures: &'a Figures,
    pace: Option<&'a Pace>,
    frame: Frame,
}

impl Side<'_> {
    fn width(&self) -> f32 {
        COLUMNS as f32 * self.frame.cell
    }

    fn height(&self) -> f32 {
        VISIBLE_ROWS as f32 * self.frame.cell
    }

    fn top(&self) -> f32 {
        self.frame.floor - self.height()
    }

    fn middle(&self) -> f32 {
        self.frame.left + self.width() / 2.0
    }
}

pub fn draw(canvas: &mut Canvas, round: &Round, show: &Show, practice: &Practice) {
    backdrop(canvas, round.mode);
    let frames = if round.wells.len() == 1 { &[ALONE][..] } else { &SIDE_BY_SIDE };
    for ((well, frame), player) in round.wells.iter().zip(frames).zip(Player::BOTH) {
        let (moments, figures) = (&show.wells[player.index()], &practice.wells[player.index()]);
        let side =
            Side { round, show, player, well, moments, figures, pace: practice.pace.as_ref(), frame: *frame };
        panels::draw(canvas, side);
        stack::draw(canvas, side);
        banner::draw(canvas, side);
    }
}

/// A line between two players, or the shadows of big pieces heaped in the corner that one leaves empty.
fn backdrop(canvas: &mut Canvas, mode: Mode) {
    canvas.clear(skin::NIGHT);
    if mode == Mode::Versus {
        canvas.rect(WIDTH / 2.0 - 1.0, 96.0, 2.0, 560.0, skin::PANEL);
        return;
    }
    let frame = Frame { left: 0.0, floor: HEIGHT, cell: 64.0 };
    let heap = [
        (Piece::at(Kind::J, 0, 0, 0), 0.7),
        (Piece::at(Kind::O, 0, 1, 1), 0.45),
        (Piece::at(Kind::I, 1, 0, 2), 0.3),
    ];
    for (piece, light) in heap {
        for (x, y) in piece.cells().map(|(x, y)| frame.corner(x, y)) {
            canvas.rect(x + 2.0, y + 2.0, 60.0, 60.0, skin::NIGHT.mix(skin::PANEL, light)).radius(8.0);
        }
    }
}

/// How far an animation has come, if it has begun and not yet ended.
fn playing(canvas: &mut Canvas, began: Option<u32>, millis: u32) -> Option<f32> {
    Some(canvas.animate(began?, millis)).filter(|progress| *progress < 1.0)
}

/// Like [`playing`], for what is only decoration and so is left out with reduced motion.
fn flourish(canvas: &mut Canvas, began: Option<u32>, millis: u32) -> Option<f32> {
    if canvas.view().reduced_motion { None } else { playing(canvas, began, millis) }
}

fn hundredths(number: i64) -> String {
    format!("{}.{:02}", number / 100, number % 100)
}

/// Writes a number with its thousands apart.
fn figure(number: i64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", figure(number / 1000), number % 1000),
    }
}
