//! The screen of a game on this machine.

use std::time::Duration;

use multicart_sdk::{Color, console};

use super::{
    Ended, Launch, Results, Stage, Stopped, effects,
    pause::{Decision, Pause},
};
use crate::{
    audio::Cue,
    catalog::Pace,
    platform::{Button, Event, PointerButton},
    play::{Fault, PlayError, Session, TICK, archive::Finished},
    screens::{
        Context, Go, Input, Music, Screen, TickClock, Ui,
        input::{REWIND_BUTTON, REWIND_KEY, Routed},
        options::Controls,
        theme::accent_of,
        widgets::{Dialog, Hint},
    },
};

const COUNTS: u32 = 3;
const COUNT: Duration = Duration::from_millis(500);
/// A ranked game rewinds only once the button has been held this long, so that a slip of the finger costs no score.
const FIRM_HOLD: Duration = Duration::from_millis(250);
/// A game that nobody touches for this long pauses.
const LEFT_ALONE: Duration = Duration::from_secs(5 * 60);
/// A game of turns runs this many ticks at a time once it has been still for a while: longer with a bot in it, which
/// may be thinking.
const LAZY_TICKS: u32 = 30;
const STILL: Duration = Duration::from_millis(500);
const STILL_WITH_BOT: Duration = Duration::from_secs(4);
/// A game that has ended stays in view at least this long, and up to the longer time while it moves.
const LAST_LOOK: Duration = Duration::from_millis(900);
const LONGEST_LOOK: Duration = Duration::from_millis(2500);

enum Phase {
    Playing,
    Paused(Pause),
    /// `count` is the number that shows, since `since`.
    Countdown {
        count: u32,
        since: Duration,
    },
    /// The rewind has gone on for this many frames.
    Rewinding(u32),
    Over {
        since: Duration,
        finished: Finished,
    },
}

pub struct Game {
    session: Session,
    again: Launch,
    stage: Stage,
    phase: Phase,
    clock: TickClock,
    touched: Duration,
    /// When the picture last changed or a player last did something.
    stirred: Duration,
    /// When the hold of the rewind button will be firm.
    rewind_at: Option<Duration>,
}

impl Game {
    /// `again` is what "Play again" starts.
    pub fn new(session: Session, again: Launch, cx: &mut Context) -> Self {
        let (stage, now) = (Stage::new(session.bundle(), session.plan(), cx), cx.now());
        Self {
            session,
            again,
            stage,
            phase: Phase::Playing,
            clock: TickClock::start(now),
            touched: now,
            stirred: now,
            rewind_at: None,
        }
    }

    /// It waits for the player, as a game that is continued does.
    #[must_use]
    pub fn paused(self) -> Self {
        Self { phase: Phase::Paused(Pause::default()), ..self }
    }

    fn pace(&self) -> Pace {
        self.session.bundle().manifest().pace
    }

    fn push(&mut self, routed: Routed) {
        routed.into_iter().for_each(|(player, signal)| self.session.push(player, signal));
    }

    /// Runs the ticks that are due, and draws if there were any or if asked to.
    fn tick(&mut self, draw_anyway: bool, cx: &mut Context) -> Result<(), Fault> {
        let ticks = self.clock.take(cx.now());
        if ticks > 0 {
            let routed = self.stage.router.settle(cx.now());
            self.push(routed);
        }
        if ticks > 0 || draw_anyway { self.frame(ticks, self.clock.fraction(cx.now()), cx) } else { Ok(()) }
    }

    /// Plays ticks and draws, `ahead` ticks after the last of them.
    fn frame(&mut self, ticks: u32, ahead: f64, cx: &mut Context) -> Result<(), Fault> {
        let paused = matches!(self.phase, Phase::Paused(_) | Phase::Countdown { .. });
        let view = self.stage.view(f64::from(self.session.ticks() + ticks) + ahead, paused, cx);
        let (effects, picture) = self.session.frame(ticks, view)?;
        self.stage.perform(effects, cx);
        if self.stage.show(picture, cx) {
            self.stirred = cx.now();
        }
        Ok(())
    }

    fn show(&mut self, ahead: f64, cx: &mut Context) -> Result<(), Fault> {
        self.frame(0, ahead, cx)
    }

