//! The rules. They use integers only, and know nothing of pictures or sound.
//!
//! A [`Round`] is also the digest, which stored replays depend on. So a new field is left out of it for as long as
//! its option has the default.

mod action;
mod assists;
mod bag;
mod falling;
mod garbage;
mod gravity;
mod mode;
mod news;
mod scoring;
mod turn;
mod well;

use multicart_sdk::{Event, Input, Outcome, Player, TICKS_PER_SECOND, ticks_to_millis};
use serde::{Deserialize, Serialize};

pub use self::{
    action::Action,
    assists::Assists,
    bag::Bag,
    falling::{Falling, spawn},
    garbage::Garbage,
    gravity::Gravity,
    mode::{DIG_ROWS, Mode, ULTRA_TICKS, Variant},
    news::{Deed, Lock, News},
    scoring::{Clear, Streak},
    turn::{Spin, Turn},
    well::{Handling, LastLock, Life, Well},
};

/// The rows that a player sees.
pub const VISIBLE_ROWS: i32 = 20;
/// The rows of a field, with as many again above the visible ones.
pub const ROWS: usize = 40;
/// The coming pieces that a player sees.
pub const PREVIEWS: usize = 5;
/// How long a new game waits for its players.
pub const OPENING_TICKS: u32 = 3 * TICKS_PER_SECOND;

pub type Field = multicart_blocks::Field<ROWS>;
pub type Grid = multicart_blocks::Grid<ROWS>;

/// One game: a well for each player, a goal and a clock.
#[derive(Debug, Serialize, Deserialize)]
pub struct Round {
    pub mode: Mode,
    pub wells: Vec<Well>,
    /// The ticks until the clock starts. Unless the game waits for Go, any press starts it at once.
    pub countdown: u32,
    /// The ticks played since the countdown.
    pub clock: u32,
    #[serde(default, skip_serializing_if = "Variant::is_default")]
    pub variant: Variant,
}

impl Round {
    /// Plays a tick, and tells what happened in it.
    pub fn tick(&mut self, input: &Input, mut tell: impl FnMut(News)) {
        let is_waiting = self.variant.waits_for_go && self.countdown > 0;
        self.count(input, &mut tell);
        for (well, player) in self.wells.iter_mut().zip(Player::BOTH) {
            let (events, tell) = (input.player(player).events(), &mut |deed| tell(News::Deed(player, deed)));
            if !is_waiting {
                well.tick(events, tell);
                continue;
            }
            well.wait(events);
            if self.countdown == 0 {
                well.go(tell);
            }
        }
        // Attacks cross only after both have played, so that neither seat has an edge.
        if let [one, two] = &mut self.wells[..] {
            let arriving = [two.garbage.take_outgoing(), one.garbage.take_outgoing()];
            for ((well, player), rows) in [one, two].into_iter().zip(Player::BOTH).zip(arriving) {
                if rows > 0 {
                    well.garbage.receive(rows);
                    tell(News::Deed(player, Deed::Attacked));
                }
            }
        }
        let outcome = self.outcome();
        if outcome.is_over() {
            tell(News::Over(outcome));
        }
    }

    fn count(&mut self, input: &Input, tell: &mut impl FnMut(News)) {
        let presses = |player| input.player(player).events().any(|event| matches!(event, Event::Press(_)));
        if self.countdown > 0 && !self.variant.waits_for_go && Player::BOTH.into_iter().any(presses) {
            self.countdown = 0;
            tell(News::Go);
        }
        if self.countdown == 0 {
            self.clock = self.clock.saturating_add(1);
            let left = ULTRA_TICKS.saturating_sub(self.clock);
            if self.mode == Mode::Ultra && (1..=5).any(|seconds| left == seconds * TICKS_PER_SECOND) {
                tell(News::Second);
            }
            return;
        }
        if self.countdown.is_multiple_of(TICKS_PER_SECOND) {
            tell(News::Second);
        }
        self.countdown -= 1;
        if self.countdown == 0 {
            tell(News::Go);
        }
    }

    /// Reaching the goal counts even if the same piece tops out.
    pub fn outcome(&self) -> Outcome {
        let well = &self.wells[0];
        let reached = match self.mode {
            Mode::Sprint => well.lines >= self.variant.sprint_rows,
            Mode::Ultra => self.clock >= ULTRA_TICKS,
            Mode::Dig => well.to_dig == 0,
            Mode::Marathon | Mode::Zen | Mode::Versus => false,
        };
        match (well.life, self.wells.get(1).map(|rival| rival.life)) {
            _ if reached => Outcome::Completed,
            (Life::Alive, None | Some(Life::Alive)) => Outcome::Playing,
            (Life::ToppedOut, None) => Outcome::Failed,
            (Life::Alive, Some(Life::ToppedOut)) => Outcome::Winner(Player::ONE),
            (Life::ToppedOut, Some(Life::Alive)) => Outcome::Winner(Player::TWO),
            (Life::ToppedOut, Some(Life::ToppedOut)) => Outcome::Draw,
        }
    }

    /// Each player's points, or the time in milliseconds in a race.
    pub fn scores(&self) -> impl Iterator<Item = i64> {
        self.wells
            .iter()
            .map(|well| if self.mode.is_race() { ticks_to_millis(self.clock) } else { well.score })
    }
}
