//! Requests and replies as bytes on a worker's line, in frames of a length and then that many bytes.
//!
//! The console opens with three things: the [`Contents`], the library or module, and each file. The worker
//! answers with [`Message::Loaded`]. From then on a frame is a list of requests, and gets one [`Message::Answer`].

use std::io::{self, Read};

use multicart_engine::worker::{Fault, Reply};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub struct Contents {
    pub is_module: bool,
    /// Of the files that the code may read.
    pub names: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Message {
    /// A call into the cartridge has returned and more follow, so the watchdog may start afresh.
    StillBusy,
    /// The protections that this kernel could not give, or why the library did not load.
    Loaded(Result<Option<String>, Fault>),
    /// A reply to each request, or the first fault.
    Answer(Result<Vec<Reply>, Fault>),
}

/// A value with its length before it.
pub fn frame(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = postcard::to_io(value, vec![0; 4]).expect("wire types have known lengths");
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
