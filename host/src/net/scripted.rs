//! A match with no clock, which goes as fast as the consoles and the network allow.

use std::time::Duration;

use multicart_engine::play::Occupant;

use super::{Match, NetError, board::Goal, exchange::MOST_LEAD};

/// The longest sleep between two looks at the link.
const NAP: Duration = Duration::from_millis(30);
/// For each of these in the round trip, a bot runs one more tick ahead of what it can see.
const MILLIS_A_TICK: u128 = 8;

pub struct Scripted(pub Match);

impl Scripted {
    /// Plays this many ticks, or until the game is over. The last of them may not be confirmed yet.
    pub fn wait(&mut self, ticks: u32) -> Result<(), NetError> {
        let goal = self.0.ticks().saturating_add(ticks);
        while self.0.ticks() < goal && !self.0.has_ended() {
            self.step(goal, Match::has_ended)?;
        }
        Ok(())
    }

    /// Waits until all that was played is final.
    pub fn settle(&mut self) -> Result<(), NetError> {
        while !self.0.is_settled() {
            self.step(0, Match::is_settled)?;
        }
        Ok(())
    }

    /// Answers the others and plays nothing, for while the script has no line to give.
    pub fn idle(&mut self) -> Result<(), NetError> {
        self.0.play(0, lead).map(drop)
    }

    /// After the script's last line: plays on for as long as the others do, and compares the last states.
    pub fn finish(&mut self) -> Result<(), NetError> {
        let (reached, own) = (self.0.ticks(), self.0.terms().own);
        let is_bot = matches!(self.0.plan().seats[own.index()], Occupant::Bot(_));
        let ours = if reached == 0 && is_bot { Goal::Any } else { Goal::Tick(reached) };
        self.0.aim(ours);
        while !self.0.has_ended() {
            let last = last_tick(self.0.others().map(|report| report.goal).chain([ours]));
            let is_there = |game: &Match| last.is_some_and(|last| game.ticks() >= last) && game.is_settled();
            if is_there(&self.0) {
                self.0.end()?;
            } else {
                // Another script may end at any tick, and this side must not have passed that.
                let furthest = self.0.others().map(|report| report.played).max();
                self.step(last.or(furthest).unwrap_or(0), |game| game.has_ended() || is_there(game))?;
            }
        }
        while !self.0.all_have_ended() {
            self.step(0, Match::all_have_ended)?;
        }
        // The others' last states are compared here, and this one's is sent if it has not been.
        self.idle()
    }

    /// Plays towards a tick. If it gets nowhere and is not `done`, it sleeps until there is news.
    fn step(&mut self, goal: u32, done: impl Fn(&Match) -> bool) -> Result<(), NetError> {
        let goals = |game: &Match| game.others().map(|it| (it.goal, it.played)).collect::<Vec<_>>();
        let before = goals(&self.0);
        let played = self.0.play(goal.saturating_sub(self.0.ticks()), lead);
        self.0.take_effects();
        match played {
            Err(NetError::Left(_) | NetError::Lost) if done(&self.0) || goals(&self.0) != before => {}
            Ok(0) if !done(&self.0) && goals(&self.0) == before => self.0.link.wait(NAP),
            played => drop(played?),
        }
        Ok(())
    }
}

/// How many ticks may be unconfirmed. A script never looks at the game, so it runs far ahead. A bot does look, so on a
/// quick link it waits for each tick, and plays as it would alone.
fn lead(game: &Match) -> u32 {
    let trip = game.link.desk(|desk| desk.ping).map_or(0, |ping| ping.best.as_millis());
    if game.has_cpu() { (trip / MILLIS_A_TICK).clamp(1, MOST_LEAD.into()) as u32 } else { MOST_LEAD }
}

/// Where a match among consoles with these goals stops, once that is known.
fn last_tick(goals: impl Iterator<Item = Goal>) -> Option<u32> {
    let mut last = None;
    for goal in goals {
        match goal {
            Goal::Unknown => return None,
            Goal::Tick(tick) => last = last.max(Some(tick)),
            Goal::End => last = Some(u32::MAX),
            Goal::Any => {}
        }
    }
    last.or(Some(u32::MAX))
}
