//! The screen after a local game: how it ended, its top ten, and what to do next.

use std::time::Duration;

use multicart_media::{audio::Cue, input::Event};
use multicart_sdk::{
    Color, Player,
    console::{self, Area},
};

use super::Launch;
use crate::{
    archive::table_of,
    screens::{
        Context, Go, Input, Nav, Route, Screen, Ui,
        calm::Calm,
        choices::{describe_table, subtitle},
        game_screen::Ended,
        theme::{LEFT, RIGHT, THUMBNAIL, accent_of, area},
        widgets::{Hint, Menu, MenuRow, ScoreTable, Value},
    },
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum ResultsItem {
    Again,
    Replay,
    Menu,
}

pub struct Results {
    game: Ended,
    again: Launch,
    menu: Menu,
    scores: ScoreTable,
    calm: Calm,
    opened: Option<Duration>,
}

impl Results {
    pub fn new(game: Ended, again: Launch) -> Self {
        let (menu, scores, calm) = Default::default();
        Self { game, again, menu, scores, calm, opened: None }
    }

    /// Marks the game's rows in the table, and celebrates a new best.
    fn show_placings(&mut self, cx: &mut Context) {
        let rows: Vec<_> = self.game.finished.scores.iter().map(|placing| placing.row.clone()).collect();
        if self.scores.fresh != rows && self.game.place() == Some(1) {
            cx.cue(Cue::Record);
        }
        self.scores.fresh = rows;
    }

    fn rows(&self) -> Vec<MenuRow<ResultsItem>> {
        let again = MenuRow::new(ResultsItem::Again, "Play again", Value::Play(String::new()));
        let replay = self
            .game
            .finished
            .replay
            .as_ref()
            .map(|_| MenuRow::button(ResultsItem::Replay, "Watch the replay"));
        [Some(again), replay, Some(MenuRow::button(ResultsItem::Menu, "Menu"))]
            .into_iter()
            .flatten()
            .collect()
    }
}

impl Screen for Results {
    fn draw(&mut self, ui: &mut Ui, _: &Context) {
        let (game, rows) = (&self.game, self.rows());
        let risen = ui.progress(self.opened.unwrap_or_default());
        if risen < 1.0 {
            console::append(ui, game.picture.clone());
        }
        let under = ui.mark();
        ui.backdrop();
        ui.since(under).alpha(risen);
        let mark = ui.mark();
        ui.title(&game.headline(), &subtitle(&game.manifest, &game.plan));
        let menu = Menu::height(rows.len());
        game.draw_card(ui, Area { height: LEFT.height - menu - 16.0, ..LEFT });
        match table_of(&game.plan, &game.manifest, Player::ONE) {
            Some(table) => self.scores.draw(ui, RIGHT, &describe_table(&game.manifest, &table)),
            None => ui.thumbnail(game.picture.clone(), THUMBNAIL),
        }
        ui.active &= self.calm == Calm::Reached && !self.scores.has_focus();
        self.menu.draw(ui, &rows, area(LEFT.x, LEFT.y + LEFT.height - menu, LEFT.width, menu));
        ui.since(mark).alpha(risen).offset(0.0, 16.0 * (1.0 - risen));
    }

    fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        self.calm.event(event, cx)
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if let Some(go) = Go::after_table(self.scores.input(input, cx)) {
            return go;
        }
        match (
            self.menu.input(&self.rows(), input, cx).map(|(item, _)| item),
            input,
            &self.game.finished.replay,
        ) {
            (Some(ResultsItem::Again), ..) | (_, Input::Nav(Nav::Start), _) => {
                return Go::replace(self.again.clone().start(cx));
            }
            (Some(ResultsItem::Replay), _, Some(replay)) => return Go::Open(Route::Replay(replay.clone())),
            (Some(ResultsItem::Menu), ..) => return Go::Pop,
            (_, Input::Nav(Nav::Back), _) => return Go::back(cx),
            (_, Input::Nav(Nav::Right), _) => self.scores.focus(),
            _ => {}
        }
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.calm.update(cx);
        self.game.follow_filing(cx);
        self.show_placings(cx);
        self.scores.show(
            &self.game.manifest,
            table_of(&self.game.plan, &self.game.manifest, Player::ONE),
            cx,
        );
        Go::Stay
    }

    fn enter(&mut self, cx: &mut Context) {
        self.opened.get_or_insert(cx.now());
    }

    fn hints(&self, _: &Context) -> Vec<Hint> {
        self.scores.hints().unwrap_or_else(|| {
            let table = (!self.scores.is_empty()).then(|| Hint::new(Nav::Right, "Top ten"));
            [Some(Hint::new(Nav::Confirm, "Select")), table, Some(Hint::new(Nav::Back, "Menu"))]
                .into_iter()
                .flatten()
                .collect()
        })
    }

    fn accent(&self) -> Option<Color> {
        Some(accent_of(&self.game.manifest))
    }
}
