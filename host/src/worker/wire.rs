//! What console and worker say to each other, in frames of a length and then that many bytes.
//!
//! The console opens with three things: the names of the cartridge's files, the library, and each file. The worker
//! answers with [`Reply::Loaded`]. From then on a frame is a list of [`Request`]s, and gets one [`Message::Answer`].
//! Both ends are the same program, so none of this has a version.

use std::io::{self, Read};

use multicart_sdk::{
    Player, Status, View,
    console::{Effect, Picture, Signal},
};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::Fault;
use crate::limits::{MIB, SNAPSHOT};

/// The longest reply to anything but a request for a library's files.
pub const LONGEST_REPLY: usize = 3 * SNAPSHOT + MIB;
/// More effects than this in one run of ticks would only be noise, and are dropped.
pub const MOST_EFFECTS: usize = 64;

/// One thing that a player did, and how many ticks had been played by then.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stroke {
    pub tick: u32,
    pub player: Player,
    pub signal: Signal,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// The files that the export macro embedded.
    Files,
    /// Starts anew from an encoded `Setup`, with no bots.
    Start(ByteBuf),
    /// Goes to a snapshot, with no bots. With `reload`, it is an earlier build's.
    Restore {
        snapshot: ByteBuf,
        reload: bool,
    },
    SeatBot(Player, String),
    Run(Run),
    /// What a seated bot would press now, for the caller to deliver.
    Think(Player),
    Draw(View),
    Snapshot,
    Hash,
    Inspect,
}

/// Plays ticks until they or the game are over. Seated bots play too, if asked to.
#[derive(Debug, Serialize, Deserialize)]
pub struct Run {
    /// The number of the first tick.
    pub from: u32,
    pub ticks: u32,
    /// In order of tick.
    pub strokes: Vec<Stroke>,
    pub bots: bool,
    pub effects: bool,
    /// Draws afterwards, unless the game is over: a fault in drawing the end must not cost the result.
    pub draw: Option<View>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Ran {
    pub ticks: u32,
    pub status: Status,
    /// What the bots did, in order of tick.
    pub strokes: Vec<Stroke>,
    pub effects: Vec<Effect>,
    pub picture: Option<Picture>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// Names the protections that this kernel could not give.
    Loaded {
        unconfined: Option<String>,
    },
    Files(Vec<(String, ByteBuf)>),
    Started(Status),
    Seated,
    Ran(Ran),
    Thought(Vec<Signal>),
    Drawn(Picture),
    Snapshot(ByteBuf),
    Hash(u64),
    Inspected(String),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Message {
    /// A call into the cartridge has returned and more follow, so the watchdog may start afresh.
    Progress,
    /// A reply to each request, or the first fault.
    Answer(Result<Vec<Reply>, Fault>),
}

/// A value with its length before it.
pub fn frame(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = postcard::to_extend(value, vec![0; 4]).expect("wire types have known lengths");
    let length = length_prefix(bytes.len() - 4);
    bytes[..4].copy_from_slice(&length);
    bytes
}

pub fn length_prefix(length: usize) -> [u8; 4] {
    u32::try_from(length).unwrap_or(u32::MAX).to_le_bytes()
}

/// Reads the bytes of one frame, unless there are more than `limit`.
pub fn read_frame(source: &mut impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    source.read_exact(&mut length)?;
    let length = u32::from_le_bytes(length) as usize;
    if length > limit {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let mut bytes = vec![0; length];
    source.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// Reads what a worker sent.
pub fn parse_message(bytes: &[u8]) -> Result<Message, Fault> {
    postcard::from_bytes(bytes).map_err(|_| Fault::nonsense())
}
