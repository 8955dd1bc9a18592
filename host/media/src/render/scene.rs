//! Turns a picture into primitives: the one place where a cartridge's numbers are made safe and its work is bounded.

use multicart_sdk::{
    Color, HEIGHT, WIDTH,
    console::{Area, Command, Line, Picture, Point, Rect, Shape, Sprite, Text, Triangle},
};

use super::{
    Bounds, Load, Problems, TooMuch, Viewport,
    convex::Convex,
    glyphs::{self, Glyphs},
    primitive::{Ink, Primitive, Projection, Shade},
    sprites::Sprites,
    viewport::{FAR, snap},
};
use crate::{font, limits::DRAW_COMMANDS};

/// A frame may take as much work as filling the window this many times. Work is counted in filled pixels.
const MOST_FILLS: usize = 128;
/// A smaller window has the budget of one with this many pixels, since not all work shrinks with it.
const SMALLEST_BUDGETED: usize = 640 * 360;
/// Each glyph is a primitive, so there can be more of them than commands.
const MOST_PRIMITIVES: usize = 2 * DRAW_COMMANDS;
/// The work of a pixel that is on a soft edge or comes from a sprite.
const SLOW_PIXEL: usize = 4;
/// A turned sprite that is fewer pixels wide than this is left out.
const THINNEST_SPRITE: f32 = 0.25;
/// The work of laying out a byte of text.
const TEXT_BYTE: usize = 200;

/// The primitives of the latest picture, and the glyphs and sprites that the next is likely to need.
pub struct Scene {
    pub problems: Problems,
    primitives: Vec<Primitive>,
    glyphs: Glyphs,
    sprites: Sprites,
    viewport: Viewport,
    clip: Bounds,
    work_left: usize,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            problems: Problems::default(),
            primitives: Vec::new(),
            glyphs: Glyphs::new(),
            sprites: Sprites::new(),
            viewport: Viewport::new(1, 1),
            clip: Bounds::default(),
            work_left: 0,
        }
    }
}

impl Scene {
    /// The primitives of a picture, back to front. The first hides the whole window.
    pub fn compose(&mut self, picture: &Picture, viewport: Viewport, load: Load<'_>) -> &[Primitive] {
        self.primitives.clear();
        self.glyphs.start_frame();
        self.sprites.start_frame();
        self.viewport = viewport;
        self.work_left = MOST_FILLS * viewport.window.pixels().max(SMALLEST_BUDGETED);
        // Front to back, so that what a greedy game loses is its own background, not the console's menu above it.
        if picture.commands.iter().rev().try_for_each(|command| self.command(command, load)).is_err() {
            self.problems.report(
                None,
                "a frame had too much to draw, so its backmost shapes were left out".to_owned(),
            );
        }
        let ink = Ink::Block(Shade::flat(backdrop(picture)));
        self.primitives.push(Primitive { bounds: viewport.window, clip: viewport.window, ink });
        self.primitives.reverse();
        &self.primitives
    }

    fn command(&mut self, command: &Command, load: Load<'_>) -> Result<(), TooMuch> {
        let canvas = self.viewport.canvas;
        self.clip = if command.clip == Area::EVERYWHERE {
            canvas
        } else {
            self.viewport.bounds(command.clip).unwrap_or_default().intersection(canvas)
        };
        match &command.shape {
            _ if self.clip.is_empty() => Ok(()),
            Shape::Rect(rect) => self.rect(rect),
            Shape::Line(line) => self.line(line),
            Shape::Triangle(triangle) => self.triangle(triangle),
            Shape::Sprite(sprite) => self.sprite(sprite, load),
            Shape::Text(text) => self.text(text),
        }
    }

    fn spend(&mut self, work: usize) -> Result<(), TooMuch> {
        self.work_left = self.work_left.checked_sub(work).ok_or(TooMuch)?;
        Ok(())
    }

    fn push(&mut self, bounds: Bounds, ink: Ink) -> Result<(), TooMuch> {
        let bounds = bounds.intersection(self.clip);
        if bounds.is_empty() {
            return Ok(());
        }
        let (pixels, rim) = (bounds.pixels(), 2 * (bounds.width() + bounds.height()));
        let band = |width: f32| pixels.min(rim * (width as usize + 1)) + rim * SLOW_PIXEL;
        self.spend(match ink {
            Ink::Block(_) => pixels,
            Ink::Convex { convex: Convex::Capsule { radius, .. }, .. } => band(radius),
            Ink::Convex { outline, .. } => band(if outline > 0.0 { outline } else { FAR }),
            Ink::Glyph { .. } | Ink::Sprite(_) => pixels * SLOW_PIXEL,
        })?;
        self.primitives.push(Primitive { bounds, clip: self.clip, ink });
        if self.primitives.len() < MOST_PRIMITIVES { Ok(()) } else { Err(TooMuch) }
    }

