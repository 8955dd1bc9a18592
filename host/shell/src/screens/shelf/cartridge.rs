//! How a cartridge looks, and the other things that stand among them.

use multicart_engine::cartridge::Kind;
use multicart_sdk::{Color, Weight, console::Area};

use super::finder::ShelfItem;
use crate::{
    catalog::Entry,
    screens::{
        Ui, icons,
        theme::{AMBER, BACK, CYAN, DANGER, LINE, MUTED, PANEL, RAISED, SMALL, TEXT, accent_of, area, inset},
    },
};

/// The names of the zones of the two buttons on the cartridge that the mouse points at.
pub const STAR: &str = "cartridge-star";
pub const MORE: &str = "cartridge-more";
const PINS: f32 = 8.0;

/// What is shown on an item besides its cover.
#[derive(Clone, Copy)]
pub struct Marks {
    pub is_chosen: bool,
    pub is_waiting: bool,
    pub is_favourite: bool,
    /// The mouse cannot reach the hints without passing over other games, so it gets buttons on the cartridge.
    pub has_buttons: bool,
}

pub fn accent(item: &ShelfItem) -> Color {
    item.entry().map_or(CYAN, accent_of_entry)
}

fn accent_of_entry(entry: &Entry) -> Color {
    entry.playable().map_or(DANGER, |manifest| accent_of(manifest))
}

/// Draws it standing on the bottom of its room.
pub fn draw(ui: &mut Ui, item: &ShelfItem, room: Area, marks: Marks) {
    let (accent, is_lit, is_large) = (accent(item), marks.is_chosen && ui.active, room.height > 200.0);
    let body = Area { height: room.height - if item.entry().is_some() { PINS } else { 0.0 }, ..room };
    let cover = if is_large {
        area(body.x + 9.0, body.y + 28.0, 176.0, 132.0)
    } else {
        area(body.x + 8.0, body.y + 12.0, 136.0, 102.0)
    };
    let plastic = if is_lit { RAISED.mix(accent, 0.3) } else { RAISED.mix(accent, 0.06) };
    match item {
        ShelfItem::Game(entry) => {
            draw_pins(ui, body, is_lit);
            ui.fill(body, plastic).gradient(plastic.mix(BACK, 0.35));
            for groove in if is_large { &[9.0, 16.0][..] } else { &[5.0][..] } {
                ui.rect(body.x + body.width / 2.0 - 28.0, body.y + groove, 56.0, 3.0, BACK.alpha(0.55))
                    .radius(1.5);
            }
            draw_cover(ui, entry, cover);
            ui.rect(cover.x, cover.y + cover.height, cover.width, 3.0, accent);
            draw_marks(ui, cover, marks, accent);
        }
        ShelfItem::Folder { samples, .. } => {
            ui.fill(body, if is_lit { plastic } else { PANEL });
            draw_folder(ui, samples, cover);
        }
        ShelfItem::AddGames => {
            ui.fill(body, if is_lit { plastic } else { PANEL.alpha(0.6) });
            let (x, y, ink) = (
                cover.x + cover.width / 2.0,
                cover.y + cover.height / 2.0,
                if is_lit { TEXT } else { MUTED },
            );
            ui.circle(x, y, 32.0, ink).outline(3.0);
            ui.line((x - 14.0, y), (x + 14.0, y), 4.0, ink);
            ui.line((x, y - 14.0), (x, y + 14.0), 4.0, ink);
        }
    }
    let middle =
        (body.x + body.width / 2.0, (cover.y + cover.height + room.y + room.height - PINS) / 2.0 + 1.0);
    let (size, weight) = if is_large { (20.0, Weight::Bold) } else { (SMALL, Weight::Medium) };
    ui.label(&item.title(), middle, cover.width + 4.0, size, weight, if is_lit { TEXT } else { MUTED })
        .center();
    if is_lit {
        ui.fill(inset(body, -4.0), accent).radius(16.0).outline(4.0);
        ui.fill(body, TEXT).outline(1.5);
    } else {
        ui.fill(body, if marks.is_chosen { MUTED } else { LINE }).outline(1.0);
    }
}

