//! What lies about to be picked up.

use serde::{Deserialize, Serialize};

use super::{Gun, Happening, MOST_BOMBS, News, Ship, World, arena};
use crate::vector::{Vector, nearest};

/// Sparks fly to a ship from this far.
const PULL: f32 = 110.0;
const REACH: f32 = 30.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gift {
    Spark,
    Spread,
    Rapid,
    Lance,
    Shield,
    Bomb,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Pickup {
    pub gift: Gift,
    pub at: Vector,
    pub velocity: Vector,
    /// Ticks until it is gone.
    pub left: u16,
}

impl Pickup {
    pub fn new(gift: Gift, at: Vector, velocity: Vector) -> Self {
        Self { gift, at, velocity, left: if gift == Gift::Spark { 330 } else { 720 } }
    }
}

impl World {
    /// Leaves any gift but a spark. They come from a shuffled bag, so that none stays away for long.
    pub(super) fn leave_gift(&mut self, at: Vector) {
        if self.gifts.is_empty() {
            self.gifts = vec![Gift::Spread, Gift::Rapid, Gift::Lance, Gift::Shield, Gift::Bomb];
            self.rng.shuffle(&mut self.gifts);
        }
        let at = arena::in_the_open(at, 40.0, self.pillars());
        self.pickups.extend(self.gifts.pop().map(|gift| Pickup::new(gift, at, Vector::ZERO)));
    }

    pub(super) fn gather(&mut self, news: &mut Vec<News>) {
        // Between waves, all the sparks that are left fly home.
        let pull = if self.is_resting() { f32::INFINITY } else { PULL };
        self.pickups.retain_mut(|pickup| {
            let flying = self.ships.iter_mut().filter(|ship| ship.is_flying());
            let mut wanted = Vector::ZERO;
            if let Some(ship) = nearest(pickup.at, flying, |ship| ship.at) {
                if ship.at.is_within(REACH, pickup.at) {
                    give(pickup.gift, ship, news);
                    return false;
                }
                if pickup.gift == Gift::Spark && ship.at.is_within(pull, pickup.at) {
                    wanted = pickup.at.towards(ship.at) * 13.0;
                }
            }
            pickup.velocity = pickup.velocity.eased(wanted, 0.12);
            pickup.at = arena::within_walls(pickup.at + pickup.velocity, 8.0);
            pickup.left -= 1;
            pickup.left > 0
        });
    }
}

fn give(gift: Gift, ship: &mut Ship, news: &mut Vec<News>) {
    let before = ship.multiplier();
    match gift {
        Gift::Spark => ship.add_spark(),
        Gift::Spread => (ship.gun, ship.gun_left) = (Gun::Spread, Gun::TICKS),
        Gift::Rapid => (ship.gun, ship.gun_left) = (Gun::Rapid, Gun::TICKS),
        Gift::Lance => (ship.gun, ship.gun_left) = (Gun::Lance, Gun::TICKS),
        Gift::Shield => ship.shield = true,
        Gift::Bomb => ship.bombs = MOST_BOMBS.min(ship.bombs + 1),
    }
    news.push((Happening::Took(ship.player, gift), ship.at));
    news.extend(
        (ship.multiplier() > before)
            .then(|| (Happening::Multiplied(ship.player, ship.multiplier()), ship.at)),
    );
}