    /// Whether nothing can happen until a player does something, so that ticks may wait.
    fn is_dozing(&self, now: Duration) -> bool {
        let still = if self.session.plan().bots().next().is_some() { STILL_WITH_BOT } else { STILL };
        let at_rest =
            self.session.is_untouched() && self.stage.router.is_at_rest() && !self.stage.is_moving();
        self.pace() == Pace::Turns && at_rest && now >= self.stirred + still
    }

    fn play(&mut self, cx: &mut Context) -> Result<(), Fault> {
        let now = cx.now();
        // A display no faster than the ticks gains nothing from frames between them.
        let between = self.stage.is_moving() && cx.frame_time < TICK.mul_f32(0.8);
        self.tick(between, cx)?;
        if self.stage.router.people() > 0 && now >= self.touched + LEFT_ALONE {
            return self.pause(cx);
        }
        cx.wake_at(self.clock.plan(if self.is_dozing(now) { LAZY_TICKS } else { 1 }));
        if between {
            cx.wake_at(now + cx.frame_time);
        }
        Ok(())
    }

    fn enter_phase(&mut self, phase: Phase, cx: &mut Context) {
        match phase {
            // What was taken hold of during a countdown or a rewind acts from the first tick.
            Phase::Playing => self.push(self.stage.router.presses()),
            Phase::Countdown { .. } => {}
            _ => drop(self.stage.router.release_all()),
        }
        (self.phase, self.clock) = (phase, TickClock::start(cx.now()));
        (self.touched, self.stirred) = (cx.now(), cx.now());
        self.rewind_at.take_if(|_| matches!(self.phase, Phase::Paused(_) | Phase::Over { .. }));
        cx.redraw();
    }

    fn pause(&mut self, cx: &mut Context) -> Result<(), Fault> {
        // A press just before the pause is played now, or it would strike out of the blue on resuming.
        if matches!(self.phase, Phase::Playing) && !self.session.is_untouched() {
            let effects = self.session.tick(1)?;
            self.stage.perform(effects, cx);
        }
        self.session.suspend()?;
        self.enter_phase(Phase::Paused(Pause::default()), cx);
        self.show(0.0, cx)
    }

    fn resume(&mut self, cx: &mut Context) {
        if self.pace() == Pace::Turns || self.stage.router.people() == 0 {
            return self.enter_phase(Phase::Playing, cx);
        }
        cx.cue(Cue::Countdown);
        self.enter_phase(Phase::Countdown { count: COUNTS, since: cx.now() }, cx);
    }

    fn ask_to_rewind(&mut self, cx: &mut Context) -> Result<Go, Fault> {
        if self.session.plan().ranked && !cx.settings.get().seen.rewind_warning {
            self.pause(cx)?;
            cx.settings.change(|settings| settings.seen.rewind_warning = true);
            let text = format!(
                "Hold {} to run the game backwards. From then on it is practice, and its score goes in no table.\n\nNothing was rewound this time.",
                cx.rewind_label()
            );
            return Ok(Go::push(Dialog::new("Rewinding makes it practice", text).cancel("Got it")));
        }
        self.rewind_at = Some(cx.now() + if self.session.plan().ranked { FIRM_HOLD } else { Duration::ZERO });
        self.rewind_if_due(cx);
        Ok(Go::Stay)
    }

    fn rewind_if_due(&mut self, cx: &mut Context) {
        if self.rewind_at.take_if(|at| *at <= cx.now()).is_some() {
            self.session.release_all();
            self.enter_phase(Phase::Rewinding(0), cx);
        }
        self.rewind_at.inspect(|at| cx.wake_at(*at));
    }

    /// Runs backwards, faster the longer the button is held.
    fn rewind(&mut self, frames: u32, cx: &mut Context) -> Result<(), PlayError> {
        let due = self.clock.take(cx.now());
        if due > 0 && self.session.ticks() > 0 {
            self.session.rewind_frame(due * (1 + frames / 40).min(8))?;
            self.phase = Phase::Rewinding(frames + due);
            if frames.is_multiple_of(6) {
                cx.cue(Cue::Rewind);
            }
            self.show(0.0, cx)?;
            cx.redraw();
        }
        cx.wake_at(self.clock.plan(1));
        Ok(())
    }

