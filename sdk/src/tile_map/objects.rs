//! The objects and custom properties of a map from Tiled.

use serde::{Deserialize, Serialize};
use tiled::{ObjectAlignment, PropertyValue};

use super::{MapData, MapLayer, Tile};
use crate::Json;

/// Something that was placed in an object layer, such as a start, an enemy or a door.
///
/// Places are in pixels from the map's top left corner, with the layer's offset added.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct MapObject {
    /// Tiled's number for it, which is also the value of a property that points to it.
    pub id: u32,
    /// What it is called, or `""`.
    pub name: String,
    /// Its class, or else that of its tile, or `""`.
    pub class: String,
    /// The name of its layer.
    pub layer: String,
    /// What kind of object it is.
    pub shape: ObjectShape,
    /// Its left edge before it is turned, whatever a tile's alignment. For a line or a polygon, where Tiled has it.
    pub x: f32,
    /// Its top edge, likewise.
    pub y: f32,
    /// This is 0 for a point, a line and a polygon.
    pub width: f32,
    /// So is this.
    pub height: f32,
    /// Its rotation, in degrees clockwise.
    pub turn: f32,
    /// It is not hidden.
    pub visible: bool,
    /// The corners of a line or a polygon, before it is turned.
    pub points: Vec<(f32, f32)>,
    /// The words of a text.
    pub text: String,
    /// The tile that it shows, if any.
    pub tile: Option<Tile>,
    /// Its custom properties, with those of its template and its tile, as a JSON object.
    pub properties: Json,
}

/// The tool that a [`MapObject`] was made with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "they are Tiled's own names")]
pub enum ObjectShape {
    Rect,
    Ellipse,
    Capsule,
    Point,
    Polygon,
    Polyline,
    Text,
    Tile,
}

impl MapObject {
    pub(super) fn read(object: &tiled::Object, tile: Option<Tile>, layer: &MapLayer, map: &MapData) -> Self {
        use tiled::ObjectShape as Its;
        let (mut x, mut y) = (object.x + layer.offset.x, object.y + layer.offset.y);
        let (mut shape, mut width, mut height) = match object.shape {
            Its::Rect { width, height } => (ObjectShape::Rect, width, height),
            Its::Ellipse { width, height } => (ObjectShape::Ellipse, width, height),
            Its::Capsule { width, height } => (ObjectShape::Capsule, width, height),
            Its::Text { width, height, .. } => (ObjectShape::Text, width, height),
            Its::Polygon { .. } => (ObjectShape::Polygon, 0.0, 0.0),
            Its::Polyline { .. } => (ObjectShape::Polyline, 0.0, 0.0),
            Its::Point(..) => (ObjectShape::Point, 0.0, 0.0),
        };
        let points = match &object.shape {
            Its::Polygon { points } | Its::Polyline { points } => {
                points.iter().map(|point| (x + point.0, y + point.1)).collect()
            }
            _ => Vec::new(),
        };
        let (mut class, mut properties) = (object.user_type.clone(), properties(&object.properties));
        let kind = tile.and_then(|tile| map.kind(tile.id));
        if let (Some(kind), Some(shown)) = (kind, object.get_tile()) {
            if (width, height) == (0.0, 0.0) {
                (width, height) = (kind.size.x, kind.size.y);
            }
            let (across, down) = anchor(shown.get_tileset().object_alignment);
            (shape, x, y) = (ObjectShape::Tile, x - width * across, y - height * down);
            if class.is_empty() {
                class.clone_from(&kind.class);
            }
            let both = [&kind.properties, &properties].into_iter().filter_map(Json::as_object);
            properties = both.flatten().map(|(name, value)| (name.clone(), value.clone())).collect();
        }
        Self {
            id: object.id(),
            name: object.name.clone(),
            class,
            layer: layer.name.clone(),
            shape,
            x,
            y,
            width,
            height,
            turn: object.rotation,
            visible: object.visible,
            points,
            text: if let Its::Text { text, .. } = &object.shape { text.clone() } else { String::new() },
            tile: tile.filter(|_| kind.is_some()),
            properties,
        }
    }
}

/// How far across and down a tile object its place is.
fn anchor(alignment: ObjectAlignment) -> (f32, f32) {
    match alignment {
        ObjectAlignment::TopLeft => (0.0, 0.0),
        ObjectAlignment::Top => (0.5, 0.0),
        ObjectAlignment::TopRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => (0.0, 1.0),
        ObjectAlignment::Bottom => (0.5, 1.0),
        ObjectAlignment::BottomRight => (1.0, 1.0),
    }
}

/// A JSON object in order of name, so that the rules see the same on every machine.
pub fn properties(properties: &tiled::Properties) -> Json {
    let sorted = std::collections::BTreeMap::from_iter(properties);
    sorted.into_iter().map(|(name, property)| (name.clone(), value(property))).collect()
}

fn value(property: &PropertyValue) -> Json {
    match property {
        PropertyValue::BoolValue(truth) => (*truth).into(),
        PropertyValue::IntValue(whole) => (*whole).into(),
        PropertyValue::ObjectValue(id) => (*id).into(),
        // By way of its digits, so that 0.1 stays 0.1.
        PropertyValue::FloatValue(number) => number.to_string().parse::<f64>().ok().into(),
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.as_str().into(),
        PropertyValue::ColorValue(color) => {
            format!("#{:08x}", u32::from_be_bytes([color.red, color.green, color.blue, color.alpha])).into()
        }
        PropertyValue::ClassValue { properties: members, .. } => properties(members),
        PropertyValue::ListValue(items) => items.iter().map(value).collect(),
    }
}
