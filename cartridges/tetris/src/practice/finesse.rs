//! Finesse: putting each piece in its place with the fewest presses.

use multicart_blocks::Piece;
use serde::{Deserialize, Serialize};

use crate::rules::{Action, Deed, Grid, Spin, Turn, spawn};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Finesse {
    /// The presses beyond the fewest, over all pieces.
    pub faults: u32,
    /// The tick of the latest fault.
    pub faulted_at: Option<u32>,
    /// The moves and turns pressed for the piece in play.
    presses: u32,
}

impl Finesse {
    pub fn note(&mut self, deed: Deed, tick: u32) {
        match deed {
            // It counts as the two turns that it stands for, so that nobody is faulted for doing without it.
            Deed::Pressed(Action::Rotate(Turn::Half)) => self.presses += 2,
            Deed::Pressed(Action::Left | Action::Right | Action::Rotate(_)) => self.presses += 1,
            Deed::Held => self.presses = 0,
            Deed::Locked(lock) => {
                let presses = std::mem::take(&mut self.presses);
                let is_judged = presses > 0 && !lock.tucked && lock.clear.spin == Spin::None;
                if is_judged && let extra @ 1.. = presses.saturating_sub(fewest_presses(lock.piece)) {
                    (self.faults, self.faulted_at) = (self.faults + extra, Some(tick));
                }
            }
            _ => {}
        }
    }
}

/// The presses that bring a new piece over `target` in an empty well. Holding a direction to the wall is one.
fn fewest_presses(target: Piece) -> u32 {
    let grid = Grid::default();
    let is_there = |piece: &Piece| piece.left() == target.left() && piece.shape().rows == target.shape().rows;
    let mut reached = vec![spawn(&grid, target.kind)];
    let mut presses = 0;
    while !reached.iter().any(is_there) {
        for piece in reached.clone() {
            for next in after_a_press(&grid, piece) {
                if !reached.contains(&next) {
                    reached.push(next);
                }
            }
        }
        presses += 1;
    }
    presses
}

fn after_a_press(grid: &Grid, piece: Piece) -> impl Iterator<Item = Piece> {
    let slide =
        |step| (1..).map(move |steps| piece.moved(step * steps, 0)).take_while(|moved| grid.fits(*moved));
    let turn = |turn: Turn| turn.apply(grid, piece).map(|(turned, _)| turned);
    let moves = [slide(-1).next(), slide(1).next(), slide(-1).last(), slide(1).last()];
    moves.into_iter().chain([Turn::Clockwise, Turn::Anticlockwise].map(turn)).flatten()
}
