//! One end of the line between the host and an admitted guest.

use std::time::{Duration, Instant};

use super::{
    cipher::Channel,
    desk::Desk,
    packet::{Bulletin, Packet, Sealed, Word},
};
use crate::os::socket::ReturnPath;

/// After this long a silence, the other console is lost.
pub const PATIENCE: Duration = Duration::from_secs(7);
/// A goodbye gets no answer, so it is sent this many times in case some are lost.
const GOODBYES: usize = 6;

pub struct Peer {
    /// The way to it, as it was when it was admitted.
    pub route: ReturnPath,
    pub ping: Option<Ping>,
    channel: Channel,
    admitted: Instant,
    last_heard: Instant,
    /// The number of the packet that brought the latest bulletin.
    latest: u64,
}

/// The round trip to another console.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ping {
    pub usual: Duration,
    pub best: Duration,
}

impl Peer {
    pub fn new(route: ReturnPath, channel: Channel, now: Instant) -> Self {
        Self { route, ping: None, channel, admitted: now, last_heard: now, latest: 0 }
    }

    pub fn say(&mut self, word: &Word, desk: &mut Desk) {
        desk.outbox.extend(self.channel.seal(word).map(|sealed| (Packet::Talk(sealed), self.route)));
    }

    pub fn pulse(&mut self, bulletin: Bulletin, now: Instant, desk: &mut Desk) {
        self.say(&Word::Ping(self.clock(now)), desk);
        self.say(&Word::Bulletin(bulletin), desk);
    }

    pub fn say_goodbye(&mut self, bulletin: Bulletin, desk: &mut Desk) {
        let word = Word::Bye(bulletin);
        (0..GOODBYES).for_each(|_| self.say(&word, desk));
    }

    /// Deals with pings and outdated bulletins itself, and gives any other word.
    pub fn hear(&mut self, sealed: &Sealed, now: Instant, desk: &mut Desk) -> Option<Word> {
        let word = self.channel.open(sealed)?;
        self.last_heard = now;
        match word {
            Word::Ping(clock) => self.say(&Word::Echo(clock), desk),
            Word::Echo(clock) => {
                let trip = Duration::from_micros(self.clock(now).checked_sub(clock)?);
                let Ping { usual, best } = self.ping.unwrap_or(Ping { usual: trip, best: trip });
                self.ping = Some(Ping { usual: (usual * 7 + trip) / 8, best: best.min(trip) });
            }
            Word::Bulletin(_) if sealed.number < self.latest => {}
            Word::Bulletin(_) => {
                self.latest = sealed.number;
                return Some(word);
            }
            _ => return Some(word),
        }
        None
    }

    pub fn is_lost(&self, now: Instant) -> bool {
        now - self.last_heard > PATIENCE
    }

    fn clock(&self, now: Instant) -> u64 {
        (now - self.admitted).as_micros() as u64
    }
}
