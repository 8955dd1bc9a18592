//! Convex shapes in pixels, described so that both renderers can soften their edges alike.
//!
//! A pixel is covered by half where its centre lies on the edge, and wholly half a pixel further in.

use std::f32::consts::FRAC_PI_2;

use multicart_sdk::console::Point;

/// From one x to another. It is empty unless the first is the smaller.
pub type Span = (f32, f32);

const NOWHERE: Span = (f32::INFINITY, f32::NEG_INFINITY);

#[derive(Debug, Clone, Copy)]
pub enum Convex {
    /// An upright rectangle with round corners, from its centre and half its size.
    Rounded { center: Point, half: Point, radius: f32 },
    /// All that is within `radius` of a line, which runs `length` in the direction of the unit vector `along`.
    Capsule { from: Point, along: Point, length: f32, radius: f32 },
    /// Three or four corners in clockwise order, and the outward normal of the side after each.
    Polygon { corners: [Point; 4], normals: [Point; 4], sides: usize },
}

impl Convex {
    pub fn capsule(from: Point, to: Point, radius: f32) -> Self {
        let length = (to.x - from.x).hypot(to.y - from.y);
        let along =
            if length > 1e-3 { ((to.x - from.x) / length, (to.y - from.y) / length) } else { (1.0, 0.0) };
        Self::Capsule { from, along: along.into(), length, radius }
    }

    /// From three or four corners in order, either way round. One with no area to speak of is nothing.
    pub fn polygon(points: &[Point]) -> Option<Self> {
        let (sides, [a, b, c]) = (points.len(), *points.first_chunk()?);
        let turn = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
        let corner =
            |index: usize| points[if turn > 0.0 { index % sides } else { sides - 1 - index % sides }];
        let normal = |index: usize| {
            let (from, to) = (corner(index), corner(index + 1));
            let length = (to.x - from.x).hypot(to.y - from.y);
            Point { x: (to.y - from.y) / length, y: (from.x - to.x) / length }
        };
        (turn.abs() > 0.1).then(|| Self::Polygon {
            corners: [0, 1, 2, 3].map(corner),
            normals: [0, 1, 2, 3].map(normal),
            sides,
        })
    }

    /// How far a point is outside the edge. Inside, this is negative.
    #[inline]
    pub fn distance(&self, x: f32, y: f32) -> f32 {
        match *self {
            Self::Rounded { center, half, radius } => {
                let (x, y) = ((x - center.x).abs() - half.x + radius, (y - center.y).abs() - half.y + radius);
                (if x > 0.0 && y > 0.0 { (x * x + y * y).sqrt() } else { x.max(y) }) - radius
            }
            Self::Capsule { from, along, length, radius } => {
                let (x, y) = (x - from.x, y - from.y);
                let nearest = (x * along.x + y * along.y).clamp(0.0, length);
                let (x, y) = (x - along.x * nearest, y - along.y * nearest);
                (x * x + y * y).sqrt() - radius
            }
            Self::Polygon { ref corners, ref normals, sides } => (0..sides)
                .map(|side| (x - corners[side].x) * normals[side].x + (y - corners[side].y) * normals[side].y)
                .fold(f32::NEG_INFINITY, f32::max),
        }
    }

    /// The part of a row where the [`distance`](Self::distance) is under `grow`.
    #[inline]
    pub fn span(&self, y: f32, grow: f32) -> Span {
        match *self {
            Self::Rounded { center, half, radius } => {
                let beyond = (y - center.y).abs() - half.y;
                if beyond >= grow {
                    return NOWHERE;
                }
                let (rise, grown) = (beyond + radius, radius + grow);
                let reach =
                    half.x + if rise > 0.0 { (grown * grown - rise * rise).sqrt() - radius } else { grow };
                (center.x - reach, center.x + reach)
            }
            Self::Capsule { from, along, length, radius } => {
                let (y, radius) = (y - from.y, radius + grow);
                let disc = |x: f32, rise: f32| {
                    let reach = (radius * radius - rise * rise).sqrt();
                    if rise.abs() < radius { (x - reach, x + reach) } else { NOWHERE }
                };
                let shaft = within([
                    (along.y, radius + y * along.x),
                    (-along.y, radius - y * along.x),
                    (along.x, length - y * along.y),
                    (-along.x, y * along.y),
                ]);
                let (start, end) = (disc(0.0, y), disc(along.x * length, y - along.y * length));
                (from.x + shaft.0.min(start.0).min(end.0), from.x + shaft.1.max(start.1).max(end.1))
            }
            Self::Polygon { ref corners, ref normals, sides } => within((0..sides).map(|side| {
                let (corner, normal) = (corners[side], normals[side]);
                (normal.x, grow + corner.x * normal.x - (y - corner.y) * normal.y)
            })),
        }
    }

    /// Gives points clockwise around the line where the [`distance`](Self::distance) is `grow`: as many for any `grow`.
    pub fn contour(&self, grow: f32, mut each: impl FnMut(Point)) {
        // Enough steps to stay within a tenth of a pixel of the curve.
        let mut quarter = |center: Point, mut towards: Point, radius: f32| {
            let steps = (radius.sqrt() * 1.8).ceil().clamp(1.0, 96.0);
            let (sin, cos) = (FRAC_PI_2 / steps).sin_cos();
            let reach = (radius + grow).max(0.0);
            for _ in 0..=steps as u32 {
                each(Point { x: center.x + towards.x * reach, y: center.y + towards.y * reach });
                towards =
                    Point { x: towards.x * cos - towards.y * sin, y: towards.x * sin + towards.y * cos };
            }
        };
        match *self {
            Self::Rounded { center, half, radius } => {
                let [across, down] = [half.x, half.y].map(|half| (half - radius.max(-grow)).max(0.0));
                for (x, y) in [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)] {
                    let corner = Point { x: center.x + across * (x - y), y: center.y + down * (x + y) };
                    quarter(corner, Point { x, y }, radius);
                }
            }
            Self::Capsule { from, along: Point { x, y }, length, radius } => {
                let to = Point { x: from.x + x * length, y: from.y + y * length };
                for (end, towards) in [(to, (y, -x)), (to, (x, y)), (from, (-y, x)), (from, (-x, -y))] {
                    quarter(end, towards.into(), radius);
                }
            }
            Self::Polygon { ref corners, ref normals, sides } => {
                for side in 0..sides {
                    let (corner, before, after) =
                        (corners[side], normals[(side + sides - 1) % sides], normals[side]);
                    // The floor keeps a very sharp corner from growing a long spike.
                    let mitre = grow / (1.0 + before.x * after.x + before.y * after.y).max(0.02);
                    each(Point {
                        x: corner.x + (before.x + after.x) * mitre,
                        y: corner.y + (before.y + after.y) * mitre,
                    });
                }
            }
        }
    }
}

/// Where `slope * x < limit` holds for every pair.
#[inline]
fn within(limits: impl IntoIterator<Item = (f32, f32)>) -> Span {
    let (mut start, mut end) = (f32::NEG_INFINITY, f32::INFINITY);
    for (slope, limit) in limits {
        if slope > 0.0 {
            end = end.min(limit / slope);
        } else if slope < 0.0 {
            start = start.max(limit / slope);
        } else if limit <= 0.0 {
            return NOWHERE;
        }
    }
    if start < end { (start, end) } else { NOWHERE }
}
