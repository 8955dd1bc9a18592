//! How to add games and where they come from, and the bundled ones that can be brought back.

use std::sync::Arc;

use multicart_sdk::{Color, console::Area};

use crate::{
    catalog::{Catalog, Cause, Entry},
    screens::{
        Context, Go, HardwareRequest, Loading, MenuInput, Nav, Screen, Ui,
        theme::{BODY, CYAN, LEFT, MUTED, RIGHT, SMALL, TEXT, area},
        widgets::{Hint, Menu, MenuRow, Value},
    },
};

const ADVICE: [(&str, &str); 2] = [
    (
        "How",
        "Drop files onto this window, as many as you like, or put them in the games folder. They appear at once. \
         A folder that you make in there is a folder on the shelf.",
    ),
    (
        "Where from",
        "From their authors: a Multicart game is one .cart, .zip or .lua file.\n\
         From wasm4.org/play: free games made for WASM-4, each one .wasm file.\n\
         From you: “multicart new” in a terminal starts a game of your own, in Lua or Rust.",
    ),
];

#[derive(Default)]
pub struct AddGames {
    /// The catalog that `removed` was found for.
    catalog: Arc<Catalog>,
    removed: Vec<Entry>,
    menu: Menu,
}

impl AddGames {
    /// A row's key is the removed game that it brings back, if any.
    fn rows(&self) -> Vec<MenuRow<Option<usize>>> {
        let mut rows = vec![MenuRow::button(None, "Open the games folder")];
        if !self.removed.is_empty() {
            rows.push(MenuRow::new(None, "Came with the console", Value::Heading));
        }
        let removed = self.removed.iter().enumerate();
        rows.extend(
            removed.map(|(index, it)| MenuRow::button(Some(index), format!("Bring back {}", it.title()))),
        );
        rows
    }

    fn bring_back(&mut self, index: usize, cx: &Context) -> Go {
        let (library, entry) = (cx.library.clone(), self.removed[index].clone());
        let id = entry.id.clone();
        let then = move |restored: Result<(), Cause>, cx: &mut Context| {
            match restored {
                Ok(()) => {
                    cx.tell(format!("{} is back on the shelf.", entry.title()));
                    cx.arrived = vec![entry.id];
                }
                Err(cause) => cx.warn(format!("{} was not brought back: {cause}", entry.title())),
            }
            Go::Stay
        };
        Go::push(Loading::new("Bringing it back", cx, move |_| library.restore_bundled(&id), then))
    }
}

impl Screen for AddGames {
    fn draw(&mut self, ui: &mut Ui, cx: &Context) {
        ui.backdrop();
        ui.title("Add games", "The shelf has room for as many as you like.");
        self.menu.draw(ui, &self.rows(), Area { height: LEFT.height - 120.0, ..LEFT });
        let bottom = LEFT.y + LEFT.height;
        ui.text("The games folder", LEFT.x + 20.0, bottom - 96.0, SMALL, TEXT).bold().middle();
        let folder = cx.system.home.cartridges().display().to_string();
        ui.paragraph(&folder, area(LEFT.x + 20.0, bottom - 80.0, LEFT.width - 40.0, 80.0), SMALL, MUTED);
        ui.panel(RIGHT);
        let (left, mut top) = (RIGHT.x + 24.0, RIGHT.y + 36.0);
        for (heading, text) in ADVICE {
            ui.text(heading, left, top, BODY, TEXT).bold().middle();
            top += 28.0;
            for line in text.lines() {
                top += ui.paragraph(line, area(left, top, RIGHT.width - 48.0, 160.0), 20.0, MUTED) + 12.0;
            }
            top += 28.0;
        }
    }

    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        match self.menu.input(&self.rows(), input, cx) {
            Some((Some(index), _)) => return self.bring_back(index, cx),
            Some((None, _)) => {
                cx.request(HardwareRequest::OpenFolder(cx.system.home.cartridges()));
                cx.tell("The folder opens in a window of its own.");
            }
            None if input == MenuInput::Nav(Nav::Back) => return Go::back(cx),
            None => {}
        }
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if !cx.arrived.is_empty() {
            return Go::Pop;
        }
        if !Arc::ptr_eq(&self.catalog, cx.catalog()) {
            self.catalog = cx.catalog().clone();
            self.removed = cx.library.removed().entries().to_vec();
            // Bringing one back would remove the game that has its id now.
            self.removed.retain(|entry| self.catalog.find(&entry.id).is_none_or(|it| it.path().is_none()));
            cx.redraw();
        }
        Go::Stay
    }

    fn hints(&self, _: &Context) -> Vec<Hint> {
        vec![Hint::new(Nav::Confirm, "Select"), Hint::new(Nav::Back, "Shelf")]
    }

    fn accent(&self) -> Option<Color> {
        Some(CYAN)
    }
}
