//! A match and its rematches: input is exchanged, ticks are played on a guess, and final ones reach the journal.

mod standing;

use std::sync::Arc;

use multicart_engine::{
    cartridge::{Bundle, Pace},
    limits::GAME_TICKS,
    play::{Fault, Plan, Recorder, Rollback},
    system::System,
};
use multicart_sdk::{
    Player,
    console::{Effect, Signal},
};

use super::{
    Link, NetError, Terms,
    board::{Board, Goal, Leg},
    cpu::Cpu,
    crew::Crew,
    exchange::{Aftermath, Exchange},
    round::Round,
};

pub use standing::RematchWishes;

/// In real time, the most ticks that rest on a guess: a quarter of a second.
const LEAD: u32 = 15;
/// The most ticks that are kept for a new leg to go back to. Play stops rather than keep more.
const MOST_UNAGREED: u32 = 120;
/// A console whose clock is ahead drops one tick in this many.
const YIELD_EVERY: u32 = 10;

/// The workers of a match, which can be started on another thread.
pub struct Workers {
    system: System,
    terms: Terms,
    game: Rollback,
    cpu: Option<Cpu>,
}

impl Workers {
    pub fn start(system: &System, bundle: &Arc<Bundle>, terms: Terms) -> Result<Self, Fault> {
        let plan = terms.plan(0);
        let start = || system.start(bundle.clone(), plan.clone());
        let cpu = plan.bots().next().map(|_| Cpu::new(start()?)).transpose()?;
        Ok(Self { system: system.clone(), game: Rollback::new(start()?)?, cpu, terms })
    }
}

pub struct Match {
    pub(super) link: Link,
    system: System,
    terms: Terms,
    game: Rollback,
    crew: Crew,
    exchange: Exchange,
    round: Round,
    /// As the host last gave it.
    board: Board,
    /// Why a guest will hear no more from the host.
    cut_off: Option<NetError>,
    delay: u8,
    /// The ticks that have fallen due in real time, played or not.
    beats: u32,
    effects: Vec<Effect>,
    notices: Vec<String>,
}

impl Match {
    /// Input at this console takes effect `delay` ticks late, so the others have that many fewer to guess.
    pub fn new(
        link: Link,
        Workers { system, terms, game, cpu }: Workers,
        delay: u8,
    ) -> Result<Self, NetError> {
        let (board, round) = (Board::new(terms.consoles), Round::new(0, &game.machine));
        let mut crew = Crew::new(terms.own, cpu);
        crew.begin_leg(board.leg, &game, &round.journal, &system)?;
        let exchange = Exchange::new(board.leg, terms.names.len(), terms.own, delay)?;
        let (cut_off, beats, effects, notices) = Default::default();
        Ok(Self {
            link,
            system,
            terms,
            game,
            crew,
            exchange,
            round,
            board,
            cut_off,
            delay,
            beats,
            effects,
            notices,
        })
    }

    /// Queues a signal of this console's player. A bot's seat takes none.
    pub fn push(&mut self, signal: Signal) {
        self.crew.hand().into_iter().for_each(|hand| hand.push(signal));
    }

    pub fn release_all(&mut self) {
        self.crew.hand().into_iter().for_each(|hand| hand.release_all());
    }

    /// Plays the ticks that have fallen due in real time, unless another console is too far behind, and says how many
    /// it played. Call it before the first tick and after the last too, since the others wait on this console.
    pub fn tick(&mut self, due: u32) -> Result<u32, NetError> {
        let before = self.beats;
        self.beats = before.wrapping_add(due);
        let yields = self.exchange.is_ahead() && before / YIELD_EVERY != self.beats / YIELD_EVERY;
        self.round.report.goal = Goal::End;
        self.play(due - u32::from(yields), |_| LEAD)
    }

    /// Plays up to `ticks`, with at most `lead` of them unconfirmed.
    pub(super) fn play(&mut self, ticks: u32, lead: fn(&Self) -> u32) -> Result<u32, NetError> {
        self.listen()?;
        let lead = lead(self);
        let (mut played, ticks) = (0, ticks.min(GAME_TICKS.saturating_sub(self.ticks())));
        while self.exchange.is_ready(lead)
            && self.exchange.tick() < self.agreed().saturating_add(MOST_UNAGREED)
        {
            // Past the end of a game, another console may still need ticks before it can correct its guesses.
            let is_owed = self.crew.backlog() > 0
                || self.has_ended() && self.game.machine.is_over() && self.ticks() < self.furthest_running();
            if !is_owed && (played == ticks || self.has_ended()) {
                break;
            }
            self.advance(lead)?;
            played += u32::from(!is_owed);
        }
        self.exchange.settle(&mut self.game)?;
        self.catch_up()?;

        let (desync, ticks) = (self.round.desync(self.others()), self.ticks());
        let report = &mut self.round.report;
        (report.leg, report.played, report.heard) = (self.exchange.leg.number, ticks, self.exchange.heard());
        report.desync = report.desync.or(desync);
        self.link.send(self.exchange.outgoing(), *report);
        match (self.round.report.desync, self.gone()) {
            (Some(tick), _) => Err(NetError::Desync { tick, same_build: self.terms.same_build }),
            (None, Some(why)) if played == 0 && !self.has_ended() => Err(why),
            _ => Ok(played),
        }
    }

