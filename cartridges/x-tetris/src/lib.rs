//! X-Tetris, after the game by Mattia Quagliotto and Lorenzo Merlo: falling blocks in turns, with every piece
//! yours to choose.
#![forbid(unsafe_code)]

mod bot;
mod controls;
mod layout;
mod position;
mod rules;
mod show;
mod stock;
#[cfg(test)]
mod tests;
mod view;

use multicart_sdk::{
    Bot, Canvas, Digest, Effects, Game, Input, Json, Player, Result, Seat, Setup, Status, Unit,
    ticks_to_millis,
};
use serde::{Deserialize, Serialize};

use crate::{
    controls::Hand,
    rules::{Action, Table},
    show::{Moment, Show},
};

multicart_sdk::export!(XTetris, assets);

/// One game of X-Tetris.
#[derive(Debug, Serialize, Deserialize)]
pub struct XTetris {
    table: Table,
    hands: [Hand; 2],
    show: Show,
}

impl XTetris {
    /// Does what a player's hand asks for, if it is still that player's turn.
    fn ask(
        &mut self,
        (player, tick): (Player, u32),
        effects: &mut Effects,
        request: impl FnOnce(&mut Hand, &Table) -> Option<Action>,
    ) {
        if self.table.turn == player
            && !self.table.outcome.is_over()
            && let Some(action) = request(&mut self.hands[player.index()], &self.table)
        {
            let moment = Moment { player, tick, column: self.table.side().choice.left() };
            let happening = self.table.act(action);
            self.show.note(happening, moment, &self.table, effects);
        }
    }
}

impl Game for XTetris {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self { table: position::start(setup)?, hands: Player::BOTH.map(Hand::new), show: Show::default() })
    }

    fn update(&mut self, input: &Input, effects: &mut Effects) {
        // A tick belongs to the player whose turn it began in, so that one press cannot move for both.
        let player = self.table.turn;
        let now = (player, input.tick());
        for event in input.player(player.other()).events() {
            self.hands[player.other().index()].note(event);
        }
        self.ask(now, effects, Hand::follow);
        for event in input.player(player).events() {
            self.hands[player.index()].note(event);
            self.show.sides[player.index()].note_device(event);
            self.ask(now, effects, |hand, table| hand.read(event, table));
            self.ask(now, effects, Hand::follow);
        }
        self.ask(now, effects, Hand::repeat);
    }

    fn status(&self) -> Status {
        let status = Status::with_scores(self.table.sides.iter().map(|side| side.score));
        if !self.table.outcome.is_over() {
            return status.music("music.tune").turn(self.table.turn);
        }
        let [one, two] = &self.show.sides;
        let status =
            status.outcome(self.table.outcome).stat("Pieces", one.pieces() + two.pieces(), Unit::Count);
        let status = if self.table.sides.len() == 1 {
            status.stat("Rows", one.rows(), Unit::Count).stat(
                "Four-row clears",
                one.tally[4].into(),
                Unit::Count,
            )
        } else {
            status.stat("Player 1's rows", one.rows(), Unit::Count).stat(
                "Player 2's rows",
                two.rows(),
                Unit::Count,
            )
        };
        status.stat("Time", ticks_to_millis(self.show.dropped.map_or(0, |tick| tick + 1)), Unit::Millis)
    }

    fn draw(&self, canvas: &mut Canvas) {
        view::draw(self, canvas);
    }

    fn digest(&self, digest: &mut Digest) {
        self.table.digest(digest);
        digest.add(&self.hands);
    }

    fn inspect(&self) -> Json {
        position::describe(&self.table)
    }

    fn bot(&self, seat: &Seat) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(bot::Cpu::new(seat)?))
    }
}
