//! The floor, whose dots ripple with each blast, and the walls and pillars.

use multicart_sdk::{Canvas, Color};

use super::{Scene, bursts, light};
use crate::{
    rules::arena::{BOTTOM_RIGHT, TOP_LEFT},
    vector::Vector,
};

const CELLS: (u16, u16) = (32, 16);
/// The floor takes the next of these after each hive.
const HUES: [u32; 4] = [0x3a55d9, 0x1f8fa8, 0x7a45d1, 0x2a8f6a];

pub fn draw(scene: &Scene, canvas: &mut Canvas) {
    let hue = match scene.world.waves() {
        Some(waves) if waves.has_hive() => Color::hex(0xb02a62),
        waves => Color::hex(HUES[waves.map_or(0, |waves| waves.number as usize / 5) % HUES.len()]),
    };
    let (Vector(left, top), Vector(width, height)) = (TOP_LEFT, BOTTOM_RIGHT - TOP_LEFT);
    canvas.rect(left, top, width, height, light::NIGHT.mix(hue, 0.07)).gradient(light::NIGHT.mix(hue, 0.17));
    let cell = Vector(width / f32::from(CELLS.0), height / f32::from(CELLS.1));
    for column in (4..CELLS.0).step_by(4) {
        canvas.rect((left + cell.0 * f32::from(column)).round(), top, 1.0, height, hue.alpha(0.16));
    }
    for row in (4..CELLS.1).step_by(4) {
        canvas.rect(left, (top + cell.1 * f32::from(row)).round(), width, 1.0, hue.alpha(0.16));
    }
    let ripples = bursts::ripples(scene);
    for (column, row) in (1..CELLS.0).flat_map(|column| (1..CELLS.1).map(move |row| (column, row))) {
        let home =
            Vector((left + cell.0 * f32::from(column)).round(), (top + cell.1 * f32::from(row)).round());
        let (mut at, mut color, mut size) = (home, hue.mix(Color::WHITE, 0.15).alpha(0.5), 2.0);
        for ripple in &ripples {
            let lift = (1.0 - (home.distance(ripple.at) - ripple.radius).abs() / 60.0) * ripple.strength;
            if lift > 0.0 {
                at += ripple.at.towards(home) * (14.0 * lift);
                (color, size) = (color.mix(ripple.color, lift * 1.5), f32::min(size + 3.0 * lift, 5.0));
            }
        }
        canvas.rect(at.0 - size / 2.0, at.1 - size / 2.0, size, size, color);
    }
    let edge = hue.mix(Color::WHITE, 0.3);
    for (out, thickness, alpha) in [(8.0, 8.0, 0.14), (3.0, 3.0, 1.0)] {
        let wall =
            canvas.rect(left - out, top - out, width + 2.0 * out, height + 2.0 * out, edge.alpha(alpha));
        wall.radius(4.0 + out).outline(thickness);
    }
    for &(at, radius) in scene.world.pillars() {
        canvas.circle(at.0, at.1, radius, light::NIGHT);
        light::ring(canvas, at, radius, 3.0, edge);
        let way = Vector::at_angle(0.0) * (radius * 0.62);
        canvas.polygon(&light::placed(&light::regular(6), at, way), hue.alpha(0.6)).outline(2.0);
    }
}
