//! A game's page: its waiting games, modes, options and opponent, how to play, and its top ten.

mod progress;
mod rows;

use std::sync::Arc;

use multicart_engine::{
    cartridge::{Manifest, Pace, title_from},
    play::{Choices, Occupant, Plan, Waiting},
};
use multicart_media::audio::Cue;
use multicart_sdk::{Color, Player};
use rows::PageItem;

use super::{
    Context, Go, MenuInput, Nav, Route, Screen, Ui,
    choices::{self, change_option, chosen, chosen_table, describe_table},
    dialog::Dialog,
    input::{Sitter, layouts},
    theme::{LEFT, RIGHT, accent_of},
    widgets::{Hint, Menu, MenuRow, RowChange, ScoreTable, draw_help, format_score},
};
use crate::settings::{GameSettings, ProfileId};

pub struct Page {
    manifest: Arc<Manifest>,
    /// Newest first.
    waiting: Vec<Waiting>,
    /// For each of those, whether the player's progress has moved on without it.
    overtaken: Vec<bool>,
    /// Who would be player 1, and whether the game has kept any progress of theirs.
    progress: Option<(ProfileId, bool)>,
    /// That player's best score in the chosen table.
    own_best: Option<String>,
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
            overtaken: Vec::new(),
            progress: None,
            own_best: None,
            has_original: false,
            menu: Menu::default(),
            scores: ScoreTable::default(),
        }
    }

    fn settings<'a>(&self, cx: &'a Context) -> &'a GameSettings {
        cx.settings.get().game(&self.manifest.id)
    }

    /// Those who would play at this console.
    fn sitters(&self, cx: &Context) -> Vec<Sitter> {
        let plan = Plan::new(&self.manifest, &chosen(&self.manifest, cx), 0);
        plan.map(|plan| cx.sitters(&plan, self.manifest.pace == Pace::Turns)).unwrap_or_default()
    }

    /// Whether one person would play, and there is reason to ask who.
    fn asks_who(&self, cx: &Context) -> bool {
        cx.is_household() && self.sitters(cx).len() == 1
    }

    fn rows(&self, cx: &Context) -> Vec<MenuRow<PageItem>> {
        let is_installed = cx.catalog().find(&self.manifest.id).is_some_and(|entry| entry.path().is_some());
        let facts = rows::Facts {
            waiting: &self.waiting,
            overtaken: &self.overtaken,
            sitters: &self.sitters(cx),
            own_best: self.own_best.as_deref(),
            has_progress: self.progress.is_some_and(|(_, is_kept)| is_kept),
            replaces_original: self.has_original && is_installed,
        };
        rows::rows(&self.manifest, &facts, cx)
    }

    /// Looks up the progress and the best of whoever would be player 1.
    fn follow_player(&mut self, cx: &mut Context) {
        let Some(whose) = self.sitters(cx).first().map(|sitter| sitter.profile) else { return };
        if self.progress.is_none_or(|(known, _)| known != whose) {
            self.progress = Some((whose, progress::is_kept(&self.manifest, whose, cx)));
            cx.redraw();
        }
        let name = cx.settings.get().names.of(whose);
        self.own_best = chosen_table(&self.manifest, cx).and_then(|table| {
            Some(format_score(cx.scores.get(&*self.manifest).best_of(&table, &name)?, table.order))
        });
    }

    fn act(&mut self, item: PageItem, change: RowChange, cx: &mut Context) -> Go {
        let manifest = self.manifest.clone();
        match item {
            PageItem::Continue(index) => {
                return Go::Open(Route::Continue(manifest, self.waiting[index].path.clone()));
            }
            PageItem::Play => return self.play(cx),
            PageItem::Daily => return Go::Open(Route::Daily(manifest)),
            PageItem::History => return Go::Open(Route::History(manifest)),
            PageItem::Host => return Go::Open(Route::Host(manifest)),
            PageItem::Join => return Go::Open(Route::Join(manifest)),
            PageItem::Restore => return Go::Open(Route::Restore(manifest)),
            PageItem::Watch => return self.watch(cx),
            PageItem::Scores => self.scores.focus(),
            PageItem::Help => {}
            PageItem::Controls => return Go::Open(Route::Controls(manifest, cx.key_set(&self.sitters(cx)))),
            PageItem::Seats => return Go::Open(Route::Seats(manifest)),
            PageItem::Player => {
                if let RowChange::Chose(index) = change {
                    cx.choose_player(cx.settings.get().names.ids()[index]);
                }
            }
            PageItem::ResetProgress => {
                return self
                    .progress
                    .map_or(Go::Stay, |(whose, _)| Go::push(progress::ask_to_reset(&manifest, whose, cx)));
            }
            PageItem::Mode | PageItem::Opponent | PageItem::FirstTo | PageItem::Option(..) => {
                cx.settings
                    .preview(|settings| self.choose(item, change, settings.game_mut(&self.manifest.id)));
            }
        }
        Go::Stay
    }

    fn choose(&self, item: PageItem, change: RowChange, settings: &mut GameSettings) {
        match (item, change) {
            (PageItem::Mode, RowChange::Chose(index)) => {
                settings.mode = Some(self.manifest.modes[index].id.clone())
            }
            (PageItem::Opponent, RowChange::Chose(index)) => {
                settings.opponent = index.checked_sub(1).map(|level| self.manifest.bots[level].clone());
            }
            (PageItem::FirstTo, RowChange::Chose(index)) => settings.first_to = rows::FIRST_TO[index],
            (PageItem::Option(index, whose), _) => {
                change_option(&self.manifest.options[index], whose, change, settings);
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
        let (manifest, is_for_several) = (self.manifest.clone(), self.sitters(cx).len() > 1);
        let launch = self.launcher(chosen(&manifest, cx));
        let start = move |cx: &mut Context| {
            if is_for_several { Go::Open(Route::Seats(manifest)) } else { launch(cx) }
        };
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
        let levels = &self.manifest.bots;
        let watcher = |level: &String| {
            let mut choices = chosen(&self.manifest, cx);
            let seats = Player::ALL.into_iter().take(choices.players.unwrap_or(1));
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
            if let Err(problem) = cx.outbox.abandon(&manifest, &path, cx.settings.get()) {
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
            Some(PageItem::Scores) => true,
            Some(PageItem::Help) => self.scores.has_focus(),
            _ => !self.scores.is_empty(),
        };
        if shows_scores {
            let subject =
                chosen_table(&self.manifest, cx).map(|table| describe_table(&self.manifest, &table));
            self.scores.draw(ui, RIGHT, &subject.unwrap_or_default());
        } else {
            draw_help(ui, RIGHT, &self.manifest, &mode.id, &layouts(&self.sitters(cx)), cx);
        }
        ui.active &= !self.scores.has_focus();
        self.menu.draw(ui, &rows, LEFT);
    }

    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        if let Some(go) = Go::after_table(self.scores.input(input, cx)) {
            return go;
        }
        let rows = self.rows(cx);
        if let Some((item, change)) = self.menu.input(&rows, input, cx) {
            let go = self.act(item, change, cx);
            if !matches!(input, MenuInput::Drag(_)) {
                cx.settings.save();
            }
            return go;
        }
        match (input, self.menu.focused(&rows).map(|row| row.key)) {
            (MenuInput::Drop, _) => _ = cx.settings.save(),
            (MenuInput::Nav(Nav::Back), _) => return Go::back(cx),
            (MenuInput::Nav(Nav::Start), focused) => {
                cx.cue(Cue::Confirm);
                let item =
                    focused.filter(|item| matches!(item, PageItem::Continue(_))).unwrap_or(PageItem::Play);
                return self.act(item, RowChange::Pressed, cx);
            }
            (MenuInput::Nav(Nav::Extra), Some(PageItem::Continue(index))) => {
                return self.ask_to_abandon(index, cx);
            }
            (MenuInput::Nav(nav @ (Nav::PreviousTab | Nav::NextTab)), _) if self.asks_who(cx) => {
                cx.cue(Cue::Move);
                cx.choose_player(cx.player_after(cx.player(), if nav == Nav::NextTab { 1 } else { -1 }));
            }
            (MenuInput::Nav(Nav::Right), Some(PageItem::Scores)) => self.scores.focus(),
            _ => {}
        }
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if let Some(installed) = cx.catalog().find(&self.manifest.id).and_then(|entry| entry.playable()) {
            self.manifest = installed.clone();
        }
        self.follow_player(cx);
        self.scores.show(&self.manifest, chosen_table(&self.manifest, cx), cx);
        Go::Stay
    }

    fn enter(&mut self, cx: &mut Context) {
        self.has_original = cx.library.bundled().find(&self.manifest.id).is_some();
        let before = self.waiting.len();
        self.waiting = cx.waiting(&self.manifest.id);
        self.overtaken =
            self.waiting.iter().map(|it| progress::is_overtaken(&self.manifest, it, cx)).collect();
        self.progress = None;
        if self.waiting.len() != before {
            self.menu = Menu::default();
        }
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        self.scores.hints().unwrap_or_else(|| {
            let rows = self.rows(cx);
            let play = Hint::new(Nav::Start, if self.waiting.is_empty() { "Play" } else { "New game" });
            let mut hints = match self.menu.focused(&rows).map(|row| row.key) {
                Some(PageItem::Continue(_)) => {
                    vec![Hint::new(Nav::Confirm, "Continue"), Hint::new(Nav::Extra, "Abandon")]
                }
                Some(PageItem::Play) => vec![Hint::new(Nav::Confirm, "Play")],
                Some(PageItem::Help) => vec![play],
                Some(PageItem::Scores) if self.scores.is_empty() => vec![play],
                _ => vec![self.menu.hint(&rows), play],
            };
            hints.extend(self.asks_who(cx).then(|| Hint::new(Nav::NextTab, "Next player")));
            hints.push(Hint::new(Nav::Back, "Shelf"));
            hints
        })
    }

    fn accent(&self) -> Option<Color> {
        Some(accent_of(&self.manifest))
    }
}
