//! A guest's side: it gets in, fetches the terms, and from then on talks to everyone through the host.

use std::{net::SocketAddr, time::Instant};

use multicart_sdk::Player;

use super::{
    Code, NetError, Offer, Terms,
    board::Report,
    desk::{Desk, Side},
    packet::{Bulletin, Letter, Packet, Word, decode},
    parcel::Parcel,
    peer::Peer,
    visitor::{KNOCKING, Visitor},
};
use crate::os::socket::ReturnPath;

pub struct GuestSide {
    offer: Offer,
    host: SocketAddr,
    visitor: Visitor,
    since: Instant,
    /// Once it is let in.
    peer: Option<Peer>,
    /// Its seat and the terms, from when the match begins until they have all come.
    fetching: Option<(Player, Parcel)>,
    report: Report,
}

impl GuestSide {
    pub fn new(host: SocketAddr, code: Code, offer: Offer, now: Instant) -> Self {
        let visitor = Visitor::new(code, offer.wishes.clone());
        Self { offer, host, visitor, since: now, peer: None, fetching: None, report: Report::default() }
    }

    fn say(&mut self, word: &Word, desk: &mut Desk) {
        self.peer.iter_mut().for_each(|peer| peer.say(word, desk));
    }

    fn knock(&self, desk: &mut Desk) {
        desk.outbox.push((self.visitor.request.clone(), ReturnPath::to(self.host)));
    }

    fn ask_for_terms(&mut self, desk: &mut Desk) {
        if let Some(word) = self.fetching.as_mut().map(|(_, parcel)| parcel.ask()) {
            self.say(&word, desk);
        }
    }

    fn take_word(&mut self, word: Word, desk: &mut Desk) -> Result<(), NetError> {
        match word {
            Word::Bulletin(bulletin) => self.take_bulletin(bulletin, desk)?,
            Word::Bye(bulletin) => {
                self.take_bulletin(bulletin, desk)?;
                let is_pair = desk.terms.as_ref().is_some_and(|terms| terms.consoles == 2);
                return Err(NetError::Left(if is_pair { "the other player" } else { "the host" }.into()));
            }
            Word::Piece(number, bytes) => {
                let Some((seat, parcel)) = &mut self.fetching else { return Ok(()) };
                if let Some(whole) = parcel.add(number, &bytes) {
                    desk.terms =
                        Some(Terms::new(&self.offer, decode(whole).ok_or(NetError::Unruly)?, *seat)?);
                    self.fetching = None;
                }
            }
            Word::Game(letter) => desk.deliver(letter),
            _ => {}
        }
        Ok(())
    }

    fn take_bulletin(&mut self, bulletin: Bulletin, desk: &mut Desk) -> Result<(), NetError> {
        match bulletin {
            Bulletin::Lobby(roster) if roster.is_sound() => desk.roster = Some(roster),
            Bulletin::Match { seat, terms, board } if seat != Player::ONE => {
                desk.board = *board;
                if desk.terms.is_none() && self.fetching.is_none() {
                    self.fetching = Some((seat, Parcel::new(terms as usize).ok_or(NetError::Unruly)?));
                    self.ask_for_terms(desk);
                }
            }
            _ => return Err(NetError::Unruly),
        }
        Ok(())
    }
}

impl Side for GuestSide {
    fn hear(&mut self, packet: &Packet, route: ReturnPath, now: Instant, desk: &mut Desk) {
        match (packet, &mut self.peer) {
            _ if route.remote != self.host || desk.failed.is_some() => {}
            (Packet::Talk(sealed), Some(peer)) => {
                let word = peer.hear(sealed, now, desk);
                desk.ping = peer.ping;
                desk.failed = word.and_then(|word| self.take_word(word, desk).err());
            }
            (_, Some(_)) => {}
            (_, None) => {
                let before = self.visitor.request.clone();
                match self.visitor.hear(packet) {
                    Some(Ok(channel)) => {
                        self.peer = Some(Peer::new(ReturnPath::to(self.host), channel, now));
                        self.pulse(now, desk);
                    }
                    Some(Err(why)) => desk.failed = Some(why),
                    None if self.visitor.request != before => self.knock(desk),
                    None => {}
                }
            }
        }
    }

    fn pulse(&mut self, now: Instant, desk: &mut Desk) {
        match &mut self.peer {
            _ if desk.failed.is_some() => {}
            Some(peer) if peer.is_lost(now) => desk.failed = Some(NetError::Lost),
            Some(peer) => {
                peer.pulse(Bulletin::Guest(self.report), now, desk);
                self.ask_for_terms(desk);
            }
            None if now - self.since < KNOCKING => self.knock(desk),
            None if self.visitor.put_off => desk.failed = Some(NetError::TooManyGuesses),
            None => desk.failed = Some(NetError::NoAnswer(self.host)),
        }
    }

    fn post(&mut self, letter: Letter, desk: &mut Desk) {
        self.say(&Word::Game(letter), desk);
    }

    fn report(&mut self, report: Report, desk: &mut Desk) {
        if report.is_urgent_after(std::mem::replace(&mut self.report, report)) {
            self.say(&Word::Bulletin(Bulletin::Guest(report)), desk);
        }
    }

    fn leave(&mut self, desk: &mut Desk) {
        self.peer.iter_mut().for_each(|peer| peer.say_goodbye(Bulletin::Guest(self.report), desk));
    }
}
