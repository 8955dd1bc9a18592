//! The host's half of the handshake. It stores nothing about a guest until the guest has answered from its address.

use std::{
    collections::HashMap,
    net::{IpAddr, SocketAddr},
    time::{Duration, Instant},
};

use multicart_sdk::Player;

use super::{
    Code, NetError, Offer, Terms,
    packet::{Nonce, PROTOCOL, Packet, Refusal, Sealed},
    seal::Seals,
};

/// How long a wrong code counts against its address.
const PENALTY: Duration = Duration::from_secs(2);
/// How many wrong codes an address may give in quick succession.
const SLIPS: u32 = 3;
/// With this many addresses under penalty, no other is heard.
const MOST_GUESSERS: usize = 16;

/// What a packet of the handshake brought about.
pub enum Verdict {
    Admitted(Box<(Seals, Terms)>),
    /// For a host: someone was turned away, and it goes on waiting. For a guest: the end.
    Failed(NetError),
}

pub struct Door {
    code: Code,
    offer: Offer,
    secret: [u8; 32],
    /// For each address that gave wrong codes, when those stop counting against it.
    guessers: HashMap<IpAddr, Instant>,
    /// The last `Join` that was judged, and the answer. A guest repeats itself until one gets through.
    judged: Option<(SocketAddr, Packet, Packet)>,
    shut: bool,
}

impl Door {
    pub fn new(code: Code, offer: Offer) -> Self {
        Self { code, offer, secret: rand::random(), guessers: HashMap::new(), judged: None, shut: false }
    }

    /// What to send back, and what came of it.
    pub fn answer(
        &mut self,
        packet: &Packet,
        from: SocketAddr,
        now: Instant,
    ) -> (Option<Packet>, Option<Verdict>) {
        if let Some((.., answer)) =
            self.judged.as_ref().filter(|(who, what, _)| *who == from && what == packet)
        {
            return (Some(answer.clone()), None);
        }
        let refuse = |guest: &Nonce, why| Packet::Refused { guest: *guest, why };
        let answer = match packet {
            Packet::Knock { protocol, guest, .. } if *protocol != PROTOCOL => {
                refuse(guest, Refusal::Protocol(PROTOCOL))
            }
            // A knock of the admitted guest's may come late, and must not turn it away.
            Packet::Knock { guest, .. } | Packet::Join { guest, .. } if self.shut => match &self.judged {
                Some((_, Packet::Join { guest: admitted, .. }, _)) if admitted == guest => {
                    return (None, None);
                }
                _ => refuse(guest, Refusal::Busy),
            },
            Packet::Knock { guest, .. } => {
                Packet::Challenge { guest: *guest, host: self.nonce_for(guest, from) }
            }
            Packet::Join { guest, host, offer } if *host == self.nonce_for(guest, from) => {
                if !self.may_guess(from.ip(), now) {
                    return (Some(refuse(guest, Refusal::TooManyGuesses)), None);
                }
                let (answer, verdict) = self.judge(guest, host, offer);
                if matches!(answer, Packet::Refused { .. }) {
                    *self.guessers.entry(from.ip()).or_insert(now) += PENALTY;
                }
                self.judged = Some((from, packet.clone(), answer.clone()));
                return (Some(answer), Some(verdict));
            }
            _ => return (None, None),
        };
        (Some(answer), None)
    }

    fn judge(&mut self, guest: &Nonce, host: &Nonce, offer: &Sealed) -> (Packet, Verdict) {
        let mut channel = Seals::new(&self.code, guest, host, Player::ONE);
        let Some(theirs) = channel.open(offer) else {
            return (
                Packet::Refused { guest: *guest, why: Refusal::WrongCode },
                Verdict::Failed(NetError::WrongCode),
            );
        };
        let welcome = Packet::Welcome(channel.seal(&self.offer.wishes));
        let verdict = Verdict::of(&self.offer, &theirs, channel);
        self.shut = matches!(verdict, Verdict::Admitted(_));
        (welcome, verdict)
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

impl Verdict {
    /// What comes of two offers, once the code is proven.
    pub(super) fn of(offer: &Offer, theirs: &super::terms::Wishes, channel: Seals) -> Self {
        match offer.agree(theirs, channel.chance()) {
            Ok(terms) => Self::Admitted(Box::new((channel, terms))),
            Err(difference) => Self::Failed(NetError::Mismatch(difference.printable())),
        }
    }
}
