//! A game on this console alone. To the game screen it adds the pause menu, the countdown, the rewind and the results.

use std::time::Duration;

use multicart_engine::{
    cartridge::{Pace, Rank},
    play::{Fault, PlayError, Session},
};
use multicart_media::audio::Cue;
use multicart_sdk::{Player, Status, TICKS_PER_SECOND, console::Signal};

use super::{Launch, consent::Consent, overlay::PauseButton, pause::Pause, results::Results};
use crate::{
    archive::Receipt,
    screens::{
        Context, Go, Music,
        game_screen::{Ended, FrameView, GameScreen, Played, Series, TickSource},
        stopped::Stopped,
    },
};

const COUNTS: u32 = 3;
const COUNT: Duration = Duration::from_millis(500);
/// A game that nobody touches for this long pauses.
const LEFT_ALONE: Duration = Duration::from_secs(5 * 60);
/// A game of this many ticks is not given up without asking.
const LONG_GAME: u32 = 60 * TICKS_PER_SECOND;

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

    fn status(&self) -> Option<&Status> {
        Some(Session::status(self))
    }

    fn may_doze(&self) -> bool {
        self.bundle().manifest().pace == Pace::Turns && self.is_untouched()
    }
}

pub(super) enum Phase {
    Playing,
    Paused(Box<Pause>),
    /// `count` is the number that shows, since `since`.
    Countdown {
        count: u32,
        since: Duration,
    },
    /// Someone wants to rewind a match.
    Asking(Consent),
    /// The rewind has gone on for this many frames.
    Rewinding(u32),
    /// The game has ended. Its last frame shows, and then its results.
    Over,
}

/// What has come of a game that is over. A rewind forgets it.
pub(super) struct Aftermath {
    receipt: Receipt,
    /// `None` during the last look.
    pub results: Option<Results>,
}

pub struct LocalGame {
    pub(super) session: Session,
    pub(super) again: Launch,
    pub(super) screen: GameScreen,
    pub(super) phase: Phase,
    pub(super) aftermath: Option<Aftermath>,
    pub(super) pause_button: PauseButton,
    /// When a player last did something.
    pub(super) touched: Duration,
    /// When the hold of the rewind button will be firm.
    pub(super) rewind_at: Option<Duration>,
    /// Everyone has agreed to a rewind, and play has not gone on since.
    pub(super) is_rewind_agreed: bool,
}

impl LocalGame {
    /// `again` is what "Play again" starts.
    pub fn new(session: Session, again: Launch, cx: &mut Context) -> Self {
        cx.shelf.note_played(&session.bundle().manifest().id);
        let screen = GameScreen::new(session.bundle(), session.plan(), cx);
        Self {
            session,
            again,
            screen,
            phase: Phase::Playing,
            aftermath: None,
            pause_button: PauseButton::new(cx),
            touched: cx.now(),
            rewind_at: None,
            is_rewind_agreed: false,
        }
    }

    /// Opens it on the pause menu, as for a game that is continued.
    #[must_use]
    pub fn paused(self) -> Self {
        Self { phase: self.pause_menu(), ..self }
    }

    pub(super) fn pause_menu(&self) -> Phase {
        let (manifest, plan) = (self.session.bundle().manifest(), self.session.plan());
        let may_end =
            plan.ranked && manifest.mode(Some(&plan.mode)).is_ok_and(|mode| mode.rank == Rank::Score);
        Phase::Paused(
            Pause::new(manifest, plan, self.screen.sitters(), self.session.is_recording(), may_end).into(),
        )
    }

    fn play(&mut self, cx: &mut Context) -> Result<(), Fault> {
        self.screen.play(&mut self.session, cx)?;
        self.pause_button.update(cx);
        if self.screen.people() > 0 && cx.now() >= self.touched + LEFT_ALONE {
            self.pause(cx)
        } else {
            Ok(())
        }
    }

    pub(super) fn is_paused(&self) -> bool {
        matches!(self.phase, Phase::Paused(_) | Phase::Countdown { .. } | Phase::Asking(_))
    }

    /// The results, while they show.
    pub(super) fn results(&self) -> Option<&Results> {
        self.aftermath.as_ref()?.results.as_ref().filter(|_| matches!(self.phase, Phase::Over))
    }

    pub(super) fn results_mut(&mut self) -> Option<&mut Results> {
        self.aftermath.as_mut()?.results.as_mut().filter(|_| matches!(self.phase, Phase::Over))
    }

    pub(super) fn enter_phase(&mut self, phase: Phase, cx: &mut Context) {
        match phase {
            // Keys that were pressed during a countdown or a rewind, and are still down, act from the first tick.
            Phase::Playing => {
                self.screen.press_held(&mut self.session);
                self.is_rewind_agreed = false;
            }
            Phase::Countdown { .. } => {}
            _ => self.screen.forget_held(),
        }
        (self.phase, self.touched) = (phase, cx.now());
        self.screen.set_paused(self.is_paused(), cx);
        self.rewind_at.take_if(|_| matches!(self.phase, Phase::Paused(_) | Phase::Over));
        cx.redraw();
    }

    pub(super) fn pause(&mut self, cx: &mut Context) -> Result<(), Fault> {
        // A press just before the pause is played now. Otherwise it would act on resuming, to the player's surprise.
        if matches!(self.phase, Phase::Playing) && !self.session.is_untouched() {
            self.screen.step(&mut self.session, 1, cx)?;
        }
        self.settle_rewind(cx)?;
        self.session.suspend()?;
        self.enter_phase(if self.aftermath.is_some() { Phase::Over } else { self.pause_menu() }, cx);
        self.screen.step(&mut self.session, 0, cx)
    }

