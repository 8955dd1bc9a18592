//! What the console says about the connection.

use std::time::Duration;

use multicart_sdk::{HEIGHT, WIDTH, Weight};
use multicart_shell::screens::{
    Context, Ui,
    theme::{AMBER, BODY, DANGER, GOOD, LINE, MUTED, PANEL, SMALL, TEXT, area},
};

pub const DOTS: u32 = 3;

/// Advances the beat that animates [`waiting`]. It asks for only a few frames a second, so a long wait costs little.
pub fn follow_beat(beat: &mut u32, cx: &mut Context) {
    let now = (cx.now().as_millis() / 400) as u32;
    if std::mem::replace(beat, now) != now {
        cx.redraw();
    }
}

/// A badge in the middle of the screen's width, with dots that light in turn.
pub fn waiting(ui: &mut Ui, text: &str, y: f32, beat: u32) {
    let width = (ui.width_of(text, BODY, Weight::Medium) + 128.0).min(WIDTH - 128.0).round();
    let (badge, accent) = (area((WIDTH - width) / 2.0, y - 32.0, width, 64.0), ui.accent);
    ui.fill(badge, PANEL).radius(32.0);
    ui.fill(badge, LINE).radius(32.0).outline(2.0);
    for dot in 0..DOTS {
        let lit = ui.view().reduced_motion || dot == beat % DOTS;
        ui.circle(badge.x + 36.0 + 16.0 * dot as f32, y, 5.0, if lit { accent } else { LINE });
    }
    ui.label(text, (badge.x + 96.0, y), width - 120.0, BODY, Weight::Medium, TEXT);
}

/// The round trip, in the bottom right corner.
pub fn ping(ui: &mut Ui, ping: Duration) {
    let text = format!("Ping {} ms", ping.as_millis());
    let color = match ping.as_millis() {
        ..80 => GOOD,
        80..200 => AMBER,
        _ => DANGER,
    };
    let width = (ui.width_of(&text, SMALL, Weight::Medium) + 44.0).round();
    let badge = area(WIDTH - 8.0 - width, HEIGHT - 40.0, width, 32.0);
    ui.fill(badge, PANEL.alpha(0.9)).radius(16.0);
    ui.circle(badge.x + 16.0, badge.y + 16.0, 5.0, color);
    ui.text(text, badge.x + 30.0, badge.y + 16.0, SMALL, MUTED).medium().middle();
}
