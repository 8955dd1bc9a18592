//! What shows after a local game: how it ended, its top ten, and what to do next.

use std::time::Duration;

use multicart_engine::cartridge::Pace;
use multicart_media::{audio::Cue, input::Event};
use multicart_sdk::{
    Player,
    console::{self, Area},
};

use super::{Launch, pause::Decision};
use crate::{
    archive::table_of,
    screens::{
        Context, Go, MenuInput, Nav, Route, Ui,
        calm::Calm,
        choices::{describe_table, subtitle},
        game_screen::Ended,
        input::Sitter,
        theme::{LEFT, RIGHT, THUMBNAIL, area},
        widgets::{Hint, Menu, MenuRow, RowChange, ScoreTable, Value},
    },
    settings::ProfileId,
};

/// The most rows that show under the card.
const ROWS: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum ResultsItem {
    Again,
    Replay,
    Menu,
    /// The name of one of the sitters.
    Name(usize),
    Done,
}

pub struct Results {
    game: Ended,
    sitters: Vec<Sitter>,
    menu: Menu,
    /// Whether the menu asks who played.
    is_naming: bool,
    scores: ScoreTable,
    calm: Calm,
    opened: Duration,
}

impl Results {
    pub fn new(game: Ended, sitters: &[Sitter], cx: &Context) -> Self {
        let (menu, scores, calm) = Default::default();
        Self { game, sitters: sitters.into(), menu, is_naming: false, scores, calm, opened: cx.now() }
    }

    /// Marks the game's rows in the table, and celebrates a new best.
    fn show_placings(&mut self, cx: &mut Context) {
        let rows: Vec<_> = self.game.finished.scores.iter().map(|placing| placing.row.clone()).collect();
        if self.scores.fresh.len() != rows.len() && self.game.place() == Some(1) {
            cx.cue(Cue::Record);
        }
        self.scores.fresh = rows;
    }

    fn may_name(&self, cx: &Context) -> bool {
        self.sitters.len() > usize::from(!cx.is_household())
    }

    fn rows(&self, cx: &Context) -> Vec<MenuRow<ResultsItem>> {
        if self.is_naming {
            let (names, ids) = (&cx.settings.get().names, cx.settings.get().names.ids());
            let row = |(place, sitter): (usize, &Sitter)| {
                let index = ids.iter().position(|id| *id == sitter.profile).unwrap_or(0);
                let value = Value::Choice { index, names: ids.iter().map(|id| names.of(*id)).collect() };
                MenuRow::new(ResultsItem::Name(place), format!("Seat {}", sitter.player.number()), value)
            };
            return self
                .sitters
                .iter()
                .enumerate()
                .map(row)
                .chain([MenuRow::button(ResultsItem::Done, "Done")])
                .collect();
        }
        let label = match self.game.series.filter(|_| self.game.plan.seats.len() > 1) {
            Some(series) if series.champion().is_some() => "New match",
            Some(series) if series.first_to.is_some() => "Next game",
            _ => "Play again",
        };
        let again = MenuRow::new(ResultsItem::Again, label, Value::Play(cx.again_label()));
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

    /// Says who really sat in a seat. If they were in another, the two change names.
    fn name(&mut self, place: usize, wanted: ProfileId, again: &mut Launch, cx: &mut Context) {
        let before = self.sitters[place].profile;
        self.sitters
            .iter_mut()
            .filter(|sitter| sitter.profile == wanted)
            .for_each(|sitter| sitter.profile = before);
        self.sitters[place].profile = wanted;
        match self.sitters[..] {
            [_] => cx.choose_player(wanted),
            _ => cx.seat(&Vec::from_iter(self.sitters.iter().map(|sitter| (sitter.profile, sitter.gear)))),
        }
        let people: Vec<_> = self.sitters.iter().map(|sitter| sitter.profile).collect();
        self.game.rename(cx.settings.get().names_with(&self.game.plan, &people), cx);
        again.reseat(&self.sitters, cx);
    }

    fn set_naming(&mut self, is_naming: bool, cx: &mut Context) {
        (self.is_naming, self.menu, cx.opened) = (is_naming, Menu::default(), cx.now());
    }

    pub fn draw(&mut self, ui: &mut Ui, cx: &Context) {
        let (game, rows) = (&self.game, self.rows(cx));
        let risen = ui.progress(self.opened);
        if risen < 1.0 {
            console::append(ui, &game.picture);
        }
        let under = ui.mark();
        ui.backdrop();
        ui.since(under).alpha(risen);
        let mark = ui.mark();
        ui.title(&game.headline(), &subtitle(&game.manifest, &game.plan));
        let menu = Menu::height(rows.len().min(ROWS));
        game.draw_card(ui, Area { height: LEFT.height - menu - 16.0, ..LEFT });
        match table_of(&game.plan, &game.manifest, Player::ONE) {
            Some(table) => self.scores.draw(ui, RIGHT, &describe_table(&game.manifest, &table)),
            None => ui.thumbnail(&game.picture, THUMBNAIL),
        }
        ui.active &= self.calm == Calm::Reached && !self.scores.has_focus();
        self.menu.draw(ui, &rows, area(LEFT.x, LEFT.y + LEFT.height - menu, LEFT.width, menu));
        ui.since(mark).alpha(risen).offset(0.0, 16.0 * (1.0 - risen));
    }

    pub fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        self.calm.event(event, cx)
    }

