//! The Options tab: a list of sections beside the rows of one. Up and Down go on into the next section.

mod controls;
mod name_entry;
mod pad_setup;
mod sections;
mod top_tens;

pub use controls::Controls;
use multicart_media::audio::Cue;
use multicart_sdk::{Weight, console::Area};
use name_entry::NameEntry;
use sections::{Item, Section, Setting};
use top_tens::Picker;

use super::{
    Context, Device, Go, Input, Nav, Request, Screen, Spot, Tab, Ui,
    choices::describe_table,
    dialog::Dialog,
    theme::{BODY, CONTENT, HEADING, LINE, MUTED, TEXT, area},
    widgets::{Hint, Menu, MenuRow, RowChange, ScoreTable, Value},
};
use crate::scores::ScoreFile;

const SECTION: &str = "section";
const INDEX: Area = Area { width: 152.0, ..CONTENT };
const CARD: Area = Area { x: CONTENT.x + 160.0, width: CONTENT.width - 160.0, ..CONTENT };
const ROWS: Area = area(CARD.x + 24.0, CARD.y + 88.0, CARD.width - 48.0, CARD.height - 104.0);
const TABLE: Area = area(CARD.x + CARD.width - 536.0, CARD.y + 16.0, 520.0, CARD.height - 32.0);

#[derive(Default)]
pub struct Options {
    section: Section,
    menu: Menu,
    picker: Picker,
    scores: ScoreTable,
}

impl Options {
    fn rows(&self, cx: &Context) -> Vec<MenuRow<Item>> {
        let settings = cx.settings.get();
        match self.section {
            Section::Sound => sections::sound(settings),
            Section::Players => sections::players(settings),
            Section::Display => sections::display(settings),
            Section::Gamepad => sections::gamepad(settings),
            Section::Scores => {
                let delete = MenuRow::new(Item::DeleteScores, "Delete all scores", Value::Danger);
                let rest = [
                    MenuRow::link(Item::Replays, "Watch a replay"),
                    delete.note("Those of every game. It asks first."),
                ];
                self.picker.rows(cx).into_iter().chain(rest).collect()
            }
            Section::Controls => {
                let games = cx.catalog().entries().iter().filter_map(|entry| entry.playable());
                games.map(|game| MenuRow::link(Item::Controls(game.id.clone()), &game.title)).collect()
            }
        }
    }

    /// Opens a section, if there is one, with the focus on this row or else its last.
    fn open(&mut self, section: Option<Section>, row: usize, cx: &mut Context) {
        if let Some(section) = section.filter(|section| *section != self.section) {
            (self.section, self.menu, self.scores) = (section, Menu::default(), ScoreTable::default());
            self.menu.set_focus(row);
            cx.cue(Cue::Move);
        }
    }

    fn act(&mut self, item: Item, change: RowChange, cx: &mut Context) -> Go {
        match item {
            Item::Setting(setting) => {
                cx.settings.preview(|settings| setting.apply(change, settings));
                if let (Setting::Rumble, RowChange::Switched(true), Device::Pad(pad)) =
                    (setting, change, cx.device())
                {
                    cx.request(Request::Rumble { pad: pad.id, strength: 0.6, millis: 150 });
                }
            }
            Item::Name(player) => return Go::push(NameEntry::new(player, cx)),
            Item::SetUpPad => return Go::push(pad_setup::PadSetup::default()),
            Item::Table(pick) => self.picker.change(pick, change, cx),
            Item::Replays if self.scores.is_empty() => cx.tell("This table has no scores yet."),
            Item::Replays => self.scores.focus(),
            Item::DeleteScores => return Go::push(ask_to_delete_scores()),
            Item::Controls(id) => {
                if let Some(game) = cx.catalog().find(&id).and_then(|entry| entry.playable()) {
                    return Go::push(Controls::new(game.clone(), 1, cx));
                }
            }
        }
        Go::Stay
    }

