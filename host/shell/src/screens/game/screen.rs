//! What a local game shows, and how it answers the players.

use multicart_engine::{cartridge::Pace, play::PlayError, store::Unsaved};
use multicart_media::input::Event;
use multicart_sdk::Color;

use super::{LocalGame, consent::Consent, local::Phase, overlay, pause::Decision};
use crate::screens::{
    Context, Go, MenuInput, Screen, ShownGame, Ui,
    game_screen::{GameScreen, Interruption},
    theme::accent_of,
    widgets::Hint,
};

impl LocalGame {
    /// A key or a lone button that the game uses, or types with, stays the game's.
    fn is_again(&self, event: &Event, cx: &Context) -> bool {
        let is_the_games = || match event {
            Event::Key { key, .. } if self.screen.is_typing() && key.len() == 1 => true,
            Event::PadButton { .. } if cx.again_chord().len() > 1 => false,
            _ => self.screen.input().owners(event).iter().any(|(_, uses)| *uses),
        };
        cx.is_again(event) && !is_the_games()
    }

    fn react(&mut self, event: &Event, cx: &mut Context) -> Result<Option<Go>, PlayError> {
        let interruption = self.screen.interruption(event, cx);
        if self.is_again(event, cx) {
            return Ok(Some(self.restart_at_once(cx)?));
        }
        match (&mut self.phase, interruption) {
            (Phase::Asking(consent), _) => {
                let Some(vote) = consent.event(event, &self.screen, cx) else { return Ok(None) };
                self.count_vote(vote, cx)?;
            }
            (Phase::Rewinding(_), Some(Interruption::Rewind(false))) => self.end_rewind(cx)?,
            (_, Some(Interruption::Rewind(false))) => self.rewind_at = None,
            (Phase::Rewinding(_), Some(Interruption::Rewind(true))) => {}
            (_, Some(Interruption::Rewind(true))) => return Ok(Some(self.ask_to_rewind(event, cx)?)),
            (Phase::Over, _) => {
                return Ok(self.results_mut().map_or(Some(Go::Stay), |it| it.event(event, cx)));
            }
            (Phase::Paused(_), _) => return Ok(None),
            (_, Some(Interruption::Pause | Interruption::Away)) => self.pause(cx)?,
            (Phase::Playing, None) if self.pause_button.is_clicked(event, cx) => {
                cx.opened = cx.now();
                self.pause(cx)?;
            }
            (Phase::Playing, None) => {
                if self.screen.feed(&mut self.session, event, cx)? {
                    self.touched = cx.now();
                }
            }
            (Phase::Countdown { .. } | Phase::Rewinding(_), None) => self.screen.track(event, cx),
        }
        Ok(Some(Go::Stay))
    }

    fn answer(&mut self, input: MenuInput, cx: &mut Context) -> Result<Go, PlayError> {
        let results = self.aftermath.as_mut().and_then(|aftermath| aftermath.results.as_mut());
        let decision = match (&mut self.phase, results) {
            (Phase::Paused(pause), _) => pause.input(input, &mut self.again, cx),
            (Phase::Over, Some(results)) => results.input(input, &mut self.again, cx),
            (Phase::Asking(consent), _) => {
                let vote = consent.input(input, cx);
                return self.count_vote(vote, cx).map(|()| Go::Stay);
            }
            _ => return Ok(Go::Stay),
        };
        match decision {
            Decision::Resume => self.resume(cx),
            Decision::Restart => return Ok(self.restart(cx)),
            Decision::Conclude => self.conclude(cx)?,
            Decision::StepBack => self.step_back(cx)?,
            Decision::Go(go) => return Ok(go),
        }
        Ok(Go::Stay)
    }

    /// Whether a menu is up, with the game at a stand behind it.
    fn is_in_menu(&self) -> bool {
        matches!(self.phase, Phase::Paused(_) | Phase::Asking(_)) || self.results().is_some()
    }
}

impl Screen for LocalGame {
    fn draw(&mut self, ui: &mut Ui, cx: &Context) {
        if let Some(results) = self.results_mut() {
            return results.draw(ui, cx);
        }
        let (manifest, plan) = (self.session.bundle().manifest(), self.session.plan());
        // A pause must give a ranked player no time to think.
        let may_be_seen = !plan.ranked || manifest.pace == Pace::Turns;
        match &mut self.phase {
            Phase::Paused(pause) => return pause.draw(ui, may_be_seen.then(|| self.screen.picture()), cx),
            Phase::Asking(_) if !may_be_seen => ui.backdrop(),
            _ => self.screen.draw(ui),
        }
        match &self.phase {
            Phase::Countdown { count, since } => overlay::countdown(ui, *count, *since),
            Phase::Rewinding(_) => overlay::rewind(ui, self.session.ticks()),
            Phase::Asking(consent) => consent.draw(ui, &self.screen, cx),
            Phase::Playing => self.pause_button.draw(ui),
            Phase::Paused(_) | Phase::Over => {}
        }
        if self.screen.people() == 0 {
            overlay::watching(ui);
        }
    }

    fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        self.react(event, cx).unwrap_or_else(|error| Some(self.stop(&error, cx)))
    }

    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        self.answer(input, cx).unwrap_or_else(|error| self.stop(&error, cx))
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if !self.screen.has_drawn() && self.results().is_none() {
            if let Err(fault) = self.screen.step(&mut self.session, 0, cx) {
                return self.stop(&fault.into(), cx);
            }
            if self.aftermath.is_none() {
                self.session.save();
            }
        }
        self.step(cx).unwrap_or_else(|error| self.stop(&error, cx))
    }

    fn enter(&mut self, cx: &mut Context) {
        self.rewind_at = None;
        self.screen = GameScreen::new(self.session.bundle(), self.session.plan(), cx);
        self.screen.set_paused(self.is_paused(), cx);
        if matches!(self.phase, Phase::Playing) {
            self.screen.press_held(&mut self.session);
        }
    }

    fn is_in_play(&self) -> bool {
        !self.is_in_menu()
    }

    fn game(&mut self) -> Option<ShownGame<'_>> {
        Some(ShownGame::Live(&mut self.session))
    }

    fn takes_text(&self) -> bool {
        matches!(self.phase, Phase::Playing) && self.screen.is_typing()
    }

    fn takes_left_stick(&self) -> bool {
        !self.is_in_menu() && self.screen.takes_left_stick()
    }

    fn make_way(&mut self, cx: &mut Context) -> bool {
        // If the cartridge fails here, the next tick fails too and reports it.
        if !self.is_in_menu() && !matches!(self.phase, Phase::Over) && self.pause(cx).is_ok() {
            cx.music.paused = true;
        }
        self.is_in_menu()
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.end_sound();
        cx.played = Some(self.session.bundle().manifest().id.clone());
        self.finish_if_over(cx);
        if self.screen.people() == 0 && self.aftermath.is_none() {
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
        match &self.phase {
            Phase::Paused(pause) => pause.hints(cx),
            Phase::Asking(_) => Consent::hints(),
            _ => self.results().map(|results| results.hints(cx)).unwrap_or_default(),
        }
    }

    fn accent(&self) -> Option<Color> {
        Some(accent_of(self.session.bundle().manifest()))
    }
}
