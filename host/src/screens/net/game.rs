//! The screen of a match on two machines. Its menu and its result are part of it, since the match must go on under them.

use std::time::Duration;

use multicart_sdk::{Color, HEIGHT, console, console::Area};

use super::overlay;
use crate::{
    platform::{Button, Event, PointerButton},
    play::{
        Fault, Recorder, TICK,
        archive::Finished,
        net::{Match, NetError},
    },
    screens::{
        Context, Go, Input, Music, Nav, Screen, TickClock, Ui,
        game::{Calm, Ended, Stage, Stopped, subtitle, watch_replay},
        input::Routed,
        theme::{BACK, LEFT, RIGHT, accent_of, area},
        widgets::{Form, Hint, Row, Value},
    },
};

/// A shorter standstill is not worth a word.
const HICCUP: Duration = Duration::from_millis(300);
/// How long a game that has ended stays in view.
const LAST_LOOK: Duration = Duration::from_millis(1500);
/// How often the ping on screen changes, and a result looks for news.
const PING_EVERY: Duration = Duration::from_secs(1);
const NEWS_EVERY: Duration = Duration::from_millis(50);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Item {
    Resume,
    Rematch,
    Replay,
    Leave,
}

enum Phase {
    Playing,
    Menu,
    Over { since: Duration, finished: Finished },
    Result { since: Duration, ended: Box<Ended>, calm: Calm },
}

pub struct Game {
    game: Match,
    recorder: Recorder,
    stage: Stage,
    phase: Phase,
    form: Form,
    clock: TickClock,
    /// When a tick was last played.
    moved: Duration,
    /// The beat of the badge that says so, while the other console keeps this one waiting.
    stalled: Option<u32>,
    /// The ping on screen, and when to change it.
    ping: (Option<Duration>, Duration),
    /// What the result last showed: who wants a rematch, and whether the other player has gone.
    news: ((bool, bool), bool),
}

impl Game {
    pub fn new(game: Match, cx: &mut Context) -> Self {
        Self {
            recorder: Recorder::new(&cx.home, game.bundle()),
            stage: Stage::new(game.bundle(), game.plan(), cx),
            game,
            phase: Phase::Playing,
            form: Form::default(),
            clock: TickClock::start(cx.now()),
            moved: cx.now(),
            stalled: None,
            ping: (None, cx.now()),
            news: Default::default(),
        }
    }

    fn push(&mut self, routed: Routed) {
        routed.into_iter().for_each(|(_, signal)| self.game.push(signal));
    }

    fn release_all(&mut self) {
        self.stage.router.release_all();
        self.game.release_all();
    }

    fn enter_phase(&mut self, phase: Phase, cx: &mut Context) {
        (self.phase, self.form) = (phase, Form::default());
        self.release_all();
        cx.redraw();
    }

    fn is_under_way(&self) -> bool {
        matches!(self.phase, Phase::Playing | Phase::Menu)
    }

    /// `ahead` is how far the presentation clock is past the game's last tick.
    fn show(&mut self, ahead: f64, cx: &mut Context) -> Result<(), Fault> {
        let machine = self.game.machine();
        let picture = machine.draw(self.stage.view(f64::from(machine.tick()) + ahead, false, cx))?;
        self.stage.show(picture, cx);
        Ok(())
    }

    fn step(&mut self, cx: &mut Context) -> Result<(), NetError> {
        let (now, due) = (cx.now(), self.clock.take(cx.now()));
        if due > 0 {
            let routed = self.stage.router.settle(now);
            self.push(routed);
            if self.game.tick(due)? > 0 {
                self.moved = now;
            }
            self.stage.perform(self.game.take_effects(), cx);
        }
        match &mut self.phase {
            Phase::Playing | Phase::Menu => self.play(due, cx)?,
            Phase::Over { since, finished } => {
                let (elapsed, finished) = (now - *since, finished.clone());
                self.last_look(elapsed, finished, cx)?;
            }
            Phase::Result { calm, .. } => {
                calm.update(cx);
                self.await_rematch(cx)?;
            }
        }
        if now >= self.ping.1 && self.is_under_way() {
            self.ping = (self.game.ping(), now + PING_EVERY);
            cx.redraw();
        }
        let music = self.game.machine().status().music.as_deref().map(str::to_owned);
        cx.music =
            Music { name: music.filter(|_| !matches!(self.phase, Phase::Result { .. })), paused: false };
        self.recorder.take_notices().into_iter().for_each(|notice| cx.warn(notice));
        Ok(())
    }

