//! Comparing the two consoles' state hashes.

use multicart_engine::play::StateHash;

use super::packet::{HashCheck, Report};

/// How often confirmed states are compared, in ticks.
pub const CHECK_EVERY: u32 = 60;

#[derive(Default)]
pub struct Referee {
    /// This side's, from tick 0 on.
    hashes: Vec<StateHash>,
    /// One of the other side's that this side has yet to reach.
    pending: Option<HashCheck>,
}

impl Referee {
    /// The tick whose hash it wants next.
    pub fn due(&self) -> u32 {
        self.hashes.len() as u32 * CHECK_EVERY
    }

    /// Takes the hash that was due, and gives what to tell the other side.
    pub fn note(&mut self, hash: StateHash) -> HashCheck {
        let check = HashCheck { tick: self.due(), hash, over: false };
        self.hashes.push(hash);
        check
    }

    /// The tick by which the games are known to differ, if they are. This side has confirmed `confirmed` ticks.
    pub fn desync(&mut self, ours: &Report, theirs: &Report, confirmed: u32) -> Option<u32> {
        self.pending = self.pending.or(theirs.check);
        let due = self.due();
        let reached = self.pending.take_if(|check| check.tick < due);
        let on_the_way =
            reached.filter(|check| self.hashes[(check.tick / CHECK_EVERY) as usize] != check.hash);
        let at_the_end = theirs.last.and_then(|last| match ours.last {
            Some(own) => (own != last).then_some(own.tick.min(last.tick)),
            None => (last.over && last.tick <= confirmed).then_some(last.tick),
        });
        theirs.desync.or(on_the_way.map(|check| check.tick)).or(at_the_end)
    }
}
