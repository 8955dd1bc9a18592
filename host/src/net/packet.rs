//! What consoles say to each other, as bytes. Reading them has no effects and cannot panic.

use multicart_sdk::Player;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_bytes::ByteBuf;

use super::{
    Roster,
    board::{Board, Report},
};

const MAGIC: &[u8] = b"multicart";
/// Any change to these types, or to those of GGRS, needs a new one. `Knock` and `Refused` can never change, since
/// they are how two versions tell each other so. Multicart 1.0 has protocol 1.
pub const PROTOCOL: u8 = 2;
/// A longer datagram is dropped unread. Only ticks that are crammed with input need more than one IP packet.
pub const LONGEST: usize = 16 * 1024;

pub type Nonce = [u8; 16];

/// One datagram. Each of the handshake's names the guest's nonce, so an answer cannot be forged blind.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Packet {
    /// The padding makes it longer than any answer, so it cannot be used to amplify traffic to a forged address.
    Knock {
        protocol: u8,
        guest: Nonce,
        padding: [u8; 32],
    },
    Refused {
        guest: Nonce,
        why: Refusal,
    },
    Challenge {
        guest: Nonce,
        host: Nonce,
    },
    /// The guest's half of SPAKE2.
    Greet {
        guest: Nonce,
        host: Nonce,
        share: ByteBuf,
    },
    /// The host's half.
    GreetBack {
        guest: Nonce,
        share: ByteBuf,
    },
    /// The first message of Noise, with the guest's wishes. It opens only if the two codes are the same.
    Join {
        guest: Nonce,
        message: ByteBuf,
    },
    /// The second, which says what differs if the guest is not let in.
    Welcome {
        guest: Nonce,
        message: ByteBuf,
    },
    /// A [`Word`].
    Talk(Sealed),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    Protocol(u8),
    Busy,
    WrongCode,
    TooManyGuesses,
}

/// Bytes that only the two ends of a [`Channel`](super::cipher::Channel) can write or read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sealed {
    pub number: u64,
    pub body: ByteBuf,
}

/// What the host and an admitted guest say.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Word {
    /// The sender's clock, for `Echo` to bring back.
    Ping(u64),
    Echo(u64),
    /// Sent several times a second, so a lost one does not matter.
    Bulletin(Bulletin),
    Bye(Bulletin),
    /// A guest asks for these pieces of the terms.
    Ask(Vec<u16>),
    Piece(u16, ByteBuf),
    Game(Letter),
}

/// How things stand at one console.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bulletin {
    Guest(Report),
    /// A host that waits for more players.
    Lobby(Roster),
    /// A host that has begun. It gives the guest's seat, and the length of the terms in bytes.
    Match {
        seat: Player,
        terms: u32,
        board: Box<Board>,
    },
}

/// A message of GGRS.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Letter {
    /// The number of its [`Leg`](super::board::Leg).
    pub leg: u32,
    /// The other console: whom it is for as it is sent, and whom it is from as it is delivered.
    pub other: Player,
    pub message: ByteBuf,
}

impl Packet {
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        decode(bytes.strip_prefix(MAGIC).filter(|_| bytes.len() <= LONGEST)?)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [MAGIC, &encode(self)].concat()
    }
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("wire types have known lengths")
}

/// `None` unless the bytes are exactly one value.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::take_from_bytes(bytes).ok().and_then(|(value, rest)| rest.is_empty().then_some(value))
}
