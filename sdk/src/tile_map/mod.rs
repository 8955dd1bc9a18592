//! Maps of tiles, most of them made in Tiled.

mod builder;
mod data;
mod inspect;
mod objects;
mod read;
mod source;

use std::{collections::BTreeMap, fmt, ops::Range, sync::Arc};

pub use data::MapLayer;
pub(crate) use data::{Content, MapData};
pub use objects::{MapObject, ObjectShape};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use source::Source;
pub(crate) use source::restore_from;

use crate::{Files, Json, Result, fail};

/// What a cell of a map shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tile {
    /// Its number, counting from 1 through the map's tilesets in order.
    pub id: u32,
    /// It is mirrored left to right.
    pub flip_x: bool,
    /// It is mirrored top to bottom.
    pub flip_y: bool,
    /// Its rows and columns are swapped, before the other two flips. This is how Tiled turns a tile.
    pub flip_diagonal: bool,
}

impl Tile {
    /// A tile that is not flipped.
    pub const fn new(id: u32) -> Self {
        Self { id, flip_x: false, flip_y: false, flip_diagonal: false }
    }

    /// From a cell, which has the flips in its top three bits and is 0 if it is empty.
    #[doc(hidden)]
    pub fn from_bits(bits: u32) -> Option<Self> {
        let [flip_x, flip_y, flip_diagonal] = [31, 30, 29].map(|bit| bits >> bit & 1 == 1);
        Some(Self { id: bits << 3 >> 3, flip_x, flip_y, flip_diagonal }).filter(|tile| tile.id != 0)
    }

    #[doc(hidden)]
    pub fn bits(self) -> u32 {
        self.id
            | u32::from(self.flip_x) << 31
            | u32::from(self.flip_y) << 30
            | u32::from(self.flip_diagonal) << 29
    }
}

/// By the layer's name and then the [`key`], the cells that are not as they were read.
type Changes = BTreeMap<String, BTreeMap<u32, u32>>;

/// Layers of tiles, with objects and properties. [`Canvas::map`](crate::Canvas::map) draws it.
///
/// Keep it in the game's state. A snapshot holds only the name of its file and the tiles that have been changed, and a
/// clone shares the rest. Columns and rows count from 0 at the top left. Naming a layer that the map does not have ends
/// the game with an error, since it is most likely misspelt.
///
/// ```
/// # use multicart_sdk::{Files, Result, TileMap};
/// # fn rules(files: &Files) -> Result<()> {
/// let mut map = TileMap::load(files, "levels/one.tmx")?;
/// if map.tile("ground", 4, 7).is_some_and(|tile| map.class_of(tile.id) == "coin") {
///     map.set_tile("ground", 4, 7, None);
/// }
/// # Ok(()) }
/// ```
#[derive(Clone)]
pub struct TileMap {
    pub(crate) data: Arc<MapData>,
    changes: Arc<Changes>,
}

impl TileMap {
    /// Reads a `.tmx` file from Tiled, with the tilesets and templates that it names. A second load of it is quick.
    ///
    /// # Errors
    /// A file is missing or damaged, or the map is not orthogonal, or it is past a limit.
    pub fn load(files: &Files, name: &str) -> Result<Self> {
        Self::open(files, Source::Tiled(name.into()), Changes::new())
    }

    /// A map for the game to fill, with one empty layer called `tiles`. Its tiles are those of a PNG image, row by row.
    ///
    /// # Errors
    /// The image is missing or smaller than a tile, or the map is past a limit.
    pub fn blank(
        files: &Files,
        image: &str,
        (tile_width, tile_height): (u32, u32),
        (columns, rows): (u32, u32),
    ) -> Result<Self> {
        Self::open(
            files,
            Source::Blank(image.into(), [tile_width, tile_height], [columns, rows]),
            Changes::new(),
        )
    }

    fn open(files: &Files, source: Source, changes: Changes) -> Result<Self> {
        Ok(Self { data: source.open(files)?, changes: changes.into() })
    }

    /// How many tiles wide it is.
    pub fn columns(&self) -> u32 {
        self.data.columns
    }

    /// How many tiles high it is.
    pub fn rows(&self) -> u32 {
        self.data.rows
    }

    /// The width of a cell, in pixels.
    pub fn tile_width(&self) -> u32 {
        self.data.tile_size[0]
    }

    /// The height of a cell, in pixels.
    pub fn tile_height(&self) -> u32 {
        self.data.tile_size[1]
    }

    /// What a cell of a layer shows, unless it is empty or outside the map.
    pub fn tile(&self, layer: &str, column: i32, row: i32) -> Option<Tile> {
        let was = self.first_cell(layer, column, row).unwrap_or_else(|error| fail(error))?;
        let changed = self.changes.get(layer).and_then(|cells| cells.get(&key(column, row)));
        self.tile_in(changed.copied().unwrap_or(was))
    }

