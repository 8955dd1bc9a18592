//! A game's page: its waiting games, modes, options and opponent, how to play, and its top ten.

mod rows;

use std::sync::Arc;

use multicart_engine::{
    cartridge::{Manifest, title_from},
    play::{Choices, Occupant, Waiting},
};
use multicart_media::audio::Cue;
use multicart_sdk::{Color, Player};
use rows::Item;

use super::{
    Context, Go, Input, Nav, Route, Screen, Ui,
    choices::{self, change_option, chosen, chosen_table, describe_table},
    dialog::Dialog,
    input::seats,
    theme::{LEFT, RIGHT, accent_of},
    widgets::{Hint, Menu, MenuRow, RowChange, ScoreTable, draw_help},
};
use crate::settings::GameSettings;

pub struct Page {
    manifest: Arc<Manifest>,
    /// Newest first.
    waiting: Vec<Waiting>,
    /// Whether a game with this id came with the console.
    has_original: bool,
    menu: Menu,
    scores: ScoreTable,
}

impl Page {
    pub fn new(manifest: Arc<Manifest>) -> Self {
        Self {
            manifest,
            waiting: Vec::new(),
            has_original: false,
            menu: Menu::default(),
            scores: ScoreTable::default(),
        }
    }

    fn settings<'a>(&self, cx: &'a Context) -> &'a GameSettings {
        cx.settings.get().game(&self.manifest.id)
    }

    /// How many people would play at this console.
    fn people(&self, cx: &Context) -> usize {
        let (manifest, settings) = (&self.manifest, self.settings(cx));
        if choices::opponent(manifest, settings).is_some() {
            1
        } else {
            choices::mode(manifest, settings).players
        }
    }

    fn rows(&self, cx: &Context) -> Vec<MenuRow<Item>> {
        let is_installed = cx.catalog().find(&self.manifest.id).is_some_and(|entry| entry.path().is_some());
        rows::rows(&self.manifest, &self.waiting, self.has_original && is_installed, cx)
    }

    fn act(&mut self, item: Item, change: RowChange, cx: &mut Context) -> Go {
        let manifest = self.manifest.clone();
        match item {
            Item::Continue(index) => {
                return Go::Open(Route::Continue(manifest, self.waiting[index].path.clone()));
            }
            Item::Play => return self.play(cx),
            Item::Host => return Go::Open(Route::Host(manifest)),
            Item::Join => return Go::Open(Route::Join(manifest)),
            Item::Restore => return Go::Open(Route::Restore(manifest)),
            Item::Watch => return self.watch(cx),
            Item::Scores => self.scores.focus(),
            Item::Help => {}
            Item::Controls => return Go::Open(Route::Controls(manifest, self.people(cx))),
            Item::Mode | Item::Opponent | Item::Option(..) => {
                cx.settings
                    .preview(|settings| self.choose(item, change, settings.game_mut(&self.manifest.id)));
            }
        }
        Go::Stay
    }

    fn choose(&self, item: Item, change: RowChange, settings: &mut GameSettings) {
        match (item, change) {
            (Item::Mode, RowChange::Chose(index)) => {
                settings.mode = Some(self.manifest.modes[index].id.clone())
            }
            (Item::Opponent, RowChange::Chose(index)) => {
                settings.opponent = index.checked_sub(1).map(|level| self.manifest.bots[level].clone());
            }
            (Item::Option(index, player), _) => {
                change_option(&self.manifest.options[index], player, change, settings);
            }
            _ => {}
        }
    }

    /// What to run once the player has decided to start this game.
    fn launcher(&self, choices: Choices) -> impl FnOnce(&mut Context) -> Go + Clone + use<> {
        let manifest = self.manifest.clone();
        move |_| Go::Open(Route::Play(manifest, choices))
    }

    fn play(&self, cx: &mut Context) -> Go {
        let start = self.launcher(chosen(&self.manifest, self.settings(cx)));
        let mode = &choices::mode(&self.manifest, self.settings(cx)).id;
        let Some(waiting) =
            self.waiting.iter().find(|waiting| waiting.plan.as_ref().is_some_and(|plan| plan.mode == *mode))
        else {
            return start(cx);
        };
        let text = format!(
            "A game is waiting: {}. It can wait on while you play another.",
            rows::summary(&self.manifest, waiting, cx)
        );
        let abandon = self.abandoner(waiting);
        let dialog =
            Dialog::new("Start a new game?", text).answer("Keep it, and start another", start.clone());
        Go::push(dialog.danger("Abandon it, and start anew", move |cx| {
            abandon(cx);
            start(cx)
        }))
    }

    fn watch(&self, cx: &mut Context) -> Go {
        let (settings, levels) = (self.settings(cx), &self.manifest.bots);
        let watcher = |level: &String| {
            let seats = Player::BOTH.into_iter().take(choices::mode(&self.manifest, settings).players);
            let mut choices = chosen(&self.manifest, settings);
            // An opponent that was chosen keeps its seat.
            choices.seats.splice(..0, seats.map(|player| (player, Occupant::Bot(level.clone()))));
            self.launcher(choices)
        };
        if let [level] = levels.as_slice() {
            return watcher(level)(cx);
        }
        let dialog = Dialog::new("Watch the CPU play", "Which one should play? Its score goes in no table.");
        let strongest = levels.iter().rev().take(6);
        Go::push(strongest.fold(dialog, |dialog, level| dialog.answer(&title_from(level), watcher(level))))
    }

    fn ask_to_abandon(&self, index: usize, cx: &Context) -> Go {
        let abandon = self.abandoner(&self.waiting[index]);
        let text = format!(
            "{}.\nYou will not be able to continue it.",
            rows::summary(&self.manifest, &self.waiting[index], cx)
        );
        Go::push(Dialog::new("Abandon this game?", text).cancel("Keep it").danger("Abandon it", move |cx| {
            abandon(cx);
            Go::Stay
        }))
    }

    /// What to run once the player has agreed to give this game up.
    fn abandoner(&self, waiting: &Waiting) -> impl FnOnce(&mut Context) + use<> {
        let (manifest, path) = (self.manifest.clone(), waiting.path.clone());
        move |cx| {
            let names = cx.view().names;
            if let Err(problem) = cx.outbox.abandon(&manifest, &path, &names) {
                cx.warn(format!("The game could not be abandoned: {problem}"));
            }
        }
    }
}

