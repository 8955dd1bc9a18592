//! From the code to an encrypted channel.
//!
//! SPAKE2 turns the short code into a strong key. Nothing that it sends lets a code be tested offline, so each
//! handshake is worth one guess. That key then opens a Noise handshake, whose ciphers carry all that follows.

use std::{fmt, str::FromStr};

use serde::{Serialize, de::DeserializeOwned};
use serde_bytes::ByteBuf;
use snow::{Builder, HandshakeState, StatelessTransportState};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::{
    Role,
    packet::{Nonce, Sealed, decode, encode},
};

const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
/// The most that Noise adds to a message: a public key and a tag.
const OVERHEAD: usize = 32 + 16;

/// What a guest must know. Case, spaces and dashes do not count.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Code(String);

impl Code {
    /// The length of a code that the console makes up.
    pub const DIGITS: usize = 6;

    pub fn fresh() -> Self {
        Self((0..Self::DIGITS).map(|_| rand::random_range('0'..='9')).collect())
    }
}

impl FromStr for Code {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let code = text.replace(|it: char| it.is_whitespace() || it == '-', "").to_uppercase();
        if code.is_empty() { Err("a code cannot be empty") } else { Ok(Self(code)) }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// One side of SPAKE2, between sending its share and getting the other's.
pub struct KeyAgreement(Spake2<Ed25519Group>, Role);

impl KeyAgreement {
    /// Also gives the share to send.
    pub fn begin(code: &Code, role: Role, guest: &Nonce, host: &Nonce) -> (Self, ByteBuf) {
        let start = if role == Role::Guest { Spake2::start_a } else { Spake2::start_b };
        let identity = |side: &[u8], nonce: &Nonce| Identity::new(&[side, nonce].concat());
        let (guest, host) = (identity(b"multicart guest", guest), identity(b"multicart host", host));
        let (state, share) = start(&Password::new(&code.0), &guest, &host);
        (Self(state, role), share.into())
    }

    /// `None` if the share is malformed. A wrong code shows only in the handshake.
    pub fn finish(self, theirs: &[u8]) -> Option<Handshake> {
        let key = self.0.finish(theirs).ok()?.try_into().ok()?;
        let builder = Builder::new(NOISE.parse().ok()?).psk(0, &key).ok()?;
        let state = if self.1 == Role::Guest { builder.build_initiator() } else { builder.build_responder() };
        state.ok().map(|state| Handshake(state.into()))
    }
}

/// The two messages of Noise. The guest writes the first, and the host the second.
pub struct Handshake(Box<HandshakeState>);

impl Handshake {
    pub fn write(&mut self, value: &impl Serialize) -> Option<ByteBuf> {
        transform(&encode(value), |plain, sealed| self.0.write_message(plain, sealed)).map(Into::into)
    }

    pub fn read<T: DeserializeOwned>(&mut self, message: &[u8]) -> Option<T> {
        decode(&transform(message, |sealed, plain| self.0.read_message(sealed, plain))?)
    }

    pub fn into_channel(self) -> Option<Channel> {
        let ciphers = self.0.into_stateless_transport_mode().ok()?.into();
        Some(Channel { ciphers, sent: 0, newest: 0, opened: 0 })
    }
}

/// Seals this side's packets and opens the other's, in any order. One that is replayed or reflected does not open.
pub struct Channel {
    ciphers: Box<StatelessTransportState>,
    sent: u64,
    /// The highest number opened.
    newest: u64,
    /// Bit `n` is set if `newest - n` has been opened.
    opened: u128,
}

impl Channel {
    pub fn seal(&mut self, value: &impl Serialize) -> Option<Sealed> {
        self.sent += 1;
        let body =
            transform(&encode(value), |plain, sealed| self.ciphers.write_message(self.sent, plain, sealed));
        Some(Sealed { number: self.sent, body: body?.into() })
    }

    pub fn open<T: DeserializeOwned>(&mut self, Sealed { number, body }: &Sealed) -> Option<T> {
        let plain = transform(body, |sealed, plain| self.ciphers.read_message(*number, sealed, plain))?;
        let shifted = |bits: u128, by: u64| bits.checked_shl(by.try_into().ok()?);
        if *number > self.newest {
            self.opened = shifted(self.opened, number - self.newest).unwrap_or(0);
            self.newest = *number;
        }
        self.opened |= shifted(1, self.newest - number).filter(|bit| self.opened & bit == 0)?;
        decode(&plain)
    }
}

/// Makes a call of snow that fills a buffer and says how much of it is used.
fn transform(
    input: &[u8],
    call: impl FnOnce(&[u8], &mut [u8]) -> Result<usize, snow::Error>,
) -> Option<Vec<u8>> {
    let mut output = vec![0; input.len() + OVERHEAD];
    let length = call(input, &mut output).ok()?;
    output.truncate(length);
    Some(output)
}
