//! A match on the network, from its countdown to its result and its rematches. Its menu and its result are part of the
//! one screen, since the match must go on under them.

mod screen;

use std::time::Duration;

use multicart_engine::{
    cartridge::Pace,
    play::{Recorder, TICK},
};
use multicart_sdk::{Player, Status, console::Signal};
use multicart_shell::{
    archive::Receipt,
    screens::{
        Context, Music,
        calm::Calm,
        game_screen::{Ended, FrameView, GameScreen, Played, Series, TickSource},
        widgets::Menu,
    },
};

use super::{countdown::Countdown, menu::Prospect, overlay};
use crate::net::{Match, NetError};

/// The players are told of a wait for another console once it has lasted this long.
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

    fn status(&self) -> Option<&Status> {
        Some(Match::status(self))
    }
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
    countdown: Countdown,
    /// The tally of the rounds that have ended. Every console keeps the same.
    series: Series,
    /// What the result last showed.
    prospect: Prospect,
}

fn screen_for(game: &Match, cx: &mut Context) -> GameScreen {
    let mut screen = GameScreen::new(game.bundle(), game.plan(), cx);
    screen.set_names(game.terms().names.clone());
    screen
}

impl NetGame {
    pub fn new(game: Match, cx: &mut Context) -> Self {
        Self {
            recorder: Recorder::new(&cx.system, game.bundle()),
            screen: screen_for(&game, cx),
            phase: MatchPhase::Playing,
            menu: Menu::default(),
            stalled: None,
            ping: (None, cx.now()),
            countdown: Countdown::Gathering(cx.now()),
            series: Series { first_to: game.terms().first_to, ..Series::default() },
            prospect: Prospect::of(&game),
            game,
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
            // The other consoles may still need this one's input, and its wish for a rematch.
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
        self.game.take_notices().into_iter().for_each(|notice| cx.warn(format!("{notice}.")));
        Ok(())
    }

    /// Holds the first tick back, and all input with it.
    fn count_down(&mut self, cx: &mut Context) -> Result<(), NetError> {
        self.game.tick(0)?;
        if !self.screen.has_drawn() {
            self.screen.step(&mut self.game, 0, cx)?;
        }
        if self.game.is_running() {
            self.countdown.advance(self.game.bundle().manifest().pace == Pace::Realtime, cx);
        }
        if self.countdown == Countdown::Done {
            self.screen.set_paused(false, cx);
            self.screen.press_held(&mut self.game);
        }
        cx.wake_at(cx.now() + TICK);
        Ok(())
    }

    fn play(&mut self, cx: &mut Context) -> Result<(), NetError> {
        let waited = match self.countdown {
            Countdown::Done => self.screen.play(&mut self.game, cx).map(|()| self.screen.stalled_for(cx))?,
            Countdown::Counting { .. } => self.count_down(cx).map(|()| Duration::ZERO)?,
            Countdown::Gathering(since) => self.count_down(cx).map(|()| cx.now() - since)?,
        };
        self.game.keep_progress(&mut self.recorder)?;
        if self.game.has_ended() {
            let receipt = self.file(cx);
            self.enter_phase(MatchPhase::Over(receipt), cx);
        } else if self.game.journal().ticks() > 0 || self.game.status().progress_changes > 0 {
            self.recorder.write(self.game.journal());
        }
        if self.is_under_way() && waited >= HICCUP {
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
        if screen.last_look(game, cx)? && game.all_have_ended() {
            let status = game.machine().status().clone();
            let mut ended = Box::new(Ended::new(screen, game.bundle(), game.plan(), &status, receipt));
            self.series = self.series.continued().after(status.outcome);
            ended.series = Some(self.series);
            ended.follow_filing(cx);
            cx.end_sound();
            self.prospect = Prospect::of(&self.game);
            self.enter_phase(MatchPhase::Result { since: cx.now(), ended, calm: Calm::default() }, cx);
        }
        Ok(())
    }

    fn await_rematch(&mut self, cx: &mut Context) -> Result<(), NetError> {
        if std::mem::replace(&mut self.prospect, Prospect::of(&self.game)) != self.prospect {
            cx.redraw();
        }
        if self.game.rematch()? {
            self.recorder.take_notices().into_iter().for_each(|notice| cx.warn(notice));
            self.recorder = Recorder::new(&cx.system, self.game.bundle());
            (self.screen, self.countdown) = (screen_for(&self.game, cx), Countdown::Gathering(cx.now()));
            self.enter_phase(MatchPhase::Playing, cx);
            self.play(cx)?;
        }
        if matches!(self.prospect, Prospect::Open(_)) {
            cx.wake_at(cx.now() + NEWS_EVERY);
        }
        Ok(())
    }
}
