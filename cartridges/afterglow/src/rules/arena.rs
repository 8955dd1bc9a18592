//! The walls and the pillars.

use multicart_sdk::Rng;

use crate::vector::{Vector, between};

pub const TOP_LEFT: Vector = Vector(20.0, 76.0);
pub const BOTTOM_RIGHT: Vector = Vector(1260.0, 700.0);
pub const MIDDLE: Vector = Vector(640.0, 388.0);

/// The centre and radius of each pillar in Versus.
pub const PILLARS: [(Vector, f32); 5] = [
    (MIDDLE, 56.0),
    (Vector(340.0, 244.0), 42.0),
    (Vector(940.0, 244.0), 42.0),
    (Vector(340.0, 532.0), 42.0),
    (Vector(940.0, 532.0), 42.0),
];

/// Where each player starts in Versus. A pillar stands between the first two.
pub const CORNERS: [Vector; 4] =
    [Vector(120.0, 160.0), Vector(1160.0, 616.0), Vector(1160.0, 160.0), Vector(120.0, 616.0)];

pub fn holds(at: Vector) -> bool {
    within_walls(at, 0.0) == at
}

/// The nearest place that is this far from every wall.
pub fn within_walls(Vector(x, y): Vector, margin: f32) -> Vector {
    Vector(
        x.clamp(TOP_LEFT.0 + margin, BOTTOM_RIGHT.0 - margin),
        y.clamp(TOP_LEFT.1 + margin, BOTTOM_RIGHT.1 - margin),
    )
}

/// The nearest place that is this far from the walls and the pillars.
pub fn in_the_open(at: Vector, margin: f32, pillars: &[(Vector, f32)]) -> Vector {
    let touched = pillars.iter().find(|(centre, radius)| at.is_within(radius + margin, *centre));
    touched
        .map_or(within_walls(at, margin), |&(centre, radius)| centre + centre.towards(at) * (radius + margin))
}

pub fn anywhere(rng: &mut Rng, margin: f32) -> Vector {
    Vector(
        between(rng, TOP_LEFT.0 + margin, BOTTOM_RIGHT.0 - margin),
        between(rng, TOP_LEFT.1 + margin, BOTTOM_RIGHT.1 - margin),
    )
}

/// Whether no pillar stands between two places.
pub fn is_in_sight(from: Vector, to: Vector, pillars: &[(Vector, f32)]) -> bool {
    let (way, length) = (from.towards(to), from.distance(to));
    let is_hit = |&(centre, radius): &(Vector, f32)| {
        (from + way * (centre - from).dot(way).clamp(0.0, length)).is_within(radius, centre)
    };
    !pillars.iter().any(is_hit)
}
