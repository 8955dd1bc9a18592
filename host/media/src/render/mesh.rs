//! Primitives as triangles, for a GPU. A soft edge is a strip one pixel wide that fades out.

use multicart_sdk::console::Point;

use super::{Bounds, Convex};

/// Triangles whose corners are of any type.
pub struct Mesh<V> {
    pub vertices: Vec<V>,
    pub indices: Vec<u32>,
}

impl<V> Default for Mesh<V> {
    fn default() -> Self {
        Self { vertices: Vec::new(), indices: Vec::new() }
    }
}

impl<V> Mesh<V> {
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
    }

    pub fn quad(&mut self, Bounds { left, top, right, bottom }: Bounds, vertex: impl Fn(Point) -> V) {
        let first = self.vertices.len() as u32;
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
        self.vertices.extend(corners.map(|(x, y)| vertex(Point { x: x as f32, y: y as f32 })));
        self.fan(first);
    }

    /// Fills a convex shape, or a border of it if `outline` is above 0. `vertex` is told how much of each point is covered.
    pub fn convex(&mut self, convex: &Convex, outline: f32, vertex: impl Fn(Point, f32) -> V) {
        let contours = [(0.5, 0.0), (-0.5, 1.0), (0.5 - outline, 1.0), (-0.5 - outline, 0.0)];
        let mut outer = None;
        for &(grow, covered) in &contours[..if outline > 0.0 { 4 } else { 2 }] {
            let inner = self.vertices.len() as u32;
            convex.contour(grow, |point| self.vertices.push(vertex(point, covered)));
            if let Some(outer) = outer.replace(inner) {
                let count = inner - outer;
                self.indices.extend((0..count).flat_map(|this| {
                    let next = (this + 1) % count;
                    [outer + this, outer + next, inner + this, inner + this, outer + next, inner + next]
                }));
            }
        }
        if let (Some(innermost), false) = (outer, outline > 0.0) {
            self.fan(innermost);
        }
    }

    /// Fills the convex shape made by the vertices from `first` on.
    fn fan(&mut self, first: u32) {
        self.indices.extend((first + 2..self.vertices.len() as u32).flat_map(|last| [first, last - 1, last]));
    }
}
