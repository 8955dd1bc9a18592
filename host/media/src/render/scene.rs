//! Turns a picture into primitives: the one place where a cartridge's numbers are made safe and its work is bounded.

use multicart_sdk::{
    Color, HEIGHT, WIDTH,
    console::{Area, Command, Line, Picture, Point, Rect, Shape, Sprite, Text},
};

use super::{
    Bounds, DrawProblem, Load, Overdraft, Problems, Viewport,
    convex::Convex,
    glyphs::Glyphs,
    primitive::{Ink, Primitive, Projection, Shade},
    sprites::Sprites,
    triangles::Triangles,
    viewport::{FAR, are_finite, snap},
};
use crate::{
    font,
    limits::{FRAME_FILLS, FRAME_PRIMITIVES, TEXT_BYTES, TEXT_HEIGHT},
};

/// A smaller window has the budget of one with this many pixels, since not all work shrinks with it.
const SMALLEST_BUDGETED: usize = 640 * 360;
/// The work of a pixel that is on a soft edge or comes from a sprite.
const SLOW_PIXEL: usize = 4;
/// A turned sprite that is fewer pixels wide than this is left out.
const THINNEST_SPRITE: f32 = 0.25;
/// The work of laying out a byte of text.
const BYTE_OF_TEXT: usize = 200;

/// The primitives of the latest picture, and the glyphs and sprites that the next is likely to need.
#[derive(Default)]
pub struct Scene {
    pub problems: Problems,
    primitives: Vec<Primitive>,
    triangles: Triangles,
    /// For a screen's own shapes, and for those of a game that it embeds. Neither can spend the other's.
    budgets: [Budget; 2],
}

/// What is left to spend in this frame. Work is counted in filled pixels.
struct Budget {
    work: usize,
    primitives: usize,
    glyphs: Glyphs,
    sprites: Sprites,
    overdrawn: bool,
}

impl Default for Budget {
    fn default() -> Self {
        Self { work: 0, primitives: 0, glyphs: Glyphs::new(), sprites: Sprites::new(), overdrawn: false }
    }
}

impl Scene {
    /// The primitives of a picture, back to front. The first hides the whole window.
    pub fn compose(&mut self, picture: &Picture, viewport: Viewport, load: Load<'_>) -> &[Primitive] {
        let Self { problems, primitives, triangles, budgets } = self;
        primitives.clear();
        triangles.join(picture, viewport);
        for budget in budgets.iter_mut() {
            budget.work = FRAME_FILLS.saturating_mul(viewport.window.pixels().max(SMALLEST_BUDGETED));
            (budget.primitives, budget.overdrawn) = (FRAME_PRIMITIVES, false);
            budget.glyphs.start_frame();
            budget.sprites.start_frame();
        }
        // Front to back, so that a game that draws too much loses its background and keeps its score and messages.
        for (index, command) in picture.commands.iter().enumerate().rev() {
            let budget = &mut budgets[usize::from(command.embedded)];
            if budget.overdrawn {
                continue;
            }
            let mut composer =
                Composer { problems, primitives, triangles, budget, viewport, clip: viewport.canvas };
            if let Err(overdraft) = composer.command(index, command, load) {
                budget.overdrawn = true;
                problems.report(DrawProblem::Overdrawn(overdraft));
            }
        }
        let ink = Ink::Block(Shade::flat(backdrop(picture)));
        primitives.push(Primitive { bounds: viewport.window, clip: viewport.window, ink });
        primitives.reverse();
        primitives
    }
}

/// Turns one command into primitives.
struct Composer<'a> {
    problems: &'a mut Problems,
    primitives: &'a mut Vec<Primitive>,
    triangles: &'a Triangles,
    budget: &'a mut Budget,
    viewport: Viewport,
    clip: Bounds,
}

