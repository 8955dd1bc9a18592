//! The screen of a match on two machines. Its menu and its result are part of it, since the match must go on under them.

use std::time::Duration;

use multicart_engine::{
    play::{Fault, Recorder},
    store::Unsaved,
};
use multicart_media::input::Event;
use multicart_sdk::{
    Color, HEIGHT, Player,
    console::{Area, Signal},
};
use multicart_shell::{
    archive::Receipt,
    screens::{
        Context, Go, Input, Music, Nav, Route, Screen, Ui,
        calm::Calm,
        choices::subtitle,
        game_screen::{Ended, FrameView, GameScreen, Interruption, Played, TickSource},
        stopped::Stopped,
        theme::{BACK, LEFT, RIGHT, accent_of, area},
        widgets::{Hint, Menu, MenuRow, Value},
    },
};

use super::overlay;
use crate::net::{Match, NetError};

/// The players are told of a wait for the other console once it has lasted this long.
const HICCUP: Duration = Duration::from_millis(300);
/// How often the ping on screen changes.
const PING_EVERY: Duration = Duration::from_secs(1);
/// How often the link is served once the game is over.
const NEWS_EVERY: Duration = Duration::from_millis(50);

impl TickSource for Match {
    type Error = NetError;

    fn push(&mut self, _: Player, signal: Signal) {
        Match::push(self, signal);
    }

