//! Adds the tilesets and layers that the `tiled` crate has read to a map's data.

use std::sync::Arc;

use tiled::{LayerTileData, LayerType, TileLayer, Tileset};

use super::{
    Content, MapData, MapLayer, MapObject, Tile,
    data::{MOST_CELLS, MOST_KINDS, TileKind},
    inspect::{too_many_cells, too_many_kinds},
    objects::properties,
    read::image_name,
};
use crate::{
    Color, Files, Result,
    console::{Area, Point},
};

/// `first` is Tiled's number for the first column and row.
pub fn fill(mut data: MapData, map: &tiled::Map, first: [i32; 2], files: &Files) -> Result<MapData> {
    let origin = Point { x: -first[0] as f32 * data.cell().x, y: -first[1] as f32 * data.cell().y };
    data.parallax_origin = Point { x: map.parallax_origin_x + origin.x, y: map.parallax_origin_y + origin.y };
    data.properties = properties(&map.properties);
    let mut builder = Builder { files, map, data, first_ids: Vec::new(), first, origin, cells: 0 };
    map.tilesets().iter().try_for_each(|tileset| builder.tileset(tileset))?;
    let root = MapLayer { depth: 0, ..MapLayer::plain("", Content::Nothing) };
    map.layers().try_for_each(|layer| builder.layer(layer, &root))?;
    Ok(builder.data)
}

struct Builder<'a> {
    files: &'a Files,
    map: &'a tiled::Map,
    data: MapData,
    /// The id of the first tile of each tileset.
    first_ids: Vec<u32>,
    /// Tiled's numbers for the first column and row, and where its origin therefore is.
    first: [i32; 2],
    origin: Point,
    cells: usize,
}

