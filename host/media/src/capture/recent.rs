//! The last ten seconds of the screen. They are kept as the changes from one display list to the next, and nothing
//! is rendered until somebody wants them.

use std::{
    collections::VecDeque,
    io::{self, Write},
    mem,
    ops::Range,
    sync::Arc,
    time::Duration,
};

use multicart_sdk::console::{Command, Picture, Shape};

use super::{FRAMES_PER_SECOND, gif::Gif, time_of};
use crate::{limits::MIB, render::Load};

/// How many frames back it reaches.
const SPAN: u64 = 10 * FRAMES_PER_SECOND as u64;
/// A game that changes more than this in ten seconds gets a shorter GIF.
pub(super) const MOST_BYTES: usize = 16 * MIB;
/// How far ahead to look for a command when some before it have gone.
const LOOK_AHEAD: usize = 16;

/// A clone shares most of its memory, and can go to another thread.
#[derive(Clone, Default)]
pub struct Recent {
    /// What the first of the changes applies to.
    base: Vec<Command>,
    changes: VecDeque<Arc<Change>>,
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
        self.latest.commands.clone_from(&picture.commands);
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
        let start = self.changes.front().map_or(end, |first| first.frame).max(end.saturating_sub(SPAN));
        let (mut gif, mut picture) = (Gif::new(file, size)?, Picture { commands: self.base, moving: false });
        for change in &self.changes {
            picture.commands = change.apply(&picture.commands);
            gif.add(&picture, load, time_of(change.frame.saturating_sub(start)))?;
        }
        gif.finish(time_of(end - start))
    }

    /// Makes a change of the latest picture, and forgets what is too old at this frame.
    fn settle(&mut self, now: u64) {
        let Some(frame) = self.latest_frame.take() else { return };
        let change = Change::between(&self.settled, &self.latest.commands, frame);
        self.bytes += change.bytes;
        self.changes.push_back(Arc::new(change));
        mem::swap(&mut self.settled, &mut self.latest.commands);
        while self.changes.get(1).is_some_and(|next| next.frame + SPAN <= now || self.bytes > MOST_BYTES)
            && let Some(oldest) = self.changes.pop_front()
        {
            self.base = oldest.apply(&self.base);
            self.bytes -= oldest.bytes;
        }
    }

    #[cfg(test)]
    pub(super) fn bytes(&self) -> usize {
        self.changes.iter().map(|change| change.bytes).sum()
    }
}

fn frame_at(time: Duration) -> u64 {
    (time * FRAMES_PER_SECOND).as_secs()
}

/// How to make a display list from the one before.
struct Change {
    frame: u64,
    pieces: Box<[Piece]>,
    bytes: usize,
}

enum Piece {
    Kept(Range<usize>),
    New(Command),
}

impl Change {
    fn between(old: &[Command], new: &[Command], frame: u64) -> Self {
        let (mut pieces, mut next) = (Vec::new(), 0);
        for (index, command) in new.iter().enumerate() {
            // After a longer gap it may still be as far from the start, or from the end, as it was.
            let mut places =
                (next..next + LOOK_AHEAD).chain([index, (old.len() + index).wrapping_sub(new.len())]);
            let Some(place) = places.find(|&place| old.get(place) == Some(command)) else {
                pieces.push(Piece::New(command.clone()));
                continue;
            };
            next = place + 1;
            match pieces.last_mut() {
                Some(Piece::Kept(kept)) if kept.end == place => kept.end = next,
                _ => pieces.push(Piece::Kept(place..next)),
            }
        }
        Self { frame, bytes: pieces.iter().map(Piece::bytes).sum(), pieces: pieces.into() }
    }

    fn apply(&self, old: &[Command]) -> Vec<Command> {
        let mut new = Vec::with_capacity(old.len());
        for piece in &self.pieces {
            match piece {
                Piece::Kept(kept) => new.extend_from_slice(&old[kept.clone()]),
                Piece::New(command) => new.push(command.clone()),
            }
        }
        new
    }
}

impl Piece {
    fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::New(Command { shape: Shape::Text(text), .. }) => text.text.len(),
                Self::New(Command { shape: Shape::Sprite(sprite), .. }) => sprite.file.len(),
                _ => 0,
            }
    }
}
