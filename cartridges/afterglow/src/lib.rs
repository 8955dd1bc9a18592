//! Afterglow, a twin-stick arena game for one to four.
#![forbid(unsafe_code)]

mod bot;
mod position;
mod rules;
mod sound;
mod vector;
mod view;

use multicart_sdk::{
    Bot, Canvas, Digest, Effects, Game, Input, Json, Result, Seat, Setup, Status, Unit, ticks_to_millis,
};
use serde::{Deserialize, Serialize};

use crate::{
    rules::{Mode, Orders, Ship, World},
    vector::Vector,
    view::Show,
};

multicart_sdk::export!(Afterglow, assets);

/// A stick must lean this far to fire.
const TRIGGER: f32 = 0.3;

/// One game of Afterglow.
#[derive(Debug, Serialize, Deserialize)]
pub struct Afterglow {
    world: World,
    show: Show,
}

impl Game for Afterglow {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self { world: position::start(setup)?, show: Show::default() })
    }

    fn update(&mut self, input: &Input, effects: &mut Effects) {
        let orders =
            Vec::from_iter(self.world.ships.iter().map(|ship| orders(&input.player(ship.player), ship)));
        let news = self.world.step(&orders);
        sound::play(&news, &self.world, effects);
        self.show.follow(&news, &self.world);
    }

    fn status(&self) -> Status {
        let World { ships, mode, tick, .. } = &self.world;
        let status = Status::with_scores(ships.iter().map(|ship| ship.score)).outcome(self.world.outcome());
        if !status.outcome.is_over() {
            return sound::lasting(&self.world, status);
        }
        let status = match mode {
            Mode::Survival(waves) => {
                let best = ships.iter().map(|ship| ship.best_multiplier).max().unwrap_or(1);
                status
                    .stat("Wave", waves.number.into(), Unit::Count)
                    .stat("Foes", ships.iter().map(|ship| i64::from(ship.kills)).sum(), Unit::Count)
                    .stat("Best multiplier", best.into(), Unit::Count)
            }
            Mode::Versus { .. } => status.places(self.world.places()),
        };
        status.stat("Time", ticks_to_millis(*tick), Unit::Millis)
    }

    fn draw(&self, canvas: &mut Canvas) {
        view::draw(&self.world, &self.show, canvas);
    }

    fn digest(&self, digest: &mut Digest) {
        digest.add(&self.world);
    }

    fn inspect(&self) -> Json {
        position::describe(&self.world)
    }

    fn bot(&self, seat: &Seat) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(bot::Pilot::new(seat)?))
    }
}

fn orders(input: &Input, ship: &Ship) -> Orders {
    let [thrust, aim] = ["move", "aim"].map(|id| input.axis(id)).map(|(x, y)| Vector(x, y));
    let pointer = input.pointer().filter(|_| input.held("pointer"));
    let pointed = pointer.map(|(x, y)| ship.at.towards(Vector(x as f32, y as f32)));
    Orders {
        thrust: if thrust.length() > 1.0 { thrust.unit() } else { thrust },
        aim: (aim.length() >= TRIGGER).then(|| aim.unit()).or(pointed),
        dash: input.pressed("dash"),
        bomb: input.pressed("bomb"),
    }
}
