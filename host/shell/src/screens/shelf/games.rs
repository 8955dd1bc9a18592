//! The Games tab: a grid of cartridges under a toolbar, and what there is to know of the chosen one.

use multicart_media::{audio::Cue, input::Event};
use multicart_sdk::{Color, WIDTH};

use super::{
    add::AddGames,
    cartridge::{self, MORE, Marks, STAR},
    details::SidePanel,
    finder::{ShelfItem, ShelfView},
    grid::{ITEM, PLACE},
    letters::{self, LetterKeys},
    manage,
    showing::Showing,
    tools::{ORDERS, ShelfTool, draw_nothing, tools},
};
use crate::screens::{
    Context, Device, Go, MenuInput, Nav, Route, Screen, Spot, Tab, Ui,
    choices::chosen,
    theme::{MUTED, SMALL},
    widgets::{Hint, ToolAnswer, Toolbar},
};

#[derive(Default)]
pub struct Games {
    showing: Showing,
    toolbar: Toolbar,
    letters: Option<LetterKeys>,
    side: SidePanel,
    /// The mouse chose the chosen item.
    is_pointed_at: bool,
}

impl Games {
    fn has_keys_on_screen(&self) -> bool {
        self.letters.is_some() || self.showing.search.has_keypad()
    }

    fn open(&mut self, nav: Nav, cx: &mut Context) -> Go {
        let Some(item) = self.showing.chosen().cloned() else { return Go::Stay };
        let go = match (&item, item.entry().and_then(|entry| entry.playable()), nav) {
            (ShelfItem::Game(entry), _, Nav::Extra) => Go::push(manage::menu(entry, cx)),
            (_, Some(manifest), Nav::Start) => Go::Open(match self.showing.waiting_in(&item) {
                Some(waiting) => Route::Continue(manifest.clone(), waiting.path.clone()),
                None => Route::Play(manifest.clone(), chosen(manifest, cx)),
            }),
            (_, Some(manifest), _) => Go::Open(Route::Page(manifest.clone())),
            (ShelfItem::Folder { path, .. }, _, Nav::Confirm) => {
                self.showing.show(ShelfView::Folder(path.clone()), cx);
                // The second half of a double click would open a game in it.
                cx.opened = cx.now();
                Go::Stay
            }
            (ShelfItem::AddGames, _, Nav::Confirm) => Go::push(AddGames::default()),
            _ => {
                cx.cue(Cue::Refuse);
                return Go::Stay;
            }
        };
        self.side.stop_preview();
        self.showing.search.close();
        cx.cue(Cue::Confirm);
        go
    }

    fn use_tool(&mut self, tool: ShelfTool, cx: &mut Context) {
        self.letters = None;
        self.showing.search.close();
        match tool {
            ShelfTool::All => self.showing.show(ShelfView::default(), cx),
            ShelfTool::Favourites => self.showing.show(ShelfView::Favourites, cx),
            ShelfTool::Recent => self.showing.show(ShelfView::Recent, cx),
            ShelfTool::Here => self.showing.show(self.showing.view.clone(), cx),
            ShelfTool::Letters => self.letters = Some(LetterKeys::new(&self.showing.items, cx)),
            ShelfTool::Search => self.showing.search.open(true, cx),
            ShelfTool::Sort => {}
        }
        if self.showing.items.is_empty() && !self.has_keys_on_screen() {
            self.toolbar.focus();
        }
    }

    /// For the keys that show beside the grid.
    fn press_keys(&mut self, input: MenuInput, cx: &mut Context) {
        let Showing { search, items, grid, .. } = &mut self.showing;
        match &mut self.letters {
            _ if input == MenuInput::Nav(Nav::Back) => {
                self.letters = None;
                search.close();
                cx.cue(Cue::Back);
            }
            Some(keys) => {
                if let Some(key) = keys.input(input, cx) {
                    key.and_then(|letter| letters::start_of(items, letter))
                        .inspect(|place| grid.open_on(*place));
                    self.letters = None;
                    cx.cue(Cue::Confirm);
                }
            }
            None => search.input(input, cx),
        }
    }

