//! What lately happened, as sound now and as notes for the view. The rules never read it.

use multicart_sdk::{Effects, Player};
use serde::{Deserialize, Serialize};

use crate::{
    board::{Board, Direction, Rank},
    rules::{GOAL, Merges, Table},
};

/// From this tile up, a first one gets a flourish: 128.
const MILESTONE: Rank = 7;
/// As many gains as can be in the air at once.
const GAINS: usize = 4;
/// The win stays up this long, even under a player who keeps moving.
const LEAST_BANNER_TICKS: u32 = 50;
const MOST_BANNER_TICKS: u32 = 240;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Show {
    /// The latest move or undo.
    pub motion: Option<Motion>,
    /// The tick and direction of the latest move that changed nothing.
    pub bump: Option<(u32, Direction)>,
    /// The tick and points of the latest merges.
    pub gains: Vec<(u32, i64)>,
    /// The ticks in which the win's banner comes and goes.
    pub banner: Option<(u32, u32)>,
    pub undos: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Motion {
    pub tick: u32,
    /// The board that the move was made from, which is also where an undo ends.
    pub from: Board,
    pub direction: Direction,
    pub undone: bool,
}

impl Show {
    pub fn moved(&mut self, motion: Motion, merges: Merges, effects: &mut Effects) {
        let pan = motion.direction.step().0 * 0.3;
        effects.sound("slide.tune").pan(pan);
        if merges.points > 0 {
            effects.sound("merge.tune").pitch(chime(merges.highest)).pan(pan);
            if self.gains.len() == GAINS {
                self.gains.remove(0);
            }
            self.gains.push((motion.tick, merges.points));
        }
        if merges.highest >= MILESTONE {
            effects.rumble(Player::ONE, f32::from(merges.highest) / 24.0, 70);
            if merges.highest > motion.from.highest() && merges.highest != GOAL {
                effects.sound("milestone.tune");
            }
        }
        if let Some((comes, goes)) = &mut self.banner {
            *goes = motion.tick.max(*comes + LEAST_BANNER_TICKS).min(*goes);
        }
        self.motion = Some(motion);
    }

    /// Only the first win is shown, though an undo may bring another.
    pub fn won(&mut self, tick: u32, effects: &mut Effects) {
        if self.banner.is_none() {
            self.banner = Some((tick, tick + MOST_BANNER_TICKS));
            effects.sound("win.tune");
            effects.rumble(Player::ONE, 0.9, 400);
        }
    }

    pub fn bumped(&mut self, tick: u32, direction: Direction, effects: &mut Effects) {
        self.bump = Some((tick, direction));
        effects.sound("bump.tune");
    }

    pub fn undone(&mut self, tick: u32, table: &Table, direction: Direction, effects: &mut Effects) {
        self.motion = Some(Motion { tick, from: table.board, direction, undone: true });
        self.gains.clear();
        self.undos += 1;
        effects.sound("undo.tune");
    }

    pub fn ended(&self, effects: &mut Effects) {
        effects.sound("game-over.tune");
        effects.rumble(Player::ONE, 0.6, 350);
    }
}

/// Larger tiles ring higher, on the music's own pentatonic scale.
fn chime(rank: Rank) -> f32 {
    let step = rank.clamp(2, 14) - 2;
    let semitones = step / 5 * 12 + [0, 2, 4, 7, 9][usize::from(step % 5)];
    (f32::from(semitones) / 12.0).exp2()
}
