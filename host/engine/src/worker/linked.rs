//! A game that is compiled into this program, and runs in the caller's own thread with no protection. Tests use it.

use std::marker::PhantomData;

use multicart_sdk::{
    Error, Game, Player, Restore, Setup, Status, View,
    console::{Measure, Picture, Signal},
    runner::Runner,
};

use super::{Cartridge, Fault, Running, Start, Ticked};
use crate::limits::DRAW_COMMANDS;

/// The cartridge of the game `G`. It has no files.
pub struct Linked<G> {
    measure: Measure,
    game: PhantomData<fn() -> G>,
}

impl<G> Linked<G> {
    pub fn new(measure: Measure) -> Self {
        Self { measure, game: PhantomData }
    }
}

pub struct LinkedGame<G> {
    runner: Runner<G>,
    measure: Measure,
}

fn refusal(error: Error) -> Fault {
    Fault::Refused(error.to_string())
}

impl<G: Game> Cartridge for Linked<G> {
    type Game = LinkedGame<G>;

    fn embedded_files(&self) -> Result<Vec<(String, Vec<u8>)>, Fault> {
        Ok(Vec::new())
    }

    fn start(&self, start: Start<'_>) -> Result<Self::Game, Fault> {
        let setup: Setup = rmp_serde::from_slice(start.setup).map_err(|_| Fault::nonsense())?;
        let why = if start.reload { Restore::Reload } else { Restore::Resume };
        let runner = match start.snapshot {
            Some(snapshot) => Runner::restore(setup, snapshot, why),
            None => Runner::start(setup),
        };
        Ok(LinkedGame { runner: runner.map_err(refusal)?, measure: self.measure })
    }
}

impl<G: Game> Running for LinkedGame<G> {
    fn update(&mut self, signals: &[Vec<Signal>; Player::MOST]) -> Result<Ticked, Fault> {
        let effects = self.runner.update(signals.each_ref().map(|signals| signals.iter().copied()));
        Ok(Ticked { effects, over: self.runner.is_over() })
    }

    fn status(&self) -> Result<Status, Fault> {
        Ok(self.runner.status())
    }

    fn draw(&self, view: &View) -> Result<Picture, Fault> {
        Ok(self.runner.draw(view.clone(), self.measure, DRAW_COMMANDS))
    }

    fn snapshot(&self) -> Result<Vec<u8>, Fault> {
        self.runner.snapshot().map_err(refusal)
    }

    fn digest(&self) -> Result<Vec<u8>, Fault> {
        Ok(self.runner.digest_bytes())
    }

    fn inspect(&self) -> Result<String, Fault> {
        Ok(self.runner.state.game.inspect().to_string())
    }

    fn progress(&self) -> Result<Option<String>, Fault> {
        Ok(self.runner.progress().map(Into::into))
    }

    fn seat_bot(&mut self, player: Player, level: &str) -> Result<(), Fault> {
        self.runner.seat_bot(player, level).map_err(refusal)
    }

    fn think(&mut self, player: Player) -> Result<Vec<Signal>, Fault> {
        Ok(self.runner.think(player))
    }
}
