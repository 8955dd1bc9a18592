//! The code, and the keys that are derived from it. They prove who wrote a packet, but do not encrypt it.

use std::{fmt, str::FromStr};

use multicart_sdk::Player;
use serde::{Serialize, de::DeserializeOwned};

use super::packet::{Nonce, Sealed, decode, encode};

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

/// Seals this side's packets and opens the other's. A packet that is replayed or reflected does not open.
pub struct Seals {
    key: [u8; 32],
    own: Player,
    sent: u64,
    /// The highest number opened.
    newest: u64,
    /// Bit `n` is set if `newest - n` has been opened.
    opened: u128,
}

impl Seals {
    pub fn new(code: &Code, guest: &Nonce, host: &Nonce, own: Player) -> Self {
        let key = blake3::derive_key("multicart match key 1", &[guest, host, code.0.as_bytes()].concat());
        Self { key, own, sent: 0, newest: 0, opened: 0 }
    }

    /// A number that both sides know and that neither chose.
    pub fn chance(&self) -> [u8; 32] {
        blake3::derive_key("multicart match seeds 1", &self.key)
    }

    pub fn seal(&mut self, value: &impl Serialize) -> Sealed {
        self.sent += 1;
        let body = encode(value);
        Sealed { number: self.sent, tag: self.tag(self.own, self.sent, &body).into(), body }
    }

    pub fn open<T: DeserializeOwned>(&mut self, sealed: &Sealed) -> Option<T> {
        // A `blake3::Hash` compares in constant time.
        if self.tag(self.own.other(), sealed.number, &sealed.body) != sealed.tag {
            return None;
        }
        let shifted = |bits: u128, by: u64| bits.checked_shl(by.try_into().ok()?);
        if sealed.number > self.newest {
            self.opened = shifted(self.opened, sealed.number - self.newest).unwrap_or(0);
            self.newest = sealed.number;
        }
        self.opened |= shifted(1, self.newest - sealed.number).filter(|bit| self.opened & bit == 0)?;
        decode(&sealed.body)
    }

    fn tag(&self, writer: Player, number: u64, body: &[u8]) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new_keyed(&self.key);
        hasher.update(&[writer.index() as u8]).update(&number.to_le_bytes()).update(body).finalize()
    }
}
