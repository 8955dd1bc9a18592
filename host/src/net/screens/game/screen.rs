//! How a match looks, and what the player's buttons do in each of its phases.

use multicart_engine::{play::Fault, store::Unsaved};
use multicart_media::input::Event;
use multicart_sdk::{Color, HEIGHT, Player, console::Area};
use multicart_shell::screens::{
    Context, Go, MenuInput, Nav, Route, Screen, Ui,
    calm::Calm,
    choices::subtitle,
    game_screen::Interruption,
    stopped::Stopped,
    theme::{BACK, LEFT, RIGHT, accent_of, area},
    widgets::{Hint, Menu, MenuRow},
};

use super::{MatchPhase, NetGame};
use crate::net::{
    NetError,
    screens::{
        countdown::Countdown,
        menu::{self, MatchItem},
        overlay,
    },
};

impl NetGame {
    fn rows(&self) -> Vec<MenuRow<MatchItem>> {
        match &self.phase {
            MatchPhase::Result { ended, .. } => menu::after_play(&self.prospect, ended),
            _ => menu::during_play(&self.game, self.game.terms().own == Player::ONE),
        }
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
            MatchPhase::Playing if self.countdown != Countdown::Done => self.countdown.draw(ui),
            MatchPhase::Playing => self.ping.0.into_iter().for_each(|ping| overlay::ping(ui, ping)),
            MatchPhase::Menu => {
                ui.rect(0.0, 0.0, RIGHT.x, HEIGHT, BACK.alpha(0.96)).gradient_right(BACK.alpha(0.8));
                ui.rect(RIGHT.x, 0.0, 64.0, HEIGHT, BACK.alpha(0.8)).gradient_right(BACK.alpha(0.0));
                ui.title("The match goes on", "There is no pause on the network.");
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
                ui.thumbnail(&ended.picture, area(RIGHT.x + 4.0, RIGHT.y + 4.0, width, width * 9.0 / 16.0));
                ui.active &= *calm == Calm::Reached;
                self.menu.draw(ui, &rows, area(LEFT.x, LEFT.y + LEFT.height - room, LEFT.width, room));
                ui.since(mark).alpha(risen).offset(0.0, 16.0 * (1.0 - risen));
            }
        }
        if let Some(beat) = self.stalled {
            let whom =
                if self.game.rematch_wishes().others > 1 { "the other players" } else { "the other player" };
            overlay::waiting(ui, &format!("Waiting for {whom}"), HEIGHT / 2.0, beat);
        }
    }

    fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        match (&mut self.phase, self.screen.interruption(event, cx)) {
            (MatchPhase::Menu, _) => return None,
            (MatchPhase::Result { calm, .. }, _) => return calm.event(event, cx),
            (MatchPhase::Over(_), _) | (_, Some(Interruption::Rewind(_))) => {}
            (MatchPhase::Playing, Some(Interruption::Pause)) => self.enter_phase(MatchPhase::Menu, cx),
            (MatchPhase::Playing, Some(Interruption::Away)) => self.release_all(),
            (MatchPhase::Playing, None) if self.countdown != Countdown::Done => self.screen.track(event, cx),
            (MatchPhase::Playing, None) => {
                if let Err(error) = self.screen.feed(&mut self.game, event, cx) {
                    return Some(self.stop(&error));
                }
            }
        }
        Some(Go::Stay)
    }

    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        let item = self.menu.input(&self.rows(), input, cx).map(|(item, _)| item);
        match (&self.phase, item, input) {
            (MatchPhase::Playing | MatchPhase::Over(_), ..) => {}
            (_, Some(MatchItem::Leave), _) | (MatchPhase::Result { .. }, _, MenuInput::Nav(Nav::Back)) => {
                return Go::Shelf;
            }
            (MatchPhase::Menu, Some(MatchItem::Resume), _)
            | (MatchPhase::Menu, _, MenuInput::Nav(Nav::Back | Nav::Start)) => {
                self.enter_phase(MatchPhase::Playing, cx);
            }
            (_, Some(MatchItem::Rematch), _) | (_, _, MenuInput::Nav(Nav::Start)) => {
                self.game.ask_for_rematch()
            }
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

    fn takes_text(&self) -> bool {
        matches!(self.phase, MatchPhase::Playing)
            && self.countdown == Countdown::Done
            && self.screen.is_typing()
    }

    fn takes_left_stick(&self) -> bool {
        matches!(self.phase, MatchPhase::Playing) && self.screen.takes_left_stick()
    }

    fn is_in_play(&self) -> bool {
        !matches!(self.phase, MatchPhase::Result { .. })
    }

    /// A covered screen gets no updates, and the match needs them.
    fn make_way(&mut self, _: &mut Context) -> bool {
        false
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.end_sound();
        cx.played = Some(self.game.bundle().manifest().id.clone());
        if self.is_under_way() && (self.game.journal().ticks() > 0 || self.recorder.has_begun()) {
            // Without its last hash the replay only ends a little earlier.
            let _ = self.game.cut_short().and_then(|()| self.game.keep_progress(&mut self.recorder));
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
