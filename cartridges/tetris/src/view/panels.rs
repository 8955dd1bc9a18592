//! What stands around a well: hold, previews, figures, the meter, the player's name and the keys.

use multicart_sdk::{Align, Canvas, Color, TICKS_PER_SECOND, format_time, ticks_to_millis};

use super::{
    Side, figure, hundredths, practice,
    skin::{ACCENT, GOLD, MUTED, NIGHT, PANEL, RED, SKIN, SPENT, TEXT},
};
use crate::rules::{Action, DIG_ROWS, Mode, PREVIEWS, Turn, ULTRA_TICKS, VISIBLE_ROWS};

const PANEL_WIDTH: f32 = 120.0;
const HEADING: f32 = 40.0;
const SLOT: f32 = 64.0;
const PREVIEW_CELL: f32 = 22.0;
/// The room between the well and what stands to its left, which holds the meter.
pub const LEFT_GAP: f32 = 32.0;
const RIGHT_GAP: f32 = 24.0;
const LABEL: f32 = 18.0;
const FIGURE_HEIGHT: f32 = 68.0;

pub fn draw(canvas: &mut Canvas, side: Side) {
    hold(canvas, side);
    next(canvas, side);
    figures(canvas, side);
    meter(canvas, side);
    if side.round.mode == Mode::Versus {
        let name = canvas.view().name(side.player).to_owned();
        canvas
            .text(name, side.middle(), side.frame.floor + 32.0, 26.0, TEXT)
            .bold()
            .center()
            .fit(side.width());
    } else {
        title(canvas, side);
        keys(canvas, side, 1024.0, side.top());
        practice::draw(canvas, side);
    }
}

/// Draws an empty panel, and gives the centre of its first slot.
fn panel(canvas: &mut Canvas, heading: &str, left: f32, top: f32, slots: usize) -> (f32, f32) {
    canvas.rect(left, top, PANEL_WIDTH, HEADING + SLOT * slots as f32 + 8.0, PANEL).radius(12.0);
    let middle = left + PANEL_WIDTH / 2.0;
    canvas.text(heading, middle, top + 24.0, LABEL, MUTED).medium().center();
    (middle, top + HEADING + SLOT / 2.0)
}

fn hold(canvas: &mut Canvas, side: Side) {
    let centre = panel(canvas, "Hold", side.frame.left - LEFT_GAP - PANEL_WIDTH, side.top(), 1);
    if let Some(kind) = side.well.hold {
        let skin = if side.well.can_hold { &SKIN } else { &SPENT };
        skin.preview(canvas, centre, PREVIEW_CELL, kind);
    }
}

fn next(canvas: &mut Canvas, side: Side) {
    let (x, y) = panel(canvas, "Next", side.frame.left + side.width() + RIGHT_GAP, side.top(), PREVIEWS);
    for (index, kind) in side.well.bag.previews().into_iter().enumerate() {
        SKIN.preview(canvas, (x, y + index as f32 * SLOT), PREVIEW_CELL, kind);
    }
}

/// What the mode is about stands on the right, and the rest on the left.
fn figures(canvas: &mut Canvas, side: Side) {
    let (round, well) = (side.round, side.well);
    let count = |label, count: u32| (label, figure(count.into()));
    let (score, level, rows) =
        (("Score", figure(well.score)), count("Level", well.level), count("Rows", well.lines));
    let time = ("Time", minutes(round.clock / TICKS_PER_SECOND));
    let race_time = ("Time", format_time(ticks_to_millis(round.clock)));
    let speed = ("Pieces/s", hundredths(well.tally.pieces_a_second(round.clock)));
    let attack = ("Attack/min", (side.figures.attack_a_minute(round.clock) / 100).to_string());
    let pace = side.pace.and_then(|pace| pace.gap_at(pace.rows(), canvas.view().best)).map(practice::gap);
    let pieces = count("Pieces", well.tally.pieces);
    let best = canvas
        .view()
        .best
        .map(|best| ("Best", if round.mode.is_race() { format_time(best) } else { figure(best) }));
    let (left, main) = match round.mode {
        Mode::Marathon | Mode::Zen => (vec![level, rows, time], score),
        Mode::Sprint => (
            vec![count("Rows left", round.variant.sprint_rows.saturating_sub(well.lines)), pieces, speed],
            race_time,
        ),
        Mode::Dig => (vec![count("Rows left", well.to_dig), pieces, speed], race_time),
        Mode::Ultra => {
            let seconds = ULTRA_TICKS.saturating_sub(round.clock).div_ceil(TICKS_PER_SECOND);
            (vec![("Time left", minutes(seconds)), level, rows], score)
        }
        Mode::Versus => (vec![level, speed, attack], count("Rows sent", well.tally.sent)),
    };
    let room = if round.mode == Mode::Versus { PANEL_WIDTH } else { 176.0 };
    let mut column = |x: f32, align, figures: Vec<((&str, String), Color)>| {
        let top = side.frame.floor + 8.0 - FIGURE_HEIGHT * figures.len() as f32;
        for (index, ((label, value), color)) in figures.into_iter().enumerate() {
            let y = top + index as f32 * FIGURE_HEIGHT;
            canvas.text(label, x, y + 4.0, LABEL, MUTED).medium().align(align);
            canvas.text(value, x, y + 24.0, 32.0, color).bold().align(align).fit(room);
        }
    };
    column(side.frame.left - LEFT_GAP, Align::Right, left.into_iter().map(|it| (it, TEXT)).collect());
    let pace = pace.map(|(gap, color)| (("Pace", gap), color));
    let best = best.filter(|_| round.mode != Mode::Versus).map(|best| (best, TEXT));
    // The pace comes with the first clear, so it stands on top, where it shifts nothing.
    let right = [pace, Some((main, ACCENT)), best].into_iter().flatten().collect();
    column(side.frame.left + side.width() + RIGHT_GAP, Align::Left, right);
}

