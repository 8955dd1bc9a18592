//! The menu over a paused game.

use std::{cell::Cell, rc::Rc, sync::Arc};

use multicart_engine::{cartridge::Manifest, play::Plan};
use multicart_media::audio::Cue;
use multicart_sdk::console::Picture;

use super::{Launch, tuning};
use crate::screens::{
    Context, Go, MenuInput, Nav, Route, Ui,
    choices::subtitle,
    dialog::Dialog,
    input::{Sitter, layouts},
    theme::{LEFT, RIGHT, THUMBNAIL},
    widgets::{Hint, Menu, MenuRow, Value, draw_help},
};

/// What the player has decided, on the pause menu or the results.
pub enum Decision {
    Resume,
    Restart,
    /// To end the game here, and keep its score.
    Conclude,
    StepBack,
    Go(Go),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum PauseItem {
    Resume,
    Restart,
    Conclude,
    Help,
    Controls,
    Tuning,
    Leave,
}

pub struct Pause {
    manifest: Arc<Manifest>,
    mode: String,
    subtitle: String,
    sitters: Vec<Sitter>,
    /// Whether the game will wait if the player leaves it.
    is_kept: bool,
    /// Whether its score would count if it ended now.
    may_end: bool,
    menu: Menu,
    /// The menu of volumes and handling, while that is open.
    tuning: Option<Menu>,
    /// Set when the player agrees to start again.
    restart: Rc<Cell<bool>>,
}

impl Pause {
    pub fn new(
        manifest: &Arc<Manifest>,
        plan: &Plan,
        sitters: &[Sitter],
        is_kept: bool,
        may_end: bool,
    ) -> Self {
        Self {
            manifest: manifest.clone(),
            mode: plan.mode.clone(),
            subtitle: subtitle(manifest, plan),
            sitters: sitters.into(),
            is_kept: is_kept && !sitters.is_empty(),
            may_end,
            menu: Menu::default(),
            tuning: None,
            restart: Rc::default(),
        }
    }

    fn rows(&self, cx: &Context) -> Vec<MenuRow<PauseItem>> {
        let is_played = !self.sitters.is_empty();
        let has_handling = is_played && !tuning::handling(&self.manifest, &self.mode).is_empty();
        let kept = if self.is_kept { "The game is kept. Continue it whenever you like." } else { "" };
        let rows = [
            MenuRow::new(PauseItem::Resume, "Resume", Value::Play(String::new())),
            MenuRow::new(PauseItem::Restart, "Start again", Value::Button(cx.again_label())),
            MenuRow::button(PauseItem::Conclude, "End and keep my score")
                .note("The score goes in the table as it stands."),
            MenuRow::link(PauseItem::Help, "How to play"),
            MenuRow::link(PauseItem::Controls, "Controls"),
            MenuRow::link(PauseItem::Tuning, if has_handling { "Volume and handling" } else { "Volume" }),
            MenuRow::button(PauseItem::Leave, "Back to the shelf").note(kept),
        ];
        let applies = |row: &MenuRow<PauseItem>| match row.key {
            PauseItem::Conclude => self.may_end,
            PauseItem::Help | PauseItem::Controls => is_played,
            _ => true,
        };
        rows.into_iter().filter(applies).collect()
    }

    /// `picture` is the game, unless that must not be seen.
    pub fn draw(&mut self, ui: &mut Ui, picture: Option<&Picture>, cx: &Context) {
        let rows = self.rows(cx);
        ui.backdrop();
        ui.title("Paused", &self.subtitle);
        match &mut self.tuning {
            Some(menu) => menu.draw(ui, &tuning::rows(&self.manifest, &self.mode, &self.sitters, cx), LEFT),
            None => self.menu.draw(ui, &rows, LEFT),
        }
        match picture.filter(|_| self.menu.focused(&rows).is_none_or(|row| row.key != PauseItem::Help)) {
            Some(picture) => ui.thumbnail(picture, THUMBNAIL),
            None => draw_help(ui, RIGHT, &self.manifest, &self.mode, &layouts(&self.sitters), cx),
        }
    }

    pub fn input(&mut self, input: MenuInput, again: &mut Launch, cx: &mut Context) -> Decision {
        if input == MenuInput::Nav(Nav::Start) {
            return Decision::Resume;
        }
        if let Some(menu) = &mut self.tuning {
            let rows = tuning::rows(&self.manifest, &self.mode, &self.sitters, cx);
            if let Some((tuning, change)) = menu.input(&rows, input, cx) {
                tuning::apply(tuning, change, &self.manifest, again, cx);
            }
            if !matches!(input, MenuInput::Drag(_) | MenuInput::Hover(_)) {
                cx.settings.save();
            }
            if self.tuning.take_if(|_| input == MenuInput::Nav(Nav::Back)).is_some() {
                cx.cue(Cue::Back);
            }
            return Decision::Go(Go::Stay);
        }
        Decision::Go(match (self.menu.input(&self.rows(cx), input, cx).map(|(item, _)| item), input) {
            (Some(PauseItem::Resume), _) | (_, MenuInput::Nav(Nav::Back)) => return Decision::Resume,
            (Some(PauseItem::Restart), _) if self.sitters.is_empty() => return Decision::Restart,
            (Some(PauseItem::Restart), _) => Go::push(self.ask_to_restart(cx)),
            (Some(PauseItem::Conclude), _) => return Decision::Conclude,
            (Some(PauseItem::Controls), _) => {
                Go::Open(Route::Controls(self.manifest.clone(), cx.key_set(&self.sitters)))
            }
            (Some(PauseItem::Tuning), _) => {
                (self.tuning, cx.opened) = (Some(Menu::default()), cx.now());
                Go::Stay
            }
            (Some(PauseItem::Leave), _) => Go::Shelf,
            (Some(PauseItem::Help) | None, _) => Go::Stay,
        })
    }

    pub fn ask_to_restart(&self, cx: &Context) -> Dialog {
        let restart = self.restart.clone();
        let text = format!(
            "This game will be abandoned, and its score will not count. {} says yes.",
            cx.again_label()
        );
        let dialog = Dialog::new("Start again?", text).cancel("Keep playing");
        let dialog = dialog.danger("Abandon it, and start again", move |_| {
            restart.set(true);
            Go::Stay
        });
        dialog.shortcut(|event, cx| cx.is_again(event))
    }

    pub fn is_restart_agreed(&self) -> bool {
        self.restart.get()
    }

    pub fn hints(&self, cx: &Context) -> Vec<Hint> {
        match &self.tuning {
            Some(menu) => vec![
                menu.hint(&tuning::rows(&self.manifest, &self.mode, &self.sitters, cx)),
                Hint::new(Nav::Start, "Resume"),
                Hint::new(Nav::Back, "Back"),
            ],
            None => vec![
                Hint::new(Nav::Confirm, "Select"),
                Hint::new(Nav::Back, "Resume"),
                Hint::named(cx.rewind_label(), "Hold to rewind"),
            ],
        }
    }
}
