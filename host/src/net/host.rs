//! The host's side: it lets guests in, hands out the terms, keeps the board and passes letters on.

use std::{net::IpAddr, time::Instant};

use multicart_sdk::Player;

use super::{
    Code, NetError, Offer, Terms,
    board::{Board, Presence, Report},
    desk::{Desk, Side},
    door::{Door, Verdict},
    offer::Wishes,
    packet::{Bulletin, Letter, PROTOCOL, Packet, Word, encode},
    parcel,
    peer::Peer,
};
use crate::os::socket::ReturnPath;

pub struct HostSide {
    door: Door,
    offer: Offer,
    /// In the order that they joined. Before the match, one who goes is removed and the rest move up.
    guests: Vec<Admitted>,
    /// The terms as bytes, once the match has begun.
    parcel: Option<Vec<u8>>,
}

struct Admitted {
    /// `None` once it has gone.
    peer: Option<Peer>,
    wishes: Wishes,
}

fn seat_of(guest: usize) -> Player {
    Player::ALL[guest + 1]
}

impl HostSide {
    pub fn new(code: Code, offer: Offer, desk: &mut Desk) -> Self {
        desk.roster = Some(offer.roster(&[]));
        Self { door: Door::new(code), offer, guests: Vec::new(), parcel: None }
    }

    fn wishes(&self) -> Vec<&Wishes> {
        self.guests.iter().map(|guest| &guest.wishes).collect()
    }

    /// Gives each guest that remains its bulletin, in the way that `tell` chooses.
    fn tell_all(&mut self, desk: &mut Desk, mut tell: impl FnMut(&mut Peer, Bulletin, &mut Desk)) {
        for (index, guest) in self.guests.iter_mut().enumerate() {
            let bulletin = match &self.parcel {
                Some(parcel) => Bulletin::Match {
                    seat: seat_of(index),
                    terms: parcel.len() as u32,
                    board: desk.board.into(),
                },
                None => Bulletin::Lobby(desk.roster.clone().unwrap_or_default()),
            };
            guest.peer.iter_mut().for_each(|peer| tell(peer, bulletin.clone(), desk));
        }
    }

    fn announce(&mut self, desk: &mut Desk) {
        self.tell_all(desk, |peer, bulletin, desk| peer.say(&Word::Bulletin(bulletin), desk));
    }

    fn take_verdict(&mut self, verdict: Verdict, route: ReturnPath, now: Instant, desk: &mut Desk) {
        let who: IpAddr = route.remote.ip().to_canonical();
        match verdict {
            Verdict::Admitted(channel, wishes) => {
                self.guests.push(Admitted { peer: Some(Peer::new(route, channel, now)), wishes: *wishes });
                self.count_heads(desk);
            }
            Verdict::WrongCode if self.door.is_barred() => desk.failed = Some(NetError::GuessedAt),
            Verdict::WrongCode => desk.notify(format!("{who} tried to join with a wrong code")),
            Verdict::Mismatch(what) => {
                desk.notify(format!("{who} could not join, as {}", NetError::Mismatch(what)))
            }
            Verdict::OtherVersion(_) if self.parcel.is_some() => {}
            Verdict::OtherVersion(..PROTOCOL) => {
                desk.notify(format!("{who} could not join, as its Multicart 1.0 is too old"));
            }
            Verdict::OtherVersion(_) => {
                desk.notify(format!("{who} could not join, as this Multicart is too old"))
            }
        }
    }

    fn count_heads(&mut self, desk: &mut Desk) {
        let roster = desk.roster.insert(self.offer.roster(&self.wishes()));
        if roster.is_full() { self.begin(desk) } else { self.announce(desk) }
    }

