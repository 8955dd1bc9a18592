//! A field, and the drop, clear or inversion that is passing through it.

use std::f32::consts::PI;

use multicart_blocks::{COLUMNS, Frame, Piece, Tile};
use multicart_sdk::{Canvas, Color, ease_out};

use super::{BLOCK, CELL, DANGER, EDGE, FLIP, Place, SKIN, WELL, since, through};
use crate::{
    XTetris,
    rules::{Field, ROWS, invert},
    show::{Cause, Change},
};

// All in milliseconds. A piece falls, full rows are swept, and what stood on them sinks.
pub const FALL: f32 = 100.0;
const FLASH: f32 = 160.0;
const SWEEP: f32 = 200.0;
const SINK: f32 = 120.0;
// An inversion waits for the bolt that brings it, then runs up the rows and along each as a wave.
pub const STRIKE: f32 = 340.0;
const TURN_OVER: f32 = 200.0;
const ROW_LAG: f32 = 60.0;
const COLUMN_LAG: f32 = 18.0;
const FLIPPED: f32 = STRIKE + TURN_OVER + 3.0 * ROW_LAG + 9.0 * COLUMN_LAG;

/// Draws a player's field, and says whether its blocks are all where the rules have them.
pub fn draw(game: &XTetris, canvas: &mut Canvas, place: Place) -> bool {
    let [x, y, width, height] = place.layout.field(place.player).floats();
    let failed = game.table.has_failed() && game.table.turn == place.player;
    let edge = match (place.active, failed) {
        (true, _) => place.color,
        (_, true) => DANGER,
        _ => EDGE,
    };
    walls(canvas, place, edge);
    let blocks = canvas.mark();
    let change = game.show.sides[place.player.index()].change.as_ref();
    let moving = change.and_then(|change| changing(canvas, place, change));
    if moving.is_none() {
        SKIN.field(canvas, place.frame, &game.table.sides[place.player.index()].field);
    }
    if let Some(Change { tick, cause: Cause::Inversion(_), .. }) = change
        && !canvas.view().reduced_motion
    {
        let shake = through(since(canvas, *tick, STRIKE as u32 + 200), STRIKE, 200.0);
        canvas.since(blocks).offset((shake * 5.0 * PI).sin() * 4.0 * (1.0 - shake), 0.0);
    }
    if failed {
        let fallen = game.show.dropped.map_or(1.0, |tick| ease_out(canvas.animate(tick, 500)));
        canvas.rect(x, y, width, height * fallen, WELL.alpha(0.55));
    }
    moving.unwrap_or(true)
}

fn walls(canvas: &mut Canvas, place: Place, edge: Color) {
    let [x, y, width, height] = place.layout.field(place.player).floats();
    let [_, top, _, lane] = place.layout.lane(place.player).floats();
    canvas.rect(x, top, width, lane, WELL.alpha(0.0)).gradient(WELL.alpha(0.7));
    // The walls are a rounded frame whose top is cut off.
    let frame = canvas
        .group(|canvas| _ = canvas.rect(x - 6.0, y - 16.0, width + 12.0, height + 22.0, edge).radius(10.0));
    frame.clip(x - 6.0, y, width + 12.0, height + 6.0);
    for side in [x - 3.0, x + width + 3.0] {
        canvas.circle(side, y, 3.0, edge);
    }
    canvas.rect(x, y, width, height, WELL);
    for column in 1..COLUMNS {
        canvas.rect(x + column as f32 * CELL, y, 1.0, height, EDGE.alpha(0.3));
    }
    for row in 1..ROWS {
        canvas.rect(x, y + row as f32 * CELL, width, 1.0, EDGE.alpha(0.3));
    }
    for column in 0..COLUMNS {
        canvas.rect(x + column as f32 * CELL + 8.0, y - 1.0, 16.0, 2.0, edge.alpha(0.6));
    }
}

/// Draws a change that is still under way, and says whether its blocks have come to rest.
fn changing(canvas: &mut Canvas, place: Place, change: &Change) -> Option<bool> {
    let mut after = change.before.clone();
    let complete = match change.cause {
        Cause::Drop(piece) => {
            after.place(piece);
            FALL
        }
        Cause::Inversion(rows) => {
            invert(&mut after, rows);
            FLIPPED
        }
    };
    let clears = after.grid().full_rows().count() > 0;
    let end = complete + if clears { SWEEP + SINK } else { FLASH };
    let time = since(canvas, change.tick, end as u32);
    if time >= end {
        return None;
    }
    if time >= complete {
        clearing(canvas, place.frame, &after, time - complete);
    }
    match change.cause {
        Cause::Drop(piece) => {
            if time < complete {
                SKIN.field(canvas, place.frame, &change.before);
            }
            falling(canvas, place.frame, piece, time);
        }
        Cause::Inversion(rows) if time < complete => {
            flipping(canvas, place, &change.before, rows as i32, time)
        }
        Cause::Inversion(_) => {}
    }
    Some(time >= complete && !clears)
}

