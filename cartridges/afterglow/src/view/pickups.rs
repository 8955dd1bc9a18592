//! Sparks and gifts.

use multicart_sdk::{Canvas, Color};

use super::{Scene, light};
use crate::{rules::Gift, vector::Vector};

pub fn draw(scene: &Scene, canvas: &mut Canvas) {
    for pickup in &scene.world.pickups {
        let (at, color) = (scene.place(pickup.at, pickup.velocity), light::of_gift(pickup.gift));
        let mark = canvas.mark();
        if pickup.gift == Gift::Spark {
            light::glow(canvas, at, 14.0, color.alpha(0.6));
            canvas.polygon(&light::placed(&light::regular(4), at, Vector(4.5, 0.0)), color);
        } else {
            light::glow(canvas, at, 44.0 + 10.0 * scene.pulse(50.0), color.alpha(0.7));
            canvas.rect(at.0 - 16.0, at.1 - 16.0, 32.0, 32.0, color).radius(9.0);
            icon(canvas, pickup.gift, at, light::NIGHT);
        }
        canvas.since(mark).alpha(0.2 + f32::from(pickup.left) / 120.0);
    }
}

/// About 22 pixels wide.
pub fn icon(canvas: &mut Canvas, gift: Gift, at: Vector, color: Color) {
    let mut stroke = |from: Vector, to: Vector| light::line(canvas, at + from, at + to, 3.0, color);
    match gift {
        Gift::Spread => {
            for to in [Vector(-9.0, -6.0), Vector(0.0, -9.0), Vector(9.0, -6.0)] {
                stroke(Vector(0.0, 9.0), to);
            }
        }
        Gift::Rapid => {
            for (y, x) in [-9.0, -3.0, 3.0].into_iter().flat_map(|y| [(y, -7.0), (y, 7.0)]) {
                stroke(Vector(0.0, y), Vector(x, y + 5.0));
            }
        }
        Gift::Lance => {
            stroke(Vector(0.0, 10.0), Vector(0.0, -4.0));
            canvas.polygon(
                &light::placed(&[(12.0, 0.0), (0.0, 6.0), (0.0, -6.0)], at, Vector(0.0, -1.0)),
                color,
            );
        }
        Gift::Shield => {
            canvas.polygon(&light::placed(&light::regular(6), at, Vector(0.0, 10.0)), color).outline(3.0);
        }
        Gift::Bomb | Gift::Spark => {
            canvas.polygon(&light::placed(&light::star(8, 0.55), at, Vector(0.0, 11.0)), color);
        }
    }
}

pub fn name(gift: Gift) -> &'static str {
    match gift {
        Gift::Spark => "Spark",
        Gift::Spread => "Spread",
        Gift::Rapid => "Rapid",
        Gift::Lance => "Lance",
        Gift::Shield => "Shield",
        Gift::Bomb => "Bomb",
    }
}
