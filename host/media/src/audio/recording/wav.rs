//! WAV files of whole or floating-point samples.

use std::io::Cursor;

use hound::{SampleFormat, WavReader};

use super::{Bytes, Decoder, fold};
use crate::audio::{Frame, SoundError};

const SAMPLES_AT_A_TIME: usize = 2048;

pub(super) struct Wav(WavReader<Cursor<Bytes>>);

impl Wav {
    pub fn new(file: Cursor<Bytes>) -> Result<Self, SoundError> {
        WavReader::new(file).map(Self).map_err(explain)
    }

    pub fn rate(&self) -> u32 {
        self.0.spec().sample_rate
    }
}

impl Decoder for Wav {
    fn decode(&mut self, frames: &mut Vec<Frame>) -> Result<(), SoundError> {
        let spec = self.0.spec();
        let channels = usize::from(spec.channels);
        let count = SAMPLES_AT_A_TIME.next_multiple_of(channels);
        let scale = (1.0 - f32::from(spec.bits_per_sample)).exp2();
        let samples: Result<Vec<f32>, _> = match spec.sample_format {
            SampleFormat::Float => self.0.samples().take(count).collect(),
            SampleFormat::Int => {
                self.0.samples::<i32>().take(count).map(|whole| Ok(whole? as f32 * scale)).collect()
            }
        };
        frames.extend(
            samples.map_err(explain)?.chunks_exact(channels).map(|frame| fold(frame.iter().copied(), 1)),
        );
        Ok(())
    }
}

fn explain(error: hound::Error) -> SoundError {
    SoundError::unplayable(match error {
        hound::Error::IoError(_) => "the WAV file is cut short".into(),
        hound::Error::FormatError(reason) => format!("the WAV file is damaged: {reason}"),
        _ => "this kind of WAV file is not supported; save it as 16-bit PCM".into(),
    })
}
