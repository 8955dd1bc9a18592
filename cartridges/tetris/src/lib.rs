//! Tetris, as a Multicart cartridge: six modes, modern rules and four CPU players.
//!
//! [`rules`] plays the game and says what happened. [`view`] and [`sound`] turn that into a picture and noise,
//! [`practice`] into figures, and [`bot`] looks at a well as a player would and presses keys.
#![forbid(unsafe_code)]

mod bot;
mod position;
mod practice;
mod rules;
mod sound;
mod view;

use multicart_sdk::{
    Bot, Canvas, Digest, Effects, Game, Input, Json, Result, Seat, Setup, Status, Unit, ticks_to_millis,
};
use serde::{Deserialize, Serialize};

use crate::{practice::Practice, rules::Round, view::Show};

multicart_sdk::export!(Tetris, assets);

/// A game in any mode.
#[derive(Serialize, Deserialize)]
pub struct Tetris {
    round: Round,
    #[serde(default)]
    show: Show,
    #[serde(default)]
    practice: Practice,
}

impl Tetris {
    /// The figures of a game for one, the main ones first. A race leaves out the time, which is its score.
    fn add_stats(&self, status: Status) -> Status {
        let (round, well, figures) = (&self.round, &self.round.wells[0], &self.practice.wells[0]);
        let status = if round.mode.is_race() {
            status.stat("Pieces", well.tally.pieces.into(), Unit::Count)
        } else {
            status.stat("Time", ticks_to_millis(round.clock), Unit::Millis)
        };
        let status = status
            .stat("Rows", well.lines.into(), Unit::Count)
            .stat("Pieces a second", well.tally.pieces_a_second(round.clock), Unit::Hundredths)
            .stat("Keys a piece", well.tally.keys_a_piece(), Unit::Hundredths)
            .stat("Finesse faults", figures.finesse.faults.into(), Unit::Count)
            .stat("Attack a minute", figures.attack_a_minute(round.clock), Unit::Hundredths);
        figures
            .clears()
            .into_iter()
            .fold(status, |status, (label, count)| status.stat(label, count.into(), Unit::Count))
    }
}

impl Game for Tetris {
    fn new(setup: &Setup) -> Result<Self> {
        let round = position::start(setup)?;
        Ok(Self { practice: Practice::new(setup, &round)?, round, show: Show::default() })
    }

    fn update(&mut self, input: &Input, effects: &mut Effects) {
        let mode = self.round.mode;
        self.round.tick(input, |news| {
            sound::play(news, mode, effects);
            self.show.note(news, input.tick());
            self.practice.note(news, input.tick());
        });
        if let Some(pace) = &mut self.practice.pace {
            pace.follow(&self.round, effects);
        }
    }

    fn status(&self) -> Status {
        let (round, outcome) = (&self.round, self.round.outcome());
        let status = Status::with_scores(round.scores()).outcome(outcome);
        if !outcome.is_over() {
            return status.music(sound::MUSIC);
        }
        let [one, two] = &round.wells[..] else { return self.add_stats(status) };
        status
            .stat("Time", ticks_to_millis(round.clock), Unit::Millis)
            .stat("Player 1's rows sent", one.tally.sent.into(), Unit::Count)
            .stat("Player 2's rows sent", two.tally.sent.into(), Unit::Count)
    }

    fn draw(&self, canvas: &mut Canvas) {
        view::draw(canvas, &self.round, &self.show, &self.practice);
    }

    fn digest(&self, digest: &mut Digest) {
        digest.add(&self.round);
    }

    fn inspect(&self) -> Json {
        position::describe(&self.round)
    }

    fn bot(&self, seat: &Seat) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(bot::Cpu::new(seat)?))
    }
}
