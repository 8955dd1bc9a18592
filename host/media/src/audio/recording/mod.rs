//! WAV and Ogg files. They stay as they are in memory and are decoded as they play, so a long one costs no more
//! to start than a short one.

mod codebooks;
mod playback;
mod vorbis;
mod wav;

use std::{
    io::Cursor,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

pub(super) use playback::Playback;

use super::{Frame, SoundError, tame};

const HIGHEST_RATE: u32 = 768_000;

/// A file's bytes, shared by all that play it.
#[derive(Clone)]
struct Bytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// Reads a recording from its start.
trait Decoder: Send {
    /// Appends some frames, or none at the end.
    fn decode(&mut self, frames: &mut Vec<Frame>) -> Result<(), SoundError>;
}

enum Format {
    Wav,
    Vorbis(Arc<vorbis::Headers>),
}

pub(super) struct Recording {
    bytes: Bytes,
    format: Format,
    rate: u32,
}

impl Recording {
    /// Goes by the content, whatever the file is called.
    pub fn open(bytes: Vec<u8>) -> Result<Self, SoundError> {
        let bytes = Bytes(Arc::new(bytes));
        let (format, rate) = guarded(|| match bytes.0.first_chunk() {
            Some(b"RIFF") => Ok((Format::Wav, wav::Wav::new(Cursor::new(bytes.clone()))?.rate())),
            Some(b"OggS") => {
                let headers = vorbis::Headers::read(&bytes.0)?;
                let rate = headers.rate();
                Ok((Format::Vorbis(Arc::new(headers)), rate))
            }
            _ => Err(SoundError::unplayable("it is neither a WAV nor an Ogg file")),
        })?;
        if !(1..=HIGHEST_RATE).contains(&rate) {
            return Err(SoundError::unplayable(format!(
                "its sample rate, {rate}, is not from 1 to {HIGHEST_RATE}"
            )));
        }
        Ok(Self { bytes, format, rate })
    }

    pub fn weight(&self) -> usize {
        self.bytes.0.len()
    }

    /// Decodes all of it.
    pub fn verify(self: Arc<Self>) -> Result<(), SoundError> {
        let mut reader = Reader::new(self);
        while reader.refill()? {}
        Ok(())
    }
}

/// Goes through a recording once, a bufferful at a time.
struct Reader {
    recording: Arc<Recording>,
    decoder: Option<Box<dyn Decoder>>,
    frames: Vec<Frame>,
}

impl Reader {
    fn new(recording: Arc<Recording>) -> Self {
        Self { recording, decoder: None, frames: Vec::new() }
    }

    /// Replaces `frames` with the next ones. At the end it says false, and the next call starts over.
    fn refill(&mut self) -> Result<bool, SoundError> {
        self.frames.clear();
        let at_start = self.decoder.is_none();
        guarded(|| {
            let file = Cursor::new(self.recording.bytes.clone());
            let mut decoder: Box<dyn Decoder> = match (self.decoder.take(), &self.recording.format) {
                (Some(decoder), _) => decoder,
                (None, Format::Wav) => Box::new(wav::Wav::new(file)?),
                (None, Format::Vorbis(headers)) => Box::new(vorbis::Vorbis::new(file, Arc::clone(headers))),
            };
            decoder.decode(&mut self.frames)?;
            self.decoder = (!self.frames.is_empty()).then_some(decoder);
            Ok(())
        })?;
        if at_start && self.frames.is_empty() {
            return Err(SoundError::unplayable("it holds no sound"));
        }
        Ok(!self.frames.is_empty())
    }
}

/// A decoder that panics on a damaged file must not take the console with it.
fn guarded<T>(decode: impl FnOnce() -> Result<T, SoundError>) -> Result<T, SoundError> {
    catch_unwind(AssertUnwindSafe(decode))
        .unwrap_or_else(|_| Err(SoundError::unplayable("the file is damaged")))
}

/// Folds any number of channels into two. The left is the first, and those besides `right` go to the middle.
fn fold(channels: impl ExactSizeIterator<Item = f32>, right: usize) -> Frame {
    let count = channels.len();
    let share = if count == 1 { 1.0 } else { 0.7 / (count as f32 - 2.0).max(1.0).sqrt() };
    let mut frame = [0.0; 2];
    for (channel, sample) in channels.map(|sample| tame(sample, -2.0, 2.0, 0.0)).enumerate() {
        match channel {
            0 if count > 1 => frame[0] += sample,
            _ if channel == right => frame[1] += sample,
            _ => frame = frame.map(|side| side + sample * share),
        }
    }
    frame
}
