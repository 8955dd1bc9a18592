//! Tetris, as a Multicart cartridge: six modes, modern rules and four CPU players.
//!
//! [`rules`] plays the game and says what happened. [`view`] and [`sound`] turn that into a picture and noise,
//! and [`bot`] looks at a well as a player would and presses keys.
#![forbid(unsafe_code)]

mod bot;
mod position;
mod rules;
mod sound;
mod view;

use multicart_sdk::{
    Bot, Canvas, Digest, Effects, Game, Input, Json, Result, Seat, Setup, Status, Unit, ticks_to_millis,
};
use serde::{Deserialize, Serialize};

use crate::{rules::Round, view::Show};

multicart_sdk::export!(Tetris, assets);

/// A game in any mode.
#[derive(Serialize, Deserialize)]
pub struct Tetris {
    round: Round,
    #[serde(default)]
    show: Show,
}

impl Game for Tetris {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self { round: position::start(setup)?, show: Show::default() })
    }

    fn update(&mut self, input: &Input, effects: &mut Effects) {
        let mode = self.round.mode;
        self.round.tick(input, |news| {
            sound::play(news, mode, effects);
            self.show.note(news, input.tick());
        });
    }

    fn status(&self) -> Status {
        let (round, outcome) = (&self.round, self.round.outcome());
        let status = Status::with_scores(round.scores()).outcome(outcome);
        if !outcome.is_over() {
            return status.music(sound::MUSIC);
        }
        let status = status.stat("Time", ticks_to_millis(round.clock), Unit::Millis);
        match &round.wells[..] {
            [one, two] => status.stat("Rows sent, left", one.tally.sent.into(), Unit::Count).stat(
                "Rows sent, right",
                two.tally.sent.into(),
                Unit::Count,
            ),
            wells => status
                .stat("Rows", wells[0].lines.into(), Unit::Count)
                .stat("Pieces a second", wells[0].tally.pieces_a_second(round.clock), Unit::Hundredths)
                .stat("Keys a piece", wells[0].tally.keys_a_piece(), Unit::Hundredths),
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        view::draw(canvas, &self.round, &self.show);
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
