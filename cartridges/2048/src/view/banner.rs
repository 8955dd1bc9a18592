//! The win and the end, shown over the board.

use multicart_sdk::{Canvas, Color, Rng, ease_out};

use super::{BACKGROUND, GOLD, INK, LEFT, PANEL, SIDE, TEXT, TOP, animate_after};
use crate::Twenty48;

/// A banner waits for the move that brought it to settle.
const DELAY_MILLIS: u32 = 200;
const CONFETTI: [u32; 5] = [0xffc933, 0xff8a65, 0xf58ab9, 0x6fd6c8, 0x9d9af7];

pub fn draw(game: &Twenty48, canvas: &mut Canvas) {
    if game.stuck {
        let last_move = game.show.motion.as_ref();
        let shown = last_move.map_or(1.0, |last| animate_after(canvas, last.tick, DELAY_MILLIS, 200));
        canvas.rect(LEFT, TOP, SIDE, SIDE, BACKGROUND.alpha(0.55 * shown));
        let below = if game.table.won { "But you made 2048" } else { "The board is full" };
        banner(canvas, ["No moves left", below], PANEL, TEXT, shown);
    } else if let Some((comes, goes)) = game.show.banner {
        let shown = animate_after(canvas, comes, DELAY_MILLIS, 200) - canvas.animate(goes, 160);
        if !canvas.view().reduced_motion {
            confetti(canvas, comes);
        }
        banner(canvas, ["You made 2048!", "Keep sliding to play on"], GOLD, INK, shown);
    }
}

fn banner(canvas: &mut Canvas, [title, below]: [&str; 2], fill: Color, ink: Color, shown: f32) {
    if shown <= 0.0 {
        return;
    }
    let (x, y) = (LEFT + SIDE / 2.0, TOP + SIDE / 2.0);
    let scale = if canvas.view().reduced_motion { 1.0 } else { 0.85 + 0.15 * ease_out(shown) };
    let drawn = canvas.group(|canvas| {
        canvas.rect(x - 264.0, y - 80.0, 528.0, 160.0, BACKGROUND.alpha(0.85)).radius(32.0);
        canvas.rect(x - 256.0, y - 72.0, 512.0, 144.0, fill).radius(24.0);
        canvas.text(title, x, y - 18.0, 52.0, ink).bold().center();
        canvas.text(below, x, y + 36.0, 24.0, ink).medium().center();
    });
    drawn.scale(scale, x, y).alpha(shown);
}

fn confetti(canvas: &mut Canvas, tick: u32) {
    let time = animate_after(canvas, tick, DELAY_MILLIS, 1500);
    if time <= 0.0 || time >= 1.0 {
        return;
    }
    // The same numbers in every frame, so that each piece keeps its path.
    let mut rng = Rng::new(2048);
    for color in CONFETTI.into_iter().cycle().take(90) {
        let (sin, cos) = (rng.range(0..=359) as f32).to_radians().sin_cos();
        let reach = rng.range(180..=620) as f32 * ease_out(time);
        let (x, y) =
            (LEFT + SIDE / 2.0 + cos * reach, TOP + SIDE / 2.0 + sin * reach * 0.7 + 220.0 * time * time);
        let height = 4.0 + 10.0 * (time * rng.range(8..=20) as f32).sin().abs();
        canvas
            .rect(x - 6.0, y - height / 2.0, 12.0, height, Color::hex(color).alpha(3.0 - 3.0 * time))
            .radius(3.0);
    }
}
