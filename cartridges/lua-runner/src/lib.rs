//! The cartridge that runs games written in Lua.
//!
//! A script's state is all that its globals and functions can reach. `heap` is that graph as plain data, from
//! which come snapshots, the default digest and reloading. `api` is what a script can call, `raw` holds the
//! parts that need Lua's C interface, and `machine` puts them together. The one other use of that interface is
//! `api/canvas/sprite_call.rs`, the quick way to draw a sprite.

mod api;
mod float;
mod heap;
mod json;
mod machine;
mod raw;
mod report;
mod source;

use machine::{Machine, Saved, ScriptBot};
use multicart_sdk::{
    Bot, Canvas, Digest, Effects, Game, Input, Json, Restore, Result, Seat, Setup, Status, fail,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

/// A game in progress, whose rules are the file that [`Setup::script`] names.
pub struct Script(Stage);

enum Stage {
    Running(Box<Machine>),
    /// Read from a snapshot, and waiting for [`Game::restored`] to bring the files.
    Read(Box<Saved>),
    /// Only while it is being dropped.
    Gone,
}

impl Drop for Script {
    fn drop(&mut self) {
        if let Stage::Running(machine) = std::mem::replace(&mut self.0, Stage::Gone) {
            machine.retire();
        }
    }
}

impl Script {
    fn machine(&self) -> &Machine {
        match &self.0 {
            Stage::Running(machine) => machine,
            _ => fail("the snapshot was read but not restored"),
        }
    }
}

fn or_fail<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| fail(error))
}

impl Game for Script {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self(Stage::Running(Box::new(Machine::start(setup)?))))
    }

    fn update(&mut self, input: &Input, effects: &mut Effects) {
        or_fail(self.machine().update(input, effects));
    }

    fn status(&self) -> Status {
        self.machine().status()
    }

    fn draw(&self, canvas: &mut Canvas) {
        or_fail(self.machine().draw(canvas));
    }

    fn digest(&self, digest: &mut Digest) {
        or_fail(self.machine().digest(digest));
    }

    fn inspect(&self) -> Json {
        or_fail(self.machine().inspect())
    }

    fn first_progress(&self) -> Option<Json> {
        self.machine().take_progress()
    }

    fn bot(&self, seat: &Seat) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(or_fail(self.machine().bot(seat))?))
    }

    fn restored(&mut self, setup: &Setup, why: Restore) -> Result<()> {
        if let Stage::Read(saved) = &self.0 {
            self.0 = Stage::Running(match why {
                Restore::Reload => Machine::reload(setup, saved)?,
                _ => Machine::resume(setup, saved)?,
            });
        }
        Ok(())
    }
}

impl Bot<Script> for ScriptBot {
    fn think(&mut self, game: &Script, controls: &mut multicart_sdk::Controls) {
        or_fail(game.machine().think(self, controls));
    }
}

impl Serialize for Script {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.machine().save().map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Script {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Box::deserialize(deserializer).map(|saved| Self(Stage::Read(saved)))
    }
}

multicart_sdk::export!(Script);
