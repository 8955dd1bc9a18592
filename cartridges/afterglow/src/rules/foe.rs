//! The swarm: what each breed is, and how it moves.

use multicart_sdk::{Rng, math};
use serde::{Deserialize, Serialize};

use super::{Happening, News, Shot, arena};
use crate::vector::Vector;

pub const MOST_FOES: usize = 140;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Breed {
    /// Bounces about, and begins to hunt only if it is left alive.
    Drifter,
    Chaser,
    /// Takes aim, and then charges in a straight line.
    Dart,
    /// Bursts into mites.
    Pod,
    Mite,
    /// Keeps its distance, and shoots.
    Gunner,
    /// Has a shield in front, and turns slowly.
    Warden,
    /// Comes in every fifth wave.
    Hive,
}

pub struct Traits {
    pub radius: f32,
    pub health: u16,
    pub points: i64,
    /// In pixels a tick, in the first wave.
    speed: f32,
}

impl Breed {
    pub fn traits(self) -> Traits {
        let (radius, health, points, speed) = match self {
            Self::Drifter => (15.0, 1, 10, 1.7),
            Self::Chaser => (14.0, 1, 20, 2.0),
            Self::Dart => (15.0, 2, 40, 8.0),
            Self::Pod => (25.0, 5, 50, 1.0),
            Self::Mite => (9.0, 1, 10, 2.7),
            Self::Gunner => (17.0, 3, 60, 1.4),
            Self::Warden => (19.0, 2, 80, 1.4),
            Self::Hive => (58.0, 150, 2000, 0.6),
        };
        Traits { radius, health, points, speed }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Foe {
    pub breed: Breed,
    pub at: Vector,
    pub velocity: Vector,
    pub heading: Vector,
    pub health: u16,
    pub full_health: u16,
    /// Ticks until it is there. Until then it can neither hurt nor be hurt.
    pub arriving: u16,
    /// Ticks since it arrived.
    pub age: u32,
    /// Sets it apart from the rest of its squad.
    pub quirk: u32,
    /// Its age when it was last hit.
    pub wounded: Option<u32>,
}

/// What a foe knows and can add to.
pub struct Surroundings<'a> {
    pub prey: Option<Vector>,
    /// A factor of its speed.
    pub pace: f32,
    pub shots: &'a mut Vec<Shot>,
    /// Where mites hatch.
    pub eggs: &'a mut Vec<Vector>,
    pub news: &'a mut Vec<News>,
}

impl Foe {
    pub const ARRIVAL_TICKS: u16 = 60;
    const DRIFT_TICKS: u32 = 480;
    const DART_CYCLE: u32 = 130;
    const GUNNER_CYCLE: u32 = 150;
    const HIVE_CYCLE: u32 = 360;
    /// A hive lays for a minute, so that there are no endless points in leaving it alive.
    const LAYING_TICKS: u32 = 3600;

    pub fn new(breed: Breed, at: Vector, rng: &mut Rng) -> Self {
        let Traits { radius, health, .. } = breed.traits();
        Self {
            breed,
            at: arena::within_walls(at, radius),
            velocity: Vector::ZERO,
            heading: if breed == Breed::Drifter {
                Vector::any_direction(rng)
            } else {
                at.towards(arena::MIDDLE)
            },
            health,
            full_health: health,
            arriving: Self::ARRIVAL_TICKS,
            age: 0,
            quirk: rng.below(40) as u32,
            wounded: None,
        }
    }

    pub fn arrived(self) -> Self {
        Self { arriving: 0, ..self }
    }

    pub fn is_there(&self) -> bool {
        self.arriving == 0 && self.health > 0
    }

    pub fn radius(&self) -> f32 {
        self.breed.traits().radius
    }

    /// How near it is to charging or shooting, from 0 to 1, once it has begun to show that.
    pub fn warning(&self) -> Option<f32> {
        let (cycle, ticks) = match self.breed {
            Breed::Dart => (Self::DART_CYCLE, 45),
            Breed::Gunner => (Self::GUNNER_CYCLE, 35),
            _ => return None,
        };
        let left = cycle - (self.age + self.quirk + cycle / 3) % cycle;
        (left <= ticks).then(|| 1.0 - (left - 1) as f32 / ticks as f32)
    }

    /// Whether it has a shield on the side that faces this way.
    pub fn is_shielded_from(&self, side: Vector) -> bool {
        self.breed == Breed::Warden && self.heading.dot(side) > 0.45
    }

