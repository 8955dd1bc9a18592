//! The well and all that is in it.

use multicart_blocks::{COLUMNS, Frame, Piece};
use multicart_sdk::{Canvas, Color, ease_out};

use super::{
    Side, flourish,
    skin::{ACCENT, GOLD, GRID, RED, RIM, SKIN, SPENT, WELL},
};
use crate::rules::{Life, Lock, VISIBLE_ROWS};

const RIM_WIDTH: f32 = 3.0;
/// The rows above the well that are drawn.
const HEADROOM: i32 = 3;
const TRAIL_MILLIS: u32 = 160;
const FLASH_MILLIS: u32 = 140;
const CLEAR_MILLIS: u32 = 200;
const RISE_MILLIS: u32 = 120;
const SPARK_MILLIS: u32 = 420;
const GREY_MILLIS: u32 = 600;

pub fn draw(canvas: &mut Canvas, side: Side) {
    walls(canvas, side);
    if let Some((tick, lock)) = side.moments.lock {
        trail(canvas, side, tick, lock);
    }
    blocks(canvas, side);
    if !side.round.outcome().is_over() {
        ghost(canvas, side);
        piece(canvas, side);
    }
    if let Some((tick, lock)) = side.moments.lock {
        flash(canvas, side, tick, lock);
        sweep(canvas, side, tick, lock);
    }
    if let Some((tick, lock)) = side.moments.feat.filter(|(_, lock)| lock.clear.attack() >= 4) {
        sparks(canvas, side, tick, lock);
    }
}

fn walls(canvas: &mut Canvas, side: Side) {
    let (Frame { left, floor, cell }, top, width, height) =
        (side.frame, side.top(), side.width(), side.height());
    let danger = side.well.is_in_danger() && !side.round.outcome().is_over();
    let rim = if danger { RED } else { RIM };
    let (outer_left, outer_width) = (left - RIM_WIDTH, width + 2.0 * RIM_WIDTH);
    canvas.rect(left, top, width, height, WELL);
    for x in [outer_left, left + width] {
        canvas.rect(x, top, RIM_WIDTH, height, rim);
    }
    canvas.rect(outer_left, floor, outer_width, RIM_WIDTH, rim);
    for x in 1..COLUMNS {
        canvas.rect(left + x as f32 * cell, top, 1.0, height, GRID);
    }
    for y in 1..VISIBLE_ROWS {
        canvas.rect(left, floor - y as f32 * cell, width, 1.0, GRID);
    }
    if danger {
        canvas.rect(left, top, width, 4.0 * cell, RED.alpha(0.3)).gradient(RED.alpha(0.0));
        // The line says the same as the colour, for those who cannot tell the rims apart.
        for x in 0..COLUMNS {
            canvas.rect(left + (x as f32 + 0.2) * cell, top, 0.6 * cell, RIM_WIDTH, RED);
        }
    }
    if let Some(progress) = flourish(canvas, side.moments.sweep, GREY_MILLIS) {
        canvas.rect(left, top, width, height, ACCENT.alpha(0.35 * (1.0 - ease_out(progress))));
    }
}

/// The stack is already where the rules put it, and is only drawn on its way there.
fn blocks(canvas: &mut Canvas, side: Side) {
    let (moments, cell) = (side.moments, side.frame.cell);
    let cleared = moments.lock.map(|(_, lock)| lock.rows).unwrap_or_default();
    let began = moments.lock.map(|(tick, _)| tick).filter(|_| cleared.count() > 0);
    let hanging =
        flourish(canvas, began, CLEAR_MILLIS).map_or(0.0, |progress| 1.0 - ease_out(progress * 2.0 - 1.0));
    let sunk = sunk_rows(canvas, side);
    let greyed = match (side.well.life, side.show.over) {
        (Life::Alive, _) => 0.0,
        (Life::ToppedOut, over) => flourish(canvas, over, GREY_MILLIS).unwrap_or(1.0),
    };
    let shown = VISIBLE_ROWS + HEADROOM;
    let mark = canvas.mark();
    for (x, y, tile) in side.well.field.blocks().take_while(|(_, y, _)| *y < shown) {
        let fell = cleared.iter().fold(y, |was, row| was + i32::from(row <= was)) - y;
        let (left, top) = side.frame.corner(x, y);
        let skin = if (y as f32) < greyed * shown as f32 { &SPENT } else { &SKIN };
        skin.block(canvas, (left, top + ((sunk - fell as f32 * hanging) * cell).round()), cell, tile);
    }
    if sunk > 0.0 {
        canvas.since(mark).clip(side.frame.left, 0.0, side.width(), side.frame.floor);
    }
}

