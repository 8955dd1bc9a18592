//! What the viewer draws around the game: the pressed buttons, the seek bar and the controls.

use multicart_engine::{cartridge::title_from, play::Replay};
use multicart_sdk::{
    Align, Color, Weight,
    console::{Area, POINTER, Picture},
    format_time, ticks_to_millis,
};

use super::transport::{Transport, ViewerControl};
use crate::screens::{
    Spot, Ui,
    choices::subtitle,
    icons,
    theme::{BACK, BODY, HEADING, LINE, MUTED, RAISED, SMALL, TEXT, area},
};

const GAME: Area = area(32.0, 24.0, 960.0, 540.0);
const SIDE: Area = area(1016.0, 24.0, 232.0, 540.0);
const SEEK_BAR: Area = area(32.0, 572.0, 1216.0, 32.0);
/// The top of the row of buttons.
const ROW: f32 = 608.0;
const BUTTON: f32 = 44.0;
const CHIP: f32 = 28.0;
/// A tap stays lit for this many sixtieths of a second while the replay plays, or nobody would see it.
const LINGER: f64 = 6.0;

const SEEK_ZONE: &str = "seek";
const CONTROL_ZONE: &str = "control";
pub const PLAY_ON_ZONE: &str = "play-on";

/// The buttons, each with its left edge.
const CONTROLS: [(ViewerControl, f32); 5] = [
    (ViewerControl::Step(-1), 32.0),
    (ViewerControl::PlayOrPause, 84.0),
    (ViewerControl::Step(1), 136.0),
    (ViewerControl::Slower, 792.0),
    (ViewerControl::Faster, 948.0),
];

/// What a click does there.
pub fn control_at(spot: Spot) -> Option<ViewerControl> {
    match spot.name {
        CONTROL_ZONE => Some(CONTROLS[spot.index].0),
        _ => seek_at(spot),
    }
}

/// What a drag does there.
pub fn seek_at(spot: Spot) -> Option<ViewerControl> {
    (spot.name == SEEK_ZONE).then_some(ViewerControl::Seek(spot.along))
}

pub fn draw(ui: &mut Ui, replay: &Replay, transport: &Transport, picture: &Picture) {
    ui.clear(BACK);
    ui.thumbnail(picture, GAME);
    ui.zone(GAME, CONTROL_ZONE, 1);
    draw_players(ui, replay, transport);
    draw_seek_bar(ui, transport);
    draw_controls(ui, transport);

    let place = area(SIDE.x, ROW, SIDE.width, BUTTON);
    let possible = !replay.status().outcome.is_over();
    ui.fill(place, RAISED.alpha(if possible { 1.0 } else { 0.4 }));
    let (words, color) = if possible { ("Play on from here", TEXT) } else { ("The game is over", MUTED) };
    ui.text(words, place.x + place.width / 2.0, ROW + BUTTON / 2.0, SMALL, color).medium().center();
    ui.zone(place, PLAY_ON_ZONE, 0);
}

