//! The last ten seconds of the screen. They are kept as the changes from one display list to the next, and nothing
//! is rendered until somebody wants them.

use std::{
    collections::VecDeque,
    io::{self, Write},
    mem,
    sync::Arc,
    time::Duration,
};

use multicart_sdk::console::{Command, Picture};

use super::{
    FRAMES_PER_SECOND,
    change::{Change, overwrite},
    gif::Gif,
    time_of,
};
use crate::{limits::MIB, render::Load};

/// How many frames back it reaches.
const SPAN: u64 = 10 * FRAMES_PER_SECOND as u64;
/// A game that changes more than this in ten seconds gets a shorter GIF.
pub(super) const MOST_BYTES: usize = 16 * MIB;

/// A clone shares most of its memory, and can go to another thread.
#[derive(Clone, Default)]
pub struct Recent {
    /// What the first of the changes applies to.
    base: Vec<Command>,
    /// An earlier base, whose memory the next one takes over.
    spare: Vec<Command>,
    /// Each with its frame.
    changes: VecDeque<(u64, Arc<Change>)>,
    /// What all of the changes come to.
    settled: Vec<Command>,
    bytes: usize,
    /// The picture on screen, and its frame. A later one in the same frame takes its place.
    latest: Picture,
    latest_frame: Option<u64>,
}

impl Recent {
    /// Notes that a picture is on screen from now on.
    pub fn add(&mut self, picture: &Picture, now: Duration) {
        let frame = frame_at(now);
        if self.latest_frame != Some(frame) {
            self.settle(frame);
        }
        overwrite(&mut self.latest.commands, 0, &picture.commands);
        self.latest.commands.truncate(picture.commands.len());
        self.latest_frame = Some(frame);
    }

    /// The picture on screen.
    pub fn latest(&self) -> &Picture {
        &self.latest
    }

    /// Writes the ten seconds up to now, or as much of them as it has.
    pub fn write_gif(
        mut self,
        file: impl Write,
        size: (u32, u32),
        load: Load<'_>,
        now: Duration,
    ) -> io::Result<()> {
        let end = frame_at(now) + 1;
        self.settle(end);
        let start = self.changes.front().map_or(end, |(frame, _)| *frame).max(end.saturating_sub(SPAN));
        let (mut gif, mut picture) = (Gif::new(file, size)?, Picture { commands: self.base, moving: false });
        for (frame, change) in &self.changes {
            change.apply(&picture.commands, &mut self.spare);
            mem::swap(&mut picture.commands, &mut self.spare);
            gif.add(&picture, load, time_of(frame.saturating_sub(start)))?;
        }
        gif.finish(time_of(end - start))
    }

    /// Makes a change of the latest picture, and forgets what is too old at this frame.
    fn settle(&mut self, now: u64) {
        let Some(frame) = self.latest_frame.take() else { return };
        let change = Change::between(&self.settled, &self.latest.commands);
        self.bytes += change.bytes();
        self.changes.push_back((frame, Arc::new(change)));
        mem::swap(&mut self.settled, &mut self.latest.commands);
        while self.changes.get(1).is_some_and(|(next, _)| next + SPAN <= now || self.bytes > MOST_BYTES)
            && let Some((_, oldest)) = self.changes.pop_front()
        {
            oldest.apply(&self.base, &mut self.spare);
            mem::swap(&mut self.base, &mut self.spare);
            self.bytes -= oldest.bytes();
        }
    }

    #[cfg(test)]
    pub(super) fn bytes(&self) -> usize {
        self.changes.iter().map(|(_, change)| change.bytes()).sum()
    }
}

fn frame_at(time: Duration) -> u64 {
    (time * FRAMES_PER_SECOND).as_secs()
}
