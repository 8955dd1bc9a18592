//! How a match stands. Each console reports to the host, which decides what needs one mind and tells everyone.

use multicart_engine::play::StateHash;
use multicart_sdk::Player;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub leg: Leg,
    /// For how many ticks every console that remains has everyone's input. Nobody's leaving can change those ticks.
    pub agreed: u32,
    /// For each seat. One who has gone keeps their last.
    pub reports: [Report; Player::MOST],
    pub seats: [Presence; Player::MOST],
}

/// Whether a seat has a console.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    #[default]
    Never,
    Here,
    Left,
    Lost,
}

/// A stretch of play among the same consoles, which is one session of GGRS.
///
/// GGRS can play on without a peer, but with three it may then want ticks back that it has called confirmed and thrown
/// away. So a new leg begins instead, from a tick that everyone has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leg {
    pub number: u32,
    /// How many rematches there have been.
    pub round: u32,
    pub start: u32,
    /// The seats that have a console. The host plays the rest.
    pub present: [bool; Player::MOST],
}

/// One console's state in the match.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub leg: u32,
    pub round: u32,
    /// How many ticks it has played, some of them on a guess.
    pub played: u32,
    /// For how many of those it has everyone's input.
    pub heard: u32,
    pub goal: Goal,
    /// The state that this round ended in.
    pub last: Option<LastState>,
    /// The tick by which the games were found to differ.
    pub desync: Option<u32>,
    pub wants_rematch: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastState {
    pub tick: u32,
    pub hash: StateHash,
    pub over: bool,
}

/// How far a console means to play.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// Its script has not ended.
    #[default]
    Unknown,
    /// Its script ended at this tick.
    Tick(u32),
    /// A bot that plays as long as the others do.
    Any,
    /// A console with a window, which plays until the game is over.
    End,
}

impl Report {
    /// Whether others may be waiting to hear of this change. A window's counts of ticks can go with the next pulse.
    pub fn is_urgent_after(self, before: Self) -> bool {
        let Self { played, heard, .. } = if self.goal == Goal::End { self } else { before };
        self != Self { played, heard, ..before }
    }
}

impl Leg {
    pub fn first(consoles: usize) -> Self {
        Self { present: Player::ALL.map(|player| player.index() < consoles), ..Self::default() }
    }

    pub fn consoles(&self) -> impl Iterator<Item = Player> + use<> {
        let present = self.present;
        Player::ALL.into_iter().filter(move |player| present[player.index()])
    }

    /// The console that gives a seat's input.
    pub fn console_of(&self, player: Player) -> Player {
        if self.present[player.index()] { player } else { Player::ONE }
    }
}

impl Board {
    pub fn new(consoles: usize) -> Self {
        let leg = Leg::first(consoles);
        let seats = leg.present.map(|present| if present { Presence::Here } else { Presence::Never });
        Self { leg, seats, ..Self::default() }
    }

    /// Takes in a console's report, and draws what follows.
    pub fn note(&mut self, player: Player, report: Report) {
        self.reports[player.index()] = report;
        let reports: Vec<_> = self.leg.consoles().map(|player| self.reports[player.index()]).collect();
        let Leg { number, round, present, .. } = self.leg;
        if reports.len() > 1 && reports.iter().all(|it| it.round == round && it.wants_rematch) {
            self.leg =
                Leg { number: number.wrapping_add(1), round: round.wrapping_add(1), start: 0, present };
            self.agreed = 0;
        } else if reports.iter().all(|report| report.leg == number) {
            self.agreed = reports.iter().map(|report| report.heard).min().unwrap_or(0).max(self.agreed);
        }
    }

    /// Begins a leg without a guest. Its script, if it had one, has ended.
    pub fn part_with(&mut self, player: Player, how: Presence) {
        self.seats[player.index()] = how;
        self.leg.present[player.index()] = false;
        (self.leg.number, self.leg.start) = (self.leg.number.wrapping_add(1), self.agreed);
        let report = &mut self.reports[player.index()];
        if report.goal == Goal::Unknown {
            report.goal = Goal::Tick(report.played);
        }
    }

    /// Every console but one that has been in the match, with its report.
    pub fn others(&self, own: Player) -> impl Iterator<Item = (Presence, Report)> {
        let all = Player::ALL.into_iter().zip(self.seats.into_iter().zip(self.reports));
        all.filter(move |(player, (presence, _))| *player != own && *presence != Presence::Never)
            .map(|it| it.1)
    }

    /// The reports of the other consoles that remain.
    pub fn remaining(&self, own: Player) -> impl Iterator<Item = Report> {
        self.others(own).filter(|(presence, _)| *presence == Presence::Here).map(|(_, report)| report)
    }
}
