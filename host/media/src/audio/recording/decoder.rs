//! One pass through a sound file with symphonia, within bounds of memory and time.

use std::{
    io::{self, ErrorKind, Read},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use symphonia::core::{
    codecs::audio::{
        AudioDecoder,
        well_known::{CODEC_ID_FLAC, CODEC_ID_MP3, CODEC_ID_OPUS, CODEC_ID_VORBIS},
    },
    errors::Error,
    formats::{FormatReader, TrackType},
    io::{MediaSourceStream, ReadOnlySource},
};

use super::{Encoded, LoopPoints};
use crate::{
    audio::{Frame, SoundError, tame},
    limits::{RECORDING_HEADER, RECORDING_TAGS, SAMPLE_RATE, VORBIS_VALUES},
};

/// A jump of this many frames in the timestamps is a lost page or block. Encoders leave smaller ones.
const LEAST_GAP: i64 = 4096;

pub(super) struct Decoder {
    packets: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    allowance: Arc<AtomicUsize>,
    track: u32,
    rate: u32,
    pub loop_points: LoopPoints,
    /// The frames that the file says it has, and those given so far.
    declared: Option<u64>,
    given: u64,
    /// Frames past this many are padding.
    end: u64,
    next_timestamp: Option<i64>,
    has_gap: bool,
    samples: Vec<f32>,
}

impl Decoder {
    pub fn new(file: Encoded) -> Result<Self, SoundError> {
        let allowance = Arc::new(AtomicUsize::new(RECORDING_HEADER));
        guarded(|| Self::open(file, Arc::clone(&allowance))).map_err(|error| or_spent(error, &allowance))
    }

    fn open(file: Encoded, allowance: Arc<AtomicUsize>) -> Result<Self, SoundError> {
        let end = file.frames.unwrap_or(u64::MAX);
        // symphonia searches an Ogg file of a codec that it does not know to its end, and then finds it cut short.
        let codec = file.bytes.get(28..33).filter(|_| file.bytes.starts_with(b"OggS"));
        let is_foreign = codec.is_some_and(|codec| !matches!(codec, b"\x01vorb" | b"\x7fFLAC"));
        let source = Metered { file: io::Cursor::new(file), allowance: Arc::clone(&allowance) };
        // Given a source that can seek, symphonia would cut an MP3 with no length tag at a guessed length.
        let stream = MediaSourceStream::new(Box::new(ReadOnlySource::new(source)), Default::default());
        let probed = symphonia::default::get_probe().probe(
            &Default::default(),
            stream,
            Default::default(),
            Default::default(),
        );
        let mut packets = probed.map_err(|error| match error {
            Error::Unsupported(_) => SoundError::UnknownFormat,
            _ if is_foreign => SoundError::UnknownFormat,
            other => other.into(),
        })?;
        let mut log = packets.metadata();
        while log.pop().is_some() {}
        if log.current().is_some_and(|last| last.media.tags.len() + last.media.visuals.len() > RECORDING_TAGS)
        {
            return Err(SoundError::ManyTags);
        }

        let tags = log.current().map(|last| {
            let of_tracks = last.per_track.iter().flat_map(|track| &track.metadata.tags);
            Vec::from_iter(last.media.tags.iter().chain(of_tracks).take(RECORDING_TAGS).cloned())
        });

        let track = packets.default_track(TrackType::Audio).ok_or(SoundError::UnknownFormat)?;
        let parameters =
            track.codec_params.as_ref().and_then(|it| it.audio()).ok_or(SoundError::UnknownFormat)?;
        if parameters.codec == CODEC_ID_OPUS {
            return Err(SoundError::Unsupported("Opus sound".into()));
        }
        let setup = parameters.extra_data.as_deref().unwrap_or_default();
        if parameters.codec == CODEC_ID_VORBIS && codebook_values(setup) > VORBIS_VALUES {
            return Err(SoundError::LargeCodebooks);
        }
        let rate = parameters.sample_rate.unwrap_or(0);
        if !(1..=SAMPLE_RATE).contains(&rate) {
            return Err(SoundError::SampleRate(rate));
        }
        Ok(Self {
            codec: symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default())?,
            allowance,
            track: track.id,
            rate,
            loop_points: LoopPoints::of_tags(tags.iter().flatten(), rate),
            declared: track.num_frames.filter(|_| parameters.codec == CODEC_ID_FLAC),
            given: 0,
            end,
            next_timestamp: None,
            has_gap: false,
            samples: Vec::new(),
            packets,
        })
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Appends one frame or more, or says false at the end.
    pub fn decode(&mut self, frames: &mut Vec<Frame>) -> Result<bool, SoundError> {
        self.allowance.store(RECORDING_HEADER, Ordering::Relaxed);
        guarded(|| self.next_frames(frames)).map_err(|error| or_spent(error, &self.allowance))
    }

    fn next_frames(&mut self, frames: &mut Vec<Frame>) -> Result<bool, SoundError> {
        let (before, is_mp3) = (frames.len(), self.codec.codec_params().codec == CODEC_ID_MP3);
        while frames.len() == before {
            let packet = match self.packets.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track && !packet.data.is_empty() => packet,
                Ok(Some(_)) => continue,
                // Of Ogg files that were joined end to end, only the first plays.
                Ok(None) | Err(Error::ResetRequired) => return Ok(false),
                Err(error) => return Err(error.into()),
            };
            let (start, length) = (packet.pts.get(), packet.block_dur().get() as i64);
            let expected = self.next_timestamp.replace(start.saturating_add(length));
            self.has_gap |= expected.is_some_and(|expected| start.saturating_sub(expected) >= LEAST_GAP);
            let decoded = match self.codec.decode(&packet) {
                // An MP3 file may start in the middle of a stream, or end in a tag that looks like a frame.
                Err(Error::DecodeError(_) | Error::IoError(_)) if is_mp3 => continue,
                decoded => decoded?,
            };
            decoded.copy_to_vec_interleaved(&mut self.samples);
            let wanted = usize::try_from(self.end - self.given).unwrap_or(usize::MAX);
            frames.extend(self.samples.chunks_exact(decoded.num_planes()).take(wanted).map(fold));
        }
        self.given += (frames.len() - before) as u64;
        Ok(true)
    }

    /// After the end: whether a part of the sound was missing.
    pub fn loss(&self) -> Option<SoundError> {
        if self.has_gap {
            return Some(SoundError::Damaged("a part of it fails its checksum"));
        }
        self.declared.is_some_and(|declared| self.given < declared).then_some(SoundError::CutShort)
    }
}

