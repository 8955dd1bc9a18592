//! Drawing tile maps.

use mlua::{Error, Lua, Result};
use multicart_sdk::{Canvas, Tile};

use super::{on_canvas, style_group, style_sprite};
use crate::api::{
    Functions, State,
    arguments::Text,
    tile_map::{ScriptMap, apply_changes},
};

pub fn add(canvas: &Functions) -> Result<()> {
    canvas.add("map", |lua, (ScriptMap { map, changes }, x, y, style)| {
        on_canvas(|canvas| {
            State::of(lua).maps_drawn.push(changes);
            style_group(lua, canvas.map(&map, x, y), style)
        })
    })?;
    canvas.add("map_layer", |lua, (ScriptMap { map, changes }, Text(layer), x, y, style)| {
        map.find_layer(&layer).map_err(Error::runtime)?;
        on_canvas(|canvas| {
            State::of(lua).maps_drawn.push(changes);
            style_group(lua, canvas.map_layer(&map, &layer, x, y), style)
        })
    })?;
    canvas.add("tile", |lua, (ScriptMap { map, .. }, id, x, y, style)| {
        let tile = map.find_tile(Tile::new(id)).map_err(Error::runtime)?;
        on_canvas(|canvas| style_sprite(lua, canvas.tile(&map, tile, x, y), style))
    })
}

/// Call it after each `draw`. Only now is it known which tiles are in view, and only those are looked up.
pub fn fill_maps(lua: &Lua, canvas: &mut Canvas) {
    let drawn = std::mem::take(&mut State::of(lua).maps_drawn);
    canvas.fill_maps(&|call, layer, part, cells| apply_changes(&drawn[call], layer, part, cells));
}
