//! Where a console's side of the protocol leaves what it has learned and what it wants sent. A side does no I/O itself.

use std::{collections::VecDeque, time::Instant};

use super::{
    NetError, Roster, Terms,
    board::{Board, Report},
    packet::{Letter, Packet},
    peer::Ping,
};
use crate::os::socket::ReturnPath;

/// Later letters repeat what earlier ones said, so the oldest can go when the game falls behind.
const MOST_LETTERS: usize = 512;
const MOST_NOTICES: usize = 8;

#[derive(Default)]
pub struct Desk {
    pub outbox: Vec<(Packet, ReturnPath)>,
    /// Who has gathered. A guest has none until it is let in.
    pub roster: Option<Roster>,
    pub terms: Option<Terms>,
    pub board: Board,
    pub letters: VecDeque<Letter>,
    /// A guest's to the host, and the host's to its slowest guest.
    pub ping: Option<Ping>,
    /// Who was turned away, and why.
    pub notices: Vec<String>,
    /// Why nothing more will come.
    pub failed: Option<NetError>,
}

impl Desk {
    pub fn deliver(&mut self, letter: Letter) {
        if self.letters.len() == MOST_LETTERS {
            self.letters.pop_front();
        }
        self.letters.push_back(letter);
    }

    pub fn notify(&mut self, notice: String) {
        if self.notices.len() < MOST_NOTICES {
            self.notices.push(notice);
        }
    }
}

/// The host's or a guest's part in the protocol.
pub trait Side: Send {
    fn hear(&mut self, packet: &Packet, route: ReturnPath, now: Instant, desk: &mut Desk);

    /// Called ten times a second, to repeat what may have been lost and to notice silence.
    fn pulse(&mut self, now: Instant, desk: &mut Desk);

    /// Begins with those who have come, if that is this side's to decide and they are enough.
    fn begin(&mut self, _desk: &mut Desk) {}

    fn post(&mut self, letter: Letter, desk: &mut Desk);

    fn report(&mut self, report: Report, desk: &mut Desk);

    fn leave(&mut self, desk: &mut Desk);
}