    fn play(&mut self, due: u32, cx: &mut Context) -> Result<(), Fault> {
        let now = cx.now();
        if self.game.has_ended() {
            let finished = self.recorder.finish(self.game.journal(), self.stage.names());
            self.enter_phase(Phase::Over { since: now, finished }, cx);
        } else if self.game.journal().ticks() > 0 {
            self.recorder.write(self.game.journal());
        }
        if self.is_under_way() && now >= self.moved + HICCUP {
            overlay::follow_beat(self.stalled.get_or_insert(0), cx);
        } else if self.stalled.take().is_some() {
            cx.redraw();
        }
        let between = self.stage.is_moving() && self.moved + TICK > now && cx.frame_time < TICK.mul_f32(0.8);
        if due > 0 || between || self.stage.picture.is_none() {
            self.show(if between { self.clock.fraction(now) } else { 0.0 }, cx)?;
        }
        if between {
            cx.wake_at(now + cx.frame_time);
        }
        cx.wake_at(self.clock.plan(1));
        Ok(())
    }

    fn last_look(&mut self, elapsed: Duration, finished: Finished, cx: &mut Context) -> Result<(), Fault> {
        self.show(elapsed.div_duration_f64(TICK), cx)?;
        cx.wake_at(self.clock.plan(1));
        if elapsed >= LAST_LOOK && (self.game.both_have_ended() || self.game.gone().is_some()) {
            let ended = Ended {
                manifest: self.game.bundle().manifest().clone(),
                plan: self.game.plan().clone(),
                status: self.game.machine().status().clone(),
                names: self.stage.names().into(),
                finished,
                picture: self.stage.still(),
            };
            self.enter_phase(
                Phase::Result { since: cx.now(), ended: ended.into(), calm: Calm::default() },
                cx,
            );
        }
        Ok(())
    }

    fn await_rematch(&mut self, cx: &mut Context) -> Result<(), Fault> {
        let news = (self.game.rematch_wishes(), self.game.gone().is_some());
        if std::mem::replace(&mut self.news, news) != news {
            cx.redraw();
        }
        if !news.1 && self.game.rematch()? {
            (self.moved, self.news) = (cx.now(), Default::default());
            self.stage = Stage::new(self.game.bundle(), self.game.plan(), cx);
            self.enter_phase(Phase::Playing, cx);
            self.show(0.0, cx)?;
        }
        if !news.1 {
            cx.wake_at(cx.now() + NEWS_EVERY);
        }
        Ok(())
    }