    fn end_rewind(&mut self, cx: &mut Context) -> Result<(), Fault> {
        let ranked = self.session.plan().ranked;
        self.session.end_rewind()?;
        if ranked != self.session.plan().ranked {
            cx.tell("This game is practice now.");
        }
        self.enter_phase(Phase::Playing, cx);
        Ok(())
    }

    fn restart(&mut self, cx: &mut Context) -> Go {
        self.session.abandon();
        Go::replace(self.again.clone().start(cx))
    }

    /// Files the game in the very pass in which it ends.
    fn finish_if_over(&mut self, cx: &mut Context) {
        if self.session.is_over() && !matches!(self.phase, Phase::Over { .. }) {
            let finished = self.session.finish(self.stage.names());
            self.enter_phase(Phase::Over { since: cx.now(), finished }, cx);
            cx.wake_at(cx.now());
        }
    }

    fn last_look(&mut self, since: Duration, finished: Finished, cx: &mut Context) -> Result<Go, Fault> {
        let elapsed = cx.now() - since;
        self.show(elapsed.div_duration_f64(TICK), cx)?;
        let moving = self.stage.is_moving();
        if elapsed < if moving { LONGEST_LOOK } else { LAST_LOOK } {
            cx.wake_at(if moving { cx.now() + cx.frame_time } else { since + LAST_LOOK });
            return Ok(Go::Stay);
        }
        let ended = Ended {
            manifest: self.session.bundle().manifest().clone(),
            plan: self.session.plan().clone(),
            status: self.session.status().clone(),
            names: self.stage.names().into(),
            finished,
            picture: self.stage.still(),
        };
        Ok(Go::replace(Results::new(ended, self.again.clone())))
    }

    fn step(&mut self, cx: &mut Context) -> Result<Go, PlayError> {
        self.rewind_if_due(cx);
        match self.phase {
            Phase::Playing => self.play(cx)?,
            Phase::Paused(ref pause) if pause.is_restart_agreed() => return Ok(self.restart(cx)),
            Phase::Paused(_) => {}
            Phase::Countdown { since, .. } if cx.now() < since + COUNT => cx.wake_at(since + COUNT),
            Phase::Countdown { count, .. } => {
                let (cue, next) = match count {
                    1 => (Cue::Go, Phase::Playing),
                    _ => (Cue::Countdown, Phase::Countdown { count: count - 1, since: cx.now() }),
                };
                cx.cue(cue);
                self.enter_phase(next, cx);
                cx.wake_at(cx.now());
            }
            Phase::Rewinding(frames) => self.rewind(frames, cx)?,
            Phase::Over { since, ref finished } => return Ok(self.last_look(since, finished.clone(), cx)?),
        }
        self.finish_if_over(cx);
        let music = self.session.status().music.as_deref().map(str::to_owned);
        cx.music = Music { name: music, paused: !matches!(self.phase, Phase::Playing | Phase::Over { .. }) };
        self.session.take_notices().into_iter().for_each(|notice| cx.warn(notice));
        Ok(Go::Stay)
    }

    fn react(&mut self, event: &Event, cx: &mut Context) -> Result<Option<Go>, Fault> {
        if matches!(event, Event::PadAdded { .. } | Event::PadRemoved(_)) {
            self.stage.router.set_pads(cx.pads());
        }
        match (&self.phase, meaning(event, self.stage.router.people())) {
            (Phase::Over { .. }, _) => {}
            (Phase::Rewinding(_), Meaning::Rewind(false)) => self.end_rewind(cx)?,
            (_, Meaning::Rewind(false)) => self.rewind_at = None,
            (Phase::Playing | Phase::Paused(_) | Phase::Countdown { .. }, Meaning::Rewind(true)) => {
                return self.ask_to_rewind(cx).map(Some);
            }
            (Phase::Paused(_), _) => return Ok(None),
            (_, Meaning::Pause) => self.pause(cx)?,
            (Phase::Playing, _) => {
                let dozing = self.is_dozing(cx.now());
                let routed = self.stage.router.route(event, cx.now());
                if !routed.is_empty() {
                    // The ticks that were slept through came before this.
                    if dozing {
                        self.tick(false, cx)?;
                    }
                    (self.touched, self.stirred) = (cx.now(), cx.now());
                    self.push(routed);
                }
            }
            (Phase::Countdown { .. } | Phase::Rewinding(_), _) => {
                drop(self.stage.router.route(event, cx.now()))
            }
        }
        Ok(Some(Go::Stay))
    }

