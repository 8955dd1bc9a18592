//! How a game ended: the scores, the statistics, and where it stands in the table.

use std::{sync::Arc, time::Duration};

use multicart_sdk::{
    Color, Outcome, Player, Status, Weight,
    console::{self, Area, Picture},
};

use super::{Calm, Launch, subtitle, watch_replay};
use crate::{
    audio::Cue,
    catalog::{Manifest, Rank},
    platform::Event,
    play::{Plan, archive::Finished},
    screens::{
        Context, Go, Input, Nav, Screen, Ui,
        page::describe_table,
        theme::{AMBER, BODY, HEADING, LEFT, MUTED, RIGHT, SMALL, TEXT, THUMBNAIL, accent_of, area},
        widgets::{Form, Hint, Row, ScoreTable, Value, format_score},
    },
    store::scores::{Order, TOP},
};

const MOST_STATS: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Item {
    Again,
    Replay,
    Menu,
}

/// A game that is over.
pub struct Ended {
    pub manifest: Arc<Manifest>,
    pub plan: Plan,
    pub status: Status,
    pub names: Vec<String>,
    pub finished: Finished,
    /// Its last frame.
    pub picture: Picture,
}

pub struct Results {
    game: Ended,
    again: Launch,
    form: Form,
    scores: ScoreTable,
    calm: Calm,
    opened: Option<Duration>,
}

impl Results {
    pub fn new(game: Ended, again: Launch) -> Self {
        let mut scores = ScoreTable::default();
        scores.fresh = game.finished.scores.iter().map(|placing| placing.row.clone()).collect();
        Self { game, again, form: Form::default(), scores, calm: Calm::default(), opened: None }
    }

    fn rows(&self) -> Vec<Row<Item>> {
        let again = Row::new(Item::Again, "Play again", Value::Play(String::new()));
        let replay =
            self.game.finished.replay.as_ref().map(|_| Row::button(Item::Replay, "Watch the replay"));
        [Some(again), replay, Some(Row::button(Item::Menu, "Menu"))].into_iter().flatten().collect()
    }
}

impl Ended {
    pub fn headline(&self) -> String {
        match self.status.outcome {
            Outcome::Winner(player) => {
                format!("{} wins", self.names.get(player.index()).map_or("", String::as_str))
            }
            Outcome::Draw => "A draw".into(),
            Outcome::Completed => "Finished!".into(),
            _ => "Game over".into(),
        }
    }

    fn rank(&self) -> Rank {
        self.manifest.mode(Some(&self.plan.mode)).map_or(Rank::None, |mode| mode.rank)
    }

    /// The better place, if two people played.
    fn place(&self) -> Option<usize> {
        self.finished.scores.iter().map(|placing| placing.rank).min()
    }

    fn is_failed_run(&self) -> bool {
        self.rank() == Rank::Time && self.status.outcome == Outcome::Failed
    }

    /// What came of the score.
    fn verdict(&self) -> (String, Color) {
        let words = match self.place() {
            Some(1) => return ("A new best!".into(), AMBER),
            Some(place @ ..=TOP) => return (format!("Number {place} in the top ten"), TEXT),
            Some(place) => return (format!("Number {place} of all time"), MUTED),
            None if self.rank() == Rank::None => "",
            None if !self.plan.ranked => "Practice goes in no table",
            None if self.is_failed_run() => "Only a finished run goes in the table",
            None => "The score is not in the table",
        };
        (words.into(), MUTED)
    }

    /// The card with the scores and statistics.
    pub fn draw_card(&self, ui: &mut Ui, place: Area) {
        ui.panel(place);
        let (left, width) = (place.x + 24.0, place.width - 48.0);
        let order = if self.rank() == Rank::Time { Order::Time } else { Order::Points };
        let column = width / self.plan.seats.len() as f32;
        let stats = &self.status.stats[..self.status.stats.len().min(MOST_STATS)];
        let top = if stats.is_empty() { place.y + place.height / 2.0 - 80.0 } else { place.y };
        for (player, score) in self.plan.players().zip(&self.status.scores) {
            let x = left + player.index() as f32 * column;
            let lost = matches!(self.status.outcome, Outcome::Winner(winner) if winner != player);
            let color = if lost || self.is_failed_run() { MUTED } else { ui.accent };
            ui.label(
                &self.names[player.index()],
                (x, top + 32.0),
                column - 16.0,
                SMALL,
                Weight::Medium,
                MUTED,
            );
            ui.text(format_score(*score, order), x, top + 80.0, 64.0, color)
                .bold()
                .middle()
                .fit(column - 16.0);
        }
        let (verdict, color) = self.verdict();
        ui.text(verdict, left, top + 136.0, BODY, color).medium().middle();
        let first = place.y + place.height - 24.0 - 72.0 * stats.len().div_ceil(3) as f32;
        for (index, stat) in stats.iter().enumerate() {
            let (x, y) = (left + (index % 3) as f32 * width / 3.0, first + (index / 3) as f32 * 72.0);
            ui.label(&stat.label, (x, y + 28.0), width / 3.0 - 8.0, SMALL, Weight::Regular, MUTED);
            ui.text(stat, x, y + 58.0, HEADING, TEXT).bold().middle().fit(width / 3.0 - 8.0);
        }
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
        let form = Form::height(rows.len());
        game.draw_card(ui, Area { height: LEFT.height - form - 16.0, ..LEFT });
        match game.plan.table(&game.manifest, Player::ONE) {
            Some(table) => self.scores.draw(ui, RIGHT, &describe_table(&game.manifest, &table)),
            None => ui.thumbnail(game.picture.clone(), THUMBNAIL),
        }
        ui.active &= self.calm == Calm::Reached && !self.scores.has_focus();
        self.form.draw(ui, &rows, area(LEFT.x, LEFT.y + LEFT.height - form, LEFT.width, form));
        ui.since(mark).alpha(risen).offset(0.0, 16.0 * (1.0 - risen));
    }

    fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        self.calm.event(event, cx)
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if let Some(go) = self.scores.input(input, cx) {
            return go;
        }
        match (
            self.form.input(&self.rows(), input, cx).map(|(item, _)| item),
            input,
            &self.game.finished.replay,
        ) {
            (Some(Item::Again), ..) | (_, Input::Nav(Nav::Start), _) => {
                return Go::replace(self.again.clone().start(cx));
            }
            (Some(Item::Replay), _, Some(replay)) => return watch_replay(replay, cx),
            (Some(Item::Menu), ..) => return Go::Pop,
            (_, Input::Nav(Nav::Back), _) => return cx.back(),
            (_, Input::Nav(Nav::Right), _) => self.scores.focus(),
            _ => {}
        }
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.calm.update(cx);
        self.scores.show(&self.game.manifest, self.game.plan.table(&self.game.manifest, Player::ONE), cx);
        Go::Stay
    }

    fn enter(&mut self, cx: &mut Context) {
        if self.opened.is_none() && self.game.place() == Some(1) {
            cx.cue(Cue::Record);
        }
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
