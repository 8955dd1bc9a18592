//! Sprites, and all else that is drawn as one: tiles, a game's own pixels, and the screen of a low resolution.

use std::sync::Arc;

use multicart_sdk::{
    Color,
    console::{Area, Pixels, Point, Screen, Sprite, Tiles},
};

use super::{Angle, Composer, forward};
use crate::render::{
    Bitmap, Bounds, Convex, Ink, Overdraft, Projection, convex::Edge, sprites::Wanted, viewport::FAR,
};

/// A turned sprite that is fewer pixels wide than this is left out.
const THINNEST_SPRITE: f32 = 0.25;
/// The work of looking at a tile.
const TILE: usize = 64;

/// How a bitmap lies on the canvas.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub area: Area,
    /// Degrees clockwise about the centre of `area`, after flipping.
    pub turn: f32,
    pub flips: [bool; 2],
    pub crisp: bool,
    pub tint: Color,
    /// How its sides end if it is aslant.
    pub edge: Edge,
}

impl Pose {
    pub fn plain(area: Area, crisp: bool, tint: Color) -> Self {
        Self { area, turn: 0.0, flips: [false; 2], crisp, tint, edge: Edge::Soft }
    }

    /// The same, after a turn of all around a point.
    pub fn turned(self, degrees: f32, about: Point) -> Self {
        if degrees == 0.0 {
            return self;
        }
        let (center, Area { width, height, .. }) =
            (Angle::of(degrees).about(about, self.area.center()), self.area);
        let area = Area { x: center.x - width / 2.0, y: center.y - height / 2.0, width, height };
        Self { area, turn: self.turn + degrees, ..self }
    }
}