    pub fn input(&mut self, input: MenuInput, again: &mut Launch, cx: &mut Context) -> Decision {
        if let Some(go) = Go::after_table(self.scores.input(input, cx)) {
            return Decision::Go(go);
        }
        match (self.menu.input(&self.rows(cx), input, cx), input) {
            (Some((ResultsItem::Name(place), RowChange::Chose(index))), _) => {
                self.name(place, cx.settings.get().names.ids()[index], again, cx);
            }
            (Some((ResultsItem::Done, _)), _) | (_, MenuInput::Nav(Nav::Back)) if self.is_naming => {
                self.set_naming(false, cx)
            }
            (Some((ResultsItem::Again, _)), _) | (_, MenuInput::Nav(Nav::Start)) => return Decision::Restart,
            (Some((ResultsItem::Replay, _)), _) => {
                return Decision::Go(
                    self.game.finished.replay.clone().map(Route::Replay).map_or(Go::Stay, Go::Open),
                );
            }
            (Some((ResultsItem::Menu, _)), _) => return Decision::Go(Go::Pop),
            (_, MenuInput::Nav(Nav::Back)) => return Decision::Go(Go::back(cx)),
            (_, MenuInput::Nav(Nav::Extra)) if !self.sitters.is_empty() => return Decision::StepBack,
            (_, MenuInput::Nav(nav @ (Nav::PreviousTab | Nav::NextTab))) if self.may_name(cx) => {
                cx.cue(Cue::Move);
                match self.sitters[..] {
                    [alone] => {
                        let wanted = cx.player_after(alone.profile, if nav == Nav::NextTab { 1 } else { -1 });
                        self.name(0, wanted, again, cx);
                    }
                    _ => self.set_naming(!self.is_naming, cx),
                }
            }
            (_, MenuInput::Nav(Nav::Right)) if !self.is_naming => self.scores.focus(),
            _ => {}
        }
        Decision::Go(Go::Stay)
    }

    pub fn update(&mut self, cx: &mut Context) {
        self.calm.update(cx);
        self.game.follow_filing(cx);
        self.show_placings(cx);
        self.scores.show(
            &self.game.manifest,
            table_of(&self.game.plan, &self.game.manifest, Player::ONE),
            cx,
        );
    }

    pub fn hints(&self, cx: &Context) -> Vec<Hint> {
        if self.is_naming {
            return vec![self.menu.hint(&self.rows(cx)), Hint::new(Nav::Back, "Done")];
        }
        self.scores.hints().unwrap_or_else(|| {
            let back = if self.game.manifest.pace == Pace::Turns {
                "Undo, as practice"
            } else {
                "Rewind, as practice"
            };
            let hints = [
                Some(Hint::new(Nav::Confirm, "Select")),
                (!self.scores.is_empty()).then(|| Hint::new(Nav::Right, "Top ten")),
                (!self.sitters.is_empty()).then(|| Hint::new(Nav::Extra, back)),
                self.may_name(cx).then(|| Hint::new(Nav::NextTab, "Someone else played")),
                Some(Hint::new(Nav::Back, "Menu")),
            ];
            hints.into_iter().flatten().collect()
        })
    }
}
