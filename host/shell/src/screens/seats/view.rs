//! How the seats look: a card for each.

use multicart_engine::cartridge::title_from;
use multicart_sdk::{Color, WIDTH, Weight, console::Area};

use super::{BUTTON, Focus, GEAR, NAME, SeatsScreen, table::Taker};
use crate::screens::{
    Context, Nav, Ui, choices, icons,
    input::Gear,
    theme::{BACK, BODY, CONTENT, DANGER, LINE, MUTED, PANEL, RAISED, SMALL, TEXT, TITLE, area},
};

const CARD: Area = area(0.0, 144.0, 270.0, 336.0);
const GAP: f32 = 24.0;

pub fn draw(screen: &SeatsScreen, ui: &mut Ui, cx: &Context) {
    let (manifest, seats) = (&screen.manifest, &screen.seating.seats);
    let mode = choices::mode(manifest, cx.settings.get().game(&manifest.id));
    let mode = if manifest.modes.len() > 1 { format!(" · {}", mode.title) } else { String::new() };
    ui.backdrop();
    ui.title("Who is playing?", &format!("{}{mode}", manifest.title));
    let left = (WIDTH - seats.len() as f32 * (CARD.width + GAP) + GAP) / 2.0;
    for seat in 0..seats.len() {
        draw_seat(screen, ui, Area { x: left + seat as f32 * (CARD.width + GAP), ..CARD }, seat, cx);
    }
    let (advice, color) =
        screen.seating.obstacle(cx).map_or_else(|| (invitation(screen, cx), MUTED), |it| (it, DANGER));
    ui.label(&advice, (WIDTH / 2.0, 520.0), CONTENT.width, BODY, Weight::Regular, color).center();
    let accent = ui.accent;
    for (index, (focus, label)) in
        [(Focus::Play, "Play"), (Focus::NewPlayer, "New player")].into_iter().enumerate()
    {
        let place = area(
            WIDTH / 2.0 - CARD.width - GAP / 2.0 + index as f32 * (CARD.width + GAP),
            568.0,
            CARD.width,
            56.0,
        );
        let (x, y) = (place.x + place.width / 2.0, place.y + place.height / 2.0);
        ui.fill(place, PANEL.mix(LINE, 0.16));
        if screen.focus == focus {
            ui.focus(place);
        }
        if focus == Focus::Play {
            icons::play(ui, x - 36.0, y, accent);
            ui.text(label, x + 8.0, y, BODY, TEXT).bold().center();
        } else {
            ui.text(label, x, y, BODY, TEXT).medium().center();
        }
        ui.zone(place, BUTTON, index);
    }
}

fn invitation(screen: &SeatsScreen, cx: &Context) -> String {
    let free = cx
        .pads()
        .iter()
        .find(|pad| screen.seating.seats.iter().all(|it| it.gear() != Some(Gear::Pad(**pad))));
    match (screen.seating.seat_for_pad(), free) {
        (None, _) => "Every seat is taken.".into(),
        (Some(_), Some(pad)) => {
            let button = Nav::Confirm.button(cx.settings.get().pad.swap_confirm);
            format!("Press {} on a pad to take a seat.", pad.kind.label(button))
        }
        (Some(_), None) => "Plug in a pad to take a seat. Two can share the keyboard.".into(),
    }
}

fn draw_seat(screen: &SeatsScreen, ui: &mut Ui, card: Area, seat: usize, cx: &Context) {
    let (seats, accent) = (&screen.seating.seats, ui.accent);
    let (x, y) = (card.x + card.width / 2.0, card.y + 104.0);
    let number = 1 + seats[..seat].iter().filter(|seat| **seat != Taker::Nobody).count();
    ui.panel(card);
    match &seats[seat] {
        Taker::Nobody => _ = ui.circle(x, y, 56.0, LINE).outline(3.0),
        taker => {
            let (fill, ink) = if taker.profile().is_some() { (accent, BACK) } else { (RAISED, MUTED) };
            ui.circle(x, y, 56.0, fill);
            ui.text(number, x, y, TITLE + 16.0, ink).bold().center();
        }
    }
    let line = |y| area(card.x + 12.0, card.y + y, card.width - 24.0, 48.0);
    let (name, gear) = (line(212.0), line(272.0));
    if let Some(profile) = seats[seat].profile() {
        chooser(ui, name, &cx.settings.get().names.of(profile), TEXT, screen.focus == Focus::Name(seat));
        ui.zone(name, NAME, seat);
    } else {
        ui.text("Free seat", x, name.y + 24.0, SMALL, MUTED).center();
    }
    let words = match &seats[seat] {
        Taker::Nobody => "Nobody".into(),
        Taker::Cpu(level) => format!("{} CPU", title_from(level)),
        Taker::Person(_, Gear::Any) => "Keys or a pad".into(),
        Taker::Person(_, Gear::Keyboard) => "Keyboard".into(),
        Taker::Person(_, Gear::Passed) => "Pass it around".into(),
        Taker::Person(_, Gear::Pad(pad)) => {
            format!("Pad {}", 1 + cx.pads().iter().take_while(|it| *it != pad).count())
        }
    };
    chooser(ui, gear, &words, MUTED, screen.focus == Focus::Gear(seat));
    ui.zone(gear, GEAR, seat);
}

fn chooser(ui: &mut Ui, place: Area, words: &str, color: Color, focused: bool) {
    let (y, arrows) = (place.y + place.height / 2.0, if focused { ui.accent } else { MUTED });
    ui.fill(place, PANEL.mix(LINE, 0.16));
    if focused {
        ui.focus(place);
    }
    icons::chevron(ui, place.x + 18.0, y, -1.0, arrows);
    icons::chevron(ui, place.x + place.width - 18.0, y, 1.0, arrows);
    ui.label(words, (place.x + place.width / 2.0, y), place.width - 64.0, BODY, Weight::Medium, color)
        .center();
}
