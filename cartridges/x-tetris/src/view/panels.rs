//! What stands around the fields: the stock, each player's figures, and the hints.

use multicart_blocks::{Frame, Piece};
use multicart_sdk::{Align, Canvas, HEIGHT, WIDTH, Weight, ease_out};

use super::{EDGE, FLIP, PANEL, Place, QUIET, SKIN, TEXT, WELL, aim::rows_in_reach};
use crate::{
    XTetris,
    layout::{Layout, TOP},
    rules::{INVERTING_ROWS, POINTS},
    stock::Stock,
};

pub fn stock(game: &XTetris, canvas: &mut Canvas) {
    let (table, place) = (&game.table, Place::of(game, game.table.turn));
    let choice = table.side().choice;
    let pointer = game.hands[table.turn.index()].pointer.filter(|_| place.active);
    for (index, (kind, card)) in place.layout.cards().enumerate() {
        let [x, y, width, height] = card.floats();
        if index == 0 {
            canvas.text("Stock", x + 4.0, y - 28.0, 24.0, TEXT).bold().middle();
            let left = format!("{} left", table.stock.total());
            canvas.text(left, x + width - 4.0, y - 26.0, 20.0, QUIET).medium().align(Align::Right).middle();
        }
        let count = table.stock.count(kind);
        let chosen = place.active && kind == choice.kind;
        let lit = chosen || count > 0 && pointer.is_some_and(|pointer| card.contains(pointer));
        canvas
            .rect(
                x,
                y,
                width,
                height,
                if lit { EDGE } else { PANEL.alpha(if count > 0 { 1.0 } else { 0.4 }) },
            )
            .radius(12.0);
        // The chosen piece lies as it will fall, so that a click that turns it is seen where it was made.
        let shape = kind.shape(if chosen { choice.rotation } else { 0 });
        let cell = if shape.height > 2 { 56.0 / shape.height.max(3) as f32 } else { 18.0 }.floor();
        let left = x + 52.0 - shape.width as f32 * cell / 2.0;
        let frame = Frame { left, floor: y + (height + shape.height as f32 * cell) / 2.0, cell };
        let piece = Piece::at(kind, if chosen { choice.rotation } else { 0 }, 0, 0);
        canvas.group(|canvas| SKIN.piece(canvas, frame, piece)).alpha(if count > 0 { 1.0 } else { 0.2 });
        let right = x + width - 16.0;
        canvas
            .text(count, right, y + 30.0, 28.0, if count > 0 { TEXT } else { QUIET })
            .bold()
            .align(Align::Right)
            .middle();
        let (bar, share) = (width - 120.0, f32::from(count) / f32::from(Stock::each(table.sides.len())));
        canvas.rect(right - bar, y + 52.0, bar, 4.0, WELL).radius(2.0);
        canvas.rect(right - bar, y + 52.0, bar * share.min(1.0), 4.0, SKIN.color(kind)).radius(2.0);
        if chosen {
            canvas.rect(x, y, width, height, place.color).radius(12.0).outline(3.0);
            // It points to the field that the piece is for.
            let (edge, tip) =
                if place.frame.left < x { (x + 1.0, x - 10.0) } else { (x + width - 1.0, x + width + 10.0) };
            canvas.triangle([(edge, y + 25.0), (tip, y + 36.0), (edge, y + 47.0)], place.color);
        }
    }
}

pub fn figures(game: &XTetris, canvas: &mut Canvas, place: Place) {
    let [x, y, width, _] = place.layout.panel(place.player).floats();
    let (score, show) =
        (game.table.sides[place.player.index()].score, &game.show.sides[place.player.index()]);
    let (middle, inner) = (x + width / 2.0, width - 24.0);
    let is_versus = matches!(place.layout, Layout::Versus);
    let lit = is_versus && place.active;
    canvas.rect(x, y + 56.0, width, 152.0, if lit { place.color } else { PANEL }).radius(12.0);
    let name = shortened(canvas, canvas.view().name(place.player), 20.0, inner);
    canvas.text(name, middle, y + 84.0, 20.0, if lit { WELL } else { place.color }).bold().center();
    let pop = show
        .cleared
        .filter(|_| !canvas.view().reduced_motion)
        .map_or(1.0, |(tick, _)| ease_out(canvas.animate(tick, 200)));
    let figure = canvas.group(|canvas| {
        _ = canvas
            .text(score, middle, y + 132.0, 56.0, if lit { WELL } else { TEXT })
            .bold()
            .center()
            .fit(inner)
    });
    figure.scale(1.3 - 0.3 * pop, middle, y + 132.0);
    let (note, color) = match canvas.view().best {
        _ if lit => ("To move".into(), WELL),
        _ if is_versus => ("points".into(), QUIET),
        Some(best) if score > best => ("New best!".into(), place.color),
        Some(best) => (format!("Best {best}"), QUIET),
        None => ("points".into(), QUIET),
    };
    canvas.text(note, middle, y + 182.0, 20.0, color).medium().center().fit(inner);
    if !is_versus {
        canvas.text("X-Tetris", x + 4.0, y + 28.0, 24.0, TEXT).bold().middle();
    } else if !place.active && !game.table.outcome.is_over() {
        canvas.text("Waiting", place.middle(), TOP as f32 + 64.0, 20.0, QUIET).medium().center();
    }
    tally(game, canvas, place, y + 216.0);
}

