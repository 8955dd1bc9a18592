//! Drawing tile maps.
//!
//! Only the tiles in view go to the console. Which those are depends on the groups around the call, so a layer is
//! drawn empty, and filled when the picture is finished.

use std::{collections::BTreeMap, ops::Range};

use super::{Canvas, Group, SpriteStyle, group::turned, plain_sprite};
use crate::{
    TICKS_PER_SECOND, Tile, TileMap,
    console::{Area, Point, RBox, RVec, Shape, Sprite, Tiles},
    tile_map::Content,
};

/// Is given the number of a map's call, a layer's name, the columns and rows in view, and their cells to change.
type Patch<'a> = &'a dyn Fn(usize, &str, [Range<i32>; 2], &mut [u32]);

/// A layer whose command has no tiles yet.
#[derive(Debug)]
pub(super) struct Unfilled {
    command: usize,
    /// How many maps were drawn before its own.
    call: usize,
    map: TileMap,
    layer: usize,
}

impl Canvas {
    /// Every visible layer of a map's tiles and images, with the map's top left corner at `x` and `y`.
    ///
    /// A pixel of the map is one unit. A large map costs no more than the part of it that is in view. Objects are not
    /// drawn: they are for the game to bring to life.
    pub fn map(&mut self, map: &TileMap, x: f32, y: f32) -> Group<'_> {
        self.layers(map, 0..map.layers().len(), 0, Point { x, y })
    }

    /// Like [`map`](Self::map), for one layer or group of layers, even if it is hidden.
    pub fn map_layer(&mut self, map: &TileMap, layer: &str, x: f32, y: f32) -> Group<'_> {
        let (first, layers) = (map.layer_named(layer), map.layers());
        let depth = layers[first].depth;
        let within = layers[first + 1..].iter().take_while(|layer| layer.depth > depth).count();
        self.layers(map, first..first + 1 + within, depth, Point { x, y })
    }

    /// One tile of a map's tilesets, at its own size, from its top left corner.
    pub fn tile(&mut self, map: &TileMap, tile: Tile, x: f32, y: f32) -> SpriteStyle<'_> {
        let (sprite, animated) = map.data.sprite(map.known(tile), Point { x, y }, self.millis());
        self.picture.moving |= animated;
        SpriteStyle::of(self.push(Shape::Sprite(sprite)))
    }

    /// Draws those of these layers that nothing deeper than `depth` hides.
    fn layers(&mut self, map: &TileMap, indices: Range<usize>, depth: usize, corner: Point) -> Group<'_> {
        let (mark, data) = (self.mark(), &map.data);
        // Tiled measures parallax from the middle of the view to the map's parallax origin.
        let away = Point {
            x: self.size.x / 2.0 - corner.x - data.parallax_origin.x,
            y: self.size.y / 2.0 - corner.y - data.parallax_origin.y,
        };
        for index in indices {
            let layer = &data.layers[index];
            let cell = match &layer.content {
                _ if layer.hidden_at > depth => continue,
                Content::Nothing => continue,
                Content::Cells(_) => data.cell(),
                Content::Image { size, .. } => *size,
            };
            let at = Point {
                x: corner.x + layer.offset.x + away.x * (1.0 - layer.parallax.x),
                y: corner.y + layer.offset.y + away.y * (1.0 - layer.parallax.y),
            };
            let (cells, looks) = (RVec::new(), RVec::new());
            let tiles = Tiles { at, scale: 1.0, cell, columns: 0, cells, looks, tint: layer.tint };
            self.unfilled.push(Unfilled {
                command: self.picture.commands.len(),
                call: self.maps_drawn,
                map: map.clone(),
                layer: index,
            });
            self.push(Shape::Tiles(RBox::new(tiles))).additive = layer.additive;
        }
        self.maps_drawn += 1;
        self.since(mark)
    }

    /// Fills the layers that were drawn. The Lua runner keeps a map's changes itself, and puts them in with `patch`.
    #[doc(hidden)]
    pub fn fill_maps(&mut self, patch: Patch) {
        std::mem::take(&mut self.unfilled).into_iter().for_each(|layer| self.fill(layer, patch));
    }

    fn fill(&mut self, Unfilled { command: index, call, map, layer }: Unfilled, patch: Patch) {
        let (command, data, millis) = (&self.picture.commands[index], &map.data, self.millis());
        let Shape::Tiles(tiles) = &command.shape else { return };
        let (mut tiles, turn) = (Tiles::clone(tiles), command.turn);
        let view =
            command.clip.intersection(Area { x: 0.0, y: 0.0, width: self.size.x, height: self.size.y });
        let content = &data.layers[layer].content;
        let extent = |repeats: bool| if repeats { -(1 << 24)..1 << 24 } else { 0..1 };
        let (reach, extent) = match content {
            Content::Image { repeats, .. } => (0.0, repeats.map(extent)),
            _ => (data.overhang, [0..data.columns as i32, 0..data.rows as i32]),
        };
        let [columns, rows] = in_view(&tiles, turn, view, reach, extent);
        let count = columns.len().saturating_mul(rows.len());
        self.spend_bulk(count.saturating_mul(size_of::<u32>()));

        let step = |cells: i32, length: f32| cells as f32 * length * tiles.scale;
        let first =
            turned(Point { x: step(columns.start, tiles.cell.x), y: step(rows.start, tiles.cell.y) }, turn);
        (tiles.at, tiles.columns) =
            (Point { x: tiles.at.x + first.x, y: tiles.at.y + first.y }, columns.len() as u32);
        if let Content::Image { file, size, .. } = content {
            tiles.cells = vec![1; count].into();
            let area = Area { x: 0.0, y: 0.0, width: size.x, height: size.y };
            tiles.looks.push(Sprite { crisp: true, ..plain_sprite(file, area) });
        } else {
            let (mut cells, mut numbers) = (map.cells(layer, columns.clone(), rows.clone()), BTreeMap::new());
            let name = &data.layers[layer].name;
            if map.layer_named(name) == layer {
                patch(call, name, [columns, rows], &mut cells);
            }
            for cell in cells.iter_mut().filter(|cell| **cell != 0) {
                *cell = *numbers.entry(*cell).or_insert_with(|| {
                    let Some(tile) = map.tile_in(*cell) else { return 0 };
                    let (sprite, animated) = data.sprite(tile, data.corner_in_cell(tile), millis);
                    self.picture.moving |= animated;
                    tiles.looks.push(sprite);
                    tiles.looks.len() as u32
                });
            }
            tiles.cells = cells.into();
        }
        self.picture.commands[index].shape = Shape::Tiles(RBox::new(tiles));
    }

    fn millis(&self) -> u64 {
        (self.view.clock * 1000.0 / f64::from(TICKS_PER_SECOND)) as u64
    }
}

/// The columns and rows of an `extent` whose tiles can show in `view`, if they `reach` this far out of their cells.
fn in_view(tiles: &Tiles, turn: f32, view: Area, reach: f32, extent: [Range<i32>; 2]) -> [Range<i32>; 2] {
    let corners = view.corners().map(|corner| {
        let Point { x, y } = turned(Point { x: corner.x - tiles.at.x, y: corner.y - tiles.at.y }, -turn);
        Point { x: x / tiles.scale, y: y / tiles.scale }
    });
    if !(tiles.scale > 0.0 && corners.iter().all(|corner| corner.x.is_finite() && corner.y.is_finite())) {
        return [0..0, 0..0];
    }
    let (seen, [columns, rows]) = (Area::around(corners), extent);
    let cells = |from: f32, length: f32, cell: f32, all: Range<i32>| {
        let within = |cells: f32| (cells as i32).clamp(all.start, all.end);
        within(((from - reach) / cell).floor())..within(((from + length + reach) / cell).ceil())
    };
    [cells(seen.x, seen.width, tiles.cell.x, columns), cells(seen.y, seen.height, tiles.cell.y, rows)]
}
