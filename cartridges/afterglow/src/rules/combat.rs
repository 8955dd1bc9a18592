//! Shots, blasts and collisions, and what comes of them.

use multicart_sdk::Player;
use serde::{Deserialize, Serialize};

use super::{Breed, Foe, Gift, Happening, MOST_FOES, News, Pickup, Ship, World, arena};
use crate::vector::{Vector, between};

/// Every so many foes leave a gift.
const KILLS_A_GIFT: u32 = 22;

#[derive(Debug, Serialize, Deserialize)]
pub struct Shot {
    pub at: Vector,
    pub velocity: Vector,
    /// `None` for a foe's.
    pub owner: Option<Player>,
    pub pierces: bool,
}

impl Shot {
    pub const SPEED: f32 = 13.0;
    const RADIUS: f32 = 5.0;
}

/// A disc that grows, and hurts what is in it in every tick.
#[derive(Debug, Serialize, Deserialize)]
pub struct Blast {
    pub at: Vector,
    pub radius: f32,
    pub reach: f32,
    pub owner: Player,
}

impl Blast {
    pub const SPEED: f32 = 16.0;

    pub fn new(ship: &Ship, reach: f32) -> Self {
        Self { at: ship.at, radius: 0.0, reach, owner: ship.player }
    }
}

impl World {
    pub(super) fn fight(&mut self, news: &mut Vec<News>) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| self.fly_shot(shot, news));
        self.shots = shots;
        for mut blast in std::mem::take(&mut self.blasts) {
            blast.radius += Blast::SPEED;
            self.sweep(&blast, news);
            self.blasts.extend((blast.radius < blast.reach).then_some(blast));
        }
        for ship in 0..self.ships.len() {
            self.collide(ship, news);
        }
        self.foes.retain(|foe| foe.health > 0);
    }

    /// Says whether it flies on.
    fn fly_shot(&mut self, shot: &mut Shot, news: &mut Vec<News>) -> bool {
        shot.at += shot.velocity;
        let stopped = arena::in_the_open(shot.at, 0.0, self.pillars());
        if stopped != shot.at {
            news.push((Happening::Missed(shot.owner), stopped));
            return false;
        }
        if shot.owner.is_none() || self.is_versus() {
            // A foe's shot must really touch, while a player's is given the benefit of the doubt.
            let reach = Ship::RADIUS + if shot.owner.is_some() { 2.0 * Shot::RADIUS } else { 2.0 };
            let is_hit = |it: &Ship| {
                Some(it.player) != shot.owner && it.can_be_hurt() && it.at.is_within(reach, shot.at)
            };
            let Some(ship) = self.ships.iter().position(is_hit) else { return true };
            self.ships[ship].velocity += shot.velocity * 0.5;
            self.hurt(ship, if shot.pierces { 2 } else { 1 }, shot.owner, news);
            return false;
        }
        let is_hit = |foe: &Foe| foe.is_there() && foe.at.is_within(foe.radius() + Shot::RADIUS, shot.at);
        let (Some(index), Some(owner)) = (self.foes.iter().position(is_hit), shot.owner) else { return true };
        let foe = &mut self.foes[index];
        if !shot.pierces && foe.is_shielded_from(shot.velocity.unit() * -1.0) {
            news.push((Happening::Parried, shot.at));
            return false;
        }
        if foe.breed != Breed::Hive {
            foe.velocity += shot.velocity * 0.08;
        }
        self.wound(index, if shot.pierces { 3 } else { 1 }, owner, news) && shot.pierces
    }

    fn sweep(&mut self, blast: &Blast, news: &mut Vec<News>) {
        self.shots
            .retain(|shot| shot.owner == Some(blast.owner) || !shot.at.is_within(blast.radius, blast.at));
        for index in 0..self.foes.len() {
            let foe = &self.foes[index];
            if foe.is_there() && foe.at.is_within(blast.radius + foe.radius(), blast.at) {
                self.wound(index, 1, blast.owner, news);
            }
        }
        for index in 0..self.ships.len() {
            let ship = &self.ships[index];
            if self.is_versus() && ship.player != blast.owner && ship.at.is_within(blast.radius, blast.at) {
                self.hurt(index, Ship::HULL, Some(blast.owner), news);
            }
        }
    }

    fn collide(&mut self, index: usize, news: &mut Vec<News>) {
        let ship = &self.ships[index];
        let (player, at, is_dashing) = (ship.player, ship.at, ship.is_dashing());
        let reach = if is_dashing { 2.0 * Ship::RADIUS } else { 0.6 * Ship::RADIUS };
        for other in 0..self.foes.len() {
            let foe = &self.foes[other];
            if !foe.is_there() || !foe.at.is_within(foe.radius() + reach, at) {
                continue;
            }
            if !is_dashing {
                self.hurt(index, 1, None, news);
            } else if foe.health <= 2 {
                self.wound(other, 2, player, news);
            }
        }
    }

    /// Says whether that killed it.
    fn wound(&mut self, index: usize, damage: u16, by: Player, news: &mut Vec<News>) -> bool {
        let foe = &mut self.foes[index];
        (foe.health, foe.wounded) = (foe.health.saturating_sub(damage), Some(foe.age));
        let (breed, at) = (foe.breed, foe.at);
        if foe.health > 0 {
            news.push((Happening::Wounded(breed), at));
            return false;
        }
        let ship = &mut self.ships[by.index()];
        let points = breed.traits().points * i64::from(ship.multiplier());
        (ship.score, ship.kills) = (ship.score + points, ship.kills + 1);
        news.push((Happening::Killed { breed, by, points }, at));
        self.leave_remains(breed, at);
        true
    }

    fn leave_remains(&mut self, breed: Breed, at: Vector) {
        let sparks = match breed {
            Breed::Mite => 0,
            Breed::Drifter | Breed::Chaser | Breed::Dart => 1,
            Breed::Pod | Breed::Gunner | Breed::Warden => 2,
            Breed::Hive => 24,
        };
        for _ in 0..sparks {
            let speed = between(&mut self.rng, 1.0, if breed == Breed::Hive { 18.0 } else { 3.0 });
            self.pickups.push(Pickup::new(Gift::Spark, at, Vector::any_direction(&mut self.rng) * speed));
        }
        if breed == Breed::Pod {
            Vector::all_round(3).for_each(|way| self.hatch(at + way * 14.0, way * 4.0));
        }
        if self.ships.iter().map(|ship| ship.kills).sum::<u32>().is_multiple_of(KILLS_A_GIFT) {
            self.leave_gift(at);
        }
    }

    pub(super) fn hatch(&mut self, at: Vector, velocity: Vector) {
        if self.foes.len() < MOST_FOES {
            // A moment's delay spares a ship that has just dashed through the pod.
            self.foes.push(Foe { velocity, arriving: 8, ..Foe::new(Breed::Mite, at, &mut self.rng) });
        }
    }

    /// In Survival any hit wrecks a ship that has no shield.
    fn hurt(&mut self, index: usize, damage: u8, by: Option<Player>, news: &mut Vec<News>) {
        let is_versus = self.is_versus();
        let ship = &mut self.ships[index];
        if !ship.can_be_hurt() {
            return;
        }
        let (player, at) = (ship.player, ship.at);
        if std::mem::take(&mut ship.shield) {
            ship.grace = 60;
            self.blasts.extend((!is_versus).then(|| Blast::new(ship, 110.0)));
        } else if is_versus && ship.hull > damage {
            (ship.hull, ship.grace) = (ship.hull - damage, 8);
        } else {
            ship.lives -= u8::from(!is_versus);
            ship.wreck();
            by.into_iter().for_each(|by| self.ships[by.index()].score += 1);
            return news.push((Happening::Wrecked(player), at));
        }
        news.push((Happening::Dented(player), at));
    }
}
