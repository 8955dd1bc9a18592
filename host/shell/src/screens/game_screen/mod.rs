//! The one game screen, which local play, a match, `dev` and the shelf's preview all use.
//!
//! A [`GameScreen`] joins a running game to the players at this console. It turns their devices into signals, runs
//! the ticks as they fall due, plays the effects and keeps the picture. The game itself is a [`TickSource`], and the
//! screen that owns both adds its own menus.

mod card;
mod ended;
mod interruption;
mod keyboard;
mod pacing;
mod series;
mod source;
mod typing;

use std::{sync::Arc, time::Duration};

use keyboard::ScreenKeyboard;
use multicart_engine::{
    cartridge::{Bundle, Pace},
    play::{Plan, TICK},
};
use multicart_media::input::Event;
use multicart_sdk::{
    Player, View,
    console::{self, Effect, Picture},
};
use pacing::Pacing;

use super::{
    Context, HardwareRequest, Ui,
    input::{InputMap, PlayerSignals, Sitter},
};
use crate::archive::table_of;

pub use ended::Ended;
pub use interruption::Interruption;
pub use series::Series;
pub use source::{FrameView, Played, TickSource};

/// A game that has ended stays in view at least this long, and up to the longer time while it moves.
const LAST_LOOK: Duration = Duration::from_millis(900);
pub const LONGEST_LOOK: Duration = Duration::from_millis(2500);

pub struct GameScreen {
    input: InputMap,
    sitters: Vec<Sitter>,
    /// It shows while a pad or the mouse types.
    keyboard: Option<ScreenKeyboard>,
    view: View,
    picture: Picture,
    /// Whether the picture will change with the clock alone. It is `None` until the game has drawn.
    moving: Option<bool>,
    resolution: Option<[u32; 2]>,
    pacing: Pacing,
    /// When the last look began.
    ended: Option<Duration>,
}

impl GameScreen {
    /// The first tick is due one tick from now. Make it anew after anything that may have changed the settings.
    pub fn new(bundle: &Arc<Bundle>, plan: &Plan, cx: &mut Context) -> Self {
        cx.assets.add(bundle);
        let manifest = bundle.manifest();
        let (settings, sitters) = (cx.settings.get(), cx.sitters(plan, manifest.pace == Pace::Turns));
        let mut input = InputMap::new(manifest, plan, settings.game(&manifest.id), &sitters, cx.device());
        input.set_pads(cx.pads());
        input.set_sticks(&cx.grips.sticks);
        let mut view = cx.view();
        view.names = settings.names_with(plan, &Vec::from_iter(sitters.iter().map(|sitter| sitter.profile)));
        let own_name = view.names.first().filter(|_| sitters.len() == 1 && settings.has_several_players());
        view.best = table_of(plan, manifest, Player::ONE).and_then(|table| {
            let sheet = cx.scores.get(&**manifest);
            own_name.map_or_else(|| sheet.best(&table), |name| sheet.best_of(&table, name))
        });
        Self {
            input,
            sitters,
            keyboard: None,
            view,
            picture: Picture::default(),
            moving: None,
            resolution: manifest.resolution,
            pacing: Pacing::new(plan, cx.now()),
            ended: None,
        }
    }

    /// Those who play at this console.
    pub fn sitters(&self) -> &[Sitter] {
        &self.sitters
    }

    pub fn input(&self) -> &InputMap {
        &self.input
    }

    /// Whether the game takes text.
    pub fn is_typing(&self) -> bool {
        self.input.is_typing() && !self.view.paused
    }

    /// Whether the game has the left stick as an axis.
    pub fn takes_left_stick(&self) -> bool {
        self.input.takes_left_stick()
    }

    /// How many play at this console.
    pub fn people(&self) -> usize {
        self.input.people()
    }

    /// What to call each player.
    pub fn names(&self) -> &[String] {
        &self.view.names
    }

    /// For a match on the network, where each console has said what its player is called.
    pub fn set_names(&mut self, names: Vec<String>) {
        self.view.names = names;
    }