    pub(super) fn resume(&mut self, cx: &mut Context) {
        cx.opened = cx.now();
        if self.session.bundle().manifest().pace == Pace::Turns || self.screen.people() == 0 {
            return self.enter_phase(Phase::Playing, cx);
        }
        cx.cue(Cue::Countdown);
        self.enter_phase(Phase::Countdown { count: COUNTS, since: cx.now() }, cx);
    }

    pub(super) fn abandon(&mut self, cx: &mut Context) {
        cx.outbox.file(self.session.abandon(), self.session.bundle().manifest(), &[]);
    }

    /// Passes on what the session has for the outbox and for the player.
    pub(super) fn pass_on(&mut self, cx: &mut Context) {
        for ranked in self.session.take_rewound() {
            cx.outbox.file(Some(ranked), self.session.bundle().manifest(), &[]);
        }
        self.session.take_notices().into_iter().for_each(|notice| cx.warn(notice));
    }

    /// The tally of the match, with this game counted if it is over.
    fn series(&self, cx: &Context) -> Series {
        let first_to = cx.settings.get().game(&self.session.bundle().manifest().id).first_to;
        Series { first_to, ..self.again.series }.after(self.session.status().outcome)
    }

    pub(super) fn restart(&mut self, cx: &mut Context) -> Go {
        self.finish_if_over(cx);
        self.again.series = self.series(cx).continued();
        if self.aftermath.is_none() {
            self.abandon(cx);
        }
        Go::replace(self.again.clone().start(cx))
    }

    /// For the key that starts again. It asks first if that would throw a long game away.
    pub(super) fn restart_at_once(&mut self, cx: &mut Context) -> Result<Go, Fault> {
        if self.session.ticks() >= LONG_GAME && self.screen.people() > 0 {
            self.pause(cx)?;
            if let (Phase::Paused(pause), false) = (&self.phase, self.session.is_over()) {
                return Ok(Go::push(pause.ask_to_restart(cx)));
            }
        }
        Ok(self.restart(cx))
    }

    /// Writes the replay and the score in the same `update` in which the game ends, so that nothing can lose them.
    pub(super) fn finish_if_over(&mut self, cx: &mut Context) {
        if self.session.is_over() && self.aftermath.is_none() {
            let receipt =
                cx.outbox.file(self.session.close(), self.session.bundle().manifest(), self.screen.names());
            self.aftermath = Some(Aftermath { receipt, results: None });
            self.enter_phase(Phase::Over, cx);
            cx.wake_at(cx.now());
        }
    }

    /// Ends the game here, and shows its results.
    pub(super) fn conclude(&mut self, cx: &mut Context) -> Result<(), Fault> {
        self.session.conclude()?;
        self.finish_if_over(cx);
        self.show_results(cx);
        Ok(())
    }

    fn show_results(&mut self, cx: &mut Context) {
        let series = self.series(cx);
        let Self { session, screen, aftermath: Some(Aftermath { receipt, results }), .. } = self else {
            return;
        };
        let mut ended =
            Ended::new(screen, session.bundle(), session.plan(), Session::status(session), receipt.clone());
        ended.series = Some(series);
        results.insert(Results::new(ended, screen.sitters(), cx)).update(cx);
        cx.end_sound();
        cx.opened = cx.now();
        cx.redraw();
    }

    pub(super) fn step(&mut self, cx: &mut Context) -> Result<Go, PlayError> {
        self.rewind_if_due(cx);
        match &mut self.phase {
            Phase::Playing => self.play(cx)?,
            Phase::Paused(pause) if pause.is_restart_agreed() => return Ok(self.restart(cx)),
            Phase::Paused(_) => {}
            Phase::Asking(consent) => consent.calm.update(cx),
            Phase::Countdown { since, .. } if cx.now() < *since + COUNT => cx.wake_at(*since + COUNT),
            &mut Phase::Countdown { count, .. } => {
                let (cue, next) = match count {
                    1 => (Cue::Go, Phase::Playing),
                    _ => (Cue::Countdown, Phase::Countdown { count: count - 1, since: cx.now() }),
                };
                cx.cue(cue);
                self.enter_phase(next, cx);
                cx.wake_at(cx.now());
            }
            &mut Phase::Rewinding(frames) => self.rewind(frames, cx)?,
            Phase::Over => {
                if let Some(results) = self.results_mut() {
                    results.update(cx);
                } else if self.screen.last_look(&mut self.session, cx)? {
                    self.show_results(cx);
                }
            }
        }
        self.finish_if_over(cx);
        let is_paused = !matches!(self.phase, Phase::Playing | Phase::Over);
        cx.music = if self.results().is_some() {
            Music::default()
        } else {
            Music::of(self.session.status(), is_paused)
        };
        self.pass_on(cx);
        Ok(Go::Stay)
    }

    pub(super) fn stop(&mut self, error: &PlayError, cx: &Context) -> Go {
        if *error == PlayError::Fault(Fault::Interrupted) {
            return Go::Quit;
        }
        let manifest = self.session.bundle().manifest();
        let kept = if self.session.unsaved().next().is_some() || cx.outbox.unsaved().next().is_some() {
            ""
        } else if self.session.is_over() || self.aftermath.is_some() {
            "The game had ended, and its result is saved. "
        } else if self.session.is_recording() {
            "Your game is kept up to just before this. "
        } else {
            ""
        };
        let log = if cx.is_in_page {
            "the browser’s log".into()
        } else {
            cx.system.home.logs().display().to_string()
        };
        let advice = format!("{kept}Anything that it printed is in {log}.");
        Go::replace(Stopped::new(format!("{} stopped", manifest.title), &error.to_string()).advice(advice))
    }
}
