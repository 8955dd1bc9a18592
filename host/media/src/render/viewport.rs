//! Where the canvas lies among a window's pixels.

use multicart_sdk::{
    HEIGHT, WIDTH,
    console::{Area, Point},
};

/// No coordinate is further from the window than this many pixels, so that `f32` keeps its fractions.
pub const FAR: f32 = 131_072.0;

/// A rectangle of whole pixels. The right and bottom edges are outside it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Bounds {
    /// From its top left corner and size.
    pub fn at(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    /// The pixels that any of these points, or anything within `margin` of them, can touch.
    pub fn around(points: &[Point], margin: f32) -> Self {
        let (mut left, mut top, mut right, mut bottom) = (FAR, FAR, -FAR, -FAR);
        for &Point { x, y } in points {
            (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), bottom.max(y));
        }
        Self {
            left: (left - margin).floor() as i32,
            top: (top - margin).floor() as i32,
            right: (right + margin).ceil() as i32,
            bottom: (bottom + margin).ceil() as i32,
        }
    }

    pub fn width(self) -> usize {
        (self.right - self.left).max(0) as usize
    }

    pub fn height(self) -> usize {
        (self.bottom - self.top).max(0) as usize
    }

    pub fn pixels(self) -> usize {
        self.width() * self.height()
    }

    pub fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// Whether the two share a pixel. Neither may be empty.
    pub fn overlaps(self, other: Self) -> bool {
        // `&` leaves one branch to predict where `&&` would leave four.
        (self.top < other.bottom)
            & (self.bottom > other.top)
            & (self.left < other.right)
            & (self.right > other.left)
    }

    pub fn contains(self, other: Self) -> bool {
        self.left <= other.left
            && self.top <= other.top
            && self.right >= other.right
            && self.bottom >= other.bottom
    }

    pub fn center(self) -> Point {
        Point { x: (self.left + self.right) as f32 / 2.0, y: (self.top + self.bottom) as f32 / 2.0 }
    }

    /// Half its width and half its height.
    pub fn half(self) -> Point {
        Point { x: self.width() as f32 / 2.0, y: self.height() as f32 / 2.0 }
    }
}

impl From<Bounds> for Area {
    fn from(bounds: Bounds) -> Self {
        let [x, y] = [bounds.left, bounds.top].map(|edge| edge as f32);
        Self { x, y, width: bounds.width() as f32, height: bounds.height() as f32 }
    }
}

/// The nearest pixel edge. It rounds up from a little under a half, because layouts often give exact halves: two
/// shapes that meet there must agree on their edge, even if one of them is off by a rounding error.
pub fn snap(pixels: f32) -> i32 {
    // A cast rounds towards zero, which is down once the number is positive, and is much quicker than `floor`.
    (f64::from(pixels.clamp(-FAR, FAR)) + (FAR as f64 + 0.5137)) as i32 - FAR as i32
}

pub fn are_finite(points: &[Point]) -> bool {
    points.iter().all(|point| point.x.is_finite() && point.y.is_finite())
}

/// The canvas, centred in a window and as large as fits.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Viewport {
    pub window: Bounds,
    pub canvas: Bounds,
    /// Pixels to a canvas unit.
    pub scale: f32,
}

impl Viewport {
    /// A side of 0 counts as 1.
    pub fn new(width: u32, height: u32) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(1, FAR as u32) as i32);
        let scale = (width as f32 / WIDTH).min(height as f32 / HEIGHT);
        let [across, down] = [WIDTH, HEIGHT].map(|side| snap(side * scale).max(1));
        let canvas = Bounds::at((width - across) / 2, (height - down) / 2, across, down);
        Self { window: Bounds::at(0, 0, width, height), canvas, scale }
    }

    /// A point of the canvas in pixels. One that is very far away is brought nearer, in the same direction.
    pub fn point(&self, point: Point) -> Point {
        let reach = point.x.abs().max(point.y.abs());
        let scale = if reach * self.scale > FAR { FAR / reach } else { self.scale };
        Point { x: point.x * scale + self.canvas.left as f32, y: point.y * scale + self.canvas.top as f32 }
    }

    /// An area of the canvas with its edges at the nearest pixel edges. One with no real size has no bounds.
    pub fn bounds(&self, Area { x, y, width, height }: Area) -> Option<Bounds> {
        (x.is_finite() && y.is_finite() && width > 0.0 && height > 0.0).then(|| Bounds {
            left: self.canvas.left + snap(x * self.scale),
            top: self.canvas.top + snap(y * self.scale),
            right: self.canvas.left + snap((x + width) * self.scale),
            bottom: self.canvas.top + snap((y + height) * self.scale),
        })
    }

    /// Where the pixels of a game with a `resolution` lie, centred in an area: at the largest whole multiple that fits.
    /// A preview that this would leave much smaller than its frame fills that instead.
    pub fn screen(&self, area: Area, resolution: [u32; 2]) -> Option<Bounds> {
        let (room, [width, height]) = (self.bounds(area)?, resolution.map(|side| side.max(1) as f32));
        let fit = (room.width() as f32 / width).min(room.height() as f32 / height);
        let whole = fit >= 1.0 && (area.width >= WIDTH || fit.floor() >= 0.85 * fit);
        let [width, height] = [width, height].map(|side| snap(side * if whole { fit.floor() } else { fit }));
        let (left, top) = ((room.width() as i32 - width) / 2, (room.height() as i32 - height) / 2);
        Some(Bounds::at(room.left + left, room.top + top, width, height)).filter(|place| !place.is_empty())
    }

    /// Which of those pixels is at a point of the canvas, when the game has all of the canvas. It may be past an edge.
    pub fn to_screen(self, x: f32, y: f32, resolution: [u32; 2]) -> (f32, f32) {
        let all = Area { x: 0.0, y: 0.0, width: WIDTH, height: HEIGHT };
        let (place, at) = (self.screen(all, resolution).unwrap_or(self.canvas), self.point(Point { x, y }));
        // By way of the middle of the window's pixel, which rounding errors do not reach.
        let pixel = |at: f32, start: i32, length: usize, pixels: u32| {
            (((snap(at) - start) as f32 + 0.5) * pixels as f32 / length as f32).floor()
        };
        (
            pixel(at.x, place.left, place.width(), resolution[0]),
            pixel(at.y, place.top, place.height(), resolution[1]),
        )
    }

    /// A pixel's place in canvas units.
    pub fn to_canvas(self, x: f32, y: f32) -> (f32, f32) {
        ((x - self.canvas.left as f32) / self.scale, (y - self.canvas.top as f32) / self.scale)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_canvas_is_centred_and_keeps_its_shape() {
        assert_eq!(Viewport::new(333, 777).canvas, Bounds::at(0, 295, 333, 187));
        assert_eq!(Viewport::new(3440, 1440).canvas, Bounds::at(440, 0, 2560, 1440));
        assert_eq!(Viewport::new(0, 1).canvas, Bounds::at(0, 0, 1, 1));
    }

    #[test]
    fn the_pointer_is_placed_in_canvas_units() {
        assert_eq!(Viewport::new(3440, 1440).to_canvas(440.0 + 200.0, 100.0), (100.0, 50.0));
    }
}
