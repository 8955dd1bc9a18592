//! The rules. They know nothing of drawing, sound or devices.

pub mod arena;
mod combat;
mod foe;
mod news;
mod pickup;
mod ship;
mod waves;

use std::cmp::Reverse;

pub use combat::{Blast, Shot};
use foe::Surroundings;
pub use foe::{Breed, Foe, MOST_FOES};
use multicart_sdk::{Outcome, Player, Rng, TICKS_PER_SECOND};
pub use news::{Happening, News};
pub use pickup::{Gift, Pickup};
use serde::{Deserialize, Serialize};
pub use ship::{Gun, MOST_BOMBS, MOST_LIVES, Orders, Ship};
pub use waves::Waves;

use crate::vector::{Vector, nearest};

pub const MATCH_TICKS: u32 = 180 * TICKS_PER_SECOND;
/// In Versus a gift appears this often.
const GIFT_TICKS: u32 = 7 * TICKS_PER_SECOND;
/// The cosine of the angle within which a shot bends towards a foe. It lets the eight ways of a keyboard compete.
const ASSIST: f32 = 0.985;

#[derive(Debug, Serialize, Deserialize)]
pub enum Mode {
    Survival(Waves),
    Versus { goal: i64 },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct World {
    pub mode: Mode,
    /// The ticks played.
    pub tick: u32,
    pub ships: Vec<Ship>,
    pub foes: Vec<Foe>,
    pub shots: Vec<Shot>,
    pub blasts: Vec<Blast>,
    pub pickups: Vec<Pickup>,
    /// What is left in the bag.
    gifts: Vec<Gift>,
    pub rng: Rng,
}

impl World {
    pub fn new(mode: Mode, players: usize, rng: Rng) -> Self {
        let ships = Player::ALL.into_iter().take(players).map(|player| match mode {
            Mode::Survival(_) => {
                let place = player.index() as f32 - (players - 1) as f32 / 2.0;
                Ship::new(player, arena::MIDDLE + Vector(place * 110.0, 40.0), 2)
            }
            Mode::Versus { .. } => Ship::new(player, arena::CORNERS[player.index()], 0),
        });
        let (ships, (foes, shots, blasts, pickups, gifts)) = (ships.collect(), Default::default());
        Self { mode, tick: 0, ships, foes, shots, blasts, pickups, gifts, rng }
    }

    pub fn waves(&self) -> Option<&Waves> {
        if let Mode::Survival(waves) = &self.mode { Some(waves) } else { None }
    }

    pub fn is_versus(&self) -> bool {
        self.waves().is_none()
    }

    pub fn is_resting(&self) -> bool {
        self.waves().is_some_and(|waves| waves.age < Waves::REST_TICKS)
    }

    pub fn pillars(&self) -> &'static [(Vector, f32)] {
        if self.is_versus() { &arena::PILLARS } else { &[] }
    }

    pub fn flying(&self) -> impl Iterator<Item = &Ship> {
        self.ships.iter().filter(|ship| ship.is_flying())
    }

    pub fn hive(&self) -> Option<&Foe> {
        self.foes.iter().find(|foe| foe.breed == Breed::Hive)
    }

    pub fn best_score(&self) -> i64 {
        self.ships.iter().map(|ship| ship.score).max().unwrap_or(0)
    }

    pub fn outcome(&self) -> Outcome {
        match self.mode {
            Mode::Survival(_) if self.ships.iter().all(|ship| ship.lives == 0) => Outcome::Failed,
            Mode::Versus { goal } if self.best_score() >= goal || self.tick >= MATCH_TICKS => {
                let mut first = self.ships.iter().zip(self.places()).filter(|&(_, place)| place == 1);
                match (first.next(), first.next()) {
                    (Some((ship, _)), None) => Outcome::Winner(ship.player),
                    _ => Outcome::Draw,
                }
            }
            _ => Outcome::Playing,
        }
    }

    /// By score, and then by fewest wrecks.
    pub fn places(&self) -> impl Iterator<Item = u8> {
        let standing = |ship: &Ship| (ship.score, Reverse(ship.wrecks));
        let ahead_of = move |ship| self.ships.iter().filter(|other| standing(other) > standing(ship)).count();
        self.ships.iter().map(move |ship| 1 + ahead_of(ship) as u8)
    }