impl Composer<'_> {
    #[inline]
    fn pose(&self, sprite: &Sprite) -> Pose {
        let &Sprite { area, turn, flip_x, flip_y, crisp, tint, .. } = sprite;
        Pose { area, turn, flips: [flip_x, flip_y], crisp: crisp || self.hard, tint, edge: Edge::Soft }
    }

    pub(super) fn sprite(&mut self, sprite: &Sprite) -> Result<(), Overdraft> {
        self.part_of_file(&sprite.file, sprite.part, self.pose(sprite))
    }

    #[inline]
    pub(super) fn part_of_file(&mut self, file: &str, part: Area, pose: Pose) -> Result<(), Overdraft> {
        self.project(pose, |this, size| {
            this.spend(file.len())?;
            this.budget.sprites.get(file, Wanted { part, size, crisp: pose.crisp }, this.load, this.problems)
        })
    }

    pub(super) fn pixels(&mut self, pixels: &Pixels) -> Result<(), Overdraft> {
        let pose = self.pose(&pixels.sprite);
        self.project(pose, |this, size| {
            this.spend(pixels.bytes.len())?;
            let wanted = Wanted { part: pixels.sprite.part, size, crisp: pose.crisp };
            this.budget.sprites.of_pixels(pixels, wanted, this.problems)
        })
    }

    pub(super) fn tiles(&mut self, tiles: &Tiles, turn: f32) -> Result<(), Overdraft> {
        let &Tiles { at, scale, cell, columns, tint, .. } = tiles;
        if columns == 0 || tint.a == 0 {
            return Ok(());
        }
        self.spend(tiles.cells.len() + tiles.looks.len() * TILE)?;
        self.spend(tiles.cells.iter().filter(|&&look| look > 0).count() * TILE)?;
        let mut cells: Vec<(u32, u32)> =
            tiles.cells.iter().copied().zip(0..).filter(|cell| cell.0 > 0).collect();
        // Where no tile overlaps another their order is free, and it is quicker to draw all of one look together.
        let own_cell = Area { x: 0.0, y: 0.0, width: cell.x, height: cell.y };
        if tiles.looks.iter().all(|look| footprint(look.area, look.turn) == own_cell) {
            cells.sort_unstable();
        }
        // On this grid a sum is exact, so that each tile ends just where the next begins.
        let edge = |origin: f32, length: f32| ((origin + length * scale) * 64.0) as i64 as f32 / 64.0;
        for &(look, index) in cells.iter().rev() {
            let Some(look) = tiles.looks.get(look as usize - 1) else { continue };
            let Area { x, y, width, height } = footprint(look.area, look.turn);
            let (x, y) = (x + (index % columns) as f32 * cell.x, y + (index / columns) as f32 * cell.y);
            let (left, top) = (edge(at.x, x), edge(at.y, y));
            let area = Area {
                x: left,
                y: top,
                width: edge(at.x, x + width) - left,
                height: edge(at.y, y + height) - top,
            };
            let pose = Pose { area: footprint(area, look.turn), tint, edge: Edge::Hard, ..self.pose(look) };
            self.part_of_file(&look.file, look.part, pose.turned(turn, at))?;
        }
        Ok(())
    }

    /// Shows the finished pixels of a game with a low resolution.
    pub(in crate::render) fn screen(
        &mut self,
        screen: &Screen,
        bitmap: Arc<Bitmap>,
    ) -> Result<(), Overdraft> {
        let Some(place) = self.viewport.screen(screen.area, screen.resolution) else { return Ok(()) };
        let factor = place.width() / bitmap.width;
        let whole = (place.width(), place.height()) == (bitmap.width * factor, bitmap.height * factor);
        if whole && screen.tint == Color::WHITE {
            return self.push(place, Ink::Enlarged { bitmap, place, factor });
        }
        let [across, down] =
            [bitmap.width as f32 / place.width() as f32, bitmap.height as f32 / place.height() as f32];
        let (center, steps) = (place.center(), [Point { x: across, y: 0.0 }, Point { x: 0.0, y: down }]);
        let (crisp, tint) = (whole || factor >= 3, screen.tint);
        self.push(place, Ink::Sprite(Projection { bitmap, place, center, steps, edge: None, crisp, tint }))
    }

    /// Draws a bitmap, which is asked for only if it shows, with the size that it has in the window.
    #[inline]
    pub(super) fn project(
        &mut self,
        pose: Pose,
        bitmap: impl FnOnce(&mut Self, [usize; 2]) -> Result<Arc<Bitmap>, Overdraft>,
    ) -> Result<(), Overdraft> {
        let (scale, area @ Area { x, y, width, height }) = (self.viewport.scale, forward(pose.area));
        let (flip_x, flip_y) =
            (pose.flips[0] != (pose.area.width < 0.0), pose.flips[1] != (pose.area.height < 0.0));
        let sane = [x, y, width, height].iter().all(|length| (length * scale).abs() < FAR);
        if !(sane && width > 0.0 && height > 0.0 && pose.turn.is_finite() && pose.tint.a > 0) {
            return Ok(());
        }
        let turn @ Angle { sin, cos, upright } = Angle::of(pose.turn);
        let (bounds, center, size, edge);
        if upright {
            bounds = self.viewport.bounds(if sin == 0.0 { area } else { on_side(area) }).unwrap_or_default();
            let [across, down] = [bounds.width() as f32, bounds.height() as f32];
            (center, size, edge) =
                (bounds.center(), if sin == 0.0 { [across, down] } else { [down, across] }, None);
        } else {
            (center, size) = (self.viewport.point(area.center()), [width * scale, height * scale]);
            let corners = turn.corners(center, Point { x: size[0] / 2.0, y: size[1] / 2.0 });
            edge = Convex::quad(corners, pose.edge).filter(|_| size[0].min(size[1]) >= THINNEST_SPRITE);
            bounds = edge.map_or_else(Bounds::default, |_| Bounds::around(&corners, 0.0));
        }
        if bounds.intersection(self.clip).is_empty() {
            return Ok(());
        }
        let bitmap = bitmap(self, size.map(|side| side.ceil() as usize))?;
        let across = bitmap.width as f32 / if flip_x { -size[0] } else { size[0] };
        let down = bitmap.height as f32 / if flip_y { -size[1] } else { size[1] };
        let steps = [Point { x: cos * across, y: -sin * down }, Point { x: sin * across, y: cos * down }];
        let Pose { crisp, tint, .. } = pose;
        self.push(bounds, Ink::Sprite(Projection { bitmap, place: bounds, center, steps, edge, crisp, tint }))
    }
}

/// An area after a quarter turn about its centre.
fn on_side(area @ Area { width, height, .. }: Area) -> Area {
    let middle = area.center();
    Area { x: middle.x - height / 2.0, y: middle.y - width / 2.0, width: height, height: width }
}

/// What a tile's look covers, if it is upright or on its side. Doing this twice gives the area back.
fn footprint(area: Area, turn: f32) -> Area {
    if turn == 90.0 { on_side(area) } else { area }
}