fn minutes(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Waiting garbage in Versus, a block to an attack. In other modes, the way to the goal or the next level.
fn meter(canvas: &mut Canvas, side: Side) {
    let (well, floor, height) = (side.well, side.frame.floor, side.height());
    let (left, width) = (side.frame.left - 20.0, 10.0);
    let (done, goal) = match side.round.mode {
        Mode::Zen => return,
        Mode::Marathon => (well.lines % 10, 10),
        Mode::Sprint => (well.lines, side.round.variant.sprint_rows),
        Mode::Dig => (DIG_ROWS.saturating_sub(well.to_dig), DIG_ROWS),
        Mode::Ultra => (side.round.clock / TICKS_PER_SECOND, ULTRA_TICKS / TICKS_PER_SECOND),
        Mode::Versus => (0, 1),
    };
    canvas.rect(left, side.top(), width, height, PANEL).radius(5.0);
    if done > 0 {
        let filled = height * done.min(goal) as f32 / goal as f32;
        canvas.rect(left, floor - filled, width, filled, ACCENT).radius(5.0);
    }
    let mut below = 0;
    for rows in well.garbage.waiting() {
        let rows = rows.min(VISIBLE_ROWS as u32 - below);
        if rows == 0 {
            break;
        }
        below += rows;
        let (top, length) = (floor - below as f32 * side.frame.cell, rows as f32 * side.frame.cell);
        canvas.rect(left, top + 1.0, width, length - 2.0, if rows >= 4 { RED } else { GOLD }).radius(5.0);
    }
}

fn title(canvas: &mut Canvas, side: Side) {
    let sprint = format!("Clear {} rows, fast", side.round.variant.sprint_rows);
    let (name, goal) = match side.round.mode {
        Mode::Marathon => ("Marathon", "Last as long as you can"),
        Mode::Sprint => ("Sprint", sprint.as_str()),
        Mode::Ultra => ("Ultra", "Score for two minutes"),
        Mode::Dig => ("Dig", "Clear the grey rows, fast"),
        Mode::Zen => ("Zen", "No hurry and no end"),
        Mode::Versus => return,
    };
    canvas.text(name, 56.0, side.top() - 4.0, 40.0, TEXT).bold();
    canvas.text(goal, 56.0, side.top() + 48.0, 20.0, MUTED);
}

/// Lists a player's keys from this top left corner. A bot has none.
pub fn keys(canvas: &mut Canvas, side: Side, left: f32, top: f32) {
    let hints = [
        (Action::Left, "Move left"),
        (Action::Right, "Move right"),
        (Action::Rotate(Turn::Clockwise), "Turn right"),
        (Action::Rotate(Turn::Anticlockwise), "Turn left"),
        (Action::SoftDrop, "Soft drop"),
        (Action::HardDrop, "Hard drop"),
        (Action::Hold, "Hold"),
    ];
    let cap = 104.0;
    for (index, (action, what)) in hints.into_iter().enumerate() {
        let Some(key) = canvas.view().label(side.player, action.id()).map(str::to_owned) else { continue };
        let y = top + 16.0 + index as f32 * 38.0;
        canvas.rect(left, y - 16.0, cap, 32.0, PANEL).radius(8.0);
        canvas.text(key, left + cap / 2.0, y, LABEL, TEXT.mix(NIGHT, 0.15)).medium().center().fit(cap - 8.0);
        canvas.text(what, left + cap + 12.0, y, LABEL, MUTED).middle();
    }
}
