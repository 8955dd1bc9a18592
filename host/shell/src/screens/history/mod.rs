//! Every finished game, with its replay and the graph of its table.

mod deleting;
mod graph;
mod selection;
mod view;
mod words;

use std::{collections::HashSet, sync::Arc};

use graph::{GRAPH, Graph};
use multicart_engine::cartridge::Manifest;
use multicart_media::audio::Cue;
use multicart_sdk::{Align, Color, WIDTH};
use selection::Selection;
use view::{BIN, PAST_GAME, PastList, SHOWN};

use super::{
    Context, Go, MenuInput, Nav, Route, Screen, Spot, Tab, Ui,
    theme::{MARGIN, MUTED, SMALL, accent_of},
    widgets::{Hint, Tool, ToolAnswer, Toolbar},
};
use crate::{
    Notice,
    history::{History, PastGame, find_stats},
    tasks::Task,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Filter {
    Cartridge,
    Table,
}

/// The History tab or, for one cartridge, a screen of its own.
#[derive(Default)]
pub struct HistoryScreen {
    only: Option<Arc<Manifest>>,
    reading: Option<Task<History>>,
    told: Vec<Notice>,
    selection: Selection,
    graph: Option<Graph>,
    toolbar: Toolbar,
    list: PastList,
    accent: Option<Color>,
    /// The job that runs an old game's replay for its statistics, and the places of the games that have had one.
    finding: Option<(usize, Task<PastGame>)>,
    tried: HashSet<usize>,
}

impl HistoryScreen {
    pub fn of(manifest: Arc<Manifest>) -> Self {
        Self { only: Some(manifest), ..Self::default() }
    }

    fn tools(&self, cx: &Context) -> Vec<Tool<Filter>> {
        let Selection { id, ids, table, tables, .. } = &self.selection;
        let mut tools = Vec::new();
        if self.only.is_none() && !ids.is_empty() {
            let names = ["Every game".into()].into_iter().chain(ids.iter().map(|id| words::title(id, cx)));
            let chosen = ids.iter().position(|other| Some(other) == id.as_ref()).map_or(0, |place| place + 1);
            tools.push(Tool {
                is_on: chosen > 0,
                ..Tool::chooser(Filter::Cartridge, names.collect(), chosen)
            });
        }
        if let Some(id) = id {
            let names =
                ["All results".into()].into_iter().chain(tables.iter().map(|it| words::table(id, it, cx)));
            let chosen =
                tables.iter().position(|other| Some(other) == table.as_ref()).map_or(0, |place| place + 1);
            tools.push(Tool { is_on: chosen > 0, ..Tool::chooser(Filter::Table, names.collect(), chosen) });
        }
        tools
    }

    fn narrow(&mut self, filter: Filter, choice: usize) {
        let (selection, place) = (&mut self.selection, choice.checked_sub(1));
        selection.table =
            place.filter(|_| filter == Filter::Table).map(|place| selection.tables[place].clone());
        if filter == Filter::Cartridge {
            selection.id = place.map(|place| selection.ids[place].clone());
        }
        selection.at = 0;
        selection.narrow();
    }

    fn watch(&self, cx: &mut Context) -> Go {
        match self.selection.chosen().map(|game| game.replay.clone()) {
            Some(Some(replay)) => {
                cx.cue(Cue::Confirm);
                return Go::Open(Route::Replay(replay));
            }
            Some(None) => cx.tell("That game has no replay."),
            None => {}
        }
        cx.cue(Cue::Refuse);
        Go::Stay
    }

    fn browse(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        let (before, selection) = (self.selection.at, &mut self.selection);
        match (input, &self.graph) {
            (MenuInput::Nav(Nav::Back), _) => return Go::back(cx),
            (MenuInput::Nav(Nav::Confirm), _) => return self.watch(cx),
            (MenuInput::Click(Spot { name: PAST_GAME, index, .. }), _) => {
                selection.choose(index);
                return self.watch(cx);
            }
            (MenuInput::Nav(Nav::Extra) | MenuInput::Click(Spot { name: BIN, .. }), _) => {
                return deleting::ask(selection, cx).map_or(Go::Stay, Go::push);
            }
            (MenuInput::Nav(Nav::Up), _) if before == 0 && !selection.games.is_empty() => {
                self.toolbar.focus()
            }
            (MenuInput::Nav(Nav::Up), _) => selection.choose(before.saturating_sub(1)),
            (MenuInput::Nav(Nav::Down), _) => selection.choose(before + 1),
            (MenuInput::Nav(Nav::PageUp), _) => selection.choose(before.saturating_sub(SHOWN)),
            (MenuInput::Nav(Nav::PageDown), _) => selection.choose(before + SHOWN),
            (MenuInput::Wheel(notches), _) => {
                selection.choose(before.saturating_add_signed(-(notches as isize)))
            }
            (MenuInput::Hover(Spot { name: PAST_GAME, index, .. }), _) => selection.choose(index),
            (MenuInput::Nav(Nav::Start), Some(graph)) => selection.turn_to(graph.best_game()),
            (
                MenuInput::Click(Spot { name: GRAPH, along, .. })
                | MenuInput::Drag(Spot { name: GRAPH, along, .. }),
                Some(graph),
            ) => selection.turn_to(graph.game_at(along)),
            _ => return Go::Stay,
        }
        self.list.is_pointed_at = !matches!(input, MenuInput::Nav(_));
        if self.selection.at != before {
            cx.cue(Cue::Move);
        }
        Go::Stay
    }

    fn take_in(&mut self, History { games, notices }: History, cx: &mut Context) {
        notices
            .iter()
            .filter(|notice| !self.told.contains(notice))
            .take(1)
            .for_each(|it| cx.warn(it.brief()));
        (self.reading, self.graph, self.finding, self.told) = (None, None, None, notices);
        self.tried.clear();
        self.toolbar.release();
        self.selection.games = games;
        self.only.iter().for_each(|manifest| self.selection.id = Some(manifest.id.clone()));
        self.selection.narrow();
        cx.redraw();
    }

    fn find_stats(&mut self, cx: &mut Context) {
        if let Some((place, game)) =
            self.finding.as_ref().and_then(|(place, task)| Some((*place, task.take()?)))
        {
            (self.selection.games[place], self.finding) = (game, None);
            cx.redraw();
        }
        let Some((place, game)) = self.selection.place().zip(self.selection.chosen()) else { return };
        if game.lacks_stats() && self.finding.is_none() && self.tried.insert(place) {
            let (system, open, mut game) = (cx.system.clone(), cx.assets.opener(&game.id), game.clone());
            let task = cx.spawn(move || {
                find_stats(&system, open().ok(), [&mut game].into_iter());
                game
            });
            self.finding = Some((place, task));
        }
    }
}

impl Screen for HistoryScreen {
    fn draw(&mut self, ui: &mut Ui, cx: &Context) {
        if let Some(manifest) = &self.only {
            ui.backdrop();
            ui.title(&format!("{} history", manifest.title), "");
        }
        let (is_active, count) = (ui.active, self.selection.listed.len());
        if count == 0 {
            if self.reading.is_none() {
                view::draw_nothing(ui);
            }
            return;
        }
        ui.active = is_active && !self.toolbar.has_focus();
        self.list.draw(ui, &self.selection, cx);
        view::draw_card(ui, &self.selection, self.graph.as_ref(), cx);
        let place = format!("{} of {count}", self.selection.at + 1);
        ui.text(place, WIDTH - MARGIN, 120.0, SMALL, MUTED).middle().align(Align::Right);
        ui.active = is_active;
        self.toolbar.draw(ui, &self.tools(cx), 100.0);
    }

    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        match self.toolbar.input(&self.tools(cx), input, cx) {
            ToolAnswer::Ignored => return self.browse(input, cx),
            ToolAnswer::Chose(filter, choice) => self.narrow(filter, choice),
            ToolAnswer::Handled | ToolAnswer::Pressed(_) => {}
        }
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if let Some(history) = self.reading.as_ref().and_then(Task::take) {
            self.take_in(history, cx);
        }
        let id = self.selection.chosen().map(|game| &game.id);
        let wanted = id.zip(self.selection.chosen_table());
        if wanted != self.graph.as_ref().map(|graph| (&graph.id, &graph.table)) {
            self.graph = wanted.and_then(|(id, table)| Graph::new(&self.selection.games, id, table));
        }
        self.accent = id.and_then(|id| words::manifest_of(id, cx)).map(|manifest| accent_of(manifest));
        self.find_stats(cx);
        Go::Stay
    }

    fn enter(&mut self, cx: &mut Context) {
        let (system, catalog, only) = (cx.system.clone(), cx.catalog().clone(), self.only.clone());
        self.reading = Some(cx.spawn(move || match only {
            Some(manifest) => History::read(&system, [(manifest.id.as_str(), Some(&*manifest))].into_iter()),
            None => {
                let manifest_of = |id: &str| Some(&**catalog.find(id)?.playable()?);
                History::read(
                    &system,
                    History::ids(&system.home).iter().map(|id| (id.as_str(), manifest_of(id))),
                )
            }
        }));
    }

    fn leave(&mut self, _: &mut Context) {
        self.toolbar.release();
        self.selection.at = 0;
    }

    fn hints(&self, _: &Context) -> Vec<Hint> {
        let mut hints = self.toolbar.hints().unwrap_or_else(|| {
            let game = self.selection.chosen();
            let hints = [
                game.and_then(|game| game.replay.as_ref())
                    .map(|_| Hint::new(Nav::Confirm, "Watch the replay")),
                self.graph.as_ref().map(|_| Hint::new(Nav::Start, "Go to the best")),
                game.map(|_| Hint::new(Nav::Extra, "Delete…")),
            ];
            hints.into_iter().flatten().collect()
        });
        hints.extend(self.only.as_ref().map(|_| Hint::new(Nav::Back, "Back")));
        hints
    }

    fn accent(&self) -> Option<Color> {
        self.accent
    }
}

impl Tab for HistoryScreen {
    fn at_top(&self, _: &Context) -> bool {
        self.selection.listed.is_empty() || (self.toolbar.has_focus() && !self.toolbar.has_list_open())
    }

    fn goes_back(&self) -> bool {
        self.toolbar.has_focus()
    }
}
