//! The functions that a module may import. All that it passes them is checked.

use multicart_sdk::{
    Files, Player, Weight,
    console::{Area, Effect, Lettering, Measure, MeasureLettering, Shape, Signal},
};
use serde::de::DeserializeOwned;

use super::{Call, ModuleMemory, memory::Checked};
use crate::{
    limits::{DRAW_COMMANDS, LONGEST_REPLY, MIB, PACKAGE, PACKAGE_FILES, SNAPSHOT},
    worker::{Fault, MOST_EFFECTS},
};

/// The name that a module imports them under.
pub const IMPORT_MODULE: &str = "multicart";
/// The most signals that a bot may queue in one call.
const BOT_SIGNALS: usize = 1 << 16;

/// Gives a runtime's own macro the signature of each import. Each is a method of [`Surroundings`], which also takes
/// the module's memory.
#[macro_export]
macro_rules! with_module_imports {
    ($link:ident) => {
        $link! {
            text(path: u32, length: u32, buffer: u32, room: u32) -> i32;
            integer(path: u32, length: u32) -> i64;
            number(path: u32, length: u32) -> f64;
            snapshot(buffer: u32, room: u32) -> i32;
            signal(player: u32, index: u32, buffer: u32, room: u32) -> i32;
            file_name(index: u32, buffer: u32, room: u32) -> i32;
            file(name: u32, length: u32, buffer: u32, room: u32) -> i32;
            measure(text: u32, length: u32, size: f32, weight: u32, wrap: f32, out: u32) -> ();
            measure_lettering(at: u32, length: u32, out: u32) -> ();
            answer(at: u32, length: u32) -> ();
            shape(at: u32, length: u32) -> ();
            clip(x: f32, y: f32, width: f32, height: f32) -> ();
            effect(at: u32, length: u32) -> ();
            bot_signal(at: u32, length: u32) -> ();
            embed(name: u32, name_length: u32, at: u32, length: u32) -> ();
            print(at: u32, length: u32) -> ();
            fail(at: u32, length: u32) -> ();
            panic(at: u32, length: u32) -> ();
        }
    };
}

/// A function of the console's that this one lacks is linked all the same, and gives this if it is called.
pub fn unknown_import(name: &str) -> Fault {
    Fault::Broke(format!("it needs a newer Multicart: this one has no function {}", name.escape_debug()))
}

/// What the imports need that the engine does not have.
#[derive(Clone, Copy)]
pub struct Services {
    pub measure: Measure,
    pub measure_lettering: MeasureLettering,
    /// Writes a line to the game's log.
    pub log: fn(&str),
}

/// What the imports work on. A fault from any of them ends the call in progress.
pub struct Surroundings {
    pub call: Call,
    files: Files,
    /// The names of `files`, in order.
    names: Vec<&'static str>,
    services: Services,
}

type Outcome<T = ()> = Result<T, Fault>;

impl Surroundings {
    pub fn new(files: Files, services: Services) -> Self {
        Self { call: Call::default(), names: files.names().collect(), files, services }
    }

    pub fn text(
        &self,
        memory: &mut impl ModuleMemory,
        path: u32,
        length: u32,
        buffer: u32,
        room: u32,
    ) -> Outcome<i32> {
        let text = self.call.question.text(&memory.text(path, length)?);
        memory.fill(buffer, room, text.as_deref().map(str::as_bytes))
    }

    pub fn integer(&self, memory: &impl ModuleMemory, path: u32, length: u32) -> Outcome<i64> {
        Ok(self.call.question.integer(&memory.text(path, length)?))
    }

    pub fn number(&self, memory: &impl ModuleMemory, path: u32, length: u32) -> Outcome<f64> {
        Ok(self.call.question.number(&memory.text(path, length)?))
    }

    pub fn snapshot(&self, memory: &mut impl ModuleMemory, buffer: u32, room: u32) -> Outcome<i32> {
        memory.fill(buffer, room, self.call.snapshot.as_deref())
    }

    pub fn signal(
        &self,
        memory: &mut impl ModuleMemory,
        player: u32,
        index: u32,
        buffer: u32,
        room: u32,
    ) -> Outcome<i32> {
        let player = Player::from_number(player as usize);
        let signal = player.and_then(|it| self.call.signals[it.index()].get(index as usize));
        memory.fill(buffer, room, signal.and_then(|signal| postcard::to_stdvec(signal).ok()).as_deref())
    }

    pub fn file_name(
        &self,
        memory: &mut impl ModuleMemory,
        index: u32,
        buffer: u32,
        room: u32,
    ) -> Outcome<i32> {
        memory.fill(buffer, room, self.names.get(index as usize).map(|name| name.as_bytes()))
    }

    pub fn file(
        &self,
        memory: &mut impl ModuleMemory,
        name: u32,
        length: u32,
        buffer: u32,
        room: u32,
    ) -> Outcome<i32> {
        let contents = self.files.get(&memory.text(name, length)?);
        memory.fill(buffer, room, contents)
    }

    #[expect(clippy::too_many_arguments, reason = "they are the interface's")]
    pub fn measure(
        &self,
        memory: &mut impl ModuleMemory,
        text: u32,
        length: u32,
        size: f32,
        weight: u32,
        wrap: f32,
        out: u32,
    ) -> Outcome {
        let weight = [Weight::Regular, Weight::Medium, Weight::Bold][weight.min(2) as usize];
        let size = (self.services.measure)((&*memory.text(text, length)?).into(), size, weight, wrap);
        memory.write_point(out, size)
    }

