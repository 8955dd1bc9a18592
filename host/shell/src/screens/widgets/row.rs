//! One line of a [`Menu`](super::Menu), and how each kind looks.

use multicart_sdk::{Align, Color, Weight, console::Area};

use crate::screens::{
    Ui, icons,
    theme::{BACK, BODY, DANGER, LINE, MUTED, SMALL, TEXT, area},
};

/// The names of a row's zones.
pub(super) const WHOLE: &str = "row";
pub(super) const TRACK: &str = "row-track";
pub(super) const LESS: &str = "row-less";
pub(super) const MORE: &str = "row-more";

const PADDING: f32 = 20.0;

/// `K` is the screen's own name for the row.
#[derive(Debug, Clone)]
pub struct MenuRow<K> {
    pub key: K,
    pub label: String,
    /// Shown under the menu while the row has the focus.
    pub note: String,
    pub value: Value,
}

/// What a row holds.
#[derive(Debug, Clone)]
pub enum Value {
    /// It names the rows below, and takes no focus.
    Heading,
    /// It does something. The text stands at the right.
    Button(String),
    /// A button that starts play.
    Play(String),
    /// A button that destroys something.
    Danger,
    /// A button that opens another screen.
    Link(String),
    Switch(bool),
    Slider {
        value: i64,
        low: i64,
        high: i64,
        step: i64,
        text: String,
    },
    Choice {
        index: usize,
        names: Vec<String>,
    },
}

impl<K> MenuRow<K> {
    pub fn new(key: K, label: impl Into<String>, value: Value) -> Self {
        Self { key, label: label.into(), note: String::new(), value }
    }

    pub fn button(key: K, label: impl Into<String>) -> Self {
        Self::new(key, label, Value::Button(String::new()))
    }

    pub fn link(key: K, label: impl Into<String>) -> Self {
        Self::new(key, label, Value::Link(String::new()))
    }

    #[must_use]
    pub fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub(super) fn takes_focus(&self) -> bool {
        !matches!(self.value, Value::Heading)
    }

    /// `visible` is the part of the screen that the menu shows.
    pub(super) fn draw(&self, ui: &mut Ui, place: Area, visible: Area, index: usize, focused: bool) {
        let (mut left, right) = (place.x + PADDING, place.x + place.width - PADDING);
        let y = place.y + place.height / 2.0;
        let (accent, lit) = (ui.accent, focused && ui.active);
        let zone = |ui: &mut Ui, x: f32, width: f32, name| {
            ui.zone(area(x, place.y, width, place.height).intersection(visible), name, index);
        };
        let detail = |ui: &mut Ui, text: &str, right: f32| {
            if text.is_empty() {
                return right;
            }
            let room =
                right - place.x - ui.width_of(&self.label, BODY, Weight::Bold).min(place.width / 2.0) - 72.0;
            ui.label(text, (right, y), room, SMALL, Weight::Regular, MUTED).align(Align::Right);
            right - ui.width_of(text, SMALL, Weight::Regular).min(room)
        };
        if self.takes_focus() {
            zone(ui, place.x, place.width, WHOLE);
        }
        let (mut color, mut weight) = (TEXT, Weight::Medium);
        let label_end = match &self.value {
            Value::Heading => {
                ui.label(&self.label, (left, y + 8.0), right - left, SMALL, Weight::Bold, accent);
                return;
            }
            Value::Button(text) => detail(ui, text, right),
            Value::Play(text) => {
                icons::play(ui, left + 8.0, y, accent);
                (left, weight) = (left + 30.0, Weight::Bold);
                detail(ui, text, right)
            }
            Value::Danger => {
                color = DANGER;
                right
            }
            Value::Link(text) => {
                icons::chevron(ui, right - 6.0, y, 1.0, if lit { accent } else { MUTED });
                detail(ui, text, right - 28.0)
            }
            Value::Switch(on) => switch(ui, right, y, *on),
            Value::Slider { value, low, high, text, .. } => {
                let width = (place.width * 0.28).round();
                let start = right - 96.0 - width;
                let filled = ((*value as f64 - *low as f64) / (*high as f64 - *low as f64).max(1.0)) as f32;
                slider(ui, area(start, y - 3.0, width, 6.0), filled.clamp(0.0, 1.0), lit);
                ui.label(text, (right, y), 84.0, SMALL, Weight::Medium, TEXT).align(Align::Right);
                zone(ui, start, width, TRACK);
                start - 8.0
            }
            Value::Choice { index, names } => {
                let width = (place.width * 0.28).round() + 104.0;
                let (start, arrows) = (right - width, if lit { accent } else { MUTED });
                icons::chevron(ui, start + 10.0, y, -1.0, arrows);
                icons::chevron(ui, right - 6.0, y, 1.0, arrows);
                let name = names.get(*index).map_or("", String::as_str);
                ui.label(name, (start + width / 2.0, y), width - 48.0, BODY, Weight::Regular, TEXT).center();
                zone(ui, start - 16.0, 64.0, LESS);
                zone(ui, right - 44.0, 64.0, MORE);
                start
            }
        };
        ui.label(&self.label, (left, y), label_end - left - 8.0, BODY, weight, color);
    }
}

/// Gives its left edge.
fn switch(ui: &mut Ui, right: f32, y: f32, on: bool) -> f32 {
    let (track, knob, x, word) =
        if on { (ui.accent, BACK, right - 14.0, "On") } else { (LINE, MUTED, right - 38.0, "Off") };
    ui.rect(right - 52.0, y - 14.0, 52.0, 28.0, track).radius(14.0);
    ui.circle(x, y, 10.0, knob);
    ui.text(word, right - 64.0, y, SMALL, MUTED).align(Align::Right).middle();
    right - 96.0
}

fn slider(ui: &mut Ui, track: Area, filled: f32, lit: bool) {
    let (accent, width) = (ui.accent, (track.width * filled).round());
    ui.fill(track, LINE).radius(3.0);
    ui.fill(Area { width, ..track }, accent).radius(3.0);
    ui.circle(
        track.x + width,
        track.y + 3.0,
        if lit { 10.0 } else { 8.0 },
        if lit { Color::WHITE } else { accent },
    );
}