    fn rect(&mut self, rect: &Rect) -> Result<(), TooMuch> {
        let Some(mut bounds) = self.viewport.bounds(rect.area) else { return Ok(()) };
        let (scale, Area { x, y, width, height }) = (self.viewport.scale, rect.area);
        let (radius, outline) = ((rect.radius * scale).max(0.0), (rect.outline * scale).max(0.0));
        let mut shade = Shade { from: rect.color, to: rect.end_color, sideways: rect.sideways, over: bounds };
        // What falls between two pixels is drawn one pixel wide and fainter, so that hairlines do not vanish.
        if bounds.right == bounds.left {
            (bounds.right, shade) = (bounds.left + 1, faded(shade, width * scale));
        }
        if bounds.bottom == bounds.top {
            (bounds.bottom, shade) = (bounds.top + 1, faded(shade, height * scale));
        }
        shade.over = bounds;
        if shade.from.a == 0 && shade.to.a == 0 {
            return Ok(());
        }
        if radius == 0.0 && outline == 0.0 {
            return self.block(bounds, shade);
        }
        let (mut center, mut half) = (bounds.center(), bounds.half());
        let mut border = if outline > 0.0 { snap(outline).max(1) as f32 } else { 0.0 };
        let circle = width == height && rect.radius * 2.0 >= width && (1.0..FAR).contains(&(width * scale));
        if circle {
            // A circle has no straight edge to keep crisp, and moves more smoothly if it is not snapped.
            center = self.viewport.point(Point { x: x + width / 2.0, y: y + height / 2.0 });
            half = Point { x: width * scale / 2.0, y: height * scale / 2.0 };
            (bounds, border) = (Bounds::around(&[center], half.x), border.min(1.0).max(outline));
        }
        let thickest = half.x.min(half.y);
        let convex = Convex::Rounded { center, half, radius: radius.min(thickest) };
        let shade = if outline > 0.0 { faded(shade, outline) } else { shade };
        self.push(
            bounds,
            Ink::Convex { convex, outline: if border < thickest { border } else { 0.0 }, shade },
        )
    }

    /// A block that covers the canvas goes on over the bars beside it, so that they match backgrounds and veils.
    fn block(&mut self, bounds: Bounds, shade: Shade) -> Result<(), TooMuch> {
        let Viewport { window, canvas, .. } = self.viewport;
        if self.clip != canvas || !bounds.contains(canvas) {
            return self.push(bounds, Ink::Block(shade));
        }
        self.clip = window;
        let Bounds { left, top, right, bottom } = bounds;
        let [before, within, after] = if shade.sideways {
            [
                Bounds { right: left, ..window },
                Bounds { left, right, ..window },
                Bounds { left: right, ..window },
            ]
        } else {
            [
                Bounds { bottom: top, ..window },
                Bounds { top, bottom, ..window },
                Bounds { top: bottom, ..window },
            ]
        };
        self.push(within, Ink::Block(shade))?;
        self.push(before, Ink::Block(Shade::flat(shade.from)))?;
        self.push(after, Ink::Block(Shade::flat(shade.to)))
    }

    fn line(&mut self, line: &Line) -> Result<(), TooMuch> {
        if !(line.width > 0.0 && are_finite(&[line.from, line.to])) {
            return Ok(());
        }
        let [mut from, mut to] = [line.from, line.to].map(|point| self.viewport.point(point));
        let width = (line.width * self.viewport.scale).min(FAR);
        let mut radius = width.max(1.0) / 2.0;
        if (from.x == to.x) != (from.y == to.y) {
            radius = snap(radius * 2.0) as f32 / 2.0;
            let (start, end) =
                if from.x == to.x { (&mut from.x, &mut to.x) } else { (&mut from.y, &mut to.y) };
            *start = snap(*start - radius) as f32 + radius;
            *end = *start;
        }
        let (convex, shade) = (Convex::capsule(from, to, radius), Shade::flat(line.color.alpha(width)));
        self.push(Bounds::around(&[from, to], radius), Ink::Convex { convex, outline: 0.0, shade })
    }

    fn triangle(&mut self, triangle: &Triangle) -> Result<(), TooMuch> {
        if !are_finite(&triangle.corners) {
            return Ok(());
        }
        // Level and upright sides are snapped as those of rectangles are, so that the two meet without a seam.
        let exact = triangle.corners.map(|corner| self.viewport.point(corner));
        let side = |of: fn(&Point) -> f32, corner: &Point| {
            let shared = exact.iter().filter(|other| of(other) == of(corner)).count() > 1;
            if shared { snap(of(corner)) as f32 } else { of(corner) }
        };
        let corners = exact
            .map(|corner| Point { x: side(|point| point.x, &corner), y: side(|point| point.y, &corner) });
        let Some(convex) = Convex::polygon(&corners) else { return Ok(()) };
        self.push(
            Bounds::around(&corners, 0.0),
            Ink::Convex { convex, outline: 0.0, shade: Shade::flat(triangle.color) },
        )
    }