impl Composer<'_> {
    fn command(&mut self, index: usize, command: &Command, load: Load<'_>) -> Result<(), Overdraft> {
        let canvas = self.viewport.canvas;
        self.clip = if command.clip == Area::EVERYWHERE {
            canvas
        } else {
            self.viewport.bounds(command.clip).unwrap_or_default().intersection(canvas)
        };
        match &command.shape {
            _ if self.clip.is_empty() => Ok(()),
            Shape::Rect(rect) => self.rect(&forward_rect(rect)),
            Shape::Line(line) => self.line(line),
            Shape::Triangle(triangle) => self.triangle(index, triangle.color),
            Shape::Sprite(sprite) => self.sprite(sprite, load),
            Shape::Text(text) => self.text(text),
        }
    }

    fn spend(&mut self, work: usize) -> Result<(), Overdraft> {
        self.budget.work = self.budget.work.checked_sub(work).ok_or(Overdraft::Work)?;
        Ok(())
    }

    fn push(&mut self, bounds: Bounds, ink: Ink) -> Result<(), Overdraft> {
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
        self.budget.primitives = self.budget.primitives.checked_sub(1).ok_or(Overdraft::Primitives)?;
        self.primitives.push(Primitive { bounds, clip: self.clip, ink });
        Ok(())
    }

    fn rect(&mut self, rect: &Rect) -> Result<(), Overdraft> {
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
    fn block(&mut self, bounds: Bounds, shade: Shade) -> Result<(), Overdraft> {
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

    fn line(&mut self, line: &Line) -> Result<(), Overdraft> {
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

    fn triangle(&mut self, index: usize, color: Color) -> Result<(), Overdraft> {
        let Some((convex, bounds)) = self.triangles.shape(index) else { return Ok(()) };
        self.push(bounds, Ink::Convex { convex, outline: 0.0, shade: Shade::flat(color) })
    }

    fn sprite(&mut self, sprite: &Sprite, load: Load<'_>) -> Result<(), Overdraft> {
        let (scale, area @ Area { x, y, width, height }) = (self.viewport.scale, forward(sprite.area));
        let (flip_x, flip_y) =
            (sprite.flip_x != (sprite.area.width < 0.0), sprite.flip_y != (sprite.area.height < 0.0));
        let sane = [x, y, width, height].iter().all(|length| (length * scale).abs() < FAR);
        if !(sane && width > 0.0 && height > 0.0 && sprite.turn.is_finite() && sprite.tint.a > 0) {
            return Ok(());
        }
        let (sin, cos, upright) = turn(sprite.turn);
        let middle = Point { x: x + width / 2.0, y: y + height / 2.0 };
        let (bounds, center, size, edge);
        if upright {
            let on_side =
                Area { x: middle.x - height / 2.0, y: middle.y - width / 2.0, width: height, height: width };
            bounds = self.viewport.bounds(if sin == 0.0 { area } else { on_side }).unwrap_or_default();
            let [across, down] = [bounds.width() as f32, bounds.height() as f32];
            (center, size, edge) =
                (bounds.center(), if sin == 0.0 { [across, down] } else { [down, across] }, None);
        } else {
            (center, size) = (self.viewport.point(middle), [width * scale, height * scale]);
            let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(x, y)| {
                let (x, y) = (x * size[0], y * size[1]);
                Point { x: center.x + x * cos - y * sin, y: center.y + x * sin + y * cos }
            });
            edge = Convex::quad(corners).filter(|_| size[0].min(size[1]) >= THINNEST_SPRITE);
            bounds = edge.map_or_else(Bounds::default, |_| Bounds::around(&corners, 0.0));
        }
        if bounds.intersection(self.clip).is_empty() {
            return Ok(());
        }
        self.spend(sprite.file.len())?;
        let bitmap =
            self.budget.sprites.get(sprite, size.map(|side| side.ceil() as usize), load, self.problems)?;
        let across = bitmap.width as f32 / if flip_x { -size[0] } else { size[0] };
        let down = bitmap.height as f32 / if flip_y { -size[1] } else { size[1] };
        let steps = [Point { x: cos * across, y: -sin * down }, Point { x: sin * across, y: cos * down }];
        let Sprite { crisp, tint, .. } = *sprite;
        self.push(bounds, Ink::Sprite(Projection { bitmap, place: bounds, center, steps, edge, crisp, tint }))
    }

    fn text(&mut self, text: &Text) -> Result<(), Overdraft> {
        let size = text.size * self.viewport.scale;
        if !(size >= 1.0 && size.is_finite() && are_finite(&[text.at]) && text.color.a > 0) {
            return Ok(());
        }
        if size > TEXT_HEIGHT as f32 {
            self.problems.report(DrawProblem::TallText);
            return Ok(());
        }
        if text.text.len() > TEXT_BYTES {
            self.problems.report(DrawProblem::LongText);
        }
        self.spend(text.text.len().min(TEXT_BYTES) * BYTE_OF_TEXT)?;
        // No glyph reaches further than two ems from its origin.
        let (clip, reach) = (self.clip, 2.0 * size);
        let across = clip.left as f32 - reach..clip.right as f32 + reach;
        let down = clip.top as f32 - reach..clip.bottom as f32 + reach;
        let mut outcome = Ok(());
        font::place(text, |glyph, at| {
            let at = self.viewport.point(at);
            if outcome.is_ok() && across.contains(&at.x) && down.contains(&at.y) {
                outcome = (self.budget.glyphs.get(glyph, text.weight, size, at)).and_then(|(mask, place)| {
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

/// The sine and cosine of a turn, and whether it is a whole number of right angles.
fn turn(degrees: f32) -> (f32, f32, bool) {
    if degrees == 0.0 {
        return (0.0, 1.0, true);
    }
    let (sin, cos) = (degrees % 360.0).to_radians().sin_cos();
    if degrees % 90.0 == 0.0 { (sin.round(), cos.round(), true) } else { (sin, cos, false) }
}

fn faded(shade: Shade, alpha: f32) -> Shade {
    Shade { from: shade.from.alpha(alpha), to: shade.to.alpha(alpha), ..shade }
}

/// The same area, from its top left corner.
fn forward(Area { x, y, width, height }: Area) -> Area {
    Area { x: x + width.min(0.0), y: y + height.min(0.0), width: width.abs(), height: height.abs() }
}

/// The same rectangle, from its top left corner. Its gradient still starts at the corner that was given.
fn forward_rect(&rect: &Rect) -> Rect {
    let Rect { area, radius, color, end_color, sideways, .. } = rect;
    // A circle that has shrunk past nothing stays hidden.
    if radius < 0.0 && area.width < 0.0 {
        return rect;
    }
    let backwards = if sideways { area.width } else { area.height } < 0.0;
    let (color, end_color) = if backwards { (end_color, color) } else { (color, end_color) };
    Rect { area: forward(area), color, end_color, ..rect }
}