    /// Changes a cell of a layer, or empties it. One that is outside the map is left alone. An id that the map's
    /// tilesets do not have ends the game with an error.
    pub fn set_tile(&mut self, layer: &str, column: i32, row: i32, tile: Option<Tile>) {
        let now = tile.map_or(0, |tile| self.known(tile).bits());
        let Some(was) = self.first_cell(layer, column, row).unwrap_or_else(|error| fail(error)) else {
            return;
        };
        let changes = Arc::make_mut(&mut self.changes);
        let cells = changes.entry(layer.into()).or_default();
        _ = if now == was { cells.remove(&key(column, row)) } else { cells.insert(key(column, row), now) };
        if cells.is_empty() {
            changes.remove(layer);
        }
    }

    /// The class that its tileset gives a tile, or `""`.
    pub fn class_of(&self, id: u32) -> &str {
        self.data.kind(id).map_or("", |kind| &kind.class)
    }

    /// The custom properties that its tileset gives a tile, as a JSON object.
    pub fn properties_of(&self, id: u32) -> &Json {
        self.data.kind(id).map_or(&self.data.no_properties, |kind| &kind.properties)
    }

    /// The map's own custom properties, as a JSON object.
    pub fn properties(&self) -> &Json {
        &self.data.properties
    }

    /// Every layer from back to front, with each group before the layers in it.
    pub fn layers(&self) -> &[MapLayer] {
        &self.data.layers
    }

    /// The objects of every layer, in the file's order.
    pub fn objects(&self) -> &[MapObject] {
        &self.data.objects
    }

    /// The place of the first layer with this name, and of a layer of tiles if there is one.
    #[doc(hidden)]
    pub fn find_layer(&self, name: &str) -> Result<usize> {
        let named = || self.layers().iter().enumerate().filter(|(_, layer)| layer.name == name);
        let found = named().find(|(_, layer)| layer.cells().is_some()).or_else(|| named().next());
        found.map(|(index, _)| index).ok_or_else(|| {
            let names: Vec<_> = self.layers().iter().map(|layer| format!("{:?}", layer.name)).collect();
            format!("{} has no layer {name:?}, only {}", self.data.source.file(), names.join(", ")).into()
        })
    }

    /// Refuses a tile that the tilesets do not have.
    #[doc(hidden)]
    pub fn find_tile(&self, tile: Tile) -> Result<Tile> {
        let missing = || format!("{} has no tile {}", self.data.source.file(), tile.id).into();
        self.data.kind(tile.id).map(|_| tile).ok_or_else(missing)
    }

    pub(crate) fn layer_named(&self, name: &str) -> usize {
        self.find_layer(name).unwrap_or_else(|error| fail(error))
    }

    pub(crate) fn known(&self, tile: Tile) -> Tile {
        self.find_tile(tile).unwrap_or_else(|error| fail(error))
    }

    /// A changed cell can outlast its tile, when a tileset is edited under `multicart dev`. It is then empty.
    pub(crate) fn tile_in(&self, cell: u32) -> Option<Tile> {
        Tile::from_bits(cell).filter(|tile| self.data.kind(tile.id).is_some())
    }

    /// A cell as it was read, if it is inside the map.
    #[doc(hidden)]
    pub fn first_cell(&self, layer: &str, column: i32, row: i32) -> Result<Option<u32>> {
        let cells = self.layers()[self.find_layer(layer)?].cells();
        let cells = cells
            .ok_or_else(|| format!("{layer:?} in {} is not a layer of tiles", self.data.source.file()))?;
        let inside = (0..self.columns() as i32).contains(&column) && (0..self.rows() as i32).contains(&row);
        Ok(inside.then(|| cells[row as usize * self.columns() as usize + column as usize]))
    }

    /// A part of a layer of tiles as it is now, row by row. It must be inside the map.
    pub(crate) fn cells(&self, index: usize, columns: Range<i32>, rows: Range<i32>) -> Vec<u32> {
        let (layer, mut cells) = (&self.layers()[index], Vec::with_capacity(columns.len() * rows.len()));
        let Some(all) = layer.cells().filter(|_| !columns.is_empty()) else { return cells };
        let changes = self.changes.get(&layer.name).filter(|_| self.layer_named(&layer.name) == index);
        for row in rows {
            let (start, first) = (cells.len(), key(columns.start, row));
            cells.extend(
                &all[row as usize * self.columns() as usize + columns.start as usize..][..columns.len()],
            );
            for (key, &cell) in changes.iter().flat_map(|cells| cells.range(first..key(columns.end, row))) {
                cells[start + (key - first) as usize] = cell;
            }
        }
        cells
    }
}

/// Names a cell in a way that does not depend on the map's size.
fn key(column: i32, row: i32) -> u32 {
    (row as u32) << 16 | column as u32
}

impl PartialEq for TileMap {
    fn eq(&self, other: &Self) -> bool {
        (&self.data.source, &self.changes) == (&other.data.source, &other.changes)
    }
}

impl Eq for TileMap {}

impl fmt::Debug for TileMap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("TileMap").field(&self.data.source).field(&self.changes).finish()
    }
}

/// Stored replays hold hashes of this form, so it never changes.
impl Serialize for TileMap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.data.source, &*self.changes).serialize(serializer)
    }
}

/// The file is read from the cartridge of the game that was last started or restored on this thread.
impl<'de> Deserialize<'de> for TileMap {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (source, changes) = Deserialize::deserialize(deserializer)?;
        Self::open(&source::restoring_from(), source, changes).map_err(de::Error::custom)
    }
}
