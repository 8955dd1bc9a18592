//! What two consoles say to each other, as bytes. Reading them has no effects and cannot panic.

use multicart_engine::play::StateHash;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

const MAGIC: &[u8] = b"multicart";
/// Any change to these types, or to those of GGRS, needs a new one. `Knock` and `Refused` can never change, since
/// they are how two versions tell each other so.
pub const PROTOCOL: u8 = 1;
/// A longer datagram is dropped unread.
pub const LONGEST: usize = 4096;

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
    /// The guest's [`Offer`](super::Offer), whose seal proves the code.
    Join {
        guest: Nonce,
        host: Nonce,
        offer: Sealed,
    },
    /// The host's offer.
    Welcome(Sealed),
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

/// Bytes that only the holder of a key can have written. Anyone can read them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sealed {
    pub number: u64,
    #[serde(with = "serde_bytes")]
    pub body: Vec<u8>,
    pub tag: [u8; 32],
}

/// What admitted consoles say.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Word {
    /// Sent several times a second. `clock` is the sender's, for `Echo` to bring back.
    Pulse {
        clock: u64,
        report: Report,
    },
    Echo {
        clock: u64,
    },
    /// A message of GGRS.
    Game {
        round: u32,
        #[serde(with = "serde_bytes")]
        message: Vec<u8>,
    },
    Bye(Report),
}

/// A console's state in the match. Each pulse repeats it, so a lost one does not matter.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// How many rematches there have been.
    pub round: u32,
    pub goal: Goal,
    /// The latest confirmed state that is due for comparing.
    pub check: Option<HashCheck>,
    /// The state that this round ended in.
    pub last: Option<HashCheck>,
    /// The tick at which the two games were found to differ.
    pub desync: Option<u32>,
    pub wants_rematch: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct HashCheck {
    pub tick: u32,
    pub hash: StateHash,
    pub over: bool,
}

/// How far a side means to play.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// Its script has not ended.
    #[default]
    Unknown,
    /// Its script ended at this tick.
    Tick(u32),
    /// A bot that plays as long as the other side does.
    Any,
    /// A console with a window, which plays until the game is over.
    End,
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
