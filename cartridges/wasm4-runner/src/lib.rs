//! The cartridge that runs games made for the fantasy console WASM-4.
//!
//! `program` checks a game's module, and `emulator` runs it under wasmi with the functions of `imports`. A game's
//! state is its 64 KiB of memory, its globals and tables, and its disk: `dump` is all that as plain data.

mod controls;
mod disk;
mod dump;
mod emulator;
mod error;
mod expose;
mod font;
mod framebuffer;
mod imports;
mod memory;
mod program;
mod tone;
mod trace;

use std::{mem, rc::Rc};

use dump::Dump;
use emulator::Emulator;
use error::Wasm4Error;
use framebuffer::SIDE;
use multicart_sdk::{
    Canvas, Color, Digest, Effects, Game, Input, Json, Restore, Result, Setup, Status, fail, json,
};
use program::Program;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::Bytes;

/// A game in progress, whose module is the file that [`Setup::script`] names.
pub struct Wasm4Game(Power);

enum Power {
    On(Box<Emulator>),
    /// Read from a snapshot, and waiting for [`Game::restored`] to bring the module.
    Off(Box<Dump>),
}

const NOT_RESTORED: &str = "the snapshot was read but not restored";

impl Wasm4Game {
    fn emulator(&self) -> &Emulator {
        let Power::On(emulator) = &self.0 else { fail(NOT_RESTORED) };
        emulator
    }
}

fn program(setup: &Setup) -> Result<Rc<Program>, Wasm4Error> {
    Program::of(setup.script().and_then(|name| setup.files().get(name)).ok_or(Wasm4Error::NoModule)?)
}

impl Game for Wasm4Game {
    fn new(setup: &Setup) -> Result<Self> {
        if setup.position::<Json>()?.is_some() {
            return Err(Wasm4Error::Position.into());
        }
        Ok(Self(Power::On(Emulator::start(&*program(setup)?, disk::read(setup)?)?.into())))
    }

    fn update(&mut self, input: &Input, effects: &mut Effects) {
        let Power::On(emulator) = &mut self.0 else { fail(NOT_RESTORED) };
        emulator.update(&controls::registers(input)).unwrap_or_else(|error| fail(error));
        let peripherals = emulator.peripherals_mut();
        peripherals.channels.play(effects);
        if mem::take(&mut peripherals.disk_written) {
            effects.set_progress(&disk::progress(&peripherals.disk));
        }
    }

    /// WASM-4 knows of no score, and its games never end.
    fn status(&self) -> Status {
        Status::default()
    }

    fn draw(&self, canvas: &mut Canvas) {
        let memory = self.emulator().memory();
        let (palette, side) = (memory::palette(memory).map(Color::hex), SIDE as f32);
        canvas.indexed_pixels(&framebuffer::pixels(memory), &palette, SIDE, 0.0, 0.0, side, side);
    }

    fn digest(&self, digest: &mut Digest) {
        let emulator = self.emulator();
        digest.add(Bytes::new(emulator.memory())).add(&emulator.values());
        digest.add(Bytes::new(&emulator.peripherals().disk));
    }

    fn inspect(&self) -> Json {
        let memory = self.emulator().memory();
        json!({ "palette": memory::palette(memory), "screen": hex::encode(&memory[memory::FRAMEBUFFER]) })
    }

    fn first_progress(&self) -> Option<Json> {
        let peripherals = self.emulator().peripherals();
        peripherals.disk_written.then(|| disk::progress(&peripherals.disk))
    }

    fn restored(&mut self, setup: &Setup, why: Restore) -> Result<()> {
        if let Power::Off(dump) = &self.0 {
            let emulator = match why {
                // A new build lays its memory out anew, so only the disk carries over.
                Restore::Reload => Emulator::start(&*program(setup)?, dump.peripherals.disk.clone()),
                _ => Emulator::restore(&*program(setup)?, dump),
            };
            self.0 = Power::On(emulator?.into());
        }
        Ok(())
    }
}

impl Serialize for Wasm4Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.emulator().dump().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Wasm4Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Box::deserialize(deserializer).map(|dump| Self(Power::Off(dump)))
    }
}

multicart_sdk::export!(Wasm4Game);