    pub fn measure_lettering(
        &mut self,
        memory: &mut impl ModuleMemory,
        at: u32,
        length: u32,
        out: u32,
    ) -> Outcome {
        let size = self.record::<Lettering>(memory, at, length, "lettering")?.map(|lettering| {
            let font = self.files.get(&lettering.font.file).unwrap_or_default();
            (self.services.measure_lettering)(&lettering, font.into())
        });
        memory.write_point(out, size.unwrap_or_default())
    }

    pub fn answer(&mut self, memory: &impl ModuleMemory, at: u32, length: u32) -> Outcome {
        // Up to here, a snapshot that is too large is refused later in words of its own.
        if self.call.answer.len().saturating_add(length as usize) > PACKAGE {
            return Err(Fault::Broke(format!("its answer is far over the limit of {} MiB", SNAPSHOT / MIB)));
        }
        self.call.answer.extend_from_slice(&memory.read(at, length)?);
        Ok(())
    }

    /// Reads a shape, an effect or a signal. One of a kind that this console does not know gives `None`.
    fn record<T: DeserializeOwned>(
        &mut self,
        memory: &impl ModuleMemory,
        at: u32,
        length: u32,
        what: &str,
    ) -> Outcome<Option<T>> {
        self.call.given = self.call.given.saturating_add(length as usize);
        if self.call.given > LONGEST_REPLY {
            return Err(Fault::Broke(format!("it sent more than {} MiB at once", LONGEST_REPLY / MIB)));
        }
        match postcard::from_bytes(&memory.read(at, length)?) {
            Ok(value) => Ok(Some(value)),
            // Serde's own refusal, of a number that names no variant. Postcard has errors of its own for the rest.
            Err(postcard::Error::SerdeDeCustom) => Ok(None),
            Err(postcard::Error::DeserializeUnexpectedEnd) => {
                Err(Fault::Broke(format!("it gave {what} that is cut short")))
            }
            Err(error) => Err(Fault::Broke(format!("it gave {what} that cannot be read: {error}"))),
        }
    }

    pub fn shape(&mut self, memory: &impl ModuleMemory, at: u32, length: u32) -> Outcome {
        let shape = self.record(memory, at, length, "a shape")?;
        let call = &mut self.call;
        // A manner belongs to the shape after it, but a flood of them must end too.
        call.manners += usize::from(matches!(shape, Some(Shape::Manner(_))));
        call.shapes.push((shape, call.clip.unwrap_or(Area::EVERYWHERE)));
        if call.shapes.len() - call.manners.min(DRAW_COMMANDS) > DRAW_COMMANDS {
            let words = format!("it drew more than the limit of {DRAW_COMMANDS} shapes in a frame");
            return Err(Fault::Refused(words));
        }
        Ok(())
    }

    pub fn clip(&mut self, _: &impl ModuleMemory, x: f32, y: f32, width: f32, height: f32) -> Outcome {
        self.call.clip = Some(Area { x, y, width, height });
        Ok(())
    }

    pub fn effect(&mut self, memory: &impl ModuleMemory, at: u32, length: u32) -> Outcome {
        let effect = self.record::<Effect>(memory, at, length, "an effect")?;
        // One too many is kept, so that the player is told of the limit.
        if self.call.effects.len() <= MOST_EFFECTS {
            self.call.effects.extend(effect);
        }
        Ok(())
    }

    pub fn bot_signal(&mut self, memory: &impl ModuleMemory, at: u32, length: u32) -> Outcome {
        let signal = self.record::<Signal>(memory, at, length, "a signal")?;
        if self.call.bot_signals.len() >= BOT_SIGNALS {
            let words = format!("its bot gave more than the limit of {BOT_SIGNALS} signals at once");
            return Err(Fault::Broke(words));
        }
        self.call.bot_signals.extend(signal);
        Ok(())
    }

    pub fn embed(
        &mut self,
        memory: &impl ModuleMemory,
        name: u32,
        name_length: u32,
        at: u32,
        length: u32,
    ) -> Outcome {
        let call = &mut self.call;
        call.given = call.given.saturating_add(name_length as usize).saturating_add(length as usize);
        if call.given > PACKAGE || call.files.len() >= PACKAGE_FILES {
            return Err(Fault::Broke(format!(
                "it embeds more than the limit of {} MiB in {PACKAGE_FILES} files",
                PACKAGE / MIB
            )));
        }
        call.files.push((memory.text(name, name_length)?.into(), memory.read(at, length)?.into()));
        Ok(())
    }

    pub fn print(&self, memory: &impl ModuleMemory, at: u32, length: u32) -> Outcome {
        memory.message(at, length).map(|line| (self.services.log)(&line))
    }

    pub fn fail(&self, memory: &impl ModuleMemory, at: u32, length: u32) -> Outcome {
        Err(Fault::Refused(memory.message(at, length)?))
    }

    pub fn panic(&self, memory: &impl ModuleMemory, at: u32, length: u32) -> Outcome {
        let fault = Fault::Panicked(memory.message(at, length)?);
        (self.services.log)(&fault.to_string());
        Err(fault)
    }
}
