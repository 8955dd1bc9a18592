//! `console.TileMap`. A script's map is a small table that names its file and holds the changed cells, so snapshots
//! and reloading need know nothing of it. What was read from the file stays outside Lua.

use std::ops::Range;

use mlua::{Error, FromLua, IntoLuaMulti, Lua, MultiValue, Result, Table, Value};
use multicart_sdk::{MapObject, Tile, TileMap, json};

use super::{
    Functions, State,
    arguments::{Text, expected},
};
use crate::json::to_lua;

/// Where the registry keeps the class.
const CLASS: &str = "multicart tile map";

/// A map as an argument.
pub struct ScriptMap {
    /// As it was read.
    pub map: TileMap,
    /// By the layer's name and then the [`key`], the bits of each cell that has been changed.
    pub changes: Table,
}

impl FromLua for ScriptMap {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let refusal = || expected("a map (call its methods with a colon)", &value);
        let table = value.as_table().ok_or_else(refusal)?;
        let (Ok(Text(file)), Ok(changes)) = (table.raw_get("file"), table.raw_get("changes")) else {
            return Err(refusal());
        };
        let pair = |first, second| Ok::<_, Error>((table.raw_get(first)?, table.raw_get(second)?));
        let blank = table.raw_get::<bool>("is_blank")?;
        let sizes =
            blank.then(|| Ok::<_, Error>([pair("tile_width", "tile_height")?, pair("columns", "rows")?]));
        Ok(Self { map: open(lua, &file, sizes.transpose()?)?, changes })
    }
}

/// A blank map has the size of a tile, and its own.
fn open(lua: &Lua, file: &str, blank: Option<[(u32, u32); 2]>) -> Result<TileMap> {
    let files = State::of(lua).setup.files().clone();
    let map = match blank {
        Some([tile, size]) => TileMap::blank(&files, file, tile, size),
        None => TileMap::load(&files, file),
    };
    map.map_err(Error::runtime)
}

fn create(lua: &Lua, file: &str, blank: Option<[(u32, u32); 2]>) -> Result<Table> {
    State::uses_new(lua, "console.TileMap");
    let map = open(lua, file, blank)?;
    let table = lua.create_table_from([
        ("columns", map.columns()),
        ("rows", map.rows()),
        ("tile_width", map.tile_width()),
        ("tile_height", map.tile_height()),
    ])?;
    table.raw_set("file", file)?;
    table.raw_set("is_blank", blank.map(|_| true))?;
    table.raw_set("changes", lua.create_table()?)?;
    table.set_metatable(Some(lua.named_registry_value(CLASS)?))?;
    Ok(table)
}

/// A column or a row. One with a fraction is the one that it lies in.
struct Place(i32);

impl FromLua for Place {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        f64::from_lua(value, lua).map(|place| Self(if place.is_nan() { -1 } else { place.floor() as i32 }))
    }
}

pub fn class(lua: &Lua) -> Result<Table> {
    let class = Functions::new(lua)?;
    class.add("load", |lua, Text(file)| create(lua, &file, None))?;
    class.add("blank", |lua, (Text(image), width, height, columns, rows)| {
        create(lua, &image, Some([(width, height), (columns, rows)]))
    })?;
    class.add("tile", tile)?;
    class.add("set_tile", set_tile)?;
    class.add("class_of", |_, (ScriptMap { map, .. }, id): (_, Option<u32>)| {
        Ok(Some(map.class_of(id.unwrap_or(0)).to_owned()).filter(|class| !class.is_empty()))
    })?;
    class.add("properties_of", |lua, (ScriptMap { map, .. }, id): (_, Option<u32>)| {
        to_lua(lua, map.properties_of(id.unwrap_or(0)))
    })?;
    class.add("properties", |lua, ScriptMap { map, .. }| to_lua(lua, map.properties()))?;
    class.add("layers", |lua, ScriptMap { map, .. }| {
        let layers = map.layers().iter().map(|layer| {
            json!({ "name": layer.name, "class": layer.class, "visible": layer.visible, "properties": layer.properties })
        });
        to_lua(lua, &layers.collect())
    })?;
    class.add("objects", |lua, (ScriptMap { map, .. }, layer): (_, Option<Text>)| {
        layer.iter().try_for_each(|layer| map.find_layer(&layer.0).map(drop)).map_err(Error::runtime)?;
        let wanted =
            map.objects().iter().filter(|object| layer.as_ref().is_none_or(|layer| layer.0 == object.layer));
        to_lua(lua, &wanted.map(describe).collect())
    })?;
    class.1.raw_set("__index", &class.1)?;
    lua.set_named_registry_value(CLASS, &class.1)?;
    Ok(class.1)
}

