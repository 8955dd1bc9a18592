//! The players' ships and shots.

use std::f32::consts::{FRAC_PI_2, TAU};

use multicart_sdk::{Canvas, Color, Player};

use super::{Scene, light};
use crate::{
    rules::{Gift, Happening, Ship},
    vector::Vector,
};

/// The right half of each player's hull, from the nose back.
const HULLS: [&[(f32, f32)]; Player::MOST] = [
    &[(22.0, 0.0), (-13.0, 13.0), (-7.0, 0.0)],
    &[(20.0, 0.0), (2.0, 6.0), (0.0, 10.0), (7.0, 14.0), (-12.0, 14.0), (-8.0, 5.0), (-11.0, 0.0)],
    &[(19.0, 0.0), (0.0, 6.0), (-5.0, 16.0), (-13.0, 16.0), (-7.0, 5.0), (-12.0, 0.0)],
    &[(18.0, 0.0), (8.0, 11.0), (-3.0, 14.0), (-15.0, 9.0), (-6.0, 5.0), (-6.0, 0.0)],
];

/// A player's hull. The length of `way` scales it.
pub fn hull(canvas: &mut Canvas, player: Player, at: Vector, way: Vector, color: Color) {
    let half = HULLS[player.index()];
    let mirrored = half[1..half.len() - 1].iter().rev().map(|&(x, y)| (x, -y));
    canvas.polygon(&light::placed(&Vec::from_iter(half.iter().copied().chain(mirrored)), at, way), color);
}

pub fn draw(scene: &Scene, canvas: &mut Canvas) {
    let mark = canvas.mark();
    for shot in &scene.world.shots {
        let Some(color) = shot.owner.map(light::of_player) else { continue };
        let head = scene.place(shot.at, shot.velocity);
        let tail = head - shot.velocity * if shot.pierces { 2.0 } else { 1.0 };
        light::line(canvas, tail, head, if shot.pierces { 10.0 } else { 8.0 }, color.alpha(0.3));
        light::line(canvas, tail, head, 3.5, color.mix(Color::WHITE, if shot.pierces { 0.7 } else { 0.15 }));
    }
    for (age, happening, at) in scene.happenings().filter(|(age, ..)| *age < 3.0 && !scene.is_calm) {
        if let Happening::Fired(player, _) = happening {
            light::glow(canvas, at, 22.0 - 4.0 * age, light::of_player(player));
        }
    }
    canvas.since(mark).additive();
    for ship in &scene.world.ships {
        if ship.is_flying() {
            draw_trail(scene, canvas, ship);
            draw_ship(scene, canvas, ship);
        } else if ship.lives > 0 && ship.away < 40 && !scene.world.is_versus() {
            light::ring(
                canvas,
                ship.at,
                16.0 + 2.5 * f32::from(ship.away),
                2.0,
                light::of_player(ship.player),
            );
        }
    }
}

fn draw_trail(scene: &Scene, canvas: &mut Canvas, ship: &Ship) {
    let Some(trail) = scene.show.trails.get(ship.player.index()) else { return };
    let (mark, color) = (canvas.mark(), light::of_player(ship.player));
    for (step, pair) in trail.windows(2).enumerate() {
        let (left, length) = (1.0 - step as f32 / trail.len() as f32, pair[0].distance(pair[1]));
        if length > 2.0 * Ship::SPEED && step % 2 == 1 {
            hull(canvas, ship.player, pair[1], ship.heading, color.alpha(0.5 * left));
        } else if length > 0.5 {
            light::line(canvas, pair[0], pair[1], 8.0 * left, color.alpha(0.28 * left));
        }
    }
    canvas.since(mark).additive();
}

fn draw_ship(scene: &Scene, canvas: &mut Canvas, ship: &Ship) {
    let (at, color) = (scene.place(ship.at, ship.velocity), light::of_player(ship.player));
    light::glow(canvas, at, 52.0, color.alpha(0.55));
    let alpha = if ship.grace > 8 { 0.55 + 0.45 * scene.pulse(20.0) } else { 1.0 };
    hull(
        canvas,
        ship.player,
        at,
        ship.heading,
        if ship.is_dashing() { Color::WHITE } else { color.alpha(alpha) },
    );
    let cockpit = at + ship.heading * 2.0;
    canvas.circle(cockpit.0, cockpit.1, 3.0, light::NIGHT);
    if ship.shield {
        let corners = light::placed(&light::regular(6), at, Vector::at_angle(scene.clock * 0.03) * 29.0);
        canvas.polygon(&corners, light::of_gift(Gift::Shield)).outline(2.0);
    }
    if ship.dash > 0 && !ship.is_dashing() {
        let left = f32::from(ship.dash) / f32::from(Ship::DASH_CYCLE);
        light::arc(canvas, at, 23.0, [-FRAC_PI_2, TAU * left - FRAC_PI_2], 2.0, color.alpha(0.55));
    }
    if scene.world.is_versus() {
        for pip in 0..Ship::HULL {
            let x = at.0 + 9.0 * (f32::from(pip) - f32::from(Ship::HULL) / 2.0) + 1.0;
            canvas.rect(x, at.1 + 28.0, 7.0, 4.0, color.alpha(if pip < ship.hull { 1.0 } else { 0.2 }));
        }
    }
    if scene.world.ships.len() > 1 && (ship.grace > 60 || canvas.view().color_blind) {
        let name = canvas.view().name(ship.player).to_owned();
        canvas.text(name, at.0, at.1 - 40.0, 18.0, color).bold().center().fit(104.0);
    }
}
