//! A match and its rematches: input is exchanged, ticks are played on a guess, and confirmed ones reach the journal.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use multicart_engine::{
    cartridge::{Bundle, Pace},
    limits::GAME_TICKS,
    play::{
        Fault, Hand, Machine, Plan, Rollback,
        journal::{CHECKPOINT_EVERY, Checkpoint, Header, Journal},
    },
    system::System,
};
use multicart_sdk::{
    Player,
    console::{Effect, Signal},
};

use super::{
    Link, NetError, Terms,
    cpu::Cpu,
    exchange::{Exchange, Turn},
    packet::{Goal, HashCheck, Report, Word},
    referee::Referee,
};

/// In real time, the most ticks that rest on a guess: a quarter of a second.
const LEAD: u32 = 15;
/// A console whose clock is ahead drops one tick in this many.
const YIELD_EVERY: u32 = 10;
/// How often a console that is waiting sends its last input again.
pub(super) const REPEAT_EVERY: Duration = Duration::from_millis(30);

/// The workers of a match, which can be started on another thread.
pub struct Workers {
    terms: Terms,
    game: Rollback,
    cpu: Option<Cpu>,
}

impl Workers {
    pub fn start(system: &System, bundle: &Arc<Bundle>, terms: Terms) -> Result<Self, Fault> {
        let plan = terms.plan(0);
        let start = || system.start(bundle.clone(), plan.clone());
        let cpu = plan.bots().next().map(|_| Cpu::new(start()?)).transpose()?;
        Ok(Self { game: Rollback::new(start()?)?, cpu, terms })
    }
}

pub struct Match {
    pub(super) link: Link,
    terms: Terms,
    game: Rollback,
    cpu: Option<Cpu>,
    delay: u8,
    round: Round,
    effects: Vec<Effect>,
    last_sent: Instant,
}

/// All that a rematch starts afresh.
struct Round {
    exchange: Exchange,
    hand: Hand,
    journal: Journal,
    /// How many ticks the journal holds.
    confirmed: u32,
    referee: Referee,
    ours: Report,
    theirs: Report,
    /// The ticks that have fallen due in real time, played or not.
    beats: u32,
}

impl Round {
    fn new(number: u32, machine: &Machine, own: Player, delay: u8) -> Self {
        Self {
            exchange: Exchange::new(own, machine.plan().actions.len(), delay),
            hand: Hand::default(),
            journal: Journal::new(Header::new(machine.bundle(), machine.plan().clone())),
            confirmed: 0,
            referee: Referee::default(),
            ours: Report { round: number, ..Report::default() },
            theirs: Report::default(),
            beats: 0,
        }
    }
}

impl Match {
    /// Input at this console takes effect `delay` ticks late, so the other console has that many fewer to guess.
    pub fn new(link: Link, Workers { terms, game, cpu }: Workers, delay: u8) -> Self {
        let round = Round::new(0, &game.machine, terms.own, delay);
        Self { link, terms, game, cpu, delay, round, effects: Vec::new(), last_sent: Instant::now() }
    }

    /// Queues a signal of this console's player. A bot's seat takes none.
    pub fn push(&mut self, signal: Signal) {
        if self.cpu.is_none() {
            self.round.hand.push(signal);
        }
    }

    pub fn release_all(&mut self) {
        if self.cpu.is_none() {
            self.round.hand.release_all();
        }
    }

    /// Plays the ticks that have fallen due in real time, unless the other console is too far behind, and says how
    /// many it played. Call it after the end too, since the other console may still need this one's input.
    pub fn tick(&mut self, due: u32) -> Result<u32, NetError> {
        let Round { beats, exchange, ours, .. } = &mut self.round;
        let before = std::mem::replace(beats, beats.wrapping_add(due));
        let yields = exchange.is_ahead() && before / YIELD_EVERY != *beats / YIELD_EVERY;
        ours.goal = Goal::End;
        self.play(due - u32::from(yields), LEAD)
    }

