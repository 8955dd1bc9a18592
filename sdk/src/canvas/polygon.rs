//! Polygons. They reach the console as triangles, which it joins with no seam.

use super::Canvas;
use crate::{Color, fail};

const MOST_CORNERS: usize = 4096;

/// Changes the polygon that was just drawn.
#[derive(Debug)]
pub struct PolygonStyle<'a> {
    canvas: &'a mut Canvas,
    /// Where its commands begin.
    start: usize,
    corners: Vec<(f32, f32)>,
    color: Color,
    additive: bool,
}

impl Canvas {
    /// A filled polygon, from its corners in order. It may be concave, but its sides must not cross.
    pub fn polygon(&mut self, corners: &[(f32, f32)], color: Color) -> PolygonStyle<'_> {
        if corners.len() > MOST_CORNERS {
            fail(format_args!("it drew a polygon with more than the limit of {MOST_CORNERS} corners"));
        }
        let (start, mut triangles) = (self.picture.commands.len(), Vec::<u32>::new());
        if corners.iter().all(|(x, y)| x.is_finite() && y.is_finite()) {
            let points = corners.iter().map(|&(x, y)| [f64::from(x), f64::from(y)]);
            earcut::Earcut::new().earcut(points, &[], &mut triangles);
        }
        for triangle in triangles.as_chunks::<3>().0 {
            self.triangle(triangle.map(|corner| corners[corner as usize]), color);
        }
        PolygonStyle { canvas: self, start, corners: corners.into(), color, additive: false }
    }
}

impl PolygonStyle<'_> {
    /// Draws only its sides, as lines of this width. They may cross.
    pub fn outline(self, width: f32) -> Self {
        self.canvas.picture.commands.truncate(self.start);
        for (&from, &to) in self.corners.iter().zip(self.corners.iter().cycle().skip(1)) {
            self.canvas.line(from, to, width, self.color);
        }
        if self.additive { self.additive() } else { self }
    }

    /// Adds its light to what is under it, in place of covering that.
    pub fn additive(self) -> Self {
        self.canvas.picture.commands[self.start..].iter_mut().for_each(|command| command.additive = true);
        Self { additive: true, ..self }
    }
}
