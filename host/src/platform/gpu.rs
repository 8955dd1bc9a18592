//! The GPU renderer. Shapes and glyphs share one atlas, so a frame takes a call for each change of sprite, clip or blending.

use std::{collections::HashMap, rc::Rc};

use multicart_engine::limits::MIB;
use multicart_sdk::{Color, console::Point};
use sdl2::{
    pixels::{self, PixelFormatEnum},
    rect::{FPoint, Rect},
    render::{ScaleMode, Vertex, WindowCanvas},
};

use super::{
    SdlError,
    raw::OwnedTexture,
    render::{Bounds, Cache, Ink, Mask, Mesh, Primitive, Projection},
};

/// The side of the atlas. Its top left pixel is white, for shapes.
const ATLAS: i32 = 1024;
/// A glyph with a longer side gets a texture of its own.
const LARGEST_IN_ATLAS: usize = 256;
/// The mesh is drawn once it has this many vertices, which bounds its memory.
const MOST_VERTICES: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum AtlasKey {
    Glyph(u64),
    Sprite { bitmap: u64, crisp: bool },
}

pub struct Gpu {
    mesh: Mesh<Vertex>,
    clip: Bounds,
    additive: bool,
    /// The mesh is of sprites, whose colours are multiplied by their alpha.
    premultiplied: bool,
    /// What the mesh is drawn with, if not the atlas.
    texture: Option<Rc<OwnedTexture>>,
    textures: Cache<AtlasKey, Result<Rc<OwnedTexture>, SdlError>>,
    atlas: OwnedTexture,
    /// Where each glyph is in the atlas.
    slots: HashMap<u64, Bounds>,
    /// The free part of the atlas's lowest row of glyphs.
    shelf: Bounds,
    /// This is last, so that it is dropped after its textures.
    pub canvas: WindowCanvas,
}

impl Gpu {
    const FIRST_SHELF: Bounds = Bounds { left: 2, top: 0, right: ATLAS, bottom: 2 };

    pub fn new(canvas: WindowCanvas) -> Result<Self, SdlError> {
        let mut atlas = texture(&canvas, ATLAS as usize, ATLAS as usize, ScaleMode::Nearest)?;
        upload(&mut atlas, Bounds::at(0, 0, 2, 2), [u32::MAX; 4].into_iter())?;
        Ok(Self {
            mesh: Mesh::default(),
            clip: Bounds::default(),
            additive: false,
            premultiplied: false,
            texture: None,
            // The scene has bounded what one frame can use.
            textures: Cache::new(32 * MIB, usize::MAX),
            atlas,
            slots: HashMap::new(),
            shelf: Self::FIRST_SHELF,
            canvas,
        })
    }

    pub fn show(&mut self, primitives: &[Primitive]) -> Result<(), SdlError> {
        self.textures.start_frame();
        self.canvas.clear();
        for primitive in primitives {
            match &primitive.ink {
                Ink::Block(shade) => {
                    self.batch(primitive, None)?;
                    self.mesh.quad(primitive.bounds, |at| plain(at, shade.at(at.x, at.y)));
                }
                Ink::Convex { convex, outline, shade } => {
                    self.batch(primitive, None)?;
                    self.mesh.convex(convex, *outline, |at, covered| {
                        plain(at, shade.at(at.x, at.y).alpha(covered))
                    });
                }
                Ink::Glyph { mask, place, color } => self.glyph(primitive, mask, *place, *color)?,
                Ink::Sprite(sprite) => self.sprite(primitive, sprite)?,
                Ink::Enlarged { bitmap, place, factor } => {
                    let key = AtlasKey::Sprite { bitmap: bitmap.id, crisp: true };
                    let texture = self.own_texture(key, bitmap.bounds(), bitmap.pixels.iter().copied())?;
                    self.batch(primitive, Some(texture))?;
                    let source = |at: f32, start: i32| (at - start as f32) / *factor as f32;
                    self.mesh.quad(primitive.bounds, |at| {
                        let source = Point { x: source(at.x, place.left), y: source(at.y, place.top) };
                        vertex(at, Color::WHITE, source, bitmap.bounds())
                    });
                }
            }
        }
        self.flush()?;
        self.canvas.present();
        Ok(())
    }

    fn glyph(
        &mut self,
        primitive: &Primitive,
        mask: &Mask,
        place: Bounds,
        color: Color,
    ) -> Result<(), SdlError> {
        let whole = Bounds::at(0, 0, place.width() as i32, place.height() as i32);
        let (slot, sheet, own) = if place.width().max(place.height()) <= LARGEST_IN_ATLAS {
            (self.slot(mask)?, Bounds::at(0, 0, ATLAS, ATLAS), None)
        } else {
            (whole, whole, Some(self.own_texture(AtlasKey::Glyph(mask.id), whole, white(mask))?))
        };
        self.batch(primitive, own)?;
        self.mesh.quad(primitive.bounds, |at| {
            let source =
                Point { x: at.x + (slot.left - place.left) as f32, y: at.y + (slot.top - place.top) as f32 };
            vertex(at, color, source, sheet)
        });
        Ok(())
    }