    /// Plays a tick, with the orders of each ship.
    pub fn step(&mut self, orders: &[Orders]) -> Vec<News> {
        let mut news = Vec::new();
        self.tick += 1;
        for (index, orders) in orders.iter().enumerate() {
            match self.ships[index] {
                Ship { lives: 0, .. } => {}
                Ship { away: 0, .. } => self.obey(index, orders, &mut news),
                _ => self.wait_to_return(index, &mut news),
            }
        }
        self.part_ships();
        self.move_foes(&mut news);
        self.fight(&mut news);
        self.gather(&mut news);
        self.run_waves(&mut news);
        if self.is_versus() && self.tick.is_multiple_of(GIFT_TICKS) {
            let at = arena::anywhere(&mut self.rng, 110.0);
            self.leave_gift(at);
        }
        news
    }

    fn obey(&mut self, index: usize, orders: &Orders, news: &mut Vec<News>) {
        let (pillars, is_versus) = (self.pillars(), self.is_versus());
        let ship = &mut self.ships[index];
        ship.fly(orders, pillars, news);
        if let Some(aim) = orders.aim.filter(|_| ship.is_loaded()) {
            let ahead =
                self.foes.iter().filter(|foe| foe.is_there() && ship.at.towards(foe.at).dot(aim) > ASSIST);
            let way = nearest(ship.at, ahead, |foe| foe.at).map_or(aim, |foe| ship.at.towards(foe.at));
            self.shots.extend(ship.fire(way, is_versus));
            news.push((Happening::Fired(ship.player, ship.gun), ship.at + way * 20.0));
            // A ship that has just returned cannot shoot others from safety.
            if is_versus {
                ship.grace = ship.grace.min(8);
            }
        }
        if orders.bomb && ship.bombs > 0 {
            (ship.bombs, ship.grace) = (ship.bombs - 1, ship.grace.max(30));
            self.blasts.push(Blast::new(ship, if is_versus { 240.0 } else { 560.0 }));
            news.push((Happening::Bombed(ship.player), ship.at));
        }
    }

    /// In Survival a ship returns where it fell, and clears some room. In Versus it takes the loneliest corner.
    fn wait_to_return(&mut self, index: usize, news: &mut Vec<News>) {
        let room = |at: &Vector| self.flying().map(|ship| ship.at.distance(*at) as u32).min();
        let corner = arena::CORNERS.into_iter().max_by_key(room).filter(|_| self.is_versus());
        let ship = &mut self.ships[index];
        ship.away -= 1;
        if ship.away == 0 {
            ship.come_back(corner.unwrap_or(ship.at));
            self.blasts.extend(corner.is_none().then(|| Blast::new(ship, 180.0)));
            news.push((Happening::Returned(ship.player), ship.at));
        }
    }

    /// Ships that overlap nudge each other aside, so that nobody loses sight of their own.
    fn part_ships(&mut self) {
        for index in 1..self.ships.len() {
            let (earlier, [ship, ..]) = self.ships.split_at_mut(index) else { continue };
            for other in earlier {
                if ship.is_flying() && other.is_flying() && ship.at.is_within(2.5 * Ship::RADIUS, other.at) {
                    let nudge = other.at.towards(ship.at) * 1.2;
                    (ship.velocity, other.velocity) = (ship.velocity + nudge, other.velocity - nudge);
                }
            }
        }
    }

    fn move_foes(&mut self, news: &mut Vec<News>) {
        let (pace, mut eggs) = (self.waves().map_or(1.0, Waves::pace), Vec::new());
        let ships = Vec::from_iter(self.flying().map(|ship| ship.at));
        for foe in &mut self.foes {
            let prey = nearest(foe.at, ships.iter().copied(), |at| *at);
            foe.act(&mut Surroundings { prey, pace, shots: &mut self.shots, eggs: &mut eggs, news });
        }
        foe::jostle(&mut self.foes);
        eggs.into_iter().for_each(|at| self.hatch(at, Vector::ZERO));
    }

    fn run_waves(&mut self, news: &mut Vec<News>) {
        let is_over = self.outcome().is_over();
        let Mode::Survival(waves) = &mut self.mode else { return };
        let ships = Vec::from_iter(self.ships.iter().filter(|ship| ship.lives > 0).map(|ship| ship.at));
        let squad = waves.send(&self.foes, &ships, &mut self.rng);
        news.extend(squad.first().map(|foe| (Happening::Arriving, foe.at)));
        self.foes.extend(squad);
        if !waves.is_all_sent() || !self.foes.is_empty() || is_over {
            return;
        }
        for ship in &mut self.ships {
            if ship.lives == 0 {
                (ship.lives, ship.away) = (1, 30);
            } else if waves.has_hive() {
                ship.lives = MOST_LIVES.min(ship.lives + 1);
            }
        }
        *waves = Waves::new(waves.number + 1, self.ships.len(), &mut self.rng);
        self.shots.retain(|shot| shot.owner.is_some());
        news.push((Happening::WaveCleared, arena::MIDDLE));
    }
}
