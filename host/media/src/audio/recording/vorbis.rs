//! Ogg Vorbis files: the first stream in them.

use std::{
    fmt::Display,
    io::{Cursor, Read, Seek},
    sync::Arc,
};

use lewton::{
    audio::{PreviousWindowRight, read_audio_packet_generic},
    header::{IdentHeader, SetupHeader, read_header_ident, read_header_setup},
};
use ogg::{Packet, PacketReader};

use super::{Bytes, Decoder, codebooks, fold};
use crate::audio::{Frame, SoundError};

/// Packets before the sound: identification, comments and setup.
const HEADER_PACKETS: usize = 3;

/// What it takes to decode a stream, worked out once for all that play it.
pub(super) struct Headers {
    ident: IdentHeader,
    setup: SetupHeader,
    stream: u32,
}

impl Headers {
    pub fn read(bytes: &[u8]) -> Result<Self, SoundError> {
        let mut packets = PacketReader::new(Cursor::new(bytes));
        let first = packets.read_packet_expected().map_err(damaged)?;
        let ident = read_header_ident(&first.data)
            .map_err(|_| SoundError::unplayable("the Ogg file does not hold Vorbis sound"))?;
        let stream = first.stream_serial();
        // The comments are left unread: lewton would allocate whatever size they claim.
        next_packet(&mut packets, stream)?;
        let setup = next_packet(&mut packets, stream)?.data;
        if !codebooks::are_modest(&setup) {
            return Err(damaged("its codebooks are malformed or too large"));
        }
        let block_sizes = (ident.blocksize_0, ident.blocksize_1);
        let setup = read_header_setup(&setup, ident.audio_channels, block_sizes).map_err(damaged)?;
        Ok(Self { ident, setup, stream })
    }

    pub fn rate(&self) -> u32 {
        self.ident.audio_sample_rate
    }
}

pub(super) struct Vorbis {
    headers: Arc<Headers>,
    packets: PacketReader<Cursor<Bytes>>,
    overlap: PreviousWindowRight,
    packets_read: usize,
    frames_read: u64,
    ended: bool,
}

impl Vorbis {
    pub fn new(file: Cursor<Bytes>, headers: Arc<Headers>) -> Self {
        let (packets, overlap) = (PacketReader::new(file), PreviousWindowRight::new());
        Self { headers, packets, overlap, packets_read: 0, frames_read: 0, ended: false }
    }
}

impl Decoder for Vorbis {
    fn decode(&mut self, frames: &mut Vec<Frame>) -> Result<(), SoundError> {
        let Headers { ident, setup, stream } = &*self.headers;
        while frames.is_empty() && !self.ended {
            let packet = next_packet(&mut self.packets, *stream)?;
            self.packets_read += 1;
            self.ended = packet.last_in_stream();
            if self.packets_read <= HEADER_PACKETS || packet.data.is_empty() {
                continue;
            }
            let channels: Vec<Vec<f32>> =
                read_audio_packet_generic(ident, setup, &packet.data, &mut self.overlap).map_err(damaged)?;
            let mut count = channels.first().map_or(0, Vec::len) as u64;
            if self.ended {
                // The last packet is padded, which would be a gap in a loop.
                count = count.min(packet.absgp_page().saturating_sub(self.frames_read));
            }
            self.frames_read += count;
            // Where Vorbis has a centre channel, it comes before the right.
            let right = if matches!(channels.len(), 3 | 5..=8) { 2 } else { 1 };
            frames.extend(
                (0..count as usize).map(|at| fold(channels.iter().map(|channel| channel[at]), right)),
            );
        }
        Ok(())
    }
}

fn next_packet(packets: &mut PacketReader<impl Read + Seek>, stream: u32) -> Result<Packet, SoundError> {
    loop {
        match packets.read_packet() {
            Ok(Some(packet)) if packet.stream_serial() == stream => return Ok(packet),
            Ok(Some(_)) => {}
            Ok(None) | Err(ogg::OggReadError::ReadError(_)) => {
                return Err(SoundError::unplayable("the Ogg file is cut short"));
            }
            Err(error) => return Err(damaged(error)),
        }
    }
}

fn damaged(reason: impl Display) -> SoundError {
    SoundError::unplayable(format!("the Ogg file is damaged: {reason}"))
}