    fn stop(&mut self, error: &PlayError, cx: &Context) -> Go {
        if *error == PlayError::Fault(Fault::Interrupted) {
            return Go::Quit;
        }
        let manifest = self.session.bundle().manifest();
        let kept = if self.session.is_over() {
            "The game had ended, and its result is saved. "
        } else if self.session.path().is_some() {
            "Your game is kept up to just before this. "
        } else {
            ""
        };
        let advice = format!("{kept}Anything that it printed is in {}.", cx.home.logs().display());
        Go::replace(Stopped::new(format!("{} stopped", manifest.title), &error.to_string()).advice(advice))
    }
}

/// What an event means to the console, in a game.
enum Meaning {
    Pause,
    /// Whether the button is now held.
    Rewind(bool),
    Nothing,
}

fn meaning(event: &Event, people: usize) -> Meaning {
    match *event {
        Event::Key { key: "Escape" | "P", pressed: true }
        | Event::PadButton { button: Button::Start, pressed: true, .. }
        | Event::PointerButton { button: PointerButton::Right, pressed: true, .. }
        | Event::Minimized => Meaning::Pause,
        Event::FocusLost | Event::PadRemoved(_) if people > 0 => Meaning::Pause,
        Event::Key { key: REWIND_KEY, pressed } | Event::PadButton { button: REWIND_BUTTON, pressed, .. } => {
            Meaning::Rewind(pressed)
        }
        _ => Meaning::Nothing,
    }
}

impl Screen for Game {
    fn draw(&mut self, ui: &mut Ui, cx: &Context) {
        let (manifest, plan) = (self.session.bundle().manifest(), self.session.plan());
        if let Phase::Paused(pause) = &mut self.phase {
            // A pause must give a ranked player no time to think.
            let picture = (!plan.ranked || manifest.pace == Pace::Turns).then(|| self.stage.still());
            return pause.draw(ui, manifest, plan, self.stage.router.people(), picture, cx);
        }
        console::append(ui, self.stage.still());
        match self.phase {
            Phase::Countdown { count, since } => effects::countdown(ui, count, since),
            Phase::Rewinding(_) => effects::rewind(ui, self.session.ticks()),
            Phase::Playing | Phase::Paused(_) | Phase::Over { .. } => {}
        }
    }

    fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        self.react(event, cx).unwrap_or_else(|fault| Some(self.stop(&fault.into(), cx)))
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        let Phase::Paused(pause) = &mut self.phase else { return Go::Stay };
        match pause.input(input, self.stage.router.people(), cx) {
            Decision::Resume => self.resume(cx),
            Decision::Restart => return self.restart(cx),
            Decision::Controls => {
                let manifest = self.session.bundle().manifest().clone();
                return Go::push(Controls::new(manifest, self.stage.router.people(), cx));
            }
            Decision::Go(go) => return go,
        }
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if self.stage.picture.is_none() {
            if let Err(fault) = self.show(0.0, cx) {
                return self.stop(&fault.into(), cx);
            }
            self.session.save();
        }
        self.step(cx).unwrap_or_else(|error| self.stop(&error, cx))
    }

    fn enter(&mut self, cx: &mut Context) {
        self.rewind_at = None;
        self.stage = Stage::new(self.session.bundle(), self.session.plan(), cx);
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.music = Music::default();
        cx.played = Some(self.session.bundle().manifest().id.clone());
        self.finish_if_over(cx);
        if self.stage.router.people() == 0 {
            self.session.abandon();
        } else if self.session.path().is_some() {
            // Each input is in the journal already, so a cartridge that fails here loses nothing.
            let _ = self.session.suspend();
        }
        self.session.take_notices().into_iter().for_each(|notice| cx.warn(notice));
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        if let Phase::Paused(pause) = &self.phase { pause.hints(cx) } else { Vec::new() }
    }

    fn accent(&self) -> Option<Color> {
        Some(accent_of(self.session.bundle().manifest()))
    }
}
