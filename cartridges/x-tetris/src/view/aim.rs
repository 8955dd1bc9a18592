//! The chosen piece, its ghost, and what dropping it would do.

use std::f32::consts::PI;

use multicart_blocks::{COLUMNS, Frame, Piece, Rows};
use multicart_sdk::{Canvas, Color, ease_out};

use super::{CELL, DANGER, FLIP, Place, SKIN, WELL, plate};
use crate::{
    XTetris,
    rules::{INVERTING_ROWS, POINTS, ROWS, Side, Table, is_within, rows_filled},
};

/// The rows that the present choice would clear.
pub fn rows_in_reach(table: &Table) -> Rows {
    let ghost = table.side().ghost();
    if is_within(ghost) && !table.outcome.is_over() {
        rows_filled(*table.side().field.grid(), ghost)
    } else {
        Rows::default()
    }
}

pub fn draw(game: &XTetris, canvas: &mut Canvas, place: Place, is_settled: bool) {
    let side = game.table.side();
    let ghost = side.ghost();
    // A player who is already choosing needs the ghost more than the animation needs room.
    if is_within(ghost) && (is_settled || game.show.changed.is_some()) {
        landing(canvas, place, side, rows_in_reach(&game.table));
    }
    let piece = side.choice;
    let glide = game.show.changed.map_or(0.0, |(tick, column)| {
        (column - piece.left()) as f32 * CELL * (1.0 - ease_out(canvas.animate(tick, 80)))
    });
    let frame = Frame { left: place.frame.left + glide, ..place.frame };
    if is_within(ghost) {
        // It hangs in the middle of its lane.
        let frame = Frame { floor: frame.floor - (4 - piece.shape().height) as f32 * CELL / 2.0, ..frame };
        let arrived = game.show.dropped.map_or(1.0, |tick| canvas.animate(tick, 200));
        canvas.group(|canvas| SKIN.piece(canvas, frame, piece)).alpha(arrived * arrived);
        return;
    }
    let shudders = game.table.warned && !canvas.view().reduced_motion;
    let shudder = if shudders { (canvas.animate(game.show.warned, 200) * 4.0 * PI).sin() * 5.0 } else { 0.0 };
    canvas.group(|canvas| crosses(canvas, frame, ghost)).offset(shudder, 0.0);
    let text = if game.table.warned { "Drop again to give up" } else { "Does not fit" };
    plate(canvas, text, (place.middle(), place.frame.corner(0, 9).1), 22.0, DANGER);
}

/// Where words about a field hide none of its blocks.
fn above(place: Place, height: i32) -> (f32, f32) {
    (place.middle(), place.frame.corner(0, height.min(ROWS - 1)).1)
}

fn landing(canvas: &mut Canvas, place: Place, side: &Side, rows: Rows) {
    let ghost = side.ghost();
    let (frame, width) = (place.frame, COLUMNS as f32 * CELL);
    let color = SKIN.color(ghost.kind);
    for y in rows.iter() {
        canvas.rect(frame.left, frame.corner(0, y).1, width, CELL, Color::WHITE.alpha(0.28));
        let middle = frame.corner(0, y).1 + CELL / 2.0;
        for (wall, out) in [(frame.left - 8.0, -10.0), (frame.left + width + 8.0, 10.0)] {
            canvas.triangle(
                [(wall, middle), (wall + out, middle - 8.0), (wall + out, middle + 8.0)],
                place.color,
            );
        }
    }
    let cells = ghost.cells();
    for (x, y) in cells {
        let (left, top) = frame.corner(x, y);
        if !cells.contains(&(x, y + 1)) {
            let sky = frame.corner(x, ROWS - 1).1;
            canvas.rect(left, sky, CELL, top - sky, color.alpha(0.06));
        }
        canvas.rect(left + 1.0, top + 1.0, CELL - 2.0, CELL - 2.0, color.alpha(0.22)).radius(4.0);
        canvas.rect(left + 1.0, top + 1.0, CELL - 2.0, CELL - 2.0, color).radius(4.0).outline(2.0);
    }
    if rows.count() > 0 {
        let points = format!("+{}", POINTS[rows.count() as usize]);
        plate(
            canvas,
            &points,
            above(place, side.field.grid().height().max(ghost.top() + 1)),
            22.0,
            place.color,
        );
    }
}

/// Marks a piece that does not fit, by shape as well as by colour.
pub fn crosses(canvas: &mut Canvas, frame: Frame, piece: Piece) {
    for (x, y) in piece.cells() {
        let (left, top) = frame.corner(x, y);
        let (near, far) = (CELL * 0.32, CELL * 0.68);
        canvas.rect(left + 1.0, top + 1.0, CELL - 2.0, CELL - 2.0, DANGER).radius(4.0);
        canvas.line((left + near, top + near), (left + far, top + far), 3.0, WELL);
        canvas.line((left + near, top + far), (left + far, top + near), 3.0, WELL);
    }
}

/// Frames the opponent's rows that the present choice would invert.
pub fn threat(game: &XTetris, canvas: &mut Canvas) {
    let rows = rows_in_reach(&game.table).count();
    if rows >= INVERTING_ROWS
        && let Some(opponent) = game.table.opponent()
    {
        let place = Place::of(game, game.table.turn.other());
        let (left, top) = place.frame.corner(0, rows as i32 - 1);
        let (width, height) = (COLUMNS as f32 * CELL, rows as f32 * CELL);
        canvas.rect(left, top, width, height, FLIP.alpha(0.18));
        canvas.rect(left, top, width, height, FLIP).outline(3.0);
        let at = above(place, opponent.field.grid().height().max(rows as i32));
        plate(canvas, &format!("{rows} rows would invert"), at, 20.0, FLIP);
    }
}
