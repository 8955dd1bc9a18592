//! What comes in each wave of Survival, and when.

use multicart_sdk::Rng;
use serde::{Deserialize, Serialize};

use super::{Breed, Foe, MOST_FOES, arena};
use crate::vector::Vector;

/// Each breed with its first wave, and how much of a squad's strength one of them takes.
const ROSTER: [(Breed, u32, usize); 7] = [
    (Breed::Drifter, 1, 2),
    (Breed::Chaser, 1, 2),
    (Breed::Dart, 2, 4),
    (Breed::Pod, 3, 6),
    (Breed::Gunner, 4, 8),
    (Breed::Warden, 6, 7),
    (Breed::Mite, 7, 2),
];
const HIVE_EVERY: u32 = 5;
/// No foe is sent to a place nearer than this to a ship.
const CLEARANCE: f32 = 150.0;

#[derive(Debug, Serialize, Deserialize)]
pub struct Waves {
    pub number: u32,
    /// Those still to come, the next one last.
    squads: Vec<(Breed, usize)>,
    /// Ticks until the next squad.
    wait: u32,
    /// Ticks since the wave was announced.
    pub age: u32,
    players: usize,
}

impl Waves {
    /// The calm before each wave.
    pub const REST_TICKS: u32 = 130;

    pub fn new(number: u32, players: usize, rng: &mut Rng) -> Self {
        let known = Vec::from_iter(ROSTER.into_iter().filter(|&(_, first, _)| first <= number));
        let strength = (11 + 3 * number.min(22) as usize) * (players + 1) / 2;
        let has_hive = number.is_multiple_of(HIVE_EVERY);
        let count = if has_hive { number / HIVE_EVERY + 1 } else { 3 + number / 2 };
        let mut drawn = Vec::from_iter((0..count.min(14)).map(|_| known[rng.below(known.len())]));
        // A wave opens with the breeds that are new in it.
        drawn.extend(known.iter().rev().filter(|&&(_, first, _)| first == number));
        let mut squads = Vec::from_iter(drawn.into_iter().map(|(breed, _, cost)| (breed, strength / cost)));
        squads.extend(has_hive.then_some((Breed::Hive, 1)));
        Self { number, squads, wait: Self::REST_TICKS, age: 0, players }
    }

    pub fn has_hive(&self) -> bool {
        self.number.is_multiple_of(HIVE_EVERY)
    }

    /// A factor of every foe's speed.
    pub fn pace(&self) -> f32 {
        1.0 + 0.03 * (self.number - 1).min(50) as f32
    }

    pub fn is_all_sent(&self) -> bool {
        self.squads.is_empty()
    }

    /// Sends nothing more in this wave.
    pub fn call_off(&mut self) {
        (self.squads, self.age) = (Vec::new(), Self::REST_TICKS);
    }

    /// The foes that set out in this tick. A squad comes early if the arena is nearly empty.
    pub fn send(&mut self, foes: &[Foe], ships: &[Vector], rng: &mut Rng) -> Vec<Foe> {
        self.age += 1;
        let is_dull =
            self.age > Self::REST_TICKS && foes.len() <= 2 && foes.iter().all(|it| it.breed != Breed::Hive);
        self.wait = self.wait.saturating_sub(if is_dull { 8 } else { 1 });
        let is_due = |(_, count): &mut (Breed, usize)| self.wait == 0 && foes.len() + *count <= MOST_FOES;
        let Some((breed, count)) = self.squads.pop_if(is_due) else { return Vec::new() };
        self.wait = if self.has_hive() { 480 } else { 210_u32.saturating_sub(8 * self.number).max(80) };
        let places = formation(breed, count, ships, rng);
        let mut squad =
            Vec::from_iter(places.into_iter().map(|at| Foe::new(breed, clear_of(ships, at, rng), rng)));
        for hive in squad.iter_mut().filter(|foe| foe.breed == Breed::Hive) {
            let halves = (self.number.min(50) / HIVE_EVERY + 1) as u16 * (self.players as u16 + 1);
            (hive.health, hive.full_health) = (hive.health * halves / 4, hive.health * halves / 4);
        }
        squad
    }
}

fn formation(breed: Breed, count: usize, ships: &[Vector], rng: &mut Rng) -> Vec<Vector> {
    let corners = arena::CORNERS.map(|corner| arena::MIDDLE + (corner - arena::MIDDLE) * 1.08);
    let along = |from: Vector, to: Vector| {
        Vec::from_iter((0..count).map(|step| from + (to - from) * ((step as f32 + 0.5) / count as f32)))
    };
    match (breed, rng.below(4), rng.pick(ships)) {
        (Breed::Hive, ..) => vec![Vector(arena::MIDDLE.0, 200.0)],
        (Breed::Chaser | Breed::Dart, 0, Some(&ship)) => {
            Vector::all_round(count).map(|way| ship + way * 280.0).collect()
        }
        (_, 1, _) => along(corners[rng.below(2)], corners[2 + rng.below(2)]),
        (_, 2, _) => (0..count).map(|step| corners[step % 4] + Vector::any_direction(rng) * 36.0).collect(),
        _ => (0..count).map(|_| arena::anywhere(rng, 40.0)).collect(),
    }
}

/// This place, or another if a ship is too near it.
fn clear_of(ships: &[Vector], at: Vector, rng: &mut Rng) -> Vector {
    let mut at = arena::within_walls(at, 24.0);
    // Four ships cover at most about half of the arena, so this soon ends.
    while ships.iter().any(|ship| ship.is_within(CLEARANCE, at)) {
        at = arena::anywhere(rng, 60.0);
    }
    at
}