/// Each player's actions, with those that are pressed lit.
fn draw_players(ui: &mut Ui, replay: &Replay, transport: &Transport) {
    let (manifest, plan, accent) = (replay.bundle().manifest(), replay.plan(), ui.accent);
    ui.label("Replay", (SIDE.x, SIDE.y + 14.0), SIDE.width, HEADING, Weight::Bold, TEXT);
    let about = area(SIDE.x, SIDE.y + 36.0, SIDE.width, 56.0);
    let top = about.y + ui.paragraph(&subtitle(manifest, plan), about, SMALL, MUTED).round() + 12.0;
    let room = ((SIDE.y + SIDE.height + 4.0 - top) / plan.seats.len() as f32).floor();

    let is_retired = |id: &str| manifest.actions.iter().any(|action| action.retired && action.id == id);
    let actions = plan.actions.iter().filter(|id| (manifest.pointer || *id != POINTER) && !is_retired(id));
    let actions: Vec<_> = actions.collect();
    let most_rows = ((room - 36.0) / (CHIP + 4.0)) as usize;
    let columns = if actions.len() > most_rows { 2 } else { 1 };
    let pitch = ((room - 36.0) / actions.len().div_ceil(columns) as f32).clamp(CHIP + 4.0, 48.0).floor();
    let width = (SIDE.width + 4.0) / columns as f32 - 4.0;
    let linger = if transport.is_playing() { (LINGER * transport.speed().min(2.0)) as u32 } else { 1 };
    for (player, name) in plan.players().zip(replay.names()) {
        let top = top + player.index() as f32 * room;
        ui.label(&name, (SIDE.x, top + 16.0), SIDE.width, SMALL, Weight::Bold, TEXT);
        let pressed = if transport.is_at_end() { Vec::new() } else { replay.pressed(player, linger) };
        for (index, id) in actions.iter().copied().take(most_rows * columns).enumerate() {
            let (column, row) = ((index % columns) as f32, (index / columns) as f32);
            let chip = area(SIDE.x + column * (width + 4.0), top + 36.0 + row * pitch, width, pitch - 4.0);
            let (fill, ink) = if pressed.contains(&id.as_str()) { (accent, BACK) } else { (RAISED, MUTED) };
            // A title that does not fit gives way to the id, which is often shorter.
            let fits = |title: &str| ui.width_of(title, SMALL, Weight::Medium) <= width - 8.0;
            let action = manifest.actions.iter().find(|action| action.id == *id && fits(&action.title));
            let title = action.map_or_else(|| title_from(id), |action| action.title.clone());
            ui.fill(chip, fill).radius(8.0);
            let middle = (chip.x + width / 2.0, chip.y + chip.height / 2.0);
            ui.label(&title, middle, width - 8.0, SMALL, Weight::Medium, ink).center();
        }
    }
}

fn draw_seek_bar(ui: &mut Ui, transport: &Transport) {
    let share = if transport.is_at_end() { 1.0 } else { transport.tick() as f32 / transport.length() as f32 };
    let (y, done, accent) = (SEEK_BAR.y + SEEK_BAR.height / 2.0, (share * SEEK_BAR.width).round(), ui.accent);
    ui.rect(SEEK_BAR.x, y - 3.0, SEEK_BAR.width, 6.0, LINE).radius(3.0);
    ui.rect(SEEK_BAR.x, y - 3.0, done, 6.0, accent).radius(3.0);
    ui.circle(SEEK_BAR.x + done, y, 9.0, TEXT);
    ui.zone(SEEK_BAR, SEEK_ZONE, 0);
}

fn draw_controls(ui: &mut Ui, transport: &Transport) {
    let (y, accent) = (ROW + BUTTON / 2.0, ui.accent);
    for (index, (control, left)) in CONTROLS.into_iter().enumerate() {
        let (place, x) = (area(left, ROW, BUTTON, BUTTON), left + BUTTON / 2.0);
        ui.fill(place, if control == ViewerControl::PlayOrPause { accent } else { RAISED });
        ui.zone(place, CONTROL_ZONE, index);
        match control {
            ViewerControl::PlayOrPause if transport.is_playing() => {
                [x - 4.5, x + 4.5].into_iter().for_each(|x| upright(ui, x, y, 5.0, BACK));
            }
            ViewerControl::PlayOrPause => icons::play(ui, x, y, BACK),
            ViewerControl::Step(ticks) => {
                icons::chevron(ui, x - 3.0 * ticks as f32, y, ticks as f32, TEXT);
                upright(ui, x + 5.5 * ticks as f32, y, 3.0, TEXT);
            }
            _ => {
                _ = ui
                    .text(if control == ViewerControl::Faster { "+" } else { "−" }, x, y, HEADING, TEXT)
                    .center()
            }
        }
    }
    ui.text(format!("{}×", transport.speed()), 892.0, y, BODY, TEXT).bold().center();

    let time = |ticks| format_time(ticks_to_millis(ticks));
    let whole = time(transport.length());
    let right = 200.0 + ui.width_of(&whole, BODY, Weight::Bold).ceil();
    ui.text(time(transport.tick()), right, y, BODY, TEXT).bold().middle().align(Align::Right);
    ui.text(format!("/ {whole}"), right + 8.0, y, BODY, MUTED).middle();
}

fn upright(ui: &mut Ui, x: f32, y: f32, width: f32, color: Color) {
    ui.rect(x - width / 2.0, y - 8.0, width, 16.0, color).radius(1.5);
}
