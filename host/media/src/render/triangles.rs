//! Finds the triangles of a picture that share corners, so that they meet with no seam.
//!
//! A soft edge covers half of the pixels on it, so where two meet a quarter of the background would show. A shared
//! edge therefore gives each pixel wholly to one side.

use foldhash::HashMap;
use multicart_sdk::{
    Color,
    console::{Command, Point, Shape},
};

use super::{
    Bounds, Viewport,
    convex::{Convex, Edge},
    viewport::{are_finite, snap},
};

/// Corners are matched on a grid of this many steps to a pixel, which forgives rounding errors.
const GRID: f32 = 16.0;

#[derive(Default)]
pub struct Triangles {
    /// The number of the corner at a place of the grid.
    numbers: HashMap<(i32, i32), usize>,
    corners: Vec<Point>,
    /// In the order of drawing.
    triangles: Vec<Joined>,
    /// The backmost triangle that has a side from one corner to another, going clockwise.
    sides: HashMap<(usize, usize), usize>,
}

struct Joined {
    /// Its place among the picture's commands.
    command: usize,
    corners: [usize; 3],
    color: Color,
}

impl Triangles {
    /// Takes in the triangles of a new picture, from its commands with their places.
    pub fn join<'a>(&mut self, commands: impl Iterator<Item = (usize, &'a Command)>, viewport: Viewport) {
        let Self { numbers, corners, triangles, sides } = self;
        numbers.clear();
        corners.clear();
        triangles.clear();
        sides.clear();
        for (command, Command { shape, .. }) in commands {
            if let Shape::Triangle(triangle) = shape
                && triangle.color.a > 0
                && are_finite(&triangle.corners)
            {
                let number = |corner| {
                    let corner = viewport.point(corner);
                    // The odd fraction keeps round numbers away from the grid's boundaries.
                    let step = |pixels: f32| (pixels * GRID + 0.4137).floor() as i32;
                    *numbers.entry((step(corner.x), step(corner.y))).or_insert_with(|| {
                        corners.push(corner);
                        corners.len() - 1
                    })
                };
                triangles.push(Joined {
                    command,
                    corners: triangle.corners.map(number),
                    color: triangle.color,
                });
            }
        }

        // Level and upright sides are snapped as those of rectangles are, so that the two meet without a seam.
        let exact = corners.clone();
        for (from, to) in triangles.iter().flat_map(Joined::sides).filter(|(from, to)| from != to) {
            for corner in [from, to] {
                if exact[from].x == exact[to].x {
                    corners[corner].x = snap(exact[corner].x) as f32;
                }
                if exact[from].y == exact[to].y {
                    corners[corner].y = snap(exact[corner].y) as f32;
                }
            }
        }

        for (index, triangle) in triangles.iter_mut().enumerate().rev() {
            let turn = Convex::turn(triangle.corners.map(|corner| corners[corner]));
            if turn < 0.0 {
                triangle.corners.reverse();
            }
            if turn != 0.0 {
                sides.extend(triangle.sides().map(|side| (side, index)));
            }
        }
    }

    /// The triangle that a command draws, and the pixels that it can touch.
    pub fn shape(&self, command: usize) -> Option<(Convex, Bounds)> {
        let index = self.triangles.binary_search_by_key(&command, |triangle| triangle.command).ok()?;
        let triangle = &self.triangles[index];
        // A neighbour has the same side, in the other direction.
        let edges = triangle.sides().map(|(from, to)| match self.sides.get(&(to, from)) {
            None => Edge::Soft,
            Some(&other) => {
                let stands_out = triangle.color.a == 255 && triangle.color != self.triangles[other].color;
                let slants =
                    self.corners[from].x != self.corners[to].x && self.corners[from].y != self.corners[to].y;
                if other < index && stands_out && slants { Edge::Overlapping } else { Edge::Hard }
            }
        });
        let corners = triangle.corners.map(|corner| self.corners[corner]);
        Some((Convex::triangle(corners, edges)?, Bounds::around(&corners, 0.0)))
    }
}

impl Joined {
    fn sides(&self) -> [(usize, usize); 3] {
        let [a, b, c] = self.corners;
        [(a, b), (b, c), (c, a)]
    }
}
