//! The host's half of the handshake. It stores nothing about a guest until the guest has answered from its address.

use std::{
    collections::HashMap,
    net::{IpAddr, SocketAddr},
    time::{Duration, Instant},
};

use multicart_sdk::Player;

use super::{
    Code, Offer, Role,
    cipher::{Channel, Handshake, KeyAgreement},
    offer::Wishes,
    packet::{Nonce, PROTOCOL, Packet, Refusal},
    visitor::KNOCKING,
};

/// After this many the host gives up, so a guesser's chance against six digits is one in 10,000.
pub const MOST_WRONG_CODES: u32 = 100;
/// How long a handshake counts against its address, unless it proves the code.
const PENALTY: Duration = Duration::from_secs(2);
/// How many wrong codes an address may give in quick succession.
const SLIPS: u32 = 3;
/// With this many addresses under penalty, no other is heard.
const MOST_GUESSERS: usize = 16;

/// What a packet of the handshake brought about.
pub enum Verdict {
    Admitted(Channel, Box<Wishes>),
    WrongCode,
    /// It knew the code, and this is what differs.
    Mismatch(String),
    /// It has this other protocol.
    OtherVersion(u8),
}

pub struct Door {
    code: Code,
    secret: [u8; 32],
    /// For each address with unproved handshakes, when those stop counting against it.
    guessers: HashMap<IpAddr, Instant>,
    wrong_codes: u32,
    callers: HashMap<SocketAddr, Caller>,
    /// When a console of another version was last reported. Anyone can claim to be one, as often as they like.
    last_stranger: Option<Instant>,
}

/// A guest that has greeted. It repeats each packet until the answer gets through.
struct Caller {
    nonce: Nonce,
    since: Instant,
    /// Until its one guess has been judged.
    handshake: Option<Handshake>,
    last_answer: Packet,
}

/// What to send back, and what came of it.
pub type Answer = (Option<Packet>, Option<Verdict>);

impl Door {
    pub fn new(code: Code) -> Self {
        let (guessers, callers) = Default::default();
        Self { code, secret: rand::random(), guessers, wrong_codes: 0, callers, last_stranger: None }
    }

    /// Whether it has had so many wrong codes that it will judge no more.
    pub fn is_barred(&self) -> bool {
        self.wrong_codes >= MOST_WRONG_CODES
    }

    /// `vacancy` is the host's offer and the seat that a new guest would take, if there is room.
    pub fn answer(
        &mut self,
        packet: &Packet,
        from: SocketAddr,
        vacancy: Option<(&Offer, Player)>,
        now: Instant,
    ) -> Answer {
        let (Packet::Knock { guest, .. } | Packet::Greet { guest, .. } | Packet::Join { guest, .. }) = packet
        else {
            return (None, None);
        };
        let refuse = |why| Some(Packet::Refused { guest: *guest, why });
        let (challenge, is_barred) = (self.nonce_for(guest, from), self.is_barred());
        self.callers.retain(|_, caller| now - caller.since <= KNOCKING);
        let caller = self.callers.get(&from).filter(|caller| caller.nonce == *guest);
        let is_judged = caller.is_some_and(|caller| caller.handshake.is_none());
        match (packet, caller, vacancy) {
            (Packet::Knock { protocol, .. }, ..) if *protocol != PROTOCOL => {
                let is_news = self.last_stranger.replace(now).is_none_or(|last| now - last > PENALTY);
                (refuse(Refusal::Protocol(PROTOCOL)), is_news.then_some(Verdict::OtherVersion(*protocol)))
            }
            (Packet::Greet { .. }, Some(caller), _) if !is_judged => (Some(caller.last_answer.clone()), None),
            (Packet::Join { .. }, Some(caller), _) if is_judged => (Some(caller.last_answer.clone()), None),
            // A packet of an admitted guest's may come late, and must not turn it away.
            (Packet::Knock { .. } | Packet::Greet { .. }, Some(_), _) | (Packet::Join { .. }, None, _) => {
                (None, None)
            }
            (.., None) => (refuse(Refusal::Busy), None),
            _ if is_barred => (refuse(Refusal::TooManyGuesses), None),
            (Packet::Knock { .. }, ..) => (Some(Packet::Challenge { guest: *guest, host: challenge }), None),
            (Packet::Greet { host, share, .. }, ..) if *host == challenge => {
                if !self.may_guess(from.ip(), now) {
                    return (refuse(Refusal::TooManyGuesses), None);
                }
                *self.guessers.entry(from.ip()).or_insert(now) += PENALTY;
                (self.greet_back(guest, host, share, from, now), None)
            }
            (Packet::Join { message, .. }, _, Some(vacancy)) => self.judge(message, from, vacancy).unzip(),
            _ => (None, None),
        }
    }

    fn greet_back(
        &mut self,
        guest: &Nonce,
        host: &Nonce,
        theirs: &[u8],
        from: SocketAddr,
        now: Instant,
    ) -> Option<Packet> {
        let (agreement, share) = KeyAgreement::begin(&self.code, Role::Host, guest, host);
        let (handshake, answer) =
            (Some(agreement.finish(theirs)?), Packet::GreetBack { guest: *guest, share });
        self.callers
            .insert(from, Caller { nonce: *guest, since: now, handshake, last_answer: answer.clone() });
        Some(answer)
    }

    fn judge(
        &mut self,
        message: &[u8],
        from: SocketAddr,
        (offer, seat): (&Offer, Player),
    ) -> Option<(Packet, Verdict)> {
        let caller = self.callers.get_mut(&from)?;
        let (mut handshake, guest) = (caller.handshake.take()?, caller.nonce);
        let Some(wishes) = handshake.read::<Wishes>(message) else {
            self.wrong_codes += 1;
            caller.last_answer = Packet::Refused { guest, why: Refusal::WrongCode };
            return Some((caller.last_answer.clone(), Verdict::WrongCode));
        };
        self.guessers.entry(from.ip()).and_modify(|until| *until -= PENALTY);
        let difference = offer.admit(&wishes, seat).err().map(|difference| difference.printable());
        caller.last_answer = Packet::Welcome { guest, message: handshake.write(&difference)? };
        let verdict = match difference {
            Some(difference) => Verdict::Mismatch(difference),
            None => Verdict::Admitted(handshake.into_channel()?, wishes.into()),
        };
        Some((caller.last_answer.clone(), verdict))
    }

    fn may_guess(&mut self, ip: IpAddr, now: Instant) -> bool {
        self.guessers.retain(|_, until| *until > now);
        match self.guessers.get(&ip) {
            Some(until) => *until <= now + PENALTY * (SLIPS - 1),
            None => self.guessers.len() < MOST_GUESSERS,
        }
    }

    /// It is computed from a secret, so it differs for each guest and address without being stored.
    fn nonce_for(&self, guest: &Nonce, from: SocketAddr) -> Nonce {
        let (mut nonce, mut hasher) = (Nonce::default(), blake3::Hasher::new_keyed(&self.secret));
        hasher.update(guest).update(from.to_string().as_bytes()).finalize_xof().fill(&mut nonce);
        nonce
    }
}
