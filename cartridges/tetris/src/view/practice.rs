//! The cards of someone who plays alone: a Sprint's splits, and the count of clears and faults.

use multicart_sdk::{Align, Canvas, Color, format_time};

use super::{
    Side, hundredths, playing,
    skin::{GOLD, GREEN, MUTED, PANEL, RED, TEXT},
};
use crate::practice::Pace;

const SIZE: f32 = 18.0;
const LINE: f32 = 28.0;
const MARGIN: f32 = 16.0;
const FAULT_MILLIS: u32 = 700;

pub fn draw(canvas: &mut Canvas, side: Side) {
    counts(canvas, side);
    if let Some(pace) = side.pace {
        splits(canvas, pace);
    }
}

/// How far ahead of the best run or behind it, as text and a colour.
pub fn gap(millis: i64) -> (String, Color) {
    let (sign, color) = if millis > 0 { ('+', RED) } else { ('−', GREEN) };
    (format!("{sign}{}", hundredths(millis.abs() / 10)), color)
}

fn counts(canvas: &mut Canvas, side: Side) {
    let (left, top, width) = (1024.0, 424.0, 216.0);
    let figures = side.figures;
    let just_faulted = playing(canvas, figures.finesse.faulted_at, FAULT_MILLIS).is_some();
    // Tenths change seldom enough to be read.
    let attack = format!("{:.1}", figures.attack_a_minute(side.round.clock) as f32 / 100.0);
    let clears = figures.clears().map(|(label, count)| (label, count.to_string(), false));
    let rates =
        [("Attack/min", attack, false), ("Finesse faults", figures.finesse.faults.to_string(), just_faulted)];
    canvas.rect(left, top, width, side.frame.floor - top, PANEL).radius(12.0);
    for (index, (label, value, is_lit)) in clears.into_iter().chain(rates).enumerate() {
        let y = top + 28.0 + index as f32 * LINE + if index >= 6 { 12.0 } else { 0.0 };
        let (label_color, value_color) = if is_lit { (GOLD, GOLD) } else { (MUTED, TEXT) };
        canvas.text(label, left + MARGIN, y, SIZE, label_color).middle();
        canvas
            .text(value, left + width - MARGIN, y, SIZE, value_color)
            .bold()
            .align(Align::Right)
            .middle()
            .fit(56.0);
    }
}

/// A split that is still to come shows the time to beat.
fn splits(canvas: &mut Canvas, pace: &Pace) {
    let (left, top, width) = (40.0, 184.0, 216.0);
    let table_best = canvas.view().best;
    canvas.rect(left, top, width, 56.0 + 4.0 * LINE, PANEL).radius(12.0);
    canvas.text("Splits", left + MARGIN, top + 24.0, SIZE, MUTED).medium().middle();
    for (index, rows) in pace.splits().into_iter().enumerate() {
        let y = top + 56.0 + index as f32 * LINE;
        let (time, color) = match pace.time_at(rows) {
            Some(time) => (format_time(time), TEXT),
            None => (pace.best_at(rows, table_best).map_or("–".into(), format_time), MUTED),
        };
        canvas.text(rows, left + MARGIN, y, SIZE, MUTED).middle();
        canvas.text(time, left + 132.0, y, SIZE, color).medium().align(Align::Right).middle().fit(76.0);
        if let Some((text, color)) = pace.gap_at(rows, table_best).map(gap) {
            canvas
                .text(text, left + width - MARGIN, y, SIZE, color)
                .medium()
                .align(Align::Right)
                .middle()
                .fit(60.0);
        }
    }
}
