//! The bar at the bottom, which shows the buttons that work now.

use multicart_sdk::{HEIGHT, WIDTH, Weight};

use crate::screens::{
    Context, Nav, Ui,
    theme::{BACK, FOOT, LINE, MARGIN, MUTED, RAISED, SMALL, TEXT, area},
};

const CAP_HEIGHT: f32 = 30.0;

/// Some buttons, and what they do.
#[derive(Debug, Clone, PartialEq)]
pub struct Hint {
    caps: Vec<KeyCap>,
    text: String,
}

#[derive(Debug, Clone, PartialEq)]
enum KeyCap {
    Nav(Nav),
    Named(String),
}

impl Hint {
    /// A click on it is a press of the button.
    pub fn new(nav: Nav, text: impl Into<String>) -> Self {
        Self { caps: vec![KeyCap::Nav(nav)], text: text.into() }
    }

    /// Two buttons that go opposite ways.
    pub fn pair(one: Nav, other: Nav, text: impl Into<String>) -> Self {
        Self { caps: vec![KeyCap::Nav(one), KeyCap::Nav(other)], text: text.into() }
    }

    /// A key or button that is not one of the menus', by what is printed on it.
    pub fn named(cap: impl Into<String>, text: impl Into<String>) -> Self {
        Self { caps: vec![KeyCap::Named(cap.into())], text: text.into() }
    }
}

pub fn draw_bar(ui: &mut Ui, hints: &[Hint], cx: &Context) {
    if hints.is_empty() {
        return;
    }
    ui.rect(0.0, FOOT, WIDTH, HEIGHT - FOOT, BACK);
    ui.rect(0.0, FOOT, WIDTH, 1.0, LINE.alpha(0.6));
    let (mut x, y) = (MARGIN, (FOOT + HEIGHT) / 2.0);
    for hint in hints {
        let text_width = ui.width_of(&hint.text, SMALL, Weight::Regular);
        for each in &hint.caps {
            let width = match each {
                KeyCap::Named(name) => cap(ui, name, x, y),
                KeyCap::Nav(nav) => {
                    let width = cap(ui, &cx.nav_label(*nav), x, y);
                    let reach = if hint.caps.len() == 1 { width + 12.0 + text_width } else { width };
                    ui.shortcut(area(x, FOOT, reach, HEIGHT - FOOT), *nav);
                    width
                }
            };
            x += width + 4.0;
        }
        ui.text(&hint.text, x + 6.0, y, SMALL, MUTED).middle();
        x += (text_width + 38.0).round();
    }
}

/// Draws a key or button from the middle of its left edge, and gives its width.
pub fn cap(ui: &mut Ui, name: &str, x: f32, y: f32) -> f32 {
    let shape = area(x, y - CAP_HEIGHT / 2.0, cap_width(ui, name), CAP_HEIGHT);
    ui.fill(shape, RAISED).radius(8.0);
    ui.fill(shape, LINE).radius(8.0).outline(1.0);
    ui.text(name, x + shape.width / 2.0, y, SMALL, TEXT).medium().center();
    shape.width
}

pub fn cap_width(ui: &Ui, name: &str) -> f32 {
    (ui.width_of(name, SMALL, Weight::Medium) + 16.0).max(CAP_HEIGHT + 4.0).round()
}
