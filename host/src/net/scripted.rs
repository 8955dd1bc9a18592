//! A match with no clock, which goes as fast as the two sides and the network allow.

use multicart_engine::play::Occupant;

use super::{Match, NetError, game::REPEAT_EVERY, packet::Goal};

/// The most ticks in one go, so that a hash or a goodbye is noticed soon.
const BATCH: u32 = 64;
/// For each of these in the round trip, a bot runs one more tick ahead of what it can see.
const MILLIS_A_TICK: u128 = 8;

pub struct Scripted(pub Match);

impl Scripted {
    /// Plays this many ticks, or until the game is over. The last of them may not be confirmed yet.
    pub fn wait(&mut self, ticks: u32) -> Result<(), NetError> {
        let goal = self.0.ticks().saturating_add(ticks);
        while self.0.ticks() < goal && !self.0.has_ended() {
            self.step(goal, |game| game.has_ended())?;
        }
        Ok(())
    }

    /// Waits until all that was played is confirmed.
    pub fn settle(&mut self) -> Result<(), NetError> {
        while !self.0.is_settled() {
            self.step(0, Match::is_settled)?;
        }
        Ok(())
    }

    /// Answers the other side and plays nothing, for while the script has no line to give.
    pub fn idle(&mut self) -> Result<(), NetError> {
        self.0.play(0, 0).map(drop)
    }

    /// After the script's last line: plays on for as long as the other side does, and compares the last states.
    pub fn finish(&mut self) -> Result<(), NetError> {
        let reached = self.0.ticks();
        let ours = if reached == 0 && self.is_bot() { Goal::Any } else { Goal::Tick(reached) };
        while !self.0.has_ended() {
            let (theirs, heard) = self.0.aim(ours);
            let last = match (ours, theirs) {
                (_, Goal::Unknown) => None,
                (_, Goal::Tick(tick)) => Some(tick.max(reached)),
                (Goal::Tick(_), Goal::Any) => Some(reached),
                _ => Some(u32::MAX),
            };
            let is_there = |game: &Match| last.is_some_and(|last| game.ticks() >= last) && game.is_settled();
            if is_there(&self.0) {
                self.0.end()?;
            } else {
                // The other script may end at any tick, and this side must not have passed that.
                self.step(last.unwrap_or(heard), |game| game.has_ended() || is_there(game))?;
            }
        }
        while !self.0.both_have_ended() && self.0.gone().is_none() {
            self.step(0, Match::both_have_ended)?;
        }
        // The other side's goodbye carries its final state, which is compared here.
        self.idle()
    }

    /// Plays towards a tick. If it gets nowhere and is not `done`, it sleeps until there is news.
    fn step(&mut self, goal: u32, done: impl Fn(&Match) -> bool) -> Result<(), NetError> {
        let played = self.0.play(goal.saturating_sub(self.0.ticks()).min(BATCH), self.lead());
        self.0.take_effects();
        match played {
            Err(NetError::Left | NetError::Lost) if done(&self.0) => {}
            Ok(0) if !done(&self.0) => self.0.link.wait(REPEAT_EVERY),
            played => drop(played?),
        }
        Ok(())
    }

    /// How many ticks may be unconfirmed. A script never looks at the game, so it runs far ahead. A bot does look, so on a
    /// quick link it waits for each tick, and plays as it would alone.
    fn lead(&self) -> u32 {
        let trip = self.0.link.peer(|peer| peer.best_ping).flatten().unwrap_or_default();
        if self.is_bot() { (trip.as_millis() / MILLIS_A_TICK).clamp(1, BATCH.into()) as u32 } else { BATCH }
    }

    fn is_bot(&self) -> bool {
        matches!(self.0.plan().seats[self.0.own().index()], Occupant::Bot(_))
    }
}
