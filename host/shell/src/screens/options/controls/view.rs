//! How the Controls screen looks.

use multicart_engine::{cartridge::Action, clash::BindingKind};
use multicart_media::input::{Button, StickSide};
use multicart_sdk::{WIDTH, Weight, console::Area};

use super::{ControlsScreen, ControlsTool, PLACE, PLACES, TOOL, pad_kind};
use crate::{
    screens::{
        Context, Ui, icons,
        theme::{BODY, CONTENT, DANGER, LINE, MARGIN, MUTED, PANEL, RAISED, SMALL, TEXT, area},
    },
    settings::KeySet,
};

const TOP: f32 = 168.0;
const PITCH: f32 = 52.0;
const ROW_HEIGHT: f32 = 48.0;
const SHOWN: usize = 8;
const PLACE_WIDTH: f32 = 132.0;
const STATUS_Y: f32 = 624.0;

pub fn draw(controls: &mut ControlsScreen, ui: &mut Ui, cx: &Context) {
    let count = controls.scheme().actions().count();
    let lowest = (controls.row + 1).saturating_sub(SHOWN);
    controls.first = controls.first.clamp(lowest, controls.row).min(count.saturating_sub(SHOWN));

    ui.backdrop();
    ui.title("Controls", &controls.manifest.title);
    draw_tools(controls, ui, cx);
    let accent = ui.accent;
    for (column, (kind, _)) in PLACES
        .into_iter()
        .enumerate()
        .filter(|(_, (kind, place))| *place == 0 && controls.scheme().has(*kind))
    {
        let heading = if kind == BindingKind::Key { "Keyboard" } else { "Gamepad" };
        ui.text(heading, column_x(column) + 4.0, TOP - 20.0, SMALL, accent).weight(Weight::Bold).middle();
    }
    for (row, action) in controls.scheme().actions().enumerate().skip(controls.first).take(SHOWN) {
        draw_action(controls, ui, cx, row, action);
    }
    if count > SHOWN {
        let (x, height) = (CONTENT.x + CONTENT.width + 8.0, SHOWN as f32 * PITCH - 4.0);
        let unit = height / count as f32;
        ui.rect(x, TOP, 4.0, height, PANEL).radius(2.0);
        ui.rect(x, TOP + controls.first as f32 * unit, 4.0, SHOWN as f32 * unit, MUTED.alpha(0.7))
            .radius(2.0);
    }
    match warning(controls, cx) {
        Some(warning) => {
            icons::warning(ui, MARGIN + 30.0, STATUS_Y, DANGER);
            ui.label(
                &warning,
                (MARGIN + 52.0, STATUS_Y),
                CONTENT.width - 52.0,
                BODY,
                Weight::Regular,
                DANGER,
            );
        }
        None => {
            let kept = |keys: &[&str], button| {
                let keys: Vec<_> = keys.iter().map(|key| cx.key_label(key)).collect();
                format!("{} or {}", keys.join(", "), pad_kind(cx).label(button))
            };
            let (pause, rewind) =
                (kept(&["Escape", "P"], Button::Start), kept(&["Backspace"], Button::Select));
            let note = match controls.seat {
                KeySet::Own(_) => format!("In every game, {pause} pauses, and {rewind} rewinds."),
                KeySet::Shared(_) => {
                    "These keys are for two people at one keyboard, whoever they are.".into()
                }
            };
            ui.text(note, MARGIN + 20.0, STATUS_Y, SMALL, MUTED).middle();
        }
    }
}

fn column_x(column: usize) -> f32 {
    let gap = if PLACES[column].0 == BindingKind::Key { 24.0 } else { 0.0 };
    CONTENT.x + CONTENT.width - (PLACES.len() - column) as f32 * (PLACE_WIDTH + 4.0) - gap
}