fn falling(canvas: &mut Canvas, frame: Frame, piece: Piece, time: f32) {
    let lift = (ROWS - piece.bottom()) as f32 * CELL * (1.0 - through(time, 0.0, FALL).powi(2));
    let glow = 1.0 - through(time, FALL, FLASH);
    let cells = piece.cells();
    if !canvas.view().reduced_motion {
        let color = SKIN.color(piece.kind);
        for (x, y) in cells.into_iter().filter(|&(x, y)| !cells.contains(&(x, y + 1))) {
            let ((left, top), sky) = (frame.corner(x, y), frame.corner(x, ROWS - 1).1);
            let length = (top - lift - sky).clamp(0.0, 7.0 * CELL);
            canvas
                .rect(left, top - lift - length, CELL, length, color.alpha(0.0))
                .gradient(color.alpha(0.4 * glow));
        }
        for (x, y) in cells.into_iter().filter(|_| time >= FALL) {
            let (left, top) = frame.corner(x, y);
            canvas.rect(left, top, CELL, CELL, Color::WHITE.alpha(0.7 * glow)).radius(4.0);
        }
    }
    if time < FALL {
        SKIN.piece(canvas, Frame { floor: frame.floor - lift, ..frame }, piece);
    }
}

/// Full rows shrink away from the middle outwards, and then the rest sinks.
fn clearing(canvas: &mut Canvas, frame: Frame, field: &Field, time: f32) {
    let full = field.grid().full_rows();
    let (swept, sunk) = (through(time, 0.0, SWEEP), ease_out(through(time, SWEEP, SINK)));
    for (x, y, tile) in field.blocks() {
        let (left, top) = frame.corner(x, y);
        if full.contains(y) {
            let gone = through(swept, (x as f32 - 4.5).abs() / 9.0, 0.5);
            let inset = CELL / 2.0 * gone;
            if gone < 1.0 {
                SKIN.block(canvas, (left + inset, top + inset), CELL - 2.0 * inset, tile);
            }
        } else {
            let rows_below = full.iter().filter(|&row| row < y).count();
            SKIN.block(canvas, (left, top + rows_below as f32 * CELL * sunk), CELL, tile);
        }
    }
    if !canvas.view().reduced_motion {
        for y in full.iter() {
            let (left, top) = frame.corner(0, y);
            canvas.rect(left, top, COLUMNS as f32 * CELL, CELL, Color::WHITE.alpha(0.55 * (1.0 - swept)));
        }
    }
}

/// Each cell of the lowest rows turns over like a card with a block on one side only.
fn flipping(canvas: &mut Canvas, place: Place, before: &Field, rows: i32, time: f32) {
    for (x, y, tile) in before.blocks().filter(|&(_, y, _)| y >= rows) {
        SKIN.block(canvas, place.frame.corner(x, y), CELL, tile);
    }
    let (left, top) = place.frame.corner(0, rows - 1);
    let glow = through(time, STRIKE - 80.0, 80.0) - through(time, FLIPPED - 200.0, 200.0);
    let (width, height) = (COLUMNS as f32 * CELL, rows as f32 * CELL);
    canvas.rect(left, top, width, height, FLIP.alpha(0.2 * glow));
    if !canvas.view().reduced_motion {
        canvas
            .rect(left, top - 3.0 * CELL, width, 3.0 * CELL, FLIP.alpha(0.0))
            .gradient(FLIP.alpha(0.35 * glow));
    }
    for (x, y) in (0..rows).flat_map(|y| (0..COLUMNS).map(move |x| (x, y))) {
        // The wave starts at the wall that faces the opponent.
        let along = if place.player.index() == 0 { COLUMNS - 1 - x } else { x };
        let turn = through(time, STRIKE + y as f32 * ROW_LAG + along as f32 * COLUMN_LAG, TURN_OVER);
        let was = before.get(x, y);
        let face = if turn < 0.5 { was } else { was.is_none().then_some(Tile::Plain) };
        let (left, top) = place.frame.corner(x, y);
        let (lit, height) = ((turn * PI).sin(), CELL * (turn * PI).cos().abs());
        let squashed = top + (CELL - height) / 2.0;
        match face {
            Some(tile) if turn == 0.0 || turn == 1.0 => SKIN.block(canvas, (left, top), CELL, tile),
            Some(tile) => {
                _ = canvas.sprite(BLOCK, left, squashed, CELL, height).tint(SKIN.color(tile).mix(FLIP, lit))
            }
            None => {
                _ = canvas
                    .rect(left + 1.0, squashed, CELL - 2.0, height, FLIP.alpha(lit))
                    .radius(4.0)
                    .outline(2.0)
            }
        }
    }
    canvas.rect(left, top - 1.0, width, 3.0, FLIP.alpha(glow));
}
