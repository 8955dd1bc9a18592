//! How to play: the cartridge's own words, and the controls on the device in hand.

use multicart_engine::cartridge::Manifest;
use multicart_sdk::{Weight, console::Area};

use super::hints::{cap, cap_width};
use crate::screens::{
    Context, Device, Nav, Ui,
    input::{AxisBinding, Binding, BindingSets},
    theme::{BODY, LINE, MUTED, SMALL, TEXT, area},
};

const PITCH: f32 = 38.0;
/// More than this, in two columns, would leave no room for the words.
const MOST_CONTROLS: usize = 13;

/// `layouts` are those of the people who play. Several get a cap each, side by side.
pub fn draw_help(
    ui: &mut Ui,
    place: Area,
    manifest: &Manifest,
    mode: &str,
    layouts: &[BindingSets],
    cx: &Context,
) {
    let (left, width) = (place.x + 24.0, place.width - 48.0);
    ui.panel(place);
    ui.text("How to play", left, place.y + 36.0, BODY, TEXT).bold().middle();
    let on_keys = cx.device() == Device::Keyboard && layouts.iter().any(|layout| layout.has_keys);
    let layouts: Vec<_> = layouts.iter().filter(|layout| layout.has_keys || !on_keys).copied().collect();
    if layouts.len() > 1 && on_keys {
        let right = ui.text("Keys of the first, then the second", left + width, place.y + 36.0, SMALL, MUTED);
        right.middle().align(multicart_sdk::Align::Right);
    }
    let controls = controls(manifest, mode, &layouts, cx);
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

fn controls(
    manifest: &Manifest,
    mode: &str,
    layouts: &[BindingSets],
    cx: &Context,
) -> Vec<(String, Vec<String>)> {
    let (settings, key_label) = (cx.settings.get().game(&manifest.id), |key: &str| cx.key_label(key));
    let control = |title: &String, label: &dyn Fn(BindingSets) -> Option<String>| {
        let mut caps: Vec<_> = layouts.iter().copied().filter_map(label).collect();
        caps.dedup();
        (!caps.is_empty()).then(|| (title.clone(), caps))
    };
    let axes = manifest.axes_in(mode).filter_map(|axis| {
        control(&axis.title, &|layout| {
            AxisBinding::new(axis, manifest, settings, layout).label(cx.device(), key_label)
        })
    });
    let actions = manifest.actions_in(mode).filter_map(|action| {
        control(&action.title, &|layout| Binding::new(action, settings, layout).label(cx.device(), key_label))
    });
    let own = [
        ("Pause", cx.nav_label(Nav::Start)),
        ("Rewind", cx.rewind_label()),
        ("Start again", cx.again_label()),
    ];
    axes.chain(actions).take(MOST_CONTROLS).chain(own.map(|(title, cap)| (title.into(), vec![cap]))).collect()
}
