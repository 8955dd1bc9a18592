//! How a cartridge looks.

use multicart_sdk::{Color, Weight, console::Area};

use crate::{
    catalog::Entry,
    screens::{
        Ui, icons,
        theme::{AMBER, BACK, DANGER, LINE, MUTED, PANEL, RAISED, SMALL, TEXT, accent_of, area},
    },
};

/// The size of one that does not have the focus.
pub const SIZE: (f32, f32) = (208.0, 232.0);

pub fn accent(entry: &Entry) -> Color {
    entry.playable().map_or(DANGER, |manifest| accent_of(manifest))
}

/// Draws it standing on the origin. `lit` is how much of the focus it has, from 0 to 1.
pub fn draw(ui: &mut Ui, entry: &Entry, lit: f32, waiting: bool) {
    let ((width, height), accent) = (SIZE, accent(entry));
    let body = area(-width / 2.0, -height, width, height - 12.0);
    ui.rect(-72.0, -16.0, 144.0, 16.0, PANEL).radius(4.0);
    for pin in 0..10 {
        ui.rect(-62.0 + pin as f32 * 13.0, -10.0, 7.0, 10.0, AMBER.mix(PANEL, 0.65 - 0.45 * lit));
    }
    let plastic = RAISED.mix(accent, 0.08 + 0.14 * lit);
    ui.fill(body, plastic).radius(14.0).gradient(plastic.mix(BACK, 0.35));
    for groove in 0..2 {
        ui.rect(-32.0, body.y + 9.0 + groove as f32 * 7.0, 64.0, 3.0, BACK.alpha(0.55)).radius(1.5);
    }
    let cover = area(-92.0, body.y + 28.0, 184.0, 138.0);
    draw_cover(ui, entry, cover);
    ui.rect(cover.x, cover.y + cover.height, cover.width, 4.0, accent);
    ui.label(&entry.title(), (0.0, body.y + 195.0), cover.width, 20.0, Weight::Bold, MUTED.mix(TEXT, lit))
        .center();
    let ring = if ui.active { lit } else { 0.0 };
    ui.fill(body, LINE.mix(accent, ring)).radius(14.0).outline(1.0 + 2.0 * ring);
    if waiting {
        let tag = area(cover.x + 8.0, cover.y + cover.height - 36.0, 120.0, 28.0);
        ui.fill(tag, BACK).radius(14.0);
        ui.fill(tag, accent).radius(14.0).outline(1.5);
        ui.group(|canvas| icons::play(canvas, 0.0, 0.0, accent))
            .scale(0.75, 0.0, 0.0)
            .offset(tag.x + 16.0, tag.y + 14.0);
        ui.text("Continue", tag.x + 29.0, tag.y + 14.0, SMALL, TEXT).medium().middle();
    }
}

/// Fills an area of 4 by 3 with a cartridge's own cover, or with one made from its title and colour.
fn draw_cover(ui: &mut Ui, entry: &Entry, place: Area) {
    let (accent, unit) = (accent(entry), place.width / 8.0);
    let (x, y) = (place.x + place.width / 2.0, place.y + place.height / 2.0);
    if let Some(name) = entry.cover_name() {
        ui.fill(place, BACK).radius(0.0);
        ui.sprite(&name, place.x, place.y, place.width, place.height);
    } else if entry.problem.is_some() {
        ui.fill(place, BACK).radius(0.0);
        ui.group(|canvas| icons::warning(canvas, x, y, accent)).scale(unit / 8.0, x, y);
    } else {
        ui.fill(place, BACK.mix(accent, 0.42)).radius(0.0).gradient(BACK.mix(accent, 0.1));
        // Each id has a pattern of its own, so that games with one initial and one colour still differ.
        let pattern = blake3::hash(entry.id.as_bytes());
        for (cell, byte) in pattern.as_bytes().iter().enumerate().take(12) {
            let (left, top) =
                (place.x + (cell % 4) as f32 * 2.0 * unit, place.y + (cell / 4) as f32 * 2.0 * unit);
            let shape =
                ui.rect(left + unit * 0.2, top + unit * 0.2, unit * 1.6, unit * 1.6, accent.alpha(0.16));
            shape
                .radius(unit * [0.25, 0.8][usize::from(byte & 1)])
                .outline(unit * [0.0, 0.25][usize::from(byte >> 1 & 1)]);
        }
        let initial: String = entry.title().chars().take(1).flat_map(char::to_uppercase).collect();
        ui.text(initial, x, y, unit * 3.6, TEXT).bold().center();
    }
}