fn draw_pins(ui: &mut Ui, body: Area, is_lit: bool) {
    let (left, top) = (body.x + body.width / 2.0 - 48.0, body.y + body.height);
    ui.rect(left - 6.0, top, 108.0, PINS, PANEL);
    for pin in 0..8 {
        let gold = AMBER.mix(PANEL, if is_lit { 0.2 } else { 0.65 });
        ui.rect(left + 3.0 + pin as f32 * 12.0, top + 1.0, 6.0, PINS - 1.0, gold);
    }
}

fn draw_marks(ui: &mut Ui, cover: Area, marks: Marks, accent: Color) {
    if marks.is_waiting {
        let tag = area(cover.x + 6.0, cover.y + cover.height - 34.0, 120.0, 28.0);
        ui.fill(tag, BACK).radius(14.0);
        ui.fill(tag, accent).radius(14.0).outline(1.5);
        ui.group(|canvas| icons::play(canvas, 0.0, 0.0, accent))
            .scale(0.75, 0.0, 0.0)
            .offset(tag.x + 16.0, tag.y + 14.0);
        ui.text("Continue", tag.x + 29.0, tag.y + 14.0, SMALL, TEXT).medium().middle();
    }
    let (left, right, y) = (cover.x + 20.0, cover.x + cover.width - 20.0, cover.y + 20.0);
    if marks.is_favourite || marks.has_buttons {
        ui.circle(right, y, 16.0, BACK.alpha(0.9));
        icons::star(ui, right, y, if marks.is_favourite { AMBER } else { MUTED });
    }
    if marks.has_buttons {
        ui.circle(left, y, 16.0, BACK.alpha(0.9));
        icons::dots(ui, left, y, TEXT);
        ui.zone(area(left - 20.0, cover.y, 40.0, 40.0), MORE, 0);
        ui.zone(area(right - 20.0, cover.y, 40.0, 40.0), STAR, 0);
    }
}

/// A folder with the covers of its first games in it.
fn draw_folder(ui: &mut Ui, samples: &[Entry], place: Area) {
    let (card, tab) = (RAISED.mix(CYAN, 0.6), 10.0);
    ui.rect(place.x, place.y, place.width * 0.4, tab * 2.0, card).radius(6.0);
    ui.rect(place.x, place.y + tab, place.width, place.height - tab, card).radius(6.0);
    let height = ((place.height - tab - 12.0) / 2.0).floor();
    let width = (height * 4.0 / 3.0).round();
    for cell in 0..4 {
        let x = place.x + place.width / 2.0 + if cell % 2 == 0 { -width - 2.0 } else { 2.0 };
        let small = area(x, place.y + tab + 4.0 + (cell / 2) as f32 * (height + 4.0), width, height);
        match samples.get(cell) {
            Some(entry) => draw_cover(ui, entry, small),
            None => _ = ui.fill(small, BACK.alpha(0.3)).radius(0.0),
        }
    }
}

/// Fills an area of 4 by 3 with a cartridge's own cover, or with one made from its title and colour.
pub fn draw_cover(ui: &mut Ui, entry: &Entry, place: Area) {
    let (accent, unit) = (accent_of_entry(entry), place.width / 8.0);
    let (x, y) = (place.x + place.width / 2.0, place.y + place.height / 2.0);
    if let Some(name) = entry.cover_name() {
        ui.fill(place, BACK).radius(0.0);
        // A WASM-4 game's picture is of its square screen.
        let width = if entry.kind() == Kind::Wasm4 { place.height } else { place.width };
        ui.sprite(&name, x - width / 2.0, place.y, width, place.height);
    } else if entry.problem.is_some() {
        ui.fill(place, BACK).radius(0.0);
        ui.group(|canvas| icons::warning(canvas, x, y, accent)).scale(unit / 8.0, x, y);
    } else {
        ui.fill(place, BACK.mix(accent, 0.42)).radius(0.0).gradient(BACK.mix(accent, 0.1));
        // Each id has a pattern of its own, so that games with the same initials and one colour still differ.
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
        let title = entry.title();
        let initials = title.split_whitespace().filter_map(|word| word.chars().next()).take(2);
        ui.text(String::from_iter(initials).to_uppercase(), x, y, unit * 3.0, TEXT).bold().center();
    }
}
