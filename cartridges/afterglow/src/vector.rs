//! Places and directions, with y down. All of it gives the same bits on every machine.

use std::{
    f32::consts::TAU,
    ops::{Add, AddAssign, Mul, Sub},
};

use multicart_sdk::{Rng, math};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Vector(pub f32, pub f32);

impl Vector {
    pub const ZERO: Self = Self(0.0, 0.0);

    /// The direction this many radians clockwise from the right.
    pub fn at_angle(angle: f32) -> Self {
        Self(math::cos(angle), math::sin(angle))
    }

    pub fn any_direction(rng: &mut Rng) -> Self {
        Self::at_angle(between(rng, 0.0, TAU))
    }

    /// Directions spaced evenly round a circle.
    pub fn all_round(count: usize) -> impl Iterator<Item = Self> {
        (0..count).map(move |step| Self::at_angle(TAU * step as f32 / count as f32))
    }

    pub fn angle(self) -> f32 {
        math::atan2(self.1, self.0)
    }

    pub fn dot(self, other: Self) -> f32 {
        self.0 * other.0 + self.1 * other.1
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn distance(self, other: Self) -> f32 {
        (other - self).length()
    }

    pub fn is_within(self, distance: f32, other: Self) -> bool {
        (other - self).dot(other - self) < distance * distance
    }

    /// Its direction. What has none points right.
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 1e-4 { self * (1.0 / length) } else { Self(1.0, 0.0) }
    }

    pub fn towards(self, other: Self) -> Self {
        (other - self).unit()
    }

    /// A quarter turn clockwise.
    pub fn across(self) -> Self {
        Self(-self.1, self.0)
    }

    pub fn turned(self, angle: f32) -> Self {
        let Self(cos, sin) = Self::at_angle(angle);
        self * cos + self.across() * sin
    }

    /// Turned towards a direction, by no more than an angle.
    pub fn steered(self, wanted: Self, most: f32) -> Self {
        self.turned(math::atan2(self.across().dot(wanted), self.dot(wanted)).clamp(-most, most)).unit()
    }

    /// This share of the way to another.
    pub fn eased(self, other: Self, share: f32) -> Self {
        let left = (self - other) * (1.0 - share);
        // It arrives, in place of creeping on through ever smaller numbers.
        if left.dot(left) < 1e-6 { other } else { other + left }
    }
}

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.below(4096) as f32 / 4096.0
}

/// The item that is nearest to a place.
pub fn nearest<T>(to: Vector, items: impl Iterator<Item = T>, place: impl Fn(&T) -> Vector) -> Option<T> {
    items.min_by(|one, other| to.distance(place(one)).total_cmp(&to.distance(place(other))))
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl AddAssign for Vector {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f32> for Vector {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl From<Vector> for (f32, f32) {
    fn from(Vector(x, y): Vector) -> Self {
        (x, y)
    }
}
