//! The logo: three fanned cartridges beside the console's name.

use multicart_sdk::{Canvas, Color};

use super::theme::{AMBER, BACK, CYAN, PINK, TEXT};

/// Draws the whole logo, 48 high, from the middle of its left edge.
pub fn draw(canvas: &mut Canvas, x: f32, y: f32) {
    mark(canvas, x + 36.0, y, 1.0);
    canvas.text("Multicart", x + 88.0, y, 32.0, TEXT).bold().middle();
}

/// Draws only the cartridges, 72 by 48 at a scale of 1, about their centre.
pub fn mark(canvas: &mut Canvas, x: f32, y: f32, scale: f32) {
    let fan = canvas.group(|canvas| {
        for (degrees, color) in [(-24.0, CYAN), (0.0, PINK), (24.0, AMBER)] {
            let slab = |canvas: &mut Canvas, top, width, height, radius, color| {
                turned_slab(canvas, degrees, top, (width, height), radius, color);
            };
            slab(canvas, -64.0, 32.0, 42.0, 6.0, BACK);
            slab(canvas, -62.0, 28.0, 38.0, 4.0, color);
            slab(canvas, -57.0, 18.0, 16.0, 2.0, color.mix(BACK, 0.75));
            slab(canvas, -35.0, 14.0, 2.5, 1.25, color.mix(BACK, 0.45));
            slab(canvas, -30.5, 14.0, 2.5, 1.25, color.mix(BACK, 0.45));
        }
    });
    fan.offset(0.0, 41.0).scale(scale, 0.0, 0.0).offset(x, y);
}

/// A rounded rectangle centred on x = 0, turned about the origin. A canvas turns no rectangles, so it is made of
/// two triangles inside four round-ended lines.
fn turned_slab(canvas: &mut Canvas, degrees: f32, top: f32, size: (f32, f32), radius: f32, color: Color) {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let (side, top, bottom) = (size.0 / 2.0 - radius, top + radius, top + size.1 - radius);
    let corners = [(-side, top), (side, top), (side, bottom), (-side, bottom)];
    let [a, b, c, d] = corners.map(|(x, y)| (x * cos - y * sin, x * sin + y * cos));
    canvas.triangle([a, b, c], color);
    canvas.triangle([a, c, d], color);
    // The diagonal covers the seam between the triangles.
    for (from, to) in [(a, b), (b, c), (c, d), (d, a), (a, c)] {
        canvas.line(from, to, radius * 2.0, color);
    }
}
