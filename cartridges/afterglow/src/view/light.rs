//! The palette, and the strokes that everything is drawn with.
//!
//! Players and what helps them are solid, in cool colours and yellow. Foes are outlines, in reds and violets.

use multicart_sdk::{Canvas, Color, Player};

use crate::{
    rules::{Breed, Gift},
    vector::Vector,
};

pub const NIGHT: Color = Color::hex(0x070814);
pub const TEXT: Color = Color::hex(0xf2f4ff);
pub const DIM: Color = Color::hex(0x9aa1c9);
pub const DANGER: Color = Color::hex(0xff4d6d);

pub fn of_player(player: Player) -> Color {
    Color::hex([0x4cd9ff, 0xffd84a, 0x5dff9b, 0xf2f0ff][player.index()])
}

pub fn of_breed(breed: Breed) -> Color {
    Color::hex(match breed {
        Breed::Drifter => 0xa878ff,
        Breed::Chaser => 0xff5ec4,
        Breed::Dart => 0xff8a3d,
        Breed::Pod | Breed::Mite => 0xff5d5d,
        Breed::Gunner => 0xe36bff,
        Breed::Warden => 0x8c8cff,
        Breed::Hive => 0xff4d8d,
    })
}

pub fn of_gift(gift: Gift) -> Color {
    Color::hex(match gift {
        Gift::Spark => 0xc8ff6e,
        Gift::Spread | Gift::Rapid | Gift::Lance => 0x7dffe0,
        Gift::Shield => 0x8fd0ff,
        Gift::Bomb => 0xfff0a0,
    })
}

/// A soft pool of light.
pub fn glow(canvas: &mut Canvas, at: Vector, radius: f32, color: Color) {
    canvas
        .sprite("glow.png", at.0 - radius, at.1 - radius, 2.0 * radius, 2.0 * radius)
        .tint(color)
        .additive();
}

pub fn ring(canvas: &mut Canvas, at: Vector, radius: f32, width: f32, color: Color) {
    canvas.circle(at.0, at.1, radius, color).outline(width);
}

pub fn line(canvas: &mut Canvas, from: Vector, to: Vector, width: f32, color: Color) {
    canvas.line(from.into(), to.into(), width, color);
}

/// Part of a circle, clockwise from one angle to another.
pub fn arc(canvas: &mut Canvas, at: Vector, radius: f32, [from, to]: [f32; 2], width: f32, color: Color) {
    let edge = |radius: f32| {
        (0..=14)
            .map(move |step| (at + Vector::at_angle(from + (to - from) * step as f32 / 14.0) * radius).into())
    };
    canvas
        .polygon(&Vec::from_iter(edge(radius + width / 2.0).chain(edge(radius - width / 2.0).rev())), color);
}

/// The corners of a figure that was drawn pointing right, once it is put at a place. The length of `way` scales it.
pub fn placed(figure: &[(f32, f32)], at: Vector, way: Vector) -> Vec<(f32, f32)> {
    figure.iter().map(|&(x, y)| (at + way * x + way.across() * y).into()).collect()
}

/// A star with this many points, whose notches are at a share of its radius of 1.
pub fn star(points: usize, notch: f32) -> Vec<(f32, f32)> {
    Vector::all_round(2 * points)
        .zip([1.0, notch].into_iter().cycle())
        .map(|(way, far)| (way * far).into())
        .collect()
}

pub fn regular(sides: usize) -> Vec<(f32, f32)> {
    Vector::all_round(sides).map(Into::into).collect()
}