    fn take_word(&mut self, guest: usize, word: Word, desk: &mut Desk) {
        match word {
            Word::Bulletin(Bulletin::Guest(report)) if self.parcel.is_some() => {
                let before = desk.board;
                desk.board.note(seat_of(guest), report);
                if desk.board != before {
                    self.announce(desk);
                }
            }
            Word::Bye(bulletin) => {
                if let (Bulletin::Guest(report), Some(_)) = (bulletin, &self.parcel) {
                    desk.board.note(seat_of(guest), Report { wants_rematch: false, ..report });
                }
                self.part_with(guest, Presence::Left, desk);
            }
            Word::Ask(numbers) => {
                if let (Some(bytes), Some(peer)) = (&self.parcel, &mut self.guests[guest].peer) {
                    parcel::pieces(bytes, &numbers).for_each(|piece| peer.say(&piece, desk));
                }
            }
            Word::Game(letter) => self.pass_on(seat_of(guest), letter, desk),
            _ => {}
        }
    }

    /// The host writes the sender's seat in, so no guest can speak as another.
    fn pass_on(&mut self, from: Player, letter: Letter, desk: &mut Desk) {
        let (to, letter) = (letter.other, Letter { other: from, ..letter });
        match to.index().checked_sub(1) {
            _ if to == from => {}
            None => desk.deliver(letter),
            Some(guest) => {
                if let Some(Admitted { peer: Some(peer), .. }) = self.guests.get_mut(guest) {
                    peer.say(&Word::Game(letter), desk);
                }
            }
        }
    }

    fn part_with(&mut self, guest: usize, how: Presence, desk: &mut Desk) {
        if self.parcel.is_some() {
            self.guests[guest].peer = None;
            desk.board.part_with(seat_of(guest), how);
            self.announce(desk);
        } else {
            self.guests.remove(guest);
            self.count_heads(desk);
        }
    }

    fn find(&self, test: impl Fn(&Peer) -> bool) -> Option<usize> {
        self.guests.iter().position(|guest| guest.peer.as_ref().is_some_and(&test))
    }
}

impl Side for HostSide {
    fn hear(&mut self, packet: &Packet, route: ReturnPath, now: Instant, desk: &mut Desk) {
        if let Packet::Talk(sealed) = packet {
            // A console that was restarted may have the address of one that is not yet known to be lost.
            let word = self.guests.iter_mut().enumerate().find_map(|(index, guest)| {
                let peer = guest.peer.as_mut().filter(|peer| peer.route.remote == route.remote)?;
                Some((index, peer.hear(sealed, now, desk)?))
            });
            return word.into_iter().for_each(|(guest, word)| self.take_word(guest, word, desk));
        }
        let seat = Player::ALL.get(self.guests.len() + 1).filter(|_| self.parcel.is_none());
        let (answer, verdict) =
            self.door.answer(packet, route.remote, seat.map(|it| (&self.offer, *it)), now);
        desk.outbox.extend(answer.map(|answer| (answer, route)));
        verdict.into_iter().for_each(|verdict| self.take_verdict(verdict, route, now, desk));
    }

    fn pulse(&mut self, now: Instant, desk: &mut Desk) {
        while let Some(guest) = self.find(|peer| peer.is_lost(now)) {
            self.part_with(guest, Presence::Lost, desk);
        }
        desk.ping = self.guests.iter().filter_map(|guest| guest.peer.as_ref()?.ping).max();
        self.tell_all(desk, |peer, bulletin, desk| peer.pulse(bulletin, now, desk));
    }

    fn begin(&mut self, desk: &mut Desk) {
        if self.parcel.is_some() || !self.offer.roster(&self.wishes()).is_enough() {
            return;
        }
        let charter = self.offer.charter(&self.wishes());
        self.parcel = Some(encode(&charter));
        desk.board = Board::new(self.guests.len() + 1);
        match Terms::new(&self.offer, charter, Player::ONE) {
            Ok(terms) => desk.terms = Some(terms),
            Err(error) => desk.failed = Some(error),
        }
        self.announce(desk);
    }

    fn post(&mut self, letter: Letter, desk: &mut Desk) {
        self.pass_on(Player::ONE, letter, desk);
    }

    fn report(&mut self, report: Report, desk: &mut Desk) {
        let before = desk.board.reports[0];
        desk.board.note(Player::ONE, report);
        if report.is_urgent_after(before) {
            self.announce(desk);
        }
    }

    fn leave(&mut self, desk: &mut Desk) {
        self.tell_all(desk, Peer::say_goodbye);
    }
}