    fn sprite(&mut self, primitive: &Primitive, sprite: &Projection) -> Result<(), SdlError> {
        let (bitmap, tint) = (&sprite.bitmap, sprite.tint);
        let key = AtlasKey::Sprite { bitmap: bitmap.id, crisp: sprite.crisp };
        let texture = self.own_texture(key, bitmap.bounds(), bitmap.pixels.iter().copied())?;
        self.batch(primitive, Some(texture))?;
        let corner = |at: Point, covered: f32| {
            let clear = Color { a: 0, ..Color::BLACK };
            let premultiplied = clear.mix(Color { a: 255, ..tint }, covered * f32::from(tint.a) / 255.0);
            vertex(at, premultiplied, sprite.source(at.x, at.y), bitmap.bounds())
        };
        match &sprite.edge {
            Some(edge) => self.mesh.convex(edge, 0.0, corner),
            None => self.mesh.quad(primitive.bounds, |at| corner(at, 1.0)),
        }
        Ok(())
    }

    /// A glyph's place in the atlas. A full atlas starts afresh.
    fn slot(&mut self, mask: &Mask) -> Result<Bounds, SdlError> {
        if let Some(&slot) = self.slots.get(&mask.id) {
            return Ok(slot);
        }
        let (width, height) = (mask.bounds.width() as i32, mask.bounds.height() as i32);
        if self.shelf.left + width > ATLAS {
            self.shelf = Bounds::at(0, self.shelf.bottom, ATLAS, 0);
        }
        if self.shelf.top + height > ATLAS {
            self.flush()?;
            self.slots.clear();
            self.shelf = Self::FIRST_SHELF;
        }
        let slot = Bounds::at(self.shelf.left, self.shelf.top, width, height);
        (self.shelf.left, self.shelf.bottom) = (slot.right, self.shelf.bottom.max(slot.bottom));
        upload(&mut self.atlas, slot, white(mask))?;
        self.slots.insert(mask.id, slot);
        Ok(slot)
    }

    fn own_texture(
        &mut self,
        key: AtlasKey,
        size: Bounds,
        pixels: impl Iterator<Item = u32>,
    ) -> Result<Rc<OwnedTexture>, SdlError> {
        let make = || {
            let smooth = matches!(key, AtlasKey::Sprite { crisp: false, .. });
            let scaling = if smooth { ScaleMode::Linear } else { ScaleMode::Nearest };
            let mut texture = texture(&self.canvas, size.width(), size.height(), scaling)?;
            upload(&mut texture, size, pixels)?;
            Ok(Rc::new(texture))
        };
        let texture = self.textures.get(&key, || (make(), size.pixels() * 4 + 4096));
        texture.unwrap_or_else(|| Err("the textures take more memory than there is".to_owned().into()))
    }

    /// Draws the mesh so far, unless what comes next can join it.
    fn batch(&mut self, primitive: &Primitive, texture: Option<Rc<OwnedTexture>>) -> Result<(), SdlError> {
        let &Primitive { clip, additive, .. } = primitive;
        let same_texture = self.texture.as_ref().map(Rc::as_ptr) == texture.as_ref().map(Rc::as_ptr);
        if !same_texture
            || (clip, additive) != (self.clip, self.additive)
            || self.mesh.vertices.len() > MOST_VERTICES
        {
            self.flush()?;
            (self.clip, self.additive, self.texture) = (clip, additive, texture);
            self.premultiplied = matches!(primitive.ink, Ink::Sprite(_) | Ink::Enlarged { .. });
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), SdlError> {
        if !self.mesh.indices.is_empty() {
            let texture = self.texture.as_deref().unwrap_or(&self.atlas);
            match self.premultiplied {
                true => texture.set_premultiplied(self.additive)?,
                false => texture.set_straight(self.additive)?,
            }
            self.canvas.set_clip_rect(rect(self.clip));
            self.canvas.render_geometry(&self.mesh.vertices, Some(&texture.0), &self.mesh.indices[..])?;
        }
        self.mesh.clear();
        Ok(())
    }
}

pub fn rect(bounds: Bounds) -> Rect {
    Rect::new(bounds.left, bounds.top, bounds.width() as u32, bounds.height() as u32)
}

fn texture(
    canvas: &WindowCanvas,
    width: usize,
    height: usize,
    scaling: ScaleMode,
) -> Result<OwnedTexture, SdlError> {
    let texture = canvas.create_texture_static(PixelFormatEnum::ARGB8888, width as u32, height as u32);
    let mut texture = OwnedTexture(texture.map_err(|error| error.to_string())?);
    texture.0.set_scale_mode(scaling);
    Ok(texture)
}

fn upload(
    texture: &mut OwnedTexture,
    area: Bounds,
    pixels: impl Iterator<Item = u32>,
) -> Result<(), SdlError> {
    let bytes: Vec<_> = pixels.map(u32::to_ne_bytes).collect();
    texture
        .0
        .update(rect(area), bytes.as_flattened(), area.width() * 4)
        .map_err(|error| error.to_string().into())
}

fn white(mask: &Mask) -> impl Iterator<Item = u32> {
    mask.coverage.iter().map(|&covered| u32::from(covered) << 24 | 0xff_ffff)
}

/// A vertex that shows the point `source` of a texture the size of `sheet`.
fn vertex(at: Point, Color { r, g, b, a }: Color, source: Point, sheet: Bounds) -> Vertex {
    // SDL refuses a point outside the texture, which a soft edge reaches by half a pixel.
    let [u, v] =
        [source.x / sheet.right as f32, source.y / sheet.bottom as f32].map(|part| part.clamp(0.0, 1.0));
    Vertex {
        position: FPoint::new(at.x, at.y),
        color: pixels::Color::RGBA(r, g, b, a),
        tex_coord: FPoint::new(u, v),
    }
}

fn plain(at: Point, color: Color) -> Vertex {
    vertex(at, color, Point { x: 1.0, y: 1.0 }, Bounds::at(0, 0, ATLAS, ATLAS))
}
