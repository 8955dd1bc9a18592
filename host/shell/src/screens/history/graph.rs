//! A table's results in the order that they were played, with the best marked.

use multicart_sdk::{Align, Weight, console::Area};

use super::words;
use crate::{
    history::PastGame,
    scores::Table,
    screens::{
        Context, Ui, icons,
        theme::{AMBER, LINE, MUTED, PANEL, SMALL, TEXT, area},
        widgets::format_score,
    },
};

/// The name of its zone.
pub const GRAPH: &str = "graph";
/// Past this many results, each point is the best of several in a row.
const MOST_POINTS: usize = 100;

pub struct Graph {
    pub id: String,
    pub table: Table,
    /// The oldest first: each game's place among the games, and its score.
    results: Vec<(usize, i64)>,
    /// These two are places in `results`.
    points: Vec<usize>,
    best: usize,
    range: (i64, i64),
}

impl Graph {
    /// `None` if the table has no results.
    pub fn new(games: &[PastGame], id: &str, table: &Table) -> Option<Self> {
        let own = games.iter().enumerate().rev().filter(|(_, game)| game.id == id);
        let results: Vec<_> =
            own.flat_map(|(place, game)| game.rows_in(table).map(move |row| (place, row.score))).collect();
        let scores = || results.iter().map(|(_, score)| *score);
        let range = (scores().min()?, scores().max()?);
        let best_of = |some: &[usize]| {
            some.iter().copied().min_by(|one, other| table.order.compare(results[*one].1, results[*other].1))
        };
        let all = Vec::from_iter(0..results.len());
        let points: Vec<_> = all.chunks(all.len().div_ceil(MOST_POINTS)).filter_map(best_of).collect();
        let best = best_of(&points)?;
        Some(Self { id: id.into(), table: table.clone(), results, points, best, range })
    }

    /// The place of the game with the best result.
    pub fn best_game(&self) -> usize {
        self.results[self.best].0
    }

    /// The place of the game that is drawn this far along, from 0 to 1.
    pub fn game_at(&self, along: f32) -> usize {
        let last = self.results.len() - 1;
        self.results[last.min((along * last as f32).round() as usize)].0
    }

    /// The game at the place `chosen` is ringed.
    pub fn draw(&self, ui: &mut Ui, place: Area, games: &[PastGame], chosen: usize, cx: &Context) {
        let (right, accent, last) = (place.x + place.width, ui.accent, self.results.len() - 1);
        let words = |score| format_score(score, self.table.order);
        let best = format!("Best {}", words(self.results[self.best].1));
        let best_width = ui.width_of(&best, SMALL, Weight::Bold).ceil();
        let title = words::table(&self.id, &self.table, cx);
        ui.label(
            &title,
            (place.x, place.y + 12.0),
            place.width - best_width - 40.0,
            SMALL,
            Weight::Bold,
            TEXT,
        );
        icons::star(ui, right - best_width - 16.0, place.y + 12.0, AMBER);
        ui.text(best, right, place.y + 12.0, SMALL, AMBER).bold().middle().align(Align::Right);

        let (low, high) = self.range;
        let margin = [low, high].map(|score| ui.width_of(&words(score), SMALL, Weight::Regular).ceil());
        let left = place.x + margin[0].max(margin[1]) + 24.0;
        let plot = area(left, place.y + 52.0, right - left - 12.0, place.height - 96.0);
        let y_of = |score: i64| {
            let share =
                if low == high { 0.5 } else { (score as f64 - low as f64) / (high as f64 - low as f64) };
            plot.y + plot.height * (1.0 - share as f32)
        };
        let point = |index: usize| {
            let along = if last == 0 { 0.5 } else { index as f32 / last as f32 };
            (plot.x + plot.width * along, y_of(self.results[index].1))
        };
        for score in if low == high { vec![low] } else { vec![low, high] } {
            ui.rect(plot.x - 12.0, y_of(score).round(), plot.width + 24.0, 1.0, LINE);
            ui.text(words(score), left - 24.0, y_of(score), SMALL, MUTED).middle().align(Align::Right);
        }
        for pair in self.points.windows(2) {
            ui.line(point(pair[0]), point(pair[1]), 2.0, accent.mix(PANEL, 0.45));
        }
        for (x, y) in self.points.iter().map(|index| point(*index)) {
            ui.circle(x, y, if self.points.len() > 40 { 2.5 } else { 4.0 }, accent);
        }
        let (x, y) = point(self.best);
        icons::star(ui, x, y, AMBER);
        let first = self.results.partition_point(|(place, _)| *place > chosen);
        for (x, y) in (first..=last).take_while(|index| self.results[*index].0 == chosen).map(point) {
            ui.circle(x, y, 14.0, TEXT).outline(2.0);
        }

        let (y, day) =
            (place.y + place.height - 12.0, |index: usize| words::day(&games[self.results[index].0], cx));
        if last == 0 {
            ui.text("Its only result so far", plot.x + plot.width / 2.0, y, SMALL, MUTED).center();
        } else {
            ui.text(day(0), plot.x - 12.0, y, SMALL, MUTED).middle();
            ui.text(format_args!("{} results", last + 1), plot.x + plot.width / 2.0, y, SMALL, MUTED)
                .center();
            ui.text(day(last), right, y, SMALL, MUTED).middle().align(Align::Right);
        }
        ui.zone(Area { y: plot.y - 16.0, height: plot.height + 32.0, ..plot }, GRAPH, 0);
    }
}
