//! Convex shapes in pixels, described so that both renderers can soften their edges alike.
//!
//! A pixel is covered by half where its centre lies on the edge, and wholly half a pixel further in.

use std::f32::consts::FRAC_PI_2;

use multicart_sdk::console::Point;

/// From one x to another. It is empty unless the first is the smaller.
pub type Span = (f32, f32);

const NOWHERE: Span = (f32::INFINITY, f32::NEG_INFINITY);
/// A polygon with less [`turn`](Convex::turn) than this has no area to speak of.
const LEAST_TURN: f32 = 0.1;

#[derive(Debug, Clone, Copy)]
pub enum Convex {
    /// An upright rectangle with round corners, from its centre and half its size.
    Rounded { center: Point, half: Point, radius: f32 },
    /// The same, turned so that its width runs in the direction of the unit vector `along`.
    Turned { center: Point, half: Point, radius: f32, along: Point },
    /// All that is within `radius` of a line, which runs `length` in the direction of the unit vector `along`.
    Capsule { from: Point, along: Point, length: f32, radius: f32 },
    /// Three or four corners in clockwise order, and the outward normal and the edge of the side after each.
    Polygon { corners: [Point; 4], normals: [Point; 4], edges: [Edge; 4], sides: u8 },
}

/// How a side of a polygon ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    /// It fades out over one pixel, centred on the side.
    Soft,
    /// It covers just the pixels whose centres are inside. A neighbour covers the others.
    Hard,
    /// It covers those, and then fades out over a neighbour that was drawn before it.
    Overlapping,
}

impl Edge {
    /// How far outside the side the line is where the polygon's distance is `grow`.
    #[inline]
    fn offset(self, grow: f32) -> f32 {
        match self {
            Self::Soft => grow,
            Self::Hard => 0.0,
            Self::Overlapping => grow + 0.5,
        }
    }
}

impl Convex {
    pub fn capsule(from: Point, to: Point, radius: f32) -> Self {
        let length = (to.x - from.x).hypot(to.y - from.y);
        let along =
            if length > 1e-3 { ((to.x - from.x) / length, (to.y - from.y) / length) } else { (1.0, 0.0) };
        Self::Capsule { from, along: along.into(), length, radius }
    }

    /// From three corners in clockwise order, and the edge of the side after each. One with no area is nothing.
    pub fn triangle(corners @ [a, b, c]: [Point; 3], [ab, bc, ca]: [Edge; 3]) -> Option<Self> {
        // A sliver between two neighbours may be all that covers a pixel. Any other would be drawn too thick.
        let least = if [ab, bc, ca].contains(&Edge::Soft) { LEAST_TURN } else { 0.0 };
        (Self::turn(corners) > least).then(|| Self::polygon([a, b, c, a], [ab, bc, ca, ab], 3))
    }

    /// From the four corners of a rectangle at any angle, in clockwise order. One with no area is nothing.
    pub fn quad(corners @ [a, b, c, _]: [Point; 4], edge: Edge) -> Option<Self> {
        (Self::turn([a, b, c]) > LEAST_TURN).then(|| Self::polygon(corners, [edge; 4], 4))
    }

    fn polygon(corners: [Point; 4], edges: [Edge; 4], sides: u8) -> Self {
        let normal = |side: usize| {
            let (from, to) = (corners[side], corners[(side + 1) % usize::from(sides)]);
            let length = (to.x - from.x).hypot(to.y - from.y);
            Point { x: (to.y - from.y) / length, y: (from.x - to.x) / length }
        };
        Self::Polygon { corners, normals: [0, 1, 2, 3].map(normal), edges, sides }
    }

