//! The Games tab: a row of cartridges, and what there is to know of the chosen one.

use std::{collections::HashMap, ops::Range, sync::Arc};

use multicart_engine::{cartridge::Manifest, play::Waiting, store::saves};
use multicart_media::audio::Cue;
use multicart_sdk::{Color, WIDTH, Weight};

use super::{cartridge, preview::Preview};
use crate::{
    catalog::{Catalog, Entry},
    screens::{
        Context, Glide, Go, Input, Nav, Route, Screen, Spot, Tab, Ui,
        choices::{chosen, chosen_table},
        logo,
        theme::{BACK, BODY, CONTENT, DANGER, HEADING, LINE, MARGIN, MUTED, SMALL, TEXT, TITLE, area},
        widgets::{Hint, format_score},
    },
};

const CARTRIDGE: &str = "cartridge";
/// How many fit between the margins.
const SHOWN: usize = 5;
const PITCH: f32 = 224.0;
/// How much larger the chosen one is.
const GROWTH: f32 = 0.2;
/// The top of the shelf's board.
const BOARD: f32 = 392.0;

#[derive(Default)]
pub struct Games {
    catalog: Arc<Catalog>,
    chosen: usize,
    first: usize,
    swell: Glide,
    scroll: Glide,
    /// The latest saved game of each cartridge that has one, by id.
    waiting: HashMap<String, Waiting>,
    /// The best score of the chosen game, if its chosen mode has a table.
    best: Option<String>,
    preview: Preview,
}

impl Games {
    fn entry(&self) -> Option<&Entry> {
        self.catalog.entries().get(self.chosen)
    }

    fn waiting_in(&self, entry: &Entry) -> Option<&Waiting> {
        entry.playable().and_then(|_| self.waiting.get(&entry.id))
    }

    /// Chooses a cartridge, and scrolls it toward the middle.
    fn choose(&mut self, index: usize) {
        let count = self.catalog.entries().len();
        self.chosen = index.min(count.saturating_sub(1));
        self.first = self.chosen.saturating_sub(SHOWN / 2).min(count.saturating_sub(SHOWN));
    }

    fn find_waiting(&mut self, cx: &Context) {
        let latest = |id: String| cx.waiting(&id).into_iter().next().map(|waiting| (id, waiting));
        self.waiting = saves::games_with_saves(&cx.system.home).into_iter().filter_map(latest).collect();
    }

    /// Keeps the same game chosen when others come and go.
    fn follow(&mut self, cx: &Context) {
        let catalog = cx.catalog();
        if !Arc::ptr_eq(&self.catalog, catalog) {
            let same = |old: &Entry| {
                let mut entries = catalog.entries().iter();
                entries
                    .clone()
                    .position(|new| new == old)
                    .or_else(|| entries.position(|new| new.id == old.id))
            };
            let index = self.entry().and_then(same).unwrap_or(self.chosen);
            self.catalog = catalog.clone();
            self.choose(index);
            self.find_waiting(cx);
        }
    }

    fn open(&mut self, nav: Nav, cx: &mut Context) -> Go {
        // A covered shelf gets no updates, so the preview's worker would never be stopped.
        self.preview = Preview::default();
        let Some((entry, manifest)) = self.entry().and_then(|entry| Some((entry, entry.playable()?))) else {
            cx.cue(Cue::Refuse);
            return Go::Stay;
        };
        cx.cue(Cue::Confirm);
        Go::Open(match (nav, self.waiting_in(entry)) {
            (Nav::Start, Some(waiting)) => Route::Continue(manifest.clone(), waiting.path.clone()),
            (Nav::Start, None) => {
                Route::Play(manifest.clone(), chosen(manifest, cx.settings.get().game(&entry.id)))
            }
            _ => Route::Page(manifest.clone()),
        })
    }

    /// The cartridges of which any part is on the screen.
    fn in_view(&self, scroll: f32) -> Range<usize> {
        (scroll as usize).saturating_sub(1)..self.catalog.entries().len().min(scroll as usize + SHOWN + 2)
    }

    fn draw_row(&mut self, ui: &mut Ui) {
        let (swell, scroll) =
            (self.swell.toward(self.chosen as f32, ui), self.scroll.toward(self.first as f32, ui));
        let (width, height) = cartridge::SIZE;
        for index in self.in_view(scroll) {
            let entry = &self.catalog.entries()[index];
            let side = (index as f32 - swell).clamp(-1.0, 1.0);
            let (lit, mark) = (1.0 - side.abs(), ui.mark());
            let x = MARGIN + (index as f32 - scroll) * PITCH + width / 2.0 * (1.0 + GROWTH * (1.0 + side));
            cartridge::draw(ui, entry, lit, self.waiting_in(entry).is_some());
            ui.since(mark).scale(1.0 + GROWTH * lit, 0.0, 0.0).offset(x.round(), BOARD);
            ui.zone(area(x - PITCH / 2.0, BOARD - height - 48.0, PITCH, height + 48.0), CARTRIDGE, index);
        }
        ui.rect(0.0, BOARD, WIDTH, 4.0, LINE);
        ui.rect(0.0, BOARD + 4.0, WIDTH, 24.0, LINE.mix(BACK, 0.7)).gradient(BACK);
        let count = self.catalog.entries().len();
        if count > SHOWN {
            ui.text(format_args!("{} of {count}", self.chosen + 1), WIDTH / 2.0, 56.0, SMALL, MUTED).center();
        }
    }

