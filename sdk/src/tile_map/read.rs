//! Makes a map's data from what the `tiled` crate has read, or from a bare image.

use std::{cell::RefCell, io::Cursor, path::Path, sync::Arc};

use tiled::{ChunkData, LayerType, TileLayer};

use super::{
    Content, MapData, MapLayer, builder,
    data::{LONGEST_SIDE, MOST_CELLS, MOST_KINDS, TileKind},
    inspect::{Inspector, too_many_cells, too_many_kinds},
    source::Source,
};
use crate::{
    Error, Files, Result,
    console::{Area, Point, plain_path},
    json,
};

/// This also ends a template that leads back to itself.
const MOST_FILES: usize = 128;

pub fn blank(files: &Files, image: &str, tile_size: [u32; 2], size: [u32; 2]) -> Result<MapData> {
    let bytes = files.get(image).ok_or("the cartridge has no such file")?;
    let header =
        bytes.get(16..24).filter(|_| bytes.starts_with(b"\x89PNG")).ok_or("it is not a PNG image")?;
    let mut data = empty(Source::Blank(image.into(), tile_size, size), tile_size, size)?;
    let [across, down] = [0, 1].map(|axis| u32::from_be_bytes(header.as_chunks().0[axis]) / tile_size[axis]);
    match u64::from(across) * u64::from(down) {
        0 => return Err("it is smaller than one tile".into()),
        count if count > MOST_KINDS as u64 => return Err(too_many_kinds()),
        _ => {}
    }
    let (file, Point { x: width, y: height }) = (Arc::<str>::from(image), data.cell());
    data.kinds.extend((0..across * down).map(|index| {
        let (x, y) = ((index % across) as f32 * width, (index / across) as f32 * height);
        Some(TileKind::plain(file.clone(), Area { x, y, width, height }))
    }));
    data.layers.push(MapLayer::plain("tiles", Content::Cells(vec![0; (size[0] * size[1]) as usize])));
    data.made_from.push((image.into(), bytes));
    Ok(data)
}

pub fn tiled(files: &Files, name: &str) -> Result<MapData> {
    let (made_from, inspector) = (RefCell::new(Vec::new()), RefCell::new(Inspector::default()));
    let open = |path: &Path| -> Result<Cursor<String>> {
        let file = file_name(path)?;
        let text = files.text(&file)?;
        let mut made_from = made_from.borrow_mut();
        if made_from.len() == MOST_FILES {
            return Err(format!("it needs more than the limit of {MOST_FILES} files").into());
        }
        let looked = inspector.borrow_mut().look_over(text);
        looked
            .map_err(|error| if made_from.is_empty() { error } else { format!("{file}: {error}").into() })?;
        made_from.extend(files.get(&file).map(|bytes| (file, bytes)));
        Ok(Cursor::new(mended(text)))
    };
    // A map may be named without `assets/`, but what it names is found from where it really is.
    let in_assets = format!("assets/{name}");
    let path = files
        .get(&in_assets)
        .filter(|_| !files.names().any(|other| other == name))
        .map_or(name, |_| &in_assets);
    let map = tiled::Loader::with_reader(open).load_tmx_map(plain_path(path).unwrap_or_else(|| name.into()));
    let map = map.map_err(|error| match error {
        tiled::Error::ResourceLoadingError { err, .. } => Error::new(err),
        other => Error::new(other),
    })?;
    if map.orientation != tiled::Orientation::Orthogonal {
        return Err(format!("it is {}, and only orthogonal maps are read", map.orientation).into());
    }
    let (first, size) = extent(&map);
    let mut data = empty(Source::Tiled(name.into()), [map.tile_width, map.tile_height], size)?;
    data.made_from = made_from.take();
    builder::fill(data, &map, first, files)
}

/// A file's text without the two things that the crate gets wrong. It takes a colour that is not set for an unknown
/// type, and a backslash in a path for a part of the name.
fn mended(text: &str) -> String {
    let text = text.replace(r#" type="color" value="""#, r#" value="""#);
    let mut pieces = text.split_inclusive(r#" source=""#);
    let mut mended = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (path, rest) = piece.split_at(piece.find('"').unwrap_or(0));
        mended.extend([&*path.replace('\\', "/"), rest]);
    }
    mended
}

fn empty(source: Source, tile_size: [u32; 2], [columns, rows]: [u32; 2]) -> Result<MapData> {
    if tile_size.contains(&0) {
        return Err("its tiles have no size".into());
    }
    if columns.max(rows) > LONGEST_SIDE {
        return Err(format!("it is {columns}x{rows} tiles, over the limit of {LONGEST_SIDE} a side").into());
    }
    if (columns * rows) as usize > MOST_CELLS {
        return Err(too_many_cells());
    }
    Ok(MapData {
        source,
        made_from: Vec::new(),
        columns,
        rows,
        tile_size,
        overhang: 0.0,
        parallax_origin: Point::default(),
        kinds: Vec::new(),
        layers: Vec::new(),
        objects: Vec::new(),
        properties: json!({}),
        no_properties: json!({}),
    })
}

fn file_name(path: &Path) -> Result<String> {
    let path = path.to_string_lossy();
    Ok(plain_path(&path).ok_or_else(|| format!("{path} is outside the cartridge: move it inside"))?)
}

pub fn image_name(image: &tiled::Image) -> Result<String> {
    let file = file_name(&image.source)?;
    match image.transparent_colour {
        Some(_) => {
            Err(format!("{file} has a transparent colour: turn that off, and make the image itself clear")
                .into())
        }
        None => Ok(file),
    }
}

/// The first column and row, and how many there are. An infinite map becomes just large enough for its origin and
/// all of its tiles.
fn extent(map: &tiled::Map) -> ([i32; 2], [u32; 2]) {
    if !map.infinite() {
        return ([0, 0], [map.width, map.height]);
    }
    let (mut first, mut last, mut layers) = ([0, 0], [0, 0], Vec::from_iter(map.layers()));
    let [width, height] = [ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32];
    while let Some(layer) = layers.pop() {
        match layer.layer_type() {
            LayerType::Group(group) => layers.extend(group.layers()),
            LayerType::Tiles(TileLayer::Infinite(tiles)) => {
                for ((left, top), chunk) in tiles.chunk_data() {
                    let cells = (0..width * height).map(|cell| (cell % width, cell / width));
                    for (x, y) in cells.filter(|&(x, y)| chunk.get_tile_data(x, y).is_some()) {
                        let (x, y) = (left * width + x, top * height + y);
                        (first, last) =
                            ([first[0].min(x), first[1].min(y)], [last[0].max(x), last[1].max(y)]);
                    }
                }
            }
            _ => {}
        }
    }
    (first, [0, 1].map(|axis| (last[axis] - first[axis] + 1) as u32))
}