    /// Twice the area of a triangle. It is negative if the corners go anticlockwise.
    pub fn turn([a, b, c]: [Point; 3]) -> f32 {
        (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
    }

    /// Whether a pixel at this point is wholly covered.
    pub fn covers(&self, x: f32, y: f32) -> bool {
        match *self {
            Self::Polygon { ref corners, ref normals, sides, .. } => {
                (0..sides.into()).all(|side: usize| beyond(corners[side], normals[side], x, y) <= -0.5)
            }
            _ => self.distance(x, y) <= -0.5,
        }
    }

    /// How far a point is outside the edge. Inside, this is negative. A hard edge does not count.
    #[inline]
    pub fn distance(&self, x: f32, y: f32) -> f32 {
        match *self {
            Self::Rounded { center, half, radius } => {
                beyond_rounded(x - center.x, y - center.y, half, radius)
            }
            Self::Turned { center, half, radius, along } => {
                let (x, y) = (x - center.x, y - center.y);
                beyond_rounded(x * along.x + y * along.y, y * along.x - x * along.y, half, radius)
            }
            Self::Capsule { from, along, length, radius } => {
                let (x, y) = (x - from.x, y - from.y);
                let nearest = (x * along.x + y * along.y).clamp(0.0, length);
                let (x, y) = (x - along.x * nearest, y - along.y * nearest);
                (x * x + y * y).sqrt() - radius
            }
            Self::Polygon { ref corners, ref normals, edges, sides } => (0..usize::from(sides))
                .filter(|&side| edges[side] != Edge::Hard)
                .map(|side| beyond(corners[side], normals[side], x, y) - edges[side].offset(0.0))
                .fold(f32::NEG_INFINITY, f32::max),
        }
    }

    /// The part of a row where the [`distance`](Self::distance) is under `grow`, up to any hard edge.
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
            Self::Turned { center, half, radius, along } => {
                // It is two bars that cross, and a disc in each corner.
                let (y, radius) = (y - center.y, (radius + grow).max(0.0));
                let (across, down) = (half.x + grow - radius, half.y + grow - radius);
                let bar = |across: f32, down: f32| {
                    within([
                        (along.x, across - y * along.y),
                        (-along.x, across + y * along.y),
                        (along.y, down + y * along.x),
                        (-along.y, down - y * along.x),
                    ])
                };
                let discs = [(across, down), (-across, down), (across, -down), (-across, -down)]
                    .map(|(u, v)| disc(u * along.x - v * along.y, y - u * along.y - v * along.x, radius));
                let parts = discs.into_iter().chain([bar(across + radius, down), bar(across, down + radius)]);
                let (start, end) = parts.fold(NOWHERE, |all, part| (all.0.min(part.0), all.1.max(part.1)));
                (center.x + start, center.x + end)
            }
            Self::Capsule { from, along, length, radius } => {
                let (y, radius) = (y - from.y, radius + grow);
                let shaft = within([
                    (along.y, radius + y * along.x),
                    (-along.y, radius - y * along.x),
                    (along.x, length - y * along.y),
                    (-along.x, y * along.y),
                ]);
                let (start, end) =
                    (disc(0.0, y, radius), disc(along.x * length, y - along.y * length, radius));
                (from.x + shaft.0.min(start.0).min(end.0), from.x + shaft.1.max(start.1).max(end.1))
            }
            Self::Polygon { ref corners, ref normals, edges, sides } => {
                within((0..usize::from(sides)).map(|side| {
                    // From the side's upper end, so that two neighbours round alike and no pixel falls between them.
                    let normal = normals[side];
                    let corner = corners[if normal.x < 0.0 { (side + 1) % 4 } else { side }];
                    (normal.x, edges[side].offset(grow) + corner.x * normal.x - (y - corner.y) * normal.y)
                }))
            }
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
        let mut rounded = |center: Point, half: Point, radius: f32, along: Point| {
            let [across, down] = [half.x, half.y].map(|half| (half - radius.max(-grow)).max(0.0));
            let turned =
                |x: f32, y: f32| Point { x: x * along.x - y * along.y, y: x * along.y + y * along.x };
            for (x, y) in [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)] {
                let corner = turned(across * (x - y), down * (x + y));
                quarter(Point { x: center.x + corner.x, y: center.y + corner.y }, turned(x, y), radius);
            }
        };
        match *self {
            Self::Rounded { center, half, radius } => rounded(center, half, radius, Point { x: 1.0, y: 0.0 }),
            Self::Turned { center, half, radius, along } => rounded(center, half, radius, along),
            Self::Capsule { from, along: Point { x, y }, length, radius } => {
                let to = Point { x: from.x + x * length, y: from.y + y * length };
                for (end, towards) in [(to, (y, -x)), (to, (x, y)), (from, (-y, x)), (from, (-x, -y))] {
                    quarter(end, towards.into(), radius);
                }
            }
            Self::Polygon { ref corners, ref normals, edges, sides } => {
                let sides = usize::from(sides);
                for (side, corner) in corners[..sides].iter().enumerate() {
                    let moved = [(side + sides - 1) % sides, side]
                        .map(|side| (normals[side], edges[side].offset(grow)));
                    let Point { x, y } = mitre(moved);
                    each(Point { x: corner.x + x, y: corner.y + y });
                }
            }
        }
    }
}

/// How far a point is outside an upright rounded rectangle about the origin.
#[inline]
fn beyond_rounded(x: f32, y: f32, half: Point, radius: f32) -> f32 {
    let (x, y) = (x.abs() - half.x + radius, y.abs() - half.y + radius);
    (if x > 0.0 && y > 0.0 { (x * x + y * y).sqrt() } else { x.max(y) }) - radius
}

/// The part of a row that is in a disc, whose centre is at `x` and `rise` above or below.
#[inline]
fn disc(x: f32, rise: f32, radius: f32) -> Span {
    let reach = (radius * radius - rise * rise).sqrt();
    if rise.abs() < radius { (x - reach, x + reach) } else { NOWHERE }
}

/// How far a point is outside the side that has this corner and this normal.
#[inline]
fn beyond(corner: Point, normal: Point, x: f32, y: f32) -> f32 {
    (x - corner.x) * normal.x + (y - corner.y) * normal.y
}

/// How a corner moves when its two sides each move by an offset along their normals. The lower bounds keep a very
/// sharp corner from growing a long spike.
fn mitre([(before, first), (after, second)]: [(Point, f32); 2]) -> Point {
    if first == second {
        let reach = first / (1.0 + before.x * after.x + before.y * after.y).max(0.02);
        return Point { x: (before.x + after.x) * reach, y: (before.y + after.y) * reach };
    }
    let sine = (before.x * after.y - before.y * after.x).max(0.2);
    Point { x: (first * after.y - second * before.y) / sine, y: (second * before.x - first * after.x) / sine }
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
