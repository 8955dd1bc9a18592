//! How to play: the cartridge's own words, and the controls on the device in hand.

use multicart_engine::cartridge::Manifest;
use multicart_sdk::{Weight, console::Area};

use super::hints::{cap, cap_width};
use crate::{
    screens::{
        Context, Device, Nav, Ui,
        input::Binding,
        theme::{BODY, LINE, MUTED, SMALL, TEXT, area},
    },
    settings::KeySet,
};

const PITCH: f32 = 38.0;
/// More than this, in two columns, would leave no room for the words.
const MOST_CONTROLS: usize = 12;

/// `seats` are those of the people who play. Two people get a cap each, side by side.
pub fn draw_help(ui: &mut Ui, place: Area, manifest: &Manifest, mode: &str, seats: &[KeySet], cx: &Context) {
    let (left, width) = (place.x + 24.0, place.width - 48.0);
    ui.panel(place);
    ui.text("How to play", left, place.y + 36.0, BODY, TEXT).bold().middle();
    if seats.len() > 1 && cx.device() == Device::Keyboard {
        let right = ui.text("Keys of player 1, then 2", left + width, place.y + 36.0, SMALL, MUTED);
        right.middle().align(multicart_sdk::Align::Right);
    }
    let controls = controls(manifest, mode, seats, cx);
    let lines = controls.len().div_ceil(2);
    let room = place.height - 96.0 - lines as f32 * PITCH;
    let words = if manifest.help.is_empty() { &manifest.description } else { &manifest.help };
    let top =
        (place.y + 80.0 + ui.paragraph(words, area(left, place.y + 64.0, width, room), SMALL, MUTED)).round();
    ui.rect(left, top - 4.0, width, 1.0, LINE.alpha(0.6));
    for (index, (title, caps)) in controls.iter().enumerate() {
        let (column, y) = (
            left + (index / lines) as f32 * (width / 2.0 + 12.0),
            top + 26.0 + (index % lines) as f32 * PITCH,
        );
        let caps_width: f32 = caps.iter().map(|name| cap_width(ui, name) + 4.0).sum();
        let start = column + width / 2.0 - 8.0 - caps_width;
        ui.label(title, (column, y), start - column - 4.0, SMALL, Weight::Regular, TEXT);
        caps.iter().fold(start, |x, name| x + cap(ui, name, x, y) + 4.0);
    }
}

fn controls(manifest: &Manifest, mode: &str, seats: &[KeySet], cx: &Context) -> Vec<(String, Vec<String>)> {
    let settings = cx.settings.get().game(&manifest.id);
    let control = |action| {
        let bindings = seats.iter().map(|seat| Binding::new(action, settings, *seat));
        let mut caps: Vec<_> =
            bindings.filter_map(|binding| binding.label(cx.device(), |key| cx.key_label(key))).collect();
        caps.dedup();
        (!caps.is_empty()).then(|| (action.title.clone(), caps))
    };
    let own = [("Pause".into(), vec![cx.nav_label(Nav::Start)]), ("Rewind".into(), vec![cx.rewind_label()])];
    manifest.actions_in(mode).filter_map(control).take(MOST_CONTROLS).chain(own).collect()
}
