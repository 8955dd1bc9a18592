//! WAV, Ogg Vorbis, FLAC and MP3 files. A long one stays as it is in memory and is decoded as it plays, so it starts
//! as quickly as a short one.

mod circuit;
mod decoder;
mod loop_points;
mod playback;
mod wav;

use std::sync::Arc;

use decoder::Decoder;
use loop_points::LoopPoints;
pub(super) use playback::Playback;

use super::{Frame, SoundError};

/// A recording of up to this many frames is decoded once and kept, so that to play or loop it costs almost nothing.
const MOST_KEPT_FRAMES: usize = 1 << 15;

/// A file's bytes, shared by all that play it.
#[derive(Clone)]
struct Encoded {
    bytes: Arc<Vec<u8>>,
    /// Where the sound ends, for a format that pads its last block and a decoder that does not know it.
    frames: Option<u64>,
}

impl AsRef<[u8]> for Encoded {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

pub(super) struct Recording {
    file: Encoded,
    rate: u32,
    loop_points: LoopPoints,
    /// All of it, if it is short.
    kept: Option<Vec<Frame>>,
    /// A WAV file that ends before its header says. What is there plays.
    cut_short: bool,
}

impl Recording {
    /// Goes by the content, whatever the file is called.
    pub fn open(mut bytes: Vec<u8>) -> Result<Self, SoundError> {
        let wav::Tidied { frames, cut_short, loop_points } = wav::tidy(&mut bytes)?;
        let file = Encoded { bytes: Arc::new(bytes), frames };
        let (mut decoder, mut start) = (Decoder::new(file.clone())?, Vec::new());
        while start.len() <= MOST_KEPT_FRAMES && decoder.decode(&mut start)? {}
        if start.is_empty() {
            return Err(SoundError::Empty);
        }
        start.shrink_to_fit();
        let kept = Some(start).filter(|start| start.len() <= MOST_KEPT_FRAMES);
        let loop_points = loop_points.unwrap_or(decoder.loop_points);
        Ok(Self { file, rate: decoder.rate(), loop_points, kept, cut_short })
    }

    /// About how many bytes it holds.
    pub fn weight(&self) -> usize {
        self.file.bytes.len() + self.kept.as_deref().map_or(0, size_of_val)
    }

    /// Decodes all of it, and also reports the losses that playing passes over.
    pub fn verify(&self) -> Result<(), SoundError> {
        let (mut decoder, mut frames) = (Decoder::new(self.file.clone())?, Vec::new());
        while decoder.decode(&mut frames)? {
            frames.clear();
        }
        if self.cut_short { Err(SoundError::CutShort) } else { decoder.loss().map_or(Ok(()), Err) }
    }
}

/// A place in a recording.
struct Cursor {
    recording: Arc<Recording>,
    /// `None` at the start, and for a recording that is kept.
    decoder: Option<Decoder>,
    decoded: Vec<Frame>,
    /// How many of the kept or decoded frames have been given.
    taken: usize,
    /// How many frames have been given in all.
    given: u64,
    has_ended: bool,
}

impl Cursor {
    fn new(recording: Arc<Recording>) -> Self {
        Self { recording, decoder: None, decoded: Vec::new(), taken: 0, given: 0, has_ended: false }
    }

    /// The next frame, until the end.
    fn next(&mut self) -> Result<Option<Frame>, SoundError> {
        if self.recording.kept.is_none() && self.taken == self.decoded.len() && !self.has_ended {
            self.decoded.clear();
            self.taken = 0;
            let start = || Decoder::new(self.recording.file.clone());
            let mut decoder = self.decoder.take().map_or_else(start, Ok)?;
            self.has_ended = !decoder.decode(&mut self.decoded)?;
            self.decoder = Some(decoder);
        }
        let frame = self.recording.kept.as_ref().unwrap_or(&self.decoded).get(self.taken).copied();
        if frame.is_some() {
            self.taken += 1;
            self.given += 1;
        }
        Ok(frame)
    }
}
