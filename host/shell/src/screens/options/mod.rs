//! The Options tab: a list of sections beside the rows of one. Up and Down go on into the next section.

mod again_capture;
mod controls;
mod name_entry;
mod pad_setup;
mod sections;
mod top_tens;

use again_capture::AgainCapture;
pub use controls::ControlsScreen;
use multicart_engine::clash::BindingKind;
use multicart_media::audio::Cue;
use multicart_sdk::{Weight, console::Area};
pub use name_entry::NameEntry;
use sections::{Section, SectionItem, Setting};
use top_tens::Picker;

use super::{
    Context, Device, Go, HardwareRequest, MenuInput, Nav, Screen, Spot, Tab, Ui,
    choices::describe_table,
    dialog::Dialog,
    theme::{BODY, CONTENT, HEADING, LINE, MUTED, TEXT, area},
    widgets::{Hint, Menu, MenuRow, RowChange, ScoreTable, Value},
};
use crate::{
    scores::ScoreFile,
    settings::{KeySet, ProfileId},
};

const SECTION: &str = "section";
const INDEX: Area = Area { width: 152.0, ..CONTENT };
const CARD: Area = Area { x: CONTENT.x + 160.0, width: CONTENT.width - 160.0, ..CONTENT };
const ROWS: Area = area(CARD.x + 24.0, CARD.y + 88.0, CARD.width - 48.0, CARD.height - 104.0);
const TABLE: Area = area(CARD.x + CARD.width - 536.0, CARD.y + 16.0, 520.0, CARD.height - 32.0);

#[derive(Default)]
pub struct OptionsScreen {
    section: Section,
    menu: Menu,
    picker: Picker,
    scores: ScoreTable,
}

impl OptionsScreen {
    fn rows(&self, cx: &Context) -> Vec<MenuRow<SectionItem>> {
        let mut rows = self.rows_on_a_desktop(cx);
        let needs_desktop = |item: &SectionItem| {
            matches!(item, SectionItem::SetUpPad | SectionItem::Setting(Setting::InputDelay))
        };
        rows.retain(|row| !(cx.is_in_page && needs_desktop(&row.key)));
        rows
    }

