//! Rewrites the header of a WAV file in the one form that symphonia is sure to read.
//!
//! symphonia refuses a file with a wrong length or a malformed tag, though the sound in it is whole, and it knows
//! neither the big-endian nor the 64-bit container. All of those come from everyday tools.

use std::ops::Range;

use super::LoopPoints;
use crate::audio::SoundError;

const PCM: u16 = 1;
const MS_ADPCM: u16 = 2;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const IMA_ADPCM: u16 = 0x11;
const GSM: u16 = 0x31;
const MP3: u16 = 0x55;
/// The real encoding follows at byte 24 of the format.
const EXTENSIBLE: u16 = 0xfffe;
/// A program that writes to a pipe cannot know the length, and declares one of about 2 GiB or more.
const UNKNOWN_LENGTH: usize = 1 << 30;
/// symphonia takes little more than this many channels, so any further ones are left out.
const MOST_CHANNELS: u16 = 24;

/// What the old header said that the new one does not.
#[derive(Default)]
pub(super) struct Tidied {
    /// The length of an ADPCM sound, without the padding of its last block.
    pub frames: Option<u64>,
    pub cut_short: bool,
    pub loop_points: Option<LoopPoints>,
}

/// Leaves only the format and the samples. A file of another kind stays as it is.
pub(super) fn tidy(file: &mut Vec<u8>) -> Result<Tidied, SoundError> {
    if !matches!(file.first_chunk(), Some(b"RIFF" | b"RIFX" | b"RF64")) {
        return Ok(Tidied::default());
    }
    if file.get(8..12).ok_or(SoundError::CutShort)? != b"WAVE" {
        return Err(SoundError::UnknownFormat);
    }
    let chunks = Chunks { file, big_endian: file[3] == b'X' };
    let (format, mut data) = chunks.find(b"fmt ").zip(chunks.find(b"data")).ok_or(SoundError::CutShort)?;
    if let Some(sizes) = chunks.find(b"ds64") {
        data.end = data.start.saturating_add(chunks.number(sizes.start + 8, 4));
    }
    let cut_short = data.end > file.len() && data.len() < UNKNOWN_LENGTH;
    data.end = data.end.min(file.len());
    let loop_points = chunks.first_loop();

    let short = |at: usize| chunks.number(format.start + at, 2) as u16;
    let (mut channels, rate, block, bits) =
        (short(2), chunks.number(format.start + 4, 4) as u32, short(12), short(14));
    let is_extensible = short(0) == EXTENSIBLE;
    let encoding = short(if is_extensible { 24 } else { 0 });
    if channels == 0 {
        return Err(SoundError::Damaged("it has no channels"));
    }
    // Bytes to a sample. One of 12 or 20 bits fills the top of its bytes, so it reads as one of 16 or 24.
    let width = bits.div_ceil(8).max(Some(block / channels).filter(|&width| width <= 4).unwrap_or(0));
    let (bits_written, extra, frames) = match (encoding, width) {
        (PCM, 1..=4) | (FLOAT, 4 | 8) | (A_LAW | MU_LAW, 1) => (width * 8, 0, None),
        (MS_ADPCM | IMA_ADPCM, _) if bits == 4 => {
            let declared = chunks.find(b"fact").map(|fact| chunks.number(fact.start, 4) as u64);
            // The decoder has the coefficients built in, and only skips this many bytes.
            (bits, if encoding == MS_ADPCM { 32 } else { 2 }, declared.filter(|&frames| frames > 0))
        }
        (MP3, _) => {
            file.truncate(data.end);
            file.drain(..data.start);
            return Ok(Tidied { frames: None, cut_short, loop_points });
        }
        (GSM, _) => return Err(SoundError::Unsupported("a WAV file of GSM sound".into())),
        _ => {
            return Err(SoundError::Unsupported(format!(
                "a WAV file of {bits}-bit sound in encoding {encoding}"
            )));
        }
    };

    if chunks.big_endian && extra == 0 {
        file[data.clone()].chunks_exact_mut(width.into()).for_each(<[u8]>::reverse);
    }
    if (encoding, bits, width) == (PCM, 24, 4) && !is_extensible {
        // ALSA's recorder puts these in the lower three of their four bytes.
        file[data.clone()]
            .as_chunks_mut()
            .0
            .iter_mut()
            .for_each(|sample| *sample = (u32::from_le_bytes(*sample) << 8).to_le_bytes());
    }
    if channels > MOST_CHANNELS && extra == 0 {
        let [old, new] = [channels, MOST_CHANNELS].map(|count| usize::from(count) * usize::from(width));
        let count = data.len() / old;
        (0..count)
            .for_each(|frame| file[data.start..].copy_within(frame * old..frame * old + new, frame * new));
        (channels, data.end) = (MOST_CHANNELS, data.start + count * new);
    }
    let shorts = [encoding, channels, rate as u16, (rate >> 16) as u16, 0, 0, block, bits_written, extra];
    let mut format = shorts.map(u16::to_le_bytes).as_flattened().to_vec();
    format.resize(format.len() + usize::from(extra), 0);
    let [format_length, data_length] = [format.len(), data.len()].map(|length| (length as u32).to_le_bytes());
    let header =
        [&b"RIFF\xff\xff\xff\xffWAVEfmt "[..], &format_length, &format, b"data", &data_length].concat();
    file.truncate(data.end);
    file.splice(..data.start, header);
    Ok(Tidied { frames, cut_short, loop_points })
}

struct Chunks<'a> {
    file: &'a [u8],
    big_endian: bool,
}

impl Chunks<'_> {
    /// A number of so many bytes, or 0 past the end.
    fn number(&self, at: usize, length: usize) -> usize {
        let bytes = self.file.get(at..at + length).unwrap_or_default().iter();
        let push = |number: usize, &byte: &u8| number << 8 | usize::from(byte);
        if self.big_endian { bytes.fold(0, push) } else { bytes.rfold(0, push) }
    }

    /// The first loop of the sampler chunk, which gives the last frame that is played.
    fn first_loop(&self) -> Option<LoopPoints> {
        let sampler = self.find(b"smpl").filter(|body| body.len() >= 52 && body.end <= self.file.len())?;
        let [count, first, last] = [28, 44, 48].map(|at| self.number(sampler.start + at, 4) as u64);
        (count > 0).then(|| LoopPoints::new(first, (last > first).then_some(last + 1)))
    }

    /// Where the body of the first chunk with this name is said to be. It may reach past the end.
    fn find(&self, name: &[u8; 4]) -> Option<Range<usize>> {
        let mut at = 12;
        loop {
            let header = self.file.get(at..)?.first_chunk::<8>()?;
            let body = at + 8..(at + 8).saturating_add(self.number(at + 4, 4));
            if header.starts_with(name) {
                return Some(body);
            }
            // A chunk of odd length is followed by a byte of padding, which some programs leave out.
            let unpadded = matches!(self.file.get(body.end..)?.first_chunk(), Some(b"fmt " | b"data"));
            at = body.end + if unpadded { 0 } else { body.len() % 2 };
        }
    }
}
