//! The items that the shelf shows now, kept in step with the catalog, the view and the search.

use std::{collections::HashMap, mem};

use multicart_engine::{play::Waiting, store::saves};

use super::{
    finder::{Finder, ShelfItem, ShelfView},
    grid::Grid,
    search::Search,
};
use crate::screens::Context;

#[derive(Default)]
pub struct Showing {
    pub view: ShelfView,
    pub search: Search,
    pub items: Vec<ShelfItem>,
    pub grid: Grid,
    /// The id of a game to turn to as soon as the catalog has it.
    pub wanted: Option<String>,
    /// The latest saved game of each cartridge that has one, by id.
    waiting: HashMap<String, Waiting>,
    finder: Finder,
    /// The revision of the shelf's file and the search that the items were listed for.
    listed_for: Option<(u64, String)>,
}

impl Showing {
    pub fn chosen(&self) -> Option<&ShelfItem> {
        self.items.get(self.grid.chosen)
    }

    pub fn waiting_in(&self, item: &ShelfItem) -> Option<&Waiting> {
        self.waiting.get(&item.entry()?.playable()?.id)
    }

    /// For a shelf that comes into view. It turns to the game that was played last.
    pub fn enter(&mut self, cx: &mut Context) {
        let at_launch = cx.shelf.get().recent.first().filter(|_| self.listed_for.is_none()).cloned();
        self.wanted = cx.played.take().or(at_launch);
        self.find_waiting(cx);
        self.follow(cx);
    }

    fn find_waiting(&mut self, cx: &Context) {
        let latest = |id: String| cx.waiting(&id).into_iter().next().map(|waiting| (id, waiting));
        self.waiting = saves::games_with_saves(&cx.system.home).into_iter().filter_map(latest).collect();
    }

    /// Lists the items anew if anything has changed. The same one stays chosen when others come and go.
    pub fn follow(&mut self, cx: &mut Context) {
        let is_new = !self.finder.is_of(cx.catalog());
        if is_new {
            self.finder = Finder::new(cx);
            // Games that had ended are filed just before the first catalog comes.
            self.find_waiting(cx);
        }
        match &self.listed_for {
            Some((_, text)) if *text != self.search.text && !self.search.text.is_empty() => {
                self.list(cx);
                self.grid.open_on(0);
            }
            Some((revision, text))
                if !is_new && *revision == cx.shelf.revision() && *text == self.search.text => {}
            _ => self.list(cx),
        }
        match mem::take(&mut cx.arrived) {
            ids if ids.len() > 1 => self.show(ShelfView::Added(ids), cx),
            mut ids => self.wanted = ids.pop().or(self.wanted.take()),
        }
        if let Some(id) = self.wanted.take_if(|id| self.finder.folder_of(id).is_some()) {
            self.turn_to(&id, cx);
        }
    }

    /// Shows another view from its start, in place of any search.
    pub fn show(&mut self, view: ShelfView, cx: &mut Context) {
        (self.view, self.search, self.wanted) = (view, Search::default(), None);
        self.list(cx);
        self.grid.open_on(0);
    }

    /// Whether there is a search, a folder or another view to leave.
    pub fn can_go_back(&self) -> bool {
        self.search.is_in_use() || self.view != ShelfView::default()
    }

    /// Leaves it, and stays on the game that was chosen or on the folder that was left.
    pub fn go_back(&mut self, cx: &mut Context) {
        let id = self.chosen().and_then(ShelfItem::entry).map(|entry| entry.id.clone());
        match self.view.clone() {
            _ if self.search.is_in_use() => self.show(self.view.clone(), cx),
            ShelfView::Folder(path) => {
                self.show(ShelfView::Folder(path.parent().map(Into::into).unwrap_or_default()), cx);
                let left = ShelfItem::Folder { path, count: 0, samples: Vec::new() };
                return self.grid.open_on(left.place_in(&self.items).unwrap_or(0));
            }
            _ => self.show(ShelfView::default(), cx),
        }
        self.grid.open_on(id.and_then(|id| self.place_of(&id)).unwrap_or(0));
    }

    fn place_of(&self, id: &str) -> Option<usize> {
        self.items.iter().position(|item| item.entry().is_some_and(|entry| entry.id == id))
    }

    fn turn_to(&mut self, id: &str, cx: &mut Context) {
        if let Some(folder) = self.finder.folder_of(id).filter(|_| self.place_of(id).is_none()) {
            self.show(ShelfView::Folder(folder.into()), cx);
        }
        if let Some(place) = self.place_of(id).filter(|place| *place != self.grid.chosen) {
            self.grid.open_on(place);
            cx.redraw();
        }
    }

    fn list(&mut self, cx: &mut Context) {
        // An item that stood alone was not chosen by anyone.
        let before = self.chosen().filter(|item| self.items.len() > 1 || item.entry().is_some()).cloned();
        self.items = match self.search.text.trim() {
            "" => self.finder.view(&self.view, cx.shelf.get(), &cx.system.home),
            text => self.finder.search(text),
        };
        let chosen = before.and_then(|item| item.place_in(&self.items)).unwrap_or(self.grid.chosen);
        self.grid.fill(self.items.len(), self.finder.count() + 1, chosen);
        self.listed_for = Some((cx.shelf.revision(), self.search.text.clone()));
        cx.redraw();
    }
}