impl Builder<'_> {
    fn tileset(&mut self, set: &Tileset) -> Result<()> {
        let (first, cell) = (self.data.kinds.len() as u32 + 1, self.data.cell());
        let count = set.tiles().map(|(id, _)| id.saturating_add(1)).max().unwrap_or(0);
        if count as usize > MOST_KINDS - self.data.kinds.len() {
            return Err(too_many_kinds());
        }
        self.first_ids.push(first);
        let sheet: Option<Arc<str>> = set.image.as_ref().map(image_name).transpose()?.map(Into::into);
        for id in 0..count {
            let (width, height, columns) =
                (set.tile_width as f32, set.tile_height as f32, set.columns.max(1));
            let place =
                |index: u32, length: f32| set.margin as f32 + index as f32 * (length + set.spacing as f32);
            let tile = set.get_tile(id);
            let picture = match (
                &sheet,
                tile.as_ref().and_then(|tile| tile.image.as_ref().zip(tile.image_rect.as_ref())),
            ) {
                (Some(sheet), _) => {
                    let (x, y) = (place(id % columns, width), place(id / columns, height));
                    Some((sheet.clone(), Area { x, y, width, height }))
                }
                (None, Some((image, part))) => {
                    let [x, y, width, height] = [part.x, part.y, part.width, part.height].map(|it| it as f32);
                    Some((image_name(image)?.into(), Area { x, y, width, height }))
                }
                (None, None) => None,
            };
            let kind = tile.zip(picture).map(|(tile, (image, part))| {
                let plain = TileKind::plain(image, part);
                let frames = tile.animation.iter().flatten();
                TileKind {
                    size: if set.tile_render_size == tiled::TileRenderSize::Grid { cell } else { plain.size },
                    offset: Point { x: set.offset_x as f32, y: set.offset_y as f32 },
                    class: tile.user_type.clone(),
                    properties: properties(&tile.properties),
                    frames: frames
                        .map(|frame| (first.saturating_add(frame.tile_id), frame.duration))
                        .collect(),
                    ..plain
                }
            });
            if let Some(TileKind { size, offset, .. }) = &kind {
                let beyond = size.x.max(size.y) - cell.x.min(cell.y);
                self.data.overhang =
                    self.data.overhang.max(beyond.max(0.0) + offset.x.abs().max(offset.y.abs()));
            }
            self.data.kinds.push(kind);
        }
        Ok(())
    }

    fn layer(&mut self, layer: tiled::Layer, group: &MapLayer) -> Result<()> {
        let [r, g, b, a] =
            layer.tint_color.map_or([255; 4], |tint| [tint.red, tint.green, tint.blue, tint.alpha]);
        let times = |one: u8, other: u8| ((u32::from(one) * u32::from(other) + 127) / 255) as u8;
        let outer = group.tint;
        let tint =
            Color { r: times(r, outer.r), g: times(g, outer.g), b: times(b, outer.b), a: times(a, outer.a) };
        let depth = group.depth + 1;
        let bare = || MapLayer {
            name: layer.name.clone(),
            class: layer.user_type.clone(),
            visible: layer.visible && group.visible,
            properties: properties(&layer.properties),
            depth,
            hidden_at: if layer.visible { group.hidden_at } else { depth },
            offset: Point { x: group.offset.x + layer.offset_x, y: group.offset.y + layer.offset_y },
            parallax: Point {
                x: group.parallax.x * layer.parallax_x,
                y: group.parallax.y * layer.parallax_y,
            },
            tint: tint.alpha(layer.opacity),
            additive: group.additive || layer.blend_mode == "add",
            content: Content::Nothing,
        };
        let mut made = bare();
        let from_origin = Point { x: made.offset.x + self.origin.x, y: made.offset.y + self.origin.y };
        match layer.layer_type() {
            LayerType::Tiles(tiles) => made.content = Content::Cells(self.cells(&tiles)?),
            LayerType::Image(picture) => {
                if let Some(image) = picture.image.as_ref().filter(|image| image.width.min(image.height) > 0)
                {
                    let size = Point { x: image.width as f32, y: image.height as f32 };
                    let repeats = [picture.repeat_x, picture.repeat_y];
                    (made.offset, made.content) =
                        (from_origin, Content::Image { file: image_name(image)?, size, repeats });
                }
            }
            LayerType::Objects(objects) => {
                made.offset = from_origin;
                for object in objects.objects() {
                    let object = MapObject::read(&object, self.tile_of(&object), &made, &self.data);
                    self.data.objects.push(object);
                }
            }
            LayerType::Group(inner) => {
                self.data.layers.push(bare());
                return inner.layers().try_for_each(|layer| self.layer(layer, &made));
            }
        }
        self.data.layers.push(made);
        Ok(())
    }

    fn cells(&mut self, tiles: &TileLayer) -> Result<Vec<u32>> {
        let (columns, rows) = (self.data.columns as i32, self.data.rows as i32);
        self.cells += (columns * rows) as usize;
        if self.cells > MOST_CELLS {
            return Err(too_many_cells());
        }
        let cell = |index: i32| {
            let tile = tiles.get_tile(self.first[0] + index % columns, self.first[1] + index / columns)?;
            let LayerTileData { flip_h, flip_v, flip_d, .. } = *tile;
            self.tile(tile.tileset_index(), tile.id(), [flip_h, flip_v, flip_d])
        };
        Ok((0..columns * rows).map(|index| cell(index).map_or(0, Tile::bits)).collect())
    }

    /// A template names its tileset itself, and Tiled adds that to the map too.
    fn tile_of(&self, object: &tiled::Object) -> Option<Tile> {
        let tile = object.get_tile()?;
        let set = match tile.tileset_location() {
            tiled::TilesetLocation::Map(index) => *index,
            tiled::TilesetLocation::Template(own) => {
                let file = |set: &Tileset| self.files.get(&set.source.to_string_lossy()).map(<[u8]>::as_ptr);
                self.map.tilesets().iter().position(|set| file(set) == file(own))?
            }
        };
        self.tile(set, tile.id(), [tile.flip_h, tile.flip_v, tile.flip_d])
    }

    /// A tile that has gone from its tileset is left out.
    fn tile(&self, set: usize, id: u32, [flip_x, flip_y, flip_diagonal]: [bool; 3]) -> Option<Tile> {
        let id = self.first_ids[set].checked_add(id)?;
        let is_its_own = self.first_ids.get(set + 1).is_none_or(|&next| id < next);
        self.data.kind(id).filter(|_| is_its_own).map(|_| Tile { id, flip_x, flip_y, flip_diagonal })
    }
}
