//! Where a map comes from, and the maps that have been read.

use std::{cell::RefCell, collections::BTreeMap, ptr, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{MapData, data::MOST_CELLS, read};
use crate::{Files, Result};

thread_local! {
    static FILES: RefCell<Files> = RefCell::default();
    /// A rewind or a rollback restores a game many times a second, and must not read its map each time.
    static READ: RefCell<BTreeMap<Source, Arc<MapData>>> = RefCell::default();
}

/// Says which files the maps in a snapshot name.
pub fn restore_from(files: &Files) {
    FILES.set(files.clone());
}

pub fn restoring_from() -> Files {
    FILES.with_borrow(Files::clone)
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Source {
    Tiled(String),
    /// The image, the size of a tile, and the columns and rows.
    Blank(String, [u32; 2], [u32; 2]),
}

impl Source {
    pub fn file(&self) -> &str {
        match self {
            Self::Tiled(file) | Self::Blank(file, ..) => file,
        }
    }

    pub fn open(self, files: &Files) -> Result<Arc<MapData>> {
        // Files never change or move, so they are compared by address.
        let is_current = |data: &Arc<MapData>| {
            data.made_from.iter().all(|(name, was)| files.get(name).is_some_and(|bytes| ptr::eq(bytes, *was)))
        };
        if let Some(data) = READ.with_borrow(|read| read.get(&self).cloned()).filter(is_current) {
            return Ok(data);
        }
        let data = match &self {
            Self::Tiled(name) => read::tiled(files, name),
            Self::Blank(image, tile, size) => read::blank(files, image, *tile, *size),
        };
        let data =
            Arc::new(data.map_err(|error| format!("{} cannot be used as a map: {error}", self.file()))?);
        READ.with_borrow_mut(|read| {
            if read.values().map(|data| data.weight()).sum::<usize>() > 2 * MOST_CELLS {
                read.retain(|_, data| Arc::strong_count(data) > 1);
            }
            read.insert(self, data.clone());
        });
        Ok(data)
    }
}
