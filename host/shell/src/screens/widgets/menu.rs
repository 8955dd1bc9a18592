//! A column of rows, one of which has the focus.

use multicart_media::audio::Cue;
use multicart_sdk::console::Area;

use super::{
    Hint, MenuRow, Value,
    row::{LESS, MORE, TRACK, WHOLE},
};
use crate::screens::{
    Context, Glide, MenuInput, Nav, Spot, Ui,
    theme::{LINE, MUTED, PANEL, SMALL, area},
};

const ROW_HEIGHT: f32 = 48.0;
const PITCH: f32 = 56.0;
/// The room for a note of two lines.
const NOTE_HEIGHT: f32 = 56.0;

/// What the player did to a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowChange {
    Pressed,
    Switched(bool),
    Slid(i64),
    Chose(usize),
}

/// Keeps only focus and scrolling. The screen makes the rows anew from its own state for each call.
#[derive(Debug, Default)]
pub struct Menu {
    focus: usize,
    first: usize,
    /// The mouse moved the focus. Scrolling now would slide another row under the pointer.
    pointed: bool,
    scroll: Glide,
    ring: Glide,
}

impl Menu {
    /// The height of so many rows, if none has a note.
    pub fn height(rows: usize) -> f32 {
        rows as f32 * PITCH - (PITCH - ROW_HEIGHT)
    }

    pub fn focused<'a, K>(&self, rows: &'a [MenuRow<K>]) -> Option<&'a MenuRow<K>> {
        rows.get(self.index(rows))
    }

    pub fn set_focus(&mut self, index: usize) {
        (self.focus, self.pointed) = (index, false);
    }

    /// Whether Up has nowhere to go.
    pub fn at_top<K>(&self, rows: &[MenuRow<K>]) -> bool {
        !rows[..self.index(rows)].iter().any(MenuRow::takes_focus)
    }

    /// Moves the focus, or says which row was changed and how. It makes the sounds of both.
    pub fn input<K: Clone>(
        &mut self,
        rows: &[MenuRow<K>],
        input: MenuInput,
        cx: &mut Context,
    ) -> Option<(K, RowChange)> {
        self.focus = self.index(rows);
        let before = self.focus;
        match input {
            MenuInput::Nav(Nav::Up) => self.step(rows, -1),
            MenuInput::Nav(Nav::Down) => self.step(rows, 1),
            MenuInput::Nav(Nav::PageUp) => self.step(rows, -6),
            MenuInput::Nav(Nav::PageDown) => self.step(rows, 6),
            MenuInput::Wheel(notches) => self.step(rows, notches.saturating_neg()),
            MenuInput::Hover(Spot { name: WHOLE | TRACK | LESS | MORE, index, .. })
            | MenuInput::Click(Spot { name: WHOLE | TRACK | LESS | MORE, index, .. }) => {
                (self.focus, self.pointed) = (index, true);
            }
            _ => {}
        }
        let row = rows.get(self.focus)?;
        let change = change(&row.value, input);
        match change {
            Some(RowChange::Pressed | RowChange::Switched(_)) => cx.cue(Cue::Confirm),
            _ if change.is_some() || self.focus != before => cx.cue(Cue::Move),
            _ => {}
        }
        Some((row.key.clone(), change?))
    }

    /// The hint for the row that has the focus.
    pub fn hint<K>(&self, rows: &[MenuRow<K>]) -> Hint {
        match self.focused(rows).map(|row| &row.value) {
            Some(Value::Slider { .. } | Value::Choice { .. }) => Hint::pair(Nav::Left, Nav::Right, "Change"),
            Some(Value::Switch(on)) => Hint::new(Nav::Confirm, if *on { "Turn off" } else { "Turn on" }),
            _ => Hint::new(Nav::Confirm, "Select"),
        }
    }

    /// If any row has a note, the bottom of the area is kept for notes.
    pub fn draw<K>(&mut self, ui: &mut Ui, rows: &[MenuRow<K>], place: Area) {
        let noted = rows.iter().any(|row| !row.note.is_empty());
        let room = place.height - if noted { NOTE_HEIGHT } else { 0.0 };
        let shown = (((room + PITCH - ROW_HEIGHT) / PITCH) as usize).clamp(1, rows.len().max(1));
        let visible = Area { height: Self::height(shown), ..place };
        let focus = self.index(rows);
        self.follow(focus, shown, rows.len());
        let scroll = self.scroll.toward(self.first as f32, ui);
        let place_of =
            |index: f32| area(place.x, place.y + ((index - scroll) * PITCH).round(), place.width, ROW_HEIGHT);
        let in_view =
            || rows.iter().enumerate().skip(scroll as usize).take(shown + usize::from(scroll.fract() > 0.0));

        let mark = ui.mark();
        for (index, _) in in_view().filter(|(_, row)| row.takes_focus()) {
            ui.fill(place_of(index as f32), PANEL.mix(LINE, 0.16));
        }
        let ring = place_of(self.ring.toward(focus as f32, ui));
        ui.focus(ring);
        for (index, row) in in_view() {
            row.draw(ui, place_of(index as f32), visible, index, index == focus);
        }
        ui.since(mark).clip(visible.x, visible.y, visible.width, visible.height);

        if shown < rows.len() {
            let (x, unit) = (place.x + place.width + 8.0, visible.height / rows.len() as f32);
            ui.rect(x, place.y, 4.0, visible.height, PANEL).radius(2.0);
            ui.rect(x, place.y + scroll * unit, 4.0, shown as f32 * unit, MUTED.alpha(0.7)).radius(2.0);
        }
        if let Some(row) = rows.get(focus).filter(|_| ui.active) {
            let under =
                area(place.x + 20.0, place.y + visible.height + 12.0, place.width - 40.0, NOTE_HEIGHT);
            ui.paragraph(&row.note, under, SMALL, MUTED);
        }
    }

    /// The focus, moved to a row that takes it if the rows have changed.
    fn index<K>(&self, rows: &[MenuRow<K>]) -> usize {
        let later = (self.focus..rows.len()).find(|index| rows[*index].takes_focus());
        later.or_else(|| rows.iter().rposition(MenuRow::takes_focus)).unwrap_or(0)
    }

    fn step<K>(&mut self, rows: &[MenuRow<K>], steps: i32) {
        let stops: Vec<_> = (0..rows.len()).filter(|index| rows[*index].takes_focus()).collect();
        let at = stops.partition_point(|stop| *stop < self.focus).saturating_add_signed(steps as isize);
        self.set_focus(stops.get(at).or(stops.last()).copied().unwrap_or(0));
    }

    /// Scrolls so that the focus shows, with a row to spare on each side.
    fn follow(&mut self, focus: usize, shown: usize, rows: usize) {
        let spare = usize::from(!self.pointed && shown > 2);
        let first =
            self.first.min(focus.saturating_sub(spare)).max((focus + spare + 1).saturating_sub(shown));
        self.first = first.min(rows.saturating_sub(shown));
    }
}