    fn rows(&self) -> Vec<Row<Item>> {
        let Phase::Result { ended, .. } = &self.phase else {
            let leave = Row::new(Item::Leave, "Leave the match", Value::Danger);
            return vec![Row::new(Item::Resume, "Back to the match", Value::Play(String::new())), leave];
        };
        let rematch = match self.news {
            (_, true) => Row::new(Item::Rematch, "The other player has left", Value::Heading),
            ((true, _), _) => {
                Row::new(Item::Rematch, "Rematch", Value::Button("Waiting for the other player".into()))
            }
            ((_, true), _) => {
                Row::new(Item::Rematch, "Rematch", Value::Play("The other player is ready".into()))
            }
            _ => Row::new(Item::Rematch, "Rematch", Value::Play(String::new())),
        };
        // A rematch may begin at any moment once it is asked for.
        let may_watch = ended.finished.replay.is_some() && !matches!(self.news, ((true, _), false));
        let replay = may_watch.then(|| Row::button(Item::Replay, "Watch the replay"));
        [Some(rematch), replay, Some(Row::button(Item::Leave, "Leave"))].into_iter().flatten().collect()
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

impl Screen for Game {
    fn draw(&mut self, ui: &mut Ui, _: &Context) {
        let rows = self.rows();
        let height = Form::height(rows.len());
        console::append(ui, self.stage.still());
        match &self.phase {
            Phase::Playing => self.ping.0.into_iter().for_each(|ping| overlay::ping(ui, ping)),
            Phase::Menu => {
                ui.rect(0.0, 0.0, RIGHT.x, HEIGHT, BACK.alpha(0.96)).gradient_right(BACK.alpha(0.8));
                ui.rect(RIGHT.x, 0.0, 64.0, HEIGHT, BACK.alpha(0.8)).gradient_right(BACK.alpha(0.0));
                ui.title("The match goes on", "There is no pause across two machines.");
                self.form.draw(ui, &rows, Area { height, ..LEFT });
            }
            Phase::Over { .. } => {}
            Phase::Result { since, ended, calm } => {
                let risen = ui.progress(*since);
                ui.clear(BACK.alpha(0.92 * risen));
                let mark = ui.mark();
                ui.title(&ended.headline(), &subtitle(&ended.manifest, &ended.plan));
                let room = Form::height(3);
                ended.draw_card(ui, Area { height: LEFT.height - room - 16.0, ..LEFT });
                let width = RIGHT.width - 8.0;
                ui.thumbnail(
                    ended.picture.clone(),
                    area(RIGHT.x + 4.0, RIGHT.y + 4.0, width, width * 9.0 / 16.0),
                );
                ui.active &= *calm == Calm::Reached;
                self.form.draw(ui, &rows, area(LEFT.x, LEFT.y + LEFT.height - room, LEFT.width, room));
                ui.since(mark).alpha(risen).offset(0.0, 16.0 * (1.0 - risen));
            }
        }
        if let Some(beat) = self.stalled {
            overlay::waiting(ui, "Waiting for the other player", HEIGHT / 2.0, beat);
        }
    }

    fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        if matches!(event, Event::PadAdded { .. } | Event::PadRemoved(_)) {
            self.stage.router.set_pads(cx.pads());
        }
        match (&mut self.phase, event) {
            (Phase::Menu, _) => return None,
            (Phase::Result { calm, .. }, _) => return calm.event(event, cx),
            (Phase::Over { .. }, _) => {}
            (
                _,
                Event::Key { key: "Escape" | "P", pressed: true }
                | Event::PadButton { button: Button::Start, pressed: true, .. }
                | Event::PointerButton { button: PointerButton::Right, pressed: true, .. },
            ) => self.enter_phase(Phase::Menu, cx),
            (_, Event::FocusLost | Event::Minimized | Event::PadRemoved(_)) => self.release_all(),
            _ => {
                let routed = self.stage.router.route(event, cx.now());
                self.push(routed);
            }
        }
        Some(Go::Stay)
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        let item = self.form.input(&self.rows(), input, cx).map(|(item, _)| item);
        match (&self.phase, item, input) {
            (Phase::Playing | Phase::Over { .. }, ..) => {}
            (_, Some(Item::Leave), _) | (Phase::Result { .. }, _, Input::Nav(Nav::Back)) => return Go::Shelf,
            (Phase::Menu, Some(Item::Resume), _) | (Phase::Menu, _, Input::Nav(Nav::Back | Nav::Start)) => {
                self.enter_phase(Phase::Playing, cx);
            }
            (_, Some(Item::Rematch), _) | (_, _, Input::Nav(Nav::Start)) => self.game.ask_for_rematch(),
            (Phase::Result { ended, .. }, Some(Item::Replay), _) => {
                return ended.finished.replay.as_ref().map_or(Go::Stay, |replay| watch_replay(replay, cx));
            }
            _ => {}
        }
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.step(cx).map_or_else(|error| self.stop(&error), |()| Go::Stay)
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.music = Music::default();
        if self.is_under_way() && self.game.journal().ticks() > 0 {
            // Without its last hash the replay only ends a little earlier.
            let _ = self.game.cut_short();
            self.recorder.finish(self.game.journal(), &[]);
        }
        self.recorder.take_notices().into_iter().for_each(|notice| cx.warn(notice));
    }

    fn hints(&self, _: &Context) -> Vec<Hint> {
        let back = match self.phase {
            Phase::Menu => "Back to the match",
            Phase::Result { .. } => "Leave",
            Phase::Playing | Phase::Over { .. } => return Vec::new(),
        };
        vec![Hint::new(Nav::Confirm, "Select"), Hint::new(Nav::Back, back)]
    }

    fn accent(&self) -> Option<Color> {
        Some(accent_of(self.game.bundle().manifest()))
    }
}
