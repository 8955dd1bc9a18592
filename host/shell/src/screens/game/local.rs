//! A game on this console alone. To the game screen it adds the pause menu, the countdown and the rewind.

use std::time::Duration;

use multicart_engine::{
    cartridge::Pace,
    play::{Fault, PlayError, Session},
    store::Unsaved,
};
use multicart_media::{audio::Cue, input::Event};
use multicart_sdk::{Color, Player, console::Signal};

use super::{
    Launch, overlay,
    pause::{Decision, Pause},
    results::Results,
};
use crate::{
    archive::Receipt,
    screens::{
        Context, Go, Input, Music, Route, Screen, Ui,
        dialog::Dialog,
        game_screen::{Ended, FrameView, GameScreen, Interruption, Played, TickSource},
        stopped::Stopped,
        theme::accent_of,
        widgets::Hint,
    },
};

const COUNTS: u32 = 3;
const COUNT: Duration = Duration::from_millis(500);
/// A ranked game rewinds only once the button has been held this long, so that a slip of the finger costs no score.
const FIRM_HOLD: Duration = Duration::from_millis(250);
/// A game that nobody touches for this long pauses.
const LEFT_ALONE: Duration = Duration::from_secs(5 * 60);

impl TickSource for Session {
    type Error = Fault;

    fn push(&mut self, player: Player, signal: Signal) {
        Session::push(self, player, signal);
    }

    fn frame(&mut self, ticks: u32, view: FrameView) -> Result<Played, Fault> {
        let view = view.at(self.ticks() + ticks);
        let (effects, picture) = Session::frame(self, ticks, view)?;
        Ok(Played { stalled: false, effects, picture: Some(picture) })
    }

    fn may_doze(&self) -> bool {
        self.bundle().manifest().pace == Pace::Turns && self.is_untouched()
    }
}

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
    Over(Receipt),
}

pub struct LocalGame {
    session: Session,
    again: Launch,
    screen: GameScreen,
    phase: Phase,
    /// When a player last did something.
    touched: Duration,
    /// When the hold of the rewind button will be firm.
    rewind_at: Option<Duration>,
}

impl LocalGame {
    /// `again` is what "Play again" starts.
    pub fn new(session: Session, again: Launch, cx: &mut Context) -> Self {
        let screen = GameScreen::new(session.bundle(), session.plan(), cx);
        Self { session, again, screen, phase: Phase::Playing, touched: cx.now(), rewind_at: None }
    }

    /// Opens it on the pause menu, as for a game that is continued.
    #[must_use]
    pub fn paused(self) -> Self {
        Self { phase: Phase::Paused(Pause::new(self.session.is_recording())), ..self }
    }

    fn play(&mut self, cx: &mut Context) -> Result<(), Fault> {
        self.screen.play(&mut self.session, cx)?;
        if self.screen.people() > 0 && cx.now() >= self.touched + LEFT_ALONE {
            self.pause(cx)
        } else {
            Ok(())
        }
    }

    fn is_paused(&self) -> bool {
        matches!(self.phase, Phase::Paused(_) | Phase::Countdown { .. })
    }

    fn enter_phase(&mut self, phase: Phase, cx: &mut Context) {
        match phase {
            // Keys that were pressed during a countdown or a rewind, and are still down, act from the first tick.
            Phase::Playing => self.screen.press_held(&mut self.session),
            Phase::Countdown { .. } => {}
            _ => self.screen.forget_held(),
        }
        (self.phase, self.touched) = (phase, cx.now());
        self.screen.set_paused(self.is_paused(), cx);
        self.rewind_at.take_if(|_| matches!(self.phase, Phase::Paused(_) | Phase::Over(_)));
        cx.redraw();
    }