fn change(value: &Value, input: MenuInput) -> Option<RowChange> {
    let pressed = matches!(input, MenuInput::Nav(Nav::Confirm) | MenuInput::Click(Spot { name: WHOLE, .. }));
    let turn = match input {
        MenuInput::Nav(Nav::Left) | MenuInput::Click(Spot { name: LESS, .. }) => -1,
        MenuInput::Nav(Nav::Right) | MenuInput::Click(Spot { name: MORE, .. }) => 1,
        _ => 0,
    };
    match *value {
        Value::Heading => None,
        Value::Button(_) | Value::Play(_) | Value::Danger | Value::Link(_) => {
            pressed.then_some(RowChange::Pressed)
        }
        Value::Switch(on) => (pressed || turn == if on { -1 } else { 1 }).then_some(RowChange::Switched(!on)),
        Value::Slider { value, low, high, step, .. } => {
            let wanted = match input {
                MenuInput::Click(Spot { name: TRACK, along, .. })
                | MenuInput::Drag(Spot { name: TRACK, along, .. }) => {
                    let steps = (high as f64 - low as f64) * f64::from(along) / step.max(1) as f64;
                    low.saturating_add((steps.round() as i64).saturating_mul(step))
                }
                _ if turn == 0 => return None,
                // A long slider moves by a fifth of its value, or its far end would take hundreds of presses.
                _ if high.saturating_sub(low) / step.max(1) > 100 => {
                    let steps = value / step.max(1);
                    steps.saturating_add((steps / 5).abs().max(1) * turn).saturating_mul(step)
                }
                _ => value.saturating_add(step.saturating_mul(turn)),
            };
            Some(wanted.min(high).max(low)).filter(|wanted| *wanted != value).map(RowChange::Slid)
        }
        Value::Choice { index, ref names } => {
            let turn = if pressed { 1 } else { turn };
            let next = (index as i64 + turn).checked_rem_euclid(names.len() as i64)? as usize;
            (next != index).then_some(RowChange::Chose(next))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slider_stops_at_its_ends_and_a_drag_snaps_to_its_steps() {
        let slider = |value| Value::Slider { value, low: 10, high: 90, step: 20, text: String::new() };
        assert_eq!(change(&slider(80), MenuInput::Nav(Nav::Right)), Some(RowChange::Slid(90)));
        assert_eq!(change(&slider(90), MenuInput::Nav(Nav::Right)), None);
        let drag = MenuInput::Drag(Spot { name: TRACK, index: 0, along: 0.55 });
        assert_eq!(change(&slider(10), drag), Some(RowChange::Slid(50)));
    }

    #[test]
    fn a_long_slider_takes_longer_strides_further_up() {
        let slider = |value| Value::Slider { value, low: 1, high: 1200, step: 5, text: String::new() };
        let moved = [1, 20, 500].map(|value| change(&slider(value), MenuInput::Nav(Nav::Right)));
        assert_eq!(moved, [5, 25, 600].map(|value| Some(RowChange::Slid(value))));
    }

    #[test]
    fn a_choice_goes_round() {
        let choice = Value::Choice { index: 0, names: vec![String::new(); 3] };
        assert_eq!(change(&choice, MenuInput::Nav(Nav::Left)), Some(RowChange::Chose(2)));
        assert_eq!(change(&choice, MenuInput::Nav(Nav::Confirm)), Some(RowChange::Chose(1)));
    }

    #[test]
    fn the_focus_passes_over_headings() {
        let heading = || MenuRow::new((), "", Value::Heading);
        let rows = [heading(), MenuRow::button((), ""), heading(), MenuRow::button((), "")];
        let mut menu = Menu::default();
        assert!(menu.index(&rows) == 1 && menu.at_top(&rows));
        menu.set_focus(1);
        for (steps, focus) in [(1, 3), (1, 3), (-1, 1), (-1, 1)] {
            menu.step(&rows, steps);
            assert_eq!(menu.focus, focus);
        }
    }
}
