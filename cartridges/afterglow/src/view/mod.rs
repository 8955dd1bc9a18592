//! The picture. It only reads the game.

mod bursts;
mod floor;
mod foes;
mod hud;
mod light;
mod pickups;
mod ships;

use multicart_sdk::{Canvas, math};
use serde::{Deserialize, Serialize};

use crate::{
    rules::{Happening, News, World},
    vector::Vector,
};

/// No happening shows for longer than this.
const MEMORY_TICKS: u32 = 70;
const TRAIL_TICKS: usize = 12;

/// What has just happened, which the rules do not depend on.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Show {
    /// Each with the tick in which it first shows, oldest first.
    recent: Vec<(u32, Happening, Vector)>,
    /// Where each ship has been, latest first.
    trails: Vec<Vec<Vector>>,
}

impl Show {
    pub fn follow(&mut self, news: &[News], world: &World) {
        self.recent.extend(news.iter().map(|&(happening, at)| (world.tick, happening, at)));
        self.recent.retain(|&(tick, happening, _)| {
            let is_brief =
                matches!(happening, Happening::Fired(..) | Happening::Missed(_) | Happening::Wounded(_));
            world.tick - tick < if is_brief { 14 } else { MEMORY_TICKS }
        });
        self.trails.resize(world.ships.len(), Vec::new());
        for (trail, ship) in self.trails.iter_mut().zip(&world.ships) {
            trail.insert(0, ship.at);
            trail.truncate(if ship.is_flying() { TRAIL_TICKS } else { 0 });
        }
    }
}

/// The game at the moment that is drawn, which may lie between two ticks.
struct Scene<'a> {
    world: &'a World,
    show: &'a Show,
    /// Ticks since the last one. It runs on after the end.
    since: f32,
    /// In ticks, for what turns and pulses.
    clock: f32,
    /// Shake, flash and particles are left out.
    is_calm: bool,
}

impl Scene<'_> {
    /// Where something that moves is by now.
    fn place(&self, at: Vector, velocity: Vector) -> Vector {
        at + velocity * self.since.min(1.0)
    }

    /// Each with its age in ticks.
    fn happenings(&self) -> impl Iterator<Item = (f32, Happening, Vector)> {
        let aged = |&(tick, happening, at): &(u32, Happening, Vector)| {
            ((self.world.tick - tick) as f32 + self.since, happening, at)
        };
        self.show.recent.iter().map(aged)
    }

    /// Swings between 0 and 1 once in this many ticks.
    fn pulse(&self, ticks: f32) -> f32 {
        if self.is_calm { 0.5 } else { 0.5 + 0.5 * math::sin(self.clock * std::f32::consts::TAU / ticks) }
    }
}

pub fn draw(world: &World, show: &Show, canvas: &mut Canvas) {
    let view = canvas.view();
    let since = (view.clock - f64::from(world.tick)).max(0.0) as f32;
    let scene =
        Scene { world, show, since, clock: (view.clock % 36_000.0) as f32, is_calm: view.reduced_motion };
    if since < MEMORY_TICKS as f32 {
        canvas.keep_moving();
    }
    canvas.clear(light::NIGHT);
    let shake = bursts::shake(&scene);
    canvas
        .group(|canvas| {
            floor::draw(&scene, canvas);
            pickups::draw(&scene, canvas);
            bursts::draw(&scene, canvas);
            foes::draw(&scene, canvas);
            ships::draw(&scene, canvas);
            foes::draw_shots(&scene, canvas);
        })
        .offset(shake.0, shake.1);
    hud::draw(&scene, canvas);
}