    /// Takes in the board and the letters, and follows the host into a new leg of this round.
    fn listen(&mut self) -> Result<(), NetError> {
        (self.board, self.cut_off) = self.link.desk(|desk| (desk.board, desk.failed.clone()));
        if self.board.leg != self.exchange.leg && !self.round.is_behind(&self.board) && self.gone().is_none()
        {
            self.exchange.correct(&mut self.game)?;
            self.catch_up()?;
            self.begin_leg()?;
        }
        let leg = self.exchange.leg.number;
        let letters = self.link.desk(|desk| {
            let (early, due) = desk.letters.drain(..).partition(|letter| letter.leg > leg);
            desk.letters = early;
            due
        });
        self.exchange.receive(letters.into_iter().filter(|letter| letter.leg == leg))
    }

    /// Goes back to where the board's leg starts, and begins it.
    fn begin_leg(&mut self) -> Result<(), NetError> {
        let (before, leg) = (self.exchange.leg, self.board.leg);
        let latest = if leg.round == before.round { self.exchange.confirmed() } else { 0 };
        let is_sound = (self.round.ticks..=latest).contains(&leg.start)
            && leg.consoles().all(|player| before.present[player.index()])
            && [Player::ONE, self.terms.own].iter().all(|player| leg.present[player.index()]);
        if !is_sound {
            return Err(NetError::Unruly);
        }
        self.effects.extend(self.game.cut(leg.start)?);
        self.round.extend(&self.game, leg.start);
        self.crew.begin_leg(leg, &self.game, &self.round.journal, &self.system)?;
        self.exchange = Exchange::new(leg, self.terms.names.len(), self.terms.own, self.delay)?;
        for player in before.consoles().filter(|player| !leg.present[player.index()]) {
            self.notices.extend((!self.has_ended()).then(|| self.farewell(player)));
        }
        Ok(())
    }

    fn advance(&mut self, lead: u32) -> Result<(), NetError> {
        self.exchange.settle(&mut self.game)?;
        self.take_aftermath()?;
        // During its own turn a bot can trust the guess that the others do nothing.
        let guesses = lead > 1 && self.bundle().manifest().pace == Pace::Turns;
        let horizon = if guesses { self.game.machine.tick() } else { self.exchange.confirmed() };
        let input = self.crew.take(&self.game, horizon, self.exchange.lands_at())?;
        self.exchange.advance(input, &mut self.game)
    }

    fn take_aftermath(&mut self) -> Result<(), Fault> {
        let Aftermath { effects, wrong_from, desync } = self.exchange.take_aftermath();
        self.effects.extend(effects);
        self.round.report.desync = self.round.report.desync.or(desync);
        wrong_from.map_or(Ok(()), |tick| self.crew.correct(&self.game, tick))
    }

    /// The ticks that nobody's leaving can take back. With two consoles that is all of them, since it ends the match.
    fn agreed(&self) -> u32 {
        if self.exchange.leg.consoles().count() > 2 { self.board.agreed } else { u32::MAX }
    }

    /// Journals what has become final, and ends the round if the game is over there.
    fn catch_up(&mut self) -> Result<(), Fault> {
        self.take_aftermath()?;
        if self.has_ended() {
            return Ok(());
        }
        self.round.extend(&self.game, self.exchange.confirmed().min(self.agreed()));
        self.game.forget(self.crew.forget(self.round.ticks));
        if self.game.machine.is_over() && self.is_settled() { self.end() } else { Ok(()) }
    }

    /// Takes back the ticks that are not final, and closes the journal there. No tick follows.
    pub fn cut_short(&mut self) -> Result<(), Fault> {
        // A session that a peer has upset has nothing more to give, and the journal is sound without it.
        if self.exchange.correct(&mut self.game).is_ok() {
            self.catch_up()?;
        }
        self.game.cut(self.round.ticks)?;
        self.round.close(&mut self.game.machine).map(drop)
    }

    /// Ends the round where it stands, which must be settled, and tells the others in what state.
    pub(super) fn end(&mut self) -> Result<(), Fault> {
        self.round.report.last = Some(self.round.close(&mut self.game.machine)?);
        Ok(())
    }

    /// Says that this player wants to play again.
    pub fn ask_for_rematch(&mut self) {
        self.round.report.wants_rematch = self.has_ended();
    }

    /// Starts the next round if everyone has asked for it, and says whether it did. It has the progress that this
    /// round ended with, which every console knows.
    pub fn rematch(&mut self) -> Result<bool, NetError> {
        if !self.round.report.wants_rematch || !self.round.is_behind(&self.board) || self.gone().is_some() {
            return Ok(false);
        }
        let Leg { round, .. } = self.board.leg;
        let progress = self.game.machine.progress()?.map(|json| json.to_string());
        let plan = Plan { progress, ..self.terms.plan(round) };
        self.crew.restart(&plan)?;
        self.game.machine.restart(plan)?;
        self.game.begin()?;
        self.round = Round::new(round, &self.game.machine);
        self.begin_leg().map(|()| true)
    }

    /// Gives the recorder any progress that the final ticks have set. Only the host's is ever stored.
    pub fn keep_progress(&mut self, recorder: &mut Recorder) -> Result<(), Fault> {
        self.round.keep_progress(&mut self.game, recorder)
    }

    /// What should be heard and felt. Nothing comes twice.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Who has gone from a match that goes on.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }
}