    /// Call it first for every event. It follows the pads that come and go, and says whether the event interrupts play.
    pub fn interruption(&mut self, event: &Event, cx: &Context) -> Option<Interruption> {
        match event {
            Event::PadAdded { .. } => self.input.add_pad(cx.pads()),
            Event::PadRemoved(_) => self.input.set_pads(cx.pads()),
            Event::PadStick { .. } => self.input.set_sticks(&cx.grips.sticks),
            Event::Key { key: "Backspace", pressed: false } => self.input.stop_erasing(),
            Event::Key { key: "Backspace" | "P", .. } if self.is_typing() => return None,
            Event::PointerButton { button, .. } if self.input.click_action(*button).is_some() => return None,
            _ => {}
        }
        Interruption::of(event, self.people())
    }

    /// Gives the game what an event means to it, and says whether it meant anything.
    pub fn feed<G: TickSource>(
        &mut self,
        game: &mut G,
        event: &Event,
        cx: &mut Context,
    ) -> Result<bool, G::Error> {
        let was_dozing = self.is_dozing(game, cx);
        let signals = self
            .type_on_screen(event, cx)
            .unwrap_or_else(|| self.input.translate(&self.in_game_units(event, cx), cx.now()));
        if signals.is_empty() {
            return Ok(false);
        }
        // The ticks that were put off happened before this event.
        if was_dozing {
            self.catch_up(game, false, cx)?;
        }
        self.pacing.stir(cx.now());
        push(game, signals);
        Ok(true)
    }

    /// Notes what is held while the game takes no input, for [`press_held`](Self::press_held).
    pub fn track(&mut self, event: &Event, cx: &Context) {
        self.input.translate(&self.in_game_units(event, cx), cx.now());
    }

    /// Gives the game a press of each action that is held, and the place of each stick.
    pub fn press_held(&mut self, game: &mut impl TickSource) {
        push(game, self.input.presses());
    }

    /// Releases all that is held. Each key then needs a fresh press.
    pub fn release_all(&mut self, game: &mut impl TickSource) {
        self.keyboard.iter_mut().for_each(ScreenKeyboard::let_go);
        push(game, self.input.release_all());
    }

    /// Forgets what is held, for a game that releases its own input.
    pub fn forget_held(&mut self) {
        self.keyboard.iter_mut().for_each(ScreenKeyboard::let_go);
        self.input.release_all();
    }

    /// Sets [`View::paused`], and restarts the clock so that the time gone by is not caught up.
    pub fn set_paused(&mut self, paused: bool, cx: &Context) {
        self.view.paused = paused;
        self.pacing.restart(cx.now());
    }

    /// Call it from each `update` while the game runs. It plays the ticks that are due and asks to be woken for the
    /// next.
    pub fn play<G: TickSource>(&mut self, game: &mut G, cx: &mut Context) -> Result<(), G::Error> {
        self.keyboard.iter_mut().for_each(|keyboard| keyboard.update(cx));
        if self.catch_up(game, self.draws_between_ticks(cx) || !self.has_drawn(), cx)? {
            push(game, self.input.end_taps());
        }
        if self.draws_between_ticks(cx) {
            self.pacing.plan(1);
            cx.wake_at(cx.next_frame());
        } else {
            let ticks = if self.is_dozing(game, cx) { pacing::DOZING_TICKS } else { game.stride() };
            cx.wake_at(self.pacing.plan(ticks));
        }
        Ok(())
    }

    /// For a screen that moves the game itself, as a rewind does: takes the ticks that are due, and asks to be woken
    /// for the next.
    pub fn take_ticks(&mut self, cx: &mut Context) -> u32 {
        let ticks = self.pacing.take(cx.now());
        cx.wake_at(self.pacing.plan(1));
        ticks
    }

    /// Plays this many ticks whatever the time, and draws the game as it then stands.
    pub fn step<G: TickSource>(
        &mut self,
        game: &mut G,
        ticks: u32,
        cx: &mut Context,
    ) -> Result<(), G::Error> {
        if self.frame(game, ticks, 0.0, cx)? {
            push(game, self.input.end_taps());
        }
        Ok(())
    }

    /// Call it from each `update` once the game is over. The picture's last movements go on, and it says whether the
    /// players have seen enough of them.
    pub fn last_look<G: TickSource>(&mut self, game: &mut G, cx: &mut Context) -> Result<bool, G::Error> {
        let since = *self.ended.get_or_insert(cx.now());
        let elapsed = cx.now() - since;
        self.frame(game, 0, elapsed.div_duration_f64(TICK), cx)?;
        if self.is_moving() {
            cx.wake_at(cx.next_frame());
        } else if elapsed < LAST_LOOK {
            cx.wake_at(since + LAST_LOOK);
        }
        Ok(elapsed >= if self.is_moving() { LONGEST_LOOK } else { LAST_LOOK })
    }