    pub fn act(&mut self, around: &mut Surroundings) {
        if self.arriving > 0 {
            self.arriving -= 1;
            return;
        }
        let was_due = self.warning() == Some(1.0);
        self.age += 1;
        // With no ship to hunt it backs away from the middle, which leaves room for those that return.
        let way = around.prey.map_or(arena::MIDDLE.towards(self.at), |prey| self.at.towards(prey));
        let speed = self.breed.traits().speed * around.pace;
        let (turn, wanted, grip) = match self.breed {
            Breed::Drifter if self.age > Self::DRIFT_TICKS => (0.03, self.heading * 1.3, 0.1),
            Breed::Drifter => (0.0, self.heading, 0.1),
            Breed::Chaser | Breed::Pod => (0.1, way, 0.05),
            Breed::Mite => (0.3, way.turned(math::sin((self.age + self.quirk * 3) as f32 * 0.11) * 0.9), 0.1),
            Breed::Warden => (0.016, self.heading, 0.1),
            Breed::Dart if was_due => {
                self.velocity = self.heading * speed;
                around.news.push((Happening::Charged, self.at));
                (0.0, self.heading, 0.0)
            }
            Breed::Dart => match self.warning() {
                // It holds its line for the last moments, so that a step aside is enough.
                Some(warning) => (if warning < 0.7 { 0.15 } else { 0.0 }, Vector::ZERO, 0.12),
                None => (0.0, way * 0.1, 0.012),
            },
            Breed::Gunner => {
                if was_due {
                    self.shoot([self.heading * (3.6 * around.pace)], around);
                }
                let is_near = around.prey.is_some_and(|prey| prey.is_within(330.0, self.at));
                let round = way.across() * if self.quirk.is_multiple_of(2) { 0.8 } else { -0.8 };
                (0.1, round + way * if is_near { -0.6 } else { 0.6 }, 0.05)
            }
            Breed::Hive => {
                self.reign(way, around);
                (0.05, way, 0.05)
            }
        };
        if turn > 0.0 {
            self.heading = self.heading.steered(way, turn);
        }
        self.velocity = self.velocity.eased(wanted * speed, grip);
        self.travel();
    }

    /// A hive takes turns at rings of shots, aimed fans and laying. Below half of its health the rings are denser.
    fn reign(&mut self, way: Vector, around: &mut Surroundings) {
        let (moment, pace) = (self.age % Self::HIVE_CYCLE, around.pace);
        match moment {
            40 | 80 | 120 => {
                let count = if self.health * 2 < self.full_health { 20 } else { 14 };
                let twist = self.age as f32 * 0.37;
                self.shoot(Vector::all_round(count).map(|way| way.turned(twist) * (2.4 * pace)), around);
            }
            200 | 225 | 250 => self.shoot([-0.25, 0.0, 0.25].map(|it| way.turned(it) * (3.8 * pace)), around),
            320 if self.age < Self::LAYING_TICKS => {
                around.eggs.extend(Vector::all_round(6).map(|way| self.at + way * 70.0));
            }
            _ => {}
        }
    }

    fn shoot(&self, velocities: impl IntoIterator<Item = Vector>, around: &mut Surroundings) {
        around.shots.extend(velocities.into_iter().map(|velocity| Shot {
            at: self.at + velocity.unit() * self.radius(),
            velocity,
            owner: None,
            pierces: false,
        }));
        around.news.push((Happening::FoeFired, self.at));
    }

    /// Moves, and bounces off the walls.
    fn travel(&mut self) {
        let free = self.at + self.velocity;
        self.at = arena::within_walls(free, self.radius());
        if self.at != free {
            let inward = free.towards(self.at);
            let bounced =
                |it: Vector| if it.dot(inward) < 0.0 { it - inward * (2.0 * it.dot(inward)) } else { it };
            self.velocity = bounced(self.velocity);
            if matches!(self.breed, Breed::Drifter | Breed::Dart) && self.warning().is_none() {
                self.heading = bounced(self.heading);
            }
        }
    }
}

/// Pushes apart foes that overlap, so that a crowd never merges into what looks like one.
pub fn jostle(foes: &mut [Foe]) {
    for first in 1..foes.len() {
        let (earlier, [foe, ..]) = foes.split_at_mut(first) else { continue };
        let (radius, is_there) = (foe.radius(), foe.is_there());
        for other in earlier.iter_mut().filter(|other| is_there && other.is_there()) {
            if foe.at.is_within(radius + other.radius(), other.at) {
                let away = other.at.towards(foe.at) * (1.6 / (radius + other.radius()));
                foe.at += away * other.radius();
                other.at += away * -radius;
            }
        }
    }
}
