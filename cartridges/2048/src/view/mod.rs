//! Draws the game.

mod banner;
mod panels;
mod tiles;

use multicart_sdk::{Canvas, Color};

use crate::Twenty48;

const BACKGROUND: Color = Color::hex(0x191626);
const PANEL: Color = Color::hex(0x27233a);
const SOCKET: Color = Color::hex(0x342f4b);
const TEXT: Color = Color::hex(0xf6f1e7);
const QUIET: Color = Color::hex(0xb0a9c8);
const GOLD: Color = Color::hex(0xffc933);
/// For writing on gold and on the light tiles.
const INK: Color = Color::hex(0x1d1830);

/// The board's place on the canvas.
const LEFT: f32 = 320.0;
const TOP: f32 = 40.0;
const SIDE: f32 = 640.0;

pub fn draw(game: &Twenty48, canvas: &mut Canvas) {
    canvas.clear(BACKGROUND);
    panels::draw(game, canvas);
    tiles::draw(game, canvas);
    banner::draw(game, canvas);
}

/// The progress of an animation that starts `delay` ms after a tick and lasts `millis`.
fn animate_after(canvas: &mut Canvas, tick: u32, delay: u32, millis: u32) -> f32 {
    let whole = canvas.animate(tick, delay + millis);
    ((whole * (delay + millis) as f32 - delay as f32) / millis as f32).clamp(0.0, 1.0)
}