    fn sprite(&mut self, sprite: &Sprite, load: Load<'_>) -> Result<(), TooMuch> {
        let (scale, Area { x, y, width, height }) = (self.viewport.scale, sprite.area);
        let sane = [x, y, width, height].iter().all(|length| (length * scale).abs() < FAR);
        if !(sane && width > 0.0 && height > 0.0 && sprite.turn.is_finite() && sprite.tint.a > 0) {
            return Ok(());
        }
        let (mut sin, mut cos) = (sprite.turn % 360.0).to_radians().sin_cos();
        let middle = Point { x: x + width / 2.0, y: y + height / 2.0 };
        let (bounds, center, size, edge);
        if sprite.turn % 90.0 == 0.0 {
            (sin, cos) = (sin.round(), cos.round());
            let on_side =
                Area { x: middle.x - height / 2.0, y: middle.y - width / 2.0, width: height, height: width };
            bounds = self.viewport.bounds(if sin == 0.0 { sprite.area } else { on_side }).unwrap_or_default();
            let [across, down] = [bounds.width() as f32, bounds.height() as f32];
            (center, size, edge) =
                (bounds.center(), if sin == 0.0 { [across, down] } else { [down, across] }, None);
        } else {
            (center, size) = (self.viewport.point(middle), [width * scale, height * scale]);
            let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(x, y)| {
                let (x, y) = (x * size[0], y * size[1]);
                Point { x: center.x + x * cos - y * sin, y: center.y + x * sin + y * cos }
            });
            edge = Convex::polygon(&corners).filter(|_| size[0].min(size[1]) >= THINNEST_SPRITE);
            bounds = edge.map_or_else(Bounds::default, |_| Bounds::around(&corners, 0.0));
        }
        if bounds.intersection(self.clip).is_empty() {
            return Ok(());
        }
        self.spend(sprite.file.len())?;
        let bitmap =
            self.sprites.get(sprite, size.map(|side| side.ceil() as usize), load, &mut self.problems)?;
        let across = bitmap.width as f32 / if sprite.flip_x { -size[0] } else { size[0] };
        let down = bitmap.height as f32 / if sprite.flip_y { -size[1] } else { size[1] };
        let steps = [Point { x: cos * across, y: -sin * down }, Point { x: sin * across, y: cos * down }];
        self.push(
            bounds,
            Ink::Sprite(Projection { bitmap, center, steps, edge, crisp: sprite.crisp, tint: sprite.tint }),
        )
    }

    fn text(&mut self, text: &Text) -> Result<(), TooMuch> {
        let size = text.size * self.viewport.scale;
        if !((1.0..=glyphs::LARGEST).contains(&size) && are_finite(&[text.at]) && text.color.a > 0) {
            return Ok(());
        }
        self.spend(text.text.len().min(font::MOST_BYTES) * TEXT_BYTE)?;
        // No glyph reaches further than two ems from its origin.
        let (clip, reach) = (self.clip, 2.0 * size);
        let across = clip.left as f32 - reach..clip.right as f32 + reach;
        let down = clip.top as f32 - reach..clip.bottom as f32 + reach;
        let mut outcome = Ok(());
        font::place(text, |glyph, at| {
            let at = self.viewport.point(at);
            if outcome.is_ok() && across.contains(&at.x) && down.contains(&at.y) {
                outcome = (self.glyphs.get(glyph, text.weight, size, at)).and_then(|(mask, place)| {
                    self.push(place, Ink::Glyph { mask, place, color: text.color })
                });
            }
        });
        outcome
    }
}

/// What lies behind everything: the colour of the first opaque rectangle as large as the canvas, even if that is
/// being shaken or slid aside.
fn backdrop(picture: &Picture) -> Color {
    let color = picture.commands.iter().find_map(|command| match command.shape {
        Shape::Rect(Rect { area, color, outline: 0.0, .. })
            if area.width >= WIDTH && area.height >= HEIGHT =>
        {
            Some(color).filter(|color| color.a == 255)
        }
        _ => None,
    });
    color.unwrap_or(Color::BLACK)
}

fn faded(shade: Shade, alpha: f32) -> Shade {
    Shade { from: shade.from.alpha(alpha), to: shade.to.alpha(alpha), ..shade }
}

fn are_finite(points: &[Point]) -> bool {
    points.iter().all(|point| point.x.is_finite() && point.y.is_finite())
}
