//! Rectangles, lines and triangles.

use multicart_sdk::{
    Color,
    console::{Area, Line, Point, Rect},
};

use super::{Angle, Composer, forward};
use crate::render::{
    Bounds, Convex, Ink, Overdraft, Viewport,
    primitive::Shade,
    viewport::{FAR, are_finite, snap},
};

impl Composer<'_> {
    pub(super) fn rect(&mut self, rect: &Rect, turn: f32) -> Result<(), Overdraft> {
        let rect = forward_rect(rect);
        if turn % 360.0 == 0.0 { self.upright_rect(&rect) } else { self.turned_rect(&rect, turn) }
    }

    fn turned_rect(&mut self, rect: &Rect, turn: f32) -> Result<(), Overdraft> {
        let (scale, Area { x, y, width, height }) = (self.viewport.scale, rect.area);
        let sane = [x, y, width, height].iter().all(|length| (length * scale).abs() < FAR);
        if !(sane && width > 0.0 && height > 0.0 && turn.is_finite()) {
            return Ok(());
        }
        let (center, turn @ Angle { sin, cos, .. }) =
            (self.viewport.point(rect.area.center()), Angle::of(turn));
        // As when it is upright, what is thinner than a pixel is drawn one pixel wide and fainter.
        let (width, height, outline) = (width * scale, height * scale, (rect.outline * scale).max(0.0));
        let faint = width.min(1.0) * height.min(1.0) * if outline > 0.0 { outline.min(1.0) } else { 1.0 };
        let half = Point { x: width.max(1.0) / 2.0, y: height.max(1.0) / 2.0 };
        let (bounds, thickest) = (Bounds::around(&turn.corners(center, half), 0.5), half.x.min(half.y));
        let slant = if rect.sideways { (cos / width, sin / width) } else { (-sin / height, cos / height) };
        let slant = (rect.color != rect.end_color).then(|| slant.into());
        let shade = Shade { from: rect.color, to: rect.end_color, sideways: false, over: bounds, slant };
        let radius = (rect.radius * scale).max(0.0).min(thickest);
        let convex = Convex::Turned { center, half, radius, along: Point { x: cos, y: sin } };
        let outline = if outline > 0.0 && outline.max(1.0) < thickest { outline.max(1.0) } else { 0.0 };
        self.push(bounds, Ink::Convex { convex, outline, shade: faded(shade, faint) })
    }

    fn upright_rect(&mut self, rect: &Rect) -> Result<(), Overdraft> {
        let Some(mut bounds) = self.viewport.bounds(rect.area) else { return Ok(()) };
        let (scale, Area { x, y, width, height }) = (self.viewport.scale, rect.area);
        let (radius, outline) = ((rect.radius * scale).max(0.0), (rect.outline * scale).max(0.0));
        let mut shade = Shade {
            from: rect.color,
            to: rect.end_color,
            sideways: rect.sideways,
            over: bounds,
            slant: None,
        };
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
        if circle && !self.hard {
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

    pub(super) fn line(&mut self, line: &Line) -> Result<(), Overdraft> {
        if !(line.width > 0.0 && are_finite(&[line.from, line.to])) {
            return Ok(());
        }
        let [mut from, mut to] = [line.from, line.to].map(|point| self.viewport.point(point));
        let width = (line.width * self.viewport.scale).min(FAR);
        let mut radius = width.max(1.0) / 2.0;
        if self.hard {
            // With its ends on the grid and this width, a thin line has just one pixel in each row or in each column.
            radius = snap(radius * 2.0) as f32 / 2.0;
            let on_grid = |at: f32| snap(at.floor() + 0.5 - radius) as f32 + radius;
            [from, to] = [from, to].map(|Point { x, y }| Point { x: on_grid(x), y: on_grid(y) });
            let (across, down) = ((to.x - from.x).abs(), (to.y - from.y).abs());
            if radius == 0.5 && across.min(down) > 0.0 {
                radius *= across.max(down) / across.hypot(down);
                // A pixel that is exactly half in then always goes to the same side.
                [from, to] = [from, to].map(|Point { x, y }| Point { x: x + 0.001, y: y + 0.002 });
            }
        } else if (from.x == to.x) != (from.y == to.y) {
            radius = snap(radius * 2.0) as f32 / 2.0;
            let (start, end) =
                if from.x == to.x { (&mut from.x, &mut to.x) } else { (&mut from.y, &mut to.y) };
            *start = snap(*start - radius) as f32 + radius;
            *end = *start;
        }
        let (convex, shade) = (Convex::capsule(from, to, radius), Shade::flat(line.color.alpha(width)));
        self.push(Bounds::around(&[from, to], radius), Ink::Convex { convex, outline: 0.0, shade })
    }

    pub(super) fn triangle(&mut self, index: usize, color: Color) -> Result<(), Overdraft> {
        let Some((convex, bounds)) = self.triangles.shape(index) else { return Ok(()) };
        self.push(bounds, Ink::Convex { convex, outline: 0.0, shade: Shade::flat(color) })
    }
}

fn faded(shade: Shade, alpha: f32) -> Shade {
    Shade { from: shade.from.alpha(alpha), to: shade.to.alpha(alpha), ..shade }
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
