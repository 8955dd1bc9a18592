//! The list of finished games, and the card of the chosen one.

use multicart_sdk::{Align, Stat, WIDTH, Weight, console::Area};

use super::{graph::Graph, selection::Selection, words};
use crate::{
    history::PastGame,
    screens::{
        Context, Glide, Ui, icons, logo,
        theme::{AMBER, BODY, HEADING, LINE, MARGIN, MUTED, PANEL, RAISED, SMALL, TEXT, area, inset},
        widgets::format_score,
    },
};

/// The names of the zones of a game's line, and of the button on it.
pub const PAST_GAME: &str = "past-game";
pub const BIN: &str = "past-game-bin";
pub const SHOWN: usize = 7;
const LIST: Area = area(MARGIN, 152.0, 576.0, 504.0);
const CARD: Area = area(672.0, 152.0, 544.0, 496.0);
const PITCH: f32 = LIST.height / SHOWN as f32;
const FIGURE_LINES: usize = 6;

#[derive(Default)]
pub struct PastList {
    first: usize,
    scroll: Glide,
    /// The mouse chose the chosen game, so its line has a button.
    pub is_pointed_at: bool,
}

impl PastList {
    pub fn draw(&mut self, ui: &mut Ui, selection: &Selection, cx: &Context) {
        let (at, count) = (selection.at, selection.listed.len());
        self.first = self.first.clamp((at + 1).saturating_sub(SHOWN), at).min(count.saturating_sub(SHOWN));
        let (scroll, mark) = (self.scroll.toward(self.first as f32, ui), ui.mark());
        for index in scroll as usize..count.min(scroll.ceil() as usize + SHOWN) {
            let place =
                area(LIST.x, LIST.y + ((index as f32 - scroll) * PITCH).round(), LIST.width, PITCH - 8.0);
            ui.fill(place, PANEL.mix(LINE, 0.16));
            ui.zone(place.intersection(LIST), PAST_GAME, index);
            if index == at {
                ui.focus(place);
            }
            let game = &selection.games[selection.listed[index]];
            draw_line(ui, place, game, index == at && self.is_pointed_at, cx);
        }
        ui.since(mark).clip(LIST.x, LIST.y, LIST.width, LIST.height);
        if count > SHOWN {
            let (x, height) = (LIST.x + LIST.width + 8.0, CARD.height);
            let thumb = (height * SHOWN as f32 / count as f32).max(32.0);
            let along = (height - thumb) * (scroll / (count - SHOWN) as f32).min(1.0);
            ui.rect(x, LIST.y, 4.0, height, PANEL).radius(2.0);
            ui.rect(x, LIST.y + along, 4.0, thumb, MUTED.alpha(0.7)).radius(2.0);
        }
    }
}

fn draw_line(ui: &mut Ui, place: Area, game: &PastGame, has_bin: bool, cx: &Context) {
    let (left, y, accent) = (place.x + 48.0, place.y + place.height / 2.0, ui.accent);
    let mut right = place.x + place.width - 20.0;
    if game.replay.is_some() {
        icons::play(ui, place.x + 24.0, y, accent);
    }
    if has_bin {
        ui.circle(right - 12.0, y, 20.0, RAISED);
        icons::bin(ui, right - 12.0, y, TEXT);
        ui.zone(area(right - 36.0, place.y, 56.0, place.height), BIN, 0);
        right -= 44.0;
    }
    let result = words::result(game);
    let color = if game.is_best { AMBER } else { TEXT };
    ui.label(&result, (right, y), 208.0, BODY, Weight::Bold, color).align(Align::Right);
    right -= ui.width_of(&result, BODY, Weight::Bold).min(208.0) + 16.0;
    if game.is_best {
        icons::star(ui, right - 2.0, y, AMBER);
        right -= 24.0;
    }
    ui.label(&words::what(game, cx), (left, y - 13.0), right - left, 20.0, Weight::Medium, TEXT);
    ui.label(&words::when_and_who(game, cx), (left, y + 13.0), right - left, SMALL, Weight::Regular, MUTED);
}

pub fn draw_card(ui: &mut Ui, selection: &Selection, graph: Option<&Graph>, cx: &Context) {
    let (Some(place), Some(game)) = (selection.place(), selection.chosen()) else { return };
    ui.panel(CARD);
    let (inside, figures) = (inset(CARD, 24.0), figures(game));
    // There are only two heights, or the graph would jump whenever the choice moves.
    let lines = if figures.len() > 4 || game.lacks_stats() { FIGURE_LINES } else { 2 };
    let upper = Area { height: inside.height - 28.0 * lines as f32 - 8.0, ..inside };
    match graph {
        Some(graph) => graph.draw(ui, upper, &selection.games, place, cx),
        None => {
            let (x, y) = (upper.x + upper.width / 2.0, upper.y + upper.height / 2.0);
            ui.label(&words::result(game), (x, y - 20.0), upper.width, 48.0, Weight::Bold, TEXT).center();
            ui.text("This game is in no score table.", x, y + 32.0, SMALL, MUTED).center();
        }
    }
    let (top, width) = (upper.y + upper.height + 8.0, inside.width / 2.0 - 12.0);
    ui.rect(inside.x, top, inside.width, 1.0, LINE.alpha(0.6));
    for (index, (name, value)) in figures.iter().take(2 * lines).enumerate() {
        let (x, y) = (inside.x + (index % 2) as f32 * (width + 24.0), top + 24.0 + (index / 2) as f32 * 28.0);
        let room = width - ui.width_of(value, SMALL, Weight::Bold) - 8.0;
        ui.label(name, (x, y), room, SMALL, Weight::Regular, MUTED);
        ui.text(value, x + width, y, SMALL, TEXT).bold().middle().align(Align::Right);
    }
    if game.replay.is_none() && figures.is_empty() {
        ui.text("It has no replay, so only its score is known.", inside.x, top + 24.0, SMALL, MUTED).middle();
    }
}

/// Each player's score if there are several, and the game's statistics.
fn figures(game: &PastGame) -> Vec<(String, String)> {
    let facts = &game.facts;
    let scores = facts.players.iter().zip(&facts.scores).filter(|_| facts.players.len() > 1);
    let scores = scores.map(|(name, score)| (name.clone(), format_score(*score, game.order())));
    let stat = |stat: &Stat| {
        let named = |label: String, (name, number): (&String, usize)| {
            label.replace(&format!("Player {number}"), name)
        };
        (facts.players.iter().zip(1..).fold(stat.label.to_string(), named), stat.to_string())
    };
    scores.chain(facts.stats.iter().flatten().map(stat)).collect()
}

pub fn draw_nothing(ui: &mut Ui) {
    logo::mark(ui, WIDTH / 2.0, 304.0, 2.0);
    ui.text("No finished games yet", WIDTH / 2.0, 400.0, HEADING, TEXT).bold().center();
    ui.text(
        "Each game that you play to its end comes here, with its replay.",
        WIDTH / 2.0,
        440.0,
        BODY,
        MUTED,
    )
    .center();
}
