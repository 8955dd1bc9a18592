//! Draws the game.

mod aim;
mod callouts;
mod field;
mod panels;

use multicart_blocks::{Frame, Skin};
use multicart_sdk::{Canvas, Color, HEIGHT, Player, WIDTH, Weight};

use crate::{
    XTetris,
    layout::{self, Layout},
};

const BACKGROUND: Color = Color::hex(0x10252b);
const WELL: Color = Color::hex(0x08161a);
const PANEL: Color = Color::hex(0x1a373f);
const EDGE: Color = Color::hex(0x2c505a);
const TEXT: Color = Color::hex(0xf3f5ee);
const QUIET: Color = Color::hex(0x9fbcc0);
const DANGER: Color = Color::hex(0xff5c5c);
/// The colour of an inversion.
const FLIP: Color = Color::hex(0xd9a6ff);
const PLAYERS: [Color; 2] = [Color::hex(0x4fe0b5), Color::hex(0xffb454)];

const CELL: f32 = layout::CELL as f32;
const BLOCK: &str = "block.png";

const SKIN: Skin = Skin {
    pieces: [
        Color::hex(0xfff1c9),
        Color::hex(0xffa552),
        Color::hex(0x62c8ff),
        Color::hex(0xb79cff),
        Color::hex(0xff8fb8),
        Color::hex(0xc5e85c),
        Color::hex(0x4fe0b5),
    ],
    plain: Color::hex(0x8ea6b0),
    face: |canvas, (x, y), side, color| _ = canvas.sprite(BLOCK, x, y, side, side).tint(color),
};

/// One player's place on the screen.
#[derive(Clone, Copy)]
struct Place {
    player: Player,
    layout: Layout,
    frame: Frame,
    color: Color,
    /// It is this player's turn, in a game that goes on.
    active: bool,
}

impl Place {
    fn of(game: &XTetris, player: Player) -> Self {
        let layout = Layout::for_players(game.table.sides.len());
        let frame = Frame { left: layout.field(player).x as f32, floor: layout::FLOOR as f32, cell: CELL };
        let active = game.table.turn == player && !game.table.outcome.is_over();
        Self { player, layout, frame, color: PLAYERS[player.index()], active }
    }

    /// The middle of the field, across.
    fn middle(self) -> f32 {
        self.frame.left + 5.0 * CELL
    }
}

pub fn draw(game: &XTetris, canvas: &mut Canvas) {
    canvas.clear(BACKGROUND);
    if game.table.opponent().is_none() {
        margins(canvas);
    }
    let places =
        || Player::BOTH.into_iter().take(game.table.sides.len()).map(|player| Place::of(game, player));
    panels::stock(game, canvas);
    panels::hints(game, canvas);
    for place in places() {
        let is_settled = field::draw(game, canvas, place);
        panels::figures(game, canvas, place);
        if place.active {
            aim::draw(game, canvas, place, is_settled);
        }
    }
    aim::threat(game, canvas);
    for place in places() {
        callouts::draw(game, canvas, place);
    }
}

/// A faint heap of blocks at each side, where a game for two has its panels.
fn margins(canvas: &mut Canvas) {
    for (column, height) in [(0, 7), (1, 4), (2, 2), (20, 1), (21, 5), (22, 6)] {
        let side = WIDTH / 23.0;
        for row in 1..=height {
            let color = EDGE.alpha(0.6 - 0.07 * row as f32);
            canvas.sprite(BLOCK, column as f32 * side, HEIGHT - row as f32 * side, side, side).tint(color);
        }
    }
}

/// The milliseconds since a tick, up to `most`. Until then the picture keeps moving.
fn since(canvas: &mut Canvas, tick: u32, most: u32) -> f32 {
    canvas.animate(tick, most) * most as f32
}

/// How far `time` is through a stretch of it, from 0 to 1.
fn through(time: f32, start: f32, length: f32) -> f32 {
    ((time - start) / length).clamp(0.0, 1.0)
}

/// A few words on a rounded plate, about a point.
fn plate(canvas: &mut Canvas, text: &str, (x, y): (f32, f32), size: f32, fill: Color) {
    let width = canvas.measure(text, size, Weight::Bold, None).0 + size * 1.2;
    canvas
        .rect(x - width / 2.0 - 3.0, y - size * 0.8 - 3.0, width + 6.0, size * 1.6 + 6.0, WELL)
        .radius(size * 0.8 + 3.0);
    canvas.rect(x - width / 2.0, y - size * 0.8, width, size * 1.6, fill).radius(size * 0.8);
    canvas.text(text, x, y, size, WELL).bold().center();
}
