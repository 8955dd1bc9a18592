//! Remembers sounds by name, and which of them are broken.

use std::collections::{HashMap, HashSet};

use multicart_sdk::console::is_sound_file;

use super::{Clip, Load, SoundError};
use crate::{limits::MIB, plain_name};

/// Past either of these the library starts afresh. The first is the size of the largest cartridge.
const MOST_BYTES: usize = 256 * MIB;
const MOST_NAMES: usize = 1024;

#[derive(Default)]
pub(super) struct SoundCache {
    clips: HashMap<String, Clip>,
    bytes: usize,
    /// Hashes, since the name of a tune is all of its text.
    broken: HashSet<blake3::Hash>,
}

impl SoundCache {
    /// The error holds a message only the first time.
    pub fn get(&mut self, name: &str, load: Load) -> Result<Clip, Option<String>> {
        if let Some(clip) = self.clips.get(name) {
            return Ok(clip.clone());
        }
        if self.broken.contains(&blake3::hash(name.as_bytes())) {
            return Err(None);
        }
        let bytes = if is_sound_file(name) { load(name) } else { Some(name.into()) };
        let opened = bytes.ok_or(SoundError::Missing).and_then(|bytes| Clip::open(name, bytes));
        let clip = opened.map_err(|error| self.mark_broken(name, &error))?;
        let weight = name.len() + clip.weight();
        if self.bytes + weight > MOST_BYTES || self.clips.len() >= MOST_NAMES {
            self.clips.clear();
            self.bytes = 0;
        }
        self.bytes += weight;
        self.clips.insert(name.to_owned(), clip.clone());
        Ok(clip)
    }

    /// Marks a sound as broken, and says so unless that was known.
    pub fn mark_broken(&mut self, name: &str, error: &SoundError) -> Option<String> {
        let is_news = self.broken.len() < MOST_NAMES && self.broken.insert(blake3::hash(name.as_bytes()));
        is_news.then(|| format!("Cannot play {}: {error}", describe(name, error)))
    }
}

fn describe(name: &str, error: &SoundError) -> String {
    const MOST_LETTERS: usize = 40;
    if is_sound_file(name) {
        return plain_name(name).to_owned();
    }
    let opening: String =
        name.trim().chars().take_while(|&letter| letter != '\n').take(MOST_LETTERS).collect();
    match error {
        SoundError::Unsupported(_) => opening,
        _ => format!("\"{opening}\", which is not the name of a sound file, as notes"),
    }
}
