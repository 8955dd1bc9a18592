//! Drawing blocks in a game's own colours and art, with a pattern on each for the colour-blind.

use multicart_sdk::{Canvas, Color};

use crate::{Field, Kind, Piece, Tile};

/// Where a field stands on the canvas.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Frame {
    /// The canvas x of its left wall.
    pub left: f32,
    /// The canvas y of its floor.
    pub floor: f32,
    /// The side of a cell.
    pub cell: f32,
}

impl Frame {
    /// The top left corner of a cell on the canvas.
    pub fn corner(self, x: i32, y: i32) -> (f32, f32) {
        (self.left + x as f32 * self.cell, self.floor - (y + 1) as f32 * self.cell)
    }
}

/// A game's palette and block art.
#[derive(Debug, Clone, Copy)]
pub struct Skin {
    /// The colour of each piece, in the order of [`Kind::ALL`]. Patterns are dark, so keep these light.
    pub pieces: [Color; 7],
    /// The colour of a [`Tile::Plain`].
    pub plain: Color,
    /// Draws one block, given the top left corner of its cell, the cell's side and a colour.
    pub face: fn(&mut Canvas, (f32, f32), f32, Color),
}

impl Skin {
    /// The colour of a tile or a piece.
    pub fn color(&self, tile: impl Into<Tile>) -> Color {
        match tile.into() {
            Tile::Piece(kind) => self.pieces[kind as usize],
            Tile::Plain => self.plain,
        }
    }

    /// Draws one block from the top left corner of its cell.
    pub fn block(&self, canvas: &mut Canvas, corner: (f32, f32), size: f32, tile: Tile) {
        (self.face)(canvas, corner, size, self.color(tile));
        if let (Tile::Piece(kind), true) = (tile, canvas.view().color_blind) {
            pattern(canvas, (corner.0 + size / 2.0, corner.1 + size / 2.0), size, kind);
        }
    }

    /// Draws a piece where it is on a field.
    pub fn piece(&self, canvas: &mut Canvas, frame: Frame, piece: Piece) {
        for (x, y) in piece.cells() {
            self.block(canvas, frame.corner(x, y), frame.cell, piece.kind.into());
        }
    }

    /// Draws an unturned piece about a point, as in a queue or a stock.
    pub fn preview(&self, canvas: &mut Canvas, centre: (f32, f32), cell: f32, kind: Kind) {
        let shape = kind.shape(0);
        let (width, height) = (shape.width as f32 * cell, shape.height as f32 * cell);
        let frame = Frame { left: centre.0 - width / 2.0, floor: centre.1 + height / 2.0, cell };
        self.piece(canvas, frame, Piece::at(kind, 0, 0, 0));
    }

    /// Draws every block of a field.
    pub fn field<const HEIGHT: usize>(&self, canvas: &mut Canvas, frame: Frame, field: &Field<HEIGHT>) {
        for (x, y, tile) in field.blocks() {
            self.block(canvas, frame.corner(x, y), frame.cell, tile);
        }
    }
}

/// Seven marks that differ in outline, so that they tell pieces apart at any size and in any colour.
fn pattern(canvas: &mut Canvas, (x, y): (f32, f32), size: f32, kind: Kind) {
    let ink = Color::hex(0x141420);
    let (reach, stroke) = (size * 0.2, size * 0.11);
    match kind {
        Kind::I => canvas.line((x - reach, y), (x + reach, y), stroke, ink),
        Kind::J => _ = canvas.circle(x, y, reach * 0.7, ink),
        Kind::L => {
            canvas.line((x - reach, y), (x + reach, y), stroke, ink);
            canvas.line((x, y - reach), (x, y + reach), stroke, ink);
        }
        Kind::O => _ = canvas.rect(x - reach, y - reach, reach * 2.0, reach * 2.0, ink).outline(stroke * 0.8),
        Kind::S => canvas.line((x - reach, y + reach), (x + reach, y - reach), stroke, ink),
        Kind::T => canvas.triangle([(x, y - reach), (x + reach, y + reach), (x - reach, y + reach)], ink),
        Kind::Z => canvas.line((x - reach, y - reach), (x + reach, y + reach), stroke, ink),
    }
}
