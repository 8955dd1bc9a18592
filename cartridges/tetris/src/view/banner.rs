//! Words that come and go: the countdown, call-outs and the ending.

use multicart_sdk::{Align, Canvas, Color, Outcome, TICKS_PER_SECOND, ease_out};

use super::{
    Side, figure, flourish,
    panels::{LEFT_GAP, keys},
    playing,
    skin::{ACCENT, GOLD, GREEN, RED, TEXT, VIOLET, WELL},
};
use crate::rules::{Clear, Lock, Mode, Spin};

const CALL_OUT_MILLIS: u32 = 1500;
const POP_MILLIS: u32 = 140;
/// The part of its time in which something fades away.
const FADE: f32 = 0.12;

pub fn draw(canvas: &mut Canvas, side: Side) {
    if let Some((tick, lock)) = side.moments.feat {
        call_out(canvas, side, tick, lock);
    }
    let perfect = side.moments.feat.filter(|(_, lock)| lock.clear.perfect).map(|(tick, _)| tick);
    if let Some((words, color)) = ending(side) {
        let (left, y) = (side.frame.left, side.top() + side.height() / 2.0);
        canvas.rect(left, y - 44.0, side.width(), 88.0, WELL);
        for edge in [y - 44.0, y + 42.0] {
            canvas.rect(left, edge, side.width(), 2.0, color);
        }
        canvas.text(words, side.middle(), y, 44.0, color).bold().center().fit(side.width() - 32.0);
    } else if side.round.countdown > 0 {
        let (x, y) = headline_place(side);
        canvas.circle(x, y, 56.0, WELL);
        canvas.circle(x, y, 56.0, ACCENT).outline(4.0);
        canvas.text(side.round.countdown.div_ceil(TICKS_PER_SECOND), x, y, 64.0, TEXT).bold().center();
        // A split screen has no room for the keys, except in the empty wells.
        if side.round.mode == Mode::Versus {
            keys(canvas, side, x - 104.0, y + 76.0);
        }
    } else {
        let level = format!("Level {}", side.well.level);
        // In a race the level hardly matters, and the well should stay clear.
        let level_up = side.moments.level_up.filter(|_| !side.round.mode.is_race());
        _ = headline(canvas, side, ("Perfect clear", GOLD), perfect, CALL_OUT_MILLIS)
            || headline(canvas, side, (&level, ACCENT), level_up, 900)
            || headline(canvas, side, ("Fresh start", GREEN), side.moments.sweep, CALL_OUT_MILLIS)
            || headline(canvas, side, ("Go", ACCENT), side.show.go, 450);
    }
}

fn ending(side: Side) -> Option<(&'static str, Color)> {
    match side.round.outcome() {
        Outcome::Completed if side.round.mode == Mode::Ultra => Some(("Time’s up", GOLD)),
        Outcome::Completed => Some(("Finished", GREEN)),
        Outcome::Failed => Some(("Game over", TEXT)),
        Outcome::Winner(winner) if winner == side.player => Some(("Winner", GOLD)),
        Outcome::Winner(_) => Some(("Topped out", RED)),
        Outcome::Draw => Some(("Draw", TEXT)),
        _ => None,
    }
}

fn headline_place(side: Side) -> (f32, f32) {
    (side.middle(), side.top() + 5.0 * side.frame.cell)
}

/// Shows words high in the well for a while, and says whether they are still up.
fn headline(
    canvas: &mut Canvas,
    side: Side,
    (words, color): (&str, Color),
    began: Option<u32>,
    millis: u32,
) -> bool {
    let Some(progress) = playing(canvas, began, millis) else { return false };
    let (x, y) = headline_place(side);
    let below = flourish(canvas, began, POP_MILLIS).map_or(0.0, |pop| 16.0 * (1.0 - ease_out(pop)));
    canvas.text(words, x, y + below, 40.0, color.alpha((1.0 - progress) / FADE)).bold().center();
    true
}

/// Names a clear beside the well, where it hides nothing.
fn call_out(canvas: &mut Canvas, side: Side, tick: u32, lock: Lock) {
    let Some(progress) = playing(canvas, Some(tick), CALL_OUT_MILLIS) else { return };
    let slide = flourish(canvas, Some(tick), POP_MILLIS).map_or(0.0, |pop| 16.0 * (1.0 - ease_out(pop)));
    let gain = match (side.round.mode, lock.clear.attack()) {
        (Mode::Sprint | Mode::Dig, _) | (Mode::Versus, 0) => None,
        (Mode::Versus, rows) => Some(format!("{rows} sent")),
        _ => Some(format!("+{}", figure(lock.points))),
    };
    let (x, mut y) = (side.frame.left - LEFT_GAP, side.top() + 144.0);
    let room = if side.round.mode == Mode::Versus { 140.0 } else { 200.0 };
    let mark = canvas.mark();
    for (words, size, color) in lines(lock.clear).into_iter().chain(gain.map(|gain| (gain, 22.0, TEXT))) {
        canvas.text(words, x, y, size, color).bold().align(Align::Right).fit(room);
        y += size * 1.25 + 2.0;
    }
    canvas.since(mark).offset(0.0, slide).alpha((1.0 - progress) / FADE);
}

/// Each line of a call-out, with its size and colour.
fn lines(clear: Clear) -> Vec<(String, f32, Color)> {
    let spin = match clear.spin {
        Spin::None => None,
        Spin::Mini => Some(("Mini T-spin", 24.0, VIOLET)),
        Spin::Full => Some(("T-spin", 36.0, VIOLET)),
    };
    let rows = match clear.rows {
        0 => None,
        rows @ 1..=3 => Some((["Single", "Double", "Triple"][rows as usize - 1], 28.0, TEXT)),
        _ => Some(("Tetris", 44.0, ACCENT)),
    };
    let fixed = [clear.back_to_back.then_some(("Back-to-back", 20.0, GOLD)), spin, rows];
    let fixed = fixed.into_iter().flatten().map(|(words, size, color)| (words.to_owned(), size, color));
    fixed.chain((clear.combo > 0).then(|| (format!("Combo {}", clear.combo), 24.0, GREEN))).collect()
}