    /// Plays up to `ticks`, with at most `lead` of them unconfirmed.
    pub(super) fn play(&mut self, ticks: u32, lead: u32) -> Result<u32, NetError> {
        let number = self.round.ours.round;
        let news = self.link.peer(|peer| (std::mem::take(&mut peer.inbox), peer.theirs, peer.gone.clone()));
        let (inbox, theirs, gone) = news.ok_or(NetError::Lost)?;
        self.round.exchange.receive(inbox.into_iter().filter(|it| it.0 == number).map(|it| it.1))?;
        if theirs.round == number {
            self.round.theirs = theirs;
        }
        // The other console is in a later round, so it did ask for a rematch.
        self.round.theirs.wants_rematch |= theirs.round > number;

        let (mut played, ticks) = (0, ticks.min(GAME_TICKS.saturating_sub(self.ticks())));
        while played < ticks && self.round.exchange.is_ready(lead) && !self.game.machine.is_over() {
            self.advance(lead)?;
            played += 1;
        }
        self.send(played > 0);
        self.catch_up()?;

        let Round { referee, ours, theirs, confirmed, .. } = &mut self.round;
        ours.desync = ours.desync.or_else(|| referee.desync(ours, theirs, *confirmed));
        self.link.report(*ours);
        match (ours.desync, gone) {
            (Some(tick), _) => Err(NetError::Desync { tick, same_build: self.terms.same_build }),
            (None, Some(why)) if played == 0 && ours.last.is_none() => Err(why),
            _ => Ok(played),
        }
    }

    fn advance(&mut self, lead: u32) -> Result<(), NetError> {
        if self.cpu.is_some() {
            self.catch_up()?;
        }
        let Round { exchange, hand, confirmed, .. } = &mut self.round;
        if let Some(cpu) = &mut self.cpu {
            // During its own turn a bot can trust the guess that its opponent does nothing.
            let guesses = lead > 1 && self.game.machine.bundle().manifest().pace == Pace::Turns;
            let horizon = if guesses { self.game.machine.tick() } else { *confirmed };
            cpu.play(&self.game, self.terms.own, horizon, exchange.lands_at(), hand)?;
        }
        let turns = exchange.advance(hand.take())?;
        self.take(turns);
        Ok(())
    }

    fn take(&mut self, turns: Vec<Turn>) {
        for (tick, player, signals) in turns.into_iter().filter(|turn| turn.0 >= self.round.confirmed) {
            self.game.set(tick, player, signals);
        }
    }

    fn send(&mut self, has_advanced: bool) {
        let Round { exchange, ours, theirs, .. } = &mut self.round;
        let again = !has_advanced && theirs.last.is_none() && self.last_sent.elapsed() >= REPEAT_EVERY;
        if has_advanced || again {
            self.last_sent = Instant::now();
        }
        for message in exchange.outgoing(again) {
            self.link.send(&Word::Game { round: ours.round, message });
        }
    }

    /// Plays the game up to its input, and journals what is newly confirmed.
    fn catch_up(&mut self) -> Result<(), Fault> {
        if self.has_ended() {
            return Ok(());
        }
        let turns = self.round.exchange.confirm();
        self.take(turns);
        let Round { exchange, hand, journal, confirmed, referee, ours, .. } = &mut self.round;
        if let Some(cpu) = &mut self.cpu {
            cpu.correct(&self.game, hand)?;
        }
        self.effects.extend(self.game.run()?);

        let to = exchange.confirmed().min(self.game.machine.tick());
        journal.strokes.extend(self.game.strokes(*confirmed..to));
        *confirmed = to;
        while referee.due() <= to {
            let HashCheck { tick, hash, .. } =
                *ours.check.insert(referee.note(self.game.keyframe(referee.due()).hash));
            if tick.is_multiple_of(CHECKPOINT_EVERY) {
                journal.note(Checkpoint { tick, hash });
            }
        }
        self.game.forget(self.cpu.as_ref().map_or(to, |cpu| cpu.tick().min(to)));
        if self.game.machine.is_over() && self.is_settled() { self.end() } else { Ok(()) }
    }