    /// For a game that has been rewound from its end, so that its next end gets a last look too.
    pub fn forget_ending(&mut self) {
        self.ended = None;
    }

    /// How long the game has been unable to play the ticks that are due.
    pub fn stalled_for(&self, cx: &Context) -> Duration {
        self.pacing.stalled_for(cx.now())
    }

    pub fn has_drawn(&self) -> bool {
        self.moving.is_some()
    }

    /// The last frame. It is not marked as moving, since [`play`](Self::play) asks for the next one itself.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    pub fn draw(&self, ui: &mut Ui) {
        match &self.keyboard {
            Some(keyboard) => keyboard.draw(ui, self.picture()),
            None => _ = console::append(ui, self.picture()),
        }
    }

    /// The same event, with the pointer in the pixels of a game that has a `resolution`.
    fn in_game_units(&self, event: &Event, cx: &Context) -> Event {
        let mut event = event.clone();
        if let (Event::PointerMoved { x, y } | Event::PointerButton { x, y, .. }, Some(resolution)) =
            (&mut event, self.resolution)
        {
            (*x, *y) = cx.viewport.to_screen(*x, *y, resolution);
        }
        event
    }

    fn is_moving(&self) -> bool {
        self.moving == Some(true)
    }

    /// A display that is no faster than the ticks gains nothing from frames between them.
    fn draws_between_ticks(&self, cx: &Context) -> bool {
        self.is_moving() && !self.pacing.is_stalled() && cx.frame_time < TICK.mul_f32(0.95)
    }

    fn is_dozing(&self, game: &impl TickSource, cx: &Context) -> bool {
        game.may_doze() && self.input.is_at_rest() && !self.is_moving() && self.pacing.is_quiet(cx.now())
    }

    /// Runs the ticks that are due, and draws if there were any or if asked to. Says whether any was played.
    fn catch_up<G: TickSource>(
        &mut self,
        game: &mut G,
        draw: bool,
        cx: &mut Context,
    ) -> Result<bool, G::Error> {
        let ticks = self.pacing.take(cx.now());
        if ticks > 0 || draw {
            self.frame(game, ticks, self.pacing.fraction(cx.now()), cx)
        } else {
            Ok(false)
        }
    }

    /// Says whether any tick was played.
    fn frame<G: TickSource>(
        &mut self,
        game: &mut G,
        ticks: u32,
        ahead: f64,
        cx: &mut Context,
    ) -> Result<bool, G::Error> {
        if ticks > 0 {
            push(game, self.input.settle(cx.now()));
        }
        self.view.labels = self.input.labels(|key| cx.key_label(key));
        for labels in self.view.labels.iter_mut().filter(|labels| !labels.is_empty()) {
            labels.extend(cx.touch_labels.clone());
        }
        let Played { stalled, effects, picture } =
            game.frame(ticks, FrameView { view: &mut self.view, ahead })?;
        game.status().inspect(|status| self.follow(status, cx));
        if ticks > 0 {
            self.pacing.played(stalled, !effects.is_empty(), cx.now());
        }
        effects.into_iter().for_each(|effect| self.perform(effect, cx));
        if let Some(Picture { commands, moving }) = picture {
            if !self.has_drawn() || self.picture.commands != commands {
                self.pacing.stir(cx.now());
                cx.redraw();
            }
            (self.picture.commands, self.moving) = (commands, Some(moving));
        }
        Ok(ticks > 0 && !stalled)
    }

    /// Plays a sound, or rumbles the pad that a player is using.
    fn perform(&self, effect: Effect, cx: &mut Context) {
        let Effect::Rumble(rumble) = effect else { return cx.request(HardwareRequest::Sound(effect)) };
        if let Some(pad) =
            Player::from_number(rumble.player.into()).and_then(|player| self.input.pad_of(player))
        {
            cx.request(HardwareRequest::Rumble { pad, strength: rumble.strength, millis: rumble.millis });
        }
    }
}

/// Queues signals in their order.
fn push(game: &mut impl TickSource, signals: PlayerSignals) {
    signals.into_iter().for_each(|(player, signal)| game.push(player, signal));
}