    fn draw_details(&self, ui: &mut Ui, entry: &Entry, manifest: &Manifest) {
        ui.paragraph(&manifest.description, area(MARGIN, 496.0, 720.0, 64.0), BODY, MUTED);
        let players = |count| manifest.modes.iter().any(|mode| mode.players == count);
        let players = match (players(1), players(2), manifest.bots.is_empty()) {
            (true, false, _) => "1",
            (false, _, true) => "2",
            _ => "1 or 2",
        };
        let waiting =
            self.waiting_in(entry).and_then(|waiting| manifest.mode(Some(&waiting.plan.as_ref()?.mode)).ok());
        let facts = [
            Some(("Players", players)),
            self.best.as_deref().map(|best| ("Best", best)),
            waiting.filter(|_| manifest.modes.len() > 1).map(|mode| ("Waiting", mode.title.as_str())),
        ];
        for (index, (name, value)) in facts.into_iter().flatten().enumerate() {
            let x = MARGIN + [0.0, 160.0, 400.0][index];
            ui.text(name, x, 584.0, SMALL, MUTED).middle();
            ui.label(value, (x, 616.0), 224.0, HEADING, Weight::Bold, TEXT);
        }
    }
}

impl Screen for Games {
    fn draw(&mut self, ui: &mut Ui, cx: &Context) {
        self.draw_row(ui);
        let Some(entry) = self.entry() else {
            logo::mark(ui, WIDTH / 2.0, 312.0, 3.0);
            ui.text("The shelf is empty", WIDTH / 2.0, 464.0, TITLE, TEXT).bold().center();
            ui.text("Drop a cartridge onto this window, or put one in", WIDTH / 2.0, 520.0, BODY, MUTED)
                .center();
            let folder = cx.system.home.cartridges().display().to_string();
            ui.label(&folder, (WIDTH / 2.0, 552.0), CONTENT.width, BODY, Weight::Medium, TEXT).center();
            return;
        };
        ui.label(&entry.title(), (MARGIN, 460.0), 720.0, TITLE, Weight::Bold, TEXT);
        if let Some(manifest) = entry.playable() {
            self.draw_details(ui, entry, manifest);
            self.preview.draw(ui, area(WIDTH - MARGIN - 368.0, 432.0, 368.0, 207.0));
        } else {
            let problem = format!("It cannot be played: {}", entry.problem.as_deref().unwrap_or_default());
            let height = ui.paragraph(&problem, area(MARGIN, 496.0, CONTENT.width, 96.0), BODY, DANGER);
            let path = entry.path().map(|path| path.display().to_string()).unwrap_or_default();
            ui.paragraph(&path, area(MARGIN, 504.0 + height, CONTENT.width, 52.0), SMALL, MUTED);
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        let (before, whole) = (self.chosen, self.first..self.first + SHOWN);
        match input {
            Input::Nav(nav @ (Nav::Confirm | Nav::Start)) => return self.open(nav, cx),
            Input::Nav(Nav::Left) => self.choose(before.saturating_sub(1)),
            Input::Nav(Nav::Right) => self.choose(before + 1),
            Input::Nav(Nav::PageUp) => self.choose(before.saturating_sub(SHOWN * 2)),
            Input::Nav(Nav::PageDown) => self.choose(before + SHOWN * 2),
            Input::Wheel(notches) => self.choose(before.saturating_add_signed(-(notches as isize))),
            // The shelf stays where it is, or another cartridge would slide under the pointer.
            Input::Hover(Spot { name: CARTRIDGE, index, .. }) if whole.contains(&index) => {
                self.chosen = index
            }
            Input::Click(Spot { name: CARTRIDGE, index, .. }) if whole.contains(&index) => {
                self.chosen = index;
                return self.open(Nav::Confirm, cx);
            }
            Input::Click(Spot { name: CARTRIDGE, index, .. }) => self.choose(index),
            _ => {}
        }
        if self.chosen != before {
            cx.cue(Cue::Move);
        }
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.follow(cx);
        let entry = self.catalog.entries().get(self.chosen);
        let best = entry.and_then(Entry::playable).and_then(|manifest| {
            let table = chosen_table(manifest, cx)?;
            let best = cx.scores.get(&**manifest).best(&table);
            Some(best.map_or_else(|| "None yet".into(), |best| format_score(best, table.order)))
        });
        if best != self.best {
            self.best = best;
            cx.redraw();
        }
        self.preview.update(entry, cx);
        Go::Stay
    }

    fn enter(&mut self, cx: &mut Context) {
        self.preview = Preview::default();
        self.follow(cx);
        self.find_waiting(cx);
        let played =
            cx.played.take().and_then(|id| self.catalog.entries().iter().position(|entry| entry.id == id));
        if let Some(index) = played.filter(|index| *index != self.chosen) {
            self.choose(index);
        }
    }

    fn leave(&mut self, _: &mut Context) {
        self.preview = Preview::default();
    }

    fn make_way(&mut self, cx: &mut Context) -> bool {
        self.leave(cx);
        true
    }

    fn hints(&self, _: &Context) -> Vec<Hint> {
        let Some(entry) = self.entry() else { return Vec::new() };
        let mut hints = vec![Hint::pair(Nav::Left, Nav::Right, "Choose")];
        if entry.playable().is_some() {
            let play = if self.waiting_in(entry).is_some() { "Continue" } else { "Play now" };
            hints.extend([Hint::new(Nav::Confirm, "Open"), Hint::new(Nav::Start, play)]);
        }
        hints
    }

    fn accent(&self) -> Option<Color> {
        self.entry().map(cartridge::accent)
    }
}

impl Tab for Games {
    fn at_top(&self, _: &Context) -> bool {
        true
    }
}
