//! What flies over the fields: points, sparks, the bolt of an inversion, and the words at the end.

use std::f32::consts::PI;

use multicart_blocks::{Kind, Rows};
use multicart_sdk::{Canvas, Color, Outcome, Rng, ease_out};

use super::{
    CELL, DANGER, FLIP, Place, SKIN, TEXT,
    aim::crosses,
    field::{FALL, STRIKE},
    plate, since, through,
};
use crate::{
    XTetris,
    rules::{PERFECT_SCORE, POINTS},
    show::{Cause, Change},
};

pub fn draw(game: &XTetris, canvas: &mut Canvas, place: Place) {
    let show = &game.show.sides[place.player.index()];
    if let Some((tick, rows)) = show.cleared {
        let time = since(canvas, tick, 900);
        if time > FALL && time < 900.0 {
            if !canvas.view().reduced_motion {
                sparks(canvas, place, rows, tick, through(time, FALL, 600.0));
            }
            let count = rows.count() as usize;
            let words = ["", "", "Two rows  ", "Three rows  ", "Four rows!  "][count];
            let y = place.frame.corner(0, rows.iter().last().unwrap_or(0)).1;
            let (text, size) = (format!("{words}+{}", POINTS[count]), 20.0 + 2.0 * count as f32);
            rising(canvas, &text, (place.middle(), y), size, place.color, through(time, FALL, 800.0));
        }
    }
    if let Some(Change { tick, cause: Cause::Inversion(rows), .. }) = show.change {
        let time = since(canvas, tick, 1300);
        let target = (place.middle(), place.frame.floor - rows as f32 * CELL / 2.0);
        if !canvas.view().reduced_motion {
            let rival = Place::of(game, place.player.other());
            let row = game.show.sides[rival.player.index()].cleared.and_then(|(_, rows)| rows.iter().nth(1));
            bolt(canvas, (rival.middle(), rival.frame.corner(0, row.unwrap_or(0)).1), target, time);
        }
        if time > STRIKE && time < 1300.0 {
            let at = (target.0, place.frame.floor - (rows + 1) as f32 * CELL);
            rising(canvas, "Inverted!", at, 28.0, FLIP, through(time, STRIKE, 1300.0 - STRIKE));
        }
    }
    ending(game, canvas, place);
}

fn rising(canvas: &mut Canvas, text: &str, (x, y): (f32, f32), size: f32, fill: Color, progress: f32) {
    let rise = 48.0 * if canvas.view().reduced_motion { 1.0 } else { ease_out(progress) };
    let shown = (progress * 10.0).min(5.0 - 5.0 * progress);
    canvas.group(|canvas| plate(canvas, text, (x, y - rise), size, fill)).alpha(shown);
}

fn sparks(canvas: &mut Canvas, place: Place, rows: Rows, tick: u32, progress: f32) {
    // The same numbers in every frame, so that each spark keeps its path.
    let mut rng = Rng::new(tick.into());
    for (x, y) in rows.iter().flat_map(|y| (0..10).map(move |x| (x, y))).filter(|_| progress < 1.0) {
        let (left, top) = place.frame.corner(x, y);
        let across = ((x as f32 - 4.5) * 14.0 + rng.range(-20..=20) as f32) * ease_out(progress);
        let up = rng.range(40..=150) as f32 * ease_out(progress) - 90.0 * progress * progress;
        let (side, color) = (10.0 * (1.0 - progress), SKIN.color(Kind::ALL[rng.below(7)]));
        canvas.rect(left + 11.0 + across, top + 11.0 - up, side, side, color).radius(2.0);
    }
}

/// A comet that arcs from the cleared rows to the inverted ones, and a ring where it strikes.
fn bolt(canvas: &mut Canvas, from: (f32, f32), to: (f32, f32), time: f32) {
    let at = |time: f32| {
        let way = through(time, FALL, STRIKE - FALL);
        (from.0 + (to.0 - from.0) * way, from.1 + (to.1 - from.1) * way - 200.0 * (way * PI).sin())
    };
    for link in (0..12).rev() {
        let (time, fade) = (time - link as f32 * 9.0, 1.0 - link as f32 / 12.0);
        if time > FALL && time < STRIKE + 9.0 {
            canvas.line(at(time - 9.0), at(time), 4.0 + 20.0 * fade, FLIP.mix(Color::WHITE, fade * fade));
        }
    }
    let ring = through(time, STRIKE, 260.0);
    if ring > 0.0 && ring < 1.0 {
        canvas
            .circle(to.0, to.1, 20.0 + 190.0 * ease_out(ring), FLIP.alpha(1.0 - ring))
            .outline(2.0 + 10.0 * (1.0 - ring));
    }
}

fn ending(game: &XTetris, canvas: &mut Canvas, place: Place) {
    let table = &game.table;
    let (text, fill) = match table.outcome {
        Outcome::Playing => return,
        _ if table.has_failed() && table.turn == place.player => {
            crosses(canvas, place.frame, table.side().ghost());
            ("No room left", DANGER)
        }
        Outcome::Winner(winner) if winner == place.player => ("Winner!", place.color),
        Outcome::Winner(_) => return,
        Outcome::Draw => ("A draw", TEXT),
        _ if table.side().score == PERFECT_SCORE => ("A perfect game!", place.color),
        _ => ("All pieces placed", place.color),
    };
    let shown = game.show.dropped.map_or(1.0, |tick| through(since(canvas, tick, 400), 200.0, 200.0));
    let at = (place.middle(), place.frame.corner(0, 9).1);
    canvas.group(|canvas| plate(canvas, text, at, 30.0, fill)).alpha(shown);
}
