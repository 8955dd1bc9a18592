//! What there is to know of the chosen item, beside the grid.

use multicart_engine::{cartridge::Manifest, play::Waiting};
use multicart_sdk::{Align, Weight, console::Area};

use super::{cartridge, finder::ShelfItem, preview::Preview};
use crate::{
    catalog::Entry,
    screens::{
        Context, Ui,
        choices::chosen_table,
        theme::{BACK, BODY, DANGER, HEADING, LINE, MUTED, SMALL, TEXT, area, inset},
        widgets::format_score,
    },
};

pub const SIDE: Area = area(912.0, 152.0, 304.0, 504.0);
const PICTURE: Area = area(SIDE.x + 4.0, SIDE.y + 12.0, 296.0, 166.5);
const FACT: f32 = 40.0;

#[derive(Default)]
pub struct SidePanel {
    /// The best score of the chosen game, if its chosen mode has a table.
    best: Option<String>,
    preview: Preview,
}

impl SidePanel {
    pub fn update(&mut self, entry: Option<&Entry>, cx: &mut Context) {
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
    }

    /// A covered shelf gets no updates, so the preview's worker would never be stopped.
    pub fn stop_preview(&mut self) {
        self.preview = Preview::default();
    }

    pub fn draw(&self, ui: &mut Ui, item: &ShelfItem, waiting: Option<&Waiting>) {
        let below = |top: f32| area(SIDE.x, top, SIDE.width, SIDE.y + SIDE.height - top);
        let playable = item.entry().and_then(Entry::playable);
        let top = if playable.is_some() { SIDE.y + 216.0 } else { SIDE.y + 28.0 };
        let title = item.title();
        let size = if ui.width_of(&title, HEADING, Weight::Bold) <= SIDE.width { HEADING } else { BODY };
        ui.label(&title, (SIDE.x, top), SIDE.width, size, Weight::Bold, TEXT);
        let words = below(top + 28.0);
        match (item, playable) {
            (ShelfItem::Game(entry), Some(manifest)) => {
                self.draw_picture(ui, item, entry);
                let facts = self.facts(manifest, waiting);
                let room = Area { height: words.height - FACT * facts.len() as f32 - 8.0, ..words };
                ui.paragraph(&manifest.description, room, SMALL, MUTED);
                draw_facts(ui, &facts);
            }
            (ShelfItem::Game(entry), None) => {
                let problem =
                    format!("It cannot be played: {}", entry.problem.as_deref().unwrap_or_default());
                let height = ui.paragraph(&problem, Area { height: 304.0, ..words }, SMALL, DANGER);
                let path = entry.path().map(|path| path.display().to_string()).unwrap_or_default();
                ui.paragraph(&path, below(words.y + height + 16.0), SMALL, MUTED);
            }
            (ShelfItem::Folder { count, samples, .. }, _) => {
                let titles: Vec<_> = samples.iter().map(Entry::title).collect();
                let rest = if *count > titles.len() { " and more" } else { "" };
                let games = if *count == 1 { "game" } else { "games" };
                let text = format!("A folder of {count} {games}: {}{rest}.", titles.join(", "));
                ui.paragraph(&text, words, SMALL, MUTED);
            }
            (ShelfItem::AddGames, _) => {
                let text = "Drop a cartridge onto this window, or many at once.\n\nOpen this to see where games \
                            come from, to open their folder, or to bring back one that you removed.";
                ui.paragraph(text, words, SMALL, MUTED);
            }
        }
    }

    /// The game playing itself, or until then its cover.
    fn draw_picture(&self, ui: &mut Ui, item: &ShelfItem, entry: &Entry) {
        if !self.preview.draw(ui, PICTURE) {
            ui.fill(inset(PICTURE, -4.0), LINE).radius(6.0);
            ui.fill(PICTURE, BACK.mix(cartridge::accent(item), 0.1)).radius(0.0);
            cartridge::draw_cover(ui, entry, area(PICTURE.x + 37.0, PICTURE.y, 222.0, PICTURE.height));
        }
    }

    fn facts(&self, manifest: &Manifest, waiting: Option<&Waiting>) -> Vec<(&'static str, String)> {
        let counts = || manifest.modes.iter().map(|mode| mode.players);
        let least = counts().map(|count| count.least).min().filter(|_| manifest.bots.is_empty()).unwrap_or(1);
        let players = match counts().map(|count| count.most).max().unwrap_or(1) {
            most if most == least => least.to_string(),
            most if most == least + 1 => format!("{least} or {most}"),
            most => format!("{least} to {most}"),
        };
        let waiting = waiting.and_then(|waiting| manifest.mode(Some(&waiting.plan.as_ref()?.mode)).ok());
        let facts = [
            Some(("Players", players)),
            self.best.clone().map(|best| ("Best", best)),
            waiting.filter(|_| manifest.modes.len() > 1).map(|mode| ("Waiting", mode.title.clone())),
        ];
        facts.into_iter().flatten().collect()
    }
}

fn draw_facts(ui: &mut Ui, facts: &[(&str, String)]) {
    for (index, (name, value)) in facts.iter().enumerate() {
        let top = SIDE.y + SIDE.height - FACT * (facts.len() - index) as f32;
        ui.rect(SIDE.x, top, SIDE.width, 1.0, LINE.alpha(0.6));
        ui.text(name, SIDE.x, top + FACT / 2.0, SMALL, MUTED).middle();
        ui.label(value, (SIDE.x + SIDE.width, top + FACT / 2.0), 216.0, BODY, Weight::Bold, TEXT)
            .align(Align::Right);
    }
}
