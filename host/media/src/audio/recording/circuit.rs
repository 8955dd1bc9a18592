//! Goes round the loop of a recording for ever.
//!
//! A decoder cannot jump to a frame, and to decode a whole intro at the seam would starve the device. So a short loop
//! is kept in memory as it first plays, and for a long one a second decoder goes through the intro a little at a time.

use std::sync::Arc;

use super::{Cursor, LoopPoints, Recording};
use crate::audio::{Frame, SoundError};

/// About 11 s, in 4 MiB.
const MOST_KEPT_FRAMES: u64 = 1 << 19;
/// The most frames of intro that are decoded for each one played. An intro too long for that leaves a gap at the seam.
const MOST_STRIDE: u64 = 32;

pub(super) struct Circuit {
    cursor: Cursor,
    points: LoopPoints,
    /// The loop so far, unless it is too long or is the whole recording.
    kept: Option<Vec<Frame>>,
    /// The place in `kept`, once that is whole.
    round: Option<usize>,
    /// On its way to the start of the loop.
    spare: Cursor,
}

impl Circuit {
    pub fn new(recording: Arc<Recording>, points: LoopPoints) -> Self {
        let kept = (points != LoopPoints::default()).then(Vec::new);
        Self {
            cursor: Cursor::new(Arc::clone(&recording)),
            points,
            kept,
            round: None,
            spare: Cursor::new(recording),
        }
    }

    pub fn next(&mut self) -> Result<Frame, SoundError> {
        if self.round.is_none() {
            let frame = if Some(self.cursor.given) == self.points.end { None } else { self.cursor.next()? };
            match frame {
                Some(frame) => return self.prepare(frame).map(|()| frame),
                // The loop starts past the end, so all of the recording repeats.
                None if self.cursor.given <= self.points.start => {
                    *self = Self::new(Arc::clone(&self.cursor.recording), LoopPoints::default());
                    return self.cursor.next().map(Option::unwrap_or_default);
                }
                None => {}
            }
        }
        match &self.kept {
            Some(kept) => {
                let at = self.round.unwrap_or(0);
                self.round = Some((at + 1) % kept.len());
                Ok(kept[at])
            }
            None => self.go_back(),
        }
    }

    /// Gets ready for the seam, as one more frame plays.
    fn prepare(&mut self, frame: Frame) -> Result<(), SoundError> {
        if self.cursor.given > self.points.start {
            self.kept.take_if(|kept| kept.len() as u64 == MOST_KEPT_FRAMES);
            self.kept.iter_mut().for_each(|kept| kept.push(frame));
            self.advance_spare()?;
        }
        Ok(())
    }

    fn advance_spare(&mut self) -> Result<(), SoundError> {
        let stride = self.points.start.div_ceil(MOST_KEPT_FRAMES).min(MOST_STRIDE);
        (0..stride.min(self.points.start - self.spare.given)).try_for_each(|_| self.spare.next().map(drop))
    }

    fn go_back(&mut self) -> Result<Frame, SoundError> {
        if self.spare.given < self.points.start {
            return self.advance_spare().map(|()| [0.0; 2]);
        }
        let fresh = Cursor::new(Arc::clone(&self.cursor.recording));
        self.cursor = std::mem::replace(&mut self.spare, fresh);
        self.cursor.next().map(Option::unwrap_or_default)
    }
}
