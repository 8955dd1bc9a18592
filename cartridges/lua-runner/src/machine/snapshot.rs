//! Snapshots. One holds only how a game differs from its start, which the same script and setup always make again.

use std::{cell::Cell, rc::Rc};

use multicart_sdk::{Error, Result, Setup};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::Machine;
use crate::{
    api::{Kept, State},
    heap::{self, Changes, Heap, Id},
};

thread_local! {
    /// The game that was dropped last. The console drops a game before it restores one, so a restore mostly finds the
    /// start already made, and has only to undo what has changed.
    static RETIRED: Cell<Option<Box<Machine>>> = const { Cell::new(None) };
    /// The start of the snapshot that was written last, or that last brought its start along. See [`Saved::start`].
    static KNOWN_START: Cell<Option<Rc<Start>>> = const { Cell::new(None) };
}

pub(super) fn drop_retired() {
    RETIRED.take();
}

/// The game as it was when `init` returned.
pub struct Start {
    pub heap: Rc<Heap>,
    pub kept: Kept,
    pub next_id: Id,
}

#[derive(Serialize, Deserialize)]
pub struct Saved {
    /// The `next_id` of its start, which tells that from most others.
    start_mark: Id,
    pub(super) kept: Kept,
    next_id: Id,
    pub(super) changes: Changes,
    /// The heap of the start, in a snapshot from before the first tick.
    whole_start: Option<ByteBuf>,
}

impl Saved {
    /// The start that it differs from, for a reload, which no longer has the script that would make it.
    ///
    /// Only a snapshot from before the first tick brings its start along. So `multicart dev` has the new worker
    /// reload such a one first, and then the one that it wants.
    pub(super) fn start(&self) -> Result<Rc<Start>> {
        let start = match &self.whole_start {
            Some(bytes) => {
                let (heap, kept) = (heap::decode_whole(bytes)?.into(), self.kept.clone());
                Some(Rc::new(Start { heap, kept, next_id: self.start_mark }))
            }
            None => KNOWN_START.take().filter(|start| start.next_id == self.start_mark),
        };
        KNOWN_START.set(start.clone());
        Ok(start.ok_or("the game cannot be carried over, as its start is not known: restart it")?)
    }
}

impl Machine {
    pub fn save(&self) -> Result<Saved> {
        let kept = State::of(&self.lua).kept.clone();
        let whole_start = kept.tick.is_none().then(|| heap::encode_whole(&self.start.heap)).transpose()?;
        let changes = Changes::encode(self.graph(&*self.changes()?))?;
        KNOWN_START.set(Some(self.start.clone()));
        Ok(Saved { start_mark: self.start.next_id, kept, next_id: self.lua.next_id(), changes, whole_start })
    }

    /// Carries on from a snapshot of this very script and setup.
    pub fn resume(setup: &Setup, saved: &Saved) -> Result<Box<Self>> {
        let machine = Self::with_start_of(setup)?;
        if machine.start.next_id != saved.start_mark {
            return Err(Error::new("the snapshot is of another game"));
        }
        machine.rebuild(saved.next_id, |present| saved.changes.decode(&machine.start.heap, present))?;
        State::of(&machine.lua).kept = saved.kept.clone();
        Ok(machine)
    }

    /// A game with this setup, at any tick.
    pub(super) fn with_start_of(setup: &Setup) -> Result<Box<Self>> {
        let retired =
            RETIRED.take().filter(|machine| is_same(&machine.setup, setup) && machine.changes().is_ok());
        retired.map_or_else(|| Self::run_start(setup, true).map(Box::new), Ok)
    }

    pub(super) fn rebuild(&self, next_id: Id, changes: impl FnOnce(&Heap) -> Result<Heap>) -> Result<()> {
        self.changes.take();
        self.lua.rebuild(next_id, changes)
    }

    /// Keeps a game that is no longer wanted for the next restore, unless it has failed.
    pub fn retire(self: Box<Self>) {
        if self.sound.get() {
            // At the end of a thread there is no next restore.
            let _ = RETIRED.try_with(|retired| retired.set(Some(self)));
        }
    }
}

/// Files never change or move, so theirs are compared by address.
fn is_same(one: &Setup, other: &Setup) -> bool {
    let files = |setup: &Setup| {
        let files = setup.files();
        Vec::from_iter(files.names().map(|name| (name.to_owned(), files.get(name).map(std::ptr::from_ref))))
    };
    let choices = |setup| postcard::to_stdvec(setup).ok();
    choices(one) == choices(other) && files(one) == files(other)
}
