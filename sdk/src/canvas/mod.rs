//! Drawing.

mod font;
mod group;
mod pixels;
mod polygon;
mod style;
mod tiles;
mod view;

use std::fmt::Display;

pub use font::Font;
pub(crate) use font::Ruler;
pub use group::{Group, Mark};
pub use polygon::PolygonStyle;
pub use style::{Align, RectStyle, SpriteStyle, TextStyle, Weight};
pub use view::View;

use crate::{
    Color, HEIGHT, TICKS_PER_SECOND, WIDTH,
    console::{Area, Command, Lettering, Line, Picture, Point, Rect, Shape, Sprite, Text, Triangle},
};

/// The most bytes of pixels and of tiles in view in one frame.
const MOST_BULK: usize = 16 << 20;

/// A surface of 1280x720, or of the manifest's `resolution`, with x to the right and y down. Later shapes cover earlier
/// ones.
///
/// Shapes stay crisp at any window size. Most calls return a style, on which further calls change that shape:
///
/// ```
/// # use multicart_sdk::{Canvas, Color};
/// # fn draw(canvas: &mut Canvas) {
/// canvas.rect(40.0, 40.0, 200.0, 80.0, Color::hex(0x4cc9f0)).radius(12.0).outline(3.0);
/// canvas.text("Ready", 140.0, 80.0, 32.0, Color::WHITE).bold().center();
/// # }
/// ```
#[derive(Debug)]
pub struct Canvas {
    pub(crate) picture: Picture,
    view: View,
    ruler: Ruler,
    size: Point,
    most_commands: usize,
    /// How much of [`MOST_BULK`] is spent.
    bulk: usize,
    unfilled: Vec<tiles::Unfilled>,
    maps_drawn: usize,
}

impl Canvas {
    pub(crate) fn new(
        view: View,
        ruler: Ruler,
        resolution: Option<(u32, u32)>,
        most_commands: usize,
    ) -> Self {
        let size = resolution.map_or((WIDTH, HEIGHT), |(width, height)| (width as f32, height as f32)).into();
        Self {
            picture: Picture::default(),
            view,
            ruler,
            size,
            most_commands,
            bulk: 0,
            unfilled: Vec::new(),
            maps_drawn: 0,
        }
    }

    pub(crate) fn finish(mut self) -> Picture {
        self.fill_maps(&|_, _, _, _| {});
        self.picture
    }

    /// Its width and height.
    pub fn size(&self) -> (f32, f32) {
        (self.size.x, self.size.y)
    }

