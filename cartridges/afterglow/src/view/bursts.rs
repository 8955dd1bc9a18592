//! Explosions. A particle's path follows from the place and age of its burst, so none is kept in the game.

use multicart_sdk::{Canvas, Color, ease_out, math};

use super::{Scene, light};
use crate::{
    rules::{Breed, Gift, Happening},
    vector::Vector,
};

/// When more go off at once, the oldest are left out.
const MOST_BURSTS: usize = 60;
const MOST_RIPPLES: usize = 12;

struct Burst {
    color: Color,
    particles: u32,
    reach: f32,
    ticks: f32,
}

impl Burst {
    fn of(happening: Happening) -> Option<Self> {
        let (color, particles, reach, ticks) = match happening {
            Happening::Killed { breed: Breed::Hive, .. } => (light::of_breed(Breed::Hive), 140, 520.0, 68.0),
            Happening::Killed { breed, .. } => {
                let radius = breed.traits().radius;
                (light::of_breed(breed), radius as u32, radius * 6.5, 34.0)
            }
            Happening::Wrecked(player) => (light::of_player(player), 80, 340.0, 64.0),
            Happening::Dented(player) => (light::of_player(player), 12, 70.0, 22.0),
            Happening::Took(_, gift) if gift != Gift::Spark => (light::of_gift(gift), 14, 64.0, 24.0),
            Happening::Wounded(breed) => (light::of_breed(breed), 4, breed.traits().radius + 26.0, 13.0),
            Happening::Parried => (Color::WHITE, 4, 26.0, 12.0),
            Happening::Missed(owner) => (owner.map_or(light::DANGER, light::of_player), 4, 22.0, 13.0),
            _ => return None,
        };
        Some(Self { color, particles, reach, ticks })
    }
}

/// Each with how far it has come, from 0 to 1, the latest first.
fn bursts(scene: &Scene) -> impl Iterator<Item = (Burst, f32, Vector)> {
    let all = scene.happenings().filter_map(|(age, happening, at)| {
        Burst::of(happening).filter(|burst| age < burst.ticks).map(|burst| (age / burst.ticks, burst, at))
    });
    Vec::from_iter(all).into_iter().rev().take(MOST_BURSTS).map(|(progress, burst, at)| (burst, progress, at))
}

pub fn draw(scene: &Scene, canvas: &mut Canvas) {
    let mark = canvas.mark();
    for (Burst { color, particles, reach, .. }, progress, at) in bursts(scene) {
        let left = 1.0 - progress;
        if reach > 50.0 && progress < 0.5 {
            let radius = reach.min(220.0) * 0.5 * ease_out(progress * 2.0);
            light::ring(canvas, at, radius, 2.0, color.alpha(0.8 - 1.6 * progress));
        }
        if scene.is_calm {
            continue;
        }
        if progress < 0.35 {
            light::glow(canvas, at, reach.min(260.0) * 0.8, color.alpha(1.0 - progress / 0.35));
        }
        for particle in 0..particles {
            let [angle, far] = [0, 1].map(|part| scatter(at, 2 * particle + part));
            let way = Vector::at_angle(angle * std::f32::consts::TAU) * (reach * (0.3 + 0.7 * far));
            let [tail, head] = [progress - 0.07, progress].map(|progress| at + way * ease_out(progress));
            light::line(
                canvas,
                tail,
                head,
                1.0 + 1.5 * left,
                color.mix(Color::WHITE, left - 0.5).alpha(left),
            );
        }
    }
    for blast in &scene.world.blasts {
        let (color, left) = (light::of_player(blast.owner), (1.2 - blast.radius / blast.reach).min(1.0));
        light::ring(canvas, blast.at, blast.radius, 26.0, color.alpha(0.25 * left));
        light::ring(canvas, blast.at, blast.radius, 5.0, color.mix(Color::WHITE, 0.5).alpha(left));
    }
    canvas.since(mark).additive();
}

/// A number from 0 to 1 that looks random, and is always the same for this place and index.
fn scatter(at: Vector, index: u32) -> f32 {
    let seed = at.0.to_bits() ^ at.1.to_bits().rotate_left(13) ^ index.wrapping_mul(0x9e37_79b9);
    let mixed =
        [16, 13].into_iter().fold(seed, |bits, shift| (bits ^ (bits >> shift)).wrapping_mul(0x85eb_ca6b));
    (mixed >> 8) as f32 / (1 << 24) as f32
}

/// A ring that spreads over the floor.
pub struct Ripple {
    pub at: Vector,
    pub radius: f32,
    pub strength: f32,
    pub color: Color,
}

pub fn ripples(scene: &Scene) -> Vec<Ripple> {
    let of_blasts = scene.world.blasts.iter().map(|blast| Ripple {
        at: blast.at,
        radius: blast.radius - 30.0,
        strength: 1.0,
        color: light::of_player(blast.owner),
    });
    let of_bursts =
        bursts(scene).filter(|(burst, ..)| burst.reach > 80.0).map(|(burst, progress, at)| Ripple {
            at,
            radius: burst.reach * 1.6 * ease_out(progress),
            strength: (1.0 - progress) * (burst.reach / 130.0).min(1.5),
            color: burst.color,
        });
    of_blasts.chain(of_bursts).take(if scene.is_calm { 0 } else { MOST_RIPPLES }).collect()
}

/// How far the arena is thrown, in whole pixels.
pub fn shake(scene: &Scene) -> Vector {
    let forces = scene.happenings().filter(|_| !scene.is_calm).map(|(age, happening, _)| match happening {
        Happening::Killed { breed: Breed::Hive, .. } => 12.0 - age * 0.3,
        Happening::Wrecked(_) | Happening::Bombed(_) => 9.0 - age * 0.45,
        Happening::Dented(_) => 4.0 - age * 0.5,
        _ => 0.0,
    });
    let force = forces.fold(0.0, f32::max);
    Vector(
        (math::sin(scene.clock * 2.1) * force).round(),
        (math::cos(scene.clock * 2.9) * force * 0.7).round(),
    )
}
