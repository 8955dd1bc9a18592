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

/// The mark of a favourite, and of a best score.
pub fn star(canvas: &mut Canvas, x: f32, y: f32, color: Color) {
    // Even steps are its tips, and odd ones the corners between them.
    let corner = |step: u8| {
        let (sin, cos) = (f32::from(step) * 36.0).to_radians().sin_cos();
        let reach = if step.is_multiple_of(2) { 11.0 } else { 5.0 };
        (x + sin * reach, y + 0.5 - cos * reach)
    };
    canvas.circle(x, y + 0.5, 5.0, color);
    for tip in [2, 4, 6, 8, 10] {
        canvas.triangle([corner(tip - 1), corner(tip), corner(tip + 1)], color);
    }
}

pub fn search(canvas: &mut Canvas, x: f32, y: f32, color: Color) {
    canvas.circle(x - 2.0, y - 2.0, 7.0, color).outline(2.0);
    canvas.line((x + 3.0, y + 3.0), (x + 8.0, y + 8.0), 2.5, color);
}

pub fn clock(canvas: &mut Canvas, x: f32, y: f32, color: Color) {
    canvas.circle(x, y, 9.0, color).outline(2.0);
    canvas.line((x, y - 4.0), (x, y), 2.0, color);
    canvas.line((x, y), (x + 3.0, y + 2.0), 2.0, color);
}

pub fn sort(canvas: &mut Canvas, x: f32, y: f32, color: Color) {
    for (down, length) in [(-6.0, 16.0), (0.0, 11.0), (6.0, 6.0)] {
        canvas.line((x - 8.0, y + down), (x - 8.0 + length, y + down), 2.2, color);
    }
}

/// The mark of a button that opens a list.
pub fn drop_down(canvas: &mut Canvas, x: f32, y: f32, color: Color) {
    for end in [x - 5.0, x + 5.0] {
        canvas.line((end, y - 2.0), (x, y + 3.0), 2.2, color);
    }
}

/// The mark of a button that opens a menu.
pub fn dots(canvas: &mut Canvas, x: f32, y: f32, color: Color) {
    for along in [-7.0, 0.0, 7.0] {
        canvas.circle(x + along, y, 2.2, color);
    }
}

/// The mark of a button that deletes.
pub fn bin(canvas: &mut Canvas, x: f32, y: f32, color: Color) {
    canvas.line((x - 8.0, y - 6.0), (x + 8.0, y - 6.0), 2.0, color);
    canvas.line((x - 2.0, y - 9.0), (x + 2.0, y - 9.0), 2.0, color);
    canvas.rect(x - 6.0, y - 3.0, 12.0, 13.0, color).radius(2.0);
}
