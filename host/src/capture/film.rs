//! A GIF of a replay.

use std::{
    io::{self, Write},
    ops::Range,
};

use multicart_engine::play::{PlayError, Replay};
use multicart_media::capture::{FRAMES_PER_SECOND, Gif, time_of};
use multicart_sdk::{TICKS_PER_SECOND, View};

/// A film that reaches the end of its replay stays on it for this many frames before it loops.
const LAST_LOOK: u64 = 2 * FRAMES_PER_SECOND as u64;

/// Which part of a replay to show, and how.
#[derive(Debug, Clone)]
pub struct Film {
    /// It may reach past the replay's end.
    pub ticks: Range<u32>,
    /// 1 is as it was played.
    pub speed: f64,
    /// In pixels.
    pub size: (u32, u32),
}

#[derive(Debug, thiserror::Error)]
pub enum FilmError {
    #[error(transparent)]
    Play(#[from] PlayError),
    #[error(transparent)]
    Write(#[from] io::Error),
}

impl Film {
    /// `progress` is told how many frames are done, and of how many.
    pub fn write(
        &self,
        replay: &mut Replay,
        file: impl Write,
        progress: impl Fn(u64, u64),
    ) -> Result<(), FilmError> {
        let pace = f64::from(TICKS_PER_SECOND) / f64::from(FRAMES_PER_SECOND);
        let (start, end) = (self.ticks.start, self.ticks.end.min(replay.length()));
        let played = (f64::from(end.saturating_sub(start)) / (pace * self.speed)).ceil() as u64;
        let frames = played + if end == replay.length() { LAST_LOOK } else { 0 };
        let (mut gif, mut view) = (Gif::new(file, self.size)?, View::default());
        view.names = replay.names();
        for frame in 0..frames {
            view.clock = match frame.checked_sub(played) {
                None => f64::from(start) + frame as f64 * pace * self.speed,
                Some(after) => f64::from(end) + after as f64 * pace,
            };
            replay.seek(view.clock as u32)?;
            let picture = replay.draw(&view).map_err(PlayError::from)?;
            gif.add(&picture, &|name| replay.bundle().resolve(name), time_of(frame))?;
            progress(frame + 1, frames);
        }
        Ok(gif.finish(time_of(frames))?)
    }
}
