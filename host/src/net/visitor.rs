//! The guest's half of the handshake.

use multicart_sdk::Player;

use super::{
    Code, NetError, Offer,
    door::Verdict,
    packet::{Nonce, PROTOCOL, Packet, Refusal},
    seal::Seals,
};

pub struct Visitor {
    code: Code,
    offer: Offer,
    nonce: Nonce,
    /// From the host's challenge until its welcome.
    channel: Option<Seals>,
    /// What to send, again and again, until the host answers.
    pub request: Packet,
    /// Whether the host has put it off because of wrong codes. That passes, so it keeps asking.
    pub put_off: bool,
}

impl Visitor {
    pub fn new(code: Code, offer: Offer) -> Self {
        let nonce = rand::random();
        let request = Packet::Knock { protocol: PROTOCOL, guest: nonce, padding: [0; 32] };
        Self { code, offer, nonce, channel: None, request, put_off: false }
    }

    /// What to send back, and what came of it.
    pub fn answer(&mut self, packet: &Packet) -> (Option<Packet>, Option<Verdict>) {
        match packet {
            Packet::Challenge { guest, host }
                if *guest == self.nonce && matches!(self.request, Packet::Knock { .. }) =>
            {
                let channel = self.channel.insert(Seals::new(&self.code, guest, host, Player::TWO));
                self.request =
                    Packet::Join { guest: *guest, host: *host, offer: channel.seal(&self.offer.wishes) };
                (Some(self.request.clone()), None)
            }
            Packet::Refused { guest, why } if *guest == self.nonce => {
                (None, self.refused(*why).map(Verdict::Failed))
            }
            Packet::Welcome(sealed) => {
                let theirs = self.channel.as_mut().and_then(|channel| channel.open(sealed));
                (
                    None,
                    theirs.and_then(|theirs| Some(Verdict::of(&self.offer, &theirs, self.channel.take()?))),
                )
            }
            _ => (None, None),
        }
    }

    fn refused(&mut self, why: Refusal) -> Option<NetError> {
        self.put_off = why == Refusal::TooManyGuesses;
        match why {
            Refusal::TooManyGuesses => None,
            Refusal::Busy => Some(NetError::Busy),
            Refusal::WrongCode => Some(NetError::WrongCode),
            Refusal::Protocol(theirs) => Some(NetError::Mismatch(format!(
                "the network protocol is {theirs} for the host and {PROTOCOL} for the guest, so upgrade the older Multicart"
            ))),
        }
    }
}
