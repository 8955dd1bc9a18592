//! What the console draws over a game: the countdown and the rewind.

use std::time::Duration;

use multicart_sdk::{Color, HEIGHT, WIDTH, format_time, ticks_to_millis};

use crate::screens::{
    Ui,
    theme::{BACK, BODY, CYAN, PANEL, TEXT, area},
};

/// `since` is when this count began.
pub fn countdown(ui: &mut Ui, count: u32, since: Duration) {
    let (x, y, accent) = (WIDTH / 2.0, HEIGHT / 2.0, ui.accent);
    ui.clear(BACK.alpha(0.35));
    ui.circle(x, y, 64.0, PANEL.alpha(0.92));
    ui.circle(x, y, 64.0, accent).outline(4.0);
    let (landed, mark) = (ui.progress(since), ui.mark());
    ui.text(count, x, y, 72.0, TEXT).bold().center();
    ui.since(mark).alpha(landed).scale(1.3 - 0.3 * landed, x, y);
}

/// The look of a tape that runs backwards. `ticks` is where the game stands.
pub fn rewind(ui: &mut Ui, ticks: u32) {
    ui.clear(CYAN.mix(BACK, 0.5).alpha(0.2));
    if !ui.view().reduced_motion {
        for (speed, height) in [(3, 40.0), (5, 12.0), (7, 4.0)] {
            let y = (ticks * speed % (HEIGHT as u32 + 40)) as f32 - 40.0;
            ui.rect(0.0, y, WIDTH, height, Color::WHITE.alpha(0.09)).gradient(Color::WHITE.alpha(0.01));
        }
    }
    let badge = area(WIDTH / 2.0 - 96.0, 8.0, 192.0, 48.0);
    let y = badge.y + badge.height / 2.0;
    ui.fill(badge, PANEL).radius(24.0);
    ui.fill(badge, CYAN).radius(24.0).outline(2.0);
    for tip in [badge.x + 20.0, badge.x + 34.0] {
        ui.triangle([(tip, y), (tip + 14.0, y - 9.0), (tip + 14.0, y + 9.0)], CYAN);
    }
    ui.text(format_time(ticks_to_millis(ticks)), badge.x + 116.0, y, BODY, TEXT).bold().center().fit(112.0);
}
