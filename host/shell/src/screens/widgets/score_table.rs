//! A top ten, with a mark on each score that its replay proves.

use std::{path::PathBuf, sync::Arc};

use multicart_engine::cartridge::Manifest;
use multicart_media::audio::Cue;
use multicart_sdk::{Align, Weight, console::Area, format_time};

use super::Hint;
use crate::{
    archive,
    scores::{Order, Row, ScoreFile, TOP, Table},
    screens::{
        Context, MenuInput, Nav, Spot, Ui, icons,
        theme::{BODY, MUTED, PANEL, RAISED, SMALL, TEXT, area},
    },
    tasks::Task,
};

const LINE: &str = "score";
const HEAD: f32 = 64.0;

/// Points in groups of three digits, or a time.
pub fn format_score(score: i64, order: Order) -> String {
    if order == Order::Time {
        return format_time(score);
    }
    let mut text = score.to_string();
    let sign = usize::from(score < 0);
    (sign + 1..text.len()).rev().skip(2).step_by(3).for_each(|place| text.insert(place, ','));
    text
}

/// What a table made of an input.
pub enum TableAnswer {
    /// The input is the screen's to handle.
    Ignored,
    Handled,
    /// The player chose the score with this replay.
    Watch(PathBuf),
}

/// Call [`show`](Self::show) from the screen's `update`, and it follows the file by itself.
#[derive(Default)]
pub struct ScoreTable {
    shown: Option<(Arc<Manifest>, Table)>,
    rows: Vec<Row>,
    /// Rows to highlight, as those of the game that just ended.
    pub fresh: Vec<Row>,
    /// The row with the focus, while the table has it.
    focus: Option<usize>,
    /// For each row, once that is known.
    proven: Vec<bool>,
    proving: Option<Task<Vec<bool>>>,
}

