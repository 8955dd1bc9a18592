//! 2048, after the game by Gabriele Cirulli: slide the tiles, and merge equal ones.
#![forbid(unsafe_code)]

mod board;
mod bot;
mod controls;
mod history;
mod position;
mod rules;
mod show;
mod view;

use multicart_sdk::{
    Bot, Canvas, Digest, Effects, Game, Input, Json, Outcome, Result, Seat, Setup, Status, Unit,
    ticks_to_millis,
};
use serde::{Deserialize, Serialize};

use crate::{
    board::{Direction, number},
    controls::{Hands, Request},
    history::History,
    rules::Table,
    show::{Motion, Show},
};

multicart_sdk::export!(Twenty48, assets);

/// One game of 2048.
#[derive(Debug, Serialize, Deserialize)]
pub struct Twenty48 {
    table: Table,
    /// Only Relaxed keeps one.
    history: Option<History>,
    /// No move is left. It follows from the board, and is kept so that an idle tick need not look.
    stuck: bool,
    hands: Hands,
    show: Show,
}

impl Twenty48 {
    fn slide(&mut self, direction: Direction, tick: u32, effects: &mut Effects) {
        let before = self.table.clone();
        let Some(merges) = self.table.play(direction) else {
            return self.show.bumped(tick, direction, effects);
        };
        if let Some(history) = &mut self.history {
            history.push(&before, direction);
        }
        self.show.moved(Motion { tick, from: before.board, direction, undone: false }, merges, effects);
        if self.table.won && !before.won {
            self.show.won(tick, effects);
        }
        self.stuck = !self.table.board.can_move();
        if self.stuck {
            self.show.ended(effects);
        }
    }

    fn undo(&mut self, tick: u32, effects: &mut Effects) {
        if let Some((table, direction)) = self.history.as_mut().and_then(History::pop) {
            self.show.undone(tick, &table, direction, effects);
            self.table = table;
        }
    }

    fn grant(&mut self, request: Option<Request>, tick: u32, effects: &mut Effects) {
        match request.filter(|_| !self.stuck) {
            Some(Request::Slide(direction)) => self.slide(direction, tick, effects),
            Some(Request::Undo) => self.undo(tick, effects),
            None => {}
        }
    }
}

impl Game for Twenty48 {
    fn new(setup: &Setup) -> Result<Self> {
        let table = position::start(setup)?;
        let relaxed = setup.mode() == "relaxed";
        Ok(Self {
            history: relaxed.then(History::default),
            stuck: !table.board.can_move(),
            table,
            hands: Hands::new(relaxed),
            show: Show::default(),
        })
    }

    fn update(&mut self, input: &Input, effects: &mut Effects) {
        for event in input.events() {
            let request = self.hands.read(event);
            self.grant(request, input.tick(), effects);
        }
        let request = self.hands.repeat();
        self.grant(request, input.tick(), effects);
    }

    fn status(&self) -> Status {
        let status = Status::new(self.table.score);
        if !self.stuck {
            return status.music("music.tune");
        }
        let ticks = self.show.motion.as_ref().map_or(0, |last| last.tick + 1);
        let status = status
            .outcome(if self.table.won { Outcome::Completed } else { Outcome::Failed })
            .stat("Highest tile", number(self.table.board.highest()), Unit::Count)
            .stat("Moves", self.table.moves.into(), Unit::Count)
            .stat("Time", ticks_to_millis(ticks), Unit::Millis);
        match self.history {
            Some(_) => status.stat("Undos", self.show.undos.into(), Unit::Count),
            None => status,
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        view::draw(self, canvas);
    }

    fn digest(&self, digest: &mut Digest) {
        digest.add(&self.table).add(&self.hands);
        if let Some(history) = &self.history {
            history.digest(digest);
        }
    }

    fn inspect(&self) -> Json {
        position::describe(&self.table)
    }

    fn bot(&self, seat: &Seat) -> Option<Box<dyn Bot<Self>>> {
        (seat.level == "expert").then(|| Box::new(bot::Expert::new()) as _)
    }
}

#[cfg(test)]
mod tests;