    /// Names, preferences and the clock.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Fills the whole canvas.
    pub fn clear(&mut self, color: Color) -> RectStyle<'_> {
        self.rect(0.0, 0.0, self.size.x, self.size.y, color)
    }

    /// A rectangle, from its top left corner. With a negative width or height it reaches left or up.
    pub fn rect(&mut self, x: f32, y: f32, width: f32, height: f32, color: Color) -> RectStyle<'_> {
        let area = Area { x, y, width, height };
        let rect = Rect { area, radius: 0.0, outline: 0.0, color, end_color: color, sideways: false };
        RectStyle::of(self.push(Shape::Rect(rect)))
    }

    /// A circle, from its centre.
    pub fn circle(&mut self, x: f32, y: f32, radius: f32, color: Color) -> RectStyle<'_> {
        self.rect(x - radius, y - radius, radius * 2.0, radius * 2.0, color).radius(radius)
    }

    /// A straight line with round ends.
    pub fn line(&mut self, from: (f32, f32), to: (f32, f32), width: f32, color: Color) {
        self.push(Shape::Line(Line { from: from.into(), to: to.into(), width, color }));
    }

    /// A filled triangle.
    pub fn triangle(&mut self, corners: [(f32, f32); 3], color: Color) {
        self.push(Shape::Triangle(Triangle { corners: corners.map(Point::from), color }));
    }

    /// A PNG or JPEG file of the cartridge, scaled to fill a rectangle. A negative width or height mirrors it.
    pub fn sprite(&mut self, file: &str, x: f32, y: f32, width: f32, height: f32) -> SpriteStyle<'_> {
        SpriteStyle::of(self.push(Shape::Sprite(plain_sprite(file, Area { x, y, width, height }))))
    }

    /// Text from its top left corner. A line is 1.25 times `size` high, and all digits are equally wide.
    pub fn text(&mut self, text: impl Display, x: f32, y: f32, size: f32, color: Color) -> TextStyle<'_> {
        let command = self.picture.commands.len();
        self.push(Shape::Text(plain_text(text.to_string(), Point { x, y }, size, color)));
        TextStyle(&mut self.picture.commands[command], &self.ruler)
    }

    /// The width and height that text would take, wrapped at `wrap` if given.
    pub fn measure(&self, text: &str, size: f32, weight: Weight, wrap: Option<f32>) -> (f32, f32) {
        let Point { x, y } = self.ruler.text(text, size, weight, wrap.unwrap_or(0.0));
        (x, y)
    }

    /// Like [`measure`](Self::measure), in a font of the cartridge's.
    pub fn measure_in(&self, font: Font, text: &str, size: f32, wrap: Option<f32>) -> (f32, f32) {
        let text = Text {
            wrap: wrap.unwrap_or(0.0),
            ..plain_text(text.into(), Point::default(), size, Color::WHITE)
        };
        let Point { x, y } = self.ruler.lettering(&Lettering { text, font: font.to_file() });
        (x, y)
    }

    /// Draws several shapes, to be moved, scaled, turned, faded or clipped together.
    pub fn group(&mut self, draw: impl FnOnce(&mut Self)) -> Group<'_> {
        let mark = self.mark();
        draw(self);
        self.since(mark)
    }

    /// Starts a group where a closure will not do. [`since`](Self::since) ends it.
    pub fn mark(&self) -> Mark {
        Mark(self.picture.commands.len())
    }

    /// All that was drawn after a mark.
    pub fn since(&mut self, mark: Mark) -> Group<'_> {
        Group(self.picture.commands.get_mut(mark.0..).unwrap_or_default())
    }

    /// How far an animation has come, from 0 to 1, if it began in this [`tick`](crate::Input::tick) and lasts `millis`.
    /// While that is below 1 the console keeps drawing.
    pub fn animate(&mut self, tick: u32, millis: u32) -> f32 {
        let elapsed = (self.view.clock - f64::from(tick)) * 1000.0 / f64::from(TICKS_PER_SECOND);
        if elapsed >= f64::from(millis) {
            return 1.0;
        }
        self.keep_moving();
        (elapsed / f64::from(millis.max(1))).max(0.0) as f32
    }

    /// Says that the picture will change with the clock alone. Without this, a game of turns or one that is over
    /// is drawn less often or not at all, so that a still screen costs nothing.
    pub fn keep_moving(&mut self) {
        self.picture.moving = true;
    }

    #[inline]
    fn push(&mut self, shape: Shape) -> &mut Command {
        if self.picture.commands.len() >= self.most_commands {
            crate::fail(format_args!(
                "it drew more than the limit of {} shapes in a frame",
                self.most_commands
            ));
        }
        self.picture.commands.push_mut(Command::new(shape, Area::EVERYWHERE))
    }

    fn spend_bulk(&mut self, bytes: usize) {
        self.bulk = self.bulk.saturating_add(bytes);
        if self.bulk > MOST_BULK {
            let most = MOST_BULK >> 20;
            crate::fail(format_args!(
                "it drew more than the limit of {most} MiB of pixels and tiles in a frame"
            ));
        }
    }
}

pub(crate) fn plain_sprite(file: &str, area: Area) -> Sprite {
    let (part, tint) = (Area::default(), Color::WHITE);
    Sprite { file: file.into(), area, part, turn: 0.0, flip_x: false, flip_y: false, crisp: false, tint }
}

fn plain_text(text: String, at: Point, size: f32, color: Color) -> Text {
    let (weight, align) = (Weight::Regular, Align::Left);
    Text { text: text.into(), at, size, weight, align, middle: false, wrap: 0.0, color }
}

/// Bends an animation's progress, from 0 to 1, so that it starts fast and settles.
pub fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress.clamp(0.0, 1.0)).powi(3)
}
