//! How a match stands, at this console and at the others.

use std::{sync::Arc, time::Duration};

use multicart_engine::{
    cartridge::{Bundle, Pace},
    play::{Machine, Plan, journal::Journal},
};
use multicart_sdk::{Player, Status};

use super::Match;
use crate::net::{
    NetError, Terms,
    board::{Goal, Presence, Report},
};

/// Who wants to play again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct RematchWishes {
    pub own: bool,
    /// How many of the others do.
    pub ready: usize,
    /// How many others there still are.
    pub others: usize,
}

impl Match {
    /// Only for reading. It may be past ticks that a rollback will play again.
    pub fn machine(&mut self) -> &mut Machine {
        &mut self.game.machine
    }

    pub fn status(&self) -> &Status {
        self.game.machine.status()
    }

    pub fn bundle(&self) -> &Arc<Bundle> {
        self.game.machine.bundle()
    }

    pub fn plan(&self) -> &Plan {
        self.game.machine.plan()
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// It holds final ticks only.
    pub fn journal(&self) -> &Journal {
        &self.round.journal
    }

    /// For how many ticks this console has given its input.
    pub fn ticks(&self) -> u32 {
        self.exchange.tick() + self.crew.backlog()
    }

    /// Whether every console is ready to play.
    pub fn is_running(&self) -> bool {
        self.exchange.is_running()
    }

    /// Whether the round is over beyond doubt.
    pub fn has_ended(&self) -> bool {
        self.round.report.last.is_some()
    }

    /// Whether the other consoles have reached the end too, or never will. If a game differed, [`tick`](Self::tick)
    /// has said so.
    pub fn all_have_ended(&self) -> bool {
        let has_ended = |it: Report| it.round == self.round.report.round && it.last.is_some();
        self.has_ended() && (self.gone().is_some() || self.board.remaining(self.terms.own).all(has_ended))
    }

    pub fn rematch_wishes(&self) -> RematchWishes {
        let others = || self.board.remaining(self.terms.own);
        let ready = others().filter(|it| it.round == self.round.report.round && it.wants_rematch).count();
        RematchWishes { own: self.round.report.wants_rematch, ready, others: others().count() }
    }

    /// Why the match cannot go on, if those who have left it are needed.
    pub fn gone(&self) -> Option<NetError> {
        let (manifest, own) = (self.bundle().manifest(), self.terms.own);
        let mut seats = self.terms.names.iter().zip(self.board.seats);
        let missing = seats.find(|(_, presence)| matches!(presence, Presence::Left | Presence::Lost));
        let is_alone = self.board.remaining(own).next().is_none();
        // With no bot to take it, an empty seat's turn would never end.
        let needs_all = manifest.pace == Pace::Turns && manifest.bots.is_empty();
        match missing {
            Some((_, Presence::Lost)) if self.terms.consoles == 2 => Some(NetError::Lost),
            Some(_) if self.terms.consoles == 2 => Some(NetError::Left("the other player".into())),
            Some((name, _)) if needs_all => Some(NetError::Left(name.clone())),
            Some(_) if is_alone => Some(NetError::Left("all the other players".into())),
            _ => self.cut_off.clone(),
        }
    }

    /// The round trip to the host, or from the host to its slowest guest.
    pub fn ping(&self) -> Option<Duration> {
        self.link.desk(|desk| desk.ping).map(|ping| ping.usual)
    }

    /// What to say of a player whom the match goes on without.
    pub(super) fn farewell(&self, player: Player) -> String {
        let how =
            if self.board.seats[player.index()] == Presence::Lost { "lost the connection" } else { "left" };
        let has_bots = !self.bundle().manifest().bots.is_empty();
        let then =
            if has_bots { "the CPU plays on in their place" } else { "the match goes on without them" };
        format!("{} {how}, and {then}", self.terms.names[player.index()])
    }

    /// The last report of each other console, whether or not it remains.
    pub(in crate::net) fn others(&self) -> impl Iterator<Item = Report> {
        self.board.others(self.terms.own).map(|(_, report)| report)
    }

    /// The most ticks that a console has played which does not yet know how the round ends.
    pub(super) fn furthest_running(&self) -> u32 {
        let running = |it: &Report| it.round == self.round.report.round && it.last.is_none();
        self.board.remaining(self.terms.own).filter(running).map(|report| report.played).max().unwrap_or(0)
    }

    /// Whether all that this console has played is final.
    pub(in crate::net) fn is_settled(&self) -> bool {
        self.round.ticks == self.game.machine.tick()
            && (self.crew.backlog() == 0 || self.game.machine.is_over())
    }

    /// Whether a bot plays at this console.
    pub(in crate::net) fn has_cpu(&self) -> bool {
        self.crew.has_cpu()
    }

    /// Tells the others how far this console means to play.
    pub(in crate::net) fn aim(&mut self, goal: Goal) {
        self.round.report.goal = goal;
    }
}
