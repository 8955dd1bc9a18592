//! Small signs, each about 20 across and drawn about its centre.

use multicart_sdk::{Canvas, Color};

use super::theme::{BACK, GOOD};

pub fn play(canvas: &mut Canvas, x: f32, y: f32, color: Color) {
    canvas.triangle([(x - 6.0, y - 8.0), (x + 8.0, y), (x - 6.0, y + 8.0)], color);
}

/// It points right if `direction` is 1, and left if it is -1.
pub fn chevron(canvas: &mut Canvas, x: f32, y: f32, direction: f32, color: Color) {
    for end in [y - 6.0, y + 6.0] {
        canvas.line((x - 3.0 * direction, end), (x + 3.0 * direction, y), 2.5, color);
    }
}

/// The mark of a score that its replay bears out.
pub fn proven(canvas: &mut Canvas, x: f32, y: f32) {
    canvas.circle(x, y, 9.0, GOOD);
    canvas.line((x - 4.0, y + 0.5), (x - 1.0, y + 3.5), 2.2, BACK);
    canvas.line((x - 1.0, y + 3.5), (x + 4.0, y - 3.0), 2.2, BACK);
}

pub fn warning(canvas: &mut Canvas, x: f32, y: f32, color: Color) {
    canvas.circle(x, y, 11.0, color);
    canvas.line((x, y - 5.0), (x, y + 1.0), 2.8, BACK);
    canvas.circle(x, y + 5.2, 1.6, BACK);
}
