//! The swarm and its shots. Each breed has a figure of its own, so colour is never needed to tell them apart.

use multicart_sdk::{Canvas, Color, ease_out, math};

use super::{
    Scene,
    light::{self, placed, regular, star},
};
use crate::{
    rules::{Breed, Foe, arena},
    vector::Vector,
};

const KITE: [(f32, f32); 4] = [(1.25, 0.0), (-0.15, 0.85), (-0.95, 0.0), (-0.15, -0.85)];
const ARROW: [(f32, f32); 6] =
    [(1.4, 0.0), (-0.2, 0.85), (-1.0, 0.85), (-0.1, 0.0), (-1.0, -0.85), (-0.2, -0.85)];
const TURRET: [(f32, f32); 8] = [
    (1.4, -0.25),
    (1.4, 0.25),
    (0.7, 0.25),
    (0.7, 0.8),
    (-0.8, 0.8),
    (-0.8, -0.8),
    (0.7, -0.8),
    (0.7, -0.25),
];

pub fn draw(scene: &Scene, canvas: &mut Canvas) {
    for foe in scene.world.foes.iter().filter(|foe| foe.is_there()) {
        let color = light::of_breed(foe.breed).alpha(0.5);
        light::glow(canvas, scene.place(foe.at, foe.velocity), foe.radius() * 2.5, color);
    }
    for foe in &scene.world.foes {
        let (at, color) = (scene.place(foe.at, foe.velocity), light::of_breed(foe.breed));
        if foe.is_there() {
            // A hive is hit so often that it would strobe.
            let flash = if foe.breed == Breed::Hive { 0.2 } else { 0.7 };
            let is_lit = !scene.is_calm && foe.wounded.is_some_and(|age| foe.age - age < 3);
            draw_foe(
                canvas,
                foe,
                at,
                if is_lit { color.mix(Color::WHITE, flash) } else { color },
                scene.since.min(1.0),
            );
        } else {
            let left = (f32::from(foe.arriving) - scene.since.min(1.0)) / f32::from(Foe::ARRIVAL_TICKS);
            light::ring(canvas, at, foe.radius() + 36.0 * left * left, 1.5, color.alpha(0.8 - 0.5 * left));
            let figure = canvas.group(|canvas| draw_foe(canvas, foe, at, color, 0.0));
            figure
                .scale(0.1 + 0.9 * ease_out(1.0 - left), at.0, at.1)
                .turn(left * left * 200.0, at.0, at.1)
                .alpha(0.45);
        }
    }
}

fn draw_foe(canvas: &mut Canvas, foe: &Foe, at: Vector, color: Color, since: f32) {
    let (radius, age) = (foe.radius(), (foe.age + foe.quirk) as f32 + since);
    let (facing, spinning) = (foe.heading * radius, |rate: f32| Vector::at_angle(age * rate) * radius);
    let mut outline = |figure: &[(f32, f32)], way: Vector| {
        let corners = placed(figure, at, way);
        canvas.polygon(&corners, light::NIGHT.mix(color, 0.22));
        canvas.polygon(&corners, color).outline(2.5);
    };
    match foe.breed {
        Breed::Drifter => outline(&star(4, 0.42), spinning(0.08) * 1.25),
        Breed::Chaser => outline(&KITE, facing * (1.0 + 0.08 * math::sin(age * 0.25))),
        Breed::Mite => outline(&regular(3), facing * 1.15),
        Breed::Pod => {
            outline(&regular(6), spinning(0.015) * 1.05);
            for way in Vector::all_round(3).map(|way| way.turned(age * -0.04)) {
                canvas.polygon(&placed(&regular(3), at + way * 10.0, way * 6.0), color);
            }
        }
        Breed::Dart => {
            outline(&ARROW, facing);
            if let Some(warning) = foe.warning() {
                for dot in 1..=(warning * 12.0) as u8 {
                    let dot = at + foe.heading * (16.0 + 20.0 * f32::from(dot));
                    if arena::holds(dot) {
                        light::line(canvas, dot, dot + foe.heading * 7.0, 2.0, color.alpha(0.6));
                    }
                }
            }
        }
        Breed::Gunner => {
            outline(&TURRET, facing);
            let warning = foe.warning().unwrap_or(0.0);
            canvas.circle(at.0, at.1, 3.0 + 6.0 * warning, color.mix(Color::WHITE, warning));
        }
        Breed::Warden => {
            outline(&regular(5), facing * -0.75);
            let angle = foe.heading.angle();
            light::arc(
                canvas,
                at,
                radius + 3.0,
                [angle - 1.1, angle + 1.1],
                6.0,
                color.mix(Color::WHITE, 0.6),
            );
        }
        Breed::Hive => {
            outline(&star(12, 0.78), spinning(0.006) * 1.15);
            outline(&regular(6), spinning(-0.012) * 0.72);
            outline(&star(6, 0.55), spinning(0.02) * 0.5);
            let eye = at + foe.heading * 6.0;
            light::glow(canvas, eye, 44.0, color);
            canvas.circle(eye.0, eye.1, 8.0 + 1.5 * math::sin(age * 0.15), Color::WHITE);
        }
    }
}

/// Theirs are round where the players' are streaks, and lie on top of everything.
pub fn draw_shots(scene: &Scene, canvas: &mut Canvas) {
    for shot in scene.world.shots.iter().filter(|shot| shot.owner.is_none()) {
        let at = scene.place(shot.at, shot.velocity);
        light::glow(canvas, at, 22.0, light::DANGER);
        canvas.circle(at.0, at.1, 7.0, light::DANGER);
        canvas.circle(at.0, at.1, 3.5, Color::WHITE);
    }
}