fn draw_tools(controls: &ControlsScreen, ui: &mut Ui, cx: &Context) {
    let (mut right, accent) = (WIDTH - MARGIN, ui.accent);
    for (index, tool) in controls.tools().into_iter().enumerate().rev() {
        let label = match tool {
            ControlsTool::KeySet(KeySet::Own(id)) => cx.settings.get().names.of(id),
            ControlsTool::KeySet(KeySet::Shared(half)) => format!("Shared keys {}", half.number()),
            ControlsTool::Reset => "Reset".into(),
        };
        let width = (ui.width_of(&label, BODY, Weight::Medium) + 48.0).round();
        let place = area(right - width, 32.0, width, 48.0);
        let open = tool == ControlsTool::KeySet(controls.seat);
        if tool == ControlsTool::Reset {
            ui.fill(place, RAISED);
        }
        if controls.tool == Some(tool) {
            ui.focus(place);
        } else if open {
            ui.rect(place.x + 24.0, 76.0, width - 48.0, 4.0, accent).radius(2.0);
        }
        let color = if open || tool == ControlsTool::Reset { TEXT } else { MUTED };
        ui.text(label, place.x + width / 2.0, 56.0, BODY, color).medium().center();
        ui.zone(place, TOOL, index);
        right -= width + if tool == ControlsTool::Reset { 32.0 } else { 8.0 };
    }
}

fn draw_action(controls: &ControlsScreen, ui: &mut Ui, cx: &Context, row: usize, action: &Action) {
    let (scheme, settings) = (controls.scheme(), controls.settings(cx));
    let line = Area { y: TOP + (row - controls.first) as f32 * PITCH, height: ROW_HEIGHT, ..CONTENT };
    let y = line.y + ROW_HEIGHT / 2.0;
    let focus = controls.focused(cx).filter(|_| row == controls.row).map(|(_, column)| column);
    ui.fill(line, PANEL);
    ui.label(&action.title, (line.x + 20.0, y), column_x(0) - line.x - 32.0, BODY, Weight::Medium, TEXT);
    for column in controls.columns(action, cx) {
        let (kind, index) = PLACES[column];
        let place = area(column_x(column), line.y + 4.0, PLACE_WIDTH, ROW_HEIGHT - 8.0);
        let name = scheme.bound(action, kind, settings).get(index).copied();
        let clashes = name.is_some_and(|name| scheme.clash(action, kind, name, settings).is_some());
        match name {
            Some(_) => ui.fill(place, if clashes { PANEL.mix(DANGER, 0.2) } else { RAISED.mix(LINE, 0.3) }),
            None => ui.fill(place, LINE.alpha(0.5)).outline(1.0),
        };
        if focus == Some(column) {
            ui.focus(place);
        }
        let indent = if clashes { 28.0 } else { 0.0 };
        if clashes {
            icons::warning(ui, place.x + 20.0, y, DANGER);
        }
        let (text, color) = name.map_or(("+".into(), MUTED), |name| (label(kind, name, cx), TEXT));
        let middle = place.x + (PLACE_WIDTH + indent) / 2.0;
        ui.label(&text, (middle, y), PLACE_WIDTH - 12.0 - indent, SMALL, Weight::Medium, color).center();
        ui.zone(place, PLACE, row * PLACES.len() + column);
    }
}

pub fn label(kind: BindingKind, name: &str, cx: &Context) -> String {
    match kind {
        BindingKind::Key => cx.key_label(name),
        BindingKind::Button => {
            let stick = StickSide::named(name).map_or(name, |stick| stick.label());
            name.parse().map_or(stick, |button| pad_kind(cx).label(button)).into()
        }
    }
}

/// The clash in the place that has the focus, or else the seat's first, or else an action left with nothing.
fn warning(controls: &ControlsScreen, cx: &Context) -> Option<String> {
    let (scheme, settings) = (controls.scheme(), controls.settings(cx));
    let clash = |action: &Action, kind: BindingKind, name: &str| {
        let (seat, other) = scheme.clash(action, kind, name, settings)?;
        let whose = match seat {
            KeySet::Shared(player) if seat != scheme.seat => format!("player {}’s ", player.number()),
            _ => String::new(),
        };
        Some(format!("{} is both “{}” and {whose}“{}”.", label(kind, name, cx), action.title, other.title))
    };
    let focused = controls.focused(cx).zip(controls.focused_name(cx));
    let halves =
        || scheme.actions().flat_map(|action| [(action, BindingKind::Key), (action, BindingKind::Button)]);
    let any_clash = |(action, kind)| {
        scheme.bound(action, kind, settings).iter().find_map(|name| clash(action, kind, name))
    };
    let unbound = |action: &&Action| {
        [BindingKind::Key, BindingKind::Button]
            .iter()
            .all(|&kind| scheme.bound(action, kind, settings).is_empty())
    };
    focused
        .and_then(|((action, column), name)| clash(action, PLACES[column].0, name))
        .or_else(|| halves().find_map(any_clash))
        .or_else(|| Some(format!("“{}” has no key and no button.", scheme.actions().find(unbound)?.title)))
}