fn describe(object: &MapObject) -> multicart_sdk::Json {
    let points: Vec<f32> = object.points.iter().flat_map(|&(x, y)| [x, y]).collect();
    json!({
        "id": object.id, "name": object.name, "class": object.class, "layer": object.layer, "shape": object.shape,
        "x": object.x, "y": object.y, "width": object.width, "height": object.height, "turn": object.turn,
        "visible": object.visible, "points": points, "text": object.text, "properties": object.properties,
        "tile": object.tile.map(|tile| tile.id),
        "flip_x": object.tile.is_some_and(|tile| tile.flip_x),
        "flip_y": object.tile.is_some_and(|tile| tile.flip_y),
    })
}

/// Stored replays hold hashes of these keys, and of the bits under them.
fn key(column: i32, row: i32) -> i64 {
    i64::from(row) << 16 | i64::from(column)
}

impl ScriptMap {
    /// The bits of a cell as it was read, if it is inside the map.
    fn first_cell(&self, layer: &str, column: i32, row: i32) -> Result<Option<u32>> {
        self.map.first_cell(layer, column, row).map_err(Error::runtime)
    }
}

fn tile(
    lua: &Lua,
    (own, Text(layer), Place(column), Place(row)): (ScriptMap, Text, Place, Place),
) -> Result<MultiValue> {
    let Some(was) = own.first_cell(&layer, column, row)? else { return Value::Nil.into_lua_multi(lua) };
    let changed = own
        .changes
        .raw_get::<Option<Table>>(layer)?
        .map(|cells| cells.raw_get::<Option<u32>>(key(column, row)));
    match Tile::from_bits(changed.transpose()?.flatten().unwrap_or(was))
        .and_then(|tile| own.map.find_tile(tile).ok())
    {
        Some(tile) => (tile.id, tile.flip_x, tile.flip_y, tile.flip_diagonal).into_lua_multi(lua),
        None => Value::Nil.into_lua_multi(lua),
    }
}

type SetTile = (ScriptMap, Text, Place, Place, Option<u32>, bool, bool, bool);

fn set_tile(
    lua: &Lua,
    (own, Text(layer), Place(column), Place(row), id, x, y, diagonal): SetTile,
) -> Result<()> {
    let tile = id.map(|id| own.map.find_tile(Tile::new(id))).transpose().map_err(Error::runtime)?;
    let now = tile.map_or(0, |mut tile| {
        (tile.flip_x, tile.flip_y, tile.flip_diagonal) = (x, y, diagonal);
        tile.bits()
    });
    let Some(was) = own.first_cell(&layer, column, row)? else { return Ok(()) };
    let cells = match own.changes.raw_get::<Option<Table>>(layer.as_str())? {
        Some(cells) => cells,
        None if now == was => return Ok(()),
        None => {
            let cells = lua.create_table()?;
            own.changes.raw_set(layer, &cells)?;
            cells
        }
    };
    cells.raw_set(key(column, row), (now != was).then_some(now))
}

/// Puts a script's changes into the cells of a layer that are in view.
pub fn apply_changes(changes: &Table, layer: &str, [columns, rows]: [Range<i32>; 2], cells: &mut [u32]) {
    let Ok(changed) = changes.raw_get::<Table>(layer) else { return };
    let keys = rows.flat_map(|row| columns.clone().map(move |column| key(column, row)));
    for (cell, key) in cells.iter_mut().zip(keys) {
        *cell = changed.raw_get::<Option<u32>>(key).ok().flatten().unwrap_or(*cell);
    }
}
