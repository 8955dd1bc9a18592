//! The first screen: the logo, the Games and Options tabs, and Exit.

mod cartridge;
mod games;
mod preview;

use games::Games;
use multicart_media::{audio::Cue, input::Event};
use multicart_sdk::{Color, WIDTH, Weight};

use super::{
    Context, Go, Input, Nav, Screen, Spot, Tab, Ui, logo,
    options::Options,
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
        let tabs: Vec<(_, Box<dyn Tab>)> =
            vec![("Games", Box::new(Games::default())), ("Options", Box::new(Options::default()))];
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

    fn header_input(&mut self, item: usize, nav: Nav, cx: &mut Context) -> Go {
        let exit = self.tabs.len();
        match nav {
            Nav::Left | Nav::Right => {
                let item = if nav == Nav::Left { item.saturating_sub(1) } else { exit.min(item + 1) };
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
        let names: Vec<_> = self.tabs.iter().map(|(name, _)| *name).chain([EXIT]).collect();
        let (mut right, accent) = (WIDTH - MARGIN, ui.accent);
        for (item, name) in names.into_iter().enumerate().rev() {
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

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        let count = self.tabs.len();
        match (input, self.header) {
            (Input::Hover(Spot { name: HEADER, index, .. }), _) => self.focus(Some(index), cx),
            (Input::Click(Spot { name: HEADER, index, .. }), _) if index == count => {
                return unsaved::exit(cx);
            }
            (Input::Click(Spot { name: HEADER, index, .. }), _) => {
                self.open(index, cx);
                self.focus(None, cx);
            }
            (Input::Nav(nav @ (Nav::NextTab | Nav::PreviousTab)), _) => {
                self.open((self.open + if nav == Nav::NextTab { 1 } else { count - 1 }) % count, cx);
                self.header = None;
                cx.cue(Cue::Move);
            }
            (Input::Nav(nav), Some(item)) => return self.header_input(item, nav, cx),
            (Input::Nav(Nav::Up), None) if self.tab().at_top(cx) => self.focus(Some(self.open), cx),
            (Input::Nav(Nav::Back), None) if self.open == 0 => self.focus(Some(count), cx),
            (Input::Nav(Nav::Back), None) => {
                cx.cue(Cue::Back);
                self.open(0, cx);
            }
            (Input::Drop | Input::Drag(_), Some(_)) => {}
            _ => {
                self.header = None;
                return self.tab().input(input, cx);
            }
        }
        Go::Stay
    }

    fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        self.tab().event(event, cx)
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
        hints.push(Hint::new(Nav::Back, if self.open == 0 && self.header.is_none() { EXIT } else { "Back" }));
        hints
    }

    fn accent(&self) -> Option<Color> {
        self.tabs[self.open].1.accent()
    }

    fn takes_text(&self) -> bool {
        self.tabs[self.open].1.takes_text()
    }
}