    /// Takes back the ticks that rest on a guess, and closes the journal there. No tick follows.
    pub fn cut_short(&mut self) -> Result<(), Fault> {
        if !self.has_ended() {
            self.game.cut(self.round.confirmed);
            self.game.run()?;
        }
        self.note_hash().map(drop)
    }

    /// Ends the round where it stands, which must be settled, and tells the other side in what state.
    pub(super) fn end(&mut self) -> Result<(), Fault> {
        self.round.ours.last = Some(self.note_hash()?);
        Ok(())
    }

    fn note_hash(&mut self) -> Result<HashCheck, Fault> {
        let Checkpoint { tick, hash } = self.round.journal.close_at(&mut self.game.machine)?;
        Ok(HashCheck { tick, hash, over: self.game.machine.is_over() })
    }

    /// Says that this player wants to play again.
    pub fn ask_for_rematch(&mut self) {
        self.round.ours.wants_rematch = self.has_ended();
    }

    /// Whether this player has asked for a rematch, and whether the other has.
    pub fn rematch_wishes(&self) -> (bool, bool) {
        (self.round.ours.wants_rematch, self.round.theirs.wants_rematch)
    }

    /// Starts the next round if both have asked for it, and says whether it did.
    pub fn rematch(&mut self) -> Result<bool, Fault> {
        if self.rematch_wishes() != (true, true) {
            return Ok(false);
        }
        let number = self.round.ours.round + 1;
        let plan = self.terms.plan(number);
        self.cpu.iter_mut().try_for_each(|cpu| cpu.restart(plan.clone()))?;
        self.game.machine.restart(plan)?;
        self.game.begin()?;
        self.round = Round::new(number, &self.game.machine, self.terms.own, self.delay);
        Ok(true)
    }

    /// What should be heard and felt. Nothing comes twice.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Only for reading. It may be past ticks that a rollback will play again.
    pub fn machine(&mut self) -> &mut Machine {
        &mut self.game.machine
    }

    pub fn bundle(&self) -> &Arc<Bundle> {
        self.game.machine.bundle()
    }

    pub fn plan(&self) -> &Plan {
        self.game.machine.plan()
    }

    /// It holds confirmed ticks only.
    pub fn journal(&self) -> &Journal {
        &self.round.journal
    }

    /// The seat at this console.
    pub fn own(&self) -> Player {
        self.terms.own
    }

    /// How many ticks have been played, some of them on a guess.
    pub fn ticks(&self) -> u32 {
        self.round.exchange.tick()
    }

    /// Whether the round is over beyond doubt.
    pub fn has_ended(&self) -> bool {
        self.round.ours.last.is_some()
    }

    /// Whether the other console has reached the end too. If its game differed, [`tick`](Self::tick) has said so.
    pub fn both_have_ended(&self) -> bool {
        self.has_ended() && self.round.theirs.last.is_some()
    }

    /// Why the other console will not be heard from again, if so.
    pub fn gone(&self) -> Option<NetError> {
        self.link.peer(|peer| peer.gone.clone()).flatten()
    }

    /// The round trip to the other console.
    pub fn ping(&self) -> Option<Duration> {
        self.link.peer(|peer| peer.ping).flatten()
    }

    /// Whether no played tick rests on a guess.
    pub(super) fn is_settled(&self) -> bool {
        self.round.confirmed == self.game.machine.tick()
    }

    /// Tells the other side how far this one means to play. Gives how far that side means to, and has.
    pub(super) fn aim(&mut self, goal: Goal) -> (Goal, u32) {
        self.round.ours.goal = goal;
        (self.round.theirs.goal, self.round.exchange.heard())
    }
}
