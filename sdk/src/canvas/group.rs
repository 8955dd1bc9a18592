//! Changing many shapes at once.

use crate::console::{Area, Command, Point, Shape};

/// A place in the order of drawing. See [`Canvas::mark`](crate::Canvas::mark).
#[derive(Debug, Clone, Copy)]
pub struct Mark(pub(super) usize);

/// Shapes that were just drawn. Changes apply in the order of the calls, and groups nest.
#[derive(Debug)]
pub struct Group<'a>(pub(crate) &'a mut [Command]);

impl Group<'_> {
    /// Moves them.
    pub fn offset(self, x: f32, y: f32) -> Self {
        self.transform(1.0, x, y)
    }

    /// Scales them about a point.
    pub fn scale(self, factor: f32, x: f32, y: f32) -> Self {
        self.transform(factor, x * (1.0 - factor), y * (1.0 - factor))
    }

    /// Multiplies the opacity of each, from 0 to 1.
    pub fn alpha(self, alpha: f32) -> Self {
        for command in self.0.iter_mut() {
            let color = match &mut command.shape {
                Shape::Rect(rect) => {
                    rect.end_color = rect.end_color.alpha(alpha);
                    &mut rect.color
                }
                Shape::Line(line) => &mut line.color,
                Shape::Triangle(triangle) => &mut triangle.color,
                Shape::Sprite(sprite) => &mut sprite.tint,
                Shape::Text(text) => &mut text.color,
            };
            *color = color.alpha(alpha);
        }
        self
    }

    /// Hides what lies outside a rectangle.
    pub fn clip(self, x: f32, y: f32, width: f32, height: f32) -> Self {
        for command in self.0.iter_mut() {
            command.clip = command.clip.intersection(Area { x, y, width, height });
        }
        self
    }

    fn transform(self, factor: f32, x: f32, y: f32) -> Self {
        let point = |point: Point| Point { x: point.x * factor + x, y: point.y * factor + y };
        let area = |area: Area| Area {
            x: area.x * factor + x,
            y: area.y * factor + y,
            width: area.width * factor,
            height: area.height * factor,
        };
        for command in self.0.iter_mut() {
            if command.clip != Area::EVERYWHERE {
                command.clip = area(command.clip);
            }
            match &mut command.shape {
                Shape::Rect(rect) => {
                    (rect.area, rect.radius, rect.outline) =
                        (area(rect.area), rect.radius * factor, rect.outline * factor);
                }
                Shape::Line(line) => {
                    (line.from, line.to, line.width) = (point(line.from), point(line.to), line.width * factor)
                }
                Shape::Triangle(triangle) => triangle.corners = triangle.corners.map(point),
                Shape::Sprite(sprite) => sprite.area = area(sprite.area),
                Shape::Text(text) => {
                    (text.at, text.size, text.wrap) = (point(text.at), text.size * factor, text.wrap * factor)
                }
            }
        }
        self
    }
}
