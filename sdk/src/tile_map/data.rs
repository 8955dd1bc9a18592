//! A map as it was read. It never changes.

use std::sync::Arc;

use super::{MapObject, Tile, source::Source};
use crate::{
    Color, Json,
    canvas::plain_sprite,
    console::{Area, Point, Sprite},
    json,
};

/// The cells of all of a map's layers.
pub const MOST_CELLS: usize = 1 << 22;
/// The columns of a map, and its rows.
pub const LONGEST_SIDE: u32 = 32_768;
/// The tiles of all of a map's tilesets.
pub const MOST_KINDS: usize = 100_000;

pub struct MapData {
    pub source: Source,
    /// Each file that was read for it.
    pub made_from: Vec<(String, &'static [u8])>,
    pub columns: u32,
    pub rows: u32,
    pub tile_size: [u32; 2],
    /// How far any tile reaches out of its cell, at most.
    pub overhang: f32,
    pub parallax_origin: Point,
    /// By id, from 1. A tileset of separate images can have gaps.
    pub kinds: Vec<Option<TileKind>>,
    pub layers: Vec<MapLayer>,
    pub objects: Vec<MapObject>,
    pub properties: Json,
    pub no_properties: Json,
}

/// A tile of a tileset.
pub struct TileKind {
    pub image: Arc<str>,
    pub part: Area,
    /// As it is drawn.
    pub size: Point,
    pub offset: Point,
    pub class: String,
    pub properties: Json,
    /// The ids that it shows in turn, each for so many milliseconds.
    pub frames: Vec<(u32, u32)>,
}

/// A layer of a [`TileMap`](crate::TileMap): of tiles, of objects, of one image, or a group of others.
#[derive(Debug)]
pub struct MapLayer {
    /// What it is called.
    pub name: String,
    /// Its class, or `""`.
    pub class: String,
    /// Neither it nor a group around it is hidden.
    pub visible: bool,
    /// Its custom properties, as a JSON object.
    pub properties: Json,
    /// 1 if it is in no group.
    pub(crate) depth: usize,
    /// The depth of the innermost of itself and its groups that is hidden, or 0.
    pub(crate) hidden_at: usize,
    // These take in those of its groups.
    pub(crate) offset: Point,
    pub(crate) parallax: Point,
    pub(crate) tint: Color,
    pub(crate) additive: bool,
    pub(crate) content: Content,
}

/// What there is to draw in a layer.
#[derive(Debug)]
pub enum Content {
    /// The [bits](Tile::from_bits) of every cell, row by row.
    Cells(Vec<u32>),
    Image {
        file: String,
        size: Point,
        repeats: [bool; 2],
    },
    Nothing,
}

impl MapLayer {
    /// A layer in no group, with all of Tiled's defaults.
    pub(super) fn plain(name: &str, content: Content) -> Self {
        Self {
            name: name.into(),
            class: String::new(),
            visible: true,
            properties: json!({}),
            depth: 1,
            hidden_at: 0,
            offset: Point::default(),
            parallax: Point { x: 1.0, y: 1.0 },
            tint: Color::WHITE,
            additive: false,
            content,
        }
    }

    pub(super) fn cells(&self) -> Option<&[u32]> {
        if let Content::Cells(cells) = &self.content { Some(cells) } else { None }
    }
}

impl MapData {
    pub fn kind(&self, id: u32) -> Option<&TileKind> {
        self.kinds.get((id as usize).checked_sub(1)?)?.as_ref()
    }

    pub fn cell(&self) -> Point {
        Point { x: self.tile_size[0] as f32, y: self.tile_size[1] as f32 }
    }

    /// About how much memory it holds, in cells.
    pub fn weight(&self) -> usize {
        let cells: usize = self.layers.iter().filter_map(MapLayer::cells).map(<[u32]>::len).sum();
        cells + 64 * (self.kinds.len() + self.objects.len())
    }

    /// Where a tile's top left corner is in its cell. One of another size stands on the cell's bottom left corner.
    pub fn corner_in_cell(&self, tile: Tile) -> Point {
        self.kind(tile.id).map_or_else(Point::default, |TileKind { size, offset, .. }| {
            let height = if tile.flip_diagonal { size.x } else { size.y };
            Point { x: offset.x, y: offset.y + self.cell().y - height }
        })
    }

    /// A tile as it looks at a time, from its top left corner, and whether it is animated. It must be one of the map's.
    pub fn sprite(&self, tile: Tile, corner: Point, millis: u64) -> (Sprite, bool) {
        let kind = self.kind(tile.id).expect("every cell has a known tile");
        let shown = kind.frame_at(millis).and_then(|id| self.kind(id)).unwrap_or(kind);
        let Point { x: width, y: height } = kind.size;
        // A sprite is flipped and then turned about its centre, where Tiled swaps the axes and then flips.
        let (shift, turn, flip_x, flip_y) = match tile.flip_diagonal {
            true => ((height - width) / 2.0, 90.0, tile.flip_y, !tile.flip_x),
            false => (0.0, 0.0, tile.flip_x, tile.flip_y),
        };
        let area = Area { x: corner.x + shift, y: corner.y - shift, width, height };
        let sprite = Sprite {
            part: shown.part,
            turn,
            flip_x,
            flip_y,
            crisp: true,
            ..plain_sprite(&shown.image, area)
        };
        (sprite, kind.frames.len() > 1)
    }
}

impl TileKind {
    pub fn plain(image: Arc<str>, part: Area) -> Self {
        let (size, offset) = (Point { x: part.width, y: part.height }, Point::default());
        Self { image, part, size, offset, class: String::new(), properties: json!({}), frames: Vec::new() }
    }

    fn frame_at(&self, millis: u64) -> Option<u32> {
        let mut left = millis.checked_rem(self.frames.iter().map(|&(_, lasts)| u64::from(lasts)).sum())?;
        self.frames.iter().find_map(|&(id, lasts)| match left.checked_sub(lasts.into()) {
            Some(rest) => {
                left = rest;
                None
            }
            None => Some(id),
        })
    }
}