    fn frame(&mut self, ticks: u32, view: FrameView) -> Result<Played, NetError> {
        let stalled = ticks > 0 && self.tick(ticks)? == 0;
        let (effects, machine) = (self.take_effects(), self.machine());
        let picture = machine.draw(view.at(machine.tick()))?;
        Ok(Played { stalled, effects, picture: Some(picture) })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum MatchItem {
    Resume,
    Rematch,
    Replay,
    Leave,
}

enum MatchPhase {
    Playing,
    Menu,
    Over(Receipt),
    Result { since: Duration, ended: Box<Ended>, calm: Calm },
}

pub struct NetGame {
    game: Match,
    recorder: Recorder,
    screen: GameScreen,
    phase: MatchPhase,
    menu: Menu,
    /// The beat of the waiting badge, while that shows.
    stalled: Option<u32>,
    /// The ping on screen, and when to change it.
    ping: (Option<Duration>, Duration),
    /// What the result last showed: who wants a rematch, and whether the other player has gone.
    news: ((bool, bool), bool),
}

impl NetGame {
    pub fn new(game: Match, cx: &mut Context) -> Self {
        Self {
            recorder: Recorder::new(&cx.system, game.bundle()),
            screen: GameScreen::new(game.bundle(), game.plan(), cx),
            game,
            phase: MatchPhase::Playing,
            menu: Menu::default(),
            stalled: None,
            ping: (None, cx.now()),
            news: Default::default(),
        }
    }

    fn release_all(&mut self) {
        self.screen.forget_held();
        self.game.release_all();
    }

    fn enter_phase(&mut self, phase: MatchPhase, cx: &mut Context) {
        (self.phase, self.menu) = (phase, Menu::default());
        self.release_all();
        cx.opened = cx.now();
        cx.redraw();
    }

    fn is_under_way(&self) -> bool {
        matches!(self.phase, MatchPhase::Playing | MatchPhase::Menu)
    }

    fn step(&mut self, cx: &mut Context) -> Result<(), NetError> {
        let now = cx.now();
        if !self.is_under_way() {
            // The other console may still need this one's input, and its wish for a rematch.
            self.game.tick(0)?;
        }
        match &mut self.phase {
            MatchPhase::Playing | MatchPhase::Menu => self.play(cx)?,
            MatchPhase::Over(receipt) => {
                let receipt = receipt.clone();
                self.last_look(receipt, cx)?;
            }
            MatchPhase::Result { calm, ended, .. } => {
                ended.follow_filing(cx);
                calm.update(cx);
                self.await_rematch(cx)?;
            }
        }
        if now >= self.ping.1 && self.is_under_way() {
            self.ping = (self.game.ping(), now + PING_EVERY);
            cx.redraw();
        }
        cx.music = match self.phase {
            MatchPhase::Result { .. } => Music::default(),
            _ => Music::of(self.game.machine().status(), false),
        };
        self.recorder.take_notices().into_iter().for_each(|notice| cx.warn(notice));
        Ok(())
    }

    fn play(&mut self, cx: &mut Context) -> Result<(), NetError> {
        self.screen.play(&mut self.game, cx)?;
        if self.game.has_ended() {
            let receipt = self.file(cx);
            self.enter_phase(MatchPhase::Over(receipt), cx);
        } else if self.game.journal().ticks() > 0 {
            self.recorder.write(self.game.journal());
        }
        if self.is_under_way() && self.screen.stalled_for(cx) >= HICCUP {
            overlay::follow_beat(self.stalled.get_or_insert(0), cx);
        } else if self.stalled.take().is_some() {
            cx.redraw();
        }
        Ok(())
    }

    fn file(&mut self, cx: &mut Context) -> Receipt {
        let recording = self.recorder.close(self.game.bundle(), self.game.journal());
        cx.outbox.file(Some(recording), self.game.bundle().manifest(), self.screen.names())
    }

    fn last_look(&mut self, receipt: Receipt, cx: &mut Context) -> Result<(), NetError> {
        let Self { game, screen, .. } = self;
        cx.wake_at(cx.now() + NEWS_EVERY);
        if screen.last_look(game, cx)? && (game.both_have_ended() || game.gone().is_some()) {
            let status = game.machine().status().clone();
            let ended = Ended::new(screen, game.bundle(), game.plan(), &status, receipt).into();
            self.enter_phase(MatchPhase::Result { since: cx.now(), ended, calm: Calm::default() }, cx);
        }
        Ok(())
    }

    fn await_rematch(&mut self, cx: &mut Context) -> Result<(), NetError> {
        let news = (self.game.rematch_wishes(), self.game.gone().is_some());
        if std::mem::replace(&mut self.news, news) != news {
            cx.redraw();
        }
        if !news.1 && self.game.rematch()? {
            self.news = Default::default();
            self.screen = GameScreen::new(self.game.bundle(), self.game.plan(), cx);
            self.enter_phase(MatchPhase::Playing, cx);
            self.play(cx)?;
        }
        if !news.1 {
            cx.wake_at(cx.now() + NEWS_EVERY);
        }
        Ok(())
    }

    fn rows(&self) -> Vec<MenuRow<MatchItem>> {
        let MatchPhase::Result { ended, .. } = &self.phase else {
            let leave = MenuRow::new(MatchItem::Leave, "Leave the match", Value::Danger);
            return vec![
                MenuRow::new(MatchItem::Resume, "Back to the match", Value::Play(String::new())),
                leave,
            ];
        };
        let rematch = match self.news {
            (_, true) => MenuRow::new(MatchItem::Rematch, "The other player has left", Value::Heading),
            ((true, _), _) => MenuRow::new(
                MatchItem::Rematch,
                "Rematch",
                Value::Button("Waiting for the other player".into()),
            ),
            ((_, true), _) => {
                MenuRow::new(MatchItem::Rematch, "Rematch", Value::Play("The other player is ready".into()))
            }
            _ => MenuRow::new(MatchItem::Rematch, "Rematch", Value::Play(String::new())),
        };
        // A rematch may begin at any moment once it is asked for.
        let may_watch = ended.finished.replay.is_some() && !matches!(self.news, ((true, _), false));
        let replay = may_watch.then(|| MenuRow::button(MatchItem::Replay, "Watch the replay"));
        [Some(rematch), replay, Some(MenuRow::button(MatchItem::Leave, "Leave"))]
            .into_iter()
            .flatten()
            .collect()
    }

    fn stop(&self, error: &NetError) -> Go {
        if *error == NetError::Fault(Fault::Interrupted) {
            return Go::Quit;
        }
        let stopped = Stopped::new("The match has ended".into(), &error.to_string());
        let kept = self.game.journal().ticks() > 0;
        Go::replace(if kept {
            stopped.advice("Its replay is kept, up to this point.".into())
        } else {
            stopped
        })
    }
}

impl Screen for NetGame {
    fn draw(&mut self, ui: &mut Ui, _: &Context) {
        let rows = self.rows();
        let height = Menu::height(rows.len());
        self.screen.draw(ui);
        match &self.phase {
            MatchPhase::Playing => self.ping.0.into_iter().for_each(|ping| overlay::ping(ui, ping)),
            MatchPhase::Menu => {
                ui.rect(0.0, 0.0, RIGHT.x, HEIGHT, BACK.alpha(0.96)).gradient_right(BACK.alpha(0.8));
                ui.rect(RIGHT.x, 0.0, 64.0, HEIGHT, BACK.alpha(0.8)).gradient_right(BACK.alpha(0.0));
                ui.title("The match goes on", "There is no pause across two machines.");
                self.menu.draw(ui, &rows, Area { height, ..LEFT });
            }
            MatchPhase::Over(_) => {}
            MatchPhase::Result { since, ended, calm } => {
                let risen = ui.progress(*since);
                ui.clear(BACK.alpha(0.92 * risen));
                let mark = ui.mark();
                ui.title(&ended.headline(), &subtitle(&ended.manifest, &ended.plan));
                let room = Menu::height(3);
                ended.draw_card(ui, Area { height: LEFT.height - room - 16.0, ..LEFT });
                let width = RIGHT.width - 8.0;
                ui.thumbnail(
                    ended.picture.clone(),
                    area(RIGHT.x + 4.0, RIGHT.y + 4.0, width, width * 9.0 / 16.0),
                );
                ui.active &= *calm == Calm::Reached;
                self.menu.draw(ui, &rows, area(LEFT.x, LEFT.y + LEFT.height - room, LEFT.width, room));
                ui.since(mark).alpha(risen).offset(0.0, 16.0 * (1.0 - risen));
            }
        }
        if let Some(beat) = self.stalled {
            overlay::waiting(ui, "Waiting for the other player", HEIGHT / 2.0, beat);
        }
    }

    fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        match (&mut self.phase, self.screen.interruption(event, cx)) {
            (MatchPhase::Menu, _) => return None,
            (MatchPhase::Result { calm, .. }, _) => return calm.event(event, cx),
            (MatchPhase::Over(_), _) | (_, Some(Interruption::Rewind(_))) => {}
            (MatchPhase::Playing, Some(Interruption::Pause)) => self.enter_phase(MatchPhase::Menu, cx),
            (MatchPhase::Playing, Some(Interruption::Away)) => self.release_all(),
            (MatchPhase::Playing, None) => {
                if let Err(error) = self.screen.feed(&mut self.game, event, cx) {
                    return Some(self.stop(&error));
                }
            }
        }
        Some(Go::Stay)
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        let item = self.menu.input(&self.rows(), input, cx).map(|(item, _)| item);
        match (&self.phase, item, input) {
            (MatchPhase::Playing | MatchPhase::Over(_), ..) => {}
            (_, Some(MatchItem::Leave), _) | (MatchPhase::Result { .. }, _, Input::Nav(Nav::Back)) => {
                return Go::Shelf;
            }
            (MatchPhase::Menu, Some(MatchItem::Resume), _)
            | (MatchPhase::Menu, _, Input::Nav(Nav::Back | Nav::Start)) => {
                self.enter_phase(MatchPhase::Playing, cx);
            }
            (_, Some(MatchItem::Rematch), _) | (_, _, Input::Nav(Nav::Start)) => self.game.ask_for_rematch(),
            (MatchPhase::Result { ended, .. }, Some(MatchItem::Replay), _) => {
                return ended.finished.replay.clone().map(Route::Replay).map_or(Go::Stay, Go::Open);
            }
            _ => {}
        }
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.step(cx).map_or_else(|error| self.stop(&error), |()| Go::Stay)
    }

    fn is_in_play(&self) -> bool {
        !matches!(self.phase, MatchPhase::Result { .. })
    }

    /// A covered screen gets no updates, and the match needs them.
    fn make_way(&mut self, _: &mut Context) -> bool {
        false
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.music = Music::default();
        if self.is_under_way() && self.game.journal().ticks() > 0 {
            // Without its last hash the replay only ends a little earlier.
            let _ = self.game.cut_short();
            self.file(cx);
        }
        self.recorder.take_notices().into_iter().for_each(|notice| cx.warn(notice));
    }

    /// The recorder tries again by itself, since a match never pauses.
    fn unsaved(&self) -> Vec<(&str, &Unsaved)> {
        self.recorder.unsaved().map(|unsaved| (&*self.game.bundle().manifest().title, unsaved)).collect()
    }

    fn hints(&self, _: &Context) -> Vec<Hint> {
        let back = match self.phase {
            MatchPhase::Menu => "Back to the match",
            MatchPhase::Result { .. } => "Leave",
            MatchPhase::Playing | MatchPhase::Over(_) => return Vec::new(),
        };
        vec![Hint::new(Nav::Confirm, "Select"), Hint::new(Nav::Back, back)]
    }

    fn accent(&self) -> Option<Color> {
        Some(accent_of(self.game.bundle().manifest()))
    }
}