    fn draw_index(&self, ui: &mut Ui) {
        let accent = ui.accent;
        ui.rect(INDEX.x, INDEX.y, 2.0, Menu::height(Section::ALL.len()), LINE.alpha(0.6));
        for (index, section) in Section::ALL.into_iter().enumerate() {
            let place = area(
                INDEX.x,
                INDEX.y + Menu::height(index + 1) - Menu::height(1),
                INDEX.width,
                Menu::height(1),
            );
            let (weight, color) =
                if section == self.section { (Weight::Bold, TEXT) } else { (Weight::Medium, MUTED) };
            if section == self.section {
                ui.rect(place.x - 1.0, place.y + 6.0, 4.0, place.height - 12.0, accent).radius(2.0);
            }
            ui.text(section.title(), place.x + 24.0, place.y + place.height / 2.0, BODY, color)
                .weight(weight)
                .middle();
            ui.zone(place, SECTION, index);
        }
    }
}

fn ask_to_delete_scores() -> Dialog {
    let text =
        "The scores of every game, and their replays, will be gone for good. Games that are waiting stay.";
    Dialog::new("Delete all scores?", text).cancel("Keep them").danger("Delete all scores", |cx| {
        match ScoreFile::clear_all(&cx.system.home).1.first() {
            Some(notice) => cx.warn(notice.brief()),
            None => cx.tell("All scores are deleted."),
        }
        Go::Stay
    })
}

impl Screen for Options {
    fn draw(&mut self, ui: &mut Ui, cx: &Context) {
        self.draw_index(ui);
        ui.panel(CARD);
        ui.text(self.section.title(), ROWS.x + 20.0, CARD.y + 48.0, HEADING, TEXT).bold().middle();
        let mut place = ROWS;
        if self.section == Section::Scores {
            place.width = TABLE.x - 16.0 - ROWS.x;
            let subject = self.picker.table(cx).map(|(game, table)| describe_table(&game, &table));
            self.scores.draw(ui, TABLE, &subject.unwrap_or_default());
        }
        let rows = self.rows(cx);
        if rows.is_empty() {
            ui.text("No game is installed.", place.x + 20.0, place.y + 24.0, BODY, MUTED).middle();
        } else {
            ui.active &= !self.scores.has_focus();
            self.menu.draw(ui, &rows, place);
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if let Some(go) = Go::after_table(self.scores.input(input, cx)) {
            return go;
        }
        let rows = self.rows(cx);
        let focused = self.menu.focused(&rows).map(|row| &row.key);
        let at_bottom = focused == rows.last().map(|row| &row.key);
        let mut go = Go::Stay;
        match input {
            Input::Click(Spot { name: SECTION, index, .. }) => self.open(Some(Section::ALL[index]), 0, cx),
            Input::Nav(Nav::Up) | Input::Wheel(1..) if self.menu.at_top(&rows) => {
                self.open(self.section.after(-1), usize::MAX, cx);
            }
            Input::Nav(Nav::Down) | Input::Wheel(..=-1) if at_bottom => {
                self.open(self.section.after(1), 0, cx)
            }
            Input::Nav(Nav::PageUp) => self.open(self.section.after(-1), 0, cx),
            Input::Nav(Nav::PageDown) if self.section.after(1).is_some() => {
                self.open(self.section.after(1), 0, cx)
            }
            Input::Nav(Nav::Right) if focused == Some(&Item::Replays) => self.scores.focus(),
            _ => {
                if let Some((item, change)) = self.menu.input(&rows, input, cx) {
                    go = self.act(item, change, cx);
                }
            }
        }
        // A drag is saved when it ends.
        if !matches!(input, Input::Drag(_) | Input::Hover(_)) {
            cx.settings.save();
        }
        go
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if self.section == Section::Scores
            && let Some((game, table)) = self.picker.table(cx)
        {
            self.scores.show(&game, Some(table), cx);
        }
        Go::Stay
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        let own = || vec![self.menu.hint(&self.rows(cx)), Hint::pair(Nav::PageUp, Nav::PageDown, "Section")];
        let mut hints = self.scores.hints().unwrap_or_else(own);
        // The shelf adds its own Back hint.
        hints.retain(|hint| *hint != Hint::new(Nav::Back, "Back"));
        hints
    }
}

impl Tab for Options {
    fn at_top(&self, cx: &Context) -> bool {
        self.section.after(-1).is_none() && self.menu.at_top(&self.rows(cx))
    }
}
