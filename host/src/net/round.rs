//! The record of one round of a match. It holds only the ticks that nothing can change any more.

use multicart_engine::play::{
    Fault, Machine, Recorder, Rollback,
    journal::{CHECKPOINT_EVERY, Checkpoint, Header, Journal},
};

use super::board::{Board, LastState, Report};

/// While the game runs on a guess, its progress is looked at no more often than this, in ticks.
const PROGRESS_EVERY: u32 = 15;

pub struct Round {
    pub journal: Journal,
    /// How many ticks the journal holds.
    pub ticks: u32,
    pub report: Report,
    /// How often the game had changed its progress at the last look, and at which tick that was.
    progress_seen: Option<(u32, u32)>,
}

impl Round {
    pub fn new(number: u32, machine: &Machine) -> Self {
        let journal = Journal::new(Header::new(machine.bundle(), machine.plan().clone()));
        Self { journal, ticks: 0, report: Report { round: number, ..Report::default() }, progress_seen: None }
    }

    /// Adds what the game has played up to this tick.
    pub fn extend(&mut self, game: &Rollback, to: u32) {
        let (from, to) = (self.ticks, to.min(game.machine.tick()).max(self.ticks));
        self.journal.strokes.extend(game.strokes(from..to));
        for tick in (from.next_multiple_of(CHECKPOINT_EVERY)..=to).step_by(CHECKPOINT_EVERY as usize) {
            self.journal.note(Checkpoint { tick, hash: game.moment(tick).keyframe().hash });
        }
        self.ticks = to;
    }

    /// Closes the journal where the machine stands, which must be where the journal ends.
    pub fn close(&mut self, machine: &mut Machine) -> Result<LastState, Fault> {
        let Checkpoint { tick, hash } = self.journal.close_at(machine)?;
        Ok(LastState { tick, hash, over: machine.is_over() })
    }

    /// The tick by which another console has found a desync, or by which its end differs from this one's.
    pub fn desync(&self, others: impl Iterator<Item = Report>) -> Option<u32> {
        others.filter(|theirs| theirs.round == self.report.round).find_map(|theirs| {
            let at_the_end = theirs.last.and_then(|last| match self.report.last {
                Some(own) => (own != last).then_some(own.tick.min(last.tick)),
                None => (last.over && last.tick <= self.ticks).then_some(last.tick),
            });
            theirs.desync.or(at_the_end)
        })
    }

    /// Whether the host has begun the round after this one.
    pub fn is_behind(&self, board: &Board) -> bool {
        board.leg.round != self.report.round
    }

    /// Gives the recorder the progress as it is where the journal ends, since a guess must never be stored.
    pub fn keep_progress(&mut self, game: &mut Rollback, recorder: &mut Recorder) -> Result<(), Fault> {
        let (changes, is_settled) =
            (game.machine.status().progress_changes, game.machine.tick() == self.ticks);
        let is_due =
            |(seen, at): (u32, u32)| seen != changes && (is_settled || self.ticks >= at + PROGRESS_EVERY);
        if game.machine.plan().progress_owner.is_some() && self.progress_seen.is_none_or(is_due) {
            let look = |machine: &mut Machine| {
                recorder.keep_progress(machine).map(|()| machine.status().progress_changes)
            };
            self.progress_seen = Some((game.visit(self.ticks, look)?, self.ticks));
        }
        Ok(())
    }
}
