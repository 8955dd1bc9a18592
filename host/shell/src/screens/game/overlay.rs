//! What the console draws over a game: the countdown, the rewind, and two badges.

use std::time::Duration;

use multicart_media::input::{Event, PointerButton};
use multicart_sdk::{Color, HEIGHT, WIDTH, console::Area, format_time, ticks_to_millis};

use crate::screens::{
    Context, Ui,
    theme::{BACK, BODY, CYAN, LINE, PANEL, SMALL, TEXT, area},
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

fn badge(ui: &mut Ui, place: Area) {
    ui.fill(place, PANEL.alpha(0.9)).radius(place.height / 2.0);
    ui.fill(place, LINE).radius(place.height / 2.0).outline(1.0);
}

/// Says that nobody is playing.
pub fn watching(ui: &mut Ui) {
    let (place, accent) = (area(8.0, 8.0, 208.0, 36.0), ui.accent);
    badge(ui, place);
    ui.circle(place.x + 20.0, place.y + 18.0, 5.0, accent);
    ui.text("Watching the CPU", place.x + 36.0, place.y + 18.0, SMALL, TEXT).medium().middle();
}

/// A button for the mouse, which shows for a moment whenever that moves.
pub struct PauseButton {
    shown_until: Option<Duration>,
}

impl PauseButton {
    const PLACE: Area = area(WIDTH - 120.0, 8.0, 112.0, 36.0);
    const STAY: Duration = Duration::from_secs(2);

    pub fn new(cx: &Context) -> Self {
        Self { shown_until: cx.is_mouse_in_use().then(|| cx.now() + Self::STAY) }
    }

    /// Give it each event.
    pub fn is_clicked(&mut self, event: &Event, cx: &mut Context) -> bool {
        let Area { x: left, y: top, width, height } = Self::PLACE;
        match *event {
            Event::PointerMoved { .. } => {
                if self.shown_until.replace(cx.now() + Self::STAY).is_none() {
                    cx.redraw();
                }
                false
            }
            Event::PointerButton { button: PointerButton::Left, pressed: true, x, y } => {
                self.shown_until.is_some()
                    && (left..left + width).contains(&x)
                    && (top..top + height).contains(&y)
            }
            _ => false,
        }
    }

    pub fn update(&mut self, cx: &mut Context) {
        if self.shown_until.take_if(|until| *until <= cx.now()).is_some() {
            cx.redraw();
        }
        self.shown_until.inspect(|until| cx.wake_at(*until));
    }

    pub fn draw(&self, ui: &mut Ui) {
        if self.shown_until.is_some() {
            let Area { x, y, .. } = Self::PLACE;
            badge(ui, Self::PLACE);
            for bar in [x + 18.0, x + 26.0] {
                ui.rect(bar, y + 11.0, 4.0, 14.0, TEXT).radius(1.0);
            }
            ui.text("Pause", x + 42.0, y + 18.0, SMALL, TEXT).medium().middle();
        }
    }
}
