//! The journal: a game's setup and inputs, which are both its save file and its replay.

pub mod format;

use std::{ops::Range, path::Path};

use multicart_sdk::{Outcome, Player, Status};
use serde::{Deserialize, Serialize};

use super::{Fault, Held, Machine, Plan, PlayError, StateHash};
use crate::{cartridge::Bundle, limits::JOURNAL, store::Home, worker::Stroke};

/// How often a journal gets a state hash, in ticks.
pub const CHECKPOINT_EVERY: u32 = 300;

/// Which game it is, and how it was set up.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Header {
    /// The cartridge's id.
    pub game: String,
    pub version: String,
    /// The content hash of the build that it was played on.
    pub build: String,
    #[serde(flatten)]
    pub plan: Plan,
}

impl Header {
    pub fn new(bundle: &Bundle, plan: Plan) -> Self {
        let manifest = bundle.manifest();
        Self {
            game: manifest.id.clone(),
            version: manifest.version.clone(),
            build: bundle.hash().into(),
            plan,
        }
    }
}

/// The state after this many ticks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Checkpoint {
    pub tick: u32,
    pub hash: StateHash,
}

/// How a game ended, so that its score can be filed without running it. One that the player ended is still `Playing`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub scores: Vec<i64>,
    pub outcome: Outcome,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Journal {
    pub header: Header,
    /// In order of tick.
    pub strokes: Vec<Stroke>,
    /// In order of tick, and one for a tick at most.
    pub checkpoints: Vec<Checkpoint>,
    pub ending: Option<Ending>,
}

impl Journal {
    pub fn new(header: Header) -> Self {
        Self { header, strokes: Vec::new(), checkpoints: Vec::new(), ending: None }
    }

    /// Reads a replay or a saved game, without taking it over.
    pub fn read(home: &Home, path: &Path) -> Result<format::Decoded, PlayError> {
        Ok(format::decode(&home.storage().read(path, JOURNAL)?)?)
    }

    /// Reads no more of a file than it takes to say which game it is.
    pub fn read_header(home: &Home, path: &Path) -> Result<Header, PlayError> {
        format::decode_header(&home.storage().read_start(path, 4096)?)
            .or_else(|_| Self::read(home, path).map(|decoded| decoded.journal.header))
    }

    /// The last tick that it has an input or a state hash for.
    pub fn ticks(&self) -> u32 {
        let after_input = self.strokes.last().map_or(0, |stroke| stroke.tick + 1);
        after_input.max(self.checkpoints.last().map_or(0, |checkpoint| checkpoint.tick))
    }

    pub fn strokes_in(&self, ticks: Range<u32>) -> &[Stroke] {
        let before = |tick| self.strokes.partition_point(|stroke| stroke.tick < tick);
        &self.strokes[before(ticks.start)..before(ticks.end.max(ticks.start))]
    }

    /// The first checkpoint at or after a tick.
    pub fn checkpoint_from(&self, tick: u32) -> Option<Checkpoint> {
        self.checkpoints.get(self.checkpoints.partition_point(|checkpoint| checkpoint.tick < tick)).copied()
    }

    /// The actions that a player holds after this many ticks.
    pub fn held(&self, tick: u32, player: Player) -> Held {
        let signals = self.strokes_in(0..tick).iter().filter(|stroke| stroke.player == player);
        signals.fold(Held::default(), |held, stroke| held.after(stroke.signal))
    }

    /// Forgets all that came after this many ticks.
    pub fn cut(&mut self, tick: u32) {
        self.ending.take_if(|_| self.checkpoints.last().is_some_and(|last| last.tick > tick));
        self.strokes.truncate(self.strokes_in(0..tick).len());
        self.checkpoints.retain(|checkpoint| checkpoint.tick <= tick);
    }

    /// Notes the machine's state hash, and its ending if it is over, so that the journal reaches exactly its tick.
    pub fn close_at(&mut self, machine: &mut Machine) -> Result<Checkpoint, Fault> {
        let checkpoint = Checkpoint { tick: machine.tick(), hash: machine.hash()? };
        self.note(checkpoint);
        if machine.status().outcome.is_over() {
            self.end(machine.status());
        }
        Ok(checkpoint)
    }

    pub(super) fn end(&mut self, Status { scores, outcome, .. }: &Status) {
        self.ending = Some(Ending { scores: scores.clone(), outcome: *outcome });
    }

    /// Notes a state hash, unless that tick or a later one has one.
    pub fn note(&mut self, checkpoint: Checkpoint) {
        if self.checkpoints.last().is_none_or(|last| last.tick < checkpoint.tick) {
            self.checkpoints.push(checkpoint);
        }
    }
}
