//! Changing many shapes at once.

use crate::console::{Area, Command, Point, Shape, Sprite, Text};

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

    /// Turns them clockwise about a point. A clip stays upright, so one from before this grows to hold all that it held.
    pub fn turn(mut self, degrees: f32, x: f32, y: f32) -> Self {
        if degrees == 0.0 {
            return self;
        }
        let point = |point: Point| {
            let away = turned(Point { x: point.x - x, y: point.y - y }, degrees);
            Point { x: x + away.x, y: y + away.y }
        };
        let carry = |area: Area| {
            let center = point(area.center());
            Area { x: center.x - area.width / 2.0, y: center.y - area.height / 2.0, ..area }
        };
        let sprite =
            |sprite: &mut Sprite| (sprite.area, sprite.turn) = (carry(sprite.area), sprite.turn + degrees);
        for Command { shape, clip, turn, .. } in self.commands() {
            if *clip != Area::EVERYWHERE && clip.width > 0.0 && clip.height > 0.0 {
                *clip = Area::around(clip.corners().map(point));
            }
            match shape {
                Shape::Rect(rect) => (rect.area, *turn) = (carry(rect.area), *turn + degrees),
                Shape::Line(line) => (line.from, line.to) = (point(line.from), point(line.to)),
                Shape::Triangle(triangle) => triangle.corners = triangle.corners.map(point),
                Shape::Sprite(own) => sprite(own),
                Shape::Pixels(pixels) => sprite(&mut pixels.sprite),
                Shape::Text(text) => (text.at, *turn) = (point(text.at), *turn + degrees),
                Shape::Lettering(own) => (own.text.at, *turn) = (point(own.text.at), *turn + degrees),
                Shape::Tiles(tiles) => (tiles.at, *turn) = (point(tiles.at), *turn + degrees),
                Shape::Manner(_) | Shape::Screen(_) => {}
            }
        }
        self
    }

    /// Has each add its light to what is under it, in place of covering that.
    pub fn additive(mut self) -> Self {
        self.commands().for_each(|command| command.additive = true);
        self
    }

    /// Multiplies the opacity of each, from 0 to 1.
    pub fn alpha(mut self, alpha: f32) -> Self {
        for command in self.commands() {
            let color = match &mut command.shape {
                Shape::Rect(rect) => {
                    rect.end_color = rect.end_color.alpha(alpha);
                    &mut rect.color
                }
                Shape::Line(line) => &mut line.color,
                Shape::Triangle(triangle) => &mut triangle.color,
                Shape::Sprite(sprite) => &mut sprite.tint,
                Shape::Text(text) => &mut text.color,
                Shape::Lettering(lettering) => &mut lettering.text.color,
                Shape::Tiles(tiles) => &mut tiles.tint,
                Shape::Pixels(pixels) => &mut pixels.sprite.tint,
                Shape::Screen(screen) => &mut screen.tint,
                Shape::Manner(_) => continue,
            };
            *color = color.alpha(alpha);
        }
        self
    }

    /// Hides what lies outside a rectangle.
    pub fn clip(mut self, x: f32, y: f32, width: f32, height: f32) -> Self {
        for command in self.commands() {
            command.clip = command.clip.intersection(Area { x, y, width, height });
        }
        self
    }

    /// Those that are inset follow their screen.
    fn commands(&mut self) -> impl Iterator<Item = &mut Command> {
        self.0.iter_mut().filter(|command| !command.inset)
    }

    fn transform(mut self, factor: f32, x: f32, y: f32) -> Self {
        let point = |point: Point| Point { x: point.x * factor + x, y: point.y * factor + y };
        let area = |area: Area| Area {
            x: area.x * factor + x,
            y: area.y * factor + y,
            width: area.width * factor,
            height: area.height * factor,
        };
        let text = |text: &mut Text| {
            (text.at, text.size, text.wrap) = (point(text.at), text.size * factor, text.wrap * factor)
        };
        for command in self.commands() {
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
                Shape::Text(own) => text(own),
                Shape::Lettering(lettering) => text(&mut lettering.text),
                Shape::Tiles(tiles) => (tiles.at, tiles.scale) = (point(tiles.at), tiles.scale * factor),
                Shape::Pixels(pixels) => pixels.sprite.area = area(pixels.sprite.area),
                Shape::Screen(screen) => screen.area = area(screen.area),
                Shape::Manner(_) => {}
            }
        }
        self
    }
}

/// A point turned clockwise about the origin. Right angles are exact, and a module gets the same bits as a library.
pub(super) fn turned(Point { x, y }: Point, degrees: f32) -> Point {
    let (sin, cos) = crate::math::sin_cos((degrees % 360.0).to_radians());
    let (sin, cos) = if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) };
    Point { x: x * cos - y * sin, y: x * sin + y * cos }
}
