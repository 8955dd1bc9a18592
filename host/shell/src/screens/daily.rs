//! A game's daily challenge: today's seed in one of its modes, and today's table.

use std::sync::Arc;

use multicart_engine::{
    cartridge::{Manifest, Mode},
    play::{Choices, Plan, daily},
};
use multicart_sdk::{Color, Player};

use super::{
    Context, Go, MenuInput, Nav, Route, Screen, Ui,
    choices::{self, describe_table},
    theme::{LEFT, RIGHT, accent_of},
    widgets::{Hint, Menu, MenuRow, RowChange, ScoreTable, Value},
};
use crate::{archive::table_of, scores::Table};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum DailyItem {
    Play,
    Mode,
    Scores,
    Earlier,
}

pub struct Daily {
    manifest: Arc<Manifest>,
    /// Those that have a challenge, and which is chosen.
    modes: Vec<Mode>,
    mode: usize,
    menu: Menu,
    scores: ScoreTable,
}

impl Daily {
    pub fn new(manifest: Arc<Manifest>, cx: &Context) -> Self {
        let modes: Vec<_> =
            manifest.modes.iter().filter(|mode| daily::is_offered_in(mode)).cloned().collect();
        let usual = choices::mode(&manifest, cx.settings.get().game(&manifest.id));
        let mode = modes.iter().position(|mode| mode == usual).unwrap_or(0);
        Self { manifest, modes, mode, menu: Menu::default(), scores: ScoreTable::default() }
    }

    fn choices(&self, cx: &Context) -> Choices {
        let mode = self.modes.get(self.mode).map(|mode| mode.id.clone());
        let asked = Choices { mode, daily: Some(cx.system.now().date()), ..Choices::default() };
        // Choices that are refused here are refused again, with the reason, when the game is started.
        choices::filled_in(&self.manifest, asked.clone(), cx).unwrap_or(asked)
    }

    fn table(&self, cx: &Context) -> Option<Table> {
        table_of(&Plan::new(&self.manifest, &self.choices(cx), 0).ok()?, &self.manifest, Player::ONE)
    }

    fn rows(&self) -> Vec<MenuRow<DailyItem>> {
        let play = MenuRow::new(DailyItem::Play, "Play today’s challenge", Value::Play(String::new()));
        let mut rows =
            vec![play.note("Everyone gets the same luck today, on any console. Try as often as you like.")];
        if self.modes.len() > 1 {
            let names = self.modes.iter().map(|mode| mode.title.clone()).collect();
            let row = MenuRow::new(DailyItem::Mode, "Mode", Value::Choice { index: self.mode, names });
            rows.push(row.note(&self.modes[self.mode].description));
        }
        rows.push(
            MenuRow::link(DailyItem::Scores, "Today’s top ten").note("Choose a score to watch its replay."),
        );
        rows.push(
            MenuRow::link(DailyItem::Earlier, "Earlier days").note("Each day’s table is in the history."),
        );
        rows
    }
}

impl Screen for Daily {
    fn draw(&mut self, ui: &mut Ui, cx: &Context) {
        ui.backdrop();
        ui.title(
            "Daily challenge",
            &format!("{} · {}", self.manifest.title, cx.system.now().strftime("%A %-d %B %Y")),
        );
        let subject = self.table(cx).map(|table| describe_table(&self.manifest, &table));
        self.scores.draw(ui, RIGHT, &subject.unwrap_or_default());
        ui.active &= !self.scores.has_focus();
        self.menu.draw(ui, &self.rows(), LEFT);
    }

    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        if let Some(go) = Go::after_table(self.scores.input(input, cx)) {
            return go;
        }
        match (self.menu.input(&self.rows(), input, cx), input) {
            (Some((DailyItem::Play, _)), _) | (_, MenuInput::Nav(Nav::Start)) => {
                return Go::Open(Route::Play(self.manifest.clone(), self.choices(cx)));
            }
            (Some((DailyItem::Mode, RowChange::Chose(mode))), _) => self.mode = mode,
            (Some((DailyItem::Scores, _)), _) => self.scores.focus(),
            (Some((DailyItem::Earlier, _)), _) => return Go::Open(Route::History(self.manifest.clone())),
            (_, MenuInput::Nav(Nav::Back)) => return Go::back(cx),
            _ => {}
        }
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.scores.show(&self.manifest, self.table(cx), cx);
        Go::Stay
    }

    fn hints(&self, _: &Context) -> Vec<Hint> {
        self.scores.hints().unwrap_or_else(|| {
            vec![self.menu.hint(&self.rows()), Hint::new(Nav::Start, "Play"), Hint::new(Nav::Back, "Back")]
        })
    }

    fn accent(&self) -> Option<Color> {
        Some(accent_of(&self.manifest))
    }
}
