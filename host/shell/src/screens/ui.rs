//! A canvas that also knows the time, the accent, and what the mouse can point at.

use std::{
    ops::{Deref, DerefMut},
    time::Duration,
};

use multicart_media::font::{self, Face};
use multicart_sdk::{
    Canvas, Color, HEIGHT, RectStyle, TextStyle, View, WIDTH, Weight,
    console::{self, Area, Picture},
    ease_out,
};

use super::{
    input::{Nav, Target, Zone},
    theme::{BACK, LINE, MARGIN, MUTED, PANEL, RADIUS, SMALL, TEXT, TITLE, inset},
};

/// How long the console's own movements take.
const MOTION: Duration = Duration::from_millis(160);

/// What a screen draws on.
pub struct Ui {
    canvas: Canvas,
    now: Duration,
    zones: Vec<Zone>,
    /// The colour of focus and of what matters most.
    pub accent: Color,
    /// Whether what is being drawn has the focus. It is false under a dialog, and while the tabs have it.
    pub active: bool,
}

impl Ui {
    pub(super) fn new(now: Duration, view: View, accent: Color) -> Self {
        Self { canvas: console::canvas(view, font::measure), now, zones: Vec::new(), accent, active: true }
    }

    pub(super) fn finish(self) -> (Picture, Vec<Zone>) {
        (console::finish(self.canvas), self.zones)
    }

    /// Lets the mouse point at an area, which the screen then hears of as a
    /// [`Spot`](super::Spot). Later zones cover earlier ones.
    pub fn zone(&mut self, area: Area, name: &'static str, index: usize) {
        self.zones.push(Zone { area, target: Target::Item(name, index) });
    }

    /// Makes a click on an area the same as a button.
    pub fn shortcut(&mut self, area: Area, nav: Nav) {
        self.zones.push(Zone { area, target: Target::Shortcut(nav) });
    }

    /// Puts all that is drawn so far out of the mouse's reach.
    pub(super) fn seal(&mut self) {
        self.zones.clear();
    }

    /// How far a movement that began at `start` has come, eased, from 0 to 1.
    pub fn progress(&mut self, start: Duration) -> f32 {
        let elapsed = self.now.saturating_sub(start);
        if elapsed >= MOTION || self.view().reduced_motion {
            return 1.0;
        }
        self.keep_moving();
        ease_out(elapsed.div_duration_f32(MOTION))
    }

    /// The background of a whole screen, lit from above in the accent.
    pub fn backdrop(&mut self) {
        let glow = BACK.mix(self.accent, 0.13);
        self.rect(0.0, 0.0, WIDTH, HEIGHT / 2.0, glow).gradient(BACK);
        self.rect(0.0, HEIGHT / 2.0, WIDTH, HEIGHT / 2.0, BACK);
    }

    /// A screen's title, and a line under it.
    pub fn title(&mut self, title: &str, line: &str) {
        let width = WIDTH - 2.0 * MARGIN;
        self.label(title, (MARGIN, 56.0), width, TITLE, Weight::Bold, TEXT);
        self.label(line, (MARGIN, 96.0), width, SMALL, Weight::Regular, MUTED);
    }

    /// A rectangle with the theme's corners.
    pub fn fill(&mut self, area: Area, color: Color) -> RectStyle<'_> {
        self.rect(area.x, area.y, area.width, area.height, color).radius(RADIUS)
    }

    /// A card.
    pub fn panel(&mut self, area: Area) {
        self.fill(area, PANEL).radius(16.0);
        self.fill(area, LINE.alpha(0.6)).radius(16.0).outline(1.0);
    }

    /// Marks an area as the one with the focus, before its contents are drawn.
    pub fn focus(&mut self, area: Area) {
        if self.active {
            let accent = self.accent;
            self.fill(inset(area, 1.0), PANEL.mix(accent, 0.14));
            self.fill(area, accent).outline(3.0);
        }
    }

    /// A game's picture, made small enough for an area of 16 by 9, in a frame.
    pub fn thumbnail(&mut self, picture: &Picture, place: Area) {
        self.fill(inset(place, -4.0), LINE).radius(6.0);
        self.fill(place, Color::BLACK).radius(0.0);
        let small =
            console::append(self, picture).scale(place.width / WIDTH, 0.0, 0.0).offset(place.x, place.y);
        small.clip(place.x, place.y, place.width, place.height);
    }

    pub fn width_of(&self, text: &str, size: f32, weight: Weight) -> f32 {
        self.measure(text, size, weight, None).0
    }

    /// One line with its middle at y, cut short with an ellipsis if it is wider than `width`.
    pub fn label(
        &mut self,
        text: &str,
        (x, y): (f32, f32),
        width: f32,
        size: f32,
        weight: Weight,
        color: Color,
    ) -> TextStyle<'_> {
        self.text(elide(text, width / size, weight), x, y, size, color).weight(weight).middle()
    }

    /// Text wrapped from the top left of an area, and cut short where that is full. Gives the height that it took.
    pub fn paragraph(&mut self, text: &str, area: Area, size: f32, color: Color) -> f32 {
        let lines = wrap(text, area, size);
        for (index, line) in lines.iter().enumerate() {
            self.text(line, area.x, area.y + index as f32 * size * LEADING, size, color);
        }
        lines.len() as f32 * size * LEADING
    }

    /// The height that [`paragraph`](Self::paragraph) would take.
    pub fn paragraph_height(&self, text: &str, area: Area, size: f32) -> f32 {
        wrap(text, area, size).len() as f32 * size * LEADING
    }
}

