//! What the console does with the commands of a display list, whatever their shapes.

use super::{Area, Command, Manner, Picture, Rect, Screen, Shape, Sprite};
use crate::{Color, HEIGHT, WIDTH};

impl Command {
    /// A shape that is upright and covers what is under it.
    pub fn new(shape: Shape, clip: Area) -> Self {
        Self { shape, clip, turn: 0.0, additive: false, embedded: false, inset: false }
    }

    /// The sprites of two commands that differ in nothing but their `area` and `part`.
    #[inline]
    pub fn like_sprites<'a>(&'a self, other: &'a Self) -> Option<[&'a Sprite; 2]> {
        let (Shape::Sprite(one), Shape::Sprite(two)) = (&self.shape, &other.shape) else { return None };
        let Self { shape: _, clip, turn, additive, embedded, inset } = *self;
        let is_like = (clip, turn, additive) == (other.clip, other.turn, other.additive)
            && (embedded, inset) == (other.embedded, other.inset);
        let Sprite { ref file, area: _, part: _, turn, flip_x, flip_y, crisp, tint } = *one;
        let is_like = is_like
            && (turn, flip_x, flip_y, crisp, tint) == (two.turn, two.flip_x, two.flip_y, two.crisp, two.tint)
            && *file == two.file;
        is_like.then_some([one, two])
    }

    /// Whether a 1.0 console would leave it out or draw it wrongly.
    pub fn is_new(&self) -> bool {
        self.turn != 0.0 || self.additive || self.shape.is_new()
    }
}

impl Shape {
    /// Whether a 1.0 console would leave it out.
    pub fn is_new(&self) -> bool {
        !matches!(self, Self::Rect(_) | Self::Line(_) | Self::Triangle(_) | Self::Sprite(_) | Self::Text(_))
    }
}

impl Picture {
    /// The commands as they leave a cartridge: each shape with its clip, after its [`Manner`] if it has one.
    pub fn into_shapes(self) -> impl Iterator<Item = (Shape, Area)> {
        let (mut commands, mut waiting) = (self.commands.into_iter(), None);
        std::iter::from_fn(move || {
            if waiting.is_some() {
                return waiting.take();
            }
            let Command { shape, clip, turn, additive, .. } = commands.next()?;
            if turn == 0.0 && !additive {
                return Some((shape, clip));
            }
            waiting = Some((shape, clip));
            Some((Shape::Manner(Manner { turn, additive }), Area::EVERYWHERE))
        })
    }

    /// Undoes [`into_shapes`](Self::into_shapes). A shape that this console does not know is `None`.
    pub fn from_shapes(shapes: impl Iterator<Item = (Option<Shape>, Area)>, moving: bool) -> Self {
        let (mut commands, mut manner) = (Vec::with_capacity(shapes.size_hint().0), Manner::default());
        for (shape, clip) in shapes {
            let Manner { turn, additive } = std::mem::take(&mut manner);
            match shape {
                Some(Shape::Manner(next)) => manner = next,
                Some(shape) => commands.push(Command { turn, additive, ..Command::new(shape, clip) }),
                None => {}
            }
        }
        Self { commands, moving }
    }

    /// Makes the picture of a game with a `resolution` into one for the whole canvas: black bars, and then its own
    /// commands inset in a [`Screen`].
    pub fn inset(&mut self, resolution: [u32; 2]) {
        self.commands.iter_mut().for_each(|command| command.inset = true);
        let (area, color) = (Area { x: 0.0, y: 0.0, width: WIDTH, height: HEIGHT }, Color::BLACK);
        let bars = Rect { area, radius: 0.0, outline: 0.0, color, end_color: color, sideways: false };
        let screen = Screen { area, resolution, tint: Color::WHITE };
        self.commands.insert(0, Command::new(Shape::Rect(bars), Area::EVERYWHERE));
        self.commands.push(Command::new(Shape::Screen(screen), Area::EVERYWHERE));
    }
}
