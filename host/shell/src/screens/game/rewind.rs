//! Going back in a local game: while a button is held, or by one step.

use std::time::Duration;

use multicart_engine::{
    cartridge::Pace,
    play::{Fault, PlayError},
};
use multicart_media::{audio::Cue, input::Event};
use multicart_sdk::{TICKS_PER_SECOND, console::Signal};

use super::{
    LocalGame,
    consent::{Consent, Vote},
    local::Phase,
};
use crate::screens::{Context, Go, HardwareRequest, dialog::Dialog};

/// A ranked game rewinds only once the button has been held this long, so that a slip of the finger costs no score.
const FIRM_HOLD: Duration = Duration::from_millis(250);
/// How far one step goes back in a real-time game.
const STEP: u32 = 3 * TICKS_PER_SECOND;

impl LocalGame {
    fn needs_consent(&self) -> bool {
        self.screen.people() > 1 && !self.is_rewind_agreed
    }

    /// `press` is the one that asked, if there was one.
    fn ask_everyone(&mut self, press: Option<&Event>, cx: &mut Context) -> Result<(), Fault> {
        self.pause(cx)?;
        self.finish_if_over(cx);
        cx.opened = cx.now();
        self.enter_phase(Phase::Asking(Consent::new(&self.screen, press)), cx);
        Ok(())
    }

    pub(super) fn count_vote(&mut self, vote: Vote, cx: &mut Context) -> Result<(), PlayError> {
        match vote {
            Vote::Open => {}
            Vote::Refused => self.pause(cx)?,
            Vote::Agreed => {
                self.is_rewind_agreed = true;
                self.step_back(cx)?;
            }
        }
        Ok(())
    }

    /// For a press of the button that is held to rewind.
    pub(super) fn ask_to_rewind(&mut self, press: &Event, cx: &mut Context) -> Result<Go, Fault> {
        if self.needs_consent() {
            return self.ask_everyone(Some(press), cx).map(|()| Go::Stay);
        }
        let (is_ranked, is_over) = (self.session.plan().ranked, self.aftermath.is_some());
        if is_ranked && !is_over && !cx.settings.get().seen.rewind_warning {
            self.pause(cx)?;
            cx.settings.change(|settings| settings.seen.rewind_warning = true);
            let text = format!(
                "Hold {} to run the game backwards. From then on it is practice, and its score goes in no table.\n\nNothing was rewound this time.",
                cx.rewind_label()
            );
            return Ok(Go::push(Dialog::new("Rewinding makes it practice", text).cancel("Got it")));
        }
        self.rewind_at = Some(cx.now() + if is_ranked || is_over { FIRM_HOLD } else { Duration::ZERO });
        self.rewind_if_due(cx);
        Ok(Go::Stay)
    }

    pub(super) fn rewind_if_due(&mut self, cx: &mut Context) {
        if self.rewind_at.take_if(|at| *at <= cx.now()).is_some() {
            self.session.release_all();
            cx.request(HardwareRequest::StopChannels);
            self.enter_phase(Phase::Rewinding(0), cx);
        }
        self.rewind_at.inspect(|at| cx.wake_at(*at));
    }

    /// Runs backwards, faster the longer the button is held.
    pub(super) fn rewind(&mut self, frames: u32, cx: &mut Context) -> Result<(), PlayError> {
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

    /// Goes back a few seconds or, in a game of turns, to just before a person's last press. Play goes on from there.
    pub(super) fn step_back(&mut self, cx: &mut Context) -> Result<(), PlayError> {
        if self.needs_consent() {
            return Ok(self.ask_everyone(None, cx)?);
        }
        let (session, now) = (&self.session, self.session.ticks());
        let mut strokes = session.journal().strokes_in(0..now).iter();
        let last_press = strokes.rfind(|stroke| {
            matches!(stroke.signal, Signal::Press(_) | Signal::Type(_))
                && session.plan().people().any(|player| player == stroke.player)
        });
        let last_move = last_press.filter(|_| session.bundle().manifest().pace == Pace::Turns);
        self.session.rewind(last_move.map_or(STEP, |stroke| now - stroke.tick))?;
        cx.request(HardwareRequest::StopChannels);
        cx.cue(Cue::Rewind);
        self.pause(cx)?;
        if self.aftermath.is_none() {
            self.resume(cx);
        }
        Ok(())
    }

    /// Makes the tick that a rewind has reached the present.
    pub(super) fn settle_rewind(&mut self, cx: &mut Context) -> Result<(), Fault> {
        if self.session.is_rewinding() {
            let was_ranked = self.session.plan().ranked;
            self.session.end_rewind()?;
            if self.aftermath.take().is_some() {
                self.screen.forget_ending();
            }
            if was_ranked {
                cx.tell("This game is practice now.");
            }
        }
        Ok(())
    }

    pub(super) fn end_rewind(&mut self, cx: &mut Context) -> Result<(), Fault> {
        self.settle_rewind(cx)?;
        self.enter_phase(if self.aftermath.is_some() { Phase::Over } else { Phase::Playing }, cx);
        Ok(())
    }
}