    fn rows_on_a_desktop(&self, cx: &Context) -> Vec<MenuRow<SectionItem>> {
        let settings = cx.settings.get();
        match self.section {
            Section::Sound => sections::sound(settings),
            Section::Players => sections::players(settings),
            Section::Display => sections::display(settings),
            Section::Gamepad => sections::gamepad(settings),
            Section::Scores => {
                let delete = MenuRow::new(SectionItem::DeleteScores, "Delete all scores", Value::Danger);
                let rest = [
                    MenuRow::link(SectionItem::Replays, "Watch a replay"),
                    delete.note("Those of every game. It asks first."),
                ];
                self.picker.rows(cx).into_iter().chain(rest).collect()
            }
            Section::Controls => {
                let games = cx.catalog().entries().iter().filter_map(|entry| entry.playable());
                let games =
                    games.map(|game| MenuRow::link(SectionItem::Controls(game.id.clone()), &game.title));
                let again = [
                    (BindingKind::Key, "Start again, on the keyboard", cx.again_key_label()),
                    (
                        BindingKind::Button,
                        "Start again, on a pad",
                        cx.again_chord_label(controls::pad_kind(cx)),
                    ),
                ];
                let again = again.map(|(kind, label, bound)| {
                    MenuRow::new(SectionItem::Again(kind), label, Value::Link(bound))
                });
                again.into_iter().chain(games).collect()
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

    fn act(&mut self, item: SectionItem, change: RowChange, cx: &mut Context) -> Go {
        match item {
            SectionItem::Setting(setting) => {
                cx.settings.preview(|settings| setting.apply(change, settings));
                if let (Setting::Rumble, RowChange::Switched(true), Device::Pad(pad)) =
                    (setting, change, cx.device())
                {
                    cx.request(HardwareRequest::Rumble { pad: pad.id, strength: 0.6, millis: 150 });
                }
            }
            SectionItem::Name(player) => return Go::push(NameEntry::new(player, cx)),
            SectionItem::AddPlayer => return Go::push(NameEntry::new(cx.settings.get().newcomer(), cx)),
            SectionItem::Again(kind) => return Go::push(AgainCapture::new(kind)),
            SectionItem::SetUpPad => return Go::push(pad_setup::PadSetup::default()),
            SectionItem::Table(pick) => self.picker.change(pick, change, cx),
            SectionItem::Replays if self.scores.is_empty() => cx.tell("This table has no scores yet."),
            SectionItem::Replays => self.scores.focus(),
            SectionItem::DeleteScores => return Go::push(ask_to_delete_scores()),
            SectionItem::Controls(id) => {
                if let Some(game) = cx.catalog().find(&id).and_then(|entry| entry.playable()) {
                    return Go::push(ControlsScreen::new(game.clone(), KeySet::Own(cx.player()), cx));
                }
            }
        }
        Go::Stay
    }

    /// The player who has the focus, if they can be taken off the list.
    fn removable(&self, cx: &Context) -> Option<ProfileId> {
        match self.menu.focused(&self.rows(cx))?.key {
            SectionItem::Name(id) if id.is_removable() => Some(id),
            _ => None,
        }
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

fn ask_to_remove(id: ProfileId, cx: &Context) -> Dialog {
    let title = format!("Remove {}?", cx.settings.get().names.of(id));
    let text = "Their scores stay in the tables. Nobody else gets their controls or their progress.";
    Dialog::new(title, text).cancel("Keep this player").danger("Remove this player", move |cx| {
        cx.settings.change(|settings| settings.remove_player(id));
        Go::Stay
    })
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

impl Screen for OptionsScreen {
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
        ui.active &= !self.scores.has_focus();
        self.menu.draw(ui, &self.rows(cx), place);
    }

    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        if let Some(go) = Go::after_table(self.scores.input(input, cx)) {
            return go;
        }
        let rows = self.rows(cx);
        let focused = self.menu.focused(&rows).map(|row| &row.key);
        let at_bottom = focused == rows.last().map(|row| &row.key);
        let mut go = Go::Stay;
        match input {
            MenuInput::Click(Spot { name: SECTION, index, .. }) => {
                self.open(Some(Section::ALL[index]), 0, cx)
            }
            MenuInput::Nav(Nav::Up) | MenuInput::Wheel(1..) if self.menu.at_top(&rows) => {
                self.open(self.section.after(-1), usize::MAX, cx);
            }
            MenuInput::Nav(Nav::Down) | MenuInput::Wheel(..=-1) if at_bottom => {
                self.open(self.section.after(1), 0, cx)
            }
            MenuInput::Nav(Nav::PageUp) => self.open(self.section.after(-1), 0, cx),
            MenuInput::Nav(Nav::PageDown) if self.section.after(1).is_some() => {
                self.open(self.section.after(1), 0, cx)
            }
            MenuInput::Nav(Nav::Extra) => {
                go = self.removable(cx).map_or(go, |id| Go::push(ask_to_remove(id, cx)))
            }
            MenuInput::Nav(Nav::Right) if focused == Some(&SectionItem::Replays) => self.scores.focus(),
            _ => {
                if let Some((item, change)) = self.menu.input(&rows, input, cx) {
                    go = self.act(item, change, cx);
                }
            }
        }
        // A drag is saved when it ends.
        if !matches!(input, MenuInput::Drag(_) | MenuInput::Hover(_)) {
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
        hints.extend(self.removable(cx).map(|_| Hint::new(Nav::Extra, "Remove")));
        // The shelf adds its own Back hint.
        hints.retain(|hint| *hint != Hint::new(Nav::Back, "Back"));
        hints
    }
}

impl Tab for OptionsScreen {
    fn at_top(&self, cx: &Context) -> bool {
        self.section.after(-1).is_none() && self.menu.at_top(&self.rows(cx))
    }
}