impl Screen for Page {
    fn draw(&mut self, ui: &mut Ui, cx: &Context) {
        ui.backdrop();
        ui.title(&self.manifest.title, &self.manifest.description);
        let (rows, settings) = (self.rows(cx), self.settings(cx));
        let mode = choices::mode(&self.manifest, settings);
        // Someone with no scores yet has more use for the rules than for an empty table.
        let shows_scores = match self.menu.focused(&rows).map(|row| row.key) {
            Some(Item::Scores) => true,
            Some(Item::Help) => self.scores.has_focus(),
            _ => !self.scores.is_empty(),
        };
        if shows_scores {
            let subject =
                chosen_table(&self.manifest, cx).map(|table| describe_table(&self.manifest, &table));
            self.scores.draw(ui, RIGHT, &subject.unwrap_or_default());
        } else {
            draw_help(ui, RIGHT, &self.manifest, &mode.id, &seats(self.people(cx)), cx);
        }
        ui.active &= !self.scores.has_focus();
        self.menu.draw(ui, &rows, LEFT);
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if let Some(go) = Go::after_table(self.scores.input(input, cx)) {
            return go;
        }
        let rows = self.rows(cx);
        if let Some((item, change)) = self.menu.input(&rows, input, cx) {
            let go = self.act(item, change, cx);
            if !matches!(input, Input::Drag(_)) {
                cx.settings.save();
            }
            return go;
        }
        match (input, self.menu.focused(&rows).map(|row| row.key)) {
            (Input::Drop, _) => _ = cx.settings.save(),
            (Input::Nav(Nav::Back), _) => return Go::back(cx),
            (Input::Nav(Nav::Start), focused) => {
                cx.cue(Cue::Confirm);
                let item = focused.filter(|item| matches!(item, Item::Continue(_))).unwrap_or(Item::Play);
                return self.act(item, RowChange::Pressed, cx);
            }
            (Input::Nav(Nav::Extra), Some(Item::Continue(index))) => return self.ask_to_abandon(index, cx),
            (Input::Nav(Nav::Right), Some(Item::Scores)) => self.scores.focus(),
            _ => {}
        }
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if let Some(installed) = cx.catalog().find(&self.manifest.id).and_then(|entry| entry.playable()) {
            self.manifest = installed.clone();
        }
        self.scores.show(&self.manifest, chosen_table(&self.manifest, cx), cx);
        Go::Stay
    }

    fn enter(&mut self, cx: &mut Context) {
        self.has_original = cx.library.bundled().find(&self.manifest.id).is_some();
        let before = self.waiting.len();
        self.waiting = cx.waiting(&self.manifest.id);
        if self.waiting.len() != before {
            self.menu = Menu::default();
        }
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        self.scores.hints().unwrap_or_else(|| {
            let rows = self.rows(cx);
            let play = Hint::new(Nav::Start, if self.waiting.is_empty() { "Play" } else { "New game" });
            let mut hints = match self.menu.focused(&rows).map(|row| row.key) {
                Some(Item::Continue(_)) => {
                    vec![Hint::new(Nav::Confirm, "Continue"), Hint::new(Nav::Extra, "Abandon")]
                }
                Some(Item::Play) => vec![Hint::new(Nav::Confirm, "Play")],
                Some(Item::Help) => vec![play],
                Some(Item::Scores) if self.scores.is_empty() => vec![play],
                _ => vec![self.menu.hint(&rows), play],
            };
            hints.push(Hint::new(Nav::Back, "Shelf"));
            hints
        })
    }

    fn accent(&self) -> Option<Color> {
        Some(accent_of(&self.manifest))
    }
}
