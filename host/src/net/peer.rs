//! What is known of the other console, once it is admitted.

use std::{
    collections::VecDeque,
    net::SocketAddr,
    time::{Duration, Instant},
};

use super::{
    NetError, Terms,
    packet::{Packet, Report, Sealed, Word},
    seal::Seals,
};

/// After this long a silence, the other console is lost.
pub const PATIENCE: Duration = Duration::from_secs(7);
/// Later messages repeat what earlier ones said, so the oldest can go when the game falls behind.
const MOST_WAITING: usize = 256;

pub struct Peer {
    pub address: SocketAddr,
    pub terms: Terms,
    pub ours: Report,
    pub theirs: Report,
    /// Messages for GGRS, each with its round.
    pub inbox: VecDeque<(u32, Vec<u8>)>,
    /// The round trip, smoothed.
    pub ping: Option<Duration>,
    pub best_ping: Option<Duration>,
    /// Why nothing more will come.
    pub gone: Option<NetError>,
    channel: Seals,
    admitted: Instant,
    last_heard: Instant,
    /// The number of the packet that brought `theirs`.
    reported: u64,
}

impl Peer {
    pub fn new(address: SocketAddr, channel: Seals, terms: Terms, now: Instant) -> Self {
        Self {
            address,
            terms,
            ours: Report::default(),
            theirs: Report::default(),
            inbox: VecDeque::new(),
            ping: None,
            best_ping: None,
            gone: None,
            channel,
            admitted: now,
            last_heard: now,
            reported: 0,
        }
    }

    pub fn say(&mut self, word: &Word) -> Packet {
        Packet::Talk(self.channel.seal(word))
    }

    pub fn pulse(&mut self, now: Instant) -> Packet {
        self.say(&Word::Pulse { clock: self.clock(now), report: self.ours })
    }

    /// Gives the answer, if one is due.
    pub fn hear(&mut self, sealed: &Sealed, now: Instant) -> Option<Packet> {
        let word = self.channel.open(sealed)?;
        self.last_heard = now;
        if let Word::Pulse { report, .. } | Word::Bye(report) = word
            && sealed.number > self.reported
        {
            (self.theirs, self.reported) = (report, sealed.number);
        }
        match word {
            Word::Pulse { clock, .. } => return Some(self.say(&Word::Echo { clock })),
            Word::Echo { clock } => {
                let trip = Duration::from_micros(self.clock(now).checked_sub(clock)?);
                self.ping = Some(self.ping.map_or(trip, |ping| (ping * 7 + trip) / 8));
                self.best_ping = Some(self.best_ping.map_or(trip, |best| best.min(trip)));
            }
            Word::Game { round, message } => {
                if self.inbox.len() == MOST_WAITING {
                    self.inbox.pop_front();
                }
                self.inbox.push_back((round, message));
            }
            Word::Bye(_) => self.gone = Some(NetError::Left),
        }
        None
    }

    pub fn silence(&self, now: Instant) -> Duration {
        now - self.last_heard
    }

    fn clock(&self, now: Instant) -> u64 {
        (now - self.admitted).as_micros() as u64
    }
}