    fn pause(&mut self, cx: &mut Context) -> Result<(), Fault> {
        // A press just before the pause is played now. Otherwise it would act on resuming, to the player's surprise.
        if matches!(self.phase, Phase::Playing) && !self.session.is_untouched() {
            self.screen.step(&mut self.session, 1, cx)?;
        }
        self.session.suspend()?;
        self.enter_phase(Phase::Paused(Pause::new(self.session.is_recording())), cx);
        self.screen.step(&mut self.session, 0, cx)
    }

    fn resume(&mut self, cx: &mut Context) {
        cx.opened = cx.now();
        if self.session.bundle().manifest().pace == Pace::Turns || self.screen.people() == 0 {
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
        let due = self.screen.take_ticks(cx);
        if due > 0 && self.session.ticks() > 0 {
            self.session.rewind_frame(due * (1 + frames / 40).min(8))?;
            self.phase = Phase::Rewinding(frames + due);
            if frames.is_multiple_of(6) {
                cx.cue(Cue::Rewind);
            }
            self.screen.step(&mut self.session, 0, cx)?;
            cx.redraw();
        }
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

    fn abandon(&mut self, cx: &mut Context) {
        cx.outbox.file(self.session.abandon(), self.session.bundle().manifest(), &[]);
    }

    /// Passes on what the session has for the outbox and for the player.
    fn pass_on(&mut self, cx: &mut Context) {
        for ranked in self.session.take_rewound() {
            cx.outbox.file(Some(ranked), self.session.bundle().manifest(), &[]);
        }
        self.session.take_notices().into_iter().for_each(|notice| cx.warn(notice));
    }

    fn restart(&mut self, cx: &mut Context) -> Go {
        self.abandon(cx);
        Go::replace(self.again.clone().start(cx))
    }

    /// Writes the replay and the score in the same `update` in which the game ends, so that nothing can lose them.
    fn finish_if_over(&mut self, cx: &mut Context) {
        if self.session.is_over() && !matches!(self.phase, Phase::Over(_)) {
            let receipt =
                cx.outbox.file(self.session.close(), self.session.bundle().manifest(), self.screen.names());
            self.enter_phase(Phase::Over(receipt), cx);
            cx.wake_at(cx.now());
        }
    }

    fn last_look(&mut self, receipt: Receipt, cx: &mut Context) -> Result<Go, Fault> {
        let Self { session, screen, again, .. } = self;
        if !screen.last_look(session, cx)? {
            return Ok(Go::Stay);
        }
        let ended = Ended::new(screen, session.bundle(), session.plan(), session.status(), receipt);
        Ok(Go::replace(Results::new(ended, again.clone())))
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
            Phase::Over(ref receipt) => return Ok(self.last_look(receipt.clone(), cx)?),
        }
        self.finish_if_over(cx);
        cx.music = Music::of(self.session.status(), !matches!(self.phase, Phase::Playing | Phase::Over(_)));
        self.pass_on(cx);
        Ok(Go::Stay)
    }

    fn react(&mut self, event: &Event, cx: &mut Context) -> Result<Option<Go>, Fault> {
        match (&self.phase, self.screen.interruption(event, cx)) {
            (Phase::Over(_), _) => {}
            (Phase::Rewinding(_), Some(Interruption::Rewind(false))) => self.end_rewind(cx)?,
            (_, Some(Interruption::Rewind(false))) => self.rewind_at = None,
            (Phase::Rewinding(_), Some(Interruption::Rewind(true))) => {}
            (_, Some(Interruption::Rewind(true))) => return self.ask_to_rewind(cx).map(Some),
            (Phase::Paused(_), _) => return Ok(None),
            (_, Some(Interruption::Pause | Interruption::Away)) => self.pause(cx)?,
            (Phase::Playing, None) => {
                if self.screen.feed(&mut self.session, event, cx)? {
                    self.touched = cx.now();
                }
            }
            (Phase::Countdown { .. } | Phase::Rewinding(_), None) => self.screen.track(event, cx),
        }
        Ok(Some(Go::Stay))
    }

    fn stop(&mut self, error: &PlayError, cx: &Context) -> Go {
        if *error == PlayError::Fault(Fault::Interrupted) {
            return Go::Quit;
        }
        let manifest = self.session.bundle().manifest();
        let kept = if self.session.unsaved().next().is_some() || cx.outbox.unsaved().next().is_some() {
            ""
        } else if self.session.is_over() {
            "The game had ended, and its result is saved. "
        } else if self.session.is_recording() {
            "Your game is kept up to just before this. "
        } else {
            ""
        };
        let advice = format!("{kept}Anything that it printed is in {}.", cx.system.home.logs().display());
        Go::replace(Stopped::new(format!("{} stopped", manifest.title), &error.to_string()).advice(advice))
    }
}

impl Screen for LocalGame {
    fn draw(&mut self, ui: &mut Ui, cx: &Context) {
        let (manifest, plan) = (self.session.bundle().manifest(), self.session.plan());
        if let Phase::Paused(pause) = &mut self.phase {
            // A pause must give a ranked player no time to think.
            let picture = (!plan.ranked || manifest.pace == Pace::Turns).then(|| self.screen.picture());
            return pause.draw(ui, manifest, plan, self.screen.people(), picture, cx);
        }
        self.screen.draw(ui);
        match self.phase {
            Phase::Countdown { count, since } => overlay::countdown(ui, count, since),
            Phase::Rewinding(_) => overlay::rewind(ui, self.session.ticks()),
            Phase::Playing | Phase::Paused(_) | Phase::Over(_) => {}
        }
    }

    fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        self.react(event, cx).unwrap_or_else(|fault| Some(self.stop(&fault.into(), cx)))
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        let Phase::Paused(pause) = &mut self.phase else { return Go::Stay };
        match pause.input(input, self.screen.people(), cx) {
            Decision::Resume => self.resume(cx),
            Decision::Restart => return self.restart(cx),
            Decision::Controls => {
                let manifest = self.session.bundle().manifest().clone();
                return Go::Open(Route::Controls(manifest, self.screen.people()));
            }
            Decision::Go(go) => return go,
        }
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if !self.screen.has_drawn() {
            if let Err(fault) = self.screen.step(&mut self.session, 0, cx) {
                return self.stop(&fault.into(), cx);
            }
            self.session.save();
        }
        self.step(cx).unwrap_or_else(|error| self.stop(&error, cx))
    }

    fn enter(&mut self, cx: &mut Context) {
        self.rewind_at = None;
        self.screen = GameScreen::new(self.session.bundle(), self.session.plan(), cx);
        self.screen.set_paused(self.is_paused(), cx);
    }

    fn is_in_play(&self) -> bool {
        !matches!(self.phase, Phase::Paused(_))
    }

    fn make_way(&mut self, cx: &mut Context) -> bool {
        // If the cartridge fails here, the next tick fails too and reports it.
        if !matches!(self.phase, Phase::Paused(_) | Phase::Over(_)) && self.pause(cx).is_ok() {
            cx.music.paused = true;
        }
        matches!(self.phase, Phase::Paused(_))
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.music = Music::default();
        cx.played = Some(self.session.bundle().manifest().id.clone());
        self.finish_if_over(cx);
        if self.screen.people() == 0 {
            self.abandon(cx);
        } else if self.session.is_recording() {
            // Each input is in the journal already, so a cartridge that fails here loses nothing.
            let _ = self.session.suspend();
            cx.outbox.suspend(self.session.close(), self.session.bundle().manifest());
        }
        self.pass_on(cx);
    }

    fn unsaved(&self) -> Vec<(&str, &Unsaved)> {
        self.session.unsaved().map(|unsaved| (&*self.session.bundle().manifest().title, unsaved)).collect()
    }

    fn retry_writes(&mut self) {
        if self.session.unsaved().next().is_some() {
            self.session.save();
        }
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        if let Phase::Paused(pause) = &self.phase { pause.hints(cx) } else { Vec::new() }
    }

    fn accent(&self) -> Option<Color> {
        Some(accent_of(self.session.bundle().manifest()))
    }
}
