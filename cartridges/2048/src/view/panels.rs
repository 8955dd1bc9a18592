//! What stands beside the board: the goal and hints on the left, the figures on the right.

use multicart_sdk::{Align, Canvas, Color, Player, ease_out};

use super::{GOLD, INK, PANEL, QUIET, SOCKET, TEXT, tiles::tile};
use crate::{
    Twenty48,
    board::{Direction, number},
    controls::UNDO_BUTTON,
    history::History,
    rules::GOAL,
};

const LEFT: f32 = 40.0;
const RIGHT: f32 = 1000.0;
const WIDTH: f32 = 240.0;

pub fn draw(game: &Twenty48, canvas: &mut Canvas) {
    let size = game.table.board.size();
    let mode = if game.history.is_some() { "Relaxed" } else { "Classic" };
    canvas.text("2048", LEFT, 28.0, 80.0, GOLD).bold();
    canvas.text(format_args!("{mode} · {size} × {size}"), LEFT, 124.0, 24.0, QUIET).medium();
    goal(game, canvas);
    hints(canvas);
    figures(game, canvas);
    if let Some(history) = &game.history {
        undo_button(canvas, history, game.hands.is_over_undo());
    }
}

/// The tile to aim for, and a pip for each tile on the way to it.
fn goal(game: &Twenty48, canvas: &mut Canvas) {
    let (board, top) = (&game.table.board, 184.0);
    // A 3x3 board cannot hold a 2048, so there the next tile is the goal from the start.
    let goal = (board.highest() + 1).max(if board.size() > 3 { GOAL } else { 8 });
    let middle = LEFT + WIDTH / 2.0;
    canvas.rect(LEFT, top, WIDTH, 256.0, PANEL).radius(16.0);
    let (heading, color) = if game.table.won { ("You won! Next goal", GOLD) } else { ("Goal", QUIET) };
    canvas.text(heading, middle, top + 32.0, 20.0, color).medium().center();
    tile(canvas, goal, (middle, top + 120.0), 120.0);
    let step = (WIDTH - 44.0) / f32::from(goal);
    for rank in 1..=goal {
        let color = if rank <= board.highest() { GOLD } else { SOCKET };
        canvas
            .rect(LEFT + 24.0 + step * f32::from(rank - 1), top + 196.0, step * 0.78, 8.0, color)
            .radius(3.0);
    }
    let highest = format!("Highest {}", grouped(number(board.highest())));
    canvas.text(highest, middle, top + 228.0, 18.0, QUIET).center().fit(WIDTH - 32.0);
}

/// How to slide, as plain text, since nothing here can be clicked. A key with a long name shows as its arrow.
fn hints(canvas: &mut Canvas) {
    let labels = Direction::ALL.map(|way| canvas.view().label(Player::ONE, way.action()).map(str::to_owned));
    let [Some(left), Some(right), Some(up), Some(down)] = labels else { return };
    let keys = [(&up, "↑"), (&left, "←"), (&down, "↓"), (&right, "→")];
    let keys = keys.map(|(label, arrow)| if label.chars().count() > 1 { arrow } else { label.as_str() });
    let middle = LEFT + WIDTH / 2.0;
    canvas.text(format_args!("Slide with {}", keys.join(" ")), middle, 640.0, 20.0, QUIET).center();
    canvas.text("or drag with the mouse", middle, 668.0, 20.0, QUIET).center();
}

fn figures(game: &Twenty48, canvas: &mut Canvas) {
    let score = game.table.score;
    let name = canvas.view().name(Player::ONE).to_owned();
    canvas.text(name, RIGHT + 4.0, 56.0, 24.0, TEXT).bold().middle().fit(WIDTH - 8.0);
    figure(canvas, 88.0, "Score", &grouped(score), TEXT);
    let mut top = 216.0;
    // Relaxed has no score table, and so no best.
    if game.history.is_none() {
        match canvas.view().best {
            Some(best) if score > best => figure(canvas, top, "New best!", &grouped(score), GOLD),
            best => figure(canvas, top, "Best", &grouped(best.unwrap_or(score)), TEXT),
        }
        top += 128.0;
    }
    figure(canvas, top, "Moves", &grouped(game.table.moves.into()), TEXT);
    // Each gain gives way to the next, so that quick moves do not pile them up.
    let mut fade = 1.0;
    for &(tick, points) in game.show.gains.iter().rev() {
        let progress = canvas.animate(tick, 600);
        if progress < 1.0 {
            let rise = if canvas.view().reduced_motion { 1.0 } else { ease_out(progress) };
            let color = GOLD.alpha(fade * (1.0 - progress.powi(3)));
            let (x, y) = (RIGHT + WIDTH - 20.0, 132.0 - 20.0 * rise);
            canvas.text(format_args!("+{points}"), x, y, 24.0, color).bold().align(Align::Right).middle();
            fade *= 1.0 - canvas.animate(tick, 80);
        }
    }
}

fn figure(canvas: &mut Canvas, top: f32, label: &str, value: &str, color: Color) {
    canvas.rect(RIGHT, top, WIDTH, 112.0, PANEL).radius(16.0);
    canvas.text(label, RIGHT + 24.0, top + 16.0, 20.0, QUIET).medium();
    canvas.text(value, RIGHT + 24.0, top + 72.0, 44.0, color).bold().middle().fit(WIDTH - 48.0);
}

fn undo_button(canvas: &mut Canvas, history: &History, pointed_at: bool) {
    let [x, y, width, height] = UNDO_BUTTON.map(|length| length as f32);
    let (fill, ink) = match (history.is_empty(), pointed_at) {
        (true, _) => (PANEL, QUIET),
        (false, false) => (SOCKET, TEXT),
        (false, true) => (GOLD, INK),
    };
    let text =
        canvas.view().label(Player::ONE, "undo").map_or("Undo".into(), |key| format!("Undo  ·  {key}"));
    canvas.rect(x, y, width, height, fill).radius(16.0);
    canvas.text(text, x + width / 2.0, y + height / 2.0, 24.0, ink).bold().center().fit(width - 32.0);
}

/// A number with its thousands set apart.
fn grouped(number: i64) -> String {
    let mut text = number.to_string();
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    text
}