/// What each clear is worth and how many the player has made. The one within reach is lit.
fn tally(game: &XTetris, canvas: &mut Canvas, place: Place, top: f32) {
    let [x, _, width, _] = place.layout.panel(place.player).floats();
    let in_reach = if place.active { rows_in_reach(&game.table).count() } else { 0 };
    let made = game.show.sides[place.player.index()].tally;
    for rows in 1..=4_u32 {
        let y = top + (rows - 1) as f32 * 80.0;
        canvas.rect(x, y, width, 72.0, PANEL).radius(12.0);
        if rows == in_reach {
            canvas.rect(x, y, width, 72.0, place.color).radius(12.0).outline(3.0);
        }
        let (left, right) = (x + 16.0, x + width - 16.0);
        canvas
            .text(format_args!("{rows} row{}", if rows > 1 { "s" } else { "" }), left, y + 24.0, 20.0, TEXT)
            .medium()
            .middle();
        let points = POINTS[rows as usize];
        if rows >= INVERTING_ROWS && game.table.opponent().is_some() {
            canvas.text(format_args!("+{points}, inverts"), left, y + 50.0, 18.0, FLIP).middle();
        } else {
            canvas.text(format_args!("+{points}"), left, y + 50.0, 18.0, QUIET).middle();
        }
        let count = made[rows as usize];
        let color = if count > 0 { place.color } else { QUIET };
        canvas
            .text(format_args!("×{count}"), right, y + 24.0, 20.0, color)
            .bold()
            .align(Align::Right)
            .middle();
    }
    let pieces = game.show.sides[place.player.index()].pieces();
    canvas.rect(x, top + 320.0, width, 72.0, PANEL).radius(12.0);
    canvas.text("Pieces", x + 16.0, top + 356.0, 20.0, TEXT).medium().middle();
    canvas.text(pieces, x + width - 16.0, top + 356.0, 20.0, QUIET).bold().align(Align::Right).middle();
}

fn shortened(canvas: &Canvas, name: &str, size: f32, width: f32) -> String {
    let cuts = name.char_indices().rev().map(|(end, _)| format!("{}…", name[..end].trim_end()));
    let mut forms = std::iter::once(name.to_owned()).chain(cuts);
    forms.find(|form| canvas.measure(form, size, Weight::Bold, None).0 <= width).unwrap_or_default()
}

/// The controls of the player to move, or of the one who waits while a CPU moves. A pointer gets its own.
pub fn hints(game: &XTetris, canvas: &mut Canvas) {
    let table = &game.table;
    let mut players = [table.turn, table.turn.other()].into_iter().take(table.sides.len());
    let person = players.find(|&player| canvas.view().label(player, "drop").is_some());
    let Some(player) = person.filter(|_| !table.outcome.is_over()) else { return };
    let (layout, y) = (Layout::for_players(table.sides.len()), HEIGHT - 30.0);
    let by_mouse = game.hands[player.index()].pointer.and_then(|pointer| {
        if layout.field(player).contains(pointer) {
            Some("Click to drop. Click above the field to turn the piece.")
        } else if layout.lane(player).contains(pointer) {
            Some("Click to turn the piece. Click in the field to drop it.")
        } else {
            layout
                .cards()
                .any(|(_, card)| card.contains(pointer))
                .then_some("Click a piece to choose it, and again to turn it.")
        }
    });
    if let Some(hint) = by_mouse.filter(|_| game.show.sides[player.index()].uses_mouse) {
        canvas.text(hint, WIDTH / 2.0, y, 18.0, QUIET).center();
        return;
    }
    let groups: [(&[&str], _); 4] = [
        (&["previous-piece", "next-piece"], "Choose"),
        (&["left", "right"], "Move"),
        (&["rotate"], "Turn"),
        (&["drop"], "Drop"),
    ];
    let (mark, mut x) = (canvas.mark(), 0.0);
    for (actions, words) in groups {
        for action in actions {
            let Some(label) = canvas.view().label(player, action).map(str::to_owned) else { continue };
            let width = (canvas.measure(&label, 18.0, Weight::Medium, None).0 + 16.0).max(30.0).round();
            canvas.rect(x, y - 15.0, width, 30.0, EDGE).radius(6.0);
            canvas.text(label, x + width / 2.0, y, 18.0, TEXT).medium().center();
            x += width + 6.0;
        }
        canvas.text(words, x + 2.0, y, 18.0, QUIET).middle();
        x += canvas.measure(words, 18.0, Weight::Regular, None).0.round() + 34.0;
    }
    canvas.since(mark).offset(((WIDTH - x + 32.0) / 2.0).round(), 0.0);
}