impl From<Error> for SoundError {
    fn from(error: Error) -> Self {
        match error {
            Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => Self::CutShort,
            Error::Unsupported(_) | Error::LimitError(_) => Self::Unsupported("this kind of sound".into()),
            Error::DecodeError(why) => Self::Damaged(why),
            _ => Self::Damaged("it cannot be decoded"),
        }
    }
}

/// A file that fails to read once its allowance is spent. That bounds what symphonia can build from its tags, and
/// how long it can search for the next sound.
struct Metered {
    file: io::Cursor<Encoded>,
    allowance: Arc<AtomicUsize>,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.allowance.load(Ordering::Relaxed);
        if left == 0 {
            return Err(ErrorKind::QuotaExceeded.into());
        }
        let count = self.file.read(buffer)?;
        self.allowance.store(left.saturating_sub(count), Ordering::Relaxed);
        Ok(count)
    }
}

/// symphonia reports a failed read in several ways, so the allowance says whether it was the cause.
fn or_spent(error: SoundError, allowance: &AtomicUsize) -> SoundError {
    if allowance.load(Ordering::Relaxed) == 0 { SoundError::LargeHeader } else { error }
}

/// A decoder that panics on a damaged file must not take the console with it.
fn guarded<T>(decode: impl FnOnce() -> Result<T, SoundError>) -> Result<T, SoundError> {
    catch_unwind(AssertUnwindSafe(decode)).unwrap_or(Err(SoundError::Damaged("it cannot be decoded")))
}

/// The values that a Vorbis setup header asks for. symphonia limits each codebook to 16 MiB but not their sum, so a
/// few kilobytes could cost 4 GiB. A codebook starts, at any bit, with "BCV", its dimensions and its entries.
fn codebook_values(setup: &[u8]) -> u64 {
    let windows = setup
        .array_windows::<9>()
        .map(|bytes| bytes.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte)));
    let starts = windows.flat_map(|bits| (0..8).map(move |shift| (bits >> shift) as u64));
    let sizes =
        starts.filter(|bits| bits & 0xff_ffff == 0x56_4342).map(|bits| (bits >> 24 & 0xffff, bits >> 40));
    // Larger ones are chance matches in other data, or else symphonia refuses them itself.
    sizes.filter(|&(dimensions, _)| dimensions <= 32).map(|(dimensions, entries)| dimensions * entries).sum()
}

/// Folds any number of channels into two. The first two are left and right, and the rest go to the middle.
fn fold(channels: &[f32]) -> Frame {
    let sample = |sample: &f32| tame(*sample, -2.0, 2.0, 0.0);
    match channels {
        [left, right, rest @ ..] => {
            let middle = rest.iter().map(sample).sum::<f32>() * 0.7 / (rest.len().max(1) as f32).sqrt();
            [sample(left) + middle, sample(right) + middle]
        }
        mono => [mono.first().map_or(0.0, sample); 2],
    }
}