    fn browse(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        let Showing { items, grid, .. } = &self.showing;
        let (before, has_pad) = (grid.chosen, cx.device() != Device::Keyboard);
        let last_game = items.iter().rposition(|item| item.entry().is_some()).unwrap_or(0);
        let place = match input {
            MenuInput::Nav(nav @ (Nav::Confirm | Nav::Start | Nav::Extra)) => return self.open(nav, cx),
            MenuInput::Click(Spot { name: MORE, .. }) => return self.open(Nav::Extra, cx),
            MenuInput::Click(Spot { name: ITEM, index, .. }) => {
                self.showing.grid.choose(index);
                return self.open(Nav::Confirm, cx);
            }
            MenuInput::Nav(Nav::Left) => before.saturating_sub(1),
            MenuInput::Nav(Nav::Right) => before + 1,
            MenuInput::Nav(Nav::Up) if !grid.is_in_top_row() => grid.rows_on(-1),
            MenuInput::Nav(Nav::Down) => grid.rows_on(1),
            MenuInput::Nav(Nav::PageUp) if has_pad => letters::previous(items, before),
            MenuInput::Nav(Nav::PageDown) if has_pad => letters::next(items, before),
            MenuInput::Nav(Nav::PageUp) => before.saturating_sub(grid.page()),
            MenuInput::Nav(Nav::PageDown) => (before + grid.page()).min(last_game).max(before),
            MenuInput::Wheel(notches) => grid.rows_on(-(notches as isize)),
            MenuInput::Hover(Spot { name: ITEM, index, .. }) => index,
            _ => {
                self.act(input, cx);
                return Go::Stay;
            }
        };
        self.is_pointed_at = matches!(input, MenuInput::Hover(_));
        self.showing.grid.choose(place);
        if self.showing.grid.chosen != before {
            cx.cue(Cue::Move);
        }
        Go::Stay
    }

    /// For the inputs that neither move the choice nor open anything.
    fn act(&mut self, input: MenuInput, cx: &mut Context) {
        match (input, self.showing.chosen().and_then(ShelfItem::entry)) {
            (MenuInput::Nav(Nav::Up), _) => self.toolbar.focus(),
            (MenuInput::Nav(Nav::Back), _) => self.showing.go_back(cx),
            (MenuInput::Nav(Nav::Search), _) => self.showing.search.open(cx.device() != Device::Keyboard, cx),
            (MenuInput::Click(Spot { name: STAR, .. }), Some(entry)) => {
                let is_favourite = cx.shelf.get().favourites.contains(&entry.id);
                cx.shelf.set_favourite(&entry.id, !is_favourite);
            }
            _ => return,
        }
        cx.cue(if input == MenuInput::Nav(Nav::Back) { Cue::Back } else { Cue::Move });
    }

    fn draw_grid(&mut self, ui: &mut Ui, cx: &Context) {
        let mut grid = std::mem::take(&mut self.showing.grid);
        let chosen = grid.chosen;
        grid.draw(ui, |ui, index, room| {
            let item = &self.showing.items[index];
            let marks = Marks {
                is_chosen: index == chosen,
                is_waiting: self.showing.waiting_in(item).is_some(),
                is_favourite: item.entry().is_some_and(|entry| cx.shelf.get().favourites.contains(&entry.id)),
                has_buttons: index == chosen && self.is_pointed_at,
            };
            cartridge::draw(ui, item, room, marks);
        });
        let count = self.showing.items.iter().rposition(|item| !matches!(item, ShelfItem::AddGames));
        if let Some(count) = count.map(|last| last + 1).filter(|count| *count > grid.page()) {
            let place = format!("{} of {count}", count.min(chosen + 1));
            ui.text(place, PLACE.x + PLACE.width / 2.0 + 32.0, 56.0, SMALL, MUTED).center();
        }
        self.showing.grid = grid;
    }
}

impl Screen for Games {
    fn draw(&mut self, ui: &mut Ui, cx: &Context) {
        let (is_active, has_keys) = (ui.active, self.has_keys_on_screen());
        ui.active = is_active && !self.toolbar.has_focus() && !has_keys;
        self.draw_grid(ui, cx);
        let Showing { view, search, items, .. } = &self.showing;
        if items.is_empty() {
            draw_nothing(ui, if has_keys { PLACE.x + PLACE.width / 2.0 } else { WIDTH / 2.0 }, view, search);
        }
        ui.active = is_active && !self.toolbar.has_focus();
        match (&self.letters, self.showing.chosen()) {
            (Some(letters), _) => letters.draw(ui),
            (None, Some(item)) if !has_keys => self.side.draw(ui, item, self.showing.waiting_in(item)),
            (None, _) => search.draw_keypad(ui),
        }
        ui.active = is_active;
        self.toolbar.draw(ui, &tools(view, search, cx), 100.0);
    }

    fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        match event {
            Event::Key { key: "Home", pressed: true } => self.showing.grid.choose(0),
            Event::Key { key: "End", pressed: true } => self.showing.grid.choose(usize::MAX),
            _ if self.showing.search.event(event, cx) => {}
            _ => return None,
        }
        (self.letters, self.showing.wanted, self.is_pointed_at) = (None, None, false);
        self.toolbar.release();
        self.showing.follow(cx);
        cx.redraw();
        Some(Go::Stay)
    }

    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        self.showing.wanted = None;
        let is_on_grid = matches!(input, MenuInput::Wheel(_) | MenuInput::Click(Spot { name: ITEM, .. }));
        match self.toolbar.input(&tools(&self.showing.view, &self.showing.search, cx), input, cx) {
            ToolAnswer::Handled => {}
            ToolAnswer::Pressed(tool) => self.use_tool(tool, cx),
            ToolAnswer::Chose(_, index) => {
                cx.shelf.set_order(ORDERS[index].0);
                // The recent games have an order of their own.
                let view = Some(self.showing.view.clone()).filter(|view| *view != ShelfView::Recent);
                self.showing.show(view.unwrap_or_default(), cx);
            }
            ToolAnswer::Ignored if self.has_keys_on_screen() && !is_on_grid => self.press_keys(input, cx),
            ToolAnswer::Ignored => {
                self.letters = None;
                return self.browse(input, cx);
            }
        }
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.showing.search.update();
        self.showing.follow(cx);
        let entry = self.showing.chosen().and_then(ShelfItem::entry);
        self.side.update(entry.filter(|_| !self.has_keys_on_screen()), cx);
        Go::Stay
    }

    fn enter(&mut self, cx: &mut Context) {
        self.side.stop_preview();
        self.showing.enter(cx);
    }

    fn leave(&mut self, _: &mut Context) {
        self.side.stop_preview();
        self.showing.search.close();
        self.toolbar.release();
        self.letters = None;
    }

    fn make_way(&mut self, cx: &mut Context) -> bool {
        self.leave(cx);
        true
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        let (search, has_pad) = (&self.showing.search, cx.device() != Device::Keyboard);
        if let Some(hints) = self.toolbar.hints() {
            return hints;
        }
        if self.has_keys_on_screen() {
            let typing = [Hint::new(Nav::Extra, "Erase"), Hint::new(Nav::Start, "Done")];
            let typing = typing.into_iter().filter(|_| search.has_keypad() && has_pad);
            return [Hint::new(Nav::Confirm, "Press")].into_iter().chain(typing).collect();
        }
        let item = self.showing.chosen();
        let entry = item.and_then(ShelfItem::entry);
        let is_playable = entry.is_some_and(|entry| entry.playable().is_some());
        let play =
            if item.and_then(|it| self.showing.waiting_in(it)).is_some() { "Continue" } else { "Play now" };
        let is_long = self.showing.items.len() > self.showing.grid.page();
        let hints = [
            (item.is_some() && (entry.is_none() || is_playable)).then(|| Hint::new(Nav::Confirm, "Open")),
            (is_playable && (has_pad || !search.is_open)).then(|| Hint::new(Nav::Start, play)),
            entry.map(|_| Hint::new(Nav::Extra, "More")),
            (has_pad || !search.is_open).then(|| Hint::new(Nav::Search, "Search")),
            (has_pad && is_long).then(|| Hint::pair(Nav::PageUp, Nav::PageDown, "Letter")),
        ];
        hints.into_iter().flatten().collect()
    }

    fn accent(&self) -> Option<Color> {
        self.showing.chosen().map(cartridge::accent)
    }

    fn takes_text(&self) -> bool {
        self.showing.search.is_open
    }
}

impl Tab for Games {
    fn at_top(&self, _: &Context) -> bool {
        self.toolbar.has_focus() && !self.toolbar.has_list_open()
    }

    fn goes_back(&self) -> bool {
        self.toolbar.has_focus() || self.has_keys_on_screen() || self.showing.can_go_back()
    }
}
