//! A player's ship: how it flies, dashes and fires.

use multicart_sdk::Player;
use serde::{Deserialize, Serialize};

use super::{Happening, News, Shot, arena};
use crate::vector::Vector;

pub const MOST_LIVES: u8 = 5;
pub const MOST_BOMBS: u8 = 3;
const SPARKS_A_STEP: u32 = 12;
const MOST_MULTIPLIER: u32 = 10;

/// What a player asks of a ship in one tick.
pub struct Orders {
    /// No longer than 1.
    pub thrust: Vector,
    pub aim: Option<Vector>,
    pub dash: bool,
    pub bomb: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gun {
    Plain,
    Spread,
    Rapid,
    /// It hits three times as hard, and goes through shields and whatever it kills.
    Lance,
}

impl Gun {
    /// How long one that was picked up lasts.
    pub const TICKS: u16 = 720;

    fn reload_ticks(self) -> u16 {
        match self {
            Self::Plain => 7,
            Self::Spread | Self::Lance => 9,
            Self::Rapid => 3,
        }
    }
}

/// Times are in ticks, and count down.
#[derive(Debug, Serialize, Deserialize)]
pub struct Ship {
    pub player: Player,
    pub at: Vector,
    pub velocity: Vector,
    pub heading: Vector,
    pub score: i64,
    pub lives: u8,
    /// The hits that it can still take in Versus.
    pub hull: u8,
    pub bombs: u8,
    pub shield: bool,
    pub sparks: u32,
    pub gun: Gun,
    pub gun_left: u16,
    reload: u16,
    /// Until it can dash again.
    pub dash: u16,
    /// Until it can be hurt again.
    pub grace: u16,
    /// Until it is back from a wreck.
    pub away: u16,
    pub kills: u32,
    pub wrecks: u32,
    pub best_multiplier: u32,
}

impl Ship {
    pub const RADIUS: f32 = 11.0;
    pub const SPEED: f32 = 4.8;
    pub const HULL: u8 = 4;
    pub const DASH_CYCLE: u16 = 80;
    const DASH_TICKS: u16 = 11;
    const DASH_SPEED: f32 = 14.0;
    const GRACE_ON_RETURN: u16 = 120;

    pub fn new(player: Player, at: Vector, bombs: u8) -> Self {
        Self {
            player,
            at,
            velocity: Vector::ZERO,
            heading: if at.is_within(200.0, arena::MIDDLE) {
                Vector(0.0, -1.0)
            } else {
                at.towards(arena::MIDDLE)
            },
            score: 0,
            lives: 3,
            hull: Self::HULL,
            bombs,
            shield: false,
            sparks: 0,
            gun: Gun::Plain,
            gun_left: 0,
            reload: 0,
            dash: 0,
            grace: Self::GRACE_ON_RETURN,
            away: 0,
            kills: 0,
            wrecks: 0,
            best_multiplier: 1,
        }
    }

    pub fn is_flying(&self) -> bool {
        self.lives > 0 && self.away == 0
    }

    pub fn is_dashing(&self) -> bool {
        self.dash > Self::DASH_CYCLE - Self::DASH_TICKS
    }

    pub fn can_be_hurt(&self) -> bool {
        self.is_flying() && self.grace == 0 && !self.is_dashing()
    }

    pub fn multiplier(&self) -> u32 {
        1 + self.sparks / SPARKS_A_STEP
    }

    /// How far it is to the next multiplier, from 0 to 1.
    pub fn charge(&self) -> f32 {
        let is_full = self.multiplier() == MOST_MULTIPLIER;
        if is_full { 1.0 } else { (self.sparks % SPARKS_A_STEP) as f32 / SPARKS_A_STEP as f32 }
    }

    pub fn add_spark(&mut self) {
        self.sparks += u32::from(self.multiplier() < MOST_MULTIPLIER);
        self.best_multiplier = self.best_multiplier.max(self.multiplier());
    }

    pub fn fly(&mut self, orders: &Orders, pillars: &[(Vector, f32)], news: &mut Vec<News>) {
        for timer in [&mut self.reload, &mut self.dash, &mut self.grace, &mut self.gun_left] {
            *timer = timer.saturating_sub(1);
        }
        if self.gun_left == 0 {
            self.gun = Gun::Plain;
        }
        let course = (orders.thrust.length() > 0.1).then(|| orders.thrust.unit());
        if orders.dash && self.dash == 0 {
            (self.dash, self.velocity) =
                (Self::DASH_CYCLE, course.unwrap_or(self.heading) * Self::DASH_SPEED);
            news.push((Happening::Dashed(self.player), self.at));
        } else if !self.is_dashing() {
            self.velocity = self.velocity.eased(orders.thrust * Self::SPEED, 0.3);
        }
        self.at = arena::in_the_open(self.at + self.velocity, Self::RADIUS + 4.0, pillars);
        match (orders.aim, course) {
            (Some(aim), _) => self.heading = aim,
            (None, Some(course)) => self.heading = self.heading.steered(course, 0.3),
            (None, None) => {}
        }
    }

    pub fn is_loaded(&self) -> bool {
        self.reload == 0
    }

    /// Against other ships it takes twice as long to reload, so that shots can be dodged.
    pub fn fire(&mut self, way: Vector, is_versus: bool) -> impl Iterator<Item = Shot> + use<> {
        self.reload = self.gun.reload_ticks() * if is_versus { 2 } else { 1 };
        let angles: &[f32] = match self.gun {
            Gun::Spread => &[-0.2, 0.0, 0.2],
            Gun::Rapid if self.gun_left.is_multiple_of(2) => &[0.035],
            Gun::Rapid => &[-0.035],
            Gun::Plain | Gun::Lance => &[0.0],
        };
        let (at, owner, pierces) = (self.at + way * 6.0, Some(self.player), self.gun == Gun::Lance);
        let speed = if pierces { Shot::SPEED * 1.3 } else { Shot::SPEED };
        angles.iter().map(move |&angle| Shot { at, velocity: way.turned(angle) * speed, owner, pierces })
    }

    /// It loses its gun and half of its sparks, and is away for a while.
    pub fn wreck(&mut self) {
        (self.away, self.gun, self.gun_left, self.dash) = (90, Gun::Plain, 0, 0);
        (self.sparks, self.wrecks, self.velocity) = (self.sparks / 2, self.wrecks + 1, Vector::ZERO);
    }

    pub fn come_back(&mut self, at: Vector) {
        (self.at, self.hull, self.grace) = (at, Self::HULL, Self::GRACE_ON_RETURN);
    }
}