impl ScoreTable {
    /// With no table it shows that the mode keeps no scores.
    pub fn show(&mut self, manifest: &Arc<Manifest>, table: Option<Table>, cx: &mut Context) {
        let rows = table.as_ref().map_or(&[][..], |table| cx.scores.get(&**manifest).top(table)).to_vec();
        let shown = table.map(|table| (manifest.clone(), table));
        if (&rows, &shown) != (&self.rows, &self.shown) {
            // A page has one thread, which running ten replays would hold up.
            let may_prove = !cx.is_in_page && rows.iter().any(|row| row.replay.is_some());
            let proving = shown.clone().filter(|_| may_prove).map(|(_, table)| {
                let (system, open, rows) = (cx.system.clone(), cx.assets.opener(&manifest.id), rows.clone());
                cx.spawn(move || {
                    open().map(|bundle| archive::proven(&system, &bundle, &table, &rows)).unwrap_or_default()
                })
            });
            *self = Self { shown, rows, proving, fresh: std::mem::take(&mut self.fresh), ..Self::default() };
            cx.redraw();
        }
        if let Some(proven) = self.proving.as_ref().and_then(Task::take) {
            self.proven = proven;
            cx.redraw();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn has_focus(&self) -> bool {
        self.focus.is_some()
    }

    /// Takes the focus, if there is a row to put it on.
    pub fn focus(&mut self) {
        self.focus = (!self.is_empty()).then_some(0);
    }

    /// Offer it each input first. It answers those that are its own: the mouse on its rows, and the buttons while
    /// it has the focus, which Back and Left give up.
    pub fn input(&mut self, input: MenuInput, cx: &mut Context) -> TableAnswer {
        let before = self.focus;
        let last = self.rows.len().saturating_sub(1);
        self.focus = match (input, before) {
            (MenuInput::Hover(Spot { name: LINE, index, .. }), _) => Some(index),
            (MenuInput::Click(Spot { name: LINE, index, .. }), _)
            | (MenuInput::Nav(Nav::Confirm), Some(index)) => {
                return self.watch(index, cx);
            }
            (MenuInput::Nav(Nav::Up) | MenuInput::Wheel(1..), Some(index)) => Some(index.saturating_sub(1)),
            (MenuInput::Nav(Nav::Down) | MenuInput::Wheel(_), Some(index)) => Some(last.min(index + 1)),
            (MenuInput::Nav(Nav::Back | Nav::Left), Some(_)) => None,
            (MenuInput::Nav(_) | MenuInput::Drag(_) | MenuInput::Drop, Some(_)) => before,
            _ => {
                self.focus = None;
                return TableAnswer::Ignored;
            }
        };
        if self.focus != before {
            cx.cue(Cue::Move);
        }
        TableAnswer::Handled
    }

    /// Its hints, while it has the focus.
    pub fn hints(&self) -> Option<Vec<Hint>> {
        let replay =
            self.rows.get(self.focus?)?.replay.as_ref().map(|_| Hint::new(Nav::Confirm, "Watch the replay"));
        let hints =
            [Some(Hint::pair(Nav::Up, Nav::Down, "Choose")), replay, Some(Hint::new(Nav::Back, "Back"))];
        Some(hints.into_iter().flatten().collect())
    }

    /// It needs 440 of height, and 520 of width. `subject` says which table this is.
    pub fn draw(&self, ui: &mut Ui, place: Area, subject: &str) {
        let (left, right) = (place.x + 24.0, place.x + place.width - 24.0);
        ui.panel(place);
        ui.text("Top ten", left, place.y + 36.0, BODY, TEXT).bold().middle();
        ui.label(subject, (right, place.y + 36.0), place.width - 160.0, SMALL, Weight::Regular, MUTED)
            .align(Align::Right);
        let Some((_, table)) = self.shown.as_ref().filter(|_| !self.is_empty()) else {
            return self.draw_empty(ui, place);
        };
        let pitch = ((place.height - HEAD - 48.0) / TOP as f32).floor();
        for (index, row) in self.rows.iter().enumerate() {
            let line = area(place.x + 12.0, place.y + HEAD + index as f32 * pitch, place.width - 24.0, pitch);
            let (y, accent, fresh) = (line.y + pitch / 2.0, ui.accent, self.fresh.contains(row));
            if fresh || index % 2 == 0 {
                ui.fill(line, if fresh { PANEL.mix(accent, 0.2) } else { PANEL.mix(RAISED, 0.6) })
                    .radius(8.0);
            }
            if self.focus == Some(index) {
                ui.focus(line);
            }
            ui.zone(line, LINE, index);
            ui.text(index + 1, left + 26.0, y, SMALL, if index < 3 { accent } else { MUTED })
                .bold()
                .middle()
                .align(Align::Right);
            let score = format_score(row.score, table.order);
            let room = place.width - 264.0 - ui.width_of(&score, 20.0, Weight::Bold);
            ui.label(&row.name, (left + 44.0, y), room, 20.0, Weight::Regular, TEXT);
            ui.text(score, right - 156.0, y, 20.0, TEXT).bold().middle().align(Align::Right);
            if self.proven.get(index) == Some(&true) {
                icons::proven(ui, right - 136.0, y);
            }
            let date = row.date.map(|date| date.to_string()).unwrap_or_default();
            let (text, color, weight) =
                if fresh { ("New", TEXT, Weight::Bold) } else { (date.as_str(), MUTED, Weight::Regular) };
            ui.text(text, right, y, SMALL, color).weight(weight).middle().align(Align::Right);
        }
        for vacant in self.rows.len()..TOP {
            let y = place.y + HEAD + (vacant as f32 + 0.5) * pitch;
            ui.text(vacant + 1, left + 26.0, y, SMALL, MUTED).middle().align(Align::Right);
            ui.rect(left + 44.0, y, right - left - 44.0, 1.0, RAISED);
        }
        if self.proven.contains(&true) {
            let y = place.y + place.height - 26.0;
            icons::proven(ui, left + 18.0, y);
            ui.text("Proven by its replay", left + 44.0, y, SMALL, MUTED).middle();
        }
    }

    fn draw_empty(&self, ui: &mut Ui, place: Area) {
        let (x, y, accent) = (place.x + place.width / 2.0, place.y + place.height / 2.0, ui.accent);
        for (offset, height, number) in [(-56.0, 56.0, 2), (0.0, 80.0, 1), (56.0, 40.0, 3)] {
            ui.rect(x + offset - 26.0, y - height, 52.0, height, RAISED).radius(6.0);
            ui.text(number, x + offset, y - height + 20.0, BODY, if number == 1 { accent } else { MUTED })
                .bold()
                .center();
        }
        let (title, line) = match self.shown {
            Some(_) => ("No scores yet", "Finish a game, and first place is yours."),
            None => ("Just for fun", "This mode keeps no scores."),
        };
        ui.text(title, x, y + 40.0, BODY, TEXT).bold().center();
        ui.text(line, x, y + 72.0, SMALL, MUTED).center();
    }

    fn watch(&self, index: usize, cx: &mut Context) -> TableAnswer {
        let row = self.rows.get(index).zip(self.shown.as_ref());
        let replay =
            row.and_then(|(row, (manifest, _))| ScoreFile::new(&cx.system.home, &**manifest).replay_of(row));
        let Some(replay) = replay.filter(|replay| cx.system.home.storage().info(replay).is_some()) else {
            cx.cue(Cue::Refuse);
            cx.tell("That score has no replay.");
            return TableAnswer::Handled;
        };
        cx.cue(Cue::Confirm);
        TableAnswer::Watch(replay)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_show_in_groups_of_three_and_times_as_times() {
        let points = [0, 999, 1000, -123_456, 1_234_567].map(|score| format_score(score, Order::Points));
        assert_eq!(points, ["0", "999", "1,000", "-123,456", "1,234,567"]);
        assert_eq!(format_score(62_350, Order::Time), "1:02.35");
    }
}
