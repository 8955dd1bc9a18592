//! A module's memory, as its imports read and write it.

use std::borrow::Cow;

use multicart_sdk::console::Point;

use crate::{limits::LONGEST_MESSAGE, worker::Fault};

/// Either function gives `None` for a range that is not all inside it.
pub trait ModuleMemory {
    fn get(&self, at: u32, length: u32) -> Option<Cow<'_, [u8]>>;
    fn set(&mut self, at: u32, bytes: &[u8]) -> Option<()>;
}

impl ModuleMemory for &mut [u8] {
    fn get(&self, at: u32, length: u32) -> Option<Cow<'_, [u8]>> {
        Some((**self).get(at as usize..)?.get(..length as usize)?.into())
    }

    fn set(&mut self, at: u32, bytes: &[u8]) -> Option<()> {
        self.get_mut(at as usize..)?.get_mut(..bytes.len()).map(|buffer| buffer.copy_from_slice(bytes))
    }
}

fn outside() -> Fault {
    Fault::Broke("it gave the console an address outside its memory".into())
}

/// What the imports do with any memory.
pub(super) trait Checked: ModuleMemory {
    fn read(&self, at: u32, length: u32) -> Result<Cow<'_, [u8]>, Fault> {
        self.get(at, length).ok_or_else(outside)
    }

    fn text(&self, at: u32, length: u32) -> Result<Cow<'_, str>, Fault> {
        let text = match self.read(at, length)? {
            Cow::Borrowed(bytes) => str::from_utf8(bytes).ok().map(Cow::from),
            Cow::Owned(bytes) => String::from_utf8(bytes).ok().map(Cow::from),
        };
        text.ok_or_else(|| Fault::Broke("it gave the console text that is not UTF-8".into()))
    }

    fn message(&self, at: u32, length: u32) -> Result<String, Fault> {
        Ok(String::from_utf8_lossy(&self.read(at, length)?).chars().take(LONGEST_MESSAGE).collect())
    }

    /// Copies as much as there is room for. Gives the whole length, or -1 for nothing.
    fn fill(&mut self, at: u32, room: u32, bytes: Option<&[u8]>) -> Result<i32, Fault> {
        let Some(bytes) = bytes else { return Ok(-1) };
        self.set(at, &bytes[..bytes.len().min(room as usize)]).ok_or_else(outside)?;
        Ok(bytes.len() as i32)
    }

    fn write_point(&mut self, at: u32, Point { x, y }: Point) -> Result<(), Fault> {
        self.fill(at, 8, Some([x, y].map(f32::to_le_bytes).as_flattened())).map(drop)
    }
}

impl<M: ModuleMemory> Checked for M {}
