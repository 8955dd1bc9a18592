//! The guest's half of the handshake.

use std::time::Duration;

use super::{
    Code, NetError, Role,
    cipher::{Channel, Handshake, KeyAgreement},
    offer::{Wishes, printable},
    packet::{Nonce, PROTOCOL, Packet, Refusal},
};

/// How long a guest keeps asking.
pub const KNOCKING: Duration = Duration::from_secs(9);

/// It takes each step once, so someone who poses as the host gets one guess at the code.
pub struct Visitor {
    code: Code,
    wishes: Wishes,
    nonce: Nonce,
    agreement: Option<KeyAgreement>,
    handshake: Option<Handshake>,
    /// What to send, again and again, until the host answers.
    pub request: Packet,
    /// Whether the host has put it off because of wrong codes. That passes, so it keeps asking.
    pub put_off: bool,
}

impl Visitor {
    pub fn new(code: Code, wishes: Wishes) -> Self {
        let nonce = rand::random();
        let request = Packet::Knock { protocol: PROTOCOL, guest: nonce, padding: [0; 32] };
        Self { code, wishes, nonce, agreement: None, handshake: None, request, put_off: false }
    }

    /// Takes in the host's answer, which may change the request. Says how the visit has ended, if it has.
    pub fn hear(&mut self, packet: &Packet) -> Option<Result<Channel, NetError>> {
        let own = self.nonce;
        match packet {
            Packet::Challenge { guest, host }
                if *guest == own && matches!(self.request, Packet::Knock { .. }) =>
            {
                let (agreement, share) = KeyAgreement::begin(&self.code, Role::Guest, guest, host);
                (self.agreement, self.request) =
                    (Some(agreement), Packet::Greet { guest: own, host: *host, share });
                None
            }
            Packet::GreetBack { guest, share } if *guest == own => {
                let handshake = self.handshake.insert(self.agreement.take()?.finish(share)?);
                self.request = Packet::Join { guest: own, message: handshake.write(&self.wishes)? };
                self.put_off = false;
                None
            }
            Packet::Welcome { guest, message } if *guest == own => {
                match self.handshake.as_mut()?.read::<Option<String>>(message)? {
                    Some(difference) => Some(Err(NetError::Mismatch(printable(&difference)))),
                    None => self.handshake.take()?.into_channel().map(Ok),
                }
            }
            Packet::Refused { guest, why } if *guest == own => self.refused(*why).map(Err),
            _ => None,
        }
    }

    fn refused(&mut self, why: Refusal) -> Option<NetError> {
        self.put_off = why == Refusal::TooManyGuesses;
        match why {
            Refusal::TooManyGuesses => None,
            Refusal::Busy => Some(NetError::Busy),
            Refusal::WrongCode => Some(NetError::WrongCode),
            Refusal::Protocol(..PROTOCOL) => Some(NetError::HostTooOld),
            Refusal::Protocol(_) => Some(NetError::HostTooNew),
        }
    }
}