/// How many rows of rising garbage are still under the floor.
fn sunk_rows(canvas: &mut Canvas, side: Side) -> f32 {
    let Some((tick, rows)) = side.moments.rise else { return 0.0 };
    flourish(canvas, Some(tick), RISE_MILLIS).map_or(0.0, |progress| rows as f32 * (1.0 - ease_out(progress)))
}

fn ghost(canvas: &mut Canvas, side: Side) {
    let landing = side.well.field.grid().dropped(side.well.falling.piece);
    let (color, cell) = (SKIN.color(landing.kind), side.frame.cell);
    for (x, y) in corners(side.frame, landing) {
        canvas.rect(x + 2.0, y + 2.0, cell - 4.0, cell - 4.0, color.alpha(0.14)).radius(4.0);
        canvas.rect(x + 2.0, y + 2.0, cell - 4.0, cell - 4.0, color.alpha(0.75)).radius(4.0).outline(2.0);
    }
}

/// It pales as the lock delay runs out.
fn piece(canvas: &mut Canvas, side: Side) {
    let falling = &side.well.falling;
    SKIN.piece(canvas, side.frame, falling.piece);
    if falling.lock_percent() > 0 {
        whiten(canvas, side.frame, falling.piece, falling.lock_percent() as f32 * 0.004);
    }
}

fn trail(canvas: &mut Canvas, side: Side, tick: u32, Lock { piece, dropped, .. }: Lock) {
    let Some(rows @ 1..) = dropped else { return };
    let Some(progress) = flourish(canvas, Some(tick), TRAIL_MILLIS) else { return };
    let (color, cell, cells) = (SKIN.color(piece.kind), side.frame.cell, piece.cells());
    let length = rows.min(8) as f32 * cell * (1.0 - progress * 0.5);
    for (x, y) in cells.into_iter().filter(|(x, y)| !cells.contains(&(*x, y + 1))) {
        let (left, top) = side.frame.corner(x, y);
        canvas
            .rect(left, top - length, cell, length, color.alpha(0.0))
            .gradient(color.alpha(0.4 * (1.0 - progress)));
    }
}

fn flash(canvas: &mut Canvas, side: Side, tick: u32, lock: Lock) {
    if lock.clear.rows == 0
        && side.moments.rise.is_none()
        && let Some(progress) = flourish(canvas, Some(tick), FLASH_MILLIS)
    {
        whiten(canvas, side.frame, lock.piece, 0.7 * (1.0 - progress));
    }
}

/// Each cleared row turns to light, which parts from where the piece landed.
fn sweep(canvas: &mut Canvas, side: Side, tick: u32, lock: Lock) {
    for y in lock.rows.iter() {
        let Some(progress) = flourish(canvas, Some(tick), CLEAR_MILLIS * 3 / 4) else { return };
        let ((left, top), cell) = (side.frame.corner(0, y), side.frame.cell);
        let middle = (lock.piece.left() as f32 + lock.piece.shape().width as f32 / 2.0) * cell;
        let (before, after) = (middle * (1.0 - progress), (side.width() - middle) * (1.0 - progress));
        let (light, tint) = (Color::WHITE.alpha(0.95), SKIN.color(lock.piece.kind).alpha(0.7));
        canvas.rect(left, top + 1.0, before, cell - 2.0, tint).gradient_right(light);
        canvas.rect(left + side.width() - after, top + 1.0, after, cell - 2.0, light).gradient_right(tint);
    }
}

fn sparks(canvas: &mut Canvas, side: Side, tick: u32, lock: Lock) {
    let Some(progress) = flourish(canvas, Some(tick), SPARK_MILLIS) else { return };
    let (cell, flown) = (side.frame.cell, ease_out(progress));
    for (x, y) in lock.rows.iter().flat_map(|y| (0..COLUMNS).map(move |x| (x, y))) {
        // Any scatter will do, as long as each frame finds the same one.
        let scatter = |salt: i32| ((x * 37 + y * 91 + x * y * salt) % 17) as f32 / 16.0;
        let (left, top) = side.frame.corner(x, y);
        let across = left + cell * (0.5 + (scatter(5) - 0.5) * flown);
        let up = top + cell * (0.5 - (0.5 + 2.5 * scatter(11)) * flown);
        let color = if (x + y) % 2 == 0 { GOLD } else { SKIN.color(lock.piece.kind) };
        canvas.circle(across, up, 4.0 * (1.0 - progress), color.mix(Color::WHITE, 0.4));
    }
}

fn whiten(canvas: &mut Canvas, frame: Frame, piece: Piece, amount: f32) {
    for (x, y) in corners(frame, piece) {
        canvas
            .rect(x + 1.0, y + 1.0, frame.cell - 2.0, frame.cell - 2.0, Color::WHITE.alpha(amount))
            .radius(4.0);
    }
}

fn corners(frame: Frame, piece: Piece) -> [(f32, f32); 4] {
    piece.cells().map(|(x, y)| frame.corner(x, y))
}