/// The distance between a paragraph's lines, in ems.
const LEADING: f32 = 1.4;

fn wrap(text: &str, area: Area, size: f32) -> Vec<String> {
    let (text, ems) = (text.trim(), area.width / size);
    if text.is_empty() {
        return Vec::new();
    }
    let lines = font::lines(text, Face::of(Weight::Regular), ems);
    let room = ((area.height / (size * LEADING)) as usize).max(1);
    let mut shown: Vec<_> = lines.iter().take(room).map(|line| line.text.to_owned()).collect();
    if let Some(last) = shown.last_mut().filter(|_| lines.len() > room) {
        *last = elide(&format!("{last}…"), ems, Weight::Regular);
    }
    shown
}

fn elide(text: &str, ems: f32, weight: Weight) -> String {
    let fits = |text: &str| font::measure(text.into(), 1.0, weight, 0.0).x <= ems + 0.01;
    // No line of a screen holds more characters than this, and a manifest may hold a million.
    let line: Vec<char> =
        text.chars().take(400).map(|letter| if letter == '\n' { ' ' } else { letter }).collect();
    let whole = String::from_iter(&line);
    if fits(&whole) {
        return whole;
    }
    let cut = |length: usize| format!("{}…", String::from_iter(&line[..length]).trim_end());
    let lengths: Vec<_> = (1..line.len()).collect();
    cut(lengths.partition_point(|length| fits(&cut(*length))))
}

impl Deref for Ui {
    type Target = Canvas;

    fn deref(&self) -> &Canvas {
        &self.canvas
    }
}

impl DerefMut for Ui {
    fn deref_mut(&mut self) -> &mut Canvas {
        &mut self.canvas
    }
}

/// A number that eases toward wherever it is wanted, and then rests.
#[derive(Debug, Clone, Copy, Default)]
pub struct Glide(Option<Journey>);

#[derive(Debug, Clone, Copy)]
struct Journey {
    from: f32,
    to: f32,
    start: Duration,
}

impl Glide {
    /// Where it stands in this frame. The first call puts it at its target.
    pub fn toward(&mut self, target: f32, ui: &mut Ui) -> f32 {
        let path = self.0.get_or_insert(Journey { from: target, to: target, start: ui.now });
        if path.to != target {
            *path = Journey { from: path.place(ui), to: target, start: ui.now };
        }
        path.place(ui)
    }
}

impl Journey {
    fn place(self, ui: &mut Ui) -> f32 {
        let left = if self.from == self.to { 0.0 } else { 1.0 - ui.progress(self.start) };
        self.to + (self.from - self.to) * left
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glide_moves_and_then_asks_for_no_more_frames() {
        let mut glide = Glide::default();
        let mut frame = |millis, target| {
            let mut ui = Ui::new(Duration::from_millis(millis), View::default(), TEXT);
            (glide.toward(target, &mut ui), ui.finish().0.moving)
        };
        assert_eq!(frame(0, 10.0), (10.0, false));
        assert_eq!(frame(1000, 20.0), (10.0, true));
        assert!(matches!(frame(1080, 20.0), (15.0..20.0, true)));
        assert_eq!(frame(1200, 20.0), (20.0, false));
    }

    #[test]
    fn text_that_is_too_long_ends_in_an_ellipsis_within_its_room() {
        assert_eq!(elide("Short", 10.0, Weight::Bold), "Short");
        let cut = elide(&"å".repeat(100_000), 10.0, Weight::Bold);
        assert!(cut.ends_with("å…"));
        assert!((9.0..=10.01).contains(&font::measure(cut.as_str().into(), 1.0, Weight::Bold, 0.0).x));
    }
}
