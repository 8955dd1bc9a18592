//! The menu over a paused game.

use std::{cell::Cell, rc::Rc};

use multicart_engine::{cartridge::Manifest, play::Plan};
use multicart_sdk::console::Picture;

use crate::screens::{
    Context, Go, Input, Nav, Ui,
    choices::subtitle,
    dialog::Dialog,
    input::seats,
    theme::{LEFT, RIGHT, THUMBNAIL},
    widgets::{Hint, Menu, MenuRow, Value, draw_help},
};

/// What the player has decided.
pub enum Decision {
    Resume,
    Restart,
    Controls,
    Go(Go),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum PauseItem {
    Resume,
    Restart,
    Help,
    Controls,
    Leave,
}

pub struct Pause {
    /// Whether the game will wait if the player leaves it.
    is_kept: bool,
    menu: Menu,
    /// Set when the player agrees to start again.
    restart: Rc<Cell<bool>>,
}

impl Pause {
    pub fn new(is_kept: bool) -> Self {
        Self { is_kept, menu: Menu::default(), restart: Rc::default() }
    }

    fn rows(&self, people: usize) -> Vec<MenuRow<PauseItem>> {
        let kept =
            if self.is_kept && people > 0 { "The game is kept. Continue it whenever you like." } else { "" };
        let rows = [
            MenuRow::new(PauseItem::Resume, "Resume", Value::Play(String::new())),
            MenuRow::button(PauseItem::Restart, "Start again"),
            MenuRow::link(PauseItem::Help, "How to play"),
            MenuRow::link(PauseItem::Controls, "Controls"),
            MenuRow::button(PauseItem::Leave, "Back to the shelf").note(kept),
        ];
        rows.into_iter()
            .filter(|row| people > 0 || !matches!(row.key, PauseItem::Help | PauseItem::Controls))
            .collect()
    }

    /// `picture` is the game, unless that must not be seen.
    pub fn draw(
        &mut self,
        ui: &mut Ui,
        manifest: &Manifest,
        plan: &Plan,
        people: usize,
        picture: Option<Picture>,
        cx: &Context,
    ) {
        let rows = self.rows(people);
        ui.backdrop();
        ui.title("Paused", &subtitle(manifest, plan));
        self.menu.draw(ui, &rows, LEFT);
        match picture.filter(|_| self.menu.focused(&rows).is_none_or(|row| row.key != PauseItem::Help)) {
            Some(picture) => ui.thumbnail(picture, THUMBNAIL),
            None => draw_help(ui, RIGHT, manifest, &plan.mode, &seats(people), cx),
        }
    }

    pub fn input(&mut self, input: Input, people: usize, cx: &mut Context) -> Decision {
        match (self.menu.input(&self.rows(people), input, cx).map(|(item, _)| item), input) {
            (Some(PauseItem::Resume), _) | (_, Input::Nav(Nav::Back | Nav::Start)) => Decision::Resume,
            (Some(PauseItem::Restart), _) if people == 0 => Decision::Restart,
            (Some(PauseItem::Restart), _) => {
                let restart = self.restart.clone();
                let dialog =
                    Dialog::new("Start again?", "This game will be abandoned, and its score will not count.");
                Decision::Go(Go::push(dialog.cancel("Keep playing").danger(
                    "Abandon it, and start again",
                    move |_| {
                        restart.set(true);
                        Go::Stay
                    },
                )))
            }
            (Some(PauseItem::Controls), _) => Decision::Controls,
            (Some(PauseItem::Leave), _) => Decision::Go(Go::Shelf),
            (Some(PauseItem::Help) | None, _) => Decision::Go(Go::Stay),
        }
    }

    pub fn is_restart_agreed(&self) -> bool {
        self.restart.get()
    }

    pub fn hints(&self, cx: &Context) -> Vec<Hint> {
        vec![
            Hint::new(Nav::Confirm, "Select"),
            Hint::new(Nav::Back, "Resume"),
            Hint::named(cx.rewind_label(), "Hold to rewind"),
        ]
    }
}
