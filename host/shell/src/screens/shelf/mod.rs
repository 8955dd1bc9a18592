//! The first screen: the logo, the Games, History and Options tabs, and Exit.

mod add;
mod cartridge;
mod details;
mod finder;
mod games;
mod grid;
mod letters;
mod manage;
mod preview;
mod search;
mod showing;
mod tools;

use games::Games;
use multicart_media::{audio::Cue, input::Event};
use multicart_sdk::{Color, WIDTH, Weight};

use super::{
    Context, Go, MenuInput, Nav, Screen, Spot, Tab, Ui,
    history::HistoryScreen,
    logo,
    options::OptionsScreen,
    theme::{BODY, MARGIN, MUTED, TEXT, area},
    unsaved,
    widgets::Hint,
};

const HEADER: &str = "header";
const EXIT: &str = "Exit";

pub struct Front {
    tabs: Vec<(&'static str, Box<dyn Tab>)>,
    open: usize,
    /// The item of the header that has the focus, if one has. Exit comes after the tabs.
    header: Option<usize>,
}

impl Front {
    pub fn new() -> Self {
        let tabs: Vec<(_, Box<dyn Tab>)> = vec![
            ("Games", Box::new(Games::default())),
            ("History", Box::new(HistoryScreen::default())),
            ("Options", Box::new(OptionsScreen::default())),
        ];
        Self { tabs, open: 0, header: None }
    }

    fn tab(&mut self) -> &mut dyn Tab {
        self.tabs[self.open].1.as_mut()
    }

    fn open(&mut self, tab: usize, cx: &mut Context) {
        if tab != self.open && tab < self.tabs.len() {
            self.tab().leave(cx);
            self.open = tab;
            self.tab().enter(cx);
        }
    }

    fn focus(&mut self, header: Option<usize>, cx: &mut Context) {
        if std::mem::replace(&mut self.header, header) != header {
            cx.cue(Cue::Move);
        }
    }

    fn header_items(&self, cx: &Context) -> Vec<&'static str> {
        self.tabs.iter().map(|(name, _)| *name).chain((!cx.is_in_page).then_some(EXIT)).collect()
    }

    fn header_input(&mut self, item: usize, nav: Nav, cx: &mut Context) -> Go {
        let (exit, last) = (self.tabs.len(), self.header_items(cx).len() - 1);
        match nav {
            Nav::Left | Nav::Right => {
                let item = if nav == Nav::Left { item.saturating_sub(1) } else { last.min(item + 1) };
                self.focus(Some(item), cx);
                self.open(item, cx);
            }
            Nav::Confirm if item == exit => return unsaved::exit(cx),
            Nav::Down | Nav::Confirm | Nav::Back => self.focus(None, cx),
            _ => {}
        }
        Go::Stay
    }
}

impl Screen for Front {
    fn draw(&mut self, ui: &mut Ui, cx: &Context) {
        ui.backdrop();
        logo::draw(ui, MARGIN, 56.0);
        let (mut right, accent) = (WIDTH - MARGIN, ui.accent);
        for (item, name) in self.header_items(cx).into_iter().enumerate().rev() {
            let width = (ui.width_of(name, BODY, Weight::Medium) + 48.0).round();
            let place = area(right - width, 32.0, width, 48.0);
            if self.header == Some(item) {
                ui.focus(place);
            } else if self.open == item {
                ui.rect(place.x + 24.0, 76.0, width - 48.0, 4.0, accent).radius(2.0);
            }
            let lit = self.open == item || self.header == Some(item);
            ui.text(name, place.x + width / 2.0, 56.0, BODY, if lit { TEXT } else { MUTED })
                .medium()
                .center();
            ui.zone(place, HEADER, item);
            right -= width + 8.0;
        }
        ui.active &= self.header.is_none();
        self.tab().draw(ui, cx);
    }

    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        let count = self.tabs.len();
        match (input, self.header) {
            (MenuInput::Hover(Spot { name: HEADER, index, .. }), _) => self.focus(Some(index), cx),
            (MenuInput::Click(Spot { name: HEADER, index, .. }), _) if index == count => {
                return unsaved::exit(cx);
            }
            (MenuInput::Click(Spot { name: HEADER, index, .. }), _) => {
                self.open(index, cx);
                self.focus(None, cx);
            }
            (MenuInput::Nav(nav @ (Nav::NextTab | Nav::PreviousTab)), _) => {
                self.open((self.open + if nav == Nav::NextTab { 1 } else { count - 1 }) % count, cx);
                self.header = None;
                cx.cue(Cue::Move);
            }
            (MenuInput::Nav(nav), Some(item)) if nav != Nav::Search => {
                return self.header_input(item, nav, cx);
            }
            (MenuInput::Nav(Nav::Up), None) if self.tab().at_top(cx) => self.focus(Some(self.open), cx),
            (MenuInput::Nav(Nav::Back), None) if self.tab().goes_back() => {
                return self.tab().input(input, cx);
            }
            (MenuInput::Nav(Nav::Back), None) if self.open == 0 => {
                self.focus((!cx.is_in_page).then_some(count), cx)
            }
            (MenuInput::Nav(Nav::Back), None) => {
                cx.cue(Cue::Back);
                self.open(0, cx);
            }
            (MenuInput::Drop | MenuInput::Drag(_), Some(_)) => {}
            _ => {
                self.header = None;
                return self.tab().input(input, cx);
            }
        }
        Go::Stay
    }

    fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        self.tab().event(event, cx).inspect(|_| self.header = None)
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.tab().update(cx)
    }

    fn enter(&mut self, cx: &mut Context) {
        self.tab().enter(cx);
    }

    fn leave(&mut self, cx: &mut Context) {
        self.tab().leave(cx);
    }

    fn make_way(&mut self, cx: &mut Context) -> bool {
        self.tab().make_way(cx)
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        let mut hints = match self.header {
            None => self.tabs[self.open].1.hints(cx),
            Some(item) => {
                let verb = if item == self.tabs.len() { EXIT } else { "Open" };
                vec![Hint::pair(Nav::Left, Nav::Right, "Choose"), Hint::new(Nav::Confirm, verb)]
            }
        };
        hints.push(Hint::new(Nav::NextTab, self.tabs[(self.open + 1) % self.tabs.len()].0));
        let leads_out = self.open == 0 && self.header.is_none() && !self.tabs[0].1.goes_back();
        if !(leads_out && cx.is_in_page) {
            hints.push(Hint::new(Nav::Back, if leads_out { EXIT } else { "Back" }));
        }
        hints
    }

    fn accent(&self) -> Option<Color> {
        self.tabs[self.open].1.accent()
    }

    fn takes_text(&self) -> bool {
        self.tabs[self.open].1.takes_text()
    }
}
